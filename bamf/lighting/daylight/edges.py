"""The geometry of sun and sky, which both back ends share: for each direction, the outline of what is lit.

An outline comes out as edges that step the light up or down along each row of texels. Summing a row's steps counts
the directions that reach each texel, so no shadow is ever filled in and the cost follows the outlines' length.
"""

import math
from functools import lru_cache

import numpy as np

from bamf.geometry import sin_cos
from bamf.lighting.daylight.envelope import HIDDEN, PIECE, add_face, first_open, open_envelope
from bamf.lighting.grid import Grid, Region
from bamf.lighting.jit import OUT_OF_ROOM, Floats, Records, doubled, helper, kernel, record
from bamf.lighting.lamps.shadows import SEAL
from bamf.lighting.lights import Sun

# An edge stays within its region, give or take far less than the half texel that rounding allows.
# Rows top..bottom, with `bottom` excluded, each gain `step` from column ceil(x + slope * (row - top)) on.
EDGE = record(top=np.int32, bottom=np.int32, step=np.int32, x=np.float64, slope=np.float64)

_SKY_DIRECTIONS = 192
_FEWEST_DIRECTIONS = 64
# A ray along an axis would never meet the faces parallel to it.
_LEAST_SLANT = 1e-8


@lru_cache(maxsize=64)
def _directions(angle: float, spread: float) -> Floats:
    count = max(_FEWEST_DIRECTIONS, math.ceil(spread / 180 * _SKY_DIRECTIONS)) if spread else 1
    return np.array([sin_cos(angle + spread * (2 * i + 1 - count) / (2 * count)) for i in range(count)])


def directions(sun: Sun) -> Floats:
    """The ways that the light travels, evenly spread in angle."""
    return _directions(sun.angle, sun.spread)


class EdgeFinder:
    """Keeps its room from call to call, so each result is good until the next."""

    def __init__(self) -> None:
        self._edges = np.empty(4096, EDGE)
        self._pieces = np.empty((256, 2), PIECE)

    def find(self, bvh: Records, ways: Floats, grid: Grid, region: Region) -> Records:
        """The edges, in the region's own columns and rows, for light that travels in each of `ways`."""
        while True:
            pieces = self._pieces.reshape(2, -1)
            count = _find_edges(bvh, ways, grid, region, pieces[0], pieces[1], self._edges)
            if count != OUT_OF_ROOM:
                return self._edges[:count]
            self._edges, self._pieces = doubled(self._edges), doubled(self._pieces)


@kernel
def _find_edges(
    bvh: Records, ways: Floats, grid: Grid, region: Region, pieces: Records, spare: Records, edges: Records
) -> int:
    count = 0
    for way in range(len(ways)):
        dx, dy = ways[way, 0] / grid.texel_w, ways[way, 1] / grid.texel_h
        length = math.sqrt(dx * dx + dy * dy)
        # Mirror the region, so that the light always travels down and to the right.
        mirror_x, mirror_y = dx < 0, dy < 0
        dx, dy = max(abs(dx) / length, _LEAST_SLANT), max(abs(dy) / length, _LEAST_SLANT)
        size = _build_envelope(bvh, grid, region, dx, dy, mirror_x, mirror_y, pieces, spare)
        if size == OUT_OF_ROOM or count + 2 * size + 2 > len(edges):
            return OUT_OF_ROOM
        count = _trace_outline(pieces, size, region, dx, dy, mirror_x, mirror_y, edges, count)
    return count


@helper
def _build_envelope(
    bvh: Records,
    grid: Grid,
    region: Region,
    dx: float,
    dy: float,
    mirror_x: bool,
    mirror_y: bool,
    pieces: Records,
    spare: Records,
) -> int:
    width, height = float(region.width), float(region.height)
    per_x, per_y = 1 / grid.texel_w, 1 / grid.texel_h
    origin_x, origin_y = region.left + grid.phase_x, region.top + grid.phase_y
    size = open_envelope(pieces, width, height, dx, dy)
    i = 0
    while i < len(bvh):
        node = bvh[i]
        left, right = node.left * per_x - origin_x - SEAL, node.right * per_x - origin_x + SEAL
        top, bottom = node.top * per_y - origin_y - SEAL, node.bottom * per_y - origin_y + SEAL
        if mirror_x:
            left, right = width - right, width - left
        if mirror_y:
            top, bottom = height - bottom, height - top
        start, end = max(left * dy - bottom * dx, -height * dx), min(right * dy - top * dx, width * dy)
        # A solid outside the region stops its rays where they enter the region.
        left, top = max(left, 0.0), max(top, 0.0)
        outside = start >= end or left >= width or top >= height
        first = HIDDEN if outside else first_open(pieces, size, start, end, left, top, dx, dy)
        if first == HIDDEN:
            i = node.after
            continue
        if node.after == i + 1:
            if 2 * size + 8 > len(pieces):
                return OUT_OF_ROOM
            corner = min(max(left * dy - top * dx, start), end)
            size = add_face(pieces, spare, size, first, start, corner, True, left, dx, dy)
            size = add_face(pieces, spare, size, max(first - 1, 0), corner, end, False, top, dx, dy)
        i += 1
    return size


@helper
def _trace_outline(
    pieces: Records,
    size: int,
    region: Region,
    dx: float,
    dy: float,
    mirror_x: bool,
    mirror_y: bool,
    edges: Records,
    count: int,
) -> int:
    """Walk from the region's bottom left corner along the envelope, then home down the region's left side.

    Each edge starts on the very row where the last one ended, so a row's steps always add up and cannot streak.
    """
    row = region.height
    for i in range(size + 1):
        piece = pieces[i]
        for along_face in (False, True):
            ray = pieces[i + 1].start if along_face and i < size else piece.start
            if i == size:
                y = float(region.height) if along_face else 0.0
            else:
                y = (piece.place * dy - ray) / dx if piece.upright else piece.place
            next_row = math.ceil(min(max(y, 0.0), region.height) - 0.5)
            if next_row != row:
                top, bottom = min(row, next_row), max(row, next_row)
                x, slope = (ray + (top + 0.5) * dx) / dy, dx / dy if bottom - top > 1 else 0.0
                if along_face:
                    x, slope = piece.place if i < size else 0.0, 0.0
                step = 1 if next_row > row else -1
                if mirror_y:
                    x, slope = x + slope * (bottom - top - 1), -slope
                    top, bottom = region.height - bottom, region.height - top
                if mirror_x:
                    x, slope, step = region.width - x, -slope, -step
                edge = edges[count]
                edge.top, edge.bottom, edge.step, edge.x, edge.slope = top, bottom, step, x - 0.5, slope
                count += 1
            row = next_row
    return count
