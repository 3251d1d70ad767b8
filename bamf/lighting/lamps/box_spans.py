"""The spans of an emitter that a box hides from a block of texels (see spans.py)."""

import numpy as np

from bamf.lighting.jit import Record, Single, Singles, helper
from bamf.lighting.lamps.blocks import BLOCK_H, BLOCK_W, COLUMNS, TexelBlock, in_singles
from bamf.lighting.lamps.casters import A_EDGE, B_EDGE, PARTIAL
from bamf.lighting.lamps.lanes import any_lane, load, maximum, minimum, no_lanes, store, where
from bamf.lighting.lamps.spans import Corner, merge_span, ray_offset


@helper
def box_corners(
    caster: Record, coverage: int, block: TexelBlock, rows: range, depths: Singles
) -> tuple[Corner, Corner, bool]:
    """Return a box's corners a and b, and whether they serve the whole block. Write the depths if it is PARTIAL.

    They are the caster's own, unless the emitter is in line with a face. Then either end of that face may be one.
    """
    c = caster
    if min(abs(c.left), abs(c.right), abs(c.top), abs(c.bottom)) >= 1:
        if coverage == PARTIAL:
            _find_depths(c, block, rows, depths)
        a = np.float32(c.a_x - block.x), np.float32(c.a_y - block.y)
        return a, (np.float32(c.b_x - block.x), np.float32(c.b_y - block.y)), True
    left, right, top, bottom = _sides(caster, block)
    width, height = (BLOCK_W - 1) * block.step_x, (BLOCK_H - 1) * block.step_y
    is_right, is_left, is_below, is_above = left > 0, right < 0, top > 0, bottom < 0
    a = right if is_above | (is_left & ~is_below) else left, bottom if is_right | (is_above & ~is_left) else top
    b = right if is_below | (is_left & ~is_above) else left, bottom if is_left | (is_above & ~is_right) else top
    is_on_one_side = (is_right == (left > width)) & (is_left == (right < width))
    is_on_one_side &= (is_below == (top > height)) & (is_above == (bottom < height))
    # The rays through the corners must lead towards the emitter from every texel.
    least = min(c.near_x * width, 0.0) + min(c.near_y * height, 0.0)
    a_serves = (coverage == B_EDGE) | (a[0] * c.near_x + a[1] * c.near_y < least)
    b_serves = (coverage == A_EDGE) | (b[0] * c.near_x + b[1] * c.near_y < least)
    is_outside = is_right | is_left | is_below | is_above
    return a, b, (coverage != PARTIAL) & is_on_one_side & is_outside & a_serves & b_serves


@helper
def _find_depths(caster: Record, block: TexelBlock, rows: range, depths: Singles) -> None:
    """Write a number for each texel that is negative if it is in front of one of the faces that the emitter sees."""
    near_x, near_y = caster.near_x, caster.near_y
    past_x = (block.x - near_x) * near_x + load(COLUMNS) * (block.step_x * near_x)
    past_y, step_y = np.float32((block.y - near_y) * near_y), np.float32(block.step_y * near_y)
    for row in rows:
        store(depths[row], minimum(past_x, past_y + np.float32(row) * step_y))


@helper
def hide_box(caster: Record, block: TexelBlock, rows: range, work: Singles, plane: int) -> bool:
    """Hide the span between each texel's own silhouette corners, and return whether it must be kept in `plane`."""
    x, y, step_x, step_y = in_singles(block)
    across = load(COLUMNS) * step_x
    first_left, first_right, first_top, first_bottom = _sides(caster, block)
    left, right = first_left - across, first_right - across
    near_x, near_y = np.float32(caster.near_x), np.float32(caster.near_y)
    in_the_middle = no_lanes()
    for row in rows:
        down = np.float32(row) * step_y
        top, bottom = first_top - down, first_bottom - down
        # A whole row is above the box, below it or level with it, so only the columns need choosing between.
        if top > 0:
            a_x, a_y, b_x, b_y = left, where(left > 0, bottom, top), right, where(right < 0, bottom, top)
        elif bottom < 0:
            a_x, a_y, b_x, b_y = right, where(right < 0, top, bottom), left, where(left > 0, top, bottom)
        else:
            a_x = b_x = where(right < 0, right, left)
            a_y, b_y = where(left > 0, bottom, top), where(right < 0, bottom, top)
        start, end = (
            ray_offset(x + across, y + down, b_x, b_y, block),
            ray_offset(x + across, y + down, a_x, a_y, block),
        )
        # A ray that leads away from the emitter passes it on that corner's own side.
        a_ahead, b_ahead = a_x * near_x + a_y * near_y, b_x * near_x + b_y * near_y
        start, end = where(b_ahead < 0, start, where(a_ahead < 0, -1, 1)), where(a_ahead < 0, end, 1)
        if top <= 0 <= bottom:
            is_outside = maximum(left, 0 - right) > 0  # A texel inside the box sees none of the emitter.
            start, end = where(is_outside, start, -1), where(is_outside, end, 1)
        in_the_middle = in_the_middle | merge_span(start, end, work, plane, row)
    return bool(any_lane(in_the_middle))


@helper
def _sides(caster: Record, block: TexelBlock) -> tuple[Single, Single, Single, Single]:
    """Return the caster's left, right, top and bottom, relative to the block's first texel."""
    left, right = np.float32(caster.left - block.x), np.float32(caster.right - block.x)
    return left, right, np.float32(caster.top - block.y), np.float32(caster.bottom - block.y)
