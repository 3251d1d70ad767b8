"""Lamp light on one block of texels, in loops of a fixed length that the compiler turns into vector code.

From a texel, a caster hides one span of the emitter's width. The light that arrives is the area of the disc between
the spans. That is exact however many shadows overlap, and takes no samples. shaders/penumbra.frag is its twin.
"""

import math

import numpy as np

from bamf.lighting.jit import Ints, Record, Records, Single, Singles, helper

BLOCK_W, BLOCK_H = 16, 8
BLOCK = BLOCK_W * BLOCK_H

_COLUMN = (np.arange(BLOCK) % BLOCK_W).astype(np.float32)
_ROW = (np.arange(BLOCK) // BLOCK_W).astype(np.float32)

# Rows of the work array. Spans that are stored for later follow these, as a row of starts and a row of ends.
LIGHT, _LOW, _HIGH, _NEXT, _SPANS = range(5)

# Python's floats would drag the arithmetic up to 64 bits, and halve its speed.
_ZERO, _HALF, _ONE = np.float32(0), np.float32(0.5), np.float32(1)
_TWO_THIRDS, _OUTER_BAND = np.float32(2 / 3), np.float32(0.4)
_AREA_1, _AREA_3 = np.float32(0.1297086), np.float32(0.0617842)


def work_array(most_casters: int) -> Singles:
    return np.empty((_SPANS + 2 * most_casters, BLOCK), np.float32)


@helper
def light_block(
    lamp: Record,
    emitter: Record,
    casters: Records,
    chosen: Ints,
    count: int,
    origin: tuple[float, float],
    step: tuple[float, float],
    work: Singles,
) -> None:
    """Put in `work[LIGHT]` the factor of the lamp's colour at each texel, given the first `count` chosen casters."""
    if count:
        x, y = (origin[0] - emitter.x) / emitter.half_w, (origin[1] - emitter.y) / emitter.half_h
        _share_seen(casters, chosen, count, x, y, step[0] / emitter.half_w, step[1] / emitter.half_h, work)
    else:
        for k in range(BLOCK):
            work[LIGHT, k] = _ONE
    x0, y0 = np.float32((origin[0] - lamp.x) / lamp.radius), np.float32((origin[1] - lamp.y) / lamp.radius)
    step_x, step_y = np.float32(step[0] / lamp.radius), np.float32(step[1] / lamp.radius)
    aim_x, aim_y, cone_cosine = np.float32(lamp.aim_x), np.float32(lamp.aim_y), np.float32(lamp.cone_cosine)
    weight, square, banded = np.float32(emitter.weight), lamp.falloff == 1, lamp.falloff == 2
    for k in range(BLOCK):
        dx, dy = x0 + _COLUMN[k] * step_x, y0 + _ROW[k] * step_y
        distance = math.sqrt(dx * dx + dy * dy)
        falloff = _ONE - distance
        if square:
            falloff *= falloff
        if banded:
            falloff = _ONE if distance <= _TWO_THIRDS else _OUTER_BAND
        lit = (distance < _ONE) & (dx * aim_x + dy * aim_y >= cone_cosine * distance)
        factor = work[LIGHT, k] * falloff * weight
        work[LIGHT, k] = factor if lit else _ZERO


@helper
def _share_seen(
    casters: Records, chosen: Ints, count: int, x: float, y: float, step_x: float, step_y: float, work: Singles
) -> None:
    for k in range(BLOCK):
        work[_LOW, k], work[_HIGH, k] = -_ONE, _ONE
    # Most spans cover an end of the emitter, and only narrow the window from LOW to HIGH. The rest are stored.
    stored = 0
    for i in range(count):
        row = _SPANS + 2 * stored
        stored += _hide_span(casters[chosen[i]], x, y, step_x, step_y, work, row)
    for k in range(BLOCK):
        work[LIGHT, k] = _ZERO
    _add_gap_after(_LOW, stored, work)
    for i in range(stored):
        _add_gap_after(_SPANS + 2 * i + 1, stored, work)


@helper
def _hide_span(caster: Record, x: float, y: float, step_x: float, step_y: float, work: Singles, row: int) -> bool:
    """Narrow each texel's window by the caster's span. Say whether, for any texel, the span covers neither end."""
    left, right = np.float32(caster.left - x), np.float32(caster.right - x)
    top, bottom = np.float32(caster.top - y), np.float32(caster.bottom - y)
    near_x, near_y = np.float32(caster.near_x), np.float32(caster.near_y)
    x0, y0, across, down = np.float32(x), np.float32(y), np.float32(step_x), np.float32(step_y)
    in_the_middle = False
    for k in range(BLOCK):
        dx, dy = _COLUMN[k] * across, _ROW[k] * down
        to_left, to_right, to_top, to_bottom = left - dx, right - dx, top - dy, bottom - dy
        is_right, is_left, is_below, is_above = to_left > 0, to_right < 0, to_top > 0, to_bottom < 0
        # The ways to the caster's outermost corners, as this texel sees them.
        a_x = to_right if is_below | (is_left & ~is_above) else to_left
        a_y = to_bottom if is_left | (is_above & ~is_right) else to_top
        b_x = to_right if is_above | (is_left & ~is_below) else to_left
        b_y = to_bottom if is_right | (is_above & ~is_left) else to_top
        start, end = _aim(x0 + dx, y0 + dy, a_x, a_y), _aim(x0 + dx, y0 + dy, b_x, b_y)
        # A way that leads away from the emitter passes it on that corner's own side.
        a_towards, b_towards = a_x * near_x + a_y * near_y < 0, b_x * near_x + b_y * near_y < 0
        start = start if a_towards else -_ONE if b_towards else _ONE
        end = end if b_towards else _ONE
        outside = is_right | is_left | is_below | is_above
        start, end = start if outside else -_ONE, end if outside else _ONE
        low, high = work[_LOW, k], work[_HIGH, k]
        work[_LOW, k] = end if (start <= -_ONE) & (end > low) else low
        work[_HIGH, k] = start if (end >= _ONE) & (start < high) else high
        work[row, k], work[row + 1, k] = start, end
        in_the_middle |= (start > -_ONE) & (end < _ONE) & (start < high) & (end > low)
    return in_the_middle


@helper
def _aim(x: Single, y: Single, dx: Single, dy: Single) -> Single:
    """How far to the side of the emitter's centre a ray from (x, y) passes."""
    return (y * dx - x * dy) / math.sqrt(dx * dx + dy * dy)


@helper
def _add_gap_after(row: int, stored: int, work: Singles) -> None:
    """Add the light that passes between the positions in `row` and whatever hides the emitter next."""
    for k in range(BLOCK):
        work[_NEXT, k] = work[_HIGH, k] if work[row, k] > work[_LOW, k] or row == _LOW else -_ONE
    for i in range(stored):
        other = _SPANS + 2 * i
        # Of two spans that end at the same place, only one may open the gap.
        wins_ties = other + 1 < row
        for k in range(BLOCK):
            start, end, opens, shuts = work[other, k], work[other + 1, k], work[row, k], work[_NEXT, k]
            work[_NEXT, k] = start if ((end > opens) | ((end == opens) & wins_ties)) & (start < shuts) else shuts
    for k in range(BLOCK):
        opens, shuts = work[row, k], work[_NEXT, k]
        gap = _disc_area(shuts) - _disc_area(opens)
        work[LIGHT, k] += gap if (shuts > opens) & (gap > 0) else _ZERO


@helper
def _disc_area(offset: Single) -> Single:
    """The share of the unit disc between its centre line and a parallel at `offset`, to within 0.0012."""
    square = offset * offset
    return offset * (_HALF + (_ONE - square) * (_AREA_1 + _AREA_3 * square))
