"""The emitters of a lamp that a ring or a circle may cut into, as discs that touch no solid.

The lamp is covered with samples, and those in the open are split into clusters, as in a BSP tree. Each cluster is then
replaced by the disc of the same weight, centroid and variance, or by the largest that fits there.
"""

import math
from typing import NamedTuple

import numpy as np

from bamf.geometry import sin_cos
from bamf.lighting.jit import BUFFER_FULL, Floats, Ints, Record, Records, helper
from bamf.lighting.lamps.emitters import disc_radius, share_out
from bamf.lighting.lamps.shape_casters import nearest_on_edge
from bamf.lighting.solids.bvh import overlaps
from bamf.lighting.solids.rays import NO_LAMP, edge_of, is_ignored, is_in_solid
from bamf.lighting.solids.table import BOX, RING, ShapeTable

NO_LINE = 0.0, 0.0, 0.0, 0.0

_SAMPLES = MAX_CLUSTERS = 512
_GOLDEN_ANGLE = 180 * (3 - math.sqrt(5))
# Vogel's spiral covers the unit disc evenly.
_SPIRAL = np.array([np.multiply(sin_cos(n * _GOLDEN_ANGLE), math.sqrt((n + 0.5) / _SAMPLES)) for n in range(_SAMPLES)])
# A cluster is split if its disc would have to shrink below this fraction of its size, unless it has too few samples.
_MIN_FIT = 0.85
# Each is the most samples that a cluster may have, and the number that is too few to split for a better fit.
Grain = tuple[int, int]
COARSE, FINE = (_SAMPLES, 64), (48, 20)
# These are gaps in skins. The first keeps samples from the solids, and the second keeps emitters from them.
_SAMPLE_GAP, EMITTER_GAP = 2.0, 1.5


class ClusterScratch(NamedTuple):
    """The scratch arrays for splitting a lamp. Positions are relative to the lamp's centre."""

    faces: Floats  # (x1, y1, x2, y2, radius) of each nearby edge, whose radius is 0, or circle, whose ends are equal
    samples: Floats
    ends: Ints  # a stack of the ends of the clusters that are waiting, which lie one after another in `samples`

    @classmethod
    def for_faces(cls, count: int) -> "ClusterScratch":
        return cls(np.empty((count, 5)), np.empty((_SAMPLES, 2)), np.empty(_SAMPLES + 1, np.int64))


@helper
def gather_faces(
    bvh: Records, shapes: ShapeTable, lamp: Record, index: int, skin: float, faces: Floats
) -> tuple[int, bool]:
    """List the faces near a lamp. Return their number or BUFFER_FULL, and whether any shape there is not a box."""
    reach = 2 * (disc_radius(lamp, skin) + skin)
    count, has_shapes = 0, False
    i = 0
    while i < len(bvh):
        node, shape = bvh[i], shapes.of_node[i]
        if not overlaps(node, lamp.x - reach, lamp.y - reach, lamp.x + reach, lamp.y + reach):
            i = node.skip
            continue
        if node.skip == i + 1 and not is_ignored(shapes, i, index):
            has_shapes |= shape.kind != BOX
            for k in range(4 if shape.kind == BOX else max(shape.end - shape.first, 1)):
                if count == len(faces):
                    return BUFFER_FULL, True
                p_x, p_y, q_x, q_y = shape.x, shape.y, shape.x, shape.y
                if shape.kind == RING:
                    p_x, p_y, q_x, q_y = edge_of(shape, shapes.vertices, shape.first + k)
                elif shape.kind == BOX:
                    p_x, q_x = node.right if k == 0 else node.left, node.left if k == 1 else node.right
                    p_y, q_y = node.bottom if k == 2 else node.top, node.top if k == 3 else node.bottom
                face = faces[count]
                face[0], face[1], face[2], face[3] = p_x - lamp.x, p_y - lamp.y, q_x - lamp.x, q_y - lamp.y
                face[4] = shape.radius
                count += _clearance(faces[count : count + 1], 0.0, 0.0) < reach
        i += 1
    return count, has_shapes


@helper
def are_clear_of(emitters: Records, lamp: Record, faces: Floats, skin: float) -> bool:
    """Return whether a lamp's emitters are sure to touch none of some faces near it."""
    for i in range(len(emitters)):
        e = emitters[i]
        if _clearance(faces, e.x - lamp.x, e.y - lamp.y) < max(e.half_w, e.half_h) + EMITTER_GAP * skin:
            return False
    return True


@helper
def add_clusters_among_panes(
    solids: tuple[Records, ShapeTable],
    panes: tuple[Records, ShapeTable],
    lamp: Record,
    index: int,
    line: tuple[float, float, float, float],
    grain: Grain,
    skin: float,
    scratch: ClusterScratch,
    emitters: Records,
    count: int,
) -> int:
    """Do as `add_clusters` does, but also keep the emitters off the outlines of panes, and off a line.

    The line is its point nearest the lamp and its unit normal, or else NO_LINE.
    """
    faces, (x, y, normal_x, normal_y) = scratch.faces, line
    x, y, far = x - lamp.x, y - lamp.y, 2 * disc_radius(lamp, skin)
    for column, value in enumerate(
        (x + far * normal_y, y - far * normal_x, x - far * normal_y, y + far * normal_x, 0.0)
    ):
        faces[0, column] = value
    listed = int(normal_x != 0 or normal_y != 0)
    for turn in range(2):
        bvh, shapes = panes if turn else solids
        found, _ = gather_faces(bvh, shapes, lamp, NO_LAMP if turn else index, skin, faces[listed:])
        if found == BUFFER_FULL:
            return BUFFER_FULL
        listed += found
    return add_clusters(solids[0], solids[1], lamp, index, grain, skin, faces[:listed], scratch, emitters, count)


@helper
def add_clusters(
    bvh: Records,
    shapes: ShapeTable,
    lamp: Record,
    index: int,
    grain: Grain,
    skin: float,
    faces: Floats,
    scratch: ClusterScratch,
    emitters: Records,
    count: int,
) -> int:
    """Write the emitters of the lamp at `index`, from `count` on, and return the new count, or BUFFER_FULL."""
    size, first = disc_radius(lamp, skin), count
    samples, ends, (most, few) = scratch.samples, scratch.ends, grain
    if count == len(emitters):
        return BUFFER_FULL
    if _clearance(faces, 0.0, 0.0) >= size + _SAMPLE_GAP * skin:
        _set_disc(emitters[count], lamp.x, lamp.y, size, 1.0)
        return count + (not is_in_solid(bvh, shapes, index, lamp.x, lamp.y))
    start = end = 0
    for n in range(_SAMPLES):
        x, y = _SPIRAL[n, 0] * size, _SPIRAL[n, 1] * size
        if _clearance(faces, x, y) >= _SAMPLE_GAP * skin and not is_in_solid(
            bvh, shapes, index, lamp.x + x, lamp.y + y
        ):
            samples[end, 0], samples[end, 1] = x, y
            end += 1
    ends[0], depth = end, int(end > 0)
    while depth:
        cluster = samples[start : ends[depth - 1]]
        x, y, spread, axis_x, axis_y = _moments(cluster)
        spread = min(math.sqrt(spread * spread + size * size / _SAMPLES), size)  # Each sample has an area of its own.
        is_open = not is_in_solid(bvh, shapes, index, lamp.x + x, lamp.y + y)
        room = _clearance(faces, x, y) - EMITTER_GAP * skin if is_open else 0.0
        # A centroid in a solid says nothing about what the samples can see.
        before = _split_at_a_circle(cluster, faces, x, y) if is_open else 0
        if before == len(cluster):  # The cluster curves round the circle, and has its centroid inside.
            before, room = 0, 0.0
        elif is_open and not before:
            before = _split_at_a_face(cluster, faces, x, y)
        if not before and (room < skin / 4 or len(cluster) > (few if room < _MIN_FIT * spread else most)):
            before = _partition(cluster, x, y, axis_x, axis_y)
        if 0 < before < len(cluster):
            ends[depth] = start + before
            depth += 1
            continue
        if count == len(emitters):
            return BUFFER_FULL
        if room >= skin / 4:
            _set_disc(emitters[count], lamp.x + x, lamp.y + y, min(spread, room), len(cluster) / _SAMPLES)
            count += 1
        start, depth = start + len(cluster), depth - 1
    if size > lamp.size:
        share_out(emitters, first, count)
    return count


@helper
def _set_disc(emitter: Record, x: float, y: float, radius: float, weight: float) -> None:
    emitter.x, emitter.y, emitter.half_w, emitter.half_h, emitter.weight = x, y, radius, radius, weight


@helper
def _clearance(faces: Floats, x: float, y: float) -> float:
    """Return the distance from a point to the nearest face."""
    nearest = math.inf
    for i in range(len(faces)):
        dx, dy = nearest_on_edge(faces[i, 0] - x, faces[i, 1] - y, faces[i, 2] - x, faces[i, 3] - y)
        nearest = min(nearest, abs(math.sqrt(dx * dx + dy * dy) - faces[i, 4]))
    return nearest


@helper
def _moments(cluster: Floats) -> tuple[float, float, float, float, float]:
    """Return a cluster's centroid, the radius of a disc with the same variance, and a vector along its long axis."""
    x = y = xx = xy = yy = 0.0
    for i in range(len(cluster)):
        x, y = x + cluster[i, 0], y + cluster[i, 1]
    x, y = x / len(cluster), y / len(cluster)
    for i in range(len(cluster)):
        dx, dy = cluster[i, 0] - x, cluster[i, 1] - y
        xx, xy, yy = xx + dx * dx, xy + dx * dy, yy + dy * dy
    # The long axis is the eigenvector of the covariance with the larger eigenvalue.
    excess = abs(xx - yy) / 2 + math.sqrt((xx - yy) * (xx - yy) / 4 + xy * xy) + 1e-9 * (xx + yy)
    axis_x, axis_y = (excess, xy) if xx > yy else (xy, excess)
    return x, y, math.sqrt(2 * (xx + yy) / len(cluster)), axis_x, axis_y


@helper
def _split_at_a_face(cluster: Floats, faces: Floats, x: float, y: float) -> int:
    """Partition a cluster along an edge that hides some of it from (x, y), or return 0 if none does."""
    for i in range(len(faces)):
        p_x, p_y, q_x, q_y = faces[i, 0] - x, faces[i, 1] - y, faces[i, 2] - x, faces[i, 3] - y
        if p_x * q_y < p_y * q_x:
            p_x, p_y, q_x, q_y = q_x, q_y, p_x, p_y
        hidden = 0
        for k in range(len(cluster)):
            dx, dy = cluster[k, 0] - x, cluster[k, 1] - y
            is_behind = (q_x - p_x) * (dy - p_y) < (q_y - p_y) * (dx - p_x)
            hidden += is_behind & (p_x * dy >= p_y * dx) & (q_x * dy <= q_y * dx)
        # An emitter costs as much as a whole lamp, which is too much for a sliver.
        if hidden > _SAMPLES // 256:
            return _partition(cluster, p_x + x, p_y + y, q_y - p_y, p_x - q_x)
    return 0


@helper
def _split_at_a_circle(cluster: Floats, faces: Floats, x: float, y: float) -> int:
    """Move to the front the samples that the outline of a round pane parts from (x, y), and count them."""
    for i in range(len(faces)):
        circle, parted = faces[i], 0
        for k in range(len(cluster) if circle[4] > 0 else 0):
            if _is_in_circle(circle, cluster[k, 0], cluster[k, 1]) != _is_in_circle(circle, x, y):
                _swap(cluster, k, parted)
                parted += 1
        if parted:
            return parted
    return 0


@helper
def _is_in_circle(circle: Floats, x: float, y: float) -> bool:
    dx, dy = x - circle[0], y - circle[1]
    return bool(dx * dx + dy * dy < circle[4] * circle[4])


@helper
def _partition(cluster: Floats, x: float, y: float, normal_x: float, normal_y: float) -> int:
    """Move to the front the samples that are before the line through (x, y) with that normal, and count them."""
    before = 0
    for i in range(len(cluster)):
        if (cluster[i, 0] - x) * normal_x + (cluster[i, 1] - y) * normal_y < 0:
            _swap(cluster, i, before)
            before += 1
    return before


@helper
def _swap(samples: Floats, i: int, k: int) -> None:
    for axis in range(2):
        samples[i, axis], samples[k, axis] = samples[k, axis], samples[i, axis]
