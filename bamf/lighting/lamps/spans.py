"""Analytic soft shadows: the fraction of an emitter that each texel of a block can see.

Everything here is in emitter space. A ray from a texel is measured by its offset, which is the signed distance at which
it passes the emitter's centre, so the emitter runs from -1 to 1. The rays through a caster's two silhouette corners
bound the span of offsets that the caster hides. The visible fraction is the area of the disc outside the union of the
spans. That is exact however many shadows overlap, and takes no samples.

A texel is on a caster's far side, so its span starts at the caster's corner b and ends at its a. Offsets are kept
squared, with their signs. That leaves them in the same order, and puts off each square root until the spans are merged.

Each row of a block is one vector of lanes. shaders/spans.glsl finds the same spans on the GPU, but merges them by
blending, which is exact for only one span in the middle (see gl/atlas.py).
"""

import numpy as np

from bamf.lighting.jit import Single, Singles, helper
from bamf.lighting.lamps.blocks import BLOCK_H, BLOCK_W, COLUMNS, TexelBlock, in_singles
from bamf.lighting.lamps.casters import A_EDGE, PARTIAL
from bamf.lighting.lamps.lanes import (
    Lanes,
    Mask,
    absolute,
    any_lane,
    load,
    maximum,
    minimum,
    no_lanes,
    root,
    store,
    subtract_half_of_bits,
    where,
    with_sign,
)

# These are the planes of the work array, each of which has a number for each texel of a block. LIGHT is the result.
# If the emitter is tinted, its red, green and blue must also be multiplied by the three planes from TINT on.
# Most spans cover an end of the window of visible offsets, from LOW to HIGH, and only narrow it. The others are stored
# from SPANS on, each as a plane of starts and a plane of ends.
LIGHT, LOW, HIGH, TINT, SPANS = 0, 1, 2, 3, 6

_TINY = np.float32(1e-30)  # keeps a texel that is right on a corner from dividing by 0
_AREA_1, _AREA_3 = 0.1297086, 0.0617842
_INVERSE_ROOT_MAGIC = np.int32(0x5F3759DF).view(np.float32)

Corner = tuple[Single, Single]  # relative to a block's first texel


def work_array(max_casters: int) -> Singles:
    """Return the scratch array for shading a block that has up to `max_casters` casters."""
    return np.empty((2 * SPANS + 2 * max_casters, BLOCK_H, BLOCK_W), np.float32)


@helper
def open_windows(rows: range, work: Singles) -> None:
    """Let every texel see the whole emitter."""
    for row in rows:
        store(work[LOW, row], -1)
        store(work[HIGH, row], 1)


@helper
def trim_dark_rows(rows: range, work: Singles) -> range:
    """Return the rows without those at either end in which every window has closed."""
    top, bottom = rows.start, rows.stop
    while top < bottom and not any_lane(load(work[LOW, top]) < load(work[HIGH, top])):
        top += 1
    while top < bottom and not any_lane(load(work[LOW, bottom - 1]) < load(work[HIGH, bottom - 1])):
        bottom -= 1
    return range(top, bottom)


@helper
def hide_between(
    a: Corner, b: Corner, coverage: int, block: TexelBlock, rows: range, work: Singles, plane: int
) -> bool:
    """Hide the span between two corners that serve the whole block, and return whether it must be kept in `plane`.

    For PARTIAL coverage, `work[plane]` must hold a depth for each texel, which is negative in front of the caster.
    """
    x, y, step_x, step_y = in_singles(block)
    across = load(COLUMNS) * step_x
    if coverage >= A_EDGE:
        to_x, to_y = a if coverage == A_EDGE else b
        # The line through a texel and a corner is as far from the centre at the corner as it is at the texel.
        x, y, dx = x + to_x, y + to_y, to_x - across
        for row in rows:
            offset = ray_offset(x, y, dx, to_y - np.float32(row) * step_y, block)
            if coverage == A_EDGE:
                store(work[LOW, row], maximum(load(work[LOW, row]), offset))
            else:
                store(work[HIGH, row], minimum(load(work[HIGH, row]), offset))
        return False
    in_the_middle = no_lanes()
    for row in rows:
        down = np.float32(row) * step_y
        start, end = offset_through(b, across, down, block), offset_through(a, across, down, block)
        if coverage == PARTIAL:
            is_behind = load(work[plane, row]) >= 0
            start, end = where(is_behind, start, 1), where(is_behind, end, 1)
        in_the_middle = in_the_middle | merge_span(start, end, work, plane, row)
    return bool(any_lane(in_the_middle))


@helper
def offset_through(corner: Corner, across: Lanes, down: Single, block: TexelBlock) -> Lanes:
    """Return the offsets of the rays through a corner, from the texels `across` and `down` from a block's first."""
    (x, y, _, _), (to_x, to_y) = in_singles(block), corner
    moment = (y * to_x - x * to_y - across * (y + to_y)) + down * (x + to_x)
    return _squared_offset(moment, to_x - across, to_y - down, block)


@helper
def ray_offset(x: Lanes, y: Lanes, dx: Lanes, dy: Lanes, block: TexelBlock) -> Lanes:
    """Return the offset of the line through (x, y) along (dx, dy)."""
    return _squared_offset(y * dx - x * dy, dx, dy, block)


@helper
def _squared_offset(moment: Lanes, dx: Lanes, dy: Lanes, block: TexelBlock) -> Lanes:
    """Return a ray's offset, squared with its sign kept, from its direction and that direction's moment about 0."""
    square = (dx * dx + _TINY) + dy * dy
    if not block.is_probe:
        return moment * absolute(moment) / square
    # Stored replays hold the guards' readings to this rounding. It is the fast inverse square root: a guess from the
    # float's bits, which two Newton steps bring within 5e-6.
    inverse = subtract_half_of_bits(square, _INVERSE_ROOT_MAGIC)
    for _ in range(2):
        inverse = inverse * (1.5 - 0.5 * square * inverse * inverse)
    return moment * inverse * absolute(moment * inverse)


@helper
def merge_span(start: Lanes, end: Lanes, work: Singles, plane: int, row: int) -> Mask:
    """Narrow a row's windows by spans, store those in `plane` and the next, and return which lie in the middle."""
    low, high = load(work[LOW, row]), load(work[HIGH, row])
    is_after_low, is_before_high = start > low, end < high
    store(work[LOW, row], where(is_after_low, low, maximum(low, end)))
    store(work[HIGH, row], where(is_before_high, high, minimum(high, start)))
    store(work[plane, row], start)
    store(work[plane + 1, row], end)
    return is_after_low & is_before_high


@helper
def visible_fraction(work: Singles, end_plane: int, row: int) -> Lanes:
    """Return the fraction of the emitter that is in each window of a row, and in no span stored before `end_plane`.

    Every gap starts at the window's start or at a span's end, so trying each of those takes the union of the spans with
    no sort. A start that another span covers gives an empty gap.
    """
    low, high = load(work[LOW, row]), load(work[HIGH, row])
    gap_end = high
    for other in range(SPANS, end_plane, 2):
        gap_end = minimum(gap_end, where(load(work[other + 1, row]) > low, load(work[other, row]), 1))
    fraction = _area_between(low, gap_end)
    for plane in range(SPANS, end_plane, 2):
        gap_start = load(work[plane + 1, row])
        gap_end = where(gap_start > low, high, gap_start)
        # Of two spans that end at the same place, only the first may open the gap.
        for other in range(SPANS, plane, 2):
            gap_end = minimum(gap_end, where(load(work[other + 1, row]) >= gap_start, load(work[other, row]), 1))
        for other in range(plane + 2, end_plane, 2):
            gap_end = minimum(gap_end, where(load(work[other + 1, row]) > gap_start, load(work[other, row]), 1))
        fraction = fraction + _area_between(gap_start, gap_end)
    return fraction


@helper
def _area_between(start: Lanes, end: Lanes) -> Lanes:
    """Return the fraction of the unit disc between two offsets, or 0 if they are out of order."""
    return where(end > start, maximum(disc_area(end) - disc_area(start), 0), 0)


@helper
def disc_area(offset: Lanes) -> Lanes:
    """Return the signed fraction of the unit disc between its centre line and a parallel at `offset`.

    This is a polynomial fit to the area of a circular segment, and is right to within 0.0012.
    """
    square = absolute(offset)
    if not any_lane(square < 1):  # Most windows are narrowed from only one end.
        return offset * 0.5
    return with_sign(root(square), offset) * (0.5 + (1 - square) * (_AREA_1 + _AREA_3 * square))
