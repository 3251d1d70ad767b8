"""Queries of the solids along a ray or at a point. Solids are inflated by a skin, which closes their joins."""

import math

from bamf.lighting.jit import Floats, Record, Records, helper, kernel
from bamf.lighting.solids.table import BOX, RING, ROUND, ShapeTable

# Where a query takes a lamp's index, this stands for something that ignores no solid.
NO_LAMP = -1

# A line of sight's skin is this fraction of its largest coordinate, which is 64 times what rounding loses.
_SIGHT_SKIN = 2.0**-47
# Each end of a line of sight is cut short by this many skins, so that a point on a face is not inside its solid.
_SIGHT_TRIM = 1024

Offsets = tuple[float, float, float, float]  # of a box's left, top, right and bottom from a ray's start


@helper
def box_from(node: Record, x: float, y: float, skin: float) -> Offsets:
    """Return a node's bounding box, inflated by the skin, as offsets from a point."""
    return node.left - skin - x, node.top - skin - y, node.right + skin - x, node.bottom + skin - y


@helper
def span_in_box(box: Offsets, dx: float, dy: float, limit: float) -> tuple[float, float]:
    """Return the multiples of (dx, dy), from 0 to `limit`, at which a ray from the origin enters a box and leaves it.

    This is the slab method. A ray that misses the box leaves before it enters.
    """
    per_x, per_y = 1 / (dx if dx else 1e-300), 1 / (dy if dy else 1e-300)  # The compiler lifts these out of loops.
    left, top, right, bottom = box[0] * per_x, box[1] * per_y, box[2] * per_x, box[3] * per_y
    return max(min(left, right), min(top, bottom), 0.0), min(max(left, right), max(top, bottom), limit)


@helper
def is_ignored(shapes: ShapeTable, node: int, lamp: int) -> bool:
    """Return whether a lamp ignores the solid at a node of the BVH."""
    is_listed = False
    if 0 <= lamp < len(shapes.ignored):
        for i in range(shapes.ignored.shape[1]):
            is_listed |= shapes.ignored[lamp, i] == shapes.of_node[node].tag
    return is_listed


@helper
def edge_of(shape: Record, vertices: Floats, index: int) -> tuple[float, float, float, float]:
    """Return the two ends of the edge of a ring that starts at the vertex `index`."""
    after = index + 1 if index + 1 < shape.end else shape.first
    return vertices[index, 0], vertices[index, 1], vertices[after, 0], vertices[after, 1]


@helper
def contains(shape: Record, vertices: Floats, x: float, y: float) -> bool:
    """Return whether a solid contains a point of its bounding box. Rings are tested by the even-odd rule."""
    if shape.kind == ROUND:
        return bool((x - shape.x) * (x - shape.x) + (y - shape.y) * (y - shape.y) < shape.radius * shape.radius)
    if shape.kind == BOX or shape.end - shape.first < 3:
        return bool(shape.kind == BOX)
    is_inside = False
    for index in range(shape.first, shape.end):
        p_x, p_y, q_x, q_y = edge_of(shape, vertices, index)
        if (p_y > y) != (q_y > y) and x < p_x + (y - p_y) / (q_y - p_y) * (q_x - p_x):
            is_inside = not is_inside
    return is_inside


@helper
def is_in_solid(bvh: Records, shapes: ShapeTable, lamp: int, x: float, y: float) -> bool:
    """Return whether a point is inside a solid that a lamp does not ignore, and is not in one of its holes."""
    i = depth = 0
    while i < len(bvh):
        node = bvh[i]
        if not (node.left <= x <= node.right and node.top <= y <= node.bottom):
            i = node.skip
            continue
        if (
            node.skip == i + 1
            and not is_ignored(shapes, i, lamp)
            and contains(shapes.of_node[i], shapes.vertices, x, y)
        ):
            depth += -1 if shapes.of_node[i].is_hole else 1
        i += 1
    return depth > 0


@helper
def first_hit(
    bvh: Records,
    shapes: ShapeTable | None,
    lamp: int,
    ray: tuple[float, float, float, float],
    limit: float,
    skin: float,
    is_sight: bool,
) -> float:
    """Cast the ray (x, y, dx, dy), and return how far it goes before it hits a solid, or else `limit`.

    Distances are in multiples of (dx, dy). With an infinite limit it only matters whether the ray escapes, so this is
    an any-hit query and the result need not be the nearest hit.

    A ray of sight is stopped by every solid. Any other is a shadow ray, which leads towards a light and so can leave a
    lit solid.
    """
    x, y, dx, dy = ray
    i = 0
    while i < len(bvh):
        node = bvh[i]
        enters, leaves = span_in_box(box_from(node, x, y, skin), dx, dy, limit)
        if enters >= leaves:
            i = node.skip
            continue
        if node.skip == i + 1:
            if shapes is not None:
                shape = shapes.of_node[i]
                if is_ignored(shapes, i, lamp):
                    enters = math.inf
                elif is_sight and enters == 0 and is_in_solid(bvh, shapes, lamp, x, y):
                    pass
                elif shape.kind == RING:
                    enters = _hit_ring(shape, shapes.vertices, ray, skin, is_sight)
                elif shape.kind == ROUND:
                    enters = _hit_round(shape, ray, skin, is_sight)
            if limit == math.inf and enters < limit:
                return enters
            limit = min(limit, enters)
        i += 1
    return limit


@helper
def _hit_ring(
    shape: Record, vertices: Floats, ray: tuple[float, float, float, float], skin: float, is_sight: bool
) -> float:
    """Return where a ray first crosses an edge, or infinity. Each edge is widened across the ray by the skin."""
    x, y, dx, dy = ray
    square = dx * dx + dy * dy
    slack, nearest = skin * math.sqrt(square), math.inf
    for index in range(shape.first, shape.end):
        p_x, p_y, q_x, q_y = edge_of(shape, vertices, index)
        p_aside, q_aside = dx * (p_y - y) - dy * (p_x - x), dx * (q_y - y) - dy * (q_x - x)
        p_ahead, q_ahead = dx * (p_x - x) + dy * (p_y - y), dx * (q_x - x) + dy * (q_y - y)
        if is_sight and p_aside < q_aside:
            p_aside, q_aside, p_ahead, q_ahead = q_aside, p_aside, q_ahead, p_ahead
        if p_aside >= q_aside and p_aside > -slack and q_aside < slack:
            ahead = p_ahead + (q_ahead - p_ahead) * (p_aside + slack) / (p_aside - q_aside + 2 * slack)
            if is_sight and p_aside < slack and q_aside > -slack and max(p_ahead, q_ahead) >= 0:
                ahead = max(min(p_ahead, q_ahead), 0.0)  # The ray runs along the edge.
            if ahead >= 0:
                nearest = min(nearest, ahead / square)
    return nearest


@helper
def _hit_round(shape: Record, ray: tuple[float, float, float, float], skin: float, is_sight: bool) -> float:
    """Return where a ray first meets a circle, or infinity."""
    x, y, dx, dy = ray
    length, radius = math.sqrt(dx * dx + dy * dy), shape.radius + skin
    ahead, aside = (
        (dx * (shape.x - x) + dy * (shape.y - y)) / length,
        (dx * (shape.y - y) - dy * (shape.x - x)) / length,
    )
    if abs(aside) >= radius:
        return math.inf
    half_chord = math.sqrt((radius - aside) * (radius + aside))
    if ahead + half_chord < 0 or (ahead < half_chord and shape.is_lit and not is_sight):
        return math.inf
    return float(max(ahead - half_chord, 0.0) / length)


@kernel
def is_line_clear(bvh: Records, shapes: ShapeTable | None, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Return whether no solid lies between two points, apart from those that lamp 0 ignores."""
    dx, dy = to_x - x, to_y - y
    skin = _SIGHT_SKIN * max(abs(x), abs(y), abs(to_x), abs(to_y), 1e-100)
    length, trim = math.sqrt(dx * dx + dy * dy), _SIGHT_TRIM * skin
    # A point sees itself if it is in the open or on a face, so that a short step along one of the axes is clear.
    is_point = length <= 2 * trim
    dx, dy, length = (1.0, 0.0, trim) if is_point else (dx / length, dy / length, length - 2 * trim)
    for _ in range(4 if is_point else 1):
        if first_hit(bvh, shapes, 0, (x + dx * trim, y + dy * trim, dx, dy), length, skin, True) == length:
            return True
        dx, dy = -dy, dx
    return False
