"""Stands furniture and greenery along the floors, wherever it fits and hides nothing that matters."""

import math

import numpy as np

from bamf.art.survey import Survey
from bamf.art.themes import Decor
from bamf.art.vector import Tint, load_drawing
from bamf.art.window import Window
from bamf.geometry.masks import Mask, Numbers, shifted

_SPACING = 4.0  # tiles
_SHORTEST_CYCLE = 3
# Props fade towards the wall behind them, so that nobody takes one for a ledge.
_HAZE = 0.36


class Props:
    def __init__(self, folder: str, plan: Survey, decors: tuple[Decor, ...], choice: Numbers, reserved: Mask) -> None:
        blocked = plan.solid | plan.doorways | plan.hatches
        footing = np.where(plan.indoors, shifted(plan.walls, 0, 1), shifted(plan.earth, 0, 1))
        rows, columns, turns = _places(footing & ~blocked)
        obstacles = _Obstacles(blocked | reserved)

        # Each cell holds an index into the kinds, or -1.
        self._cells = np.full(blocked.shape, -1, np.int16)
        self._kinds: list[tuple[str, Tint]] = []
        for index, decor in enumerate(decors):
            here = choice[rows, columns] == index
            names = [f"{folder}/props/{name}" for name in decor.props]
            row, column, turn = rows[here], columns[here], turns[here]
            fits = np.array([obstacles.leave_room(name, row, column) for name in names])
            # Neighbours take turns among the props that fit. Where few do, places stay bare rather than repeat.
            options = fits.sum(axis=0)
            wanted = turn % np.maximum(options, _SHORTEST_CYCLE)
            picks = (fits.cumsum(axis=0) > wanted).argmax(axis=0)
            self._cells[row, column] = np.where(wanted < options, len(self._kinds) + picks, -1)
            self._kinds += [(name, Tint(decor.color, _HAZE)) for name in names]
        self._reach = max(max(load_drawing(name).box[2:]) for name, _ in self._kinds) + 1

    def paint(self, window: Window) -> None:
        rows, columns = window.cells(self._cells.shape, self._reach)
        cells = self._cells[rows, columns]
        for row, column in np.argwhere(cells >= 0).tolist():
            name, tint = self._kinds[cells[row, column]]
            window.stamp(name, columns.start + column + 0.5, rows.start + row + 1, tint)


def _places(floors: Mask) -> tuple[Numbers, Numbers, Numbers]:
    """Evenly spaced cells along each stretch of floor: rows, columns, and turns that count up along the stretch."""
    rows, starts = np.nonzero(floors & ~shifted(floors, -1, 0))
    lengths = np.nonzero(floors & ~shifted(floors, 1, 0))[1] + 1 - starts
    counts = (lengths / _SPACING).astype(np.int32)
    stretch = np.repeat(np.arange(len(counts)), counts)
    step = np.arange(len(stretch)) - (np.cumsum(counts) - counts)[stretch]
    columns = starts[stretch] + (step + 0.5) * lengths[stretch] / counts[stretch]
    turns = (rows * 5 + starts * 3)[stretch] + step
    return rows[stretch].astype(np.int32), columns.astype(np.int32), turns.astype(np.int32)


class _Obstacles:
    """A summed-area table, which counts the obstacles in any box with four look-ups."""

    def __init__(self, cells: Mask) -> None:
        self._sums = np.pad(cells, ((1, 0), (1, 0))).cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)

    def leave_room(self, name: str, rows: Numbers, columns: Numbers) -> Mask:
        box, sums = load_drawing(name).box, self._sums
        last_column = sums.shape[1] - 1
        left, right = columns + math.floor(0.5 + box.x), columns + math.ceil(0.5 + box.x + box.w)
        on_map = (left >= 0) & (right <= last_column)
        left, right = left.clip(0), right.clip(max=last_column)
        top, bottom = (rows + 1 + math.floor(box.y)).clip(0), rows + 1
        count = sums[bottom, right] - sums[bottom, left] - sums[top, right] + sums[top, left]
        fits: Mask = on_map & (count == 0)
        return fits
