"""Paints the cells. Each is a stack of drawings, flattened once and then blitted wherever it recurs."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.cache import cached_pictures
from bamf.art.masks import Mask, Numbers
from bamf.art.themes import Decor
from bamf.art.vector import Rgb, Tint, load_drawing, rasterise
from bamf.art.window import Window

# A drawing may span several cells, if its size divides this many.
_REPEAT_COLUMNS, _REPEAT_ROWS = 4, 2
# Below this many pixels a tile, patterns are only noise and there are too many cells to blit one by one.
DETAIL_SCALE = 7.0


class _Stack(NamedTuple):
    drawings: tuple[str, ...]
    color: Rgb


class Tiling:
    def __init__(self, folder: str, decors: tuple[Decor, ...], choice: Numbers, finishes: dict[str, Mask]) -> None:
        codes = choice.astype(np.int64)
        for mask in finishes.values():
            codes <<= 1
            codes |= mask
        kinds = np.unique(codes)
        self._cells = np.searchsorted(kinds, codes).astype(np.uint16)
        self._stacks = []
        for code in kinds.tolist():
            decor = decors[code >> len(finishes)]
            names = [decor.paper, *(name for bit, name in enumerate(finishes, 1) if code >> len(finishes) - bit & 1)]
            self._stacks.append(_Stack(tuple(f"{folder}/tiles/{name}" for name in names if name), decor.color))

    def paint(self, window: Window) -> None:
        rows, columns = window.cells(self._cells.shape)
        cells = self._cells[rows, columns]
        if not cells.size:
            return
        xs = [window.x(column) for column in range(columns.start, columns.stop + 1)]
        ys = [window.y(row) for row in range(rows.start, rows.stop + 1)]
        if window.scale < DETAIL_SCALE:
            self._paint_flat(window.surface, cells, xs, ys)
            return
        across = [
            (left, column % _REPEAT_COLUMNS, right - left)
            for column, (left, right) in enumerate(pairwise(xs), columns.start)
        ]
        stacks = self._stacks
        window.surface.fblits(
            (_tile(stacks[kind], column, row % _REPEAT_ROWS, width, bottom - top), (left, top))
            for row, ((top, bottom), kinds) in enumerate(zip(pairwise(ys), cells.tolist(), strict=True), rows.start)
            for kind, (left, column, width) in zip(kinds, across, strict=True)
            if stacks[kind].drawings
        )

    def _paint_flat(self, surface: pygame.Surface, cells: NDArray[np.uint16], xs: list[int], ys: list[int]) -> None:
        pixels = self._flat_colors.take(cells).repeat(np.diff(xs), axis=1).repeat(np.diff(ys), axis=0)
        if pixels.size:
            surface.blit(pygame.image.frombuffer(pixels.data, (xs[-1] - xs[0], ys[-1] - ys[0]), "BGRA"), (xs[0], ys[0]))

    @cached_property
    def _flat_colors(self) -> NDArray[np.uint32]:
        averages = (pygame.transform.average_color(_tile(stack, 0, 0, 8, 8)) for stack in self._stacks)
        return np.array([(blue, green, red, alpha) for red, green, blue, alpha in averages], np.uint8).view(np.uint32)[
            :, 0
        ]


@cached_pictures(megabytes=48)
def _tile(stack: _Stack, column: int, row: int, width: int, height: int) -> pygame.Surface:
    tile = pygame.Surface((width, height), pygame.SRCALPHA)
    for name in stack.drawings:
        box = load_drawing(name).box
        part = (column % round(box.w) * width, row % round(box.h) * height, width, height)
        tile.blit(_sheet(name, stack.color, width, height), (0, 0), part)
    return tile


@cached_pictures(megabytes=32)
def _sheet(name: str, color: Rgb, cell_width: int, cell_height: int) -> pygame.Surface:
    """At a fractional scale cells come in two widths and two heights, and each gets its own sharp picture."""
    markup, box = load_drawing(name)
    pixels = pygame.Rect(0, 0, round(box.w) * cell_width, round(box.h) * cell_height)
    return rasterise(Tint(color).apply(markup), pixels, cell_width, cell_height)
