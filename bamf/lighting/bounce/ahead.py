"""The order in which an area's chunks are linked ahead of need."""

import math
from collections import deque
from itertools import product

import numpy as np

from bamf.geometry import Rect
from bamf.lighting.bounce.layout import DIRECTORY_SIDE, MAX_SPAN
from bamf.lighting.jit import Ints

_SIDE = 6  # A block has this many chunks a side, and takes about a millisecond to link.
_BLOCK = np.indices((_SIDE, _SIDE), np.int64).T.reshape(-1, 2)
# No block is more than this many from the first, so that all fit in the table of chunks with their margins.
_FARTHEST = (DIRECTORY_SIDE - MAX_SPAN) // (2 * _SIDE) - 1


def blocks_of(area: Rect, chunk: float, start: Ints) -> deque[Ints]:
    """Return the chunks of an area in small blocks, outwards from the chunk `start`. Far ones are left out."""
    (column, row), side = (start // _SIDE).tolist(), _SIDE * chunk
    columns, rows = (
        range(max(math.floor(low / side), middle - _FARTHEST), min(math.ceil(high / side), middle + _FARTHEST + 1))
        for low, high, middle in ((area.x, area.x + area.w, column), (area.y, area.y + area.h, row))
    )
    places = sorted(product(columns, rows), key=lambda place: math.dist(place, (column, row)))
    return deque(_SIDE * np.array(places, np.int64).reshape(-1, 1, 2) + _BLOCK)
