"""Coloured daylight on the CPU: rasterise a daylight's tinted edges, and add them to its count of white directions.

The work goes one row of tiles at a time, which keeps the steps in the processor's cache, and only over the tiles
between that row's first and last edges. Those tiles' counts are then cleared, since their whole light is here.
"""

import math

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.cpu.lamps import Sums
from bamf.lighting.cpu.tiles import TILE_SHAPE, block_row, saturating_add
from bamf.lighting.daylight.strips import TINT_UNIT, TINTED_EDGE
from bamf.lighting.grid import TILE_SIDE, TexelRect
from bamf.lighting.jit import Ints, Records, Singles, helper, kernel
from bamf.lighting.lamps.blocks import BLOCK_W
from bamf.lighting.pixels import FULL_LIGHT
from bamf.lighting.worker_pool import WorkerPool

_Steps = NDArray[np.int32]
_Flags = NDArray[np.bool_]

_SHIFT = (256 * TINT_UNIT).bit_length() - 1


class TintedTiles:
    """The daylight in the tiles of one paint job that coloured light may touch."""

    def __init__(self, light_map_size: tuple[int, int], workers: WorkerPool) -> None:
        width, height = light_map_size
        self._workers = workers
        # Memory that is never written costs nothing, so a scene with no glass or mirrors does not pay for these.
        self._steps = np.zeros((workers.size, TILE_SIDE, width + 1, 3), np.int32)
        self._light = np.empty((height // TILE_SIDE, width // TILE_SIDE, *TILE_SHAPE), np.uint16)
        self._is_tinted = np.zeros(self._light.shape[:2], np.bool_)

    def clear(self) -> None:
        self._is_tinted[:] = False

    def take(self, shares: list[Records], region: TexelRect, counts: NDArray[np.uint8], color: Singles) -> None:
        """Take over one daylight wherever its tinted edges reach. `color` is the light of one direction."""
        # This rounds as `count_scale` does, so that white light is the same in a tinted tile as in any other.
        red, green, blue = (int(min(channel, FULL_LIGHT * TINT_UNIT) * 256 + 0.5) for channel in color.tolist())
        edges = np.concatenate([share.view(np.uint8) for share in shares]).view(TINTED_EDGE)  # Bytes copy faster.

        def tint_share(worker: int) -> None:
            for row in range(worker, region.height // TILE_SIDE, self._workers.size):
                tiles = self._light[row], self._is_tinted[row]
                _tint_row(edges, row * TILE_SIDE, region.width, self._steps[worker], counts, (red, green, blue), *tiles)

        self._workers.run(tint_share)

    def add_to(self, static: Sums, tiles: Ints, region: TexelRect) -> None:
        """Add the light that was taken to some tiles of the STATIC layer."""
        if self._is_tinted.any():
            _add_tiles(static, tiles, region, self._light, self._is_tinted)


@kernel
def _tint_row(
    edges: Records,
    top: int,
    width: int,
    steps: _Steps,
    counts: NDArray[np.uint8],
    in_256ths: tuple[int, int, int],
    light: Sums,
    is_tinted: _Flags,
) -> None:
    """Add one daylight to the tiles that its edges reach in one row of them. `steps` is all 0, before and after."""
    first, last = _mark_steps(edges, top, steps)
    first, end = first // TILE_SIDE, min((last + TILE_SIDE - 1) // TILE_SIDE, width // TILE_SIDE)
    for tile in range(first, end):
        if not is_tinted[tile]:
            is_tinted[tile] = True
            for channel in range(3):
                for k in range(TILE_SIDE * TILE_SIDE):
                    light[tile, channel, k] = 0
    for y in range(TILE_SIDE if first <= end else 0):
        row, row_counts, red, green, blue = steps[y], counts[top + y], 0, 0, 0
        for left in range(first * TILE_SIDE, end * TILE_SIDE, BLOCK_W):
            sums, at = light[left // TILE_SIDE], block_row(left % TILE_SIDE // BLOCK_W, y) * BLOCK_W
            for i in range(BLOCK_W):
                x, texel = np.uint64(left + i), np.uint64(at + i)
                red, green, blue = red + row[x, 0], green + row[x, 1], blue + row[x, 2]
                white = row_counts[x] * TINT_UNIT
                row[x, 0] = row[x, 1] = row[x, 2] = row_counts[x] = 0
                for channel, tint in enumerate((red, green, blue)):
                    more = max(white + tint, 0) * in_256ths[channel] + (1 << _SHIFT - 1) >> _SHIFT
                    sums[channel, texel] = min(sums[channel, texel] + more, FULL_LIGHT)
        row[end * TILE_SIDE, 0] = row[end * TILE_SIDE, 1] = row[end * TILE_SIDE, 2] = 0


@helper
def _mark_steps(edges: Records, top: int, steps: _Steps) -> tuple[int, int]:
    """Rasterise the edges into the row of tiles from `top` down, and return the first and last columns that step."""
    first, last, memory, pitch = 2**30, 0, steps.reshape(-1), 3 * steps.shape[1]
    for index in range(len(edges)):
        edge = edges[index]
        start, end = max(edge.top, top), min(edge.bottom, top + TILE_SIDE)
        if start >= end:
            continue
        x, slope, red, green, blue = edge.x, edge.slope, edge.red, edge.green, edge.blue
        one, other = math.ceil(x + slope * (start - edge.top)), math.ceil(x + slope * (end - 1 - edge.top))
        first, last = min(first, one, other), max(last, one, other)
        rows_down = float(start - edge.top)
        for row in range((start - top) * pitch, (end - top) * pitch, pitch):
            at = np.uint64(row + 3 * math.ceil(x + slope * rows_down))
            memory[at] += red
            memory[at + np.uint64(1)] += green
            memory[at + np.uint64(2)] += blue
            rows_down += 1
    return first, last


@kernel
def _add_tiles(static: Sums, tiles: Ints, region: TexelRect, light: Sums, is_tinted: _Flags) -> None:
    for index in range(len(tiles)):
        column, row = tiles[index, 0], tiles[index, 1]
        at = row - region.top // TILE_SIDE, column - region.left // TILE_SIDE
        if is_tinted[at]:
            sums, more = static[row % static.shape[0], column % static.shape[1]], light[at]
            for channel in range(3):
                for k in range(TILE_SIDE * TILE_SIDE):
                    sums[channel, k] = saturating_add(sums[channel, k], more[channel, k])
