"""The lower envelope of the solids' faces under parallel light, which says where each ray first hits a face.

It is an exact shadow map, made of segments in place of texels. Coordinates are in texels from a region's corner,
mirrored so that the light travels along (dx, dy), down and to the right.

The ray through (x, y) is numbered `x * dy - y * dx`, which is its signed distance from the corner. The envelope is a
sorted list of `size` segments, each of which is the face that stops the rays from its `start` to the next segment's.
One more entry after the last segment holds only the end.
"""

import numpy as np

from bamf.lighting.jit import Record, Records, helper, record

# A vertical face is on the line x = position, and a horizontal one is on the line y = position.
SEGMENT = record(start=np.float64, position=np.float64, vertical=np.bool_)
HIDDEN = -1


@helper
def reset_envelope(segments: Records, width: float, height: float, dx: float, dy: float) -> int:
    """Start with every ray running on to the far sides of a box, and return the number of segments."""
    _set(segments[0], -height * dx, False, height)
    _set(segments[1], width * dy - height * dx, True, width)
    _set(segments[2], width * dy, False, 0.0)
    return 2


@helper
def first_unblocked(
    segments: Records, size: int, start: float, end: float, left: float, top: float, dx: float, dy: float
) -> int:
    """Return the first segment with a ray from `start` to `end` that gets past the corner (left, top), or HIDDEN.

    A ray gets past if it is stopped both right of `left` and below `top`. If none does, a box with that corner is
    wholly in shadow.
    """
    i = find_segment(segments, size, start)
    while i < size and segments[i].start < end:
        segment = segments[i]
        if segment.vertical:
            if segment.position > left and max(segment.start, start) < segment.position * dy - top * dx:
                return i
        elif segment.position > top and min(segments[i + 1].start, end) > left * dy - segment.position * dx:
            return i
        i += 1
    return HIDDEN


@helper
def insert_face(
    segments: Records,
    scratch: Records,
    size: int,
    first: int,
    start: float,
    end: float,
    vertical: bool,
    position: float,
    dx: float,
    dy: float,
) -> int:
    """Let a face stop those rays from `start` to `end` that hit it first, and return the new number of segments.

    The segments before `first` are known to stay as they are.
    """
    if end <= max(start, segments[first].start):
        return size
    while segments[first + 1].start <= start:
        first += 1
    # Rewrite the segments that the face overlaps into `scratch`. It wins the rays from `won_from` to `won_to` of each.
    last = first
    written = 0
    while last < size and segments[last].start < end:
        segment, segment_end = segments[last], segments[last + 1].start
        won_from, won_to = max(start, segment.start), min(end, segment_end)
        if segment.vertical == vertical:
            won_to = won_to if position <= segment.position else won_from
        elif vertical:
            won_from = max(won_from, position * dy - segment.position * dx)
        else:
            won_to = min(won_to, segment.position * dy - position * dx)
        if won_from >= won_to:
            won_from = won_to = segment_end
        written = _append(scratch, written, segment.start, won_from, segment.vertical, segment.position)
        written = _append(scratch, written, won_from, won_to, vertical, position)
        written = _append(scratch, written, won_to, segment_end, segment.vertical, segment.position)
        last += 1
    # Merge with neighbours on the same line, or a wall of many solids would stay as many segments.
    skipped = int(first > 0 and _same_face(segments[first - 1], scratch[0].vertical, scratch[0].position))
    last += int(
        last < size and _same_face(segments[last], scratch[written - 1].vertical, scratch[written - 1].position)
    )
    # Shift the tail to make room, and splice the new segments in.
    growth = written - skipped - (last - first)
    if growth > 0:
        for i in range(size, last - 1, -1):
            segments[i + growth] = segments[i]
    elif growth < 0:
        for i in range(last, size + 1):
            segments[i + growth] = segments[i]
    for i in range(skipped, written):
        segments[first + i - skipped] = scratch[i]
    return size + growth


@helper
def find_segment(segments: Records, size: int, ray: float) -> int:
    """Return the index of the segment that stops a ray, by binary search."""
    low = 0
    while size > 1:
        half = size >> 1
        low += half if segments[low + half].start <= ray else 0
        size -= half
    return low


@helper
def _append(segments: Records, size: int, start: float, end: float, vertical: bool, position: float) -> int:
    """Append a segment, unless it is empty or continues the last one, and return the new size."""
    if start >= end or (size and _same_face(segments[size - 1], vertical, position)):
        return size
    _set(segments[size], start, vertical, position)
    return size + 1


@helper
def _same_face(segment: Record, vertical: bool, position: float) -> bool:
    return bool(segment.vertical == vertical and segment.position == position)


@helper
def _set(segment: Record, start: float, vertical: bool, position: float) -> None:
    segment.start, segment.vertical, segment.position = start, vertical, position
