"""The spans of an emitter that chains, grazed edges and ellipses hide from a block of texels (see spans.py).

A texel is on a caster's far side, so its span starts at the caster's b and ends at its a. shaders/casters/ does the
same on the GPU.
"""

import math

import numpy as np

from bamf.lighting.jit import Record, Single, Singles, helper
from bamf.lighting.lamps.casters import A_EDGE, PARTIAL
from bamf.lighting.lamps.shape_casters import CHAIN, GRAZED, LIT_ELLIPSE, line_through
from bamf.lighting.lamps.spans import (
    BLOCK_AREA,
    COLUMN,
    HIGH,
    LOW,
    ONE,
    ROW,
    ZERO,
    TexelBlock,
    merge_span,
    ray_offset,
)

_TWO = np.float32(2)


@helper
def hide_shape(caster: Record, coverage: int, block: TexelBlock, work: Singles, row: int) -> bool:
    """Narrow each texel's window by a caster's span, and return whether the span must be kept in `row` and the next."""
    if caster.kind == CHAIN and coverage != PARTIAL:
        _hide_one_end(caster, coverage == A_EDGE, block, work)
        return False
    if caster.kind == CHAIN or caster.kind == GRAZED:
        _find_depths(caster, block, work[row])
        return _hide_edges(caster, block, work, row)
    return _hide_ellipse(caster, block, work, row)


@helper
def _in_singles(block: TexelBlock) -> tuple[Single, Single, Single, Single]:
    return np.float32(block.x), np.float32(block.y), np.float32(block.step_x), np.float32(block.step_y)


@helper
def _hide_one_end(caster: Record, from_low: bool, block: TexelBlock, work: Singles) -> None:
    """Narrow each texel's window from one end, for a block behind a chain that only one penumbra crosses."""
    x, y, sign, row = (caster.a_x, caster.a_y, ONE, LOW) if from_low else (caster.b_x, caster.b_y, -ONE, HIGH)
    x0, y0, step_x, step_y = _in_singles(block)
    to_x, to_y, window = np.float32(x - block.x), np.float32(y - block.y), work[row]
    for k in range(BLOCK_AREA):
        dx, dy = COLUMN[k] * step_x, ROW[k] * step_y
        hidden, before = sign * ray_offset(x0 + dx, y0 + dy, to_x - dx, to_y - dy), sign * window[k]
        window[k] = sign * (hidden if hidden > before else before)


@helper
def _find_depths(caster: Record, block: TexelBlock, depths: Singles) -> None:
    """Write a number for each texel that is positive if it is behind the caster's edges.

    That is its distance behind the edge that lies in its direction from the emitter.
    """
    points = caster.points
    _, _, step_x, step_y = _in_singles(block)
    for i in range(caster.edges):
        x, y = points[i, 0], points[i, 1]
        normal_x, normal_y, distance = line_through(x, y, points[i + 1, 0], points[i + 1, 1])
        depth = np.float32(normal_x * block.x + normal_y * block.y - distance)
        depth_x, depth_y = np.float32(normal_x) * step_x, np.float32(normal_y) * step_y
        turn, turn_x, turn_y = np.float32(x * block.y - y * block.x), np.float32(-y) * step_x, np.float32(x) * step_y
        for k in range(BLOCK_AREA):
            is_past_corner = (turn + COLUMN[k] * turn_x + ROW[k] * turn_y > 0) | (i == 0)
            before = depths[k]
            depths[k] = depth + COLUMN[k] * depth_x + ROW[k] * depth_y if is_past_corner else before


@helper
def _hide_edges(caster: Record, block: TexelBlock, work: Singles, row: int) -> bool:
    """Hide the span between the ends of a chain or a grazed edge from the texels that `work[row]` puts behind it."""
    x0, y0, step_x, step_y = _in_singles(block)
    points = caster.points
    a_x, a_y = np.float32(points[0, 0] - block.x), np.float32(points[0, 1] - block.y)
    b_x, b_y = np.float32(points[caster.edges, 0] - block.x), np.float32(points[caster.edges, 1] - block.y)
    normal_x, normal_y = np.float32(caster.normal_x), np.float32(caster.normal_y)
    front = np.float32(caster.front - caster.normal_x * block.x - caster.normal_y * block.y)
    # From behind a chain, a ray through either end passes the emitter on the right side even if it leads away.
    away_x, away_y = (normal_x, normal_y) if caster.kind == GRAZED else (ZERO, ZERO)
    in_the_middle = False
    for k in range(BLOCK_AREA):
        dx, dy = COLUMN[k] * step_x, ROW[k] * step_y
        start, end = _span_between(x0 + dx, y0 + dy, b_x - dx, b_y - dy, a_x - dx, a_y - dy, away_x, away_y)
        is_behind = (work[row, k] > 0) & (dx * normal_x + dy * normal_y > front)
        in_the_middle |= merge_span(work, row, k, start if is_behind else ONE, end if is_behind else ONE)
    return in_the_middle


@helper
def _hide_ellipse(caster: Record, block: TexelBlock, work: Singles, row: int) -> bool:
    """Hide the span between each texel's two tangents to an ellipse, which are found where it is the unit circle."""
    x0, y0, step_x, step_y = _in_singles(block)
    half_w, half_h = caster.points[1, 0], caster.points[1, 1]
    to_x, to_y = (caster.points[0, 0] - block.x) / half_w, (caster.points[0, 1] - block.y) / half_h
    # A tangent's squared length is the power of the point. Finding the first in 64 bits keeps a huge circle sharp.
    first_power, first_u, first_v = np.float32(to_x * to_x + to_y * to_y - 1), np.float32(to_x), np.float32(to_y)
    step_u, step_v = np.float32(block.step_x / half_w), np.float32(block.step_y / half_h)
    stretch, away_x, away_y = np.float32(half_w / half_h), np.float32(caster.normal_x), np.float32(caster.normal_y)
    start_inside = ONE if caster.kind == LIT_ELLIPSE else -ONE
    in_the_middle = False
    for k in range(BLOCK_AREA):
        du, dv = COLUMN[k] * step_u, ROW[k] * step_v
        power = first_power + du * (du - _TWO * first_u) + dv * (dv - _TWO * first_v)
        u, v, length = first_u - du, first_v - dv, np.float32(math.sqrt(abs(power)))
        x, y = x0 + COLUMN[k] * step_x, y0 + ROW[k] * step_y
        start, end = _span_between(
            x, y, (u * length + v) * stretch, v * length - u, (u * length - v) * stretch, v * length + u, away_x, away_y
        )
        in_the_middle |= merge_span(work, row, k, start if power > 0 else start_inside, end if power > 0 else ONE)
    return in_the_middle


@helper
def _span_between(
    x: Single, y: Single, start_x: Single, start_y: Single, end_x: Single, end_y: Single, away_x: Single, away_y: Single
) -> tuple[Single, Single]:
    """Return the span between two rays from (x, y). One that leads away from the emitter passes it on its own side."""
    start, end = ray_offset(x, y, start_x, start_y), ray_offset(x, y, end_x, end_y)
    start_is_away, end_is_away = start_x * away_x + start_y * away_y > 0, end_x * away_x + end_y * away_y > 0
    return (ONE if end_is_away else -ONE) if start_is_away else start, ONE if end_is_away else end
