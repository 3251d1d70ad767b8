"""The outlines of the areas that a daylight reaches, as signed edges in the texel space of a region."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bamf.geometry import sin_cos
from bamf.lighting.daylight.envelope import SEGMENT, close_gap, insert_box, is_reached, move_gap, reset_envelope
from bamf.lighting.daylight.outlines import FACE, build_outline, light_frame, trace_outline
from bamf.lighting.grid import SKIN, TexelGrid, TexelRect
from bamf.lighting.jit import BUFFER_FULL, Floats, Ints, Records, doubled, helper, kernel, record
from bamf.lighting.lights import Daylight
from bamf.lighting.solids.table import ShapeTable

# An edge stays within its region, give or take far less than the half texel that rounding allows.
# Rows top..bottom, with `bottom` excluded, each gain `step` from column ceil(x + slope * (row - top)) on.
EDGE = record(top=np.int32, bottom=np.int32, step=np.int32, x=np.float64, slope=np.float64)

_SKY_DIRECTIONS = 192
_MIN_DIRECTIONS = 64
# Mirrors reflect this many times the usual number of directions for each unit of brightness, up to the limit.
_MIRROR_DENSITY, _MAX_MIRROR_DENSITY = 3, 6
# A ray along an axis would never meet the faces parallel to it.
_MIN_SLANT = 1e-8
_MIN_ROOM = 8  # An envelope cannot start in fewer entries than this.


@lru_cache(maxsize=64)
def _sample_directions(angle: float, spread: float, density: int) -> Floats:
    count = density * max(_MIN_DIRECTIONS, math.ceil(spread / 180 * _SKY_DIRECTIONS)) if spread else 1
    return np.array([sin_cos(angle + spread * (2 * i + 1 - count) / (2 * count)) for i in range(count)])


def sample_directions(sun: Daylight) -> Floats:
    """Return the unit vectors along which a daylight travels, evenly spread in angle."""
    return _sample_directions(sun.angle, sun.spread, 2 if sun.is_fine else 1)


def reflected_directions(sun: Daylight) -> Floats:
    """Return the directions in which a daylight meets mirrors. A bright one has more, since its beams are all edge."""
    density = min(math.ceil(_MIRROR_DENSITY * max(sun.color)), _MAX_MIRROR_DENSITY)
    return _sample_directions(sun.angle, sun.spread, max(density, 1))


class Envelopes(NamedTuple):
    """Each direction's envelope, which runs from `bounds[index + 1]` up to `bounds[index]` in one of the arrays."""

    segments: Records  # empty unless all the solids are boxes
    faces: Records  # empty if they are
    bounds: Ints


class EdgeFinder:
    """A finder of daylights' edges. It reuses its arrays, so each result is valid only until the next call."""

    def __init__(self) -> None:
        self._edges = np.empty(4096, EDGE)
        self._segments = np.empty(4096, SEGMENT)
        self._faces = np.empty((4096, 2), FACE)

    def find(
        self, bvh: Records, shapes: ShapeTable | None, directions: Floats, grid: TexelGrid, region: TexelRect
    ) -> Records:
        """Return the EDGE records, in the region's own columns and rows, for light along each of `directions`."""
        return self._find(bvh, shapes, directions, grid, region, np.empty(0, np.int64))

    def find_with_envelopes(
        self, bvh: Records, shapes: ShapeTable | None, directions: Floats, grid: TexelGrid, region: TexelRect
    ) -> tuple[Records, Envelopes]:
        """Return what `find` does, and the envelopes that those edges outline."""
        bounds = np.empty(len(directions) + 1, np.int64)
        edges = self._find(bvh, shapes, directions, grid, region, bounds[1:])
        bounds[0], faces = len(self._segments), self._faces.reshape(2, -1)[0]
        if shapes:
            return edges, Envelopes(self._segments[:0], faces, bounds)
        return edges, Envelopes(self._segments, faces[:0], bounds)

    def _find(
        self,
        bvh: Records,
        shapes: ShapeTable | None,
        directions: Floats,
        grid: TexelGrid,
        region: TexelRect,
        firsts: Ints,
    ) -> Records:
        while True:
            if shapes:
                work = self._faces.reshape(2, -1)
                count = _find_shape_edges(bvh, shapes, directions, grid, region, work, firsts, self._edges)
            else:
                count = _find_edges(bvh, directions, grid, region, self._segments, firsts, self._edges)
            if count != BUFFER_FULL:
                return self._edges[:count]
            self._edges, self._segments, self._faces = map(doubled, (self._edges, self._segments, self._faces))


@kernel
def _find_edges(
    bvh: Records,
    directions: Floats,
    grid: TexelGrid,
    region: TexelRect,
    segments: Records,
    firsts: Ints,
    edges: Records,
) -> int:
    """Build and trace the envelope for each direction, and return the number of edges, or BUFFER_FULL.

    Unless `firsts` is empty, each envelope is built in front of the last, and `firsts` gets the index where it starts.
    """
    count = 0
    for index in range(len(directions)):
        dx, dy, mirror_x, mirror_y = flipped_direction(directions[index, 0], directions[index, 1], grid)
        first = _build_envelope(bvh, grid, region, dx, dy, mirror_x, mirror_y, segments)
        if first < _MIN_ROOM or count + 2 * (len(segments) - first) + 1 > len(edges):
            return BUFFER_FULL
        count = _trace_outline(segments[first:], region, dx, dy, mirror_x, mirror_y, edges, count)
        if len(firsts):
            firsts[index], segments = first, segments[:first]
    return count


@kernel
def _find_shape_edges(
    bvh: Records,
    shapes: ShapeTable,
    directions: Floats,
    grid: TexelGrid,
    region: TexelRect,
    work: Records,
    firsts: Ints,
    edges: Records,
) -> int:
    """Do the work of `_find_edges` among solids of any shape."""
    count, faces = 0, work[0]
    for index in range(len(directions)):
        dx, dy, mirror_x, mirror_y = flipped_direction(directions[index, 0], directions[index, 1], grid)
        frame = light_frame(grid, region, dx, dy, mirror_x, mirror_y)
        first = build_outline(bvh, shapes, frame, faces, work[1])
        if first < _MIN_ROOM or count + 4 * (len(faces) - first) > len(edges):
            return BUFFER_FULL
        count = trace_outline(faces[first:], frame, edges, count)
        if len(firsts):
            firsts[index], faces = first, faces[:first]
    return count


@helper
def flipped_direction(x: float, y: float, grid: TexelGrid) -> tuple[float, float, bool, bool]:
    """Return a direction in texel space, mirrored to travel down and to the right, and which axes were mirrored."""
    dx, dy = x / grid.texel_w, y / grid.texel_h
    length = math.sqrt(dx * dx + dy * dy)
    return max(abs(dx) / length, _MIN_SLANT), max(abs(dy) / length, _MIN_SLANT), dx < 0, dy < 0


@helper
def _build_envelope(
    bvh: Records,
    grid: TexelGrid,
    region: TexelRect,
    dx: float,
    dy: float,
    mirror_x: bool,
    mirror_y: bool,
    segments: Records,
) -> int:
    """Traverse the BVH, inserting each solid and skipping the subtrees that are already in shadow.

    Return the index in `segments` from which the envelope runs to the end, or BUFFER_FULL.
    """
    width, height = float(region.width), float(region.height)
    per_x, per_y = 1 / grid.texel_w, 1 / grid.texel_h
    origin_x, origin_y = region.left + grid.phase_x, region.top + grid.phase_y
    gap = reset_envelope(segments, width, height, dx, dy)
    i = 0
    while i < len(bvh):
        node = bvh[i]
        left, right = node.left * per_x - origin_x - SKIN, node.right * per_x - origin_x + SKIN
        top, bottom = node.top * per_y - origin_y - SKIN, node.bottom * per_y - origin_y + SKIN
        if mirror_x:
            left, right = width - right, width - left
        if mirror_y:
            top, bottom = height - bottom, height - top
        # These are the numbers of the first and last rays that cross both the box and the region.
        start, end = max(left * dy - bottom * dx, -height * dx), min(right * dy - top * dx, width * dy)
        # A solid outside the region stops its rays where they enter the region.
        box = start, end, max(left, 0.0), max(top, 0.0)
        if start >= end or left >= width or top >= height:
            i = node.skip
            continue
        gap = move_gap(segments, gap, start)
        if node.skip == i + 1:
            gap = insert_box(segments, gap, box, dx, dy)
            if gap[0] == BUFFER_FULL:
                return BUFFER_FULL
            i += 1
        else:
            i = i + 1 if is_reached(segments, gap, box, dx, dy) else node.skip
    return close_gap(segments, gap)


@helper
def _trace_outline(
    envelope: Records,
    region: TexelRect,
    dx: float,
    dy: float,
    mirror_x: bool,
    mirror_y: bool,
    edges: Records,
    count: int,
) -> int:
    """Append the edges of the lit polygon with the mirroring undone, and return the new number of edges.

    The outline runs from the region's bottom left corner along the envelope, and closes down the region's left side.
    Each edge starts on the very row where the last one ended, so a row's steps always add up and cannot streak.
    """
    mirror, per_dx, per_dy, height = (region, mirror_x, mirror_y), 1 / dx, 1 / dy, float(region.height)
    row = region.height
    for i in range(len(envelope) - 1):
        # Each segment gives an edge along its first ray, and one up its left face. Horizontal ones need no steps.
        segment, end = envelope[i], envelope[i + 1].start
        first_row = math.ceil(min(max((segment.left * dy - segment.start) * per_dx, segment.top), height) - 0.5)
        last_row = math.ceil(min(max((segment.left * dy - end) * per_dx, segment.top), height) - 0.5)
        count = _add_edge(row, first_row, segment.start * per_dy, dx * per_dy, mirror, edges, count)
        count = _add_edge(first_row, last_row, segment.left, 0.0, mirror, edges, count)
        row = last_row
    count = _add_edge(row, 0, envelope[-1].start * per_dy, dx * per_dy, mirror, edges, count)
    return _add_edge(0, region.height, 0.0, 0.0, mirror, edges, count)


@helper
def _add_edge(
    row: int, next_row: int, x: float, slope: float, mirror: tuple[TexelRect, bool, bool], edges: Records, count: int
) -> int:
    """Append the edge between two rows on the line through (x, 0), unless it has no rows, and return the new count."""
    region, mirror_x, mirror_y = mirror
    top, bottom, step = min(row, next_row), max(row, next_row), 1 if next_row > row else -1
    x, slope = x + slope * (top + 0.5), slope if bottom - top > 1 else 0.0
    if mirror_y:
        x, slope = x + slope * (bottom - top - 1), -slope
        top, bottom = region.height - bottom, region.height - top
    if mirror_x:
        x, slope, step = region.width - x, -slope, -step
    edge = edges[np.uint64(count)]
    edge.top, edge.bottom, edge.step, edge.x, edge.slope = top, bottom, step, x - 0.5, slope
    return count + (row != next_row)
