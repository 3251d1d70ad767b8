"""Bounced light on the CPU: copy each tile's direct light, and blend each of its quads into that."""

import math

import numpy as np

from bamf.lighting.bounce.tiles import BOX, FILLS, HEIGHT, SIDES, BounceJob
from bamf.lighting.cpu.ramps import blend_ramp
from bamf.lighting.grid import TILE_SIDE
from bamf.lighting.jit import Single, Singles, helper, kernel
from bamf.lighting.lamps.blocks import COLUMNS
from bamf.lighting.lamps.lanes import LANES, load, multiply_add, where
from bamf.lighting.pixels import FULL_LIGHT, LightMap
from bamf.lighting.worker_pool import WorkerPool

# Up to this many tiles in a row are copied together, since memory is far quicker to read in long runs.
_RUN = 12
_RAMP_ROWS = 16  # Each row of a ramp may add a 65,535th to its error.
_FULL = np.float32(FULL_LIGHT)


class BouncePainter:
    """A painter with a light map of its own, `layer`, for the direct and the bounced light together."""

    def __init__(self, workers: WorkerPool, layer: LightMap) -> None:
        self.layer, self._workers = layer, workers

    def paint(self, job: BounceJob, direct: LightMap) -> None:
        size = self._workers.size
        self._workers.run(lambda worker: _paint_share(job, worker, size, direct, self.layer))


@kernel
def _paint_share(job: BounceJob, worker: int, workers: int, direct: LightMap, light: LightMap) -> None:
    """Set one worker's share of the job's tiles in `light`."""
    tiles, start, runs = job.tiles, 0, 0
    for end in range(1, len(tiles) + 1):
        left, top = tiles[start, 0] * TILE_SIDE % light.shape[2], tiles[start, 1] * TILE_SIDE % light.shape[1]
        right = left + (end - start) * TILE_SIDE
        goes_on = end < len(tiles) and tiles[end, 1] == tiles[start, 1] and tiles[end, 0] == tiles[end - 1, 0] + 1
        if goes_on and end - start < _RUN and right < light.shape[2]:
            continue
        if (runs + runs // workers) % workers == worker:  # The turns shift, so that none takes all the short runs.
            for channel in range(3):
                for y in range(top, top + TILE_SIDE):
                    source, target = direct[channel, y, left:], light[channel, y, left:right]
                    for x in range(len(target)):
                        target[x] = source[x]
            for index in range(start, end):
                for at in range(job.first_quads[index], job.first_quads[index + 1]):
                    _blend_quad(job.quads[at], light, left + (index - start) * TILE_SIDE, top)
        start, runs = end, runs + 1


@helper
def _blend_quad(quad: Singles, light: LightMap, tile_left: int, tile_top: int) -> None:
    """Blend in a quad's fill. If its sides are upright, its rows share their columns' weights."""
    top, bottom = int(quad[BOX + 1]), int(quad[BOX + 3])
    rows_at_once = 1 if quad[SIDES + 2] != 0 or quad[SIDES + 3] != 0 else _RAMP_ROWS
    for first_row in range(top, bottom, rows_at_once):
        down = (np.float32(first_row) - quad[HEIGHT]) * quad[HEIGHT + 1]
        left, right = quad[SIDES] + quad[SIDES + 2] * down, quad[SIDES + 1] + quad[SIDES + 3] * down
        start, end = math.ceil(max(left, quad[BOX])), math.ceil(min(right, quad[BOX + 2]))
        for first_column in range(start, end, LANES):
            column = min(first_column, TILE_SIDE - LANES)  # The next tile may be another worker's.
            columns = load(COLUMNS) + column
            across = (columns - left) * (np.float32(1) / (right - left))
            is_inside = (columns >= first_column) & (columns < end)
            for channel in range(3):
                upper_left, upper_right, fall_left, fall_right = _corners(quad, channel)
                at_left, at_right = upper_left + fall_left * down, upper_right + fall_right * down
                # The 1 keeps rounding from going below 0, and the blend rounds it away.
                first = where(is_inside, multiply_add(across, at_right - at_left, at_left + np.float32(1)), 0)
                step = where(is_inside, multiply_add(across, fall_right - fall_left, fall_left) * quad[HEIGHT + 1], 0)
                texels = light[channel, np.uint64(tile_top + first_row), np.uint64(tile_left + column) :]
                blend_ramp(texels, light.shape[2], min(rows_at_once, bottom - first_row), first, step)


@helper
def _corners(quad: Singles, channel: int) -> tuple[Single, Single, Single, Single]:
    """Return one channel of the fill at the two top corners, and how each changes on the way to the bottom."""
    left, right = quad[FILLS + channel] * _FULL, quad[FILLS + 3 + channel] * _FULL
    return left, right, quad[FILLS + 6 + channel] * _FULL - left, quad[FILLS + 9 + channel] * _FULL - right
