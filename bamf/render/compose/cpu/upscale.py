"""This module stretches a frame that was drawn at a reduced render scale over the whole picture."""

import numpy as np

from bamf.lighting.jit import helper, kernel
from bamf.lighting.pixels import Pixels
from bamf.render.view import View

_ONE = 1 << 16  # Positions in the source are in 16.16 fixed point.


def upscale(target: Pixels, shown: View, source: Pixels, drawn: View) -> None:
    """Fill `target` by bilinear filtering, so that each place in the world is exactly where the view `shown` has it."""
    share = drawn.scale / shown.scale
    left, top = ((shown.left + 0.5) * share - drawn.left - 0.5), ((shown.top + 0.5) * share - drawn.top - 0.5)
    # The extra one keeps positions from being negative. It is the pixel of padding at the start of each row.
    columns = np.rint((left + 1 + share * np.arange(target.shape[1])) * _ONE).astype(np.uint32)
    rows = np.rint((top + share * np.arange(len(target))).clip(0, len(source) - 1) * _ONE).astype(np.uint32)
    _upscale(target, source, columns, rows, np.empty((5, max(target.shape[1], source.shape[1] + 3)), np.uint32))


@kernel
def _upscale(target: Pixels, source: Pixels, columns: Pixels, rows: Pixels, scratch: Pixels) -> None:
    """Stretch each source row once, into the first two rows of `scratch` by turns, and blend those for each row."""
    stretched = -1
    for y in range(len(target)):
        upper = int(rows[y]) >> 16
        for row in range(max(stretched + 1, upper), upper + 2):
            _stretch_row(scratch[row & 1], source[min(row, len(source) - 1)], columns, scratch)
        stretched = upper + 1
        out, above, below, share = target[y], scratch[upper & 1], scratch[upper + 1 & 1], np.uint32(rows[y] >> 8 & 255)
        for x in range(len(out)):
            out[x] = lerp_pixels(above[x], below[x], share)


@helper
def _stretch_row(out: Pixels, row: Pixels, columns: Pixels, scratch: Pixels) -> None:
    """Gather the neighbours in one loop and blend them in another, since only the second can be vectorised."""
    padded, lefts, rights = scratch[2], scratch[3], scratch[4]
    inner = padded[1:]
    for x in range(len(row)):
        inner[x] = row[x]
    padded[0], inner[len(row)], inner[len(row) + 1] = row[0], row[-1], row[-1]
    for x in range(len(columns)):
        column = np.uint32(columns[x] >> 16)
        lefts[x], rights[x] = padded[column], inner[column]
    for x in range(len(columns)):
        out[x] = lerp_pixels(lefts[x], rights[x], np.uint32(columns[x] >> 8 & 255))


@helper
def lerp_pixels(under: np.uint32, over: np.uint32, share: np.uint32) -> np.uint32:
    """Blend two pixels, with `share` out of 256. Red and blue are far enough apart to be multiplied together."""
    u32 = np.uint32
    rest = u32(256 - share)
    red_blue = u32(u32(u32(under & 0xFF00FF) * rest) + u32(u32(over & 0xFF00FF) * share) + u32(0x800080))
    green = u32(u32(u32(under & 0xFF00) * rest) + u32(u32(over & 0xFF00) * share) + u32(0x8000))
    return u32(u32(red_blue & 0xFF00FF00 | green & 0xFF0000) >> 8)
