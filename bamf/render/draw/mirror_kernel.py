"""The kernels that follow lines of sight from one eye, straight and by mirror. A mirror is a row (x1, y1, x2, y2)."""

import math

from bamf.geometry.masks import Mask
from bamf.lighting.jit import Floats, Record, Records, helper, kernel
from bamf.lighting.solids.rays import NO_LAMP, box_from, first_hit, span_in_box
from bamf.lighting.solids.table import BOX, ShapeTable

# The columns of a line's second leg. It starts at the bend, and goes CLEAR times (DX, DY) before it meets a solid.
MIRROR, BEND_X, BEND_Y, DX, DY, CLEAR, LEG_COLUMNS = range(7)
NO_MIRROR = _NO_BOX = -1
_GAP = 4  # A bend is this many skins in front of its mirror, which is itself a solid.
_PIECE = 0.5  # A mirror is culled in pieces of about this length.

_Point = tuple[float, float]
_Axes = tuple[_Point, _Point, float]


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
        if _box_hiding(bvh, shapes, eye, (x, y), (x + length * along_x, y + length * along_y)) != _NO_BOX:
            continue
        pieces, first, last = int(length / _PIECE) + 1, length, 0.0
        for piece in range(pieces):
            start, end = length * piece / pieces, length * (piece + 1) / pieces
            ends = (x + start * along_x, y + start * along_y), (x + end * along_x, y + end * along_y)
            if _box_hiding(bvh, shapes, eye, ends[0], ends[1]) == _NO_BOX:
                first, last = min(first, start), end
        if first < last:
            kept[count, 0], kept[count, 1] = mirror[0] + first * along_x, mirror[1] + first * along_y
            kept[count, 2], kept[count, 3] = mirror[0] + last * along_x, mirror[1] + last * along_y
            count += 1
    return count


@kernel
def mark_seen(
    bvh: Records,
    shapes: ShapeTable | None,
    mirrors: Floats | None,
    eye: _Point,
    skin: float,
    groups: Floats,
    seen: Mask,
    looks_straight: bool,
) -> None:
    """Set `seen` for each group of points that has one in sight. Those that are set already are passed over.

    The groups are shaped (groups, points, columns), and the first two columns are x and y. Unless it
    `looks_straight`, only the mirrors count.
    """
    box = _NO_BOX
    for group in range(len(groups) if looks_straight else 0):
        for index in range(groups.shape[1]):
            if seen[group]:
                break
            point = groups[group, index, 0], groups[group, index, 1]
            seen[group], box = _is_clear(bvh, shapes, eye, point, skin, box)
    if mirrors is not None:
        for index in range(len(mirrors)):
            _mark_shown(bvh, shapes, mirrors[index], eye, skin, groups, seen)


@kernel
def aim_by_mirror(
    bvh: Records, shapes: ShapeTable | None, mirrors: Floats, eye: _Point, points: Floats, skin: float, legs: Floats
) -> None:
    """Write, for each point, the second leg that gets nearest to it after a clear first leg. `legs` starts empty."""
    for index in range(len(mirrors)):
        mirror = mirrors[index]
        axes = _axes(mirror, eye)
        for point in range(len(points)):
            x, y, leg = points[point, 0], points[point, 1], legs[point]
            is_reflected, bend = _bend_between(mirror, axes, eye, (x, y), skin)
            if not is_reflected or _cast(bvh, shapes, eye, (bend[0] - eye[0], bend[1] - eye[1]), 1.0, skin) < 1:
                continue
            dx, dy = x - bend[0], y - bend[1]
            clear = _cast(bvh, shapes, bend, (dx, dy), 1.0, skin)
            shortfall = (1 - clear) * math.hypot(dx, dy)
            if leg[MIRROR] == NO_MIRROR or shortfall < (1 - leg[CLEAR]) * math.hypot(leg[DX], leg[DY]):
                _put(leg, index, bend, (dx, dy), clear)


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
def _mark_shown(
    bvh: Records, shapes: ShapeTable | None, mirror: Floats, eye: _Point, skin: float, groups: Floats, seen: Mask
) -> None:
    axes, near_box, far_box = _axes(mirror, eye), _NO_BOX, _NO_BOX
    for group in range(len(groups)):
        for index in range(groups.shape[1]):
            if seen[group]:
                break
            point = groups[group, index, 0], groups[group, index, 1]
            is_shown, bend = _bend_between(mirror, axes, eye, point, skin)
            if is_shown:
                is_shown, far_box = _is_clear(bvh, shapes, bend, point, skin, far_box)
            if is_shown:
                seen[group], near_box = _is_clear(bvh, shapes, eye, bend, skin, near_box)


@helper
def _is_clear(
    bvh: Records, shapes: ShapeTable | None, start: _Point, end: _Point, skin: float, box: int
) -> tuple[bool, int]:
    """Return whether a line is clear, and the box to try first for the next. One box usually blocks many in a row."""
    if box != _NO_BOX and _crosses(bvh[box], start, end):
        return False, box
    if _cast(bvh, shapes, start, (end[0] - start[0], end[1] - start[1]), 1.0, skin) == 1:
        return True, box
    return False, _box_hiding(bvh, shapes, start, end, end)


@helper
def _axes(mirror: Floats, eye: _Point) -> _Axes:
    """Return the unit vectors along a mirror and out of it towards an eye, and its length."""
    length = math.hypot(mirror[2] - mirror[0], mirror[3] - mirror[1])
    x, y = (mirror[2] - mirror[0]) / length, (mirror[3] - mirror[1]) / length
    side = math.copysign(1, x * (eye[1] - mirror[1]) - y * (eye[0] - mirror[0]))
    return (x, y), (-y * side, x * side), length


@helper
def _bend_between(mirror: Floats, axes: _Axes, eye: _Point, point: _Point, skin: float) -> tuple[bool, _Point]:
    """Return whether a mirror would show a point to an eye if nothing were between, and where the line would bend."""
    (along_x, along_y), (out_x, out_y), length = axes
    eye_x, eye_y, x, y = eye[0] - mirror[0], eye[1] - mirror[1], point[0] - mirror[0], point[1] - mirror[1]
    near, far = eye_x * out_x + eye_y * out_y, x * out_x + y * out_y
    along = (eye_x * along_x + eye_y * along_y) * far + (x * along_x + y * along_y) * near
    if near <= 0 or far <= 0 or not 0 <= along <= length * (near + far):
        return False, eye
    along, gap = along / (near + far), _GAP * skin
    return True, (mirror[0] + along * along_x + gap * out_x, mirror[1] + along * along_y + gap * out_y)


@helper
def _box_hiding(bvh: Records, shapes: ShapeTable | None, eye: _Point, one: _Point, other: _Point) -> int:
    """Return the node of a box that hides two points, or _NO_BOX. Its shadow is convex, so it hides all between."""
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
            return i
        i += 1
    return _NO_BOX


@helper
def _crosses(box: Record, start: _Point, end: _Point) -> bool:
    enters, leaves = span_in_box(box_from(box, start[0], start[1], 0.0), end[0] - start[0], end[1] - start[1], 1.0)
    return enters < leaves


@helper
def _cast(bvh: Records, shapes: ShapeTable | None, start: _Point, way: _Point, limit: float, skin: float) -> float:
    return first_hit(bvh, shapes, NO_LAMP, (start[0], start[1], way[0], way[1]), limit, skin, True)


@helper
def _put(leg: Floats, mirror: int, bend: _Point, way: _Point, clear: float) -> None:
    leg[MIRROR], leg[CLEAR] = mirror, clear
    leg[BEND_X], leg[BEND_Y] = bend
    leg[DX], leg[DY] = way
