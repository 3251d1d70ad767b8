"""The renderer of the GPU back end."""

from functools import cached_property
from typing import Any

import moderngl
import numpy as np

from bamf.lighting.cache import FINAL, STATIC, PaintJob
from bamf.lighting.errors import BackendError
from bamf.lighting.gl.borrowed import BorrowedGpu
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

    def copy_to_texture(self, origin: tuple[int, int]) -> Any:
        if not isinstance(self.gpu, BorrowedGpu):
            return super().copy_to_texture(origin)
        return self.gpu.call(self._unwrap, origin)

    def _release(self) -> None:
        self.gpu.release()

    def _paint(self, job: PaintJob) -> None:
        self._read_back = None
        self.gpu.call(self._draw, job)

    @cached_property
    def _flickering_lamps(self) -> LampPainter:
        """The painter of the lamps that only change colour, whose atlas the others do not draw over."""
        return LampPainter(self.gpu, self.light_map_size, keeps_masks=True)

    @cached_property
    def _output(self) -> tuple[RenderTarget, ShaderPass]:
        target = RenderTarget(self.gpu, self.size)
        target.texture.repeat_x = target.texture.repeat_y = False
        return target, ShaderPass(self.gpu, "fullscreen.vert", "output/unwrap.frag")

    def _unwrap(self, origin: tuple[int, int]) -> moderngl.Texture:
        target, unwrap_pass = self._output
        target.use()
        blend(self.gpu.gl)
        unwrap_pass.draw(light_map=self.texture, origin=origin)
        return target.texture

    def _allocate(self) -> None:
        gpu = self.gpu
        gpu.gl.clear_errors()
        self._layers = [RenderTarget(gpu, self.light_map_size) for _ in (STATIC, FINAL)]
        self._accumulator = RenderTarget(gpu, self.light_map_size)
        self._lamps, self._daylights = LampPainter(gpu, self.light_map_size), DaylightPainter(gpu, self.light_map_size)
        self._tile_pass = ShaderPass(gpu, "tile.vert", "tile.frag", in_light_map=2, in_accumulator=2)
        if (error := gpu.gl.error) != "GL_NO_ERROR":
            raise BackendError(f"{gpu.name} cannot hold a buffer of {self.size[0]} x {self.size[1]} ({error})")

    def _draw(self, job: PaintJob) -> None:
        """Sum the job's lights in the accumulation buffer, and then copy only the job's tiles into the light map."""
        is_flickering = job.is_flickering[job.emitter_ids]
        steady, flickering = job.emitter_ids[~is_flickering], job.emitter_ids[is_flickering]
        # Masks are cut to the region, so those that are to be kept need one that stays the same.
        region = job.view if len(flickering) else job.region()
        self._accumulator.use((region.width, region.height), clear=True)
        self._lamps.add(job, steady, region, self._accumulator)
        if len(flickering):
            self._flickering_lamps.add(job, flickering, region, self._accumulator)
        self._daylights.add(job, region, self._accumulator)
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
            ambient=job.ambient,
        )
