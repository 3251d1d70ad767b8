"""The kernels that follow lines of sight from one eye by way of mirrors. Each mirror is a row (x1, y1, x2, y2)."""

import math

from bamf.lighting.jit import Floats, Record, Records, helper, kernel
from bamf.lighting.solids.rays import NO_LAMP, first_hit
from bamf.lighting.solids.table import BOX, ShapeTable

# The columns of a line's second leg. It starts at the bend, and goes CLEAR times (DX, DY) before it meets a solid.
MIRROR, BEND_X, BEND_Y, DX, DY, CLEAR, LEG_COLUMNS = range(7)
NO_MIRROR = -1
_GAP = 4  # A bend is this many skins in front of its mirror, which is itself a solid.
_PIECE = 0.5  # A mirror is culled in pieces of about this length.

_Point = tuple[float, float]


@kernel
def cull_mirrors(
    bvh: Records, shapes: ShapeTable | None, mirrors: Floats, eye: _Point, skin: float, kept: Floats
) -> int:
    """List the mirrors that an eye may see, less any ends that it surely cannot, and return their number."""
    count = 0
    for index in range(len(mirrors)):
        mirror = mirrors[index]
        (along_x, along_y), (out_x, out_y), length = _axes(mirror, eye)
        x, y = mirror[0] + _GAP * skin * out_x, mirror[1] + _GAP * skin * out_y
        if _is_behind_a_box(bvh, shapes, eye, (x, y), (x + length * along_x, y + length * along_y)):
            continue
        pieces, first, last = int(length / _PIECE) + 1, length, 0.0
        for piece in range(pieces):
            start, end = length * piece / pieces, length * (piece + 1) / pieces
            ends = (x + start * along_x, y + start * along_y), (x + end * along_x, y + end * along_y)
            if not _is_behind_a_box(bvh, shapes, eye, ends[0], ends[1]):
                first, last = min(first, start), end
        if first < last:
            kept[count, 0], kept[count, 1] = mirror[0] + first * along_x, mirror[1] + first * along_y
            kept[count, 2], kept[count, 3] = mirror[0] + last * along_x, mirror[1] + last * along_y
            count += 1
    return count


@kernel
def aim_by_mirror(
    bvh: Records, shapes: ShapeTable | None, mirrors: Floats, eye: _Point, points: Floats, skin: float, legs: Floats
) -> None:
    """Write, for each point, the second leg that gets nearest to it after a clear first leg. `legs` starts empty."""
    for index in range(len(mirrors)):
        mirror = mirrors[index]
        (along_x, along_y), (out_x, out_y), length = _axes(mirror, eye)
        eye_along = (eye[0] - mirror[0]) * along_x + (eye[1] - mirror[1]) * along_y
        eye_out = (eye[0] - mirror[0]) * out_x + (eye[1] - mirror[1]) * out_y
        for point in range(len(points)):
            x, y, leg = points[point, 0], points[point, 1], legs[point]
            out = (x - mirror[0]) * out_x + (y - mirror[1]) * out_y
            if out <= 0 or eye_out <= 0 or leg[CLEAR] == 1:
                continue
            along = (x - mirror[0]) * along_x + (y - mirror[1]) * along_y
            along = eye_along + (along - eye_along) * eye_out / (eye_out + out)
            if not 0 <= along <= length:
                continue
            bend_x = mirror[0] + along * along_x + _GAP * skin * out_x
            bend_y = mirror[1] + along * along_y + _GAP * skin * out_y
            if _cast(bvh, shapes, eye, (bend_x - eye[0], bend_y - eye[1]), 1.0, skin) < 1:
                continue
            dx, dy = x - bend_x, y - bend_y
            clear = _cast(bvh, shapes, (bend_x, bend_y), (dx, dy), 1.0, skin)
            shortfall = (1 - clear) * math.hypot(dx, dy)
            if leg[MIRROR] == NO_MIRROR or shortfall < (1 - leg[CLEAR]) * math.hypot(leg[DX], leg[DY]):
                _put(leg, index, (bend_x, bend_y), (dx, dy), clear)


@kernel
def reflect_rays(
    bvh: Records,
    shapes: ShapeTable | None,
    mirrors: Floats,
    eye: _Point,
    directions: Floats,
    lengths: Floats,
    limit: float,
    skin: float,
    legs: Floats,
) -> None:
    """Write the second leg of each unit ray that has ended on a mirror. The two together go no farther than `limit`."""
    for index in range(len(mirrors)):
        mirror = mirrors[index]
        nearest_x = min(max(eye[0], min(mirror[0], mirror[2])), max(mirror[0], mirror[2]))
        nearest_y = min(max(eye[1], min(mirror[1], mirror[3])), max(mirror[1], mirror[3]))
        if max(abs(nearest_x - eye[0]), abs(nearest_y - eye[1])) > limit:
            continue
        (along_x, along_y), (out_x, out_y), length = _axes(mirror, eye)
        for ray in range(len(directions)):
            dx, dy = directions[ray, 0], directions[ray, 1]
            x, y = eye[0] + dx * lengths[ray] - mirror[0], eye[1] + dy * lengths[ray] - mirror[1]
            along, inward = x * along_x + y * along_y, -(dx * out_x + dy * out_y)
            is_on_it = abs(x * out_x + y * out_y) < _GAP * skin and 0 <= along <= length
            if is_on_it and inward > 0 and lengths[ray] < limit:
                bend = (
                    mirror[0] + along * along_x + _GAP * skin * out_x,
                    mirror[1] + along * along_y + _GAP * skin * out_y,
                )
                onward = dx + 2 * inward * out_x, dy + 2 * inward * out_y
                _put(legs[ray], index, bend, onward, _cast(bvh, shapes, bend, onward, limit - lengths[ray], skin))


@helper
def _axes(mirror: Floats, eye: _Point) -> tuple[_Point, _Point, float]:
    """Return the unit vectors along a mirror and out of it towards an eye, and its length."""
    length = math.hypot(mirror[2] - mirror[0], mirror[3] - mirror[1])
    x, y = (mirror[2] - mirror[0]) / length, (mirror[3] - mirror[1]) / length
    side = math.copysign(1, x * (eye[1] - mirror[1]) - y * (eye[0] - mirror[0]))
    return (x, y), (-y * side, x * side), length


@helper
def _is_behind_a_box(bvh: Records, shapes: ShapeTable | None, eye: _Point, one: _Point, other: _Point) -> bool:
    """Return whether a single box hides two points. Its shadow is convex, so it then hides all between them."""
    i = 0
    while i < len(bvh):
        node = bvh[i]
        if not (_crosses(node, eye, one) and _crosses(node, eye, other)):
            i = node.skip
            continue
        is_box = node.skip == i + 1
        if shapes is not None:
            is_box = is_box and shapes.of_node[i].kind == BOX
        if is_box:
            return True
        i += 1
    return False


@helper
def _crosses(box: Record, start: _Point, end: _Point) -> bool:
    dx, dy = end[0] - start[0], end[1] - start[1]
    per_x, per_y = 1 / (dx if dx else 1e-300), 1 / (dy if dy else 1e-300)
    left, right = (box.left - start[0]) * per_x, (box.right - start[0]) * per_x
    top, bottom = (box.top - start[1]) * per_y, (box.bottom - start[1]) * per_y
    return bool(max(min(left, right), min(top, bottom), 0.0) < min(max(left, right), max(top, bottom), 1.0))


@helper
def _cast(bvh: Records, shapes: ShapeTable | None, start: _Point, way: _Point, limit: float, skin: float) -> float:
    return first_hit(bvh, shapes, NO_LAMP, (start[0], start[1], way[0], way[1]), limit, skin, True)


@helper
def _put(leg: Floats, mirror: int, bend: _Point, way: _Point, clear: float) -> None:
    leg[MIRROR], leg[CLEAR] = mirror, clear
    leg[BEND_X], leg[BEND_Y] = bend
    leg[DX], leg[DY] = way
