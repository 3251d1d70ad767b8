"""The cover: the blueprint as a picture, which shows wherever the thief cannot see."""

from functools import lru_cache
from itertools import pairwise, product

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.line_art import LineArtArea
from bamf.art.scenery.scenery import Scenery
from bamf.art.scenery.tiling import DETAIL_SCALE
from bamf.render.draw.surfaces import opaque_surface
from bamf.render.fog.explored_map import ExploredMap
from bamf.render.fog.fog_tiles import FINEST_SCALE, FLAT_COLORS, Codes, Mark, codes_of, drafted, marks_in
from bamf.render.view import View

# A patch is this many cells a side, and is drawn again whenever more of it has been seen.
_PATCH = 8


class FogLayer:
    def __init__(self, explored: ExploredMap, scenery: Scenery | None = None) -> None:
        """With `scenery`, rooms that have been seen keep their furniture and lamps in pencil."""
        self._blueprint, self._scenery = explored, scenery
        self._sheet = opaque_surface((1, 1))
        self._shown: tuple[View, int] | None = None
        self._patches: dict[tuple[int, int, float, bytes], pygame.Surface] = {}
        self._layout = lru_cache(maxsize=1)(self._lay_out)

    def picture(self, view: View) -> pygame.Surface:
        """Good until the next call."""
        revision = self._blueprint.revision
        if self._shown == (view, revision):
            return self._sheet
        self._shown = view, revision
        if self._sheet.get_size() != view.size:
            self._sheet = opaque_surface(view.size)
        if view.scale < FINEST_SCALE:
            self._paint_flat(view)
        else:
            columns, rows = (range(s.start // _PATCH * _PATCH, -(-s.stop // _PATCH) * _PATCH) for s in view.cells())
            layout = self._layout(columns, rows, view.scale, revision)
            self._sheet.fblits((patch, (x - view.left, y - view.top)) for patch, x, y in layout)
        return self._sheet

    def _paint_flat(self, view: View) -> None:
        columns, rows = view.cells()
        across = ((np.arange(view.size[0]) + view.left + 0.5) // view.scale).astype(int) - columns.start
        down = ((np.arange(view.size[1]) + view.top + 0.5) // view.scale).astype(int) - rows.start
        colors = np.array([self._sheet.map_rgb(FLAT_COLORS[mark]) for mark in Mark], np.uint32)
        pygame.surfarray.pixels2d(self._sheet).T[:] = colors[self._blueprint.marks(columns, rows)][down][:, across]

    def _lay_out(self, columns: range, rows: range, scale: float, _: int) -> list[tuple[pygame.Surface, int, int]]:
        """The patches for those cells, with their places in the world's pixels. No other patch is kept."""
        around = (range(span.start - 1, span.stop + 1) for span in (columns, rows))
        codes = codes_of(self._blueprint.marks(*around), columns, rows)
        old, self._patches, layout = self._patches, {}, []
        for row in rows[::_PATCH]:
            for column in columns[::_PATCH]:
                part = codes[row - rows.start :, column - columns.start :][:_PATCH, :_PATCH]
                key = column, row, scale, part.tobytes()
                self._patches[key] = old.get(key) or self._paint_patch(column, row, scale, part)
                layout.append((self._patches[key], round(column * scale), round(row * scale)))
        return layout

    def _paint_patch(self, column: int, row: int, scale: float, codes: Codes) -> pygame.Surface:
        left, top = round(column * scale), round(row * scale)
        xs = tuple(round((column + step) * scale) - left for step in range(_PATCH + 1))
        ys = tuple(round((row + step) * scale) - top for step in range(_PATCH + 1))
        bare, air = _bare_patch(codes.tobytes(), xs, ys), marks_in(codes) == Mark.AIR.value
        if not (self._scenery and scale >= DETAIL_SCALE and air.any()):
            return bare
        patch = bare.copy()
        self._scenery.paint_props_and_lamps(LineArtArea(patch, left, top, scale))
        # What spilled over into other cells, seen or not, is rubbed out again.
        for down, across in np.argwhere(~air).tolist():
            cell = xs[across], ys[down], xs[across + 1] - xs[across], ys[down + 1] - ys[down]
            patch.blit(bare, cell, cell)
        return patch


@cached_picture
def _bare_patch(codes: bytes, xs: tuple[int, ...], ys: tuple[int, ...]) -> pygame.Surface:
    """Most patches are blank paper or open air, and share a picture."""
    patch, cells = opaque_surface((xs[-1], ys[-1])), product(pairwise(ys), pairwise(xs))
    for code, ((top, bottom), (left, right)) in zip(np.frombuffer(codes, np.uint32).tolist(), cells, strict=True):
        patch.blit(drafted(code, right - left, bottom - top), (left, top))
    return patch
