"""Bounced light on the CPU: rasterise each tile's fill, and blend it with the direct light."""

import math

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.bounce.tiles import BOX, FILLS, HEIGHT, SIDES, BounceJob
from bamf.lighting.cpu.worker_pool import WorkerPool
from bamf.lighting.grid import TILE_SIDE
from bamf.lighting.jit import Single, Singles, helper, kernel
from bamf.lighting.lamps.blocks import COLUMNS
from bamf.lighting.lamps.lanes import LANES, add_low_bits, load, multiply_add, where
from bamf.lighting.pixels import FULL_LIGHT, LightMap

# Up to this many tiles in a row are blended together, since memory is far quicker to read in long runs.
_RUN = 12
# The fill of a run, by row, channel and column. Each row has room for a vector that starts at its last texel.
_FILL_SHAPE = TILE_SIDE, 3, _RUN * TILE_SIDE + LANES
Fill = NDArray[np.uint16]

# Adding 2**23 to a float32 rounds it to a whole number, and leaves that in its low bits. A fill is 1 more than
# it should be, which keeps rounding from going below 0, and which the blend rounds away.
_ROUNDER = 2**23
_FULL = np.float32(FULL_LIGHT)


class BouncePainter:
    """A painter with a light map of its own, `layer`, for the direct and the bounced light together."""

    def __init__(self, workers: WorkerPool, layer: LightMap) -> None:
        self.layer, self._workers, self._fills = layer, workers, np.zeros((workers.size, *_FILL_SHAPE), np.uint16)

    def paint(self, job: BounceJob, direct: LightMap) -> None:
        size = self._workers.size
        self._workers.run(lambda worker: _paint_share(job, worker, size, direct, self._fills[worker], self.layer))


@kernel
def _paint_share(job: BounceJob, worker: int, workers: int, direct: LightMap, fill: Fill, light: LightMap) -> None:
    """Set one worker's share of the job's tiles in `light`. `fill` is scratch, which starts and ends as zeros."""
    tiles, start, runs = job.tiles, 0, 0
    for end in range(1, len(tiles) + 1):
        left, top = tiles[start, 0] * TILE_SIDE % light.shape[2], tiles[start, 1] * TILE_SIDE % light.shape[1]
        right = left + (end - start) * TILE_SIDE
        goes_on = end < len(tiles) and tiles[end, 1] == tiles[start, 1] and tiles[end, 0] == tiles[end - 1, 0] + 1
        if goes_on and end - start < _RUN and right < light.shape[2]:
            continue
        if (runs + runs // workers) % workers == worker:  # The turns shift, so that none takes all the short runs.
            for index in range(start, end):
                for at in range(job.first_quads[index], job.first_quads[index + 1]):
                    _add_quad(job.quads[at], fill, (index - start) * TILE_SIDE)
            for channel in range(3):
                for y in range(TILE_SIDE):
                    _blend_row(direct[channel, top + y, left:], fill[y, channel], light[channel, top + y, left:right])
        start, runs = end, runs + 1


@helper
def _blend_row(direct: Fill, fill: Fill, light: Fill) -> None:
    """Set light = direct + (1 - direct)² x fill, and clear the fill."""
    # Each cast undoes numba's widening to 64 bits, which would cut the vector width.
    u16, u32 = np.uint16, np.uint32
    for x in range(len(light)):
        dark = u32(u16(~direct[x]))
        square = u32(u16(u32(dark * dark) >> u32(16)))
        light[x] = u16(direct[x] + u16(u32(square * u32(fill[x])) >> u32(16)))
        fill[x] = 0


@helper
def _add_quad(quad: Singles, fill: Fill, tile_left: int) -> None:
    """Add a quad's fill. If its sides are upright, all its rows share their columns' weights."""
    top, bottom = int(quad[BOX + 1]), int(quad[BOX + 3])
    rows_at_once = 1 if quad[SIDES + 2] != 0 or quad[SIDES + 3] != 0 else bottom - top
    for first_row in range(top, bottom, rows_at_once):
        down = (np.float32(first_row) - quad[HEIGHT]) * quad[HEIGHT + 1]
        left, right = quad[SIDES] + quad[SIDES + 2] * down, quad[SIDES + 1] + quad[SIDES + 3] * down
        start, end = math.ceil(max(left, quad[BOX])), math.ceil(min(right, quad[BOX + 2]))
        for column in range(start, end, LANES):
            across = (load(COLUMNS) + (np.float32(column) - left)) * (np.float32(1) / (right - left))
            is_inside = load(COLUMNS) < end - column
            for channel in range(3):
                upper_left, upper_right, fall_left, fall_right = _corners(quad, channel)
                at_left, at_right = upper_left + fall_left * down, upper_right + fall_right * down
                base = where(is_inside, multiply_add(across, at_right - at_left, at_left + np.float32(1)), 0) + _ROUNDER
                step = where(is_inside, multiply_add(across, fall_right - fall_left, fall_left) * quad[HEIGHT + 1], 0)
                for row in range(rows_at_once):
                    at = np.uint64(first_row + row)
                    add_low_bits(fill[at, channel, np.uint64(tile_left + column) :], multiply_add(step, row, base))


@helper
def _corners(quad: Singles, channel: int) -> tuple[Single, Single, Single, Single]:
    """Return one channel of the fill at the two top corners, and how each changes on the way to the bottom."""
    left, right = quad[FILLS + channel] * _FULL, quad[FILLS + 3 + channel] * _FULL
    return left, right, quad[FILLS + 6 + channel] * _FULL - left, quad[FILLS + 9 + channel] * _FULL - right
