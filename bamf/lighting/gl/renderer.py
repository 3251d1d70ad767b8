import moderngl
import numpy as np

from bamf.lighting.cache import SHOWN, STEADY, Job
from bamf.lighting.errors import BackendError
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend, gl_failures
from bamf.lighting.gl.daylight import DaylightPainter
from bamf.lighting.gl.lamps import LampPainter
from bamf.lighting.grid import TILE
from bamf.lighting.pixels import LightMap
from bamf.lighting.renderer import Renderer


class GlRenderer(Renderer):
    """Takes over `gpu`, and releases it on closing."""

    backend = "gl"

    def __init__(self, size: tuple[int, int], gpu: Gpu) -> None:
        super().__init__(size)
        self.gpu, self.device, self.is_software_gl = gpu, gpu.name, gpu.is_software
        self._read: LightMap | None = None
        with gl_failures(gpu.release):
            gpu.call(self._allocate)

    @property
    def texture(self) -> moderngl.Texture:
        """The SHOWN sheet, for drawing in the same context with no read-back."""
        return self._sheets[SHOWN].texture

    def finish(self) -> None:
        self.gpu.call(self.gpu.gl.finish)

    def read_light_map(self) -> LightMap:
        if self._read is None:
            width, height = self.light_map_size
            texels = np.frombuffer(self.gpu.call(self.texture.read), np.uint16).reshape(height, width, 4)
            self._read = np.ascontiguousarray(texels[..., :3].transpose(2, 0, 1))
        return self._read

    def _release(self) -> None:
        self.gpu.release()

    def _paint(self, job: Job) -> None:
        self._read = None
        self.gpu.call(self._draw, job)

    def _allocate(self) -> None:
        gpu = self.gpu
        gpu.gl.clear_errors()
        self._sheets = [RenderTarget(gpu, self.light_map_size) for _ in (STEADY, SHOWN)]
        self._glow = RenderTarget(gpu, self.light_map_size)
        self._painters = LampPainter(gpu, self.light_map_size), DaylightPainter(gpu, self.light_map_size)
        self._store = ShaderPass(gpu, "tile.vert", "tile.frag", on_sheet=2, in_glow=2)
        if (error := gpu.gl.error) != "GL_NO_ERROR":
            raise BackendError(f"{gpu.name} cannot hold a buffer of {self.size[0]} x {self.size[1]} ({error})")

    def _draw(self, job: Job) -> None:
        region = job.region()
        self._glow.use((region.width, region.height), clear=True)
        for painter in self._painters:
            painter.add(job, region, self._glow)
        self._sheets[job.light_map].use()
        blend(self.gpu.gl)
        corners, on_steady = job.tiles * TILE, job.light_map == SHOWN
        self._store.draw(
            np.hstack([corners % self.light_map_size, corners - region[:2]], dtype=np.float32, casting="unsafe"),
            sheet_size=self.light_map_size,
            tile_size=TILE,
            glow=self._glow.texture,
            # A sheet may not be read while it is drawn into, even with a share of none.
            under=(self._sheets[STEADY] if on_steady else self._glow).texture,
            under_share=float(on_steady),
            ambient=(0, 0, 0) if on_steady else job.ambient,
        )
