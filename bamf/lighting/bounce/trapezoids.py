"""The trapezoidal decomposition of each cell's air, in which light is interpolated without ever crossing a face.

A cell is sliced at the height of each end of a patch. Slices that lie between the same two sides are then joined.
"""

import math
from typing import NamedTuple

import numpy as np

from bamf.lighting.bounce.faces import FACE, crossing, gap_to_box, gather_faces, is_buried, square_distance
from bamf.lighting.bounce.layout import (
    CELLS,
    DONE,
    SCRATCH_FULL,
    SITES_FULL,
    TRAPEZOIDS_FULL,
    USED_SITES,
    USED_TRAPEZOIDS,
    Outlines,
    Scale,
    Tables,
    add_site,
    chunk_slot,
)
from bamf.lighting.bounce.patches import insert_sorted
from bamf.lighting.jit import BUFFER_FULL, Floats, Ints, Record, Records, helper, kernel
from bamf.lighting.lamps.signatures import hash_floats

# The node of a corner that is on a face lies this many cells away, in one of these directions.
_NUDGE = 1 / 32
_NUDGES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)], np.float64)
_NARROWEST = 1 / 8  # No split leaves a part of less than this many cells.
_CELL_SIDE = -1  # This stands for a side of the cell, where a patch's index could be.


class CutScratch(NamedTuple):
    """The scratch arrays for cutting a chunk."""

    faces: Records
    near_faces: Records
    heights: Floats
    in_cell: Ints  # the patches in one cell
    in_slice: Ints  # those that cross one slice, from left to right
    sides: Ints  # the patches to the left and the right of each of the cell's trapezoids

    @classmethod
    def for_faces(cls, count: int) -> "CutScratch":
        heights, sides = np.empty(2 * count + 4 * CELLS), np.empty((4 * count, 2), np.int64)
        (faces, near_faces), (in_cell, in_slice) = np.empty((2, count), FACE), np.empty((2, count), np.int64)
        return cls(faces, near_faces, heights, in_cell, in_slice, sides)


@kernel
def cut_trapezoids(
    tables: Tables, solids: Outlines, panes: Outlines, scale: Scale, wanted: Ints, scratch: CutScratch
) -> int:
    """Give trapezoids and nodes to each of the wanted chunks that has none, unless no patch is within its reach.

    Each must have its patches, and so must those round it.
    """
    for index in range(len(wanted)):
        chunk = tables.chunks[chunk_slot(wanted[index, 0], wanted[index, 1])]
        if chunk.first_trapezoid >= 0:
            continue
        chunk.end_trapezoid = -1
        if not _has_patches_in_reach(tables, scale, chunk):
            continue
        count = gather_faces(solids, panes, scale, (chunk.column, chunk.row), scratch.faces)[0]
        if count == BUFFER_FULL or chunk.end_patch - chunk.first_patch > len(scratch.in_cell):
            return SCRATCH_FULL
        first = kept = tables.used[USED_TRAPEZOIDS]
        for cell in range(CELLS * CELLS):
            status, end = _slice_cell(tables, scale, chunk, cell, scratch, kept)
            if status != DONE:
                return status
            if tables.used[USED_SITES] + 4 * (end - kept) > len(tables.sites):
                return SITES_FULL
            for at in range(kept, end):
                if _add_nodes(tables, solids, scale, scratch.faces[:count], scratch.near_faces, tables.trapezoids[at]):
                    tables.trapezoids[kept] = tables.trapezoids[at]
                    kept += 1
        chunk.first_trapezoid, chunk.end_trapezoid, tables.used[USED_TRAPEZOIDS] = first, kept, kept
    return DONE


@helper
def _has_patches_in_reach(tables: Tables, scale: Scale, chunk: Record) -> bool:
    for row in range(chunk.row - scale.rings, chunk.row + scale.rings + 1):
        for column in range(chunk.column - scale.rings, chunk.column + scale.rings + 1):
            other = tables.chunks[chunk_slot(column, row)]
            if other.first_patch < other.end_patch:
                return True
    return False


@helper
def _slice_cell(
    tables: Tables, scale: Scale, chunk: Record, cell: int, scratch: CutScratch, first: int
) -> tuple[int, int]:
    """Write a cell's trapezoids from the index `first` on. Return a status and the index after the last."""
    patches, trapezoids, (_, _, heights, in_cell, in_slice, sides) = tables.patches, tables.trapezoids, scratch
    left, top = (chunk.column * CELLS + cell % CELLS) * scale.cell, (chunk.row * CELLS + cell // CELLS) * scale.cell
    right, last = left + scale.cell, top + scale.cell
    count = height_count = 0
    for patch in range(chunk.first_patch, chunk.end_patch):
        if patches[patch].cell == cell:
            in_cell[count], count = patch, count + 1
            for y in (patches[patch].p_y, patches[patch].q_y):
                if top < y < last - 2 * scale.tolerance:
                    height_count = insert_sorted(heights, height_count, y)
    heights[height_count], end = last, first
    for index in range(height_count + 1):
        bottom = heights[index]
        if bottom - top <= 2 * scale.tolerance:
            continue
        across = _list_across(patches, in_cell[:count], (top + bottom) / 2, in_slice)
        if end + across + 1 > len(trapezoids):
            return TRAPEZOIDS_FULL, end
        if end + across + 1 - first > len(sides):
            return SCRATCH_FULL, end
        above = end
        for gap in range(across + 1):
            before, after = in_slice[gap - 1] if gap else _CELL_SIDE, in_slice[gap] if gap < across else _CELL_SIDE
            top_left, top_right = _side_at(patches, before, left, top), _side_at(patches, after, right, top)
            at = first
            while at < above and (sides[at - first, 0], sides[at - first, 1], trapezoids[at].bottom) != (
                before,
                after,
                top,
            ):
                at += 1
            if at == above or _is_roofed(patches, in_cell[:count], top_left, top_right, top, scale.tolerance):
                at, end = end, end + 1
                sides[at - first, 0], sides[at - first, 1] = before, after
                trapezoids[at].top, trapezoids[at].x[0], trapezoids[at].x[1] = top, top_left, top_right
            trapezoid = trapezoids[at]
            trapezoid.x[2] = _side_at(patches, before, left, bottom)
            trapezoid.x[3] = _side_at(patches, after, right, bottom)
            trapezoid.bottom = bottom
        top = bottom
    return _split_at_ledges(patches, in_cell[:count], scale, trapezoids, first, end)


@helper
def _split_at_ledges(
    patches: Records, in_cell: Ints, scale: Scale, trapezoids: Records, first: int, last: int
) -> tuple[int, int]:
    """Split each trapezoid where a level patch ends along its top or bottom, since the light changes sharply there."""
    end, narrowest = last, _NARROWEST * scale.cell
    for index in in_cell:
        patch = patches[index]
        for x in (patch.p_x, patch.q_x):
            for at in range(first, end if patch.p_y == patch.q_y else first):
                whole = trapezoids[at]
                is_along = patch.p_y == (whole.bottom if patch.q_x < patch.p_x else whole.top)
                if is_along and max(whole.x[0], whole.x[2]) + narrowest < x < min(whole.x[1], whole.x[3]) - narrowest:
                    if end == len(trapezoids):
                        return TRAPEZOIDS_FULL, end
                    trapezoids[end] = whole
                    whole.x[1] = whole.x[3] = trapezoids[end].x[0] = trapezoids[end].x[2] = x
                    end += 1
    return DONE, end


@helper
def _x_at(patch: Record, y: float) -> float:
    along = min(max((y - patch.p_y) / (patch.q_y - patch.p_y), 0.0), 1.0)
    return float(patch.p_x + along * (patch.q_x - patch.p_x))


@helper
def _side_at(patches: Records, patch: int, cell_side: float, y: float) -> float:
    return cell_side if patch == _CELL_SIDE else _x_at(patches[patch], y)


@helper
def _list_across(patches: Records, in_cell: Ints, y: float, listed: Ints) -> int:
    """List the patches that cross a height, from left to right, and return their number."""
    count = 0
    for patch in in_cell:
        if (patches[patch].p_y > y) != (patches[patch].q_y > y):
            x, at = _x_at(patches[patch], y), count
            while at > 0 and _x_at(patches[listed[at - 1]], y) > x:
                listed[at] = listed[at - 1]
                at -= 1
            listed[at], count = patch, count + 1
    return count


@helper
def _is_roofed(patches: Records, in_cell: Ints, left: float, right: float, y: float, tolerance: float) -> bool:
    """Return whether a patch lies along some of the top of a slice."""
    is_roofed = False
    for index in in_cell:
        patch = patches[index]
        is_level = max(abs(patch.p_y - y), abs(patch.q_y - y)) <= 2 * tolerance
        is_roofed |= is_level and left < (patch.p_x + patch.q_x) / 2 < right
    return is_roofed


@helper
def _add_nodes(
    tables: Tables, solids: Outlines, scale: Scale, faces: Records, near: Records, trapezoid: Record
) -> bool:
    """Give a node to each corner of a trapezoid. Return False instead if it is in a solid, or is only a crack."""
    xs, nudge = trapezoid.x, _NUDGE * scale.cell
    middle_x, middle_y = (xs[0] + xs[1] + xs[2] + xs[3]) / 4, (trapezoid.top + trapezoid.bottom) / 2
    if xs[1] - xs[0] + xs[3] - xs[2] <= 4 * scale.tolerance or is_buried(solids, scale, middle_x, middle_y):
        return False
    for corner in range(4):
        x, y, count = xs[corner], trapezoid.top if corner < 2 else trapezoid.bottom, 0
        for index in range(len(faces)):
            face = faces[index]
            if gap_to_box(face, x, y) < 3 * nudge:
                near[count] = face
                count += 1
        if _square_clearance(near[:count], x, y) < scale.lift * scale.lift:
            share = min(nudge / max(abs(middle_x - x), abs(middle_y - y)), 1.0)
            inner = x + (middle_x - x) * share, y + (middle_y - y) * share
            x, y, square = _clearest_place(near[:count], scale, x, y, inner)
            if square < scale.lift * scale.lift:
                x, y = middle_x, middle_y
                if _square_clearance(faces, x, y) < scale.lift * scale.lift:
                    return False
        trapezoid.nodes[corner] = node_at(tables, x, y)
    return True


@helper
def _clearest_place(
    faces: Records, scale: Scale, x: float, y: float, inner: tuple[float, float]
) -> tuple[float, float, float]:
    """Return the place by a corner that is farthest from the faces and in sight of `inner`, and that distance squared.

    So the trapezoids that meet at a corner choose the same node unless a face parts them, and no seam shows.
    """
    best = x, y, 0.0
    for index in range(len(_NUDGES)):
        to_x, to_y = x + _NUDGES[index, 0] * _NUDGE * scale.cell, y + _NUDGES[index, 1] * _NUDGE * scale.cell
        square = _square_clearance(faces, to_x, to_y)
        is_better = square > 1.01 * best[2]
        for other in range(len(faces) if is_better else 0):
            is_better &= not 0 <= crossing((inner[0], inner[1], to_x, to_y), faces[other], scale.tolerance) <= 1
        if is_better:
            best = to_x, to_y, square
    return best


@helper
def _square_clearance(faces: Records, x: float, y: float) -> float:
    """Return the square of the distance from a point to the nearest face."""
    least = math.inf
    for index in range(len(faces)):
        face = faces[index]
        least = min(least, square_distance((face.p_x, face.p_y, face.q_x, face.q_y), x, y))
    return least


@helper
def node_at(tables: Tables, x: float, y: float) -> int:
    """Return the index of the node at a point, after adding it if there is none."""
    table = tables.node_table
    slot = np.int64(hash_floats(np.uint64(1), x, y, 0.0, 0.0)) & len(table) - 1
    while table[slot] and (tables.sites[table[slot] - 1].x != x or tables.sites[table[slot] - 1].y != y):
        slot = slot + 1 & len(table) - 1
    if not table[slot]:
        table[slot] = add_site(tables, x, y, 0.0, 0.0) + 1
    return int(table[slot] - 1)
