"""Smoke cells are drawn as drifting billows. Smoke blocks light just as a wall does, and this tells them apart."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import CellGrid
from bamf.render.draw.brush import Array, Brush
from bamf.render.draw.rays import in_tiles
from bamf.render.draw.reflections import legs_towards, unhidden_parts
from bamf.render.frame import RenderFrame
from bamf.sim.bitset import indices

_SEEN_INTO, _DRIFT = 2.5, 0.12  # tiles
# A cloud is a pale rim with darker layers over it, each lower than the last: a colour, an inset, a drop and a softness.
_LAYERS = ((150, 158, 176), 0, 0, 0.05), ((98, 106, 124), 0.02, 0.07, 0.12), ((62, 68, 84), 0, 0.2, 0.7)
_LOBE_PLACES, _LOBE_SIZES = np.array([0, 0.52, -0.3 + 0.46j, -0.26 - 0.5j]), np.array([0.64, 0.4, 0.33, 0.27])
_CURL_COLOR = 150, 158, 176
_ALONG = np.linspace(0, 1, 18)
_CURL = 0.36 * (1 - 0.8 * _ALONG) * np.exp(7j * _ALONG)


def draw_smoke(brush: Brush, frame: RenderFrame, reveal: bool, seconds: float) -> None:
    """Draw the smoke that the thief can see, which is only the first few tiles of a cloud."""
    grid = frame.level.terrain["smoke"]
    cells, nearness = _cells_among(grid, *brush.view.cells(margin=1)), np.ones(1)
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
    columns, rows = cells.T[..., None]
    grain = np.sin(12.9 * columns + 78.2 * rows) * 437.5 % 1  # the same for a cell in every frame
    turns = np.exp(1j * (44 * grain + seconds * (grain - 0.5) * 1.6))
    centres = columns + 1j * rows + (0.5 + 0.5j) + _DRIFT * np.exp(1j * (91 * grain + seconds))
    lobes = centres + _LOBE_PLACES * turns
    # The smoke thins round the thief, so that he is never lost in it.
    density = nearness[:, None] * np.clip(np.abs(lobes - thief) - 0.6, 0.08, 1)
    radii = _LOBE_SIZES * (0.85 + 0.35 * grain)
    for color, inset, drop, softness in _LAYERS:
        brush.discs(color, _as_points(lobes + drop * (0.4 + 1j)), radii - inset, 0.9 * density, softness)
    is_curled = grain[:, 0] > 0.55
    curls = _as_points(centres[is_curled] + _CURL * turns[is_curled] * (0.6 + grain[is_curled]))
    brush.line(_CURL_COLOR, curls, 0.008 + 0.03 * np.sin(np.pi * _ALONG), 0.6 * density[is_curled, :1])


def _as_points(places: NDArray[np.complex128]) -> Array:
    return np.stack([places.real, places.imag], axis=-1)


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
