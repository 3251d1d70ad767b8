"""These kernels draw what is in sight over the cover, as compose.frag does on GL.

The light and sight buffers wrap round (toroidal addressing), and `origin` is where the frame's corner lies in them.
`seen` holds 1 for each pixel in sight, and has a margin of EDGE_REACH that repeats the frame's outermost pixels.
"""

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.jit import helper, kernel
from bamf.lighting.pixels import FULL_LIGHT, LightMap, Pixels, lit_pixel
from bamf.render.compose.shading import (
    EDGE_COLOR,
    EDGE_MAJORITY,
    EDGE_OPACITY,
    EDGE_REACH,
    EDGE_SLOPE,
    clamped,
    rim_light,
    shown_light,
)
from bamf.render.draw.brush import packed

Bytes = NDArray[np.uint8]

# A row is composed in spans of this many pixels, since most are wholly out of sight and are skipped.
SPAN = 64
_SQUARE = 2 * EDGE_REACH + 1
_EDGE_COLOR = packed(EDGE_COLOR)


@kernel
def fill_sight_mask(seen: Bytes, sight: LightMap, origin: tuple[int, int]) -> None:
    """Threshold the sight buffer into `seen`."""
    height, width = seen.shape[0] - 2 * EDGE_REACH, seen.shape[1] - 2 * EDGE_REACH
    unwrapped = min(width, sight.shape[2] - origin[0])
    for y in range(len(seen)):
        line, row = seen[y], (origin[1] + min(max(y - EDGE_REACH, 0), height - 1)) % sight.shape[1]
        for start, end, column in ((0, unwrapped, origin[0]), (unwrapped, width, 0)):
            out, amounts = line[start + EDGE_REACH : end + EDGE_REACH], sight[0, row, column:]
            for x in range(len(out)):
                out[x] = amounts[x] > FULL_LIGHT // 2
        for x in range(EDGE_REACH):
            line[x], line[EDGE_REACH + width + x] = line[EDGE_REACH], line[EDGE_REACH + width - 1]


@kernel
def light_world(
    frame: Pixels,
    world: Pixels,
    seen: Bytes,
    light: LightMap,
    origin: tuple[int, int],
    rim_width: int,
    ink: Bytes,
    shown: NDArray[np.uint16],
) -> None:
    """Write the lit world where `seen` is set, on a frame that holds the cover.

    `ink` and `shown` are scratch. The first is shaped like `seen` with a margin of 0, and the second (3, SPAN).
    """
    width, i16 = frame.shape[1], np.int16
    unwrapped = min(width, light.shape[2] - origin[0])
    reds, greens, blues = shown[0], shown[1], shown[2]
    for y in range(len(frame)):
        row, end = (origin[1] + y) % light.shape[1], 0
        while end < width:
            start, end = end, min(end + SPAN, unwrapped if end < unwrapped else width)
            top, left, count = y + EDGE_REACH, start + EDGE_REACH, end - start
            in_sight = seen[top, left : left + count]
            if not _any(in_sight):
                continue
            out, art, here = frame[y, start:end], world[y, start:end], ink[top, left:]
            # `ink` is how dark the art is. Only neighbours in sight count, so that no rim tells of anything hidden.
            for x in range(count):
                here[x] = 255 - max(np.uint8(art[x] >> 16), np.uint8(art[x] >> 8), np.uint8(art[x]))
            above, is_above_seen = ink[top - rim_width, left:], seen[top - rim_width, left:]
            beside, is_beside_seen = ink[top, left - rim_width :], seen[top, left - rim_width :]
            column = origin[0] + start if start < unwrapped else start - unwrapped
            red, green, blue = light[0, row, column:], light[1, row, column:], light[2, row, column:]
            for x in range(count):
                darkest = max(np.uint8(above[x] * is_above_seen[x]), np.uint8(beside[x] * is_beside_seen[x]))
                reds[x] = rim_light(i16(i16(darkest) - i16(here[x])), red[x], green[x], blue[x])
            for x in range(count):
                reds[x], greens[x], blues[x] = shown_light(red[x], green[x], blue[x], i16(reds[x]))
            for x in range(count):
                lit, cover = lit_pixel(art[x], reds[x], greens[x], blues[x]), out[x]
                out[x] = lit if in_sight[x] else cover


@kernel
def draw_edge_of_sight(frame: Pixels, seen: Bytes, sums: Bytes) -> None:
    """Draw a line along the edge of `seen`, from a box filter of it. `sums` is scratch, as long as a row of `seen`."""
    width, u8 = frame.shape[1], np.uint8
    for y in range(len(frame)):
        _sum_columns(sums, seen, y)
        for start in range(0, width, SPAN):
            count = min(SPAN, width - start)
            out, columns = frame[y, start : start + count], sums[start : start + count + _SQUARE - 1]
            if _is_uniform(columns):
                continue
            in_sight = seen[y + EDGE_REACH, start + EDGE_REACH :]
            for x in range(count):
                total = u8(0)
                for offset in range(_SQUARE):
                    total = u8(total + columns[x + offset])
                own_side = total if in_sight[x] else u8(_SQUARE**2 - total)
                opacity = clamped(np.int16((EDGE_MAJORITY + _SQUARE**2 // 2 - own_side) * EDGE_SLOPE), EDGE_OPACITY)
                out[x] = lerp_pixels(out[x], np.uint32(_EDGE_COLOR), np.uint32(opacity))


@kernel
def apply_tone_table(frame: Pixels, seen: Bytes, tones: Bytes) -> None:
    """Apply the brightness setting to the pixels in sight."""
    for y in range(len(frame)):
        out, in_sight = frame[y], seen[y + EDGE_REACH, EDGE_REACH:]
        for x in range(len(out)):
            if in_sight[x]:
                out[x] = tone_mapped(out[x], tones)


@helper
def tone_mapped(pixel: np.uint32, tones: Bytes) -> int:
    return int(tones[pixel >> 16 & 255]) << 16 | int(tones[pixel >> 8 & 255]) << 8 | int(tones[pixel & 255])


@helper
def lerp_pixels(under: np.uint32, over: np.uint32, share: np.uint32) -> np.uint32:
    """Blend two pixels, with `share` out of 256. Red and blue are far enough apart to be multiplied together."""
    u32 = np.uint32
    rest = u32(256 - share)
    red_blue = u32(u32(u32(under & 0xFF00FF) * rest) + u32(u32(over & 0xFF00FF) * share) + u32(0x800080))
    green = u32(u32(u32(under & 0xFF00) * rest) + u32(u32(over & 0xFF00) * share) + u32(0x8000))
    return u32(u32(red_blue & 0xFF00FF00 | green & 0xFF0000) >> 8)


@helper
def _sum_columns(sums: Bytes, seen: Bytes, y: int) -> None:
    """Make `sums` the totals of the square's rows, which start at `y`. It holds those from the row before."""
    if y:
        entering, leaving = seen[y + _SQUARE - 1], seen[y - 1]
        for x in range(len(sums)):
            sums[x] += entering[x] - leaving[x]
    else:
        for x in range(len(sums)):
            sums[x] = seen[:_SQUARE, x].sum()


@helper
def _any(values: Bytes) -> bool:
    found = np.uint8(0)
    for x in range(len(values)):
        found = np.uint8(found | values[x])
    return bool(found)


@helper
def _is_uniform(sums: Bytes) -> bool:
    """Return whether the columns are all wholly in sight, or all wholly out of it."""
    expected, differences = np.uint8(_SQUARE if sums[0] else 0), np.uint8(0)
    for x in range(len(sums)):
        differences = np.uint8(differences | sums[x] ^ expected)
    return not differences
