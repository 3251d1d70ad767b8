"""The renderer of the GPU back end."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import moderngl
import numpy as np

from bamf.lighting.cache import FINAL, STATIC, PaintJob
from bamf.lighting.errors import BackendError
from bamf.lighting.gl.borrowed import BorrowedGpu
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend, gl_failures
from bamf.lighting.gl.daylight import DaylightPainter
from bamf.lighting.gl.lamps import LampPainter
from bamf.lighting.gl.tiles import TilePass
from bamf.lighting.grid import TexelRect
from bamf.lighting.pixels import LightMap
from bamf.lighting.renderer import Renderer

if TYPE_CHECKING:
    from bamf.lighting.bounce.tiles import BounceJob
    from bamf.lighting.gl.bounce import BouncePainter


class GlRenderer(Renderer):
    """A renderer that keeps the light map in textures. It takes over `gpu`, and releases it on closing."""

    backend = "gl"

    def __init__(self, size: tuple[int, int], gpu: Gpu, sibling: "GlRenderer | None" = None) -> None:
        """A `sibling` of the same size and context lends its accumulation buffer, and must stay open for as long."""
        super().__init__(size)
        self.gpu, self.device, self.is_software_gl = gpu, gpu.name, gpu.is_software
        self._read_back: tuple[moderngl.Texture, LightMap] | None = None
        with gl_failures(gpu.release):
            gpu.call(self._allocate, sibling)

    @property
    def texture(self) -> moderngl.Texture:
        """The light map, for drawing in the same context with no read-back. Ask for it again after each render."""
        return (self._bounce_painter.layer if self._bounce else self._layers[FINAL]).texture

    def finish(self) -> None:
        self.gpu.call(self.gpu.gl.finish)

    def read_light_map(self) -> LightMap:
        if self._read_back is None or self._read_back[0] is not self.texture:
            width, height = self.light_map_size
            texels = np.frombuffer(self.gpu.call(self.texture.read), np.uint16).reshape(height, width, 4)
            self._read_back = self.texture, np.ascontiguousarray(texels[..., :3].transpose(2, 0, 1))
        return self._read_back[1]

    def copy_to_texture(self, origin: tuple[int, int]) -> Any:
        if not isinstance(self.gpu, BorrowedGpu):
            return super().copy_to_texture(origin)
        return self.gpu.call(self._unwrap, origin)

    def _release(self) -> None:
        self.gpu.release()

    def _paint(self, job: PaintJob) -> None:
        self._read_back = None
        self.gpu.call(self._draw, job)

    def _paint_bounce(self, job: "BounceJob") -> None:
        self._read_back = None
        self.gpu.call(lambda: self._bounce_painter.paint(job, self._layers[FINAL].texture))

    @cached_property
    def _bounce_painter(self) -> "BouncePainter":
        from bamf.lighting.gl.bounce import BouncePainter

        return BouncePainter(self.gpu, self.light_map_size)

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

    def _allocate(self, sibling: "GlRenderer | None") -> None:
        gpu = self.gpu
        gpu.gl.clear_errors()
        self._layers = [RenderTarget(gpu, self.light_map_size) for _ in (STATIC, FINAL)]
        self._accumulator: RenderTarget = sibling._accumulator if sibling else RenderTarget(gpu, self.light_map_size)
        self._lamps, self._daylights = LampPainter(gpu, self.light_map_size), DaylightPainter(gpu, self.light_map_size)
        self._tile_pass, self._tile_over_pass = TilePass(gpu, "tile.frag"), TilePass(gpu, "tile_over.frag")
        if (error := gpu.gl.error) != "GL_NO_ERROR":
            raise BackendError(f"{gpu.name} cannot hold a buffer of {self.size[0]} x {self.size[1]} ({error})")

    def _draw(self, job: PaintJob) -> None:
        """Paint the job's tiles, reading only the sources that hold some light."""
        layer, static = self._layers[job.layer], self._layers[STATIC].texture
        # A STATIC tile that nothing lights takes its black from the empty accumulator.
        uses_accumulator = len(job.emitter_ids) > 0 or (job.layer == STATIC and not job.daylights)
        if uses_accumulator:
            region, lamps = self._accumulate(job), self._accumulator.texture
            if job.is_over_black:
                self._tile_pass.draw(layer, job.tiles, region, source=lamps, ambient=job.ambient)
            else:
                self._tile_over_pass.draw(layer, job.tiles, region, source=lamps, under=static, ambient=job.ambient)
        elif job.layer == FINAL:
            self._tile_pass.draw(layer, job.tiles, None, source=static, ambient=job.ambient)
        self._daylights.paint(job, layer, adds=uses_accumulator)

    def _accumulate(self, job: PaintJob) -> TexelRect:
        """Sum the job's lamps in the accumulation buffer, and return the region that its top left corner stands for."""
        is_flickering = job.is_flickering[job.emitter_ids]
        steady, flickering = job.emitter_ids[~is_flickering], job.emitter_ids[is_flickering]
        # Masks are cut to the region, so those that are to be kept need one that stays the same.
        region = job.view if len(flickering) else job.region
        self._accumulator.use((region.width, region.height), clear=True)
        if len(steady):
            self._lamps.add(job, steady, region, self._accumulator)
        if len(flickering):
            self._flickering_lamps.add(job, flickering, region, self._accumulator)
        return region
