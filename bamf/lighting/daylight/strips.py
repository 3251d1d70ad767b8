"""The sweep that cuts a beam into strips of one colour, and outlines them with edges that step three channels.

A crossing is a line at which the colour of some rays changes: a face of a pane, the mirror that they leave, or the
envelope where they stop. The sweep goes across the rays, in slabs within which no crossing begins, ends or passes
another. Two neighbouring slabs need an edge between them only at the depths where their colours differ.

Colours are whole numbers, and every outline is closed, so a row's steps add up exactly and nothing streaks or seams.
"""

import math
from typing import NamedTuple

import numpy as np

from bamf.lighting.daylight.outlines import LightFrame, depth_at
from bamf.lighting.jit import BUFFER_FULL, Floats, Ints, Records, helper, kernel, record

# This is like EDGE in edges.py, but its steps are in parts of one direction's light, of which there are TINT_UNIT.
TINTED_EDGE = record(
    top=np.int32, bottom=np.int32, red=np.int32, green=np.int32, blue=np.int32, x=np.float64, slope=np.float64
)
TINT_UNIT = 4096

CROSSING = record(
    start=np.float64,  # It crosses the rays from `start` to `end`, at `depth + slope * (ray - anchor)`.
    end=np.float64,
    anchor=np.float64,
    depth=np.float64,
    slope=np.float64,
    pane=np.int64,  # a node of the panes' BVH, plus the number of nodes on a first leg, or else MIRROR or _STOP
    winding=np.int64,  # 1 or -1 for a face behind the mirror by which rays enter or leave, and otherwise 0
    near=np.float64,  # its depths on the first and last rays of the current slab
    far=np.float64,
)
MIRROR, _STOP = -1, -2
# The colour changes by `step` at this depth on the ray between two slabs.
SIDE = record(depth=np.float64, step=np.int64)

# A colour is packed into one integer, with this many bits for each channel.
_BITS = 21
_ONES = 1 + (1 << _BITS) + (1 << 2 * _BITS)
_TOUCHING = 1e-7  # Rays or depths that are closer than this many texels differ only by rounding.
_APPLIED = 1 << 40


class SweepScratch(NamedTuple):
    """The arrays that a sweep works in."""

    order: Ints  # the crossings' indices, sorted by their first rays
    active: Ints  # the indices of those in the current slab, sorted by depth
    steps: Ints  # the step in colour at each of those
    windings: Ints  # for each pane on each leg, and then for _STOP and MIRROR
    sides: Records

    @classmethod
    def with_room(cls, crossings: int, panes: int) -> "SweepScratch":
        order, active, steps = np.empty((3, crossings), np.int64)
        return cls(order, active, steps, np.empty(2 * panes + 2, np.int64), np.empty(2 * crossings, SIDE))


@helper
def add_crossing(
    crossings: Records, count: int, start: float, end: float, depth: float, slope: float, pane: int, winding: int
) -> int:
    """Append a crossing that is at `depth` on its first ray, and return the new number."""
    crossing = crossings[count]
    crossing.start, crossing.end, crossing.anchor, crossing.depth, crossing.slope = start, end, start, depth, slope
    crossing.pane, crossing.winding = pane, winding
    return count + 1


@kernel
def outline_strips(
    frame: LightFrame,
    rays: tuple[float, float],
    envelope: Records,
    crossings: Records,
    size: int,
    pane_colors: Floats,
    color: tuple[float, float, float],
    is_reflected: bool,
    scratch: SweepScratch,
    edges: Records,
    count: int,
) -> int:
    """Append the edges of the first `size` crossings' strips, and return the new number of edges, or BUFFER_FULL.

    A reflected beam adds its light from the mirror on. A direct one takes away what the glass absorbs from the white
    light that edges.py has outlined.
    """
    order, active, steps, windings, sides = scratch
    _sort_by_start(crossings, order[:size])
    # The envelope's current face is one more crossing, which is always active.
    add_crossing(crossings, size, -math.inf, math.inf, 0.0, 0.0, _STOP, 0)
    stop, active[0] = crossings[size], size
    (ray, last_ray), layers, admitted, face, pending = rays, 1, 0, 0, 0
    while True:
        while admitted < size and crossings[order[admitted]].start <= ray + _TOUCHING:
            active[layers], layers, admitted = order[admitted], layers + 1, admitted + 1
        until = min(crossings[order[admitted]].start, last_ray) if admitted < size else last_ray
        is_done, kept = ray + _TOUCHING >= last_ray, 0
        for i in range(0 if is_done else layers):
            if crossings[active[i]].end > ray + _TOUCHING:
                active[kept], kept, until = active[i], kept + 1, min(until, crossings[active[i]].end)
        layers = kept
        if count + 9 * (layers + pending) > len(edges):
            return BUFFER_FULL
        changes = 0
        if layers > 1:
            while face < len(envelope) - 2 and envelope[face + 1].start <= ray + _TOUCHING:
                face += 1
            stop.anchor, stop.depth, stop.slope = envelope[face].anchor, envelope[face].depth, envelope[face].slope
            if face < len(envelope) - 2:
                until = min(until, envelope[face + 1].start)
            until = _sort_by_depth(crossings, active[:layers], ray, until)
            changes = _color_slab(crossings, active[:layers], pane_colors, color, is_reflected, windings, steps)
        for i in range(changes):
            crossing = crossings[active[i]]
            count = _add_edge(frame, ray, crossing.near, until, crossing.far, steps[i], edges, count)
            pending = _insert_side(sides, pending, crossing.near, steps[i])
        total = 0
        for i in range(pending - 1):
            total += sides[i].step
            count = _add_edge(frame, ray, sides[i + 1].depth, ray, sides[i].depth, total, edges, count)
        if is_done:
            return count
        ray, pending = until, 0
        for i in range(changes):
            pending = _insert_side(sides, pending, crossings[active[i]].far, -steps[i])


@helper
def _sort_by_start(crossings: Records, order: Ints) -> None:
    """Fill `order` with the crossings' indices by Shell sort, since numba's own sort allocates."""
    for i in range(len(order)):
        order[i] = i
    stride = len(order)
    while stride > 1:
        stride = stride // 3 + 1 if stride > 3 else 1
        for i in range(stride, len(order)):
            index, at = order[i], i
            while at >= stride and crossings[order[at - stride]].start > crossings[index].start:
                order[at], at = order[at - stride], at - stride
            order[at] = index


@helper
def _sort_by_depth(crossings: Records, active: Ints, ray: float, until: float) -> float:
    """Sort the active crossings, and return the ray up to which they keep that order, which is at most `until`."""
    while True:
        for i in range(len(active)):
            index, at = active[i], i
            new = crossings[index]
            new.near, new.far = depth_at(new, ray), depth_at(new, until)
            while at > 0 and crossings[active[at - 1]].near + crossings[active[at - 1]].far > new.near + new.far:
                active[at], at = active[at - 1], at - 1
            active[at] = index
        end = until
        for i in range(len(active) - 1):
            first, second = crossings[active[i]], crossings[active[i + 1]]
            near, far = second.near - first.near, second.far - first.far
            if min(near, far) < -_TOUCHING:
                meeting = ray + (until - ray) * near / (near - far)
                if ray + _TOUCHING < meeting < end - _TOUCHING:
                    end = meeting
        if end == until:
            return until
        until = end


@helper
def _color_slab(
    crossings: Records,
    active: Ints,
    pane_colors: Floats,
    color: tuple[float, float, float],
    is_reflected: bool,
    windings: Ints,
    steps: Ints,
) -> int:
    """Write the step in colour at each crossing of a slab, as far as the envelope, and return how many there are."""
    for index in active:
        windings[crossings[index].pane] = 0
    for index in active:
        windings[crossings[index].pane] += crossings[index].winding
    (red, green, blue), is_shown, shown = color, not is_reflected, 0
    white = 0 if is_reflected else TINT_UNIT * _ONES
    for i in range(len(active)):
        pane, is_behind = crossings[active[i]].pane, crossings[active[i]].winding != 0
        if pane == _STOP:
            steps[i] = -shown
            return i + 1
        if pane == MIRROR:
            is_shown = True
        elif windings[pane] != _APPLIED and (windings[pane] > 0 or not is_behind):
            windings[pane], row = _APPLIED, pane if pane < len(pane_colors) else pane - len(pane_colors)
            red, green, blue = red * pane_colors[row, 0], green * pane_colors[row, 1], blue * pane_colors[row, 2]
        packed = int(red * TINT_UNIT + 0.5) + (int(green * TINT_UNIT + 0.5) << _BITS)
        packed += int(blue * TINT_UNIT + 0.5) << 2 * _BITS
        steps[i] = packed - white - shown if is_shown else 0
        shown += steps[i]
    return 0


@helper
def _insert_side(sides: Records, size: int, depth: float, step: int) -> int:
    """Insert a step into a list that is sorted by depth, unless it is 0, and return the new size."""
    if not step:
        return size
    at = size
    while at > 0 and sides[at - 1].depth > depth:
        sides[at] = sides[at - 1]
        at -= 1
    sides[at].depth, sides[at].step = depth, step
    return size + 1


@kernel
def _add_edge(
    frame: LightFrame, ray: float, depth: float, end: float, end_depth: float, step: int, edges: Records, count: int
) -> int:
    """Append the edge from one point to another, with the colour `step` on its right, and return the new count.

    What lies left or right of the region is replaced by that side, so this appends up to three.
    """
    (x, y), (end_x, end_y) = _in_region(frame, ray, depth), _in_region(frame, end, end_depth)
    top, bottom = _row_at(min(y, end_y), 0.0, frame.height), _row_at(max(y, end_y), 0.0, frame.height)
    if top == bottom or not step:
        return count
    is_flipped = (frame.scale_x < 0) != (frame.scale_y < 0)
    biased = (step if (end_y < y) != is_flipped else -step) + (_ONES << _BITS - 1)
    slope = (end_x - x) / (end_y - y)
    if end_depth > depth:  # The deeper end is the nearer to the region, and gives the line more precisely.
        x, y = end_x, end_y
    at_left, at_right = (y - x / slope, y + (frame.width - x) / slope) if slope else (-math.inf, math.inf)
    rows = top, _row_at(min(at_left, at_right), top, bottom), _row_at(max(at_left, at_right), top, bottom), bottom
    for i in range(3):
        top, bottom = rows[i], rows[i + 1]
        if top < bottom:
            top_x = _clamped(x + slope * (top + 0.5 - y), 0.0, frame.width)
            bottom_x = _clamped(x + slope * (bottom - 0.5 - y), 0.0, frame.width)
            edge, count = edges[count], count + 1
            edge.top, edge.bottom = int(top), int(bottom)
            edge.x, edge.slope = top_x - 0.5, (bottom_x - top_x) / max(bottom - top - 1, 1.0)
            edge.red, edge.green, edge.blue = _channel(biased, 0), _channel(biased, 1), _channel(biased, 2)
    return count


@helper
def _in_region(frame: LightFrame, ray: float, depth: float) -> tuple[float, float]:
    """Return a point in the region's own columns and rows."""
    x, y = depth * frame.dx + ray * frame.dy, depth * frame.dy - ray * frame.dx
    return frame.width - x if frame.scale_x < 0 else x, frame.height - y if frame.scale_y < 0 else y


@helper
def _row_at(y: float, top: float, bottom: float) -> float:
    return _clamped(np.ceil(y - 0.5), top, bottom)


@helper
def _clamped(value: float, low: float, high: float) -> float:
    """Return a value within its limits, even for NaN, since an edge outside the region would write outside an array."""
    return min(value, high) if value > low else low


@helper
def _channel(biased: int, channel: int) -> int:
    return (biased >> channel * _BITS & (1 << _BITS) - 1) - (1 << _BITS - 1)
