"""The compiled breadth-first search, for walks that cross much of a large map."""

import numpy as np
from numpy.typing import NDArray

from bamf.geometry.masks import Numbers
from bamf.lighting.jit import Ints, kernel


def distances(moves: bytes, offsets: list[int], origin: int, target: int) -> Numbers:
    """Return each cell's distance from the origin, or -1 if the search reached the target without finding it."""
    steps = np.full(len(moves), -1, np.int32)
    _breadth_first_fill(np.frombuffer(moves, np.uint8), np.array(offsets), origin, target, np.empty_like(steps), steps)
    return steps


@kernel
def _breadth_first_fill(
    moves: NDArray[np.uint8], offsets: Ints, origin: int, target: int, queue: Numbers, steps: Numbers
) -> None:
    """Fill in `steps`, which starts as -1, with distances from the origin until the target has one."""
    queue[0], steps[origin] = origin, 0
    head, length = 0, 1
    while head < length and steps[target] < 0:
        cell = queue[head]
        head += 1
        for bit in range(len(offsets)):
            if moves[cell] >> bit & 1 and steps[cell + offsets[bit]] < 0:
                queue[length] = cell + offsets[bit]
                steps[queue[length]] = steps[cell] + 1
                length += 1
