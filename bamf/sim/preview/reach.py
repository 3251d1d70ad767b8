"""Finds the cells that one teleport reaches, for many cells at once. `destination` has the last word on each."""

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Point
from bamf.geometry.masks import Mask, mask_of, shifted
from bamf.sim.runtime import LevelRuntime
from bamf.sim.terrain import Terrain


def clear_lines(runtime: LevelRuntime, terrain: Terrain, eye: Point, aims: NDArray[np.float64]) -> Mask:
    """Return, for each aim in tiles, whether nothing that blocks the teleport is between it and the eye."""
    x, y = eye[0] / TILE, eye[1] / TILE
    clear: Mask = runtime.probe.cast_rays(terrain.barrier_rects, x, y, aims - (x, y), 1) == 1
    return clear


def reachable_cells(runtime: LevelRuntime, terrain: Terrain, eye: Point, columns: range, rows: range) -> Mask:
    """Return a mask of the cells in a window that have room for a body and that a teleport from `eye` reaches."""
    free = ~mask_of(terrain.solid)
    roomy = np.pad(free & (shifted(free, 0, -1) | shifted(free, 0, 1)), 1)
    column, row = np.meshgrid(columns, rows)
    reachable: Mask = roomy[np.clip(row + 1, 0, len(roomy) - 1), np.clip(column + 1, 0, roomy.shape[1] - 1)]
    reachable[reachable] = clear_lines(
        runtime, terrain, eye, np.stack([column[reachable], row[reachable]], axis=1) + 0.5
    )
    return reachable
