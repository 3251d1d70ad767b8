"""Art that seldom changes is painted in square chunks, which are cached, and listed together as a mosaic.

In play only so much is painted in each frame. A chunk of another scale is stretched over each one that must wait.
Chunks that are out of date are painted again over several frames, and then all shown at once, so that no seam appears.
"""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from time import perf_counter
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.paint_area import PaintArea
from bamf.render.draw.draw_list import BLOCK, CLEAR, MIXED, SOLID, DrawList, Mosaic, Picture
from bamf.render.draw.paint_budget import PaintBudget, Work
from bamf.render.draw.surfaces import opaque_surface, pixel_rows
from bamf.render.view import View

CHUNK_PIXELS = 256
_CHUNK_SIZE = CHUNK_PIXELS, CHUNK_PIXELS
_BLOCKS = CHUNK_PIXELS // BLOCK  # along a chunk's side
# The stand-in of last resort has this many pixels a tile, and is painted whatever the budget.
_COARSE_SCALE = 4.0
_SCALES_KEPT = 4
_MOSAICS_KEPT = 8

# A chunk's column, row and scale.
_Key = tuple[int, int, float]


class _Span(NamedTuple):
    """A rectangle of chunks of one scale, which is shown at `view_scale`."""

    columns: range
    rows: range
    scale: float
    view_scale: float

    @classmethod
    def under(cls, area: pygame.Rect, scale: float, view_scale: float) -> "_Span":
        """Return the chunks that cover an area of the world's pixels at `view_scale`."""
        side = CHUNK_PIXELS * view_scale / scale
        columns = range(math.floor((area.left + 0.5) / side), math.floor((area.right - 0.5) / side) + 1)
        rows = range(math.floor((area.top + 0.5) / side), math.floor((area.bottom - 0.5) / side) + 1)
        return cls(columns, rows, scale, view_scale)

    def chunks(self, margin: int = 0) -> list[_Key]:
        rows, columns = (range(each.start - margin, each.stop + margin) for each in (self.rows, self.columns))
        return [(column, row, self.scale) for row, column in product(rows, columns)]


@dataclass(slots=True)
class _Chunk:
    """The part of a chunk that is not clear, and where that lies in the world's pixels."""

    picture: pygame.Surface | None
    place: pygame.Rect
    blocks: NDArray[np.uint8]  # see `Mosaic`
    contents: Hashable
    revision: int


class ChunkCache:
    """A least recently used (LRU) cache of the chunks of one layer of art."""

    def __init__(
        self,
        paint: Callable[[PaintArea], None],
        budget: PaintBudget | None = None,
        contents: Callable[[View], Hashable] | None = None,
        can_wait: bool = False,
    ) -> None:
        """`paint` fills a clear area, at any scale. It must be quick at 4 pixels a tile.

        For art that changes, `contents` is given a chunk's view, and returns a value that decides its picture.
        Such art may be left out of a frame in which the whole view is new.
        A cache that `can_wait` gets only what the others leave of the budget.
        """
        self._paint, self._budget, self._contents = paint, budget or PaintBudget(), contents or (lambda _: None)
        self._can_wait, self._changes = can_wait, contents is not None
        self._chunks: OrderedDict[_Key, _Chunk] = OrderedDict()
        # Each mosaic that has no stand-in, with the chunks around it that have yet to be painted.
        self._finished: dict[_Span, tuple[Mosaic, list[_Key]]] = {}
        # The chunks that are out of date and have yet to be painted again, and those that have but are not shown yet.
        self._to_repaint: list[_Key] = []
        self._repainted: dict[_Key, _Chunk] = {}
        self._scales: list[float] = []  # those that have been drawn, with the latest first
        self._revision = 0
        self._capacity = 0
        self._inherited: set[_Key] = set()  # the chunks that show an earlier version of the art

    def inherit(self, earlier: "ChunkCache") -> None:
        """Take over the chunks of an earlier version of the art. They show until `catch_up` paints them again."""
        self._chunks, self._scales, self._inherited = earlier._chunks, earlier._scales, set(earlier._chunks)

    def catch_up(self, view: View, area: pygame.Rect, seconds: float = math.inf) -> bool:
        """Paint the inherited chunks in an area of a view again, for at most some seconds. Return whether any are left.

        Those that are out of the view altogether are dropped.
        """
        scale, deadline = view.scale / self._budget.shrink, perf_counter() + seconds
        whole, part = pygame.Rect((view.left, view.top), view.size), area.move(view.left, view.top)
        for key in self._inherited.difference(_Span.under(whole, scale, view.scale).chunks()):
            self._chunks.pop(key, None)
            self._inherited.remove(key)
            self._finished.clear()
        for key in sorted(self._inherited.intersection(_Span.under(part, scale, view.scale).chunks() if part else ())):
            if perf_counter() > deadline:
                return True
            self._paint_chunk(key)
            self._inherited.remove(key)
            self._finished.clear()
        return False

    def copy_to(self, area: PaintArea) -> bool:
        """Blend the chunk that has just the pixels of an area over it, and return False if there is none at hand."""
        key = area.left // CHUNK_PIXELS, area.top // CHUNK_PIXELS, area.scale
        if _square(key) != area.surface.get_rect(left=area.left, top=area.top) or not self._is_current(key):
            return False
        if picture := self._chunks[key].picture:
            area.surface.blit(picture, self._chunks[key].place.move(-area.left, -area.top))
        return True

    def draw(self, layer: DrawList, view: View, revision: int = 0) -> None:
        """List the chunks in view. When `revision` changes, those whose contents differ are painted again."""
        if self._to_repaint and not self._budget.is_limited:
            self._to_repaint.clear()
            self._finished.clear()
        if revision != self._revision:
            self._revision = revision
            self._finished.clear()
        scale = view.scale / self._budget.shrink
        if self._scales[:1] != [scale]:
            self._scales = [scale, *(each for each in self._scales if each != scale)][:_SCALES_KEPT]
            self._finished.clear()
            self._to_repaint.clear()
        if self._repainted and not self._to_repaint:
            self._chunks.update(self._repainted)
            self._repainted.clear()
            self._finished.clear()
        span = _Span.under(pygame.Rect((view.left, view.top), view.size), scale, view.scale)
        mosaic, ahead = self._finished.get(span) or self._assemble(span)
        layer.mosaic(mosaic, (-view.left, -view.top))
        if self._to_repaint and self._budget.is_limited:
            self._budget.outdated.append(self._repaint())
        if ahead and self._budget.is_limited:
            self._budget.ahead.append(self._work_on(ahead))

    def _assemble(self, span: _Span) -> tuple[Mosaic, list[_Key]]:
        """Paint what the budget allows, and return the mosaic and the chunks to paint ahead."""
        keys, around, budget = span.chunks(), span.chunks(margin=1), self._budget
        missing, outdated = [], []
        for key in keys:
            if budget.is_limited and key in self._chunks:
                outdated += [] if self._to_repaint or self._is_current(key) else [key]
            elif self._is_current(key):
                continue
            elif budget.is_limited:
                missing.append(key)
            else:
                self._paint_chunk(key)
        self._to_repaint += outdated
        mosaic = self._mosaic_of(span)
        if not (self._changes or self._can_wait):
            # With stand-ins ready all round, looking far and a long teleport need not paint them all at once.
            bounds = _square(keys[0]).union(_square(keys[-1]))
            coarse = _Span.under(bounds, _COARSE_SCALE, span.scale).chunks(margin=1)
            for key in coarse:
                if key in self._chunks:
                    self._chunks.move_to_end(key)
                elif budget.is_loading:
                    self._paint_chunk(key)
            around += coarse
        ahead = [key for key in around if key not in self._chunks]
        # There is room for a second view, which is enough for looking far and coming back.
        self._capacity = max(self._capacity, len(around) + len(keys))
        while len(self._chunks) > self._capacity:
            self._chunks.popitem(last=False)
        if missing:
            budget.missing.insert(len(budget.missing) if self._can_wait else 0, self._work_on(missing))
            return mosaic, []
        if len(self._finished) == _MOSAICS_KEPT:
            self._finished.clear()
        self._finished[span] = mosaic, ahead
        return mosaic, ahead

    def _mosaic_of(self, span: _Span) -> Mosaic:
        keys, zoom = span.chunks(), span.view_scale / span.scale
        bounds = _zoomed(_square(keys[0]).union(_square(keys[-1])), zoom)
        blocks = np.full((math.ceil(bounds.h / BLOCK), math.ceil(bounds.w / BLOCK)), MIXED, np.uint8)
        pictures: list[Picture] = []
        for key in keys:
            square, chunk = _zoomed(_square(key), zoom), self._chunks.get(key)
            pictures += self._pictures([key] if chunk else self._stand_ins(square, span), square, span.view_scale)
            if chunk and zoom == 1:
                row, column = (square.top - bounds.top) // BLOCK, (square.left - bounds.left) // BLOCK
                blocks[row : row + _BLOCKS, column : column + _BLOCKS] = chunk.blocks
        return Mosaic(pictures, bounds.topleft, blocks)

    def _pictures(self, keys: list[_Key], clip: pygame.Rect, view_scale: float) -> Iterator[Picture]:
        for key in keys:
            self._chunks.move_to_end(key)
            chunk = self._chunks[key]
            place = _zoomed(chunk.place, view_scale / key[2])
            if chunk.picture and (shown := place.clip(clip)):
                yield Picture(chunk.picture, place, shown, 1)

    def _stand_ins(self, gap: pygame.Rect, span: _Span) -> list[_Key]:
        """Return chunks that cover a gap, from the latest scale that has all of it, or else coarse ones."""
        for scale in self._scales[1:]:
            keys = _Span.under(gap, scale, span.view_scale).chunks()
            if all(key in self._chunks for key in keys):
                return keys
        keys = _Span.under(gap, _COARSE_SCALE, span.view_scale).chunks()
        for key in keys:
            if (self._budget.has_time_for_stand_ins or not self._changes) and not self._is_current(key):
                self._budget.paint_stand_in(partial(self._paint_chunk, key))
        return [key for key in keys if key in self._chunks]

    def _is_current(self, key: _Key) -> bool:
        chunk = self._chunks.get(key)
        if chunk and chunk.revision != self._revision and chunk.contents == self._contents(_view_of(key)):
            chunk.revision = self._revision
        return chunk is not None and chunk.revision == self._revision

    def _work_on(self, keys: list[_Key]) -> Work:
        """Yield the painting of each chunk that needs it, and take it off the list."""
        while keys:
            if not self._is_current(key := keys.pop()):
                yield partial(self._paint_chunk, key)

    def _repaint(self) -> Work:
        while self._to_repaint:
            yield partial(self._paint_chunk, self._to_repaint.pop(), self._repainted)

    def _paint_chunk(self, key: _Key, into: dict[_Key, _Chunk] | None = None) -> None:
        view, surface = _view_of(key), pygame.Surface(_CHUNK_SIZE, pygame.SRCALPHA)
        self._paint(PaintArea(surface, view.left, view.top, view.scale))
        blocks = _classify_blocks(surface)
        picture, box = _trimmed(surface, blocks)
        chunk = _Chunk(picture, box.move(view.left, view.top), blocks, self._contents(view), self._revision)
        (self._chunks if into is None else into)[key] = chunk


def _classify_blocks(surface: pygame.Surface) -> NDArray[np.uint8]:
    """Return whether each block of a chunk is CLEAR, MIXED or SOLID."""
    bands = pixel_rows(surface).reshape(_BLOCKS, BLOCK, CHUNK_PIXELS)
    # Alpha is a pixel's highest byte, so the extreme pixels have the extreme alphas.
    most = bands.max(axis=1).reshape(_BLOCKS, _BLOCKS, BLOCK).max(axis=2) >> 24
    least = bands.min(axis=1).reshape(_BLOCKS, _BLOCKS, BLOCK).min(axis=2) >> 24
    return np.where(least == 255, SOLID, np.where(most, MIXED, CLEAR)).astype(np.uint8)


def _trimmed(surface: pygame.Surface, blocks: NDArray[np.uint8]) -> tuple[pygame.Surface | None, pygame.Rect]:
    """Return a chunk without its clear margins, and where that lies in it. A solid one has no alpha channel."""
    rows, columns = (np.flatnonzero(blocks.max(axis=axis) != CLEAR).tolist() for axis in (1, 0))
    if not rows:
        return None, pygame.Rect()
    is_solid = (blocks[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] == SOLID).all()
    box = _zoomed(pygame.Rect(columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]), BLOCK)
    picture = opaque_surface(box.size) if is_solid else pygame.Surface(box.size, pygame.SRCALPHA)
    pixel_rows(picture)[:] = pixel_rows(surface)[box.top : box.bottom, box.left : box.right]
    return picture, box


def _square(key: _Key) -> pygame.Rect:
    return pygame.Rect((key[0] * CHUNK_PIXELS, key[1] * CHUNK_PIXELS), _CHUNK_SIZE)


def _view_of(key: _Key) -> View:
    return View(*_square(key).topleft, _CHUNK_SIZE, key[2])


def _zoomed(box: pygame.Rect, zoom: float) -> pygame.Rect:
    """Return a box scaled about the origin. Boxes that meet still meet."""
    if zoom == 1:
        return box
    left, top = round(box.left * zoom), round(box.top * zoom)
    return pygame.Rect(left, top, round(box.right * zoom) - left, round(box.bottom * zoom) - top)
