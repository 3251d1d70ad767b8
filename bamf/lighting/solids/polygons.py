"""The kernel that checks that polygons are simple, and winds every ring so that its edges face the right way."""

import math

import numpy as np

from bamf.lighting.jit import Floats, Record, Records, helper, kernel
from bamf.lighting.solids.table import RING

NO_FAULT = -1
# Edges are compared in runs of this many, so that a long outline skips most pairs by one test of a bounding box.
_RUN = 32


def prepare_rings(shapes: Records, is_polygon: Records, vertices: Floats, boxes: Floats) -> tuple[int, int, int]:
    """Drop repeated corners, wind the rings, and write their (x, y, w, h) into `boxes`, all in place.

    Return the index of the first polygon that is not simple, and the first vertices of two of its edges that meet.
    Those are NO_FAULT if it has no area, and all three are if every polygon is simple.
    """
    return _prepare_rings(shapes, is_polygon, vertices, boxes, np.empty((len(vertices) // _RUN + 1, 4)))


@kernel
def _prepare_rings(
    shapes: Records, is_polygon: Records, vertices: Floats, boxes: Floats, run_bounds: Floats
) -> tuple[int, int, int]:
    for index in range(len(shapes)):
        shape = shapes[index]
        if shape.kind != RING:
            continue
        if is_polygon[index]:
            _drop_repeats(shape, vertices)
            first, second = _find_meeting_edges(vertices[shape.first : shape.end], run_bounds)
            if first != NO_FAULT:
                return index, shape.first + first, shape.first + second
        ring = vertices[shape.first : shape.end]
        area = _signed_area(ring)
        if is_polygon[index] and area == 0:
            return index, NO_FAULT, NO_FAULT
        if (area > 0) != (shape.is_lit != 0):
            for i in range(len(ring) // 2):
                for axis in range(2):
                    ring[i, axis], ring[-1 - i, axis] = ring[-1 - i, axis], ring[i, axis]
        left, top, right, bottom = _bounds(ring, 0, len(ring))
        boxes[index, 0], boxes[index, 1], boxes[index, 2], boxes[index, 3] = left, top, right - left, bottom - top
    return NO_FAULT, NO_FAULT, NO_FAULT


@helper
def _drop_repeats(shape: Record, vertices: Floats) -> None:
    """Drop each corner that equals the one before it, and a last one that equals the first."""
    first, last = shape.first, shape.first
    for i in range(first + 1, shape.end):
        if vertices[i, 0] != vertices[last, 0] or vertices[i, 1] != vertices[last, 1]:
            last += 1
            vertices[last, 0], vertices[last, 1] = vertices[i, 0], vertices[i, 1]
    is_closed = last > first and vertices[last, 0] == vertices[first, 0] and vertices[last, 1] == vertices[first, 1]
    shape.end = last if is_closed else last + 1


@helper
def _signed_area(ring: Floats) -> float:
    """Return twice a ring's area, which is positive if the fronts of its edges face inwards."""
    area = 0.0
    for i in range(2, len(ring)):
        area += _turn(ring, 0, i - 1, i)
    return area


@helper
def _bounds(ring: Floats, start: int, end: int) -> tuple[float, float, float, float]:
    """Return the (left, top, right, bottom) of the edges from `start` up to `end`."""
    left = top = math.inf
    right = bottom = -math.inf
    for i in range(start, end + 1):
        corner = i if i < len(ring) else 0
        x, y = ring[corner, 0], ring[corner, 1]
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    return left, top, right, bottom


@helper
def _find_meeting_edges(ring: Floats, run_bounds: Floats) -> tuple[int, int]:
    """Return two edges that are not neighbours and yet cross or touch, or NO_FAULT twice."""
    count = len(ring)
    runs = (count + _RUN - 1) // _RUN
    for run in range(runs):
        bounds = run_bounds[run]
        bounds[0], bounds[1], bounds[2], bounds[3] = _bounds(ring, run * _RUN, min(run * _RUN + _RUN, count))
    for i in range(count - 2):
        left, top, right, bottom = _bounds(ring, i, i + 1)
        for run in range(i // _RUN, runs):
            bounds = run_bounds[run]
            if bounds[0] <= right and bounds[1] <= bottom and bounds[2] >= left and bounds[3] >= top:
                for j in range(max(run * _RUN, i + 2), min(run * _RUN + _RUN, count if i else count - 1)):
                    other = _bounds(ring, j, j + 1)
                    is_near = other[0] <= right and other[1] <= bottom and other[2] >= left and other[3] >= top
                    if is_near and _straddles(ring, i, j) and _straddles(ring, j, i):
                        return i, j
    return NO_FAULT, NO_FAULT


@helper
def _straddles(ring: Floats, edge: int, other: int) -> bool:
    """Return whether an edge touches or crosses the line through the other edge."""
    other_end = (other + 1) % len(ring)
    start, end = _turn(ring, other, other_end, edge), _turn(ring, other, other_end, (edge + 1) % len(ring))
    return min(start, end) <= 0 <= max(start, end)


@helper
def _turn(ring: Floats, a: int, b: int, c: int) -> float:
    """Return the cross product of the steps from corner a to corners b and c."""
    x, y = ring[a, 0], ring[a, 1]
    return float((ring[b, 0] - x) * (ring[c, 1] - y) - (ring[b, 1] - y) * (ring[c, 0] - x))
