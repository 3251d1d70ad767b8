"""This module stretches a frame that was drawn at a reduced render scale over the whole picture."""

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.jit import helper, kernel
from bamf.lighting.pixels import Pixels
from bamf.render.view import View

_Bytes = NDArray[np.uint8]

_ONE = 1 << 16  # Positions in the source are in 16.16 fixed point.


def upscale(target: Pixels, shown: View, source: Pixels, drawn: View) -> None:
    """Fill `target` by bilinear filtering, so that each place in the world is exactly where the view `shown` has it."""
    share = drawn.scale / shown.scale
    left, top = ((shown.left + 0.5) * share - drawn.left - 0.5), ((shown.top + 0.5) * share - drawn.top - 0.5)
    # The extra one keeps positions from being negative. It is the pixel of padding at the start of each row.
    columns = np.rint((left + 1 + share * np.arange(target.shape[1])) * _ONE).astype(np.uint32)
    rows = np.rint((top + share * np.arange(len(target))).clip(0, len(source) - 1) * _ONE).astype(np.uint32)
    scratch = np.empty((6, max(target.shape[1], source.shape[1] + 3)), np.uint32)
    scratch[5, : len(columns)] = (columns >> 8 & 255) * 0x01010101
    _upscale(target.view(np.uint8), source, columns, rows, scratch, scratch.view(np.uint8))


@kernel
def _upscale(target: _Bytes, source: Pixels, columns: Pixels, rows: Pixels, scratch: Pixels, channels: _Bytes) -> None:
    """Stretch each source row once, into the first two rows of `scratch` by turns, and blend those for each row.

    `channels` is the scratch as bytes, which blend twice as fast. Its last row has the right-hand pixels' shares.
    """
    stretched = -1
    for y in range(len(target)):
        upper, out = int(rows[y]) >> 16, target[y]
        for row in range(max(stretched + 1, upper), upper + 2):
            _gather_neighbours(source[min(row, len(source) - 1)], columns, scratch[2], scratch[3], scratch[4])
            wide, lefts, rights, shares = channels[row & 1], channels[3], channels[4], channels[5]
            for x in range(len(out)):
                wide[x] = _lerp_bytes(lefts[x], rights[x], shares[x])
        stretched = upper + 1
        above, below, share = channels[upper & 1], channels[upper + 1 & 1], np.uint8(rows[y] >> 8)
        for x in range(len(out)):
            out[x] = _lerp_bytes(above[x], below[x], share)


@helper
def _gather_neighbours(row: Pixels, columns: Pixels, padded: Pixels, lefts: Pixels, rights: Pixels) -> None:
    """Copy the two pixels that each column lies between. This cannot be vectorised, and so is kept from the blend."""
    inner = padded[1:]
    for x in range(len(row)):
        inner[x] = row[x]
    padded[0], inner[len(row)], inner[len(row) + 1] = row[0], row[-1], row[-1]
    for x in range(len(columns)):
        column = np.uint32(columns[x] >> 16)
        lefts[x], rights[x] = padded[column], inner[column]


@helper
def _lerp_bytes(under: np.uint8, over: np.uint8, share: np.uint8) -> np.uint8:
    u16 = np.uint16
    return np.uint8(u16(u16(u16(under) << 8) + u16(u16(over) * share) - u16(u16(under) * share) + u16(128)) >> 8)
