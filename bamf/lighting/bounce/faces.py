"""The faces of solids and panes, for which every shape is a polygon whose edges face outwards.

Bounced rays stop only at the front of a face. So they enter a lit solid and do not leave it, as other light does.
"""

import math

import numpy as np

from bamf.geometry import sin_cos
from bamf.lighting.bounce.layout import BLOCKER, PANE, WALL, Outlines, Scale
from bamf.lighting.jit import BUFFER_FULL, Floats, Ints, Record, Records, helper, kernel, record
from bamf.lighting.lamps.signatures import hash_floats
from bamf.lighting.solids.table import BOX, RING, ROUND

FACE = record(p_x=np.float64, p_y=np.float64, q_x=np.float64, q_y=np.float64, kind=np.int64, row=np.int64)

Segment = tuple[float, float, float, float]

# A circle's polygon lies outside it, by at most this fraction of a cell if that takes no more corners than these.
_ROUND_GAP = 1 / 64
_MOST_CORNERS = 2048
_TURNS = np.array([sin_cos(180 * step / _MOST_CORNERS) for step in range(2 * _MOST_CORNERS)])
# Faces this many cells outside a chunk count as in it, since nodes may lie a little outside.
_MARGIN = 1 / 8


@helper
def _kind(outlines: Outlines, node: int) -> int:
    return int(outlines.shapes[node].kind) if len(outlines.shapes) else BOX


@helper
def _corner_count(outlines: Outlines, node: int, scale: Scale) -> int:
    kind, count = _kind(outlines, node), 4
    if kind == RING:
        count = outlines.shapes[node].end - outlines.shapes[node].first
    elif kind == ROUND:
        radius, count = outlines.shapes[node].radius, 16
        while count < _MOST_CORNERS and radius * math.pi * math.pi > 2 * _ROUND_GAP * scale.cell * count * count:
            count *= 2
    return count


@helper
def _corner(outlines: Outlines, node: int, count: int, index: int) -> tuple[float, float]:
    kind = _kind(outlines, node)
    if kind == BOX:
        box = outlines.bvh[node]
        return box.left if index < 2 else box.right, box.bottom if 0 < index < 3 else box.top
    shape = outlines.shapes[node]
    if kind == RING:
        at = shape.end - 1 - index if shape.is_lit or shape.is_hole else shape.first + index
        return outlines.vertices[at, 0], outlines.vertices[at, 1]
    # The middle of an edge is at each end of each axis, so the polygon keeps to the circle's bounding box.
    step = _MOST_CORNERS // count
    turn, radius = (2 * index + 1) * step, shape.radius / _TURNS[step, 1]
    return shape.x + radius * _TURNS[turn, 1], shape.y - radius * _TURNS[turn, 0]


@kernel
def _contains(outlines: Outlines, node: int, scale: Scale, x: float, y: float) -> bool:
    """Return whether a shape contains a point, by the even-odd rule."""
    count, is_inside = _corner_count(outlines, node, scale), False
    p_x, p_y = _corner(outlines, node, count, count - 1)
    for index in range(count if count > 2 else 0):
        q_x, q_y = _corner(outlines, node, count, index)
        if (p_y > y) != (q_y > y) and x < p_x + (y - p_y) / (q_y - p_y) * (q_x - p_x):
            is_inside = not is_inside
        p_x, p_y = q_x, q_y
    return is_inside


@helper
def is_buried(solids: Outlines, scale: Scale, x: float, y: float) -> bool:
    """Return whether a point is inside a solid that is not lit."""
    i = 0
    while i < len(solids.bvh):
        node = solids.bvh[i]
        if not ((node.left <= x) & (x <= node.right) & (node.top <= y) & (y <= node.bottom)):
            i = node.skip
            continue
        if node.skip == i + 1:
            if _kind(solids, i) == BOX:
                return True
            if not (solids.shapes[i].is_lit or solids.shapes[i].is_hole) and _contains(solids, i, scale, x, y):
                return True
        i += 1
    return False


@helper
def gap_to_box(face: Record, x: float, y: float) -> float:
    """Return how far a point is from the box round a face, along the axis on which it is farther."""
    gap_x = max(min(face.p_x, face.q_x) - x, x - max(face.p_x, face.q_x))
    return float(max(gap_x, min(face.p_y, face.q_y) - y, y - max(face.p_y, face.q_y)))


@helper
def square_distance(segment: Segment, x: float, y: float) -> float:
    """Return the square of the distance from a point to a segment, which must have some length."""
    dx, dy, to_x, to_y = segment[2] - segment[0], segment[3] - segment[1], x - segment[0], y - segment[1]
    along = min(max((to_x * dx + to_y * dy) / (dx * dx + dy * dy), 0.0), 1.0)
    off_x, off_y = to_x - along * dx, to_y - along * dy
    return off_x * off_x + off_y * off_y


@kernel
def list_near_faces(solids: Outlines, scale: Scale, points: Floats, listed: Ints) -> int:
    """List the points that have a face within reach of the nodes round them, and return their number."""
    far, count = scale.reach + 2 * scale.cell, 0
    for point in range(len(points)):
        x, y, i, is_near = points[point, 0], points[point, 1], 0, False
        while i < len(solids.bvh) and not is_near:
            node = solids.bvh[i]
            if max(node.left - x, x - node.right, node.top - y, y - node.bottom) > far:
                i = node.skip
                continue
            is_near = node.skip == i + 1 and _has_edge_within(solids, i, scale, x, y, far)
            i += 1
        listed[count], count = point, count + is_near
    return count


@helper
def _has_edge_within(outlines: Outlines, node: int, scale: Scale, x: float, y: float, distance: float) -> bool:
    count = _corner_count(outlines, node, scale)
    p = _corner(outlines, node, count, count - 1)
    for index in range(count):
        q = _corner(outlines, node, count, index)
        if p != q and square_distance((p[0], p[1], q[0], q[1]), x, y) < distance * distance:
            return True
        p = q
    return False


@helper
def crossing(line: Segment, face: Record, tolerance: float) -> float:
    """Return how far along a line, from 0 to 1, it meets a face that is a little longer at each end, or infinity."""
    x, y, dx, dy = line[0], line[1], line[2] - line[0], line[3] - line[1]
    p_aside, q_aside = dx * (face.p_y - y) - dy * (face.p_x - x), dx * (face.q_y - y) - dy * (face.q_x - x)
    slack = tolerance * (abs(dx) + abs(dy))
    if min(p_aside, q_aside) > slack or max(p_aside, q_aside) < -slack or abs(p_aside - q_aside) <= slack:
        return math.inf
    along = min(max(p_aside / (p_aside - q_aside), 0.0), 1.0)
    hit_x, hit_y = face.p_x + along * (face.q_x - face.p_x), face.p_y + along * (face.q_y - face.p_y)
    return float((dx * (hit_x - x) + dy * (hit_y - y)) / (dx * dx + dy * dy))


@kernel
def tint_along(panes: Outlines, scale: Scale, ray: Segment) -> tuple[float, float, float]:
    """Return the product of the colours of the panes that lie between two points."""
    x, y, to_x, to_y = ray
    left, top, right, bottom = min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y)
    red = green = blue = 1.0
    i = 0
    while i < len(panes.bvh):
        node = panes.bvh[i]
        if node.left > right or node.right < left or node.top > bottom or node.bottom < top:
            i = node.skip
            continue
        if node.skip == i + 1 and (_crosses_outline(panes, i, scale, ray) or _contains(panes, i, scale, x, y)):
            color = panes.colors[panes.rows[i]]
            red, green, blue = red * color[0], green * color[1], blue * color[2]
        i += 1
    return red, green, blue


@helper
def _crosses_outline(outlines: Outlines, node: int, scale: Scale, ray: Segment) -> bool:
    x, y, dx, dy = ray[0], ray[1], ray[2] - ray[0], ray[3] - ray[1]
    count = _corner_count(outlines, node, scale)
    p_x, p_y = _corner(outlines, node, count, count - 1)
    for index in range(count):
        q_x, q_y = _corner(outlines, node, count, index)
        p_aside, q_aside = dx * (p_y - y) - dy * (p_x - x), dx * (q_y - y) - dy * (q_x - x)
        along = ((p_x - x) * (q_y - y) - (p_y - y) * (q_x - x)) / (q_aside - p_aside)
        if (p_aside > 0) != (q_aside > 0) and 0 <= along <= 1:
            return True
        p_x, p_y = q_x, q_y
    return False


@helper
def gather_faces(
    solids: Outlines, panes: Outlines, scale: Scale, chunk: tuple[int, int], faces: Records
) -> tuple[int, np.uint64, bool]:
    """Write the faces that touch a chunk. Return their number or BUFFER_FULL, a hash, and whether glass is there."""
    count, signature = _append_faces(solids, False, scale, chunk, faces, 0)
    glass_signature = np.uint64(0)
    if count != BUFFER_FULL:
        count, glass_signature = _append_faces(panes, True, scale, chunk, faces, count)
    return count, hash_floats(signature, 0.0, 0.0, 0.0, 0.0) + glass_signature, glass_signature != 0


@kernel
def _append_faces(
    outlines: Outlines, is_glass: bool, scale: Scale, chunk: tuple[int, int], faces: Records, first: int
) -> tuple[int, np.uint64]:
    margin, side = _MARGIN * scale.cell, scale.chunk + 2 * _MARGIN * scale.cell
    left, top = chunk[0] * scale.chunk - margin, chunk[1] * scale.chunk - margin
    right, bottom = left + side, top + side
    signature, count, i = np.uint64(0), first, 0
    while i < len(outlines.bvh):
        node = outlines.bvh[i]
        if (node.left > right) | (node.right < left) | (node.top > bottom) | (node.bottom < top):
            i = node.skip
            continue
        if node.skip == i + 1:
            row, corners, before = outlines.rows[i], _corner_count(outlines, i, scale), count
            kind = PANE if is_glass else BLOCKER if outlines.mirrors[0] <= row < outlines.mirrors[1] else WALL
            p_x, p_y = _corner(outlines, i, corners, corners - 1)
            for index in range(corners):
                q_x, q_y = _corner(outlines, i, corners, index)
                is_near = min(p_x, q_x) <= right and max(p_x, q_x) >= left
                if is_near and min(p_y, q_y) <= bottom and max(p_y, q_y) >= top and (p_x != q_x or p_y != q_y):
                    if count == len(faces):
                        return BUFFER_FULL, signature
                    face = faces[count]
                    face.p_x, face.p_y, face.q_x, face.q_y, face.kind, face.row = p_x, p_y, q_x, q_y, kind, row
                    signature, count = hash_floats(signature, p_x, p_y, q_x, q_y), count + 1
                p_x, p_y = q_x, q_y
            if count > before or _contains(outlines, i, scale, left, top):
                color, is_lit = outlines.colors[row], _kind(outlines, i) != BOX and outlines.shapes[i].is_lit != 0
                signature = hash_floats(signature, color[0], color[1], color[2], 1.0 + 2 * kind + is_lit)
        i += 1
    return count, signature
