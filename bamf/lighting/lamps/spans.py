"""How much of an emitter each texel of a block can see, in loops of a fixed length that compile to vector code.

From a texel, a caster hides one span of the emitter's width, from -1 to 1. The light that arrives is the area of the
disc between the spans. That is exact however many shadows overlap, and takes no samples. shaders/penumbra.frag is
this file's twin on the GPU.
"""

from typing import NamedTuple

import numpy as np

from bamf.lighting.jit import Ints, Record, Records, Single, Singles, helper
from bamf.lighting.lamps.casters import A_EDGE, ANYHOW

BLOCK_W, BLOCK_H = 16, 8
BLOCK = BLOCK_W * BLOCK_H
COLUMN = (np.arange(BLOCK) % BLOCK_W).astype(np.float32)
ROW = (np.arange(BLOCK) // BLOCK_W).astype(np.float32)

# Rows of the work array. Most spans cover an end of the emitter, and only narrow the window from _LOW to _HIGH.
# The others are stored from _SPANS on, as a row of starts and a row of ends.
LIGHT, _LOW, _HIGH, _NEXT, _SPANS = range(5)

# Python's floats would drag the arithmetic up to 64 bits, and halve its speed.
ZERO, ONE = np.float32(0), np.float32(1)
_HALF, _ONE_AND_A_HALF = np.float32(0.5), np.float32(1.5)
_AREA_1, _AREA_3 = np.float32(0.1297086), np.float32(0.0617842)
_FIRST_GUESS = np.int32(0x5F3759DF)


class Block(NamedTuple):
    """The centre of a block's first texel, and the step to the next, in the space at hand."""

    x: float
    y: float
    step_x: float
    step_y: float


def work_array(most_casters: int) -> Singles:
    return np.empty((_SPANS + 2 * most_casters, BLOCK), np.float32)


@helper
def share_seen(casters: Records, chosen: Ints, count: int, block: Block, work: Singles) -> None:
    """Fill `work[LIGHT]`. Each row of `chosen` is a caster's index and how its shadow lies on the block."""
    for k in range(BLOCK):
        work[_LOW, k], work[_HIGH, k] = -ONE, ONE
    stored = 0
    for i in range(count):
        caster, lie = casters[chosen[i, 0]], chosen[i, 1]
        if lie == ANYHOW or not _hide_one_end(caster, lie == A_EDGE, block, work):
            stored += _hide_span(caster, block, work, _SPANS + 2 * stored)
    for k in range(BLOCK):
        work[LIGHT, k] = ZERO if stored else _area_between(work[_LOW, k], work[_HIGH, k])
    if stored:
        for i in range(-1, stored):
            _add_gap_after(_LOW if i < 0 else _SPANS + 2 * i + 1, stored, work)


@helper
def _hide_one_end(caster: Record, from_low: bool, block: Block, work: Singles) -> bool:
    """The quick and usual case: one edge crosses the block, and comes from the same corner for all of it."""
    left, right, top, bottom = _ways_to_sides(caster, block)
    across, down = np.float32(block.step_x), np.float32(block.step_y)
    last_x, last_y = COLUMN[-1] * across, ROW[-1] * down
    sides = left > 0, right < 0, top > 0, bottom < 0
    if sides != (left > last_x, right < last_x, top > last_y, bottom < last_y) or max(left, -right, top, -bottom) <= 0:
        return False
    a_x, a_y, b_x, b_y = _outermost_corners(left, right, top, bottom)
    to_x, to_y, sign, row = (b_x, b_y, ONE, _LOW) if from_low else (a_x, a_y, -ONE, _HIGH)
    x0, y0, near_x, near_y = (
        np.float32(block.x),
        np.float32(block.y),
        np.float32(caster.near_x),
        np.float32(caster.near_y),
    )
    # The line through a texel and a corner is as far from the centre at the corner as it is at the texel.
    corner_x, corner_y = sign * (x0 + to_x), sign * (y0 + to_y)
    window = work[row]
    for k in range(BLOCK):
        dx, dy = to_x - COLUMN[k] * across, to_y - ROW[k] * down
        hidden = _aim(corner_x, corner_y, dx, dy)
        hidden, before = hidden if dx * near_x + dy * near_y < 0 else ONE, window[k] * sign
        window[k] = (hidden if hidden > before else before) * sign
    return True


@helper
def _hide_span(caster: Record, block: Block, work: Singles, row: int) -> bool:
    """Narrow each texel's window by the caster's span. Say whether, for any texel, the span covers neither end."""
    left, right, top, bottom = _ways_to_sides(caster, block)
    x0, y0, near_x, near_y = (
        np.float32(block.x),
        np.float32(block.y),
        np.float32(caster.near_x),
        np.float32(caster.near_y),
    )
    across, down = np.float32(block.step_x), np.float32(block.step_y)
    in_the_middle = False
    for k in range(BLOCK):
        dx, dy = COLUMN[k] * across, ROW[k] * down
        a_x, a_y, b_x, b_y = _outermost_corners(left - dx, right - dx, top - dy, bottom - dy)
        start, end = _aim(x0 + dx, y0 + dy, a_x, a_y), _aim(x0 + dx, y0 + dy, b_x, b_y)
        # A way that leads away from the emitter passes it on that corner's own side.
        a_towards, b_towards = a_x * near_x + a_y * near_y < 0, b_x * near_x + b_y * near_y < 0
        start = start if a_towards else -ONE if b_towards else ONE
        end = end if b_towards else ONE
        outside = (left - dx > 0) | (right - dx < 0) | (top - dy > 0) | (bottom - dy < 0)
        start, end = start if outside else -ONE, end if outside else ONE
        low, high = work[_LOW, k], work[_HIGH, k]
        work[_LOW, k] = end if (start <= -ONE) & (end > low) else low
        work[_HIGH, k] = start if (end >= ONE) & (start < high) else high
        work[row, k], work[row + 1, k] = start, end
        in_the_middle |= (start > -ONE) & (end < ONE) & (start < high) & (end > low)
    return in_the_middle


@helper
def _ways_to_sides(caster: Record, block: Block) -> tuple[Single, Single, Single, Single]:
    left, right = np.float32(caster.left - block.x), np.float32(caster.right - block.x)
    return left, right, np.float32(caster.top - block.y), np.float32(caster.bottom - block.y)


@helper
def _outermost_corners(
    left: Single, right: Single, top: Single, bottom: Single
) -> tuple[Single, Single, Single, Single]:
    """Of a box as seen from the origin: the corner at the smaller angle, and then the other."""
    is_right, is_left, is_below, is_above = left > 0, right < 0, top > 0, bottom < 0
    return (
        right if is_below | (is_left & ~is_above) else left,
        bottom if is_left | (is_above & ~is_right) else top,
        right if is_above | (is_left & ~is_below) else left,
        bottom if is_right | (is_above & ~is_left) else top,
    )


@helper
def _aim(x: Single, y: Single, dx: Single, dy: Single) -> Single:
    """How far to the side of the emitter's centre a ray through (x, y) passes."""
    square = dx * dx + dy * dy
    # Halving a float's exponent bits guesses one over its root, and two of Newton's steps bring that within 5e-6.
    # A true root and a division would take three times as long.
    inverse = np.int32(_FIRST_GUESS - (np.float32(square).view(np.int32) >> 1)).view(np.float32)
    for _ in range(2):
        inverse *= _ONE_AND_A_HALF - _HALF * square * inverse * inverse
    return (y * dx - x * dy) * inverse


@helper
def _add_gap_after(row: int, stored: int, work: Singles) -> None:
    """Add the light that passes between the positions in `row` and whatever hides the emitter next."""
    for k in range(BLOCK):
        high = work[_HIGH, k]
        work[_NEXT, k] = high if (work[row, k] > work[_LOW, k]) | (row == _LOW) else -ONE
    for i in range(stored):
        other = _SPANS + 2 * i
        # Of two spans that end at the same place, only one may open the gap.
        wins_ties = other + 1 < row
        for k in range(BLOCK):
            start, end, opens, shuts = work[other, k], work[other + 1, k], work[row, k], work[_NEXT, k]
            work[_NEXT, k] = start if ((end > opens) | ((end == opens) & wins_ties)) & (start < shuts) else shuts
    for k in range(BLOCK):
        work[LIGHT, k] += _area_between(work[row, k], work[_NEXT, k])


@helper
def _area_between(start: Single, end: Single) -> Single:
    area = _disc_area(end) - _disc_area(start)
    return area if (end > start) & (area > 0) else ZERO


@helper
def _disc_area(offset: Single) -> Single:
    """The share of the unit disc between its centre line and a parallel at `offset`, to within 0.0012."""
    square = offset * offset
    return offset * (_HALF + (ONE - square) * (_AREA_1 + _AREA_3 * square))
