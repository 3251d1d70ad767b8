"""Smoke cells are drawn as drifting billows. Smoke blocks light just as a wall does, and this tells them apart."""

import cmath
import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import CellGrid
from bamf.lighting.jit import helper, kernel
from bamf.render.draw.brush import Array, Brush, packed, put_vertex
from bamf.render.draw.draw_list import COLUMNS
from bamf.render.draw.rays import in_tiles
from bamf.render.draw.reflections import legs_towards, unhidden_parts
from bamf.render.frame import RenderFrame
from bamf.sim.bitset import indices

_SEEN_INTO, _DRIFT = 2.5, 0.12  # tiles
_PALE, _GREY, _DARK = map(packed, ((150, 158, 176), (98, 106, 124), (62, 68, 84)))
# A cloud is a pale rim with darker layers over it, each lower than the last: a colour, an inset and a drop.
_LAYERS, _SOFTNESSES = ((_PALE, 0.0, 0.0), (_GREY, 0.02, 0.07), (_DARK, 0.0, 0.2)), (0.05, 0.12, 0.7)
_LOBE_PLACES, _LOBE_SIZES = (0j, 0.52 + 0j, -0.3 + 0.46j, -0.26 - 0.5j), (0.64, 0.4, 0.33, 0.27)
_CURL_POINTS = 18
_ALONG = np.linspace(0, 1, _CURL_POINTS)
_CURL, _CURL_RADII = 0.36 * (1 - 0.8 * _ALONG) * np.exp(7j * _ALONG), 0.008 + 0.03 * np.sin(np.pi * _ALONG)


def draw_smoke(brush: Brush, frame: RenderFrame, reveal: bool, seconds: float) -> None:
    """Draw the smoke that the thief can see, which is only the first few tiles of a cloud."""
    grid = frame.level.terrain["smoke"]
    cells = _cells_among(grid, *brush.view.cells(margin=1))
    nearness = np.ones(len(cells))
    if len(cells) and not reveal:
        eye, occluders = in_tiles(frame.thief.eye), frame.sight.occluders
        directions = cells + 0.5 - eye
        clear = frame.runtime.probe.cast_rays(occluders, *eye, directions, 1)
        nearness, mirrors = _nearness(grid, np.array(eye), directions, clear), frame.terrain.mirrors.for_lighting
        if len(mirrors) and len(unhidden_parts(mirrors, occluders, eye)):
            legs = legs_towards(mirrors, occluders, eye, cells + 0.5)
            nearness = np.maximum(
                nearness, _nearness(grid, legs.bends, legs.directions, legs.clear) * legs.is_reflected
            )
        cells, nearness = cells[nearness > 0], nearness[nearness > 0]
    if len(cells):
        _draw_billows(brush, cells, nearness, complex(*in_tiles(frame.thief.centre)), seconds)


def _nearness(smoke: CellGrid, starts: Array, directions: Array, clear: Array) -> Array:
    """Return how thickly to draw the cell at the end of each ray, which is `clear` for that share of its length."""
    nearness: Array = np.minimum(_SEEN_INTO - (1 - clear) * np.hypot(*directions.T), 1)
    (near,) = np.nonzero(nearness > 0)
    if len(near):  # A ray that stops at a wall must not show the smoke behind it.
        stops = (directions * (clear[:, None] + 1e-3) + starts)[near] // 1
        nearness[near] *= [(column, row) in smoke for column, row in stops.astype(int).tolist()]
    return nearness


def _draw_billows(brush: Brush, cells: Array, nearness: Array, thief: complex, seconds: float) -> None:
    """Draw a few rolling lobes for each cell. Each layer goes over them all before the next, which makes one cloud."""
    lobes = np.empty((len(_LAYERS), len(cells) * len(_LOBE_SIZES), COLUMNS))
    curls = np.empty((len(cells), _CURL_POINTS, COLUMNS))
    count = _place_billows(cells, nearness, thief, float(seconds), lobes, curls)
    for layer, softness in zip(lobes, _SOFTNESSES, strict=True):
        brush.add_discs(layer, softness)
    brush.add_lines(curls[:count])


@kernel
def _place_billows(cells: Array, nearness: Array, thief: complex, seconds: float, lobes: Array, curls: Array) -> int:
    """Write each layer of each cell's lobes, and a curl for some cells. Return the number of curls."""
    count = 0
    for index in range(len(cells)):
        column, row = cells[index, 0], cells[index, 1]
        grain = math.sin(12.9 * column + 78.2 * row) * 437.5 % 1  # the same for a cell in every frame
        turn = cmath.exp(1j * (44 * grain + seconds * (grain - 0.5) * 1.6))
        centre = complex(column + 0.5, row + 0.5) + _DRIFT * cmath.exp(1j * (91 * grain + seconds))
        for lobe, size in enumerate(_LOBE_SIZES):
            place, radius = centre + _LOBE_PLACES[lobe] * turn, size * (0.85 + 0.35 * grain)
            opacity = 0.9 * nearness[index] * _thickness(place - thief)
            for layer, (color, inset, drop) in enumerate(_LAYERS):
                vertex = lobes[layer, index * len(_LOBE_SIZES) + lobe]
                put_vertex(vertex, place.real + 0.4 * drop, place.imag + drop, radius - inset, opacity, color)
        if grain > 0.55:
            opacity = 0.6 * nearness[index] * _thickness(centre - thief)
            for step in range(_CURL_POINTS):
                place = centre + _CURL[step] * turn * (0.6 + grain)
                put_vertex(curls[count, step], place.real, place.imag, _CURL_RADII[step], opacity, _PALE)
            count += 1
    return count


@helper
def _thickness(offset: complex) -> float:
    """Return how thick smoke is at an offset from the thief. It thins round him, so that he is never lost in it."""
    return min(max(abs(offset) - 0.6, 0.08), 1.0)


@lru_cache(maxsize=1)
def _cells_among(grid: CellGrid, columns: range, rows: range) -> NDArray[np.float64]:
    """Return the column and row of each of the grid's cells within those ranges."""
    first = max(columns.start, 0)
    window = (1 << max(columns.stop - first, 0)) - 1
    cells = [
        (first + bit, row)
        for row in range(max(rows.start, 0), min(rows.stop, len(grid.rows)))
        for bit in indices(grid.rows[row] >> first & window)
    ]
    return np.array(cells, np.float64).reshape(-1, 2)
