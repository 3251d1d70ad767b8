"""Blends tapering, see-through strokes into pixels. pygame's own lines can neither taper nor fade."""

import math

import numpy as np

from bamf.lighting.jit import Floats, helper, kernel
from bamf.lighting.pixels import Pixels

# A stroke is a row: its two ends, each as x, y, radius and opacity, and then its colour.
X, Y, RADIUS, OPACITY = range(4)
FAR_END, COLOR, COLUMNS = 4, 8, 9


@kernel
def blend_strokes(pixels: Pixels, is_clear_sheet: bool, strokes: Floats, capped: bool, softness: float) -> None:
    """Without round caps, strokes that meet end to end do not overlap. `softness` is the share that is blurred."""
    for index in range(len(strokes)):
        x0, y0, r0, a0 = strokes[index, X], strokes[index, Y], strokes[index, RADIUS], strokes[index, OPACITY]
        x1, y1 = strokes[index, FAR_END + X], strokes[index, FAR_END + Y]
        r1, a1 = strokes[index, FAR_END + RADIUS], strokes[index, FAR_END + OPACITY]
        reach, color = max(r0, r1) + 0.5, int(strokes[index, COLOR])
        if max(a0, a1) <= 0 or reach <= 0.5:
            continue
        dx, dy = x1 - x0, y1 - y0
        per_square, per_blur = 1 / max(dx * dx + dy * dy, 1e-9), 1 / (1 + softness * reach)
        left, right = max(int(min(x0, x1) - reach), 0), min(int(max(x0, x1) + reach) + 1, pixels.shape[1])
        for y in range(max(int(min(y0, y1) - reach), 0), min(int(max(y0, y1) + reach) + 1, len(pixels))):
            for x in range(left, right):
                across, down = x + 0.5 - x0, y + 0.5 - y0
                along = (across * dx + down * dy) * per_square
                if not (capped or 0 <= along < 1):
                    continue
                along = min(max(along, 0.0), 1.0)
                across, down, radius = across - along * dx, down - along * dy, r0 + (r1 - r0) * along
                square = across * across + down * down
                if square < (radius + 0.5) * (radius + 0.5):
                    cover = min((radius + 0.5 - math.sqrt(square)) * per_blur, 2 * radius, 1.0)
                    opacity = (cover * cover if softness else cover) * (a0 + (a1 - a0) * along)
                    pixels[y, x] = _over(int(np.int64(pixels[y, x])), color, opacity, is_clear_sheet)


@helper
def _over(under: int, color: int, opacity: float, is_clear_sheet: bool) -> int:
    alpha, opacity = under >> 24, min(max(opacity, 0.0), 1.0)
    if is_clear_sheet:
        total = opacity + alpha / 255 * (1 - opacity)
        alpha, opacity = int(total * 255 + 0.5), opacity / max(total, 1e-9)
    share = int(opacity * 256 + 0.5)
    red_blue = (under & 0xFF00FF) * (256 - share) + (color & 0xFF00FF) * share + 0x800080
    green = (under & 0xFF00) * (256 - share) + (color & 0xFF00) * share + 0x8000
    return alpha << 24 | red_blue >> 8 & 0xFF00FF | green >> 8 & 0xFF00
