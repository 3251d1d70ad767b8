"""The nearest patch in every direction from a point, kept as a linked list of spans of direction.

A direction is held as its diamond angle, counted in sectors from straight up. Span i starts sector i, so a search for
any direction is short. Patches do not cross, so one comparison settles which of two is in front.
"""

import math

import numpy as np

from bamf.lighting.bounce.layout import SECTORS
from bamf.lighting.jit import Floats, Ints, Records, helper, record

# The inverse of the distance to a span's patch, in a direction, is the dot product of that with (near_x, near_y).
SPAN = record(start=np.float64, near_x=np.float64, near_y=np.float64, patch=np.int32, after=np.int32)
OPEN = -1  # the patch of a span that meets none

_QUARTER = SECTORS // 4
_HAIR = 1e-8  # A gap of less than this many sectors comes of rounding, and is closed.
_CLEARLY_NEARER = 1 + 1e-9
_STEPS = 16  # The table of bearings has this many rows for each sector.


def _bearings() -> Floats:
    """Return the true angle and the unit vector at even steps of the diamond angle, without trigonometry."""
    quarters = np.arange(SECTORS * _STEPS + 2) / (_QUARTER * _STEPS) - 1
    y = np.where(quarters <= 1, quarters, 2 - quarters).clip(min=-1)
    x = (1 - abs(y)) * np.where(quarters <= 1, 1, -1)
    x, y = np.array([x, y]) / np.sqrt(x * x + y * y)
    chords = np.sqrt(np.diff(x) * np.diff(x) + np.diff(y) * np.diff(y))
    return np.stack([np.concatenate([[0], chords.cumsum()]), x, y], axis=1)


_BEARINGS = _bearings()


@helper
def diamond_angle(x: float, y: float) -> float:
    ratio = y / (abs(x) + abs(y))
    return (ratio + 1 if x >= 0 else 3 - ratio) * _QUARTER


@helper
def bearing(diamond: float) -> tuple[float, float, float]:
    """Return the true angle and the unit vector of a diamond angle."""
    row = np.uint64(diamond * _STEPS)
    share, low, high = diamond * _STEPS - row, _BEARINGS[row], _BEARINGS[row + np.uint64(1)]
    angle = low[0] + (high[0] - low[0]) * share
    return angle, low[1] + (high[1] - low[1]) * share, low[2] + (high[2] - low[2]) * share


@helper
def sectors_between(start: float, end: float) -> int:
    """Return a bit for each sector from one diamond angle to another, which is at most half a turn on."""
    first = int(start) & SECTORS - 1
    run = (2 << (int(end) - first & SECTORS - 1)) - 1
    return run << first | run >> 1 >> (SECTORS - 1 - first)


@helper
def sectors_of_box(left: float, top: float, right: float, bottom: float, reach: float) -> int:
    """Return a bit for each sector that a box touches, as seen from the origin, or 0 if it is out of reach."""
    near_x, near_y = max(left, min(right, 0.0)), max(top, min(bottom, 0.0))
    if near_x == 0 and near_y == 0:
        return -1
    if near_x * near_x + near_y * near_y >= reach * reach:
        return 0
    a_x, a_y = (
        right if top > 0 else left if bottom < 0 else near_x,
        top if left > 0 else bottom if right < 0 else near_y,
    )
    b_x, b_y = (
        left if top > 0 else right if bottom < 0 else near_x,
        bottom if left > 0 else top if right < 0 else near_y,
    )
    return sectors_between(diamond_angle(a_x, a_y), diamond_angle(b_x, b_y))


@helper
def open_envelope(spans: Records, open_counts: Ints) -> int:
    """Start with one open span for each sector and one that ends the list. Return their number."""
    for sector in range(SECTORS + 1):
        spans[sector].start, spans[sector].patch, spans[sector].after = sector, OPEN, sector + 1
        open_counts[sector] = 1
    return SECTORS + 1


@helper
def cover(
    spans: Records, open_counts: Ints, count: int, start: float, end: float, patch: int, near: tuple[float, float]
) -> tuple[int, int]:
    """Give a patch the directions from `start` to `end` in which it is nearest.

    Return the new number of spans, which is at most two more, and a bit for each sector that is now closed by this.
    """
    at, closed = np.uint64(start + _HAIR), 0
    while np.int64(at) != SECTORS:
        span = spans[at]
        at = np.uint64(span.after)
        low, high = span.start, spans[at].start
        if low >= end - _HAIR:
            break
        if high <= start + _HAIR:
            continue
        is_open, sector = span.patch == OPEN, np.uint64(low)
        if not is_open:
            quarters = (max(low, start) + min(high, end)) / (2 * _QUARTER) - 1
            y = quarters if quarters <= 1 else 2 - quarters
            x = math.copysign(1 - abs(y), 1 - quarters)
            if near[0] * x + near[1] * y <= (span.near_x * x + span.near_y * y) * _CLEARLY_NEARER:
                continue
        if high > end + _HAIR:
            spans[count] = span
            spans[count].start, span.after, count = end, count, count + 1
            open_counts[sector] += is_open
        if low < start - _HAIR:
            spans[count].start, spans[count].after = start, span.after
            span.after, span, count = count, spans[count], count + 1
        elif is_open:
            open_counts[sector] -= 1
            closed |= int(np.int64(open_counts[sector] == 0) << np.int64(sector))
        span.patch, span.near_x, span.near_y = patch, near[0], near[1]
    return count, closed
