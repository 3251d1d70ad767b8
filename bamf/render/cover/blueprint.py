"""This module draws the explored map as a blueprint, for the map screen."""

import math
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.render.cover.blueprint_tiles import FLAT_COLORS, MIN_LINE_SCALE, Codes, tile_codes, tile_picture
from bamf.render.cover.explored_map import ExploredMap, MapTile
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.surfaces import opaque_surface
from bamf.render.view import View

# A chunk is this many cells a side, and is drawn again whenever more of it has been seen.
_CHUNK_CELLS = 8


class Blueprint:
    """Paints an explored map in cached chunks."""

    def __init__(self, explored: ExploredMap) -> None:
        self._explored = explored
        self._chunks: dict[tuple[int, int, float, bytes], pygame.Surface] = {}
        self._layout = lru_cache(maxsize=1)(self._lay_out)
        self._flat = lru_cache(maxsize=1)(self._paint_flat)

    def draw(self, layer: DrawList, view: View) -> None:
        """Cover the whole layer with the blueprint."""
        revision = self._explored.revision
        if view.scale < MIN_LINE_SCALE:
            layer.picture(self._flat(view, revision))
            return
        columns, rows = map(_whole_chunks, view.cells())
        for chunk, x, y in self._layout(columns, rows, view.scale, revision):
            layer.picture(chunk, (x - view.left, y - view.top))

    def _paint_flat(self, view: View, _: int) -> pygame.Surface:
        """Paint each cell in one flat colour, for scales that are too small for lines."""
        columns, rows = view.cells()
        surface = opaque_surface(view.size)
        across = ((np.arange(view.size[0]) + view.left + 0.5) // view.scale).astype(int) - columns.start
        down = ((np.arange(view.size[1]) + view.top + 0.5) // view.scale).astype(int) - rows.start
        colors = np.array([surface.map_rgb(FLAT_COLORS[tile]) for tile in MapTile], np.uint32)
        pygame.surfarray.pixels2d(surface).T[:] = colors[self._explored.tiles(columns, rows)][down][:, across]
        return surface

    def _lay_out(self, columns: range, rows: range, scale: float, _: int) -> list[tuple[pygame.Surface, int, int]]:
        """Return the chunks for those cells, each with its position in the world's pixels, and drop all other chunks.

        The last argument is the map's revision, which is only there as a key for the cache.
        """
        around = (range(span.start - 1, span.stop + 1) for span in (columns, rows))
        codes = tile_codes(self._explored.tiles(*around), columns, rows)
        old, self._chunks = self._chunks, {}
        layout = []
        for row in rows[::_CHUNK_CELLS]:
            for column in columns[::_CHUNK_CELLS]:
                part = codes[row - rows.start :, column - columns.start :][:_CHUNK_CELLS, :_CHUNK_CELLS]
                key = column, row, scale, part.tobytes()
                self._chunks[key] = old.get(key) or self._paint_chunk(column, row, scale, part)
                layout.append((self._chunks[key], round(column * scale), round(row * scale)))
        return layout

    def _paint_chunk(self, column: int, row: int, scale: float, codes: Codes) -> pygame.Surface:
        left, top = round(column * scale), round(row * scale)
        xs = tuple(round((column + step) * scale) - left for step in range(_CHUNK_CELLS + 1))
        ys = tuple(round((row + step) * scale) - top for step in range(_CHUNK_CELLS + 1))
        return _chunk(codes.tobytes(), xs, ys)


def _whole_chunks(cells: range) -> range:
    """Widen a range of cells to the borders of chunks."""
    return range(cells.start // _CHUNK_CELLS * _CHUNK_CELLS, math.ceil(cells.stop / _CHUNK_CELLS) * _CHUNK_CELLS)


@cached_picture
def _chunk(codes: bytes, xs: tuple[int, ...], ys: tuple[int, ...]) -> pygame.Surface:
    """Return a chunk's picture, which most share, since they are all unexplored or all air."""
    chunk, cells = opaque_surface((xs[-1], ys[-1])), product(pairwise(ys), pairwise(xs))
    for code, ((top, bottom), (left, right)) in zip(np.frombuffer(codes, np.uint32).tolist(), cells, strict=True):
        chunk.blit(tile_picture(code, right - left, bottom - top), (left, top))
    return chunk
