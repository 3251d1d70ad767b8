"""The kernels that follow lines of sight from one eye by way of mirrors. Each mirror is a row (x1, y1, x2, y2)."""

import math

from bamf.lighting.jit import Floats, Records, helper, kernel
from bamf.lighting.solids.rays import NO_LAMP, first_hit
from bamf.lighting.solids.table import ShapeTable

# The columns of a line's second leg. It starts at the bend, and goes CLEAR times (DX, DY) before it meets a solid.
MIRROR, BEND_X, BEND_Y, DX, DY, CLEAR, LEG_COLUMNS = range(7)
NO_MIRROR = -1
_GAP = 4  # A bend is this many skins in front of its mirror, which is itself a solid.

_Point = tuple[float, float]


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
    """Write the second leg of each ray that has ended on a mirror. The two legs together go no farther than `limit`."""
    for index in range(len(mirrors)):
        mirror = mirrors[index]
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
def _cast(bvh: Records, shapes: ShapeTable | None, start: _Point, way: _Point, limit: float, skin: float) -> float:
    return first_hit(bvh, shapes, NO_LAMP, (start[0], start[1], way[0], way[1]), limit, skin, True)


@helper
def _put(leg: Floats, mirror: int, bend: _Point, way: _Point, clear: float) -> None:
    leg[MIRROR], leg[CLEAR] = mirror, clear
    leg[BEND_X], leg[BEND_Y] = bend
    leg[DX], leg[DY] = way
