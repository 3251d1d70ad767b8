"""The texture atlas keeps pictures on the graphics card, so that each is uploaded once and all draw in one batch.

It is a grid of pages. A page is cut into slots of one size, whose sides are powers of two, and a picture that is larger
than a page is kept in pieces. When there is no room, the least recently used (LRU) page is emptied.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

import moderngl
import numpy as np
import pygame

from bamf.art.vector import with_alpha
from bamf.lighting.gl.context import Gpu
from bamf.lighting.pixels import Pixels
from bamf.render.draw.blit_kernel import premultiply
from bamf.render.draw.chunks import CHUNK_PIXELS
from bamf.render.draw.surfaces import is_xrgb, pixel_rows

PAGE = CHUNK_PIXELS  # texels a side
_MIN_SLOT = 16

_Point = tuple[int, int]


@dataclass(eq=False, slots=True)
class _Page:
    """A square of the atlas. `generation` rises whenever it is emptied, and `batch` is the last that drew from it."""

    corner: _Point
    generation: int = 0
    batch: int = -1
    free_slots: list[_Point] = field(default_factory=list)


class Piece(NamedTuple):
    """The place of a piece of a picture, which holds for as long as its page has that generation."""

    page: _Page
    generation: int
    slot: _Point


@dataclass(eq=False)
class PieceGroup:
    """Pieces that are drawn together in frame after frame. All were in the atlas after that many `evictions`."""

    pieces: list[Piece]
    evictions: int = -1


class TextureAtlas:
    """An atlas of about `texels` texels, whose colours are premultiplied. Use it on the context's own thread."""

    def __init__(self, gpu: Gpu, texels: int, flush: Callable[[], None]) -> None:
        """`flush` is called if one batch needs more than the atlas holds. It must draw the batch, and end it."""
        side = min(math.ceil(math.sqrt(texels) / PAGE), gpu.largest_texture // PAGE)
        self.texture = gpu.texture((side * PAGE, side * PAGE), "f1")
        self.texture.filter = moderngl.LINEAR, moderngl.LINEAR
        self._pages = [_Page((column * PAGE, row * PAGE)) for row in range(side) for column in range(side)]
        self._filling: dict[_Point, _Page] = {}  # by the size of their slots
        # The pieces of each picture, by their corners in it.
        self._pieces: WeakKeyDictionary[pygame.Surface, dict[_Point, Piece]] = WeakKeyDictionary()
        # The last batch of each group that was held. Its pages are told only when one has to be emptied.
        self._held: WeakKeyDictionary[PieceGroup, int] = WeakKeyDictionary()
        self._flush, self._batch, self._evictions = flush, 0, 0

    def end_batch(self) -> None:
        """Note that all that has been located so far is drawn, so that its pages may be reused."""
        self._batch += 1

    def locate(self, surface: pygame.Surface, corner: _Point) -> Piece:
        """Return the piece at that corner of a picture, after uploading it if need be."""
        pieces = self._pieces.get(surface)
        if pieces is None:
            pieces = self._pieces[surface] = {}
        piece = pieces.get(corner)
        if piece is None or piece.page.generation != piece.generation:
            piece = pieces[corner] = self._upload(surface, corner)
        piece.page.batch = self._batch
        return piece

    def hold(self, group: PieceGroup) -> bool:
        """Keep pieces that were located earlier for this batch too. Return False if any has been evicted."""
        if group.evictions != self._evictions and any(each.page.generation != each.generation for each in group.pieces):
            return False
        group.evictions, self._held[group] = self._evictions, self._batch
        return True

    def _upload(self, surface: pygame.Surface, corner: _Point) -> Piece:
        area = surface.get_rect().clip(corner, (PAGE, PAGE))
        page = self._page_with_room(_slot_side(area.w), _slot_side(area.h))
        slot = page.free_slots.pop()
        self.texture.write(_premultiplied(surface.subsurface(area)), viewport=(*slot, *area.size))
        return Piece(page, page.generation, slot)

    def _page_with_room(self, width: int, height: int) -> _Page:
        page = self._filling.get((width, height))
        if page and page.free_slots:
            return page
        for group, batch in self._held.items():
            for piece in group.pieces:
                piece.page.batch = max(piece.page.batch, batch)
        self._held.clear()
        self._evictions += 1
        page = min(self._pages, key=attrgetter("batch"))
        if page.batch == self._batch:
            self._flush()
        page.generation += 1
        left, top = page.corner
        page.free_slots = [(left + x, top + y) for y in range(0, PAGE, height) for x in range(0, PAGE, width)]
        self._filling = {size: other for size, other in self._filling.items() if other is not page}
        self._filling[width, height] = page
        return page


def _premultiplied(picture: pygame.Surface) -> Pixels:
    """Return a copy of a picture's pixels. An opaque one needs no kernel, and so can show before those are loaded."""
    if is_xrgb(picture) and not picture.get_masks()[3]:
        return np.bitwise_or(pixel_rows(picture), np.uint32(0xFF000000), order="C")
    pixels = pixel_rows(picture if is_xrgb(picture) else with_alpha(picture)).copy()
    premultiply(pixels.reshape(-1))
    return pixels


def _slot_side(length: int) -> int:
    return max(1 << (length - 1).bit_length(), _MIN_SLOT)
