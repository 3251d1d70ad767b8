"""The renderer of the GPU back end."""

import moderngl
import numpy as np

from bamf.lighting.cache import FINAL, STATIC, PaintJob
from bamf.lighting.errors import BackendError
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend, gl_failures
from bamf.lighting.gl.daylight import DaylightPainter
from bamf.lighting.gl.lamps import LampPainter
from bamf.lighting.grid import TILE_SIDE
from bamf.lighting.pixels import LightMap
from bamf.lighting.renderer import Renderer


class GlRenderer(Renderer):
    """A renderer that keeps the light map in textures. It takes over `gpu`, and releases it on closing."""

    backend = "gl"

    def __init__(self, size: tuple[int, int], gpu: Gpu) -> None:
        super().__init__(size)
        self.gpu, self.device, self.is_software_gl = gpu, gpu.name, gpu.is_software
        self._read_back: LightMap | None = None
        with gl_failures(gpu.release):
            gpu.call(self._allocate)

    @property
    def texture(self) -> moderngl.Texture:
        """The FINAL layer of the light map, for drawing in the same context with no read-back."""
        return self._layers[FINAL].texture

    def finish(self) -> None:
        self.gpu.call(self.gpu.gl.finish)

    def read_light_map(self) -> LightMap:
        if self._read_back is None:
            width, height = self.light_map_size
            texels = np.frombuffer(self.gpu.call(self.texture.read), np.uint16).reshape(height, width, 4)
            self._read_back = np.ascontiguousarray(texels[..., :3].transpose(2, 0, 1))
        return self._read_back

    def _release(self) -> None:
        self.gpu.release()

    def _paint(self, job: PaintJob) -> None:
        self._read_back = None
        self.gpu.call(self._draw, job)

    def _allocate(self) -> None:
        gpu = self.gpu
        gpu.gl.clear_errors()
        self._layers = [RenderTarget(gpu, self.light_map_size) for _ in (STATIC, FINAL)]
        self._accumulator = RenderTarget(gpu, self.light_map_size)
        self._painters = LampPainter(gpu, self.light_map_size), DaylightPainter(gpu, self.light_map_size)
        self._tile_pass = ShaderPass(gpu, "tile.vert", "tile.frag", in_light_map=2, in_accumulator=2)
        if (error := gpu.gl.error) != "GL_NO_ERROR":
            raise BackendError(f"{gpu.name} cannot hold a buffer of {self.size[0]} x {self.size[1]} ({error})")

    def _draw(self, job: PaintJob) -> None:
        """Sum the job's lights in the accumulation buffer, and then copy only the job's tiles into the light map."""
        region = job.region()
        self._accumulator.use((region.width, region.height), clear=True)
        for painter in self._painters:
            painter.add(job, region, self._accumulator)
        self._layers[job.layer].use()
        blend(self.gpu.gl)
        corners = job.tiles * TILE_SIDE
        over_static = job.layer == FINAL
        self._tile_pass.draw(
            np.hstack([corners % self.light_map_size, corners - region[:2]], dtype=np.float32, casting="unsafe"),
            light_map_size=self.light_map_size,
            tile_size=TILE_SIDE,
            accumulator=self._accumulator.texture,
            # A texture may not be read while it is drawn into, even with a weight of 0.
            under=(self._layers[STATIC] if over_static else self._accumulator).texture,
            under_weight=float(over_static),
            ambient=(0, 0, 0) if over_static else job.ambient,
        )
