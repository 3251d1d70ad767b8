"""Smoke cells are drawn as drifting billows. Smoke blocks light just as a wall does, and this tells them apart."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bamf.art.sprites import art_picture
from bamf.geometry import TILE, CellGrid
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import to_pixels
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.sim.bitset import indices

_BILLOWS = "effects/smoke-1", "effects/smoke-2", "effects/smoke-3"
_SEEN_INTO, _DRIFT = 2.5, 0.18  # tiles


def draw_smoke(ui: UiCanvas, view: View, frame: RenderFrame, reveal: bool) -> None:
    """Draw the smoke that the thief can see, which is only the first few tiles of a cloud."""
    grid = frame.level.terrain["smoke"]
    cells = _cells_among(grid, *view.cells(margin=1))
    if len(cells) and not reveal:
        x, y = (units / TILE for units in frame.thief.eye)
        directions = cells + 0.5 - (x, y)
        clear = frame.runtime.probe.cast_rays(frame.sight.occluders, x, y, directions, 1)
        # A ray that stops at a wall must not show the smoke behind it.
        stops = (directions * (clear[:, None] + 1e-3) + (x, y)) // 1
        in_smoke = [(column, row) in grid for column, row in stops.astype(int).tolist()]
        cells = cells[((1 - clear) * np.hypot(*directions.T) < _SEEN_INTO) & in_smoke]
    for (column, row), (x, y) in zip(cells.astype(int).tolist(), to_pixels(view, cells + 0.5), strict=True):
        seed = column * 7 + row * column % 11 + row * 5
        turn = seed + frame.seconds * (0.9 + seed % 3 * 0.4)
        drift = _DRIFT * view.scale
        place = round(x + drift * math.cos(turn)), round(y + drift * math.sin(turn))
        ui.layer.picture(*art_picture(_BILLOWS[seed % 3], place, view.scale))


@lru_cache(maxsize=1)
def _cells_among(grid: CellGrid, columns: range, rows: range) -> NDArray[np.float64]:
    """Return the column and row of each of the grid's cells within those ranges."""
    first = max(columns.start, 0)
    window = (1 << max(columns.stop - first, 0)) - 1
    cells = [
        (first + bit, row)
        for row in range(max(rows.start, 0), min(rows.stop, len(grid.rows)))
        for bit in indices(grid.rows[row] >> first & window)
    ]
    return np.array(cells, np.float64).reshape(-1, 2)
