"""This module finds the faces of walls that touch air.

The light model leaves walls black. The compositor lights each face from the air beside it, which makes a room readable.
A face never shows art that tells of another room. It stops short of the trim on the wall's far side. At an inner
corner it also stops short of the wall's end, where a room may touch diagonally, and repeats a strip of itself instead.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain

import numpy as np

from bamf.art.scenery.tiling import TRIM_DEPTH
from bamf.geometry import Cell, CellGrid
from bamf.level import Level
from bamf.lighting.jit import Floats, Ints, kernel
from bamf.render.view import View

# These are a face's depth in tiles, and the light that it has even in the dark, in 255ths. A thing such as a door or a
# spring is lit right through, and stands out from the walls.
_WALL_DEPTH, _WALL_LIGHT = 1 - TRIM_DEPTH - 0.05, 64
_THING_DEPTH, _THING_LIGHT = 1, 108
# The art at a wall's end is left out for this many tiles: the trim, and in a floor or a ceiling the beam's end too.
_END_TRIM, _END_OF_BEAM = TRIM_DEPTH + 0.025, 1 - TRIM_DEPTH + 0.025
# A beam over or under a shaft one tile wide has nothing but ends, so only the moulding that hides it is shown.
_MOULDING_DEPTH = 0.15
# A face fades out over its depth, but is this many times too opaque, and so is solid until near its end.
FACE_HARDNESS = 3
_WINDOW_STEP = 8  # cells; a view can scroll this far before the faces are found again

# A face has three boxes, each as left, top, right and bottom: its rim, the air that lights it, and the art it may show.
# Then come its depth, the width of the strip of art that is repeated outside that box, and its light in the dark.
RIM, AIR, ART, DEPTH, STRIP, LIGHT, _ROW_LENGTH = 0, 4, 8, 12, 13, 14, 15
_TRANSPOSED = [*(column ^ 1 for column in range(DEPTH)), *range(DEPTH, _ROW_LENGTH + 1)]


class WallFaces:
    """Lists the wall faces in view, and caches them until the view reaches other cells."""

    def __init__(self, level: Level) -> None:
        walls = level.walls | level.terrain["smoke"]
        self._faces_in_cells = lru_cache(maxsize=1)(partial(_faces_in_cells, walls))
        self._known: tuple[object, Ints] | None = None  # the latest faces, with all that decides them

    def in_view(self, opaque: CellGrid, view: View, is_hidden: Callable[[Cell], bool] = lambda cell: False) -> Ints:
        """Return a row for each face, in pixels but for its light. An inner corner that `is_hidden` counts as wall."""
        cells, open_corners = self._faces_in_cells(opaque, *map(_rounded_out, view.cells(margin=1)))
        left_out = [row for row, cell in open_corners if not is_hidden(cell)]
        if not self._known or self._known[0] != (opaque, view, left_out):
            self._known = (opaque, view, left_out), _placed(np.delete(cells, left_out, 0) if left_out else cells, view)
        return self._known[1]


def _rounded_out(cells: range) -> range:
    return range(cells.start // _WINDOW_STEP * _WINDOW_STEP, -(-cells.stop // _WINDOW_STEP) * _WINDOW_STEP)


def _placed(cells: Floats, view: View) -> Ints:
    faces = np.empty((len(cells), _ROW_LENGTH), np.int64)
    return faces[: _place(cells, view.left, view.top, *view.size, float(view.scale), faces)]


@kernel
def _place(cells: Floats, left: int, top: int, width: int, height: int, scale: float, faces: Ints) -> int:
    """List the faces that show in a view, in its pixels, and return their number."""
    count = 0
    for index in range(len(cells)):
        face = faces[count]
        for column in range(LIGHT):
            face[column] = math.ceil(cells[index, column] * scale - 0.5)
        face[STRIP] = max(face[STRIP] - 2, 1)  # Rounding must not take it into the next trim.
        face[LIGHT] = cells[index, LIGHT]
        for x in range(0, DEPTH, 2):
            face[x], face[x + 1] = min(max(face[x] - left, 0), width), min(max(face[x + 1] - top, 0), height)
        shows = face[DEPTH] > 0
        for box in (RIM, AIR, ART):
            shows &= face[box] < face[box + 2] and face[box + 1] < face[box + 3]
        count += shows
    return count


def _faces_in_cells(
    walls: CellGrid, opaque: CellGrid, columns: range, rows: range
) -> tuple[Floats, list[tuple[int, Cell]]]:
    """Return the faces in those columns and rows, in cells, and the row and the cell of each corner that is no wall."""
    uprights = list(_faces_along(opaque.columns, walls.columns, columns, rows, is_horizontal=False))
    floors = _faces_along(opaque.rows, walls.rows, rows, columns, is_horizontal=True)
    faces = np.fromiter(chain(*uprights, *floors), float).reshape(-1, _ROW_LENGTH + 1)
    faces[: len(uprights)] = faces[: len(uprights), _TRANSPOSED]
    corners = [(row, Cell(int(faces[row, 0]), int(faces[row, 1]))) for row in np.flatnonzero(faces[:, -1]).tolist()]
    return faces, corners


def _faces_along(
    lines: Sequence[int], walls: Sequence[int], shown: range, across: range, is_horizontal: bool
) -> Iterator[tuple[float, ...]]:
    """Yield a face for each run of opaque cells with air on one side. Each line is a bitmask of such cells.

    An inner corner that is no wall is a face of its own, and an extra column marks it.
    """
    first = max(across.start, 0)
    window = (1 << max(across.stop - first, 0)) - 1 << first
    for index in range(max(shown.start, 0), min(shown.stop, len(lines))):
        line = lines[index]
        filled = line & walls[index]
        for beside in (index - 1, index + 1):
            covered = lines[beside] if 0 <= beside < len(lines) else 0
            if not (exposed := line & ~covered & window):
                continue
            for start, end in _runs(exposed & filled):
                # These are 1 at an inner corner, which no face of its own would light.
                before, after, is_short = covered << 1 >> start & 1, covered >> end & 1, end - start == 1
                depth = _MOULDING_DEPTH if is_horizontal and is_short and before and after else _WALL_DEPTH
                top, bottom = (index, index + depth) if beside < index else (index + 1 - depth, index + 1)
                inset = _END_OF_BEAM if is_horizontal and not is_short else _END_TRIM
                strip = 1 - inset - is_short * inset
                art = start + before * inset, top, end - after * inset, bottom
                rest = start, beside, end, beside + 1, *art, depth, strip, _WALL_LIGHT
                walled_before, walled_after = before & filled << 1 >> start, after & filled >> end
                yield start - walled_before * depth, top, end + walled_after * depth, bottom, *rest, False
                if before > walled_before:
                    yield start - depth, top, start, bottom, *rest, True
                if after > walled_after:
                    yield end, top, end + depth, bottom, *rest, True
            for start, end in _runs(exposed & ~filled):
                rim = start, index, end, index + 1
                yield *rim, start, beside, end, beside + 1, *rim, _THING_DEPTH, 1, _THING_LIGHT, False


def _runs(bits: int) -> Iterator[tuple[int, int]]:
    """Yield where each run of set bits starts and ends."""
    while bits:
        # Adding the lowest set bit carries through the lowest run of set bits, which isolates that run.
        lowest = bits & -bits
        run = bits & ~(bits + lowest)
        bits ^= run
        yield lowest.bit_length() - 1, run.bit_length()
