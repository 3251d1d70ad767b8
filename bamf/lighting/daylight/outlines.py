"""The outline of the area that parallel light reaches among solids of any shape. edges.py is faster for boxes alone.

Coordinates are in texels from a region's corner, mirrored so that the light travels along (dx, dy), down and to the
right. A point is named by its ray, `x * dy - y * dx`, and its depth along that ray, `x * dx + y * dy`.

The envelope is as in envelope.py, but each of its faces is a line at any slope: a depth for each ray.
"""

import math
from typing import NamedTuple

import numpy as np

from bamf.lighting.daylight.envelope import Gap, close_gap, move_gap
from bamf.lighting.grid import SKIN, TexelGrid, TexelRect
from bamf.lighting.jit import BUFFER_FULL, Floats, Record, Records, helper, record
from bamf.lighting.solids.table import BOX, ROUND, ShapeTable

# The face stops each ray from `start` on at `depth + slope * (ray - anchor)`.
FACE = record(start=np.float64, anchor=np.float64, depth=np.float64, slope=np.float64)

# A circle's arc becomes edges that stray from it by at most this many texels. The sides of its shadow are exact.
_ARC_TOLERANCE = 1 / 8
_MAX_ARC_EDGES = 4096


class LightFrame(NamedTuple):
    """The direction of the light in a mirrored region, and the map from the world to that region."""

    dx: float
    dy: float
    width: float
    height: float
    scale_x: float  # negative where mirrored
    scale_y: float
    shift_x: float
    shift_y: float


@helper
def light_frame(grid: TexelGrid, region: TexelRect, dx: float, dy: float, mirror_x: bool, mirror_y: bool) -> LightFrame:
    width, height = float(region.width), float(region.height)
    left, top = region.left + grid.phase_x, region.top + grid.phase_y
    scale_x, shift_x = (-1 / grid.texel_w, left + width) if mirror_x else (1 / grid.texel_w, -left)
    scale_y, shift_y = (-1 / grid.texel_h, top + height) if mirror_y else (1 / grid.texel_h, -top)
    return LightFrame(dx, dy, width, height, scale_x, scale_y, shift_x, shift_y)


@helper
def reset_outline(faces: Records, frame: LightFrame) -> Gap:
    """Start with every ray running on to the region's bottom or right side. The two outer entries equal no face."""
    dx, dy, width, height = frame.dx, frame.dy, frame.width, frame.height
    set_face(faces[0], -math.inf, math.nan, 0.0, 0.0)
    set_face(faces[-3], -height * dx, -height * dx, height * dy, dx / dy)
    set_face(faces[-2], width * dy - height * dx, width * dy, width * dx, -dy / dx)
    set_face(faces[-1], width * dy, math.nan, 0.0, 0.0)
    return 1, len(faces) - 3


@helper
def build_outline(bvh: Records, shapes: ShapeTable, frame: LightFrame, faces: Records, run: Records) -> int:
    """Traverse the BVH, inserting the faces that stop light. `run` is scratch.

    Return the index in `faces` from which the envelope runs to the end, or BUFFER_FULL.
    """
    dx, dy, width, height = frame.dx, frame.dy, frame.width, frame.height
    gap = reset_outline(faces, frame)
    i = 0
    while i < len(bvh):
        node, shape = bvh[i], shapes.of_node[i]
        x1, x2 = node.left * frame.scale_x + frame.shift_x, node.right * frame.scale_x + frame.shift_x
        y1, y2 = node.top * frame.scale_y + frame.shift_y, node.bottom * frame.scale_y + frame.shift_y
        left, top, right, bottom = min(x1, x2) - SKIN, min(y1, y2) - SKIN, max(x1, x2) + SKIN, max(y1, y2) + SKIN
        start, end = max(left * dy - bottom * dx, -height * dx), min(right * dy - top * dx, width * dy)
        if start >= end or left >= width or top >= height:
            i = node.skip
            continue
        gap = move_gap(faces, gap, start)
        if not may_be_reached(faces, gap, frame, start, end, max(left, 0.0), max(top, 0.0)):
            i = node.skip
            continue
        if node.skip == i + 1:
            corners = list_corners(shape, shapes.vertices, frame, (left, top, right, bottom), run)
            corner = 0
            while corner < corners - 1 and gap[0] != BUFFER_FULL:
                last = corner
                while last < corners - 1 and run[last + 1].start >= run[last].start:  # The light meets this edge.
                    last += 1
                if last > corner:
                    gap = insert_run(faces, gap, frame, run[corner : last + 1])
                corner = last + 1
            if corners == BUFFER_FULL or gap[0] == BUFFER_FULL:
                return BUFFER_FULL
        i += 1
    return close_gap(faces, gap)


@helper
def list_corners(
    shape: Record, vertices: Floats, frame: LightFrame, box: tuple[float, float, float, float], corners: Records
) -> int:
    """Write the ray and depth of each corner of a solid, as `start` and `depth`, and return how many, or BUFFER_FULL.

    They are in the order in which the rays grow along each edge whose front the light meets.
    """
    left, top, right, bottom = box
    if shape.kind == BOX:
        set_corner(corners[0], frame, left, bottom)
        set_corner(corners[1], frame, left, top)
        set_corner(corners[2], frame, right, top)
        return 3
    half_w, half_h = (right - left) / 2, (bottom - top) / 2
    count = int(shape.end - shape.first + 1)
    if shape.kind == ROUND:
        count = int(min(math.pi * math.sqrt(max(half_w, half_h) / (8 * _ARC_TOLERANCE)), _MAX_ARC_EDGES)) + 3
    if count > len(corners):
        return BUFFER_FULL
    if shape.kind == ROUND:
        _list_arc(frame, left + half_w, top + half_h, half_w, half_h, shape.is_lit != 0, corners[:count])
        return count
    is_reversed = (frame.scale_x < 0) == (frame.scale_y < 0)
    for i in range(count):
        vertex = shape.first + (0 if i == 0 or i == count - 1 else count - 1 - i if is_reversed else i)
        x, y = vertices[vertex, 0] * frame.scale_x + frame.shift_x, vertices[vertex, 1] * frame.scale_y + frame.shift_y
        set_corner(corners[i], frame, x, y)
    return count


@helper
def _list_arc(
    frame: LightFrame, x: float, y: float, half_w: float, half_h: float, is_lit: bool, corners: Records
) -> None:
    """Write corners that err towards the dark: outside an ellipse's near side, or inside a lit one's far side."""
    half_step = math.pi / 2 / (len(corners) - is_lit)
    cosine, sine = math.cos(half_step), math.sin(half_step)
    aside, ahead = (-1.0, 0.0) if is_lit else (-1.0, -sine / cosine)
    cosine, sine = 1 - 2 * sine * sine, 2 * sine * cosine * (-1 if is_lit else 1)
    # This is the light's direction where the ellipse is the unit circle.
    dx, dy = frame.dx / half_w, frame.dy / half_h
    length = math.sqrt(dx * dx + dy * dy)
    dx, dy = dx / length, dy / length
    for i in range(len(corners)):
        set_corner(corners[i], frame, x + half_w * (ahead * dx + aside * dy), y + half_h * (ahead * dy - aside * dx))
        aside, ahead = aside * cosine - ahead * sine, ahead * cosine + aside * sine


@helper
def set_corner(corner: Record, frame: LightFrame, x: float, y: float) -> None:
    corner.start, corner.depth = x * frame.dy - y * frame.dx, x * frame.dx + y * frame.dy


@helper
def depth_at(face: Record, ray: float) -> float:
    return float(face.depth + face.slope * (ray - face.anchor))


@helper
def may_be_reached(
    faces: Records, gap: Gap, frame: LightFrame, start: float, end: float, left: float, top: float
) -> bool:
    """Return whether a ray from `start`, where the gap is, to `end` may get past the corner (left, top)."""
    i = gap[1]
    while faces[np.uint64(i)].start < end:
        face = faces[np.uint64(i)]
        low, high = max(face.start, start), min(faces[np.uint64(i + 1)].start, end)
        low_depth, high_depth = depth_at(face, low), depth_at(face, high)
        x = max(low_depth * frame.dx + low * frame.dy, high_depth * frame.dx + high * frame.dy)
        y = max(low_depth * frame.dy - low * frame.dx, high_depth * frame.dy - high * frame.dx)
        if (x > left) & (y > top):
            return True
        i += 1
    return False


@helper
def insert_run(faces: Records, gap: Gap, frame: LightFrame, run: Records) -> Gap:
    """Let the edges between a run of corners stop the rays that hit them first. The run is widened by the skin.

    The gap that is returned starts at BUFFER_FULL if there was no room.
    """
    run[0].start -= SKIN
    run[-1].start += SKIN
    for i in range(len(run) - 1):
        run[i].anchor = run[i].start
        run[i].slope = (run[i + 1].depth - run[i].depth) / max(run[i + 1].start - run[i].start, 1e-100)
    ray, end = max(run[0].start, -frame.height * frame.dx), min(run[-1].start, frame.width * frame.dy)
    if not ray < end:
        return gap
    low, high = move_gap(faces, gap, ray)
    edge = 0
    while run[edge + 1].start <= ray:
        edge += 1
    # Merge the two sorted lists across the gap, keeping the nearer on each stretch of rays.
    while ray < end:
        if high - low < 4:
            return BUFFER_FULL, high
        old, new = faces[np.uint64(high)], run[np.uint64(edge)]
        old_end, new_end = faces[np.uint64(high + 1)].start, run[np.uint64(edge + 1)].start
        until = min(old_end, new_end)
        lead, last_lead = depth_at(old, ray) - depth_at(new, ray), depth_at(old, until) - depth_at(new, until)
        low = _append(faces, low, old.start, ray, old)
        crossing = until
        if (lead > 0) != (last_lead > 0):
            crossing = min(ray + (until - ray) * lead / (lead - last_lead), until)
        low = _append(faces, low, ray, crossing, new if lead > 0 else old)
        if crossing < until:
            low = _append(faces, low, crossing, until, old if lead > 0 else new)
        old.start = ray = until
        high, edge = high + (old_end <= until), edge + (new_end <= until)
    if _is_same_line(faces[low - 1], faces[high]):  # The run's end has cut a face in two for nothing.
        low -= 1
        faces[high].start = faces[low].start
    return low, high


@helper
def _append(faces: Records, size: int, start: float, end: float, face: Record) -> int:
    """Append a stretch of a face, unless it is empty or continues the last one, and return the new size."""
    is_new = (start < end) & (not _is_same_line(faces[np.uint64(size - 1)], face))
    set_face(faces[np.uint64(size)], start, face.anchor, face.depth, face.slope)
    return size + is_new


@helper
def _is_same_line(face: Record, other: Record) -> bool:
    return bool((face.anchor == other.anchor) & (face.depth == other.depth) & (face.slope == other.slope))


@helper
def set_face(face: Record, start: float, anchor: float, depth: float, slope: float) -> None:
    face.start, face.anchor, face.depth, face.slope = start, anchor, depth, slope


@helper
def trace_outline(faces: Records, frame: LightFrame, edges: Records, count: int) -> int:
    """Append the EDGE records of the lit polygon, at most four for each face and one more, and return their new number.

    The outline runs from the region's bottom left corner along the envelope, and closes down the region's left side.
    What lies left of the region is replaced by that side. Each edge starts on the very row where the last one ended.
    """
    row, x, y = int(frame.height), 0.0, frame.height
    for corner in range(2 * len(faces) - 2):
        ray = faces[(corner + 1) >> 1].start
        depth = depth_at(faces[corner >> 1], ray)
        from_x, from_y = x, y
        x, y = depth * frame.dx + ray * frame.dy, depth * frame.dy - ray * frame.dx
        if (from_x <= 0 and x <= 0) or _row_at(frame, from_y) == _row_at(frame, y):
            continue
        slope = (x - from_x) / (y - from_y)
        at_left_side = y - x / slope if min(from_x, x) < 0 else y
        start, end = (
            _row_at(frame, at_left_side if from_x < 0 else from_y),
            _row_at(frame, at_left_side if x < 0 else y),
        )
        count = _add_edge(frame, row, start, 0.0, 0.0, 0.0, edges, count)
        # The end that is nearer the region gives the line more precisely.
        on_x, on_y = (x, y) if x + y > from_x + from_y else (from_x, from_y)
        count = _add_edge(frame, start, end, on_x, on_y, slope, edges, count)
        row = end
    return _add_edge(frame, row, int(frame.height), 0.0, 0.0, 0.0, edges, count)


@helper
def _row_at(frame: LightFrame, y: float) -> int:
    return math.ceil((min(y, frame.height) if y > 0 else 0.0) - 0.5)


@helper
def _add_edge(
    frame: LightFrame, row: int, next_row: int, x: float, y: float, slope: float, edges: Records, count: int
) -> int:
    """Append the edge between two rows on the line through (x, y), with the mirroring undone, unless it has no rows."""
    if row == next_row:
        return count
    top, bottom, step = min(row, next_row), max(row, next_row), 1 if next_row > row else -1
    top_x, bottom_x = x + slope * (top + 0.5 - y), x + slope * (bottom - 0.5 - y)
    top_x, bottom_x = min(top_x, frame.width) if top_x > 0 else 0.0, min(bottom_x, frame.width) if bottom_x > 0 else 0.0
    if frame.scale_y < 0:
        top, bottom, top_x, bottom_x = int(frame.height) - bottom, int(frame.height) - top, bottom_x, top_x
    if frame.scale_x < 0:
        top_x, bottom_x, step = frame.width - top_x, frame.width - bottom_x, -step
    edge = edges[count]
    edge.top, edge.bottom, edge.step = top, bottom, step
    edge.x, edge.slope = top_x - 0.5, (bottom_x - top_x) / max(bottom - top - 1, 1)
    return count + 1
