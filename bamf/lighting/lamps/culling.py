"""Culling for the CPU back end and the probe, which finds the casters whose penumbras cross each block of texels.

It works on a patch of blocks at a time, in emitter space. First it lists the casters whose shadows lie in the patch's
direction, and start near enough. Then it finds how each of those covers each block, by conservative half-plane tests.
"""

import math
from typing import NamedTuple

import numpy as np

from bamf.lighting.jit import Ints, Record, Records, Singles, helper
from bamf.lighting.lamps.blocks import (
    CENTRE_COLUMNS,
    CENTRE_ROWS,
    PATCH_H,
    PATCH_W,
    TexelBlock,
    block_half_size,
)
from bamf.lighting.lamps.casters import A_EDGE, B_EDGE, BOTH_EDGES, PARTIAL, UMBRA, UNSHADOWED
from bamf.lighting.lamps.emitters import is_image, is_tinted
from bamf.lighting.lamps.horizon import sectors_of_box
from bamf.lighting.lamps.lanes import LANES, Lanes, any_lane, load, maximum, minimum, multiply_add, store, where
from bamf.lighting.lamps.shadows import Shadows
from bamf.lighting.lamps.shape_casters import AROUND, GRAZED

END_OF_PANES = -1


class Selection(NamedTuple):
    """The casters that still matter at each step of culling."""

    in_patch: Ints  # indices of casters, as Shadows numbers them
    coverages: Singles  # how each of `in_patch` covers each block of the patch
    greatest: Singles  # the greatest coverage of each block
    in_block: Ints  # places in `in_patch`
    panes: Ints  # indices in `shape_casters` of the glass that tints the patch, and then END_OF_PANES
    pane_coverages: Singles

    @classmethod
    def for_casters(cls, count: int) -> "Selection":
        indices, coverages = np.empty((3, count + 1), np.int64), np.empty((2, count + 1, LANES), np.float32)
        return cls(indices[0], coverages[0], coverages[0, count], indices[1], indices[2], coverages[1])


@helper
def cull_casters(
    emitter: Record, shadows: Shadows, shape_casters: Records | None, patch: TexelBlock, selection: Selection
) -> int:
    """Select the emitter's casters that cross a block of the patch, and return their number.

    `selection.greatest` must start as UMBRA for the blocks that are known to be dark, and UNSHADOWED for the rest.
    """
    casters, in_patch, coverages, greatest = (
        shadows.casters,
        selection.in_patch,
        selection.coverages,
        selection.greatest,
    )
    if shape_casters is not None and is_image(emitter):
        normal = -emitter.clip_x * emitter.half_w, -emitter.clip_y * emitter.half_h
        behind = _clearance(patch, normal, emitter.clip_x * emitter.x + emitter.clip_y * emitter.y - emitter.clip_level)
        store(greatest, where(behind > 0, UMBRA, load(greatest)))
    candidates, kept = _list_candidates(emitter, shadows, shape_casters, patch, in_patch), 0
    for i in range(candidates):
        index = in_patch[kept] = in_patch[i]
        if shape_casters is not None and index < 0:
            shape = shape_casters[~index]
            (in_front, behind), edges = _shape_depths(shape, patch), _shadow_edges(shape)
        else:
            (in_front, behind), edges = _box_depths(casters[index], patch), _shadow_edges(casters[index])
        kept += _classify(in_front, behind, edges, patch, coverages[kept], greatest)
        if not any_lane(load(greatest) < UMBRA):
            return kept
    if shape_casters is not None and is_tinted(emitter):
        _cull_panes(emitter, shape_casters, shadows.sectors, patch, selection)
    return kept


@helper
def _cull_panes(emitter: Record, casters: Records, sectors: Ints, patch: TexelBlock, selection: Selection) -> None:
    """Select the emitter's panes that tint a block of the patch which is not dark."""
    right, bottom = patch.x + (PATCH_W - 1) * patch.step_x, patch.y + (PATCH_H - 1) * patch.step_y
    facing, by_solids, kept = sectors_of_box(patch.x, patch.y, right, bottom), load(selection.greatest), 0
    for index in range(emitter.first_pane, emitter.end_pane):
        caster, coverages, selection.panes[kept] = casters[index], selection.pane_coverages[kept], index
        if caster.kind == AROUND:
            store(coverages, UMBRA)
            kept += 1
        elif sectors[~index] & facing:
            in_front, behind = _shape_depths(caster, patch)
            kept += _classify(in_front, behind, _shadow_edges(caster), patch, coverages, selection.greatest)
            store(selection.greatest, by_solids)  # A pane's umbra is not dark.
    selection.panes[kept] = END_OF_PANES


@helper
def order_casters(count: int, lane: int, selection: Selection) -> int:
    """Select those of the `count` casters in the patch that cross the block at `lane`, and return their number.

    Those with one edge come first. They are the cheapest, and the block may be dark before the others' turn.
    """
    coverages, in_block, kept = selection.coverages, selection.in_block, 0
    for i in range(count):
        in_block[kept] = i
        kept += coverages[i, lane] >= np.float32(A_EDGE)
    for i in range(count):
        in_block[kept] = i
        kept += (coverages[i, lane] > np.float32(UNSHADOWED)) & (coverages[i, lane] < np.float32(A_EDGE))
    return kept


@helper
def _list_candidates(
    emitter: Record, shadows: Shadows, shape_casters: Records | None, patch: TexelBlock, listed: Ints
) -> int:
    """List the casters that share a sector with the patch and are not beyond it, and return their number."""
    right, bottom = patch.x + (PATCH_W - 1) * patch.step_x, patch.y + (PATCH_H - 1) * patch.step_y
    sectors, count = sectors_of_box(patch.x, patch.y, right, bottom), 0
    for first, end in ((emitter.first_caster, emitter.end_caster), (-emitter.end_shape, -emitter.first_shape)):
        for index in range(first, end):
            listed[count] = index
            count += shadows.sectors[index] & sectors != 0
    farthest_square, kept = max(patch.x * patch.x, right * right) + max(patch.y * patch.y, bottom * bottom), 0
    for i in range(count):
        index = listed[kept] = listed[i]
        if shape_casters is not None and index < 0:
            x, y = shape_casters[~index].near_x, shape_casters[~index].near_y
        else:
            x, y = shadows.casters[index].near_x, shadows.casters[index].near_y
        kept += x * x + y * y <= farthest_square
    return kept


@helper
def _shadow_edges(caster: Record) -> tuple[tuple[float, float], ...]:
    """Return the normals of the four edges of a shadow. Outer ones point out of it, and inner ones into its umbra."""
    c = caster
    return (
        (c.outer_a_y, -c.outer_a_x),
        (-c.outer_b_y, c.outer_b_x),
        (-c.inner_a_y, c.inner_a_x),
        (c.inner_b_y, -c.inner_b_x),
    )


@helper
def _classify(
    in_front: Lanes,
    behind: Lanes,
    edges: tuple[tuple[float, float], ...],
    patch: TexelBlock,
    coverages: Singles,
    greatest: Singles,
) -> bool:
    """Write how a caster covers each block, and return whether its shadow crosses one that is not yet dark."""
    # Each edge is a tangent of the emitter, and its normal points across it.
    outer_a, outer_b, inner_a, inner_b = edges
    outside = maximum(in_front, maximum(_clearance(patch, outer_a, -1.0), _clearance(patch, outer_b, -1.0)))
    if not any_lane((outside <= 0) & (load(greatest) < UMBRA)):
        return False
    coverage = where(_clearance(patch, inner_b, -1.0) > 0, A_EDGE, BOTH_EDGES)
    coverage = coverage + where(_clearance(patch, inner_a, -1.0) > 0, B_EDGE - BOTH_EDGES, 0)  # Both give UMBRA.
    coverage = where(outside > 0, UNSHADOWED, where(behind > 0, coverage, PARTIAL))
    store(coverages, coverage)
    store(greatest, maximum(load(greatest), coverage))
    return True


@helper
def _box_depths(caster: Record, patch: TexelBlock) -> tuple[Lanes, Lanes]:
    """Return two numbers for each block, which are positive if it is wholly in front of a box, and wholly behind it."""
    x, y, (half_w, half_h) = caster.near_x, caster.near_y, block_half_size(patch)
    before_x, past_x = _face_depths(x, patch.x, patch.step_x, load(CENTRE_COLUMNS), half_w)
    before_y, past_y = _face_depths(y, patch.y, patch.step_y, load(CENTRE_ROWS), half_h)
    return maximum(maximum(before_x, before_y), _clearance(patch, (-x, -y), -x * x - y * y)), minimum(past_x, past_y)


@helper
def _face_depths(face: float, first: float, step: float, centres: Lanes, half_size: float) -> tuple[Lanes, Lanes]:
    """Return how far each block is in front of a face, and behind it, along one axis. A face at 0 stands for none."""
    sign = math.copysign(1.0, face)
    depth, slope = (first - face) * sign, np.float32(step * sign)
    # It is no help to be in front of a face that some of the emitter is behind.
    in_front = multiply_add(centres, -slope, -depth - half_size if abs(face) >= 1 else -math.inf)
    return in_front, multiply_add(centres, slope, depth - half_size if face else math.inf)


@helper
def _shape_depths(caster: Record, patch: TexelBlock) -> tuple[Lanes, Lanes]:
    """Return the same as `_box_depths`, for a caster that lies between two planes."""
    x, y = caster.normal_x, caster.normal_y
    in_front = _clearance(patch, (-x, -y), caster.skin - caster.front)
    if caster.kind == GRAZED:  # Its shadow falls on only one side of its line.
        p_x, p_y, q_x, q_y = caster.points[0, 0], caster.points[0, 1], caster.points[1, 0], caster.points[1, 1]
        in_front = maximum(in_front, _clearance(patch, (p_y - q_y, q_x - p_x), q_x * p_y - q_y * p_x))
    return in_front, _clearance(patch, (x, y), caster.back)


@helper
def _clearance(patch: TexelBlock, normal: tuple[float, float], level: float) -> Lanes:
    """Return for each block the least of `normal . texel - level`, which is positive if it is in that half plane."""
    (x, y), (half_w, half_h) = normal, block_half_size(patch)
    first = x * patch.x + y * patch.y - level - abs(x) * half_w - abs(y) * half_h
    in_top_row = multiply_add(load(CENTRE_COLUMNS), x * patch.step_x, first)
    return multiply_add(load(CENTRE_ROWS), y * patch.step_y, in_top_row)
