"""This module paints the fog in which a room that is half seen fades away. It has no edge to be taken for a wall's."""

from functools import cache

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bamf.art.paint_area import PaintArea
from bamf.art.patterns import blank_like, cut_to, paste, stencil_of
from bamf.art.vector import Rgb
from bamf.geometry.masks import Mask
from bamf.render.cover.cutaway import FOG_REACH

# What each nearby cell of fog adds to the opacity at a corner that touches none. It smooths a stepped edge.
_SPREAD = 0.09
_SHADES = 32


def paint_fog(area: PaintArea, fog: Mask, within: Mask, colors: tuple[Rgb, Rgb]) -> None:
    """Hide the cells of `fog`, and fade out around them. They include `FOG_REACH` more on every side of the area."""
    around = sliding_window_view(fog, (2 * FOG_REACH, 2 * FOG_REACH))
    touches = around[..., FOG_REACH - 1 : FOG_REACH + 1, FOG_REACH - 1 : FOG_REACH + 1].any(axis=(2, 3))
    corners = np.where(touches, 1, np.minimum(_SPREAD * around.sum(axis=(2, 3)), 1)).astype(np.float32)
    width, height = area.surface.size
    columns = _interpolated(corners.T, area.left - area.columns().start * area.scale, width, area.scale)
    opacity = _interpolated(columns.T, area.top - area.rows().start * area.scale, height, area.scale)
    layer = blank_like(area)
    pygame.surfarray.pixels2d(layer.surface).T[:] = _shades(colors).take(_wisps(area))
    pygame.surfarray.pixels_alpha(layer.surface).T[:] = opacity * opacity * (3 - 2 * opacity) * 255 + 0.5
    if not within.all():
        cut_to(layer, stencil_of(layer, within))
    paste(layer, area)


def _wisps(area: PaintArea) -> NDArray[np.intp]:
    """Return each pixel's shade, from waves that bend one another. It depends only on the place."""
    width, height = area.surface.size
    x = (np.arange(width, dtype=np.float32) + area.left) / area.scale
    y = (np.arange(height, dtype=np.float32)[:, None] + area.top) / area.scale
    waves = np.sin(1.1 * x + 1.9 * np.sin(0.8 * y) + 1.2 * np.sin(0.43 * x))
    waves += np.sin(2.3 * y + 0.9 * np.sin(0.61 * y) + (1.7 * np.sin(0.9 * x) + 0.5 * x))
    return np.asarray((waves + 2) * ((_SHADES - 1) / 4), np.intp)


@cache
def _shades(colors: tuple[Rgb, Rgb]) -> NDArray[np.uint32]:
    red, green, blue = np.linspace(*colors, _SHADES).round().astype(np.uint32).T
    return np.asarray(red << 16 | green << 8 | blue, np.uint32)


def _interpolated(rows: NDArray[np.float32], start: float, count: int, scale: float) -> NDArray[np.float32]:
    """Return a row for each of `count` pixels from `start` on, given rows that are `scale` pixels apart."""
    places = (np.arange(count) + start + 0.5) / scale
    before = np.minimum(places.astype(np.intp), len(rows) - 2)
    shares = (places - before).astype(np.float32)[:, None]
    return np.asarray(rows[before] + np.diff(rows, axis=0)[before] * shares, np.float32)
