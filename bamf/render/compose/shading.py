"""This module says how light is shown, so that the eye judges it as guards do. layers.glsl does the same on GL.

Guards read a light's brightest channel, but the eye sees deep blue as a tenth as bright as white. So coloured light is
topped up with white, which raises its own channel by only half as much, lest a dim colour glare. Dim light rises only
three quarters as fast as it should, so that bright light is a plain step above it. The dark has a tint and a rim light
of its own. No light at all stays black. Levels of light and colours are in 255ths.
"""

import numpy as np

from bamf.lighting.jit import helper
from bamf.sim import tuning

DIM, BRIGHT = (round(255 * level / 1000) for level in (tuning.DIM, tuning.BRIGHT))
# One band turns into the next over this many levels.
BAND_BLEND = 16
BRIGHT_STEP = 28
# The top-up stops at this luma, since the step then makes any colour look bright. More would only bleach it.
TOP_UP_LUMA = BRIGHT - BRIGHT_STEP
# Wherever it is dark, the light loses its own colour and has this added. No such violet is in the cover.
SHADOW_TINT = 5, -3, 33

# Art is rim-lit where it is brighter, by more than the least contrast, than the art just above it or to its left.
RIM_MIN_CONTRAST, RIM_MAX_LIGHT = 32, 104
# The rim light is gone at this level of light, and fades out over so many levels below it.
RIM_GONE, RIM_FADE = 92, 64
_RIM_WIDTH = 0.07  # tiles

# A line runs along the edge of sight. The share of a square of pixels that is in sight tells how far its middle is
# from that edge, to a fraction of a pixel, which antialiases the line.
EDGE_COLOR = 146, 128, 212
EDGE_REACH = 3  # pixels from the middle of the square to its side
# The line ends where a pixel's own side has this large a majority in the square. Its opacity is in 256ths.
EDGE_MAJORITY, EDGE_SLOPE, EDGE_OPACITY = 10, 32, 224


def rim_width(scale: float) -> int:
    """Return the width of the rim light in pixels."""
    return min(max(round(_RIM_WIDTH * scale), 1), EDGE_REACH)


@helper
def shown_light(
    red: np.uint16, green: np.uint16, blue: np.uint16, white: np.int16
) -> tuple[np.uint16, np.uint16, np.uint16]:
    """Return the 16-bit light to multiply art by, given the true light and some more `white` in 255ths."""
    # Each cast undoes numba's widening to 64 bits, so that eight pixels fit in a vector.
    i16 = np.int16
    r, g, b = i16(red >> 8), i16(green >> 8), i16(blue >> 8)
    level, luma = max(r, g, b), i16(i16(2 * r + 5 * g + b) >> 3)
    dim = clamped(i16(level - (DIM - BAND_BLEND // 2)), BAND_BLEND)
    bright = clamped(i16(level - (BRIGHT - BAND_BLEND // 2)), BAND_BLEND)
    dimming = i16(clamped(i16(level - DIM), BRIGHT - DIM) >> 2)
    step = i16(_blended(i16(bright * i16(BRIGHT_STEP + dimming))) - dimming)
    top_up = clamped(i16(min(level, i16(TOP_UP_LUMA)) - luma), 255)
    peak = i16(level + (top_up >> 1))
    shadow, white = min(level, i16(BAND_BLEND - dim)), i16(white + step)
    return (
        _channel(min(i16(r + top_up), peak), i16(level + SHADOW_TINT[0]), shadow, white),
        _channel(min(i16(g + top_up), peak), i16(level + SHADOW_TINT[1]), shadow, white),
        _channel(min(i16(b + top_up), peak), i16(level + SHADOW_TINT[2]), shadow, white),
    )


@helper
def rim_light(contrast: np.int16, red: np.uint16, green: np.uint16, blue: np.uint16) -> np.int16:
    """Return the white light on a pixel of art that is `contrast` brighter than its neighbour, in that true light."""
    i16 = np.int16
    darkness = clamped(i16(RIM_GONE - (max(red, green, blue) >> 8)), RIM_FADE)
    return i16(np.uint16(clamped(i16(contrast - RIM_MIN_CONTRAST), RIM_MAX_LIGHT) * darkness) // np.uint16(RIM_FADE))


@helper
def clamped(value: np.int16, most: int) -> np.int16:
    return min(max(value, np.int16(0)), np.int16(most))


@helper
def _blended(weighted: np.int16) -> np.int16:
    return np.int16(np.uint16(weighted) // np.uint16(BAND_BLEND))


@helper
def _channel(lit: np.int16, dark: np.int16, shadow: np.int16, white: np.int16) -> np.uint16:
    """Blend one channel from `lit` to `dark` by `shadow`, add white, and widen it to 16 bits."""
    level = _blended(np.int16(lit * (BAND_BLEND - shadow) + max(dark, np.int16(0)) * shadow))
    return np.uint16(clamped(np.int16(level + white), 255) * 257)
