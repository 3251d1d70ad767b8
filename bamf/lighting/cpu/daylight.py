"""Sun and sky on the CPU: rasterise a daylight's edges, and count the directions that reach each texel.

Eight columns share a 64-bit word, which is the sum of each one's steps times a power of 256. A negative step borrows
from the columns after it. But every count is from 0 to 255, so after the prefix sum each byte holds exactly its count.
"""

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.grid import TexelRect
from bamf.lighting.jit import Records, Single, helper, kernel
from bamf.lighting.pixels import FULL_LIGHT

Words = NDArray[np.uint64]
# These are one direction's light as a whole number and 256ths, and the largest count that does not pass FULL_LIGHT.
CountScale = tuple[np.uint16, np.uint16, np.uint8]

COLUMNS_PER_WORD = 8
_FRACTION_BITS = 32
_PREFIX_SUM = np.uint64(0x0101010101010101)  # Multiplying by this adds each byte to all the higher ones.


@kernel
def mark_steps(edges: Records, region: TexelRect, steps: Words) -> None:
    """Clear the region of `steps`, and rasterise the edges into it with a fixed-point DDA."""
    for row in range(region.height):
        for word in range(region.width // COLUMNS_PER_WORD):
            steps[row, word] = 0
    memory, pitch = steps.reshape(-1), steps.shape[1] * COLUMNS_PER_WORD
    for index in range(len(edges)):
        edge = edges[index]
        # In fixed point, one addition moves both down a row and along the slope.
        address = (edge.top * pitch << _FRACTION_BITS) + int(edge.x * 2**_FRACTION_BITS) + 2**_FRACTION_BITS - 1
        stride = (pitch << _FRACTION_BITS) + int(edge.slope * 2**_FRACTION_BITS)
        step = np.int64(edge.step)
        for _ in range(edge.bottom - edge.top):
            column = address >> _FRACTION_BITS
            memory[np.uint64(column >> 3)] += np.uint64(step << (column << 3 & 63))
            address += stride


@kernel
def sum_steps(steps: Words, region: TexelRect, first_row: int, stride: int, counts: Words) -> None:
    """Merge every worker's steps, and write their prefix sum along every `stride`th row into the bytes of `counts`."""
    words = region.width // COLUMNS_PER_WORD
    for row in range(first_row, region.height, stride):
        total, out = steps[0, row], counts[row]
        for thread in range(1, len(steps)):
            more = steps[thread, row]
            for word in range(words):
                total[word] += more[word]
        eight = np.uint64(0)
        for word in range(words):
            eight = out[word] = (total[word] + (eight >> np.uint64(56))) * _PREFIX_SUM


@helper
def count_scale(light: Single) -> CountScale:
    """Return the light of one direction in the form that `light_of_count` takes."""
    in_256ths = int(min(float(light), FULL_LIGHT) * 256 + 0.5)
    largest = min(FULL_LIGHT * 256 // max(in_256ths, 1), 255)
    return np.uint16(in_256ths >> 8), np.uint16(in_256ths & 255), np.uint8(largest)


@helper
def light_of_count(count: np.uint8, scale: CountScale) -> np.uint16:
    """Return the light of that many directions, up to FULL_LIGHT. Keeping to 16 bits makes the most of SIMD."""
    whole, fraction, largest = scale
    light = np.uint16(count * whole + (np.uint16(count * fraction + np.uint16(128)) >> np.uint16(8)))
    return np.uint16(FULL_LIGHT) if count > largest else light
