"""Occlusion culling for the CPU, which finds the parts of a draw list that are wanted and that nothing opaque hides.

The screen is a grid of blocks. The list is walked from front to back, and each mosaic strikes out those that it hides.
"""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.lighting.jit import BUFFER_FULL, Ints, doubled, helper, kernel
from bamf.render.draw.blit_kernel import (
    BOTTOM,
    IS_OPAQUE,
    LEFT,
    RIGHT,
    ROW_LENGTH,
    TOP,
    X,
    Y,
    blit_table,
    picture_row,
    rectangle_row,
)
from bamf.render.draw.draw_list import (
    BLOCK,
    CLEAR,
    MIXED,
    SOLID,
    DrawList,
    Item,
    Mosaic,
    Picture,
    PlacedMosaic,
    Rectangle,
)
from bamf.render.draw.software import blit_items
from bamf.render.draw.surfaces import pixel_rows

_Bytes = NDArray[np.uint8]
_Point = tuple[int, int]


class CulledLayer(NamedTuple):
    """What shows of a list, from back to front: blit tables, and the shapes that come between them."""

    steps: list[Ints | Item]
    sources: list[pygame.Surface]  # The tables point into these.

    def draw(self, target: pygame.Surface) -> None:
        for step in self.steps:
            if isinstance(step, np.ndarray):
                blit_table(pixel_rows(target), step)
            else:
                blit_items(target, [step])


class Culler:
    """Culls the lists of a layer of one size. Each result is good until the next."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._shape = size[1] // BLOCK + 2, size[0] // BLOCK + 2
        self._mixed = np.full(self._shape, MIXED, np.uint8)
        self._parts = np.empty((1024, ROW_LENGTH), np.int64)  # This fills from its end, since culling goes backwards.
        self._mosaics: WeakKeyDictionary[Mosaic, tuple[Ints, list[pygame.Surface]]] = WeakKeyDictionary()

    def blocks_near(self, mask: _Bytes, value: int, corner: _Point, pixels: float = 0) -> _Bytes:
        """Return the blocks within so many pixels of any that has `value` in a mask, which may have an even margin."""
        blocks = np.zeros(self._shape, np.uint8)
        margin = (len(mask) - self._size[1]) // 2
        left, top = _grid_corner(corner)
        _mark_blocks(blocks, (left + margin, top + margin), mask, value, math.ceil(pixels / BLOCK))
        return blocks

    def cull(self, layer: DrawList, corner: _Point, wanted: _Bytes) -> CulledLayer:
        """Return what shows of a list in the `wanted` blocks. `corner` is the view's left and top."""
        while (culled := self._cull(layer, _grid_corner(corner), wanted.copy())) is None:
            self._parts = doubled(self._parts)
        return culled

    def _cull(self, layer: DrawList, grid: _Point, wanted: _Bytes) -> CulledLayer | None:
        """Return None if there are too many parts."""
        parts = self._parts
        steps: list[Ints | Item] = []
        sources: list[pygame.Surface] = []
        first = end = len(parts)
        for kind, items in groupby(reversed(layer.items), type):
            if kind is PlacedMosaic:
                for mosaic, (x, y) in cast("Iterator[PlacedMosaic]", items):
                    table, at = self._table_of(mosaic, sources), (mosaic.corner[0] + x, mosaic.corner[1] + y)
                    first = _add_parts(parts, first, table, x, y, mosaic.blocks, *at, wanted, *grid, *self._size)
            elif kind is Picture or kind is Rectangle:
                flat = cast("Iterator[Picture | Rectangle]", items)
                rows = [
                    picture_row(each, sources) if isinstance(each, Picture) else rectangle_row(each) for each in flat
                ]
                table = np.array(rows, np.int64)
                first = _add_parts(parts, first, table, 0, 0, self._mixed, *grid, wanted, *grid, *self._size)
            else:
                steps += parts[first:end], *items
                end = first
        return None if first == BUFFER_FULL else CulledLayer([*steps, parts[first:end]][::-1], sources)

    def _table_of(self, mosaic: Mosaic, sources: list[pygame.Surface]) -> Ints:
        if (known := self._mosaics.get(mosaic)) is None:
            own: list[pygame.Surface] = []
            known = self._mosaics[mosaic] = (
                np.array([picture_row(each, own) for each in reversed(mosaic.pictures)], np.int64),
                own,
            )
        sources += known[1]
        return known[0]


def _grid_corner(corner: _Point) -> _Point:
    """Return the first block's place on screen. The grid is fixed to the world, so that it lines up with the chunks."""
    return -(corner[0] % BLOCK), -(corner[1] % BLOCK)


@kernel
def _mark_blocks(blocks: _Bytes, grid: _Point, mask: _Bytes, value: int, reach: int) -> None:
    """Set the blocks within `reach` blocks of one that has a pixel of that value."""
    for row in range(blocks.shape[0]):
        top = grid[1] + row * BLOCK
        for column in range(blocks.shape[1]):
            left, is_set = grid[0] + column * BLOCK, np.uint8(0)
            for y in range(max(top, 0), min(top + BLOCK, len(mask))):
                run = mask[y, max(left, 0) : left + BLOCK]
                for x in range(len(run)):
                    is_set = np.uint8(is_set | (run[x] == np.uint8(value)))
                if is_set:
                    blocks[max(row - reach, 0) : row + reach + 1, max(column - reach, 0) : column + reach + 1] = 1
                    break


@kernel
def _add_parts(
    parts: Ints,
    first: int,
    table: Ints,
    x: int,
    y: int,
    blocks: _Bytes,
    at_x: int,
    at_y: int,
    wanted: _Bytes,
    grid_x: int,
    grid_y: int,
    width: int,
    height: int,
) -> int:
    """Put what shows of a table, moved by `x` and `y`, before the row `first` of `parts`. Return the new first row.

    Each part is a run of the table's own `blocks` that are alike, wanted and not clear. What they hide is struck out.
    Points come as two numbers, because numba is slow to take tuples.
    """
    if first == BUFFER_FULL:
        return BUFFER_FULL
    grid = grid_x, grid_y
    for index in range(len(table)):
        whole = table[index]
        left, right = max(whole[LEFT] + x, 0), min(whole[RIGHT] + x, width)
        top, bottom = max(whole[TOP] + y, 0), min(whole[BOTTOM] + y, height)
        while top < bottom:
            row = (top - at_y) // BLOCK
            below, start = min(at_y + (row + 1) * BLOCK, bottom), left
            while start < right:
                kind, end, beyond = blocks[row, (start - at_x) // BLOCK], start, start
                while end < right:
                    column = (end - at_x) // BLOCK
                    beyond = min(at_x + (column + 1) * BLOCK, right)
                    if (
                        kind == CLEAR
                        or blocks[row, column] != kind
                        or not _is_wanted(wanted, grid, end, top, beyond, below)
                    ):
                        break
                    end = beyond
                if end > start:
                    if not first:
                        return BUFFER_FULL
                    first -= 1
                    part = parts[first]
                    for field in range(ROW_LENGTH):
                        part[field] = whole[field]
                    part[LEFT], part[TOP], part[RIGHT], part[BOTTOM] = start, top, end, below
                    part[X], part[Y], part[IS_OPAQUE] = whole[X] + x, whole[Y] + y, whole[IS_OPAQUE] | (kind == SOLID)
                start = end if end > start else beyond
            top = below
    _strike_out(wanted, grid, blocks, (at_x, at_y))
    return first


@helper
def _strike_out(wanted: _Bytes, grid: _Point, blocks: _Bytes, at: _Point) -> None:
    """Clear each wanted block that lies wholly behind solid `blocks`, which start `at` a pixel."""
    for row in range(wanted.shape[0]):
        top = grid[1] + row * BLOCK - at[1]
        upper, lower = top // BLOCK, (top + BLOCK - 1) // BLOCK
        for column in range(wanted.shape[1] if upper >= 0 and lower < blocks.shape[0] else 0):
            left = grid[0] + column * BLOCK - at[0]
            first, last = left // BLOCK, (left + BLOCK - 1) // BLOCK
            if first >= 0 and last < blocks.shape[1]:
                thinnest = min(blocks[upper, first], blocks[upper, last], blocks[lower, first], blocks[lower, last])
                if thinnest == SOLID:
                    wanted[row, column] = 0


@helper
def _is_wanted(wanted: _Bytes, grid: _Point, left: int, top: int, right: int, bottom: int) -> bool:
    """Return whether a box on screen, which is no larger than a block, touches a wanted one."""
    upper, lower = (top - grid[1]) // BLOCK, (bottom - 1 - grid[1]) // BLOCK
    first, last = (left - grid[0]) // BLOCK, (right - 1 - grid[0]) // BLOCK
    return bool(wanted[upper, first] | wanted[upper, last] | wanted[lower, first] | wanted[lower, last])
