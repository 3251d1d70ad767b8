"""The tile layer. Each cell is a stack of drawings, which is flattened once and then blitted wherever it recurs."""

import math
from functools import cached_property
from itertools import compress, pairwise, repeat
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.cache import cached_picture
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.themes import Decor, find_drawing
from bamf.art.vector import Rgb, Tint, load_drawing, quick_to_blit, rasterise
from bamf.geometry import Cell
from bamf.geometry.masks import Mask, Numbers

# A drawing may span several cells, if its size divides this many.
_REPEAT_COLUMNS, _REPEAT_ROWS = 4, 2
# Below this many pixels a tile, patterns are only noise and there are too many cells to blit one by one.
DETAIL_SCALE = 10.0
# Whatever depends on the room at one side of a wall is drawn within this many tiles of that side.
TRIM_DEPTH = 0.35

_StackIndices = NDArray[np.uint16]
# A slot is a cell's place in the repeating pattern along one axis, and its size in pixels on that axis.
_AxisSlot = tuple[int, int]


class _TileStack(NamedTuple):
    """The drawings that cover a cell, from back to front, and the colour that tints them."""

    drawings: tuple[tuple[str, str], ...]  # each with the side that it is only a trim on, if any
    color: Rgb


class Tiling:
    """A tile map in which each cell holds the index of its stack of drawings."""

    def __init__(
        self, theme_name: str, decors: tuple[Decor, ...], decor_indices: Numbers, tile_masks: dict[str, Mask]
    ) -> None:
        # Most cells repeat the one before, so only the first of each run is looked at.
        changes = np.zeros(decor_indices.size - 1, np.bool_)
        layers: list[Numbers | Mask] = [decor_indices.ravel(), *(mask.ravel() for mask in tile_masks.values())]
        for layer in layers:
            changes |= layer[1:] != layer[:-1]
        starts = np.flatnonzero(np.append(True, changes))
        # A run's code is its decor followed by one bit for each tile mask.
        codes = np.zeros(len(starts), np.int64)
        for layer in layers:
            codes = codes << 1 | layer[starts]
        # Stack 0 is always open air, which is skipped.
        kinds = np.union1d(codes, [0])
        lengths = np.diff(starts, append=decor_indices.size)
        self._cells = np.searchsorted(kinds, codes).astype(np.uint16).repeat(lengths).reshape(decor_indices.shape)
        names_and_sides = (key.partition(" ") for key in tile_masks)
        drawings = [(find_drawing(theme_name, f"tiles/{name}"), side) for name, _, side in names_and_sides]
        bits = kinds[:, None] >> np.arange(len(tile_masks))[::-1] & 1
        self._stacks = []
        for index, used in zip((kinds >> len(tile_masks)).tolist(), bits.tolist(), strict=True):
            decor = decors[index]
            paper = [(find_drawing(theme_name, f"tiles/{decor.paper}"), "")] if decor.paper else []
            self._stacks.append(_TileStack((*paper, *compress(drawings, used)), decor.color))

    def paint(self, area: PaintArea) -> None:
        rows, columns = area.cells(self._cells.shape)
        cells = self._cells[rows, columns]
        if not cells.size:
            return
        xs = [area.x(column) for column in range(columns.start, columns.stop + 1)]
        ys = [area.y(row) for row in range(rows.start, rows.stop + 1)]
        if area.scale < DETAIL_SCALE:
            self._paint_flat(area.surface, cells, xs, ys)
        else:
            self._paint_tiles(area.surface, cells, xs, ys, Cell(columns.start, rows.start))

    def _paint_tiles(
        self, surface: pygame.Surface, cells: _StackIndices, xs: list[int], ys: list[int], first: Cell
    ) -> None:
        across = [
            (column % _REPEAT_COLUMNS, right - left) for column, (left, right) in enumerate(pairwise(xs), first.column)
        ]
        down = [(row % _REPEAT_ROWS, bottom - top) for row, (top, bottom) in enumerate(pairwise(ys), first.row)]
        # An area holds few different tiles, and a plain dictionary is quicker than the shared cache.
        tiles: dict[tuple[int, _AxisSlot, _AxisSlot], pygame.Surface] = {}
        for kinds, row, top in zip(cells.tolist(), down, ys, strict=False):
            keys = list(zip(kinds, across, repeat(row)))
            for key in set(keys).difference(tiles):
                tiles[key] = _tile(self._stacks[key[0]], key[1], row)
            blits = zip(map(tiles.__getitem__, keys), zip(xs, repeat(top)), strict=False)
            surface.fblits(compress(blits, kinds))

    def _paint_flat(self, surface: pygame.Surface, cells: _StackIndices, xs: list[int], ys: list[int]) -> None:
        """Fill each cell with its stack's average colour, for scales too small to show patterns."""
        pixels = self._flat_colors.take(cells).repeat(np.diff(xs), axis=1).repeat(np.diff(ys), axis=0)
        if pixels.size:
            picture = pygame.image.frombuffer(pixels.data, (xs[-1] - xs[0], ys[-1] - ys[0]), "BGRA")
            surface.blit(picture, (xs[0], ys[0]))

    @cached_property
    def _flat_colors(self) -> NDArray[np.uint32]:
        averages = (pygame.transform.average_color(_tile(stack, (0, 8), (0, 8))) for stack in self._stacks)
        return np.frombuffer(b"".join(bytes((b, g, r, a)) for r, g, b, a in averages), np.uint32)


@cached_picture
def _tile(stack: _TileStack, across: _AxisSlot, down: _AxisSlot) -> pygame.Surface:
    column, width = across
    row, height = down
    tile = pygame.Surface((width, height), pygame.SRCALPHA)
    sides, ends = math.floor(TRIM_DEPTH * width), math.floor(TRIM_DEPTH * height)
    trims = {
        "top": (0, 0, width, ends),
        "bottom": (0, height - ends, width, ends),
        "left": (0, 0, sides, height),
        "right": (width - sides, 0, sides, height),
    }
    for name, side in stack.drawings:
        tile.set_clip(trims.get(side))
        box = load_drawing(name).box
        part = (column % round(box.w) * width, row % round(box.h) * height, width, height)
        tile.blit(_pattern(name, stack.color, width, height), (0, 0), part)
    tile.set_clip(None)
    return quick_to_blit(tile)


@cached_picture
def _pattern(name: str, color: Rgb, cell_width: int, cell_height: int) -> pygame.Surface:
    """Rasterise a drawing that spans whole cells.

    At a fractional scale cells come in two widths and two heights, and each size gets its own sharp picture.
    """
    markup, box = load_drawing(name)
    pixels = pygame.Rect(0, 0, round(box.w) * cell_width, round(box.h) * cell_height)
    return rasterise(Tint(color).apply(markup), pixels, cell_width, cell_height)
