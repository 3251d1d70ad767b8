"""This module finds the faces of walls that touch air.

The light model leaves walls black. The compositor lights each face from the air beside it, which makes a room readable.
A face never shows the art of a wall's far side, which would tell of the room there: it stops short of that side's trim,
and where it reaches into an inner corner it mirrors its own end.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

import numpy as np

from bamf.art.scenery.tiling import TRIM_DEPTH
from bamf.geometry import CellGrid
from bamf.level import Level
from bamf.lighting.jit import Floats, Ints
from bamf.render.view import View

# These are a face's depth in tiles, and the light that it has even in the dark, in 255ths. A thing such as a door or a
# spring is lit right through, and stands out from the walls.
_WALL_DEPTH, _WALL_LIGHT = 1 - TRIM_DEPTH - 0.05, 64
_THING_DEPTH, _THING_LIGHT = 1, 108
# A face fades out over its depth, but is this many times too opaque, and so is solid until near its end.
FACE_HARDNESS = 3


class WallFaces:
    """Lists the wall faces in view, and caches them until the view reaches other cells."""

    def __init__(self, level: Level) -> None:
        walls = level.walls | level.terrain["smoke"]
        self._faces_in_cells = lru_cache(maxsize=1)(partial(_faces_in_cells, walls))
        self._known: tuple[object, Ints] | None = None  # the latest faces, with all that decides them

    def in_view(self, opaque: CellGrid, view: View) -> Ints:
        """Return a row for each face, in pixels but for the last column.

        It holds the rim and the air, each as left, top, right and bottom, then the depth and the light in the dark.
        """
        if not self._known or self._known[0] != (opaque, view):
            self._known = (opaque, view), self._placed(opaque, view)
        return self._known[1]

    def _placed(self, opaque: CellGrid, view: View) -> Ints:
        cells = self._faces_in_cells(opaque, *view.cells(margin=1))
        faces = np.ceil(cells * view.scale - 0.5).astype(np.int64)
        faces[:, 9] = cells[:, 9]
        faces[:, :8] = np.clip(faces[:, :8] - (view.left, view.top) * 4, 0, view.size * 4)
        shows: Ints = faces[(faces[:, [0, 1, 4, 5]] < faces[:, [2, 3, 6, 7]]).all(axis=1) & (faces[:, 8] > 0)]
        return shows


def _faces_in_cells(walls: CellGrid, opaque: CellGrid, columns: range, rows: range) -> Floats:
    """Return the faces in those columns and rows, measured in cells."""
    floors = np.reshape(list(_faces_along(opaque.rows, walls.rows, rows, columns)), (-1, 10))
    uprights = np.reshape(list(_faces_along(opaque.columns, walls.columns, columns, rows)), (-1, 10))
    return np.concatenate([uprights[:, [1, 0, 3, 2, 5, 4, 7, 6, 8, 9]], floors], dtype=np.float64)


def _faces_along(
    lines: Sequence[int], walls: Sequence[int], shown: range, across: range
) -> Iterator[tuple[float, ...]]:
    """Yield a face for each run of opaque cells with air on one side. Each line is a bitmask of such cells."""
    first = max(across.start, 0)
    window = (1 << max(across.stop - first, 0)) - 1 << first
    for index in range(max(shown.start, 0), min(shown.stop, len(lines))):
        line = lines[index]
        for beside in (index - 1, index + 1):
            exposed = line & ~(lines[beside] if 0 <= beside < len(lines) else 0)
            top, bottom = (index, index + _WALL_DEPTH) if beside < index else (index + 1 - _WALL_DEPTH, index + 1)
            corners = line & ~exposed & walls[index]  # No face of their own would light these.
            for start, end in _runs(exposed & window & walls[index]):
                before, after = (corners << 1 >> start & 1) * _WALL_DEPTH, (corners >> end & 1) * _WALL_DEPTH
                yield start - before, top, end + after, bottom, start, beside, end, beside + 1, _WALL_DEPTH, _WALL_LIGHT
            for start, end in _runs(exposed & window & ~walls[index]):
                yield start, index, end, index + 1, start, beside, end, beside + 1, _THING_DEPTH, _THING_LIGHT


def _runs(bits: int) -> Iterator[tuple[int, int]]:
    """Yield where each run of set bits starts and ends."""
    while bits:
        # Adding the lowest set bit carries through the lowest run of set bits, which isolates that run.
        lowest = bits & -bits
        run = bits & ~(bits + lowest)
        bits ^= run
        yield lowest.bit_length() - 1, run.bit_length()
