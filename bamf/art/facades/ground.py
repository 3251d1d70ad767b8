"""This module paints the ground in section: strata, stones, roots, paving, and the footings of the buildings."""

import math
from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.facades.styles import chance, pick
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import fill_band, fill_pattern, runs_in, shade, window_of
from bamf.art.scenery.themes import find_drawing
from bamf.art.vector import Tint
from bamf.geometry.masks import Mask

# Each stratum has a thickness in tiles and a colour. They repeat downward.
_STRATA = (
    (1.7, (106, 82, 65)),
    (0.5, (146, 126, 100)),
    (2.2, (85, 68, 59)),
    (1.1, (126, 94, 71)),
    (0.3, (48, 45, 50)),
    (1.9, (111, 106, 100)),
    (0.7, (152, 138, 114)),
    (2.4, (77, 68, 68)),
    (0.4, (135, 129, 123)),
    (1.6, (108, 80, 65)),
    (1.0, (65, 59, 62)),
    (1.2, (129, 111, 88)),
)
_SAMPLES_PER_TILE = 128
_BURIED = ("stones", "pebbles", "boulder", "slabs", "pebbles", "stones", "pebbles", "slabs")
_FINDS, _FIND_CHANCE = ("ammonite", "fish", "urn"), 0.05
_ROOT_CHANCE = 0.16
# These lengths are in tiles.
_STONES_ACROSS, _STONES_DOWN = 3.4, 2.1
_FOOTING_DEPTH = 2
_REACH = 5  # of the roots


def earth_in(earth: Mask, area: PaintArea, margin: int = 0) -> Mask:
    """Return the cells of earth in an area. The ground runs on past the map's sides, and all below the map is earth."""
    rows, columns = np.array(area.rows(margin)), np.array(area.columns(margin))
    window: Mask = earth[np.ix_(rows.clip(0, len(earth) - 1), columns.clip(0, earth.shape[1] - 1))]
    window[rows < 0], window[rows >= len(earth)] = False, True
    return window


def paint_ground(area: PaintArea, theme: str, earth: Mask, built: Mask) -> None:
    """Fill the area with earth, as it looks in the cells of `earth`. `built` is what stands on it."""

    def drawing(name: str) -> str:
        return find_drawing(theme, f"facade/{name}")

    _paint_strata(area)
    columns, rows = area.columns(margin=2), area.rows(margin=1)
    for row in range(math.floor(rows.start / _STONES_DOWN), math.ceil(rows.stop / _STONES_DOWN)):
        for column in range(math.floor(columns.start / _STONES_ACROSS), math.ceil(columns.stop / _STONES_ACROSS)):
            x, y = (column + chance(column, row)) * _STONES_ACROSS, (row + chance(column, row, 1)) * _STONES_DOWN
            names = _FINDS if chance(column, row, 2) < _FIND_CHANCE else _BURIED
            area.stamp(drawing(pick(names, column, row, 3)), x, y, Tint())

    soil, walls = earth_in(earth, area, _REACH), window_of(built, area, _REACH)
    surface = soil & ~np.roll(soil | walls, 1, axis=0)
    surface[0] = False
    # A chasm that runs off the map has no floor to land on, so it ends in darkness and not in paving.
    is_below = np.array(area.rows(_REACH))[:, None] >= len(earth)
    has_floor = built[-1].take(area.columns(_REACH), mode="clip")  # A street runs on past a building at the map's side.
    chasms = surface & is_below & ~has_floor
    surface &= ~chasms
    for row, column in np.add(np.argwhere(surface), (area.rows(_REACH).start, area.columns(_REACH).start)).tolist():
        if column % 3 == 0 and chance(column, row) < 3 * _ROOT_CHANCE:
            area.stamp(drawing(pick(("roots", "taproot"), column, 1)), column, row + 0.3, Tint())
    inner = np.s_[_REACH:-_REACH, _REACH:-_REACH]
    footings = soil & np.logical_or.reduce([np.roll(walls, down + 1, axis=0) for down in range(_FOOTING_DEPTH)])
    for run in runs_in(footings[inner], area):
        fill_pattern(area, drawing("footing"), run)
    for left, top, right, _ in runs_in((np.roll(footings, 1, axis=0) & ~footings)[inner], area):
        shade(area, (left, top, right, top + 0.18), 0.4)
    for left, top, right, _ in runs_in((surface | soil & np.roll(walls, 1, axis=0))[inner], area):
        fill_band(area, drawing("paving"), left, right, top)
    for left, top, right, _ in runs_in(chasms, area, _REACH):
        for step in range(1, 4 * _REACH):
            shade(area, (left, top, right, top + step / 4), 0.14)


def _paint_strata(area: PaintArea) -> None:
    """Look each pixel's colour up by its depth, which two waves bend so that the strata swell and thin."""
    width, height = area.surface.size
    x = (np.arange(width, dtype=np.float32) + area.left) / area.scale
    y = (np.arange(height, dtype=np.float32)[:, None] + area.top) / area.scale
    fold = 0.9 * np.sin(x * 0.11) + 0.3 * np.sin(x * 0.37 + 1) + 0.05 * np.sin(x * 1.9)
    depth = y + fold + 0.45 * np.sin(x * 0.23 + 2) * np.sin(y * 0.9)
    samples = (depth * _SAMPLES_PER_TILE).astype(np.int32)
    pygame.surfarray.pixels2d(area.surface).T[:] = _strata_colors().take(samples, mode="wrap")


@cache
def _strata_colors() -> NDArray[np.uint32]:
    """Return a pixel for each depth. A stratum darkens downward, and is blurred into the next to hide the steps."""
    layers = [
        np.outer(np.linspace(1.14, 0.82, round(thickness * _SAMPLES_PER_TILE)), color) for thickness, color in _STRATA
    ]
    colors = np.concatenate(layers)
    red, green, blue = np.mean([np.roll(colors, shift, axis=0) for shift in range(6)], axis=0).astype(np.uint32).T
    pixels: NDArray[np.uint32] = 0xFF000000 | red << 16 | green << 8 | blue
    return pixels
