"""Sun and sky on the CPU: rasterise a daylight's edges, and count the directions that reach each texel."""

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.grid import TexelRect
from bamf.lighting.jit import Records, kernel

Counts = NDArray[np.uint8]

_FRACTION_BITS = 32


@kernel
def mark_steps(edges: Records, region: TexelRect, steps: Counts) -> None:
    """Clear the region of `steps`, and rasterise the edges into it with a fixed-point DDA.

    Bytes wrap round, but a count is never over 255, so the sums come out right.
    """
    for row in range(region.height):
        for column in range(region.width + 1):
            steps[row, column] = 0
    memory, pitch = steps.reshape(-1), steps.shape[1]
    for index in range(len(edges)):
        edge = edges[index]
        # In fixed point, one addition moves both down a row and along the slope.
        address = (edge.top * pitch << _FRACTION_BITS) + int(edge.x * 2**_FRACTION_BITS) + 2**_FRACTION_BITS - 1
        stride = (pitch << _FRACTION_BITS) + int(edge.slope * 2**_FRACTION_BITS)
        step = edge.step
        for _ in range(edge.bottom - edge.top):
            memory[np.uint64(address >> _FRACTION_BITS)] += step
            address += stride


@kernel
def sum_steps(steps: Counts, region: TexelRect, first_row: int, stride: int, counts: Counts) -> None:
    """Merge every worker's steps, and write their prefix sum along every `stride`th row into `counts`."""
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
