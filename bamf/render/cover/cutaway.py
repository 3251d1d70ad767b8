"""This module works out where the facades are cut away, as in a doll's house, to show the rooms that have been seen.

Only a wall that has been seen ends the cut with a line. Wherever else it ends there is fog, which also takes the place
of any scrap of facade that would be left standing indoors.
"""

from itertools import product

import numpy as np

from bamf.art.layout.exterior import Exterior
from bamf.geometry import Cell
from bamf.geometry.masks import Mask, dilated, shifted, touching
from bamf.render.view import View

# Fog fades out over this many cells.
FOG_REACH = 2
# Facade and earth stay only where a square fits that reaches this many cells from its middle one.
_FACADE_RADIUS, _EARTH_RADIUS = 2, 1
# A newly seen cell can change the cut this many cells away.
_REACH = 2 * _FACADE_RADIUS + 4

_Window = tuple[slice, slice]


class Cutaway:
    """The cells in which the facade is open, and those in which there is fog."""

    def __init__(self, exterior: Exterior, walls: Mask) -> None:
        """`walls` includes the doors and whatever else may be a wall at times."""
        self._outline, self._earth, self._walls = exterior.outline, exterior.earth, walls.copy()
        self._gaps = frozenset[Cell]()
        self.seen, self.is_open, self.fog = np.zeros((3, *walls.shape), np.bool_)
        self.walls = walls.copy()  # with the hidden corners
        self._changed_at = np.zeros(walls.shape, np.int32)
        self._updates = 0

    def update(self, seen: Mask, gaps: frozenset[Cell] = frozenset()) -> None:
        """Work the cut out again around what has changed since the last call. `gaps` are walls seen to be gone."""
        fresh = seen != self.seen
        for column, row in gaps ^ self._gaps:
            self._walls[row, column], fresh[row, column] = (column, row) not in gaps, True
        self._gaps = gaps
        rows, columns = np.flatnonzero(fresh.any(axis=1)), np.flatnonzero(fresh.any(axis=0))
        if not len(rows):
            return
        self._updates += 1
        self.seen = seen.copy()

        def window(margin: int) -> _Window:
            down, across = (slice(max(span[0] - margin, 0), span[-1] + 1 + margin) for span in (rows, columns))
            return down, across

        inner, outer = window(_REACH), window(2 * _REACH)
        is_open, fog, corners = np.zeros((3, *seen.shape), np.bool_)
        corners[outer] = hidden_corners(seen[outer], self._walls[outer], self._outline[outer])
        walls = self._walls[outer] | corners[outer]
        is_open[outer] = _open_cells(seen[outer] | corners[outer], self._outline[outer], walls)
        fog[outer] = _fog_cells(is_open[outer], self._outline[outer], self._earth[outer], walls)
        self.walls[inner] = self._walls[inner] | corners[inner]
        changed = fresh[inner] | (is_open[inner] != self.is_open[inner]) | (fog[inner] != self.fog[inner])
        self._changed_at[inner][changed] = self._updates
        self.is_open[inner], self.fog[inner] = is_open[inner], fog[inner]

    def version(self, view: View) -> int:
        """Return a number that changes whenever the cut does in or beside the view."""
        columns, rows = view.cells(margin=FOG_REACH)
        window = np.s_[max(rows.start, 0) : max(rows.stop, 0), max(columns.start, 0) : max(columns.stop, 0)]
        return int(self._changed_at[window].max(initial=0))


def hidden_corners(seen: Mask, walls: Mask, outline: Mask) -> Mask:
    """Return the unseen cells in the corners of seen rooms. They are shown as wall, whatever is in them."""
    air, sides, corners = seen & ~walls, seen & walls, np.zeros_like(seen)
    for across, down in product((-1, 1), repeat=2):
        corners |= shifted(air, across, down) & shifted(sides, across, 0) & shifted(sides, 0, down)
    return corners & outline & ~seen


def _open_cells(seen: Mask, outline: Mask, walls: Mask) -> Mask:
    """Return the seen air that is more than a sliver (a morphological opening), and the seen walls around it."""
    corners = seen & shifted(seen, 1, 0, outside=True)
    corners &= shifted(corners, 0, 1, outside=True)
    wide = corners | shifted(corners, -1, 0)
    air = (wide | shifted(wide, 0, -1)) & outline & ~walls
    return air | dilated(air, 1) & seen & walls & outline


def _fog_cells(is_open: Mask, outline: Mask, earth: Mask, walls: Mask) -> Mask:
    """Return the closed cells that border on open air, and those that are too hemmed in to read as facade or earth."""

    def hemmed_in(by: Mask, radius: int) -> Mask:
        return dilated(is_open, radius) & ~dilated(~dilated(by, radius), radius)

    scraps = np.where(earth, hemmed_in(is_open, _EARTH_RADIUS), hemmed_in(is_open | earth, _FACADE_RADIUS))
    scraps &= ~dilated(~outline, 1)  # A roof or an outer wall is never a scrap.
    return outline & ~is_open & (touching(is_open & ~walls) | scraps)
