"""Analytic soft shadows: the fraction of an emitter that each texel of a block can see.

Everything here is in emitter space. A ray from a texel is measured by its offset, which is the signed distance at which
it passes the emitter's centre, so the emitter runs from -1 to 1. The rays through a caster's two silhouette corners
bound the span of offsets that the caster hides. The visible fraction is the area of the disc outside the union of the
spans. That is exact however many shadows overlap, and takes no samples.

The loops have a fixed length and no branches, so they compile to SIMD code. shaders/spans.glsl finds the same spans
on the GPU, but merges them by blending, which is exact for only one span in the middle (see gl/atlas.py).
"""

from typing import NamedTuple

import numpy as np

from bamf.lighting.jit import Record, Single, Singles, helper

BLOCK_W, BLOCK_H = 16, 8
BLOCK_AREA = BLOCK_W * BLOCK_H
# These give the column and row, within its block, of the texel at each index.
COLUMN = (np.arange(BLOCK_AREA) % BLOCK_W).astype(np.float32)
ROW = (np.arange(BLOCK_AREA) // BLOCK_W).astype(np.float32)

# These are the rows of the work array, which has a column for each texel. LIGHT is the result. Most spans cover an end
# of the emitter, and only narrow the visible window from LOW to HIGH. The others are stored from SPANS on, each as a
# row of starts and a row of ends.
LIGHT, LOW, HIGH, _GAP_END, SPANS = range(5)

# Python's floats would drag the arithmetic up to 64 bits, and halve its speed.
ZERO, ONE = np.float32(0), np.float32(1)
_HALF, _ONE_AND_A_HALF = np.float32(0.5), np.float32(1.5)
_AREA_1, _AREA_3 = np.float32(0.1297086), np.float32(0.0617842)
_INVERSE_ROOT_MAGIC = np.int32(0x5F3759DF)


class TexelBlock(NamedTuple):
    """A rectangle of texels, as the centre of its first texel and the step to the next, in world or emitter space."""

    x: float
    y: float
    step_x: float
    step_y: float


def work_array(max_casters: int) -> Singles:
    """Return the scratch array for shading a block that has up to `max_casters` casters."""
    return np.empty((SPANS + 2 * max_casters, BLOCK_AREA), np.float32)


@helper
def open_windows(work: Singles) -> None:
    """Let every texel see the whole emitter."""
    for k in range(BLOCK_AREA):
        work[LOW, k], work[HIGH, k] = -ONE, ONE


@helper
def sum_gaps(stored: int, work: Singles) -> None:
    """Write into `work[LIGHT]` the fraction of the emitter that is in each texel's window and in no stored span."""
    for k in range(BLOCK_AREA):
        work[LIGHT, k] = ZERO if stored else _area_between(work[LOW, k], work[HIGH, k])
    if stored:
        for i in range(-1, stored):
            _add_gap_after(LOW if i < 0 else SPANS + 2 * i + 1, stored, work)


@helper
def hide_one_end(caster: Record, from_low: bool, block: TexelBlock, work: Singles) -> bool:
    """Narrow each texel's window from one end, and return True, or do nothing and return False.

    This is the fast path for the usual case, where one penumbra crosses the block and every texel sees the same
    silhouette corner.
    """
    left, right, top, bottom = _offsets_to_sides(caster, block)
    step_x, step_y = np.float32(block.step_x), np.float32(block.step_y)
    last_x, last_y = COLUMN[-1] * step_x, ROW[-1] * step_y
    sides = left > 0, right < 0, top > 0, bottom < 0
    if sides != (left > last_x, right < last_x, top > last_y, bottom < last_y) or max(left, -right, top, -bottom) <= 0:
        return False
    a_x, a_y, b_x, b_y = _silhouette_corners(left, right, top, bottom)
    # A texel is on the caster's far side, so it meets the corners in the other order: its b is the caster's a.
    # The sign mirrors the emitter's width, so that one loop serves both ends.
    to_x, to_y, sign, row = (b_x, b_y, ONE, LOW) if from_low else (a_x, a_y, -ONE, HIGH)
    x0, y0 = np.float32(block.x), np.float32(block.y)
    near_x, near_y = np.float32(caster.near_x), np.float32(caster.near_y)
    # The line through a texel and a corner is as far from the centre at the corner as it is at the texel.
    corner_x, corner_y = sign * (x0 + to_x), sign * (y0 + to_y)
    window = work[row]
    for k in range(BLOCK_AREA):
        dx, dy = to_x - COLUMN[k] * step_x, to_y - ROW[k] * step_y
        hidden = ray_offset(corner_x, corner_y, dx, dy)
        hidden = hidden if dx * near_x + dy * near_y < 0 else ONE
        before = window[k] * sign
        window[k] = (hidden if hidden > before else before) * sign
    return True


@helper
def hide_span(caster: Record, block: TexelBlock, work: Singles, row: int) -> bool:
    """Narrow each texel's window by the caster's span, and write the span into `row` and the next row.

    Return whether the span must be kept, because for some texel it is in the window and covers neither end of the
    emitter.
    """
    left, right, top, bottom = _offsets_to_sides(caster, block)
    x0, y0 = np.float32(block.x), np.float32(block.y)
    near_x, near_y = np.float32(caster.near_x), np.float32(caster.near_y)
    step_x, step_y = np.float32(block.step_x), np.float32(block.step_y)
    in_the_middle = False
    for k in range(BLOCK_AREA):
        dx, dy = COLUMN[k] * step_x, ROW[k] * step_y
        a_x, a_y, b_x, b_y = _silhouette_corners(left - dx, right - dx, top - dy, bottom - dy)
        start, end = ray_offset(x0 + dx, y0 + dy, a_x, a_y), ray_offset(x0 + dx, y0 + dy, b_x, b_y)
        # A ray that leads away from the emitter passes it on that corner's own side.
        a_towards, b_towards = a_x * near_x + a_y * near_y < 0, b_x * near_x + b_y * near_y < 0
        start = start if a_towards else -ONE if b_towards else ONE
        end = end if b_towards else ONE
        # A texel inside the caster sees none of the emitter.
        outside = (left - dx > 0) | (right - dx < 0) | (top - dy > 0) | (bottom - dy < 0)
        in_the_middle |= merge_span(work, row, k, start if outside else -ONE, end if outside else ONE)
    return in_the_middle


@helper
def merge_span(work: Singles, row: int, k: int, start: Single, end: Single) -> bool:
    """Narrow texel k's window by a span, store the span, and return whether it hides some of the window's middle."""
    low, high = work[LOW, k], work[HIGH, k]
    work[LOW, k] = end if (start <= -ONE) & (end > low) else low
    work[HIGH, k] = start if (end >= ONE) & (start < high) else high
    work[row, k], work[row + 1, k] = start, end
    return bool((start > -ONE) & (end < ONE) & (start < high) & (end > low))


@helper
def _offsets_to_sides(caster: Record, block: TexelBlock) -> tuple[Single, Single, Single, Single]:
    """Return the caster's left, right, top and bottom, relative to the block's first texel."""
    left, right = np.float32(caster.left - block.x), np.float32(caster.right - block.x)
    return left, right, np.float32(caster.top - block.y), np.float32(caster.bottom - block.y)


@helper
def _silhouette_corners(
    left: Single, right: Single, top: Single, bottom: Single
) -> tuple[Single, Single, Single, Single]:
    """Return the (x, y) of a box's two silhouette corners as seen from the origin, smaller angle first."""
    is_right, is_left, is_below, is_above = left > 0, right < 0, top > 0, bottom < 0
    return (
        right if is_below | (is_left & ~is_above) else left,
        bottom if is_left | (is_above & ~is_right) else top,
        right if is_above | (is_left & ~is_below) else left,
        bottom if is_right | (is_above & ~is_left) else top,
    )


@helper
def ray_offset(x: Single, y: Single, dx: Single, dy: Single) -> Single:
    """Return the signed distance from the emitter's centre to the line through (x, y) along (dx, dy)."""
    square = dx * dx + dy * dy
    # This is the fast inverse square root: a guess from the float's bits, which two Newton steps bring within 5e-6.
    # A true root and a division would take three times as long.
    inverse = np.int32(_INVERSE_ROOT_MAGIC - (np.float32(square).view(np.int32) >> 1)).view(np.float32)
    for _ in range(2):
        inverse *= _ONE_AND_A_HALF - _HALF * square * inverse * inverse
    return (y * dx - x * dy) * inverse


@helper
def _add_gap_after(row: int, stored: int, work: Singles) -> None:
    """Add the light of the gap that starts at the offsets in `row` and ends at the next span, or at the window's end.

    Every gap starts at the window's start or at a span's end, so trying each of those takes the union of the spans with
    no sort. A start that another span covers gives an empty gap.
    """
    for k in range(BLOCK_AREA):
        gap_start, high = work[row, k], work[HIGH, k]
        work[_GAP_END, k] = high if (gap_start > work[LOW, k]) | (row == LOW) else gap_start
    for i in range(stored):
        other = SPANS + 2 * i
        # Of two spans that end at the same place, only one may open the gap.
        wins_ties = other + 1 < row
        for k in range(BLOCK_AREA):
            start, end = work[other, k], work[other + 1, k]
            gap_start, gap_end = work[row, k], work[_GAP_END, k]
            ends_later = (end > gap_start) | ((end == gap_start) & wins_ties)
            work[_GAP_END, k] = start if ends_later & (start < gap_end) else gap_end
    for k in range(BLOCK_AREA):
        work[LIGHT, k] += _area_between(work[row, k], work[_GAP_END, k])


@helper
def _area_between(start: Single, end: Single) -> Single:
    """Return the fraction of the unit disc between two offsets, or 0 if they are out of order."""
    area = _disc_area(end) - _disc_area(start)
    return area if (end > start) & (area > 0) else ZERO


@helper
def _disc_area(offset: Single) -> Single:
    """Return the signed fraction of the unit disc between its centre line and a parallel at `offset`.

    This is a polynomial fit to the area of a circular segment, and is right to within 0.0012.
    """
    square = offset * offset
    return offset * (_HALF + (ONE - square) * (_AREA_1 + _AREA_3 * square))
