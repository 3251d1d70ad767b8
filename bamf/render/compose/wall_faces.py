"""This module finds the faces of walls that touch air.

The light model leaves walls black. The compositor lights each face from the air beside it, which makes a room readable.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from bamf.geometry import CellGrid
from bamf.lighting.jit import Floats, Ints
from bamf.render.view import View

# Even in the dark, a wall in sight must stand out from the air beside it.
MIN_FACE_LIGHT = 0.16

_Edges = tuple[int, int, int, int]


class WallFaces:
    """Lists the wall faces in view, and caches them until the view reaches other cells."""

    def __init__(self) -> None:
        self._faces_in_cells = lru_cache(maxsize=1)(_faces_in_cells)

    def in_view(self, opaque: CellGrid, view: View) -> Ints:
        """Return a row for each face: the pixels of its rim, then of its air, as left, top, right, bottom."""
        cells = self._faces_in_cells(opaque, *view.cells(margin=1))
        pixels = np.ceil(cells * view.scale - 0.5) - (view.left, view.top) * 4
        faces = np.clip(pixels, 0, view.size * 4).astype(np.int64)
        shows: Ints = faces[(faces[:, [0, 1, 4, 5]] < faces[:, [2, 3, 6, 7]]).all(axis=1)]
        return shows


def _faces_in_cells(opaque: CellGrid, columns: range, rows: range) -> Floats:
    """Return the faces in those columns and rows, measured in cells."""
    floors = [(*rim, *air) for rim, air in _exposed_runs(opaque.rows, rows, columns)]
    walls = [(r[1], r[0], r[3], r[2], a[1], a[0], a[3], a[2]) for r, a in _exposed_runs(opaque.columns, columns, rows)]
    return np.array(walls + floors, np.float64).reshape(-1, 8)


def _exposed_runs(lines: Sequence[int], shown: range, across: range) -> Iterator[tuple[_Edges, _Edges]]:
    """Yield each run of wall cells with air on one side, and that air. Each of `lines` is a bitmask of walls."""
    first = max(across.start, 0)
    window = (1 << max(across.stop - first, 0)) - 1 << first
    for index in range(max(shown.start, 0), min(shown.stop, len(lines))):
        line = lines[index]
        for beside in (index - 1, index + 1):
            exposed = line & ~(lines[beside] if 0 <= beside < len(lines) else 0) & window
            while exposed:
                # Adding the lowest set bit carries through the lowest run of set bits, which isolates that run.
                lowest = exposed & -exposed
                run = exposed & ~(exposed + lowest)
                exposed ^= run
                start, end = lowest.bit_length() - 1, run.bit_length()
                # Reach into the inner corners, which no face of their own would light.
                before, after = line << 1 >> start & 1, line >> end & 1
                yield (start - before, index, end + after, index + 1), (start, beside, end, beside + 1)
