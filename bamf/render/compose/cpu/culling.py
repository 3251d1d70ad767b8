"""Occlusion culling for the CPU, which finds the parts of a draw list that are wanted and that nothing opaque hides.

The screen is a grid of blocks. The list is walked from front to back, and each mosaic strikes out those that it hides.
"""

import math
from collections.abc import Iterator

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.lighting.jit import BUFFER_FULL, Ints, doubled, helper, kernel
from bamf.render.draw.draw_list import BLOCK, CLEAR, MIXED, SOLID, DrawList, Item, Picture, PlacedMosaic, Rectangle

_Bytes = NDArray[np.uint8]
_Point = tuple[int, int]

# Drawing anything smaller costs less than culling it.
_MIN_CULLED_AREA = 256 * 256  # pixels
_INDEX, _LEFT, _TOP, _RIGHT, _BOTTOM, _PART_COLUMNS = range(6)


class Culler:
    """Culls the lists of a layer of one size."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._shape = size[1] // BLOCK + 2, size[0] // BLOCK + 2
        self._mixed = np.full(self._shape, MIXED, np.uint8)
        self._parts = np.empty((1, _PART_COLUMNS), np.int64)

    def blocks_near(self, mask: _Bytes, value: int, corner: _Point, pixels: float = 0) -> _Bytes:
        """Return the blocks within so many pixels of any that has `value` in a mask, which may have an even margin."""
        blocks = np.zeros(self._shape, np.uint8)
        margin = (len(mask) - self._size[1]) // 2
        left, top = _grid_corner(corner)
        _mark_blocks(blocks, (left + margin, top + margin), mask, value, math.ceil(pixels / BLOCK))
        return blocks

    def cull(self, layer: DrawList, corner: _Point, wanted: _Bytes) -> list[Item]:
        """Return what shows of a list in the `wanted` blocks. `corner` is the view's left and top."""
        wanted = wanted.copy()
        grid = _grid_corner(corner)
        shown: list[Item] = []
        for item in reversed(layer.items):
            if isinstance(item, PlacedMosaic):
                mosaic, offset = item
                at = mosaic.corner[0] + offset[0], mosaic.corner[1] + offset[1]
                for index, part in self._parts_of(mosaic.edges, offset, mosaic.blocks, at, wanted, grid):
                    picture = mosaic.pictures[index]
                    shown.append(Picture(picture.surface, picture.place.move(offset), part, 1))
                _strike_out(wanted, grid, mosaic.blocks, at)
            elif isinstance(item, Rectangle) and _is_large(item.place):
                shown += (Rectangle(part, *item[1:]) for part in self._parts_of_box(item.place, wanted, grid))
            elif isinstance(item, Picture) and item.opacity == 1 and _is_large(item.clip):
                shown += (Picture(*item[:2], part, 1) for part in self._parts_of_box(item.clip, wanted, grid))
            else:
                shown.append(item)
        return shown[::-1]

    def prepare(self) -> None:
        """Compile the kernels before the first frame."""
        wanted = self.blocks_near(np.zeros(self._size[::-1], np.uint8), 1, (0, 0))
        list(self._parts_of_box(pygame.Rect(), wanted, (0, 0)))
        _strike_out(wanted, (0, 0), wanted, (0, 0))

    def _parts_of_box(self, box: pygame.Rect, wanted: _Bytes, grid: _Point) -> Iterator[pygame.Rect]:
        edges = np.array([(*box.topleft, *box.bottomright)], np.int64)
        return (part for _, part in self._parts_of(edges, (0, 0), self._mixed, grid, wanted, grid))

    def _parts_of(
        self, edges: Ints, offset: _Point, blocks: _Bytes, at: _Point, wanted: _Bytes, grid: _Point
    ) -> list[tuple[int, pygame.Rect]]:
        while (count := _find_parts(edges, offset, blocks, at, wanted, grid, self._size, self._parts)) == BUFFER_FULL:
            self._parts = doubled(self._parts)
        return [
            (index, pygame.Rect(left, top, right - left, bottom - top))
            for index, left, top, right, bottom in self._parts[:count].tolist()
        ]


def _is_large(box: pygame.Rect) -> bool:
    return box.w * box.h > _MIN_CULLED_AREA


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
def _find_parts(
    edges: Ints, offset: _Point, blocks: _Bytes, at: _Point, wanted: _Bytes, grid: _Point, size: _Point, parts: Ints
) -> int:
    """List the parts of each box whose own `blocks`, which start `at` a pixel, are wanted and not clear.

    Each part is a run of blocks, joined to the one above it if they are equally wide. Return how many there are.
    """
    count = 0
    for index in range(len(edges)):
        left, right = max(edges[index, 0] + offset[0], 0), min(edges[index, 2] + offset[0], size[0])
        top, bottom = max(edges[index, 1] + offset[1], 0), min(edges[index, 3] + offset[1], size[1])
        while top < bottom:
            row = (top - at[1]) // BLOCK
            below, start = min(at[1] + (row + 1) * BLOCK, bottom), left
            while start < right:
                end = start
                while end < right:
                    column = (end - at[0]) // BLOCK
                    beyond = min(at[0] + (column + 1) * BLOCK, right)
                    if blocks[row, column] == CLEAR or not _is_wanted(wanted, grid, end, top, beyond, below):
                        break
                    end = beyond
                if end > start:
                    last = parts[max(count - 1, 0)]
                    is_as_wide = count > 0 and last[_INDEX] == index and last[_LEFT] == start and last[_RIGHT] == end
                    if is_as_wide and last[_BOTTOM] == top:
                        last[_BOTTOM] = below
                    elif count == len(parts):
                        return BUFFER_FULL
                    else:
                        part = parts[count]
                        part[_INDEX], part[_LEFT], part[_TOP], part[_RIGHT], part[_BOTTOM] = (
                            index,
                            start,
                            top,
                            end,
                            below,
                        )
                        count += 1
                start = at[0] + ((end - at[0]) // BLOCK + 1) * BLOCK
            top = below
    return count


@kernel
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
