"""Finds the cells that one teleport reaches, for many cells at once. `destination` has the last word on each."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Point
from bamf.geometry.masks import Mask, mask_of, shifted
from bamf.sim.runtime import LevelRuntime
from bamf.sim.terrain import Terrain

# The shares of the way along each leg of a bent line at which a quick test looks for a barrier.
_SAMPLES = np.linspace(0, 1, 26)[1:-1, None, None]


def clear_lines(runtime: LevelRuntime, terrain: Terrain, eye: Point, aims: NDArray[np.float64]) -> Mask:
    """Return, for each aim in tiles, whether nothing that blocks the teleport is on the straight line to it."""
    x, y = eye[0] / TILE, eye[1] / TILE
    clear: Mask = runtime.probe.cast_rays(terrain.barrier_rects, x, y, aims - (x, y), 1) == 1
    return clear


def clear_bent_lines(terrain: Terrain, eye: Point, aims: NDArray[np.float64]) -> Mask:
    """Return, for each aim in tiles, whether some mirror gives a line to it that nothing blocks to the teleport."""
    clear = np.zeros(len(aims), np.bool_)
    origin = np.divide(eye, TILE)
    for line in terrain.mirrors.lines:
        # Floats pick out the few aims that are worth the exact test.
        start, end = np.reshape(line.in_tiles, (2, 2))
        (dx, dy), offsets = end - start, np.vstack([origin, aims]) - start
        sides = dx * offsets[:, 1] - dy * offsets[:, 0]
        alongs = (dx * offsets[:, 0] + dy * offsets[:, 1]) / (dx * dx + dy * dy)
        (chosen,) = np.nonzero((sides[0] * sides[1:] > 0) & ~clear)
        shares = alongs[0] + (alongs[1:][chosen] - alongs[0]) * sides[0] / (sides[0] + sides[1:][chosen])
        is_on_it = (shares >= 0) & (shares <= 1)
        chosen, bends = chosen[is_on_it], start + shares[is_on_it, None] * (dx, dy)
        is_open = _seem_clear(terrain, bends, origin)
        chosen, bends = chosen[is_open], bends[is_open]
        for index in chosen[_seem_clear(terrain, bends, aims[chosen])].tolist():
            aim = round(aims[index, 0] * TILE), round(aims[index, 1] * TILE)
            if reflection := line.reflection(eye, aim):
                clear[index] = terrain.are_legs_clear(terrain.barrier, eye, reflection[1], aim)
    return clear


def reachable_cells(runtime: LevelRuntime, terrain: Terrain, eye: Point, columns: range, rows: range) -> Mask:
    """Return a mask of the cells in a window that have room for a body and that a teleport from `eye` reaches."""
    free = ~mask_of(terrain.solid)
    roomy = np.pad(free & (shifted(free, 0, -1) | shifted(free, 0, 1)), 1)
    column, row = np.meshgrid(columns, rows)
    reachable: Mask = roomy[np.clip(row + 1, 0, len(roomy) - 1), np.clip(column + 1, 0, roomy.shape[1] - 1)]
    aims = np.stack([column[reachable], row[reachable]], axis=1) + 0.5
    reachable[reachable] = clear_lines(runtime, terrain, eye, aims) | clear_bent_lines(terrain, eye, aims)
    return reachable


def _seem_clear(terrain: Terrain, starts: NDArray[np.float64], ends: NDArray[np.float64]) -> Mask:
    """Return, for each line in tiles, whether none of a few points along it is in a barrier."""
    barriers = _padded_barriers(terrain)
    cells = (starts + _SAMPLES * (ends - starts) + 1).astype(np.intp).clip(0, np.subtract(barriers.shape[::-1], 1))
    clear: Mask = ~barriers[cells[..., 1], cells[..., 0]].any(axis=0)
    return clear


@lru_cache(maxsize=8)
def _padded_barriers(terrain: Terrain) -> Mask:
    return np.pad(mask_of(terrain.barrier), 1)
