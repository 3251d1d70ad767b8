"""The spans of an emitter that chains, grazed edges and ellipses hide from a block of texels (see spans.py).

shaders/casters/ does the same on the GPU.
"""

import numpy as np

from bamf.lighting.jit import Record, Singles, helper
from bamf.lighting.lamps.blocks import COLUMNS, TexelBlock, in_singles
from bamf.lighting.lamps.casters import PARTIAL
from bamf.lighting.lamps.lanes import Lanes, absolute, any_lane, load, minimum, no_lanes, root, store, where
from bamf.lighting.lamps.shape_casters import CHAIN, GRAZED, LIT_ELLIPSE
from bamf.lighting.lamps.spans import Corner, merge_span, offset_through, ray_offset


@helper
def shape_corners(
    caster: Record, coverage: int, block: TexelBlock, rows: range, depths: Singles
) -> tuple[Corner, Corner, bool]:
    """Return the ends a and b of a caster's edges, and whether it is a chain. Write the depths if it is PARTIAL.

    From behind a chain, a ray through either end passes the emitter on the right side even if it leads away.
    """
    points = caster.points
    a = np.float32(points[0, 0] - block.x), np.float32(points[0, 1] - block.y)
    b = np.float32(points[caster.edges, 0] - block.x), np.float32(points[caster.edges, 1] - block.y)
    if coverage == PARTIAL and (caster.kind == CHAIN or caster.kind == GRAZED):
        _find_depths(caster, block, rows, depths)
    return a, b, caster.kind == CHAIN


@helper
def hide_shape(caster: Record, a: Corner, b: Corner, block: TexelBlock, rows: range, work: Singles, plane: int) -> bool:
    """Hide the span of an ellipse or a grazed edge, and return whether it must be kept in `plane`."""
    if caster.kind != GRAZED:
        return _hide_ellipse(caster, block, rows, work, plane)
    _, _, step_x, step_y = in_singles(block)
    across = load(COLUMNS) * step_x
    normal_x, normal_y = np.float32(caster.normal_x), np.float32(caster.normal_y)
    in_the_middle = no_lanes()
    for row in rows:
        down = np.float32(row) * step_y
        start, end = offset_through(b, across, down, block), offset_through(a, across, down, block)
        ahead = across * normal_x + down * normal_y
        a_away, b_away = a[0] * normal_x + a[1] * normal_y - ahead, b[0] * normal_x + b[1] * normal_y - ahead
        start, end = _pass_on_own_side(start, end, b_away, a_away)
        is_behind = load(work[plane, row]) > 0
        start, end = where(is_behind, start, 1), where(is_behind, end, 1)
        in_the_middle = in_the_middle | merge_span(start, end, work, plane, row)
    return bool(any_lane(in_the_middle))


@helper
def _find_depths(caster: Record, block: TexelBlock, rows: range, depths: Singles) -> None:
    """Write a number for each texel that is positive if it is behind the caster's edges.

    It must be behind both the front plane and the edge that lies in its direction from the emitter.
    """
    points = caster.points
    _, _, step_x, step_y = in_singles(block)
    across = load(COLUMNS) * step_x
    front = caster.front - caster.skin
    past_front = across * caster.normal_x + (caster.normal_x * block.x + caster.normal_y * block.y - front)
    for i in range(caster.edges):
        x, y = points[i, 0], points[i, 1]
        normal_x, normal_y = points[i + 1, 1] - y, x - points[i + 1, 0]
        slack = caster.skin * (abs(normal_x) + abs(normal_y))
        first_depths = across * normal_x + (normal_x * (block.x - x) + normal_y * (block.y - y) + slack)
        first_turns = (x * block.y - y * block.x) - across * y
        for row in rows:
            down = np.float32(row) * step_y
            depth = minimum(first_depths + down * np.float32(normal_y), past_front + down * np.float32(caster.normal_y))
            if i > 0:
                depth = where(first_turns + down * np.float32(x) > 0, depth, load(depths[row]))
            store(depths[row], depth)


@helper
def _hide_ellipse(caster: Record, block: TexelBlock, rows: range, work: Singles, plane: int) -> bool:
    """Hide the span between each texel's two tangents to an ellipse, which are found where it is the unit circle."""
    x, y, step_x, step_y = in_singles(block)
    half_w, half_h = caster.points[1, 0], caster.points[1, 1]
    to_x, to_y = (caster.points[0, 0] - block.x) / half_w, (caster.points[0, 1] - block.y) / half_h
    across, du = load(COLUMNS) * step_x, load(COLUMNS) * (block.step_x / half_w)
    # A tangent's squared length is the power of the point. Finding the first in 64 bits keeps a huge circle sharp.
    first_powers, u = (to_x * to_x + to_y * to_y - 1) + du * (du - 2 * to_x), to_x - du
    step_v, stretch = block.step_y / half_h, half_w / half_h
    start_inside = 1 if caster.kind == LIT_ELLIPSE else -1
    in_the_middle = no_lanes()
    for row in rows:
        dv, row_y = row * step_v, y + np.float32(row) * step_y
        power, v = first_powers + dv * (dv - 2 * to_y), to_y - dv
        length = root(absolute(power))
        a_x, a_y, b_x, b_y = (u * length - v) * stretch, v * length + u, (u * length + v) * stretch, v * length - u
        start, end = ray_offset(x + across, row_y, b_x, b_y, block), ray_offset(x + across, row_y, a_x, a_y, block)
        a_away, b_away = a_x * caster.normal_x + a_y * caster.normal_y, b_x * caster.normal_x + b_y * caster.normal_y
        start, end = _pass_on_own_side(start, end, b_away, a_away)
        start, end = where(power > 0, start, start_inside), where(power > 0, end, 1)
        in_the_middle = in_the_middle | merge_span(start, end, work, plane, row)
    return bool(any_lane(in_the_middle))


@helper
def _pass_on_own_side(start: Lanes, end: Lanes, start_away: Lanes, end_away: Lanes) -> tuple[Lanes, Lanes]:
    """Correct a span for each ray that leads away from the emitter, which is one whose `away` is positive."""
    return where(start_away > 0, where(end_away > 0, 1, -1), start), where(end_away > 0, 1, end)
