"""This module works out where the facades are cut away, as in a doll's house, to show the rooms that have been seen."""

import numpy as np

from bamf.art.layout.slopes import LONGEST_STEP, Wedges, find_steps, in_flights
from bamf.geometry.masks import Mask, Numbers, shifted
from bamf.render.view import View

# A newly seen cell can change the cut this many cells away.
_REACH = LONGEST_STEP + 4

_Window = tuple[slice, slice]


class Cutaway:
    """The cells in which the facade is open, and the wedges of facade that make its stepped edges straight."""

    def __init__(self, outline: Mask, walls: Mask) -> None:
        """`walls` includes the doors and whatever else may be a wall at times."""
        self._outline, self._walls = outline, walls
        self.seen = np.zeros_like(outline)
        self.is_open = np.zeros_like(outline)
        self.wedges = Wedges(np.zeros((0, 4), np.int32))
        self._changed_at = np.zeros(outline.shape, np.int32)
        self._updates = 0

    def update(self, seen: Mask) -> None:
        """Work the cut out again around the cells that have been seen since the last call."""
        fresh = seen != self.seen
        rows, columns = np.flatnonzero(fresh.any(axis=1)), np.flatnonzero(fresh.any(axis=0))
        if not len(rows):
            return
        self._updates += 1
        self.seen = seen.copy()

        def window(margin: int) -> _Window:
            down, across = (slice(max(span[0] - margin, 0), span[-1] + 1 + margin) for span in (rows, columns))
            return down, across

        inner, outer = window(_REACH), window(2 * _REACH)
        is_open = np.zeros_like(seen)
        is_open[outer] = _open_cells(seen[outer], self._outline[outer], self._walls[outer])
        self._changed_at[inner][fresh[inner] | (is_open[inner] != self.is_open[inner])] = self._updates
        self.is_open[inner] = is_open[inner]
        self._update_wedges(inner, outer)

    def version(self, view: View) -> int:
        """Return a number that changes whenever the cut does in or beside the view."""
        columns, rows = view.cells(margin=1)
        window = np.s_[max(rows.start, 0) : max(rows.stop, 0), max(columns.start, 0) : max(columns.stop, 0)]
        return int(self._changed_at[window].max(initial=0))

    def _update_wedges(self, inner: _Window, outer: _Window) -> None:
        def are_inside(wedges: Numbers) -> Mask:
            low, high = (inner[1].start, inner[0].start), (inner[1].stop, inner[0].stop)
            return np.asarray(((wedges[:, :2] >= low) & (wedges[:, :2] <= high)).all(axis=1))

        is_open = self.is_open[outer]
        found = np.concatenate([find_steps(self._outline[outer] & ~is_open, down) for down in (-1, 1)])
        found = found[is_open[_corner_cells(found)]]
        # A wall is cut on the slant only where it slopes.
        found = np.concatenate([found[~self._walls[outer][_corner_cells(found)]], in_flights(found)])
        found = np.unique(found, axis=0)
        found[:, :2] += outer[1].start, outer[0].start
        found, old = found[are_inside(found)], self.wedges.rows
        for x, y, across, down in {*map(tuple, found.tolist())} ^ {*map(tuple, old[are_inside(old)].tolist())}:
            rows, columns = slice(*sorted((y, y + down))), slice(*sorted((x, x + across)))
            self._changed_at[rows, columns] = self._updates
        self.wedges = Wedges(np.concatenate([old[~are_inside(old)], found]))


def _corner_cells(wedges: Numbers) -> tuple[Numbers, Numbers]:
    """Return the row and the column of the cell in each wedge's right angle."""
    return wedges[:, 1] - (wedges[:, 3] < 0), wedges[:, 0] - (wedges[:, 2] < 0)


def _open_cells(seen: Mask, outline: Mask, walls: Mask) -> Mask:
    """Return the seen air that is more than a sliver (a morphological opening), and the seen walls around it."""
    corners = seen & shifted(seen, 1, 0, outside=True)
    corners &= shifted(corners, 0, 1, outside=True)
    wide = corners | shifted(corners, -1, 0)
    air = (wide | shifted(wide, 0, -1)) & outline & ~walls
    near = air | shifted(air, -1, 0) | shifted(air, 1, 0)
    near |= shifted(near, 0, -1) | shifted(near, 0, 1)
    return air | near & seen & walls & outline
