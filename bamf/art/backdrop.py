"""Paints the sky and the distant town, which go on for ever to each side."""

import zlib

import numpy as np
import pygame

from bamf.art.cache import cached_pictures
from bamf.art.themes import Band, Theme
from bamf.art.vector import Rgb, Tint, load_drawing, rasterise
from bamf.art.window import Window


def paint_backdrop(window: Window, theme: Theme, horizon: int) -> None:
    _paint_sky(window, theme, horizon)
    for band in theme.distance:
        _paint_band(window, theme.folder, band, horizon)


def _paint_sky(window: Window, theme: Theme, horizon: int) -> None:
    width, height = window.surface.get_size()
    altitudes = (window.y(horizon) - 0.5 - np.arange(height)) / window.scale
    stops, colors = zip(*theme.sky, strict=True)
    shades = np.stack([np.interp(altitudes, stops, channel) for channel in zip(*colors, strict=True)], axis=1)
    column = pygame.Surface((1, height), 0, 32)
    pygame.surfarray.blit_array(column, shades[None].astype(np.uint8))
    window.surface.blit(pygame.transform.scale(column, (width, height)), (0, 0))


def _paint_band(window: Window, folder: str, band: Band, horizon: int) -> None:
    box = load_drawing(f"{folder}/distance/{band.drawings[0]}").box
    base = horizon - band.altitude
    top, bottom = window.y(base + box.y), window.y(base)
    if top == bottom or bottom <= 0 or top >= window.surface.get_height():
        return
    columns = window.columns()
    for place in range(int(columns.start // box.w), int(columns.stop // box.w) + 1):
        left, right = window.x(place * box.w), window.x((place + 1) * box.w)
        # Stepping through the drawings keeps neighbours different; a skip now and then hides the period.
        choice = place + zlib.crc32(str(place // 2).encode()) % 2
        name = f"{folder}/distance/{band.drawings[choice % len(band.drawings)]}"
        window.surface.blit(_panel(name, band.color, right - left, bottom - top), (left, top))


@cached_pictures(megabytes=96)
def _panel(name: str, color: Rgb, width: int, height: int) -> pygame.Surface:
    """A drawing with its origin at the bottom left, fitted exactly so that it meets its neighbours."""
    markup, box = load_drawing(name)
    return rasterise(Tint(color).apply(markup), pygame.Rect(0, -height, width, height), width / box.w, height / box.h)
