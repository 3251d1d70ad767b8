"""Art that seldom changes is painted in square chunks, which are cached, and listed as pictures.

In play only so much is painted in each frame. A chunk of another scale is stretched over each one that must wait.
"""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame

from bamf.art.paint_area import PaintArea
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.surfaces import opaque_surface, pixel_rows
from bamf.render.view import View

CHUNK_PIXELS = 256
_CHUNK_SIZE = CHUNK_PIXELS, CHUNK_PIXELS
# The stand-in of last resort has this many pixels a tile, and is painted whatever the budget.
_COARSE_SCALE = 4.0
# This many screens' worth of chunks is enough for those around the view, for two zoom levels and for turning back.
_SCREENS_KEPT = 3

# A chunk's column, row and scale.
_Key = tuple[int, int, float]


class PaintBudget:
    """The time that all the chunk caches together may spend on painting in one frame. A new budget has no limit."""

    def __init__(self) -> None:
        self.start_frame()

    def start_frame(self, seconds: float = math.inf, max_scale: float = math.inf) -> None:
        """Allow `seconds` of painting, at up to `max_scale` pixels a tile. A closer view stretches the chunks."""
        self.seconds_left, self.max_scale = seconds, max_scale
        self.ahead: list[Iterator[Callable[[], object]]] = []  # each cache's work for chunks that are just out of view

    def spend(self, work: Callable[[], object]) -> None:
        """Do the work, and take its time off what is left."""
        started = time.perf_counter()
        work()
        self.seconds_left -= time.perf_counter() - started

    def paint_ahead(self, seconds: float) -> None:
        """Spend up to `seconds` of what is left on chunks that are just out of view."""
        self.seconds_left = min(self.seconds_left, seconds)
        for queue in self.ahead:
            while self.seconds_left > 0 and (work := next(queue, None)):
                self.spend(work)


@dataclass(slots=True)
class _Chunk:
    """The part of a chunk that is not clear, and where that lies in the world's pixels."""

    picture: pygame.Surface | None
    place: pygame.Rect
    contents: Hashable
    revision: int


class ChunkCache:
    """A least recently used (LRU) cache of the chunks of one layer of art."""

    def __init__(
        self,
        paint: Callable[[PaintArea], None],
        budget: PaintBudget | None = None,
        contents: Callable[[View], Hashable] = lambda _: None,
    ) -> None:
        """`paint` fills a clear area, at any scale. It must be quick at 4 pixels a tile.

        For art that changes, `contents` is given a chunk's view, and returns a value that decides its picture.
        """
        self._paint, self._budget, self._contents = paint, budget or PaintBudget(), contents
        self._chunks: OrderedDict[_Key, _Chunk] = OrderedDict()
        self._scales = [_COARSE_SCALE]  # those that have been drawn, with the latest first
        self._revision = 0
        self._capacity = 0

    def draw(self, layer: DrawList, view: View, revision: int = 0) -> None:
        """List the chunks in view. When `revision` changes, those whose contents differ are painted again."""
        self._revision = revision
        scale = min(view.scale, self._budget.max_scale)
        if self._scales[0] != scale:
            self._scales = [scale, *(each for each in self._scales[:3] if each != scale)]
        screen = pygame.Rect((0, 0), view.size)
        keys = _keys_under(screen, view, scale)
        for key in keys:
            if not self._is_current(key) and self._budget.seconds_left > 0:
                self._budget.spend(partial(self._paint_chunk, key))
            if key in self._chunks:
                self._list(layer, view, key, screen)
            else:
                self._list_stand_ins(layer, view, _on_screen(_square(key), scale, view).clip(screen))
        if self._budget.seconds_left < math.inf:
            self._budget.ahead.append(self._work_ahead(view, scale))
        self._capacity = max(self._capacity, _SCREENS_KEPT * len(keys))
        while len(self._chunks) > self._capacity:
            self._chunks.popitem(last=False)

    def _is_current(self, key: _Key) -> bool:
        chunk = self._chunks.get(key)
        if chunk and chunk.revision != self._revision and chunk.contents == self._contents(_view_of(key)):
            chunk.revision = self._revision
        return chunk is not None and chunk.revision == self._revision

    def _list(self, layer: DrawList, view: View, key: _Key, clip: pygame.Rect) -> None:
        self._chunks.move_to_end(key)
        chunk = self._chunks[key]
        if chunk.picture:
            layer.picture(chunk.picture, _on_screen(chunk.place, key[2], view), clip=clip)

    def _list_stand_ins(self, layer: DrawList, view: View, gap: pygame.Rect) -> None:
        """Fill a part of the screen from the latest scale that has all of it, or else from coarse chunks."""
        for scale in self._scales[1:]:
            keys = _keys_under(gap, view, scale)
            if all(key in self._chunks for key in keys):
                break
        else:
            keys = _keys_under(gap, view, _COARSE_SCALE)
        for key in keys:
            if key[2] == _COARSE_SCALE and not self._is_current(key):
                self._paint_chunk(key)
            self._list(layer, view, key, gap)

    def _work_ahead(self, view: View, scale: float) -> Iterator[Callable[[], object]]:
        around = pygame.Rect((0, 0), view.size).inflate(CHUNK_PIXELS, CHUNK_PIXELS)
        for key in _keys_under(around, view, scale):
            if key not in self._chunks:
                yield partial(self._paint_chunk, key)

    def _paint_chunk(self, key: _Key) -> None:
        view, surface = _view_of(key), pygame.Surface(_CHUNK_SIZE, pygame.SRCALPHA)
        self._paint(PaintArea(surface, view.left, view.top, view.scale))
        picture, box = _trimmed(surface)
        self._chunks[key] = _Chunk(picture, box.move(view.left, view.top), self._contents(view), self._revision)


def _trimmed(surface: pygame.Surface) -> tuple[pygame.Surface | None, pygame.Rect]:
    """Return the part of a surface that is not clear, and its place. It has no alpha channel if it needs none."""
    pixels = pixel_rows(surface)
    rows, columns = (np.flatnonzero(pixels.max(axis=axis) >> 24).tolist() for axis in (1, 0))
    if not rows:
        return None, pygame.Rect()
    box = pygame.Rect(columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0])
    part = pixels[box.top : box.bottom, box.left : box.right]
    picture = opaque_surface(box.size) if part.min() >> 24 == 255 else pygame.Surface(box.size, pygame.SRCALPHA)
    pixel_rows(picture)[:] = part
    return picture, box


def _square(key: _Key) -> pygame.Rect:
    return pygame.Rect((key[0] * CHUNK_PIXELS, key[1] * CHUNK_PIXELS), _CHUNK_SIZE)


def _view_of(key: _Key) -> View:
    return View(*_square(key).topleft, _CHUNK_SIZE, key[2])


def _on_screen(box: pygame.Rect, scale: float, view: View) -> pygame.Rect:
    """Return where a box of the world's pixels at `scale` is on screen. Boxes that meet still meet."""
    if scale == view.scale:
        return box.move(-view.left, -view.top)
    zoom = view.scale / scale
    left, top = round(box.left * zoom), round(box.top * zoom)
    return pygame.Rect(left - view.left, top - view.top, round(box.right * zoom) - left, round(box.bottom * zoom) - top)


def _keys_under(area: pygame.Rect, view: View, scale: float) -> list[_Key]:
    """Return the keys of the chunks of that scale which cover an area of the screen."""
    side = CHUNK_PIXELS * view.scale / scale

    def span(start: int, stop: int) -> range:
        return range(math.floor((start + 0.5) / side), math.floor((stop - 0.5) / side) + 1)

    columns = span(view.left + area.left, view.left + area.right)
    return [(column, row, scale) for row in span(view.top + area.top, view.top + area.bottom) for column in columns]
