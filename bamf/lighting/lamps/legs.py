"""The casters on one leg of the light's path, for mirrors and for glass.

A path by way of a mirror is unfolded into a straight line from the lamp's image. On its second leg, from the mirror, it
meets the parts of shapes that lie in front of the mirror. On its first leg it meets the reflections of the same parts.

Shapes are cut in the mirror's frame, where a point is a distance along the mirror's line and a depth in front of it.
"""

import math
from typing import NamedTuple

import numpy as np

from bamf.geometry import sin_cos
from bamf.lighting.jit import Floats, Record, Records, helper
from bamf.lighting.lamps.casters import CASTER, init_caster
from bamf.lighting.lamps.emitters import SECTORS, emitter_reach
from bamf.lighting.lamps.horizon import find_sectors, is_hidden
from bamf.lighting.lamps.shape_casters import AROUND
from bamf.lighting.lamps.silhouettes import add_shape_casters
from bamf.lighting.solids.indexed import IndexedShapes
from bamf.lighting.solids.rays import contains, is_ignored
from bamf.lighting.solids.table import BOX, RING, ROUND, SHAPE

# A depth in front of the mirror is multiplied by its leg, to unfold the path. Direct light has one leg and no mirror.
TO_MIRROR, DIRECT, FROM_MIRROR = -1, 0, 1

_MIN_SIDES, _MAX_SIDES = 32, 1024
_CIRCLE = np.array([sin_cos(360 * n / _MAX_SIDES) for n in range(_MAX_SIDES)])
_ARC_ERROR = 32  # A circle that the mirror's line cuts becomes a polygon that is within this many skins of it.

Frame = tuple[float, float, float, float]  # a point on a mirror's line, and the unit normal towards its front


class LegScratch(NamedTuple):
    """The scratch arrays for cutting one shape at a time."""

    box: Records  # one CASTER
    shape: Records  # one SHAPE, for what is left
    corners: Floats  # the whole shape's, in the mirror's frame
    outline: Floats  # the vertices of what is left, in which a NaN parts two runs of edges
    crossings: Floats  # where the shape's edges cross the mirror's line
    horizon: Floats  # the solids'
    pane_horizon: Floats  # that, brought in by the edges of one pane

    @classmethod
    def for_corners(cls, count: int) -> "LegScratch":
        count = max(count, _MAX_SIDES)
        corners, outline, horizons = np.empty((count, 2)), np.empty((5 * count, 2)), np.empty((2, SECTORS))
        return cls(np.empty(1, CASTER), np.zeros(1, SHAPE), corners, outline, np.empty(count), *horizons)


@helper
def depth_in(frame: Frame, x: float, y: float) -> float:
    return (x - frame[0]) * frame[2] + (y - frame[1]) * frame[3]


@helper
def distance_along(frame: Frame, x: float, y: float) -> float:
    return (y - frame[1]) * frame[2] - (x - frame[0]) * frame[3]


@helper
def to_world(frame: Frame, along: float, depth: float) -> tuple[float, float]:
    return frame[0] + depth * frame[2] - along * frame[3], frame[1] + depth * frame[3] + along * frame[2]


@helper
def reflected(frame: Frame, x: float, y: float) -> tuple[float, float]:
    depth = depth_in(frame, x, y)
    return x - 2 * depth * frame[2], y - 2 * depth * frame[3]


@helper
def frame_of(ends: Floats, x: float, y: float) -> Frame:
    """Return a frame for either side of the line through two ends, which starts at its point nearest (x, y)."""
    # Dividing by the longer side first makes the normal of a level or upright line exact.
    longer = max(abs(ends[2] - ends[0]), abs(ends[3] - ends[1]))
    dx, dy = (ends[2] - ends[0]) / longer, (ends[3] - ends[1]) / longer
    length = math.sqrt(dx * dx + dy * dy)
    frame = ends[0], ends[1], dy / length, -dx / length
    x, y = to_world(frame, distance_along(frame, x, y), 0.0)
    return x, y, frame[2], frame[3]


@helper
def add_leg(
    indexed: IndexedShapes,
    lamp: Record,
    lamp_index: int,
    emitter: Record,
    frame: Frame,
    leg: int,
    skin: float,
    scratch: LegScratch,
    casters: Records,
) -> bool:
    """Append the casters on one leg that `scratch.horizon` does not hide, from `emitter.end_shape` on.

    Solids bring the horizon in, and panes do not. Return whether the casters had room.
    """
    (bvh, shapes, colors), (reach, limit) = indexed, emitter_reach(emitter, lamp)
    is_glass, horizon = len(colors) > 0, scratch.horizon
    source = reflected(frame, emitter.x, emitter.y) if leg != DIRECT else (emitter.x, emitter.y)
    i = 0
    while i < len(bvh):
        node, shape, first = bvh[i], shapes.of_node[i], emitter.end_shape
        if not _may_shadow(node, emitter, frame, leg, reach, limit, skin, scratch.box[0], horizon):
            i = node.skip
            continue
        if node.skip == i + 1 and not is_ignored(shapes, i, lamp_index):
            if first == len(casters):
                return False
            is_in_box = node.left < source[0] < node.right and node.top < source[1] < node.bottom
            if is_glass and leg != FROM_MIRROR and is_in_box and contains(shape, shapes.vertices, source[0], source[1]):
                _init_around(casters[first])
                emitter.end_shape += 1
            else:
                _cut(node, shape, shapes.vertices, emitter, frame, leg, skin, is_glass, scratch)
                for sector in range(SECTORS if is_glass else 0):
                    scratch.pane_horizon[sector] = horizon[sector]
                # Panes have no skin, so that two that touch do not overlap.
                growth, hiding = (0.0, scratch.pane_horizon) if is_glass else (skin, horizon)
                if not add_shape_casters(scratch.shape[0], scratch.outline, emitter, limit, growth, casters, hiding):
                    return False
            for k in range(first, emitter.end_shape if is_glass else first):
                casters[k].pane = 2 * i + (leg == FROM_MIRROR)
                for channel in range(3):
                    casters[k].color[channel] = colors[i, channel]
        i += 1
    return True


@helper
def append_edge(frame: Frame, p: tuple[float, float], q: tuple[float, float], outline: Floats, count: int) -> int:
    """Append an edge in the mirror's frame to an outline of `count` vertices, and return its new count."""
    x, y = to_world(frame, p[0], p[1])
    if not count or outline[count - 1, 0] != x or outline[count - 1, 1] != y:
        if count:
            outline[count, 0] = outline[count, 1] = math.nan
            count += 1
        outline[count, 0], outline[count, 1] = x, y
        count += 1
    outline[count, 0], outline[count, 1] = to_world(frame, q[0], q[1])
    return count + 1


@helper
def finish_outline(shape: Record, outline: Floats, count: int) -> None:
    """Make a ring of an outline. Its last vertex joins its first only if they are the same point."""
    if count and outline[0, 0] == outline[count - 1, 0] and outline[0, 1] == outline[count - 1, 1]:
        count -= 1
    elif count:
        outline[count, 0] = outline[count, 1] = math.nan
        count += 1
    shape.kind, shape.first, shape.end = RING, 0, count


@helper
def _may_shadow(
    node: Record,
    emitter: Record,
    frame: Frame,
    leg: int,
    reach: float,
    limit: tuple[float, float],
    skin: float,
    caster: Record,
    horizon: Floats,
) -> bool:
    """Return whether something in a node's box may be in front of the mirror, within reach and not hidden."""
    x, y = (node.left + node.right) / 2, (node.top + node.bottom) / 2
    half_w, half_h, normal_x, normal_y = x - node.left, y - node.top, abs(frame[2]), abs(frame[3])
    if leg != DIRECT and depth_in(frame, x, y) + normal_x * half_w + normal_y * half_h <= skin:
        return False
    if leg == TO_MIRROR:
        x, y = reflected(frame, x, y)
        cosine, sine = abs(normal_x * normal_x - normal_y * normal_y), 2 * normal_x * normal_y
        half_w, half_h = cosine * half_w + sine * half_h, sine * half_w + cosine * half_h
    x, y, half_w, half_h = x - emitter.x, y - emitter.y, half_w + skin, half_h + skin
    if max(abs(x) - half_w, abs(y) - half_h) >= reach:
        return False
    left, right = max((x - half_w) / emitter.half_w, -limit[0]), min((x + half_w) / emitter.half_w, limit[0])
    top, bottom = max((y - half_h) / emitter.half_h, -limit[1]), min((y + half_h) / emitter.half_h, limit[1])
    if max(left, -right, top, -bottom) <= 1:
        return True
    init_caster(caster, left, top, right, bottom)
    find_sectors(caster)
    return not is_hidden(horizon, caster)


@helper
def _init_around(caster: Record) -> None:
    caster.kind, caster.edges = AROUND, 0
    caster.first_sector, caster.last_sector = SECTORS, 2 * SECTORS - 1


@helper
def _cut(
    node: Record,
    shape: Record,
    vertices: Floats,
    emitter: Record,
    frame: Frame,
    leg: int,
    skin: float,
    is_glass: bool,
    scratch: LegScratch,
) -> None:
    """Write into the scratch shape and outline what a leg meets of one shape, unfolded.

    The cut is left open, since a ray that reaches it has already crossed an edge on its way to the mirror. Only a pane
    tints that ray again, and so is closed on the second leg.
    """
    cut, corners, outline, crossings = scratch.shape[0], scratch.corners, scratch.outline, scratch.crossings
    if shape.kind == ROUND and (leg == DIRECT or depth_in(frame, shape.x, shape.y) >= shape.radius):
        cut.kind, cut.first, cut.end, cut.radius = ROUND, 0, 0, shape.radius
        cut.is_lit = shape.is_lit if leg != TO_MIRROR else 0
        cut.x, cut.y = reflected(frame, shape.x, shape.y) if leg == TO_MIRROR else (shape.x, shape.y)
        return
    sides = _list_corners(node, shape, vertices, emitter, frame, skin, corners)
    for k in range(sides):
        along, depth = (
            distance_along(frame, corners[k, 0], corners[k, 1]),
            depth_in(frame, corners[k, 0], corners[k, 1]),
        )
        # A face on which the mirror lies must count as behind it, however it is rounded.
        corners[k, 0], corners[k, 1] = along, 0.0 if leg != DIRECT and abs(depth) <= skin else depth
    count = crossed = 0
    # A reflection turns a ring inside out, and walking it backwards undoes that. A lit solid is left inside out, which
    # makes it an unlit one: light that enters it ends there, and is not reflected by a mirror on its far face.
    unfold = -1.0 if leg == TO_MIRROR else 1.0
    step = sides - 1 if leg == TO_MIRROR and not (shape.is_lit or shape.is_hole) else 1
    for k in range(sides):
        start, end = k * step % sides, (k + 1) * step % sides
        p, q = (corners[start, 0], corners[start, 1]), (corners[end, 0], corners[end, 1])
        if leg != DIRECT and max(p[1], q[1]) <= 0:
            continue
        if leg != DIRECT and min(p[1], q[1]) <= 0:
            behind, before = (p, q) if p[1] <= 0 else (q, p)
            along = behind[0] + (before[0] - behind[0]) * (behind[1] / (behind[1] - before[1]))
            p, q = ((along, 0.0), q) if p[1] <= 0 else (p, (along, 0.0))
            _insert_in_order(crossings, crossed, along)
            crossed += 1
        count = append_edge(frame, (p[0], p[1] * unfold), (q[0], q[1] * unfold), outline, count)
    for k in range(0, crossed if is_glass and leg == FROM_MIRROR else 0, 2):
        count = append_edge(frame, (crossings[k], 0.0), (crossings[k + 1], 0.0), outline, count)
    finish_outline(cut, outline, count)


@helper
def _list_corners(
    node: Record, shape: Record, vertices: Floats, emitter: Record, frame: Frame, skin: float, corners: Floats
) -> int:
    """Write the corners of a box, a ring or a polygon that stands for a circle, and return their number."""
    if shape.kind == BOX:
        for k in range(4):
            corners[k, 0], corners[k, 1] = node.left if k < 2 else node.right, node.bottom if 0 < k < 3 else node.top
        return 4
    if shape.kind == RING:
        for k in range(shape.end - shape.first):
            corners[k, 0], corners[k, 1] = vertices[shape.first + k, 0], vertices[shape.first + k, 1]
        return int(shape.end - shape.first)
    sides = _MIN_SIDES
    while sides < _MAX_SIDES and shape.radius * math.pi * math.pi > 2 * _ARC_ERROR * skin * sides * sides:
        sides *= 2
    # The polygon goes round the circle, so that it leaks nothing, unless it could then touch the emitter.
    outer = shape.radius / math.sqrt((1 + _CIRCLE[_MAX_SIDES // sides, 1]) / 2)
    x, y = reflected(frame, emitter.x, emitter.y)
    apart = math.sqrt((x - shape.x) * (x - shape.x) + (y - shape.y) * (y - shape.y))
    is_near = shape.radius < apart < outer + max(emitter.half_w, emitter.half_h) + 2 * skin
    radius = shape.radius if is_near else outer
    for k in range(sides):
        sine, cosine = _CIRCLE[k * (_MAX_SIDES // sides), 0], _CIRCLE[k * (_MAX_SIDES // sides), 1]
        corners[k, 0], corners[k, 1] = shape.x + radius * (-sine if shape.is_lit else sine), shape.y + radius * cosine
    return sides


@helper
def _insert_in_order(values: Floats, count: int, value: float) -> None:
    while count and values[count - 1] > value:
        values[count] = values[count - 1]
        count -= 1
    values[count] = value
