"""The pass that splits a lamp afresh if a mirror or the outline of a pane cuts it, so that no emitter touches one."""

import math

from bamf.lighting.jit import BUFFER_FULL, Floats, Record, Records, helper, kernel
from bamf.lighting.lamps.clusters import (
    COARSE,
    FINE,
    NO_LINE,
    ClusterScratch,
    add_clusters_among_panes,
    are_clear_of,
    gather_faces,
)
from bamf.lighting.lamps.emitters import end_of_lamp
from bamf.lighting.lamps.legs import Frame, depth_in, frame_of
from bamf.lighting.lamps.shape_casters import nearest_on_edge
from bamf.lighting.lamps.slices import slice_disc
from bamf.lighting.solids.indexed import IndexedShapes
from bamf.lighting.solids.rays import NO_LAMP, is_in_solid

_SLICES_PER_RADIUS = 2  # Each costs as much as three whole lamps.
_MAX_SLICED = 3 * (2 * _SLICES_PER_RADIUS + 2)  # emitters
_SMALLEST_SLICED = 64  # in skins; the gap that slices leave at the line would take too much of a smaller lamp


@kernel
def split_at_optics(
    solids: IndexedShapes,
    panes: IndexedShapes,
    mirrors: Floats,
    lamps: Records,
    skin: float,
    given: Records,
    emitters: Records,
    scratch: ClusterScratch,
) -> int:
    """Copy the given emitters, or split their lamp afresh. Return the new number of emitters, or BUFFER_FULL.

    A lamp that is cut along one straight line is sliced, which is the more accurate. Any other is clustered.
    """
    first = count = 0
    while first < len(given):
        parts = given[first : end_of_lamp(given, first)]
        index, first, before = parts[0].lamp, first + len(parts), count
        lamp, faces = lamps[index], scratch.faces
        near, _ = gather_faces(panes.bvh, panes.shapes, lamp, NO_LAMP, skin, faces)
        if near == BUFFER_FULL or count + max(len(parts), _MAX_SLICED) > len(emitters):
            return BUFFER_FULL
        is_clear, line = are_clear_of(parts, lamp, faces[:near], skin), NO_LINE
        is_large = lamp.size >= _SMALLEST_SLICED * skin
        if is_large and (not is_clear or _is_cut(lamp, mirrors, skin)):
            more, _ = gather_faces(solids.bvh, solids.shapes, lamp, index, skin, faces[near:])
            if more == BUFFER_FULL:
                return BUFFER_FULL
            line = _only_line(lamp, faces[: near + more], skin)
        if line[2] != 0 or line[3] != 0:
            sliced = slice_disc((lamp.x, lamp.y, lamp.size, 1.0), line, _SLICES_PER_RADIUS, skin, emitters[before:])
            for i in range(before, before + sliced):
                emitters[count] = emitters[i]
                count += not is_in_solid(solids.bvh, solids.shapes, index, emitters[i].x, emitters[i].y)
        elif is_clear:
            for i in range(len(parts)):
                emitters[count] = parts[i]
                count += 1
        else:
            grain = FINE if is_large else COARSE
            count = add_clusters_among_panes(
                solids[:2], panes[:2], lamp, index, line, grain, skin, scratch, emitters, count
            )
            if count == BUFFER_FULL:
                return BUFFER_FULL
        for i in range(before, count):
            emitters[i].lamp = index
    return count


@helper
def _is_cut(lamp: Record, mirrors: Floats, skin: float) -> bool:
    is_cut = False
    for i in range(len(mirrors)):
        p_x, p_y, q_x, q_y = mirrors[i, 0], mirrors[i, 1], mirrors[i, 2], mirrors[i, 3]
        x, y = nearest_on_edge(p_x - lamp.x, p_y - lamp.y, q_x - lamp.x, q_y - lamp.y)
        is_cut |= math.sqrt(x * x + y * y) < lamp.size + 2 * skin
    return is_cut


@helper
def _only_line(lamp: Record, faces: Floats, skin: float) -> Frame:
    """Return the line on which lie all the faces that cut a lamp, or NO_LINE. Faces are relative to its centre."""
    line = NO_LINE
    for i in range(len(faces)):
        p_x, p_y, q_x, q_y, radius = faces[i, 0], faces[i, 1], faces[i, 2], faces[i, 3], faces[i, 4]
        x, y = nearest_on_edge(p_x, p_y, q_x, q_y)
        # The end of a wall of no thickness is a face of no length, and lies on the wall's own line.
        is_point = p_x == q_x and p_y == q_y and radius == 0
        if is_point or abs(math.sqrt(x * x + y * y) - radius) >= lamp.size + 2 * skin:
            continue
        if radius > 0:
            return NO_LINE
        if line[2] == 0 and line[3] == 0:
            line = frame_of(faces[i], 0.0, 0.0)
        if max(abs(depth_in(line, p_x, p_y)), abs(depth_in(line, q_x, q_y))) > skin / 8:
            return NO_LINE
    return line[0] + lamp.x, line[1] + lamp.y, line[2], line[3]
