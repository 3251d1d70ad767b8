"""Which cells one teleport reaches, for many cells at once. `destination` has the last word on any one of them."""

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Point
from bamf.geometry.masks import Mask, mask_of, shifted
from bamf.sim.runtime import LevelRuntime
from bamf.sim.terrain import Terrain


def clear_lines(runtime: LevelRuntime, terrain: Terrain, eye: Point, aims: NDArray[np.float64]) -> Mask:
    """For each aim, in tiles, whether nothing that stops the teleport is in the way."""
    x, y = eye[0] / TILE, eye[1] / TILE
    clear: Mask = runtime.probe.cast_rays(terrain.barriers, x, y, aims - (x, y), 1) == 1
    return clear


def reachable_cells(runtime: LevelRuntime, terrain: Terrain, eye: Point, columns: range, rows: range) -> Mask:
    """Of those cells, the ones with room to stand in that a teleport from `eye` reaches."""
    free = ~mask_of(terrain.solid)
    roomy = np.pad(free & (shifted(free, 0, -1) | shifted(free, 0, 1)), 1)
    column, row = np.meshgrid(columns, rows)
    reachable: Mask = roomy[np.clip(row + 1, 0, len(roomy) - 1), np.clip(column + 1, 0, roomy.shape[1] - 1)]
    reachable[reachable] = clear_lines(
        runtime, terrain, eye, np.stack([column[reachable], row[reachable]], axis=1) + 0.5
    )
    return reachable
