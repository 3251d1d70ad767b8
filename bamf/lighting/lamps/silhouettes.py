"""The walk round a ring or a circle that finds which of its parts shadow an emitter, and makes casters of them."""

import math

from bamf.lighting.jit import Floats, Record, Records, helper
from bamf.lighting.lamps.horizon import antumbra_sectors, find_sectors, is_hidden, occlude_horizon_by_plane
from bamf.lighting.lamps.shape_casters import CHAIN, can_extend_chain, init_chain, init_ellipse, is_narrow
from bamf.lighting.solids.rays import edge_of
from bamf.lighting.solids.table import ROUND

# These say how much of the emitter is in front of an edge.
_NONE, _PART, _WHOLE = range(3)


@helper
def add_shape_casters(
    shape: Record,
    vertices: Floats,
    emitter: Record,
    limit: tuple[float, float],
    skin: float,
    casters: Records,
    horizon: Floats,
) -> bool:
    """Append those of a solid's casters that the horizon does not hide, and return whether they had room.

    Edges are clipped to `limit`, on either side of the emitter along each axis, so that a huge one costs no precision.
    An edge with a NaN at either end casts nothing, so a ring can stand for several open runs of edges.
    """
    if emitter.end_shape + max(shape.end - shape.first, 1) > len(casters):
        return False
    per_x, per_y = 1 / emitter.half_w, 1 / emitter.half_h
    if shape.kind == ROUND:
        x, y, radius = (shape.x - emitter.x) * per_x, (shape.y - emitter.y) * per_y, shape.radius + skin
        init_ellipse(casters[emitter.end_shape], x, y, radius * per_x, radius * per_y, shape.is_lit != 0)
        _keep_if_seen(emitter, casters, horizon)
        return True
    edges = 0  # in the chain that is being built
    # Starting at an edge that faces away keeps the ring's first corner from breaking a chain.
    start = _first_turned_away(shape, vertices, emitter)
    for step in range(shape.end - shape.first + 1):
        facing, is_joined = _NONE, False
        p_x = p_y = q_x = q_y = 0.0
        points = casters[min(emitter.end_shape, len(casters) - 1)].points
        if step < shape.end - shape.first:
            index = start + step if start + step < shape.end else start + step - shape.end + shape.first
            p_x, p_y, q_x, q_y = edge_of(shape, vertices, index)
            p_x, p_y = (p_x - emitter.x) * per_x, (p_y - emitter.y) * per_y
            q_x, q_y = (q_x - emitter.x) * per_x, (q_y - emitter.y) * per_y
            facing = _facing(p_x, p_y, q_x, q_y)
        if facing != _NONE and (max(abs(p_x), abs(q_x)) > limit[0] or max(abs(p_y), abs(q_y)) > limit[1]):
            p_x, p_y, q_x, q_y = _clipped(p_x, p_y, q_x, q_y, limit)
            facing = _NONE if p_x == q_x and p_y == q_y else facing
        if edges > 0 and facing == _WHOLE and points[edges, 0] == p_x and points[edges, 1] == p_y:
            is_joined = can_extend_chain(points, edges, q_x, q_y)
        if edges and not is_joined:
            _finish_chain(emitter, abs(edges), skin, casters, horizon)
            edges = 0
        if facing != _NONE:
            points = casters[emitter.end_shape].points
            points[edges, 0], points[edges, 1], points[edges + 1, 0], points[edges + 1, 1] = p_x, p_y, q_x, q_y
            edges = edges + 1 if facing == _WHOLE else -1  # Nothing may join a grazed edge.
    return True


@helper
def _first_turned_away(shape: Record, vertices: Floats, emitter: Record) -> int:
    """Return the first vertex of an edge that has the emitter's centre behind it, or else the ring's first."""
    for index in range(shape.first, shape.end):
        p_x, p_y, q_x, q_y = edge_of(shape, vertices, index)
        if (q_x - p_x) * (emitter.y - p_y) < (q_y - p_y) * (emitter.x - p_x):
            return index
    return int(shape.first)


@helper
def _facing(p_x: float, p_y: float, q_x: float, q_y: float) -> int:
    dx, dy = q_x - p_x, q_y - p_y
    turn = p_x * dy - p_y * dx
    return _PART if turn * turn < dx * dx + dy * dy else _WHOLE if turn > 0 else _NONE


@helper
def _clipped(
    p_x: float, p_y: float, q_x: float, q_y: float, limit: tuple[float, float]
) -> tuple[float, float, float, float]:
    """Clip an edge to a box round the origin, by the Liang-Barsky method. One that misses it becomes a point."""
    start, end = 0.0, 1.0
    for origin, step, side in ((p_x, q_x - p_x, limit[0]), (p_y, q_y - p_y, limit[1])):
        per_step = 1 / (step if step else 1e-300)
        low, high = (-side - origin) * per_step, (side - origin) * per_step
        start, end = max(start, min(low, high)), min(end, max(low, high))
    if start >= end:
        return 0.0, 0.0, 0.0, 0.0
    dx, dy = q_x - p_x, q_y - p_y
    return p_x + start * dx, p_y + start * dy, q_x - (1 - end) * dx, q_y - (1 - end) * dy


@helper
def _finish_chain(emitter: Record, edges: int, skin: float, casters: Records, horizon: Floats) -> None:
    """Make a caster of the chain that was being built. Its ends move apart by the skin, across the rays of light."""
    caster = casters[emitter.end_shape]
    for corner, side in ((0, -skin), (edges, skin)):
        x, y = caster.points[corner, 0] * emitter.half_w, caster.points[corner, 1] * emitter.half_h
        turn = side / math.sqrt(x * x + y * y)
        caster.points[corner, 0] -= turn * y / emitter.half_w
        caster.points[corner, 1] += turn * x / emitter.half_h
    caster.edges = edges
    init_chain(caster)
    caster.skin = skin / max(emitter.half_w, emitter.half_h) if caster.kind == CHAIN else 0.0
    _keep_if_seen(emitter, casters, horizon)


@helper
def _keep_if_seen(emitter: Record, casters: Records, horizon: Floats) -> None:
    caster = casters[emitter.end_shape]
    find_sectors(caster)
    if not is_hidden(horizon, caster):
        occlude_horizon_by_plane(horizon, caster)
        emitter.end_shape += 1


@helper
def count_narrow(shape_casters: Records) -> int:
    """Count the narrow casters that may hide a second span in the middle, since an earlier one shares a sector."""
    count = taken = 0
    for i in range(len(shape_casters)):
        if is_narrow(shape_casters[i]):
            sectors = antumbra_sectors(shape_casters[i])
            count, taken = count + ((sectors & taken) != 0), taken | sectors
    return count
