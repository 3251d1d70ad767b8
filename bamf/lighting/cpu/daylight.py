"""Turns daylight's edges into a count, for each texel, of the directions that reach it."""

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.grid import Region
from bamf.lighting.jit import Records, kernel

Counts = NDArray[np.uint8]

_FRACTION = 32


@kernel
def mark_steps(edges: Records, region: Region, steps: Counts) -> None:
    """Clear the region and mark the edges. Bytes wrap round, but a count is never over 255, so sums come out right."""
    for row in range(region.height):
        for column in range(region.width + 1):
            steps[row, column] = 0
    memory, pitch = steps.reshape(-1), steps.shape[1]
    for index in range(len(edges)):
        edge = edges[index]
        # In fixed point, one addition moves both down a row and along the slope.
        place = (edge.top * pitch << _FRACTION) + int(edge.x * 2**_FRACTION) + 2**_FRACTION - 1
        stride, step = (pitch << _FRACTION) + int(edge.slope * 2**_FRACTION), edge.step
        for _ in range(edge.bottom - edge.top):
            memory[np.uint64(place >> _FRACTION)] += step
            place += stride


@kernel
def sum_steps(steps: Counts, region: Region, first_row: int, stride: int, counts: Counts) -> None:
    """Add up every thread's steps, and run along every `stride`th row."""
    for row in range(first_row, region.height, stride):
        total, out = steps[0, row], counts[row]
        for thread in range(1, len(steps)):
            more = steps[thread, row]
            for column in range(region.width):
                total[column] += more[column]
        count = 0
        for column in range(region.width):
            count += total[column]
            out[column] = count
