"""The lower envelope of boxes under parallel light, which says where each ray first hits one.

It is an exact shadow map, made of segments in place of texels. Coordinates are in texels from a region's corner,
mirrored so that the light travels along (dx, dy), down and to the right. So it meets only left and top faces.

The ray through (x, y) is numbered `x * dy - y * dx`, which is its signed distance from the corner. The envelope is a
sorted list of segments, each of which is the box that stops the rays from its `start` to the next segment's. One more
entry after the last segment holds only the end.

The list is a gap buffer. Solids come in the BVH's order, each near the last, so the gap seldom moves far.
"""

import math

import numpy as np

from bamf.lighting.jit import BUFFER_FULL, Record, Records, helper, record

SEGMENT = record(start=np.float64, left=np.float64, top=np.float64)

# The segments are those from index 1 up to the gap's first index, and then those from its second index on.
Gap = tuple[int, int]
# A box is known by its first and last rays, and by its left and top.
Box = tuple[float, float, float, float]


@helper
def reset_envelope(segments: Records, width: float, height: float, dx: float, dy: float) -> Gap:
    """Start with every ray running on to the bottom or the right side of a region."""
    _set(segments[0], -math.inf, -1.0, -1.0)
    _set(segments[-3], -height * dx, 0.0, height)
    _set(segments[-2], width * dy - height * dx, width, 0.0)
    _set(segments[-1], width * dy, 0.0, 0.0)
    return 1, len(segments) - 3


@helper
def move_gap(segments: Records, gap: Gap, ray: float) -> Gap:
    """Move the gap to just before the segment that stops a ray."""
    # Unsigned indices spare numba's test for a negative one.
    low, high, one = np.uint64(gap[0]), np.uint64(gap[1]), np.uint64(1)
    while segments[high].start > ray:
        low, high = low - one, high - one
        segments[high] = segments[low]
    while segments[high + one].start <= ray:
        segments[low] = segments[high]
        low, high = low + one, high + one
    return np.int64(low), np.int64(high)  # type: ignore[return-value]  # numba's `int` would stay unsigned


@helper
def close_gap(segments: Records, gap: Gap) -> int:
    """Move the whole list to the end of its array, and return the index at which it starts."""
    low, high = gap
    for i in range(low - 1):
        segments[np.uint64(high - 1 - i)] = segments[np.uint64(low - 1 - i)]
    return high - low + 1


@helper
def is_reached(segments: Records, gap: Gap, box: Box, dx: float, dy: float) -> bool:
    """Return whether any ray reaches a box. The gap must be at its first ray."""
    i = gap[1]
    while segments[np.uint64(i)].start < box[1]:
        won_from, won_to = _rays_won(segments[np.uint64(i)], segments[np.uint64(i + 1)].start, box, dx, dy)
        if won_from < won_to:
            return True
        i += 1
    return False


@helper
def insert_box(segments: Records, gap: Gap, box: Box, dx: float, dy: float) -> Gap:
    """Let a box stop the rays that hit it first. The gap must be at its first ray, and ends up past its last.

    The gap that is returned starts at BUFFER_FULL if there was no room.
    """
    low, high = gap
    while segments[np.uint64(high)].start < box[1]:
        if high - low < 3:
            return BUFFER_FULL, high
        old, end = segments[np.uint64(high)], segments[np.uint64(high + 1)].start
        won_from, won_to = _rays_won(old, end, box, dx, dy)
        won_from, won_to = (won_from, won_to) if won_from < won_to else (end, end)
        low = _append(segments, low, old.start, won_from, old.left, old.top)
        low = _append(segments, low, won_from, won_to, box[2], box[3])
        low = _append(segments, low, won_to, end, old.left, old.top)
        high += 1
    return low, high


@helper
def _rays_won(segment: Record, end: float, box: Box, dx: float, dy: float) -> tuple[float, float]:
    """Return the first and last of a segment's rays that hit a box sooner, which are out of order if none does.

    Up to one ray, the box that is farther left is hit first. From there on it is the one that is higher.
    """
    first, last, left, top = box
    first, last = max(first, segment.start), min(last, end)
    crossing = max(left, segment.left) * dy - max(top, segment.top) * dx
    return first if left < segment.left else max(first, crossing), last if top < segment.top else min(last, crossing)


@helper
def _append(segments: Records, size: int, start: float, end: float, left: float, top: float) -> int:
    """Append a segment, unless it is empty or continues the last one, and return the new size. This has no branch."""
    last = segments[np.uint64(size - 1)]
    is_new = (start < end) & ((last.left != left) | (last.top != top))
    _set(segments[np.uint64(size)], start, left, top)
    return size + bool(is_new)


@helper
def _set(segment: Record, start: float, left: float, top: float) -> None:
    segment.start, segment.left, segment.top = start, left, top
