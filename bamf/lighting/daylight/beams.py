"""What the rays of one direction meet, on their way from the sky or on both sides of a mirror.

A beam is the rays that reach the region side by side, named by ray and depth as in outlines.py. One that a mirror
reflects has two legs. What the first leg meets is given to the second, on the same rays, at a depth far before the
mirror. So one envelope holds the shadows of both legs, and one list holds the panes of both.
"""

import math
from typing import NamedTuple

from bamf.lighting.daylight.edges import flipped_direction
from bamf.lighting.daylight.envelope import Gap, move_gap
from bamf.lighting.daylight.optics import MIRROR_CLEARANCE, NUDGE_X, NUDGE_Y
from bamf.lighting.daylight.outlines import (
    LightFrame,
    insert_run,
    light_frame,
    list_corners,
    may_be_reached,
    set_face,
)
from bamf.lighting.daylight.strips import add_crossing
from bamf.lighting.grid import SKIN, TexelGrid, TexelRect
from bamf.lighting.jit import BUFFER_FULL, Floats, Records, helper, kernel
from bamf.lighting.solids.indexed import IndexedShapes
from bamf.lighting.solids.rays import box_from, span_in_box
from bamf.lighting.solids.table import BOX, RING

# These depths are of rays that are stopped before they matter, and of the panes on a first leg.
DARK, _FIRST_LEG = -1e30, -1e29
# No ray that is DARK gets past this x or y, and every other does.
ANYWHERE = -1e20
_NARROWEST_BEAM = 1e-6


class Leg(NamedTuple):
    """One straight stretch of a beam. The mirror, if there is one, lies at `depth + slope * (ray - anchor)`."""

    frame: LightFrame
    anchor: float
    depth: float
    slope: float
    side: float  # 1 where the leg is deeper than the mirror, and -1 for a first leg, which ends there
    beam_anchor: float  # The leg's ray is the beam's `beam_anchor + beam_scale * (ray - anchor)`.
    beam_scale: float
    low: float  # the beam's first and last rays that cross the region
    high: float


@helper
def frame_of(x: float, y: float, grid: TexelGrid, region: TexelRect) -> LightFrame:
    """Return the frame of light that travels along (x, y) in the world."""
    dx, dy, flips_x, flips_y = flipped_direction(x, y, grid)
    return light_frame(grid, region, dx, dy, flips_x, flips_y)


@helper
def direct_leg(frame: LightFrame) -> Leg:
    """Return the one leg of the beam that comes straight from the sky."""
    return Leg(frame, 0.0, DARK, 0.0, 1.0, 0.0, 1.0, -frame.height * frame.dx, frame.width * frame.dy)


@helper
def mirror_surface(ends: Floats, dx: float, dy: float, skin: float) -> tuple[float, float, float, float, float, float]:
    """Return the two ends of the line that reflects light along (dx, dy), and the direction in which that leaves."""
    x1, y1, x2, y2 = ends[0], ends[1], ends[2], ends[3]
    length = max(math.sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1)), 1e-300)
    normal_x, normal_y = (y2 - y1) / length, (x1 - x2) / length
    towards = dx * normal_x + dy * normal_y
    clearance = -MIRROR_CLEARANCE if towards > 0 else MIRROR_CLEARANCE
    x, y = (normal_x * clearance + NUDGE_X) * skin, (normal_y * clearance + NUDGE_Y) * skin
    return x1 + x, y1 + y, x2 + x, y2 + y, dx - 2 * towards * normal_x, dy - 2 * towards * normal_y


@helper
def reflected_legs(ends: Floats, dx: float, dy: float, grid: TexelGrid, region: TexelRect) -> tuple[Leg, Leg]:
    """Return the legs to and from a mirror. Their `low` is not below their `high` if the beam misses the region."""
    x1, y1, x2, y2, out_x, out_y = mirror_surface(ends, dx, dy, SKIN * max(grid.texel_w, grid.texel_h))
    first, second = frame_of(dx, dy, grid, region), frame_of(out_x, out_y, grid, region)
    (in_ray, in_depth), (in_end, in_end_depth) = _placed(first, x1, y1), _placed(first, x2, y2)
    (ray, depth), (end, end_depth) = _placed(second, x1, y1), _placed(second, x2, y2)
    low, high = max(min(ray, end), -second.height * second.dx), min(max(ray, end), second.width * second.dy)
    in_width, width = in_end - in_ray, end - ray
    if min(abs(in_width), abs(width)) < _NARROWEST_BEAM:
        high = low
    return (
        Leg(first, in_ray, in_depth, (in_end_depth - in_depth) / in_width, -1.0, ray, width / in_width, low, high),
        Leg(second, ray, depth, (end_depth - depth) / width, 1.0, ray, 1.0, low, high),
    )


@helper
def is_behind_one_box(occluders: IndexedShapes, ends: Floats, directions: Floats, grid: TexelGrid) -> bool:
    """Return whether one box, such as a roof, hides a whole mirror from all the directions.

    A box is convex, so it does if it hides both ends from the two outermost.
    """
    skin = SKIN * max(grid.texel_w, grid.texel_h)
    first = mirror_surface(ends, directions[0, 0], directions[0, 1], skin)
    last = mirror_surface(ends, directions[-1, 0], directions[-1, 1], skin)
    i = 0 if first[:4] == last[:4] else len(occluders.bvh)  # Light may come to both its sides.
    while i < len(occluders.bvh):
        node, hides = occluders.bvh[i], True
        for index in (0, len(directions) - 1):
            dx, dy = directions[index, 0], directions[index, 1]
            for x, y in (first[0:2], first[2:4]):
                enters, leaves = span_in_box(box_from(node, x, y, 0.0), -dx, -dy, math.inf)
                hides &= enters < leaves
        if hides and node.skip == i + 1 and occluders.shapes.of_node[i].kind == BOX:
            return True
        i = i + 1 if hides else node.skip
    return False


@kernel
def follow_leg(
    indexed: IndexedShapes,
    are_panes: bool,
    leg: Leg,
    beam: LightFrame,
    faces: Records,
    gap: Gap,
    corners: Records,
    crossings: Records,
    count: int,
) -> tuple[Gap, int]:
    """Put the occluders that a leg reaches into the envelope `faces`, or else append its panes to `crossings`.

    Return the envelope's gap, and the new number of crossings or BUFFER_FULL. `corners` is scratch.
    """
    bvh, frame, skin = indexed.bvh, _nudged(leg.frame, SKIN if are_panes else 0.0), 0.0 if are_panes else SKIN
    i = 0
    while i < len(bvh):
        node = bvh[i]
        x1, x2 = node.left * frame.scale_x + frame.shift_x, node.right * frame.scale_x + frame.shift_x
        y1, y2 = node.top * frame.scale_y + frame.shift_y, node.bottom * frame.scale_y + frame.shift_y
        box = left, top, right, bottom = min(x1, x2) - skin, min(y1, y2) - skin, max(x1, x2) + skin, max(y1, y2) + skin
        one = _beam_ray(leg, left * frame.dy - bottom * frame.dx)
        other = _beam_ray(leg, right * frame.dy - top * frame.dx)
        start, end = max(min(one, other) - skin, leg.low), min(max(one, other) + skin, leg.high)
        if start >= end or not _is_partly_in_front(leg, box):
            i = node.skip
            continue
        gap = move_gap(faces, gap, start)
        x, y = (left, top) if leg.side > 0 else (ANYWHERE, ANYWHERE)
        if not may_be_reached(faces, gap, beam, start, end, x, y):
            i = node.skip
            continue
        if node.skip == i + 1:
            shape = indexed.shapes.of_node[i]
            size = list_corners(shape, indexed.shapes.vertices, frame, box, corners[: len(corners) // 2 - 1])
            if size == BUFFER_FULL or count + 4 * size + 4 > len(crossings):
                return gap, BUFFER_FULL
            if are_panes:
                size = size if shape.kind == RING else _close_loop(frame, box, corners, size)
                count = _add_pane(leg, i if leg.side > 0 else i + len(bvh), corners[:size], crossings, count)
            else:
                gap = _add_occluder(leg, beam, corners[:size], corners[-2:], faces, gap)
                if gap[0] == BUFFER_FULL:
                    return gap, BUFFER_FULL
        i += 1
    return gap, count


@helper
def _add_occluder(leg: Leg, beam: LightFrame, corners: Records, run: Records, faces: Records, gap: Gap) -> Gap:
    """Insert the part in front of the mirror of each edge that the light meets. `run` is scratch for two corners."""
    for i in range(len(corners) - 1):
        if corners[i].start <= corners[i + 1].start and gap[0] != BUFFER_FULL:
            ray, depth, end, end_depth, is_in_front = _part_of_edge(leg, corners[i : i + 2], 1.0)
            if is_in_front:
                set_face(run[0], ray, 0.0, depth if leg.side > 0 else DARK, 0.0)
                set_face(run[1], end, 0.0, end_depth if leg.side > 0 else DARK, 0.0)
                gap = insert_run(faces, gap, beam, run)
    return gap


@helper
def _add_pane(leg: Leg, pane: int, corners: Records, crossings: Records, count: int) -> int:
    """Append the edges by which light enters a pane, and those behind the mirror, which say if it starts inside."""
    for i in range(len(corners) - 1):
        enters = corners[i].start < corners[i + 1].start
        for side in (1.0, -1.0):
            ray, depth, end, end_depth, exists = _part_of_edge(leg, corners[i : i + 2], side)
            if exists and (enters if side > 0 else leg.side > 0) and max(ray, leg.low) < min(end, leg.high):
                if leg.side < 0:
                    depth = end_depth = _FIRST_LEG
                winding = 0 if side > 0 else 1 if enters else -1
                count = add_crossing(
                    crossings, count, ray, end, depth, (end_depth - depth) / (end - ray), pane, winding
                )
    return count


@helper
def _part_of_edge(leg: Leg, ends: Records, side: float) -> tuple[float, float, float, float, bool]:
    """Clip an edge to the front of the mirror, or with a `side` of -1 to its back.

    Return the beam's ray and the depth at each end, in the order of the rays, and whether any of the edge is left.
    """
    ray, depth, end, end_depth = ends[0].start, ends[0].depth, ends[1].start, ends[1].depth
    height, end_height = side * _height(leg, ray, depth), side * _height(leg, end, end_depth)
    if (height > 0) != (end_height > 0):
        along = height / (height - end_height)
        cut = ray + (end - ray) * along, depth + (end_depth - depth) * along
        ray, depth = (ray, depth) if height > 0 else cut
        end, end_depth = cut if height > 0 else (end, end_depth)
    ray, end, exists = _beam_ray(leg, ray), _beam_ray(leg, end), max(height, end_height) > 0
    return (ray, depth, end, end_depth, exists) if ray <= end else (end, end_depth, ray, depth, exists)


@helper
def _close_loop(frame: LightFrame, box: tuple[float, float, float, float], corners: Records, size: int) -> int:
    """Follow the near side of a box or a circle with its far side, which is the same turned half round."""
    x, y = box[0] + box[2], box[1] + box[3]
    ray, depth = x * frame.dy - y * frame.dx, x * frame.dx + y * frame.dy
    for i in range(size):
        set_face(corners[size + i], ray - corners[i].start, 0.0, depth - corners[i].depth, 0.0)
    # Rounding must not turn the two edges that join the sides into ones that light enters by.
    corners[size].start, corners[2 * size - 1].start = corners[size - 1].start, corners[0].start
    corners[2 * size] = corners[0]
    return 2 * size + 1


@helper
def _is_partly_in_front(leg: Leg, box: tuple[float, float, float, float]) -> bool:
    dx, dy = leg.frame.dx, leg.frame.dy
    x = box[2] if leg.side * (dx - leg.slope * dy) > 0 else box[0]
    y = box[3] if leg.side * (dy + leg.slope * dx) > 0 else box[1]
    return _height(leg, x * dy - y * dx, x * dx + y * dy) > 0


@helper
def _height(leg: Leg, ray: float, depth: float) -> float:
    """Return how far along its ray a point is in front of the mirror."""
    return leg.side * (depth - leg.depth - leg.slope * (ray - leg.anchor))


@helper
def _beam_ray(leg: Leg, ray: float) -> float:
    return leg.beam_anchor + leg.beam_scale * (ray - leg.anchor)


@helper
def _placed(frame: LightFrame, x: float, y: float) -> tuple[float, float]:
    """Return the ray and the depth of a point of the world."""
    x, y = x * frame.scale_x + frame.shift_x, y * frame.scale_y + frame.shift_y
    return x * frame.dy - y * frame.dx, x * frame.dx + y * frame.dy


@helper
def _nudged(frame: LightFrame, skin: float) -> LightFrame:
    x = frame.shift_x + math.copysign(NUDGE_X * skin, frame.scale_x)
    y = frame.shift_y + math.copysign(NUDGE_Y * skin, frame.scale_y)
    return LightFrame(frame.dx, frame.dy, frame.width, frame.height, frame.scale_x, frame.scale_y, x, y)
