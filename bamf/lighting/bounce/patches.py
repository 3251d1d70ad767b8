"""Patches: the exposed parts of faces, cut wherever they meet another face or the side of a cell."""

import math

from bamf.lighting.bounce.faces import Segment, crossing, gap_to_box, gather_faces, is_buried, square_distance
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
    USED_PATCHES,
    USED_SITES,
    WALL,
    Outlines,
    Scale,
    Tables,
    add_site,
    chunk_slot,
)
from bamf.lighting.jit import BUFFER_FULL, Floats, Record, Records, helper, kernel

Box = tuple[float, float, float, float]  # left, top, right and bottom
Window = tuple[int, int, int, int]  # the first and the last column and row of some chunks: (left, top, right, bottom)

_CLEARANCE = 4  # Light that is read fewer skins than this from a face could have come through it.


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
            is_kept = chunk.changed_at != 0 and chunk.column == column and chunk.row == row
            if is_kept and chunk.version == version:
                continue
            count, signature, has_glass = gather_faces(solids, panes, scale, (column, row), faces)
            if count == BUFFER_FULL:
                return SCRATCH_FULL
            if not is_kept or chunk.signature != signature:
                first = end = tables.used[USED_PATCHES]
                for index in range(count):
                    end = _cut_face(tables, solids, scale, column, row, faces[:count], faces[index], cuts, end)
                    if end == BUFFER_FULL or tables.used[USED_SITES] + end - first > len(tables.sites):
                        return SITES_FULL
                chunk.column, chunk.row, tables.used[USED_PATCHES] = column, row, end
                # The tint of a ray is not in the patches, so nothing is kept of a chunk with glass.
                keeps_sites = is_kept and not (has_glass or chunk.has_glass)
                if _give_sites(tables, solids, scale, chunk, first, end, keeps_sites):
                    _note_change(tables, scale, chunk, now)
                chunk.signature, chunk.has_glass, chunk.first_trapezoid = signature, has_glass, -1
                chunk.lamp_signatures[STILL] = chunk.lamp_signatures[MOVING] = 0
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
    tables: Tables,
    solids: Outlines,
    scale: Scale,
    column: int,
    row: int,
    faces: Records,
    face: Record,
    cuts: Floats,
    first: int,
) -> int:
    """Write a face's patches in a chunk, from the index `first` on. Return the index after the last, or BUFFER_FULL.

    Until a patch has a site, that field holds the row of its solid.
    """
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
    if first + count > len(tables.patches):
        return BUFFER_FULL
    length, start, at = math.sqrt(dx * dx + dy * dy), 0.0, first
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
        patch, at = tables.patches[at], at + 1
        patch.p_x, patch.p_y, patch.q_x, patch.q_y = p_x, p_y, q_x, q_y
        patch.site, patch.cell = face.row, down * CELLS + across
        patch.kind = BLOCKER if face.kind == WALL and _is_in_crack(faces, scale, patch) else face.kind
    return at


@helper
def _site_of(patch: Record, scale: Scale) -> tuple[float, float, float, float]:
    """Return the place and the normal of a patch's site."""
    dx, dy = patch.q_x - patch.p_x, patch.q_y - patch.p_y
    length = math.sqrt(dx * dx + dy * dy)
    normal_x, normal_y = -dy / length, dx / length
    return patch.p_x + dx / 2 + normal_x * scale.lift, patch.p_y + dy / 2 + normal_y * scale.lift, normal_x, normal_y


@helper
def _is_in_crack(faces: Records, scale: Scale, patch: Record) -> bool:
    """Return whether a face is so near a patch that its light would be read in that face or beyond it."""
    x, y, normal_x, normal_y = _site_of(patch, scale)
    up_x, up_y = normal_x * (scale.lift - scale.tolerance), normal_y * (scale.lift - scale.tolerance)
    half_x, half_y = (patch.q_x - patch.p_x) * READ_WITHIN, (patch.q_y - patch.p_y) * READ_WITHIN
    upright, level = (x - up_x, y - up_y, x + up_x, y + up_y), (x - half_x, y - half_y, x + half_x, y + half_y)
    far = abs(half_x) + abs(half_y) + 2 * scale.lift
    for index in range(len(faces)):
        face = faces[index]
        if face.kind == PANE or gap_to_box(face, x, y) > far:
            continue
        if 0 <= crossing(upright, face, 0.0) <= 1 or 0 <= crossing(level, face, 0.0) <= 1:
            return True
        if _square_gap(level, (face.p_x, face.p_y, face.q_x, face.q_y)) < (_CLEARANCE * scale.skin) ** 2:
            return True
    return False


@helper
def _square_gap(a: Segment, b: Segment) -> float:
    """Return the square of the distance between two segments that do not cross."""
    from_a = min(square_distance(b, a[0], a[1]), square_distance(b, a[2], a[3]))
    return min(from_a, square_distance(a, b[0], b[1]), square_distance(a, b[2], b[3]))


@helper
def _give_sites(
    tables: Tables, solids: Outlines, scale: Scale, chunk: Record, first: int, end: int, keeps_sites: bool
) -> bool:
    """Make some patches a chunk's own. Those that it had before keep their sites, and so all links to and from them.

    Return whether any patch has come or gone. If so, set the chunk's `change` to the box round those.
    """
    patches, old, old_end = tables.patches, chunk.first_patch, chunk.end_patch if keeps_sites else chunk.first_patch
    box = (math.inf, math.inf, -math.inf, -math.inf) if keeps_sites else (-math.inf, -math.inf, math.inf, math.inf)
    for at in range(first, end):
        patch, row, match = patches[at], patches[at].site, old
        while match < old_end and not _is_same(patches[match], patch):
            match += 1
        if match < old_end:
            for gone in range(old, match):
                box = _widened(box, patches[gone])
            patch.site, old = patches[match].site, match + 1
        else:
            x, y, normal_x, normal_y = _site_of(patch, scale)
            patch.site, box = add_site(tables, x, y, normal_x, normal_y), _widened(box, patch)
        site = tables.patch_sites[patch.site]
        site.chunk, site.patch = chunk_slot(chunk.column, chunk.row), at
        for channel in range(3):
            tables.colors[ALBEDO, patch.site, channel] = solids.colors[row, channel] if patch.kind == WALL else 0
            tables.colors[LAMPLIGHT, patch.site, channel] = 0
            site.lamplight[STILL, channel] = site.lamplight[MOVING, channel] = 0
    for gone in range(old, old_end):
        box = _widened(box, patches[gone])
    chunk.first_patch, chunk.end_patch = first, end
    if box[0] > box[2]:
        return False
    for side, outwards in enumerate((-1, -1, 1, 1)):
        chunk.change[side] = box[side] + outwards * scale.tolerance
    return True


@helper
def _is_same(a: Record, b: Record) -> bool:
    return bool((a.p_x == b.p_x) & (a.p_y == b.p_y) & (a.q_x == b.q_x) & (a.q_y == b.q_y) & (a.kind == b.kind))


@helper
def _widened(box: Box, patch: Record) -> Box:
    left, top = min(box[0], patch.p_x, patch.q_x), min(box[1], patch.p_y, patch.q_y)
    return left, top, max(box[2], patch.p_x, patch.q_x), max(box[3], patch.p_y, patch.q_y)


@helper
def _note_change(tables: Tables, scale: Scale, chunk: Record, now: int) -> None:
    chunk.changed_before, chunk.changed_at = chunk.changed_at, now
    for row in range(chunk.row - scale.rings, chunk.row + scale.rings + 1):
        for column in range(chunk.column - scale.rings, chunk.column + scale.rings + 1):
            tables.chunks[chunk_slot(column, row)].near_changed_at = now
