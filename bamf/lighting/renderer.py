"""The base class of both back ends, with the tile cache in front of them, and the buffer that they hand out."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import Rect
from bamf.lighting.bounce_cache import BounceCache
from bamf.lighting.cache import FINAL, PaintJob, TileCache, light_map_size
from bamf.lighting.checks import as_points
from bamf.lighting.errors import BackendError, SceneError
from bamf.lighting.grid import TILE_SIDE, TexelGrid, TexelRect, TileMask, offset_between, place_view
from bamf.lighting.pixels import FULL_LIGHT, LightMap, PixelView, multiply
from bamf.lighting.scene import Scene
from bamf.lighting.upscale import multiply_scaled
from bamf.lighting.worker_pool import WorkerPool

if TYPE_CHECKING:
    import pygame

    from bamf.lighting.bounce.tiles import BounceJob, BounceTiles


class Renderer(ABC):
    """A renderer lights scenes into buffers of one size. Use each renderer from one thread at a time."""

    backend: str
    device: str
    is_software_gl = False

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.light_map_size = light_map_size(size)
        self.bounce_cache = BounceCache(WorkerPool())  # It may be replaced with another renderer's.
        self._cache = TileCache(size)
        self._bounce: BounceTiles | None = None  # None unless the last scene had bounced light
        self._closed = False
        self._last_buffer: LightBuffer | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.bounce_cache.stop_threads()
            self._release()

    def render(self, scene: Scene, view: Sequence[float] | None = None) -> "LightBuffer":
        """Light the part of the scene in `view`, which by default has one unit to a texel."""
        if not isinstance(scene, Scene):
            raise SceneError(f"render needs a Scene, not {type(scene).__name__}")
        buffer = LightBuffer(self, scene, *place_view((0, 0, *self.size) if view is None else view, self.size))
        last, self._last_buffer = self._last_buffer, buffer
        # A program that reads arrays would only have the light worked out twice.
        if last and not last.was_read_exactly:
            buffer.stay_on_grid_of(last)
        self.update_light_map(buffer)
        return buffer

    def render_in_sight(self, scene: Scene, sight: "LightBuffer") -> None:
        """Make the light map hold a scene's light wherever another renderer's buffer, of the same size, has any.

        The light map then has that buffer's origin. The rest of it may be out of date.
        """
        sight.renderer.update_light_map(sight)
        self.update_light_map(LightBuffer(self, scene, sight.grid, sight.region), sight.renderer._cache.lit_tiles())

    def update_light_map(self, buffer: "LightBuffer", shown: TileMask | None = None) -> None:
        """Make the light map, or its `shown` tiles, hold a buffer's light. That is quick if it already does."""
        if self._closed:
            raise BackendError("the renderer is closed; read its buffers before leaving the `with` block")
        try:
            for job in self._cache.plan(buffer.scene, buffer.grid, buffer.region, shown):
                self._paint(job)
                if self._bounce and job.layer == FINAL:
                    self._bounce.forget(job.tiles)
            self._update_bounce(buffer, shown)
        except BaseException:
            self.clear_cache()
            raise

    def clear_cache(self) -> None:
        self._cache.clear()
        self.bounce_cache.clear()
        self._last_buffer = self._bounce = None

    def copy_to_texture(self, origin: tuple[int, int]) -> Any:
        """Return a `moderngl.Texture` of the renderer's size, with the light map from the texel `origin` on."""
        raise BackendError('a texture needs your own context; use open_renderer("gl", size, context=...)')

    @abstractmethod
    def finish(self) -> None:
        """Wait until all painting is done, as a timer must."""

    @abstractmethod
    def read_light_map(self) -> LightMap:
        """Return the light map in main memory. That is the FINAL layer, or a copy of it with bounced light added."""

    def _update_bounce(self, buffer: "LightBuffer", shown: TileMask | None) -> None:
        bounce = buffer.scene.bounce
        if not bounce:
            self._bounce = None
            self.bounce_cache.clear()
            return
        field = self.bounce_cache.field_for(bounce.reach)
        if not self._bounce or self._bounce.field is not field:
            from bamf.lighting.bounce.tiles import BounceTiles  # Most programs need none of this.

            self._bounce = BounceTiles(self.light_map_size, field)
        for job in self._bounce.plan(buffer.scene, buffer.grid, buffer.region, shown):
            self._paint_bounce(job)

    @abstractmethod
    def _paint(self, job: PaintJob) -> None: ...

    @abstractmethod
    def _paint_bounce(self, job: "BounceJob") -> None: ...

    @abstractmethod
    def _release(self) -> None: ...


class LightBuffer:
    """The light in one view of one scene. Reading it after a later `render` works that light out again."""

    def __init__(self, renderer: Renderer, scene: Scene, grid: TexelGrid, region: TexelRect) -> None:
        self.renderer, self.scene, self.grid, self.region = renderer, scene, grid, region
        self.was_read_exactly = False
        self._as_asked = grid, region

    def stay_on_grid_of(self, last: "LightBuffer") -> None:
        """Take the nearest texels of the last buffer's grid, which are in the cache, if the view has only scrolled."""
        if self.grid[:2] == last.grid[:2]:
            right, down = offset_between(self._as_asked, (last.grid, last.region))
            if max(abs(right), abs(down)) < TILE_SIDE:
                left, top = last.region.left + round(right), last.region.top + round(down)
                self.grid, self.region = last.grid, self.region._replace(left=left, top=top)

    @property
    def view(self) -> Rect:
        """The rectangle of the world that the texels cover, which is within half a texel of the one asked for."""
        (texel_w, texel_h, phase_x, phase_y), (left, top, width, height) = self.grid, self.region
        return Rect((left + phase_x) * texel_w, (top + phase_y) * texel_h, width * texel_w, height * texel_h)

    @property
    def light_map_origin(self) -> tuple[int, int]:
        """The position of the buffer's top left texel in the renderer's light map, which wraps round."""
        width, height = self.renderer.light_map_size
        return self.region.left % width, self.region.top % height

    def light_map(self) -> LightMap:
        """Return the renderer's whole light map, after making it hold this buffer's light."""
        self.renderer.update_light_map(self)
        return self.renderer.read_light_map()

    def to_array(self) -> NDArray[np.float32]:
        """Return the light from 0 to 1, shaped (height, width, 3), top row first, exactly at the view's texels."""
        (self.grid, self.region), self.was_read_exactly = self._as_asked, True
        left, top = self.light_map_origin
        rows = self.light_map().take(range(top, top + self.region.height), axis=1, mode="wrap")
        planes = rows.take(range(left, left + self.region.width), axis=2, mode="wrap")
        return np.divide(planes.transpose(1, 2, 0), np.float32(FULL_LIGHT), order="C", dtype=np.float32)

    def sample(self, points: Iterable[Collection[float]] | Collection[float]) -> NDArray[np.float32]:
        """Return the light in the texel under each point of the world, shaped (points, 3), or (3,) for one (x, y)."""
        grid, region = self.grid, self.region
        given = as_points(points)
        if given.ndim == 1:
            return self.sample(given[None]).reshape(3)
        places = given / (grid.texel_w, grid.texel_h) - (grid.phase_x + region.left, grid.phase_y + region.top)
        size = np.array(self.renderer.size)
        inside = (abs(places - self._offset() - size / 2) <= size / 2 + 0.001).all(axis=1)
        if not inside.all():
            raise SceneError(f"the point {tuple(given[~inside][0].tolist())} is outside the view that was rendered")
        texels = np.clip(places, 0, size - 1).astype(np.int64)
        columns, rows = ((texels + self.light_map_origin) % self.renderer.light_map_size).T
        return np.divide(self.light_map()[:, rows, columns].T, np.float32(FULL_LIGHT), dtype=np.float32)

    def apply(self, surface: "pygame.Surface") -> None:
        """Multiply a 32-bit pygame surface by the light, in place, and keep its alpha.

        A surface larger than the buffer shows the same view, and the light is scaled up to it without crossing solids.
        """
        if not hasattr(surface, "get_bitsize"):
            raise SceneError(
                f"apply needs a pygame.Surface, not {type(surface).__name__}; multiply an array by to_array() instead"
            )
        (width, height), size = surface.get_size(), self.renderer.size
        if width < size[0] or height < size[1]:
            raise SceneError(
                f"the surface's size is {(width, height)}; give one at least as large as the buffer, {size}"
            )
        if surface.get_bitsize() != 32 or surface.get_shifts()[1] != 8:
            raise SceneError("the surface's pixels are not 32-bit RGB or BGR; make it with pygame.Surface(size, 0, 32)")
        light_map = self.light_map()
        if (width, height) == size:
            multiply(PixelView.of(surface), light_map, self.light_map_origin)
        else:
            multiply_scaled(PixelView.of(surface), light_map, self.scene, self.grid, self.region, self._offset())

    def texture(self) -> Any:
        """Return the light as a `moderngl.Texture` of the buffer's size, top row first, in the user's own context.

        The renderer has one such texture, which each call fills again.
        """
        self.renderer.update_light_map(self)
        return self.renderer.copy_to_texture(self.light_map_origin)

    def _offset(self) -> tuple[float, float]:
        """Return how many texels the corner of the view that was asked for is from that of the region."""
        return offset_between(self._as_asked, (self.grid, self.region))
