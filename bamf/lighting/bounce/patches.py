"""Patches: the exposed parts of faces, cut wherever they meet another face or the side of a cell."""

import math

from bamf.lighting.bounce.faces import crossing, gather_faces, is_buried
from bamf.lighting.bounce.layout import (
    ALBEDO,
    BLOCKER,
    CELLS,
    DONE,
    LAMPLIGHT,
    MOVING,
    PANE,
    READ_WITHIN,
    SCRATCH_FULL,
    SITES_FULL,
    STILL,
    USED_SITES,
    WALL,
    Outlines,
    Scale,
    Tables,
    add_site,
    chunk_slot,
)
from bamf.lighting.jit import BUFFER_FULL, Floats, Record, Records, helper, kernel

Window = tuple[int, int, int, int]  # the first and the last column and row of some chunks: (left, top, right, bottom)


@kernel
def cut_patches(
    tables: Tables,
    solids: Outlines,
    panes: Outlines,
    scale: Scale,
    window: Window,
    version: int,
    now: int,
    faces: Records,
    cuts: Floats,
) -> int:
    """Cut each chunk of the window whose geometry has changed, or that is not in the table."""
    for row in range(window[1], window[3] + 1):
        for column in range(window[0], window[2] + 1):
            chunk = tables.chunks[chunk_slot(column, row)]
            is_kept = chunk.cut_at != 0 and chunk.column == column and chunk.row == row
            if is_kept and chunk.version == version:
                continue
            count, signature, has_glass = gather_faces(solids, panes, scale, (column, row), faces)
            if count == BUFFER_FULL:
                return SCRATCH_FULL
            if not is_kept or chunk.signature != signature:
                first = tables.used[USED_SITES]
                for index in range(count):
                    if not _cut_face(tables, solids, scale, column, row, faces[:count], faces[index], cuts):
                        return SITES_FULL
                chunk.column, chunk.row, chunk.signature, chunk.has_glass = column, row, signature, has_glass
                chunk.first_patch, chunk.end_patch, chunk.first_trapezoid = first, tables.used[USED_SITES], -1
                chunk.cut_at, chunk.lamp_signatures[STILL], chunk.lamp_signatures[MOVING] = now, 0, 0
                for near_row in range(row - scale.rings, row + scale.rings + 1):
                    for near_column in range(column - scale.rings, column + scale.rings + 1):
                        tables.chunks[chunk_slot(near_column, near_row)].near_cut_at = now
            chunk.version = version
    return DONE


@helper
def insert_sorted(values: Floats, count: int, value: float) -> int:
    """Put a value among the first `count`, which are in order, and return their new number."""
    at = count
    while at > 0 and values[at - 1] > value:
        values[at] = values[at - 1]
        at -= 1
    values[at] = value
    return count + 1


@helper
def _cut_face(
    tables: Tables, solids: Outlines, scale: Scale, column: int, row: int, faces: Records, face: Record, cuts: Floats
) -> bool:
    """Add the patches of one face that lie in a chunk, and return whether they had room."""
    dx, dy = face.q_x - face.p_x, face.q_y - face.p_y
    cuts[0], cuts[1], count = 0.0, 1.0, 2
    for line in range(CELLS + 1):
        for cell, start, change in ((column * CELLS, face.p_x, dx), (row * CELLS, face.p_y, dy)):
            along = ((cell + line) * scale.cell - start) / change
            if 0 < along < 1:
                count = insert_sorted(cuts, count, along)
    for other in range(len(faces)):
        along = crossing((face.p_x, face.p_y, face.q_x, face.q_y), faces[other], scale.tolerance)
        if 0 < along < 1:
            count = insert_sorted(cuts, count, along)
    if tables.used[USED_SITES] + count > len(tables.sites):
        return False
    length, start = math.sqrt(dx * dx + dy * dy), 0.0
    normal_x, normal_y = -dy / length, dx / length
    for index in range(1, count):
        end = cuts[index]
        if (end - start) * length <= scale.tolerance:
            continue
        p_x, p_y, q_x, q_y = face.p_x + start * dx, face.p_y + start * dy, face.p_x + end * dx, face.p_y + end * dy
        x, y, start = (p_x + q_x) / 2, (p_y + q_y) / 2, end
        # A patch on the side of a cell belongs to the cell that it faces.
        x, y = x + normal_x * scale.tolerance, y + normal_y * scale.tolerance
        across, down = math.floor(x / scale.cell) - column * CELLS, math.floor(y / scale.cell) - row * CELLS
        if not (0 <= across < CELLS and 0 <= down < CELLS) or is_buried(solids, scale, x, y):
            continue
        site = add_site(tables, x + normal_x * scale.lift, y + normal_y * scale.lift, normal_x, normal_y)
        is_dark = face.kind == WALL and _is_in_crack(faces, scale, tables.sites[site], q_x - p_x, q_y - p_y)
        kind = BLOCKER if is_dark else face.kind
        tables.sites[site].chunk, tables.sites[site].cell = chunk_slot(column, row), down * CELLS + across
        patch = tables.patches[site]
        patch.p_x, patch.p_y, patch.q_x, patch.q_y, patch.kind = p_x, p_y, q_x, q_y, kind
        for channel in range(3):
            tables.colors[ALBEDO, site, channel] = solids.colors[face.row, channel] if kind == WALL else 0
            tables.colors[LAMPLIGHT, site, channel] = 0
            tables.sites[site].lamplight[STILL, channel] = tables.sites[site].lamplight[MOVING, channel] = 0
    return True


@helper
def _is_in_crack(faces: Records, scale: Scale, site: Record, dx: float, dy: float) -> bool:
    """Return whether a face is so near a patch that its light would be read on the far side of that face."""
    up_x, up_y, half_x, half_y = site.normal_x * scale.lift, site.normal_y * scale.lift, dx * READ_WITHIN, dy * READ_WITHIN
    upwards = site.x - up_x, site.y - up_y, site.x + up_x, site.y + up_y
    along = site.x - half_x, site.y - half_y, site.x + half_x, site.y + half_y
    for index in range(len(faces)):
        for line in (upwards, along):
            if 0 <= crossing(line, faces[index], 0.0) <= 1 and faces[index].kind != PANE:
                return True
    return False
