"""The parallax backdrop: layers of sky and skyline that scroll at their own rates and repeat for ever to each side."""

from typing import NamedTuple

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.skies import PLACEHOLDER_COLORS, SKIES, LayerPalette
from bamf.art.scenery.themes import find_drawing
from bamf.art.vector import Rgb, load_drawing, rasterise, run_length_encoded
from bamf.level import Level
from bamf.lighting import Sun

# A rate is the share of the camera's movement that a layer makes on screen: 1 would be fixed to the world.
_SKY_RATE, _HIGH_CLOUD_RATE, _LOW_CLOUD_RATE = 0.02, 0.05, 0.08
_SKYLINE_RATES = {"far": 0.14, "middle": 0.27, "near": 0.45}
# These lengths are in tiles.
_LOW_CLOUDS_AT, _HIGH_CLOUDS_AT, _STARS_AT = 15, 23, 12
_HIGH_CLOUDS_EVERY = 31
_DISC_OFFSET = 17
# The layers stand on the street while the view shows this much ground or more.
_GROUND_SHOWN = 6
# No climb counts for more than this, so the top of any tower still has the far skyline beneath it.
_HIGHEST_CLIMB = 60
# Past this many pixels a tile, a whole layer is too big to cache.
_LARGEST_CACHED_SCALE = 96


class _ParallaxLayer(NamedTuple):
    """One drawing of the backdrop, with its scroll rate and its height above the street in tiles."""

    drawing: str
    palette: LayerPalette
    rate: float
    altitude: float = 0
    every: float = 0  # the vertical period in tiles, if the layer repeats upward


class Backdrop:
    """The sky of a level's hour and the skylines of its theme. `horizon` is the row whose top is street level."""

    def __init__(self, level: Level, horizon: int) -> None:
        self._sky = sky = SKIES[level.hour]
        self._middle = level.width / 2
        self._horizon = horizon
        shines_left = any(isinstance(light, Sun) and light.angle < 0 for light in level.daylight)
        self._disc_x = _DISC_OFFSET if shines_left else -_DISC_OFFSET
        self._disc = _ParallaxLayer(f"sky/{sky.disc}", sky.disc_palette, _SKY_RATE, sky.disc_height)
        star_rows = load_drawing("sky/stars").box.h
        self._stars = sky.stars and _ParallaxLayer("sky/stars", sky.stars, _SKY_RATE, _STARS_AT, star_rows)
        self._clouds = (
            _ParallaxLayer("sky/clouds-high", sky.high_clouds, _HIGH_CLOUD_RATE, _HIGH_CLOUDS_AT, _HIGH_CLOUDS_EVERY),
            _ParallaxLayer("sky/clouds-low", sky.low_clouds, _LOW_CLOUD_RATE, _LOW_CLOUDS_AT),
        )
        self._skylines = [
            _ParallaxLayer(find_drawing(level.theme, f"skyline/{depth}"), palette, rate)
            for (depth, rate), palette in zip(_SKYLINE_RATES.items(), sky.skylines, strict=True)
        ]

    def paint(self, area: PaintArea, pinned: bool) -> None:
        """Cover the area, as seen by a camera that shows just that area. `pinned` turns parallax off."""

        def origin(rate: float) -> tuple[int, int]:
            return self._origin(area, 1 if pinned else rate)

        width, height = area.surface.get_size()
        # Each skyline hides all that lies below its foot, so the one behind need be filled only down to there.
        feet = [min(max(origin(layer.rate)[1], 0), height) for layer in self._skylines]
        x, y = origin(_SKY_RATE)
        _paint_gradient(area, self._sky.gradient, y, feet[0])
        if self._stars:
            _repeat(area, self._stars, x, y)
        _draw(area, self._disc, x + round(self._disc_x * area.scale), y - round(self._disc.altitude * area.scale))
        for layer in self._clouds:
            _repeat(area, layer, *origin(layer.rate))
        for layer, foot, next_foot in zip(self._skylines, feet, [*feet[1:], height], strict=True):
            _repeat(area, layer, *origin(layer.rate))
            area.surface.fill(layer.palette.mist, (0, foot, width, next_foot - foot))

    def _origin(self, area: PaintArea, rate: float) -> tuple[int, int]:
        """Return the pixel at which a layer of this rate shows the middle of the street."""
        width, height = area.surface.get_size()
        scale = area.scale
        x, y = area.x(self._middle), area.y(self._horizon)
        if rate == 1:
            return x, y
        climb = max(y + _GROUND_SHOWN * scale - height, 0)
        eased_climb = climb / (1 + climb / (_HIGHEST_CLIMB * scale))
        return round(width / 2 + (x - width / 2) * rate), round(y - climb + eased_climb * rate)


def _paint_gradient(area: PaintArea, gradient: tuple[tuple[float, Rgb], ...], street: int, rows: int) -> None:
    """Fill the top `rows` rows of pixels with the sky's vertical gradient."""
    altitudes = (street - 0.5 - np.arange(rows)) / area.scale
    stops, colors = zip(*gradient, strict=True)
    red, green, blue = (np.interp(altitudes, stops, channel).astype(np.uint32) for channel in zip(*colors, strict=True))
    pygame.surfarray.pixels2d(area.surface).T[:rows] = (0xFF000000 | red << 16 | green << 8 | blue)[:, None]


def _repeat(area: PaintArea, layer: _ParallaxLayer, x: int, street: int) -> None:
    """Tile a layer across the area, and upward too if it repeats that way."""
    width, height = area.surface.get_size()
    foot = street - round(layer.altitude * area.scale)
    box = _box(layer.drawing, area.scale)
    feet = [foot]
    if layer.every:
        step = max(round(layer.every * area.scale), 1)
        feet = [y for y in range(foot, 0, -step) if y + box.top < height]
    for y in feet:
        # Each row starts somewhere else, so that they do not stack up in columns.
        start = (x + (foot - y)) % box.w - box.w
        for left in range(start, width, box.w):
            _draw(area, layer, left, y)


def _draw(area: PaintArea, layer: _ParallaxLayer, x: int, y: int) -> None:
    box = _box(layer.drawing, area.scale)
    if area.scale <= _LARGEST_CACHED_SCALE:
        # The layer is fetched even when out of view, so that the frame in which it first shows has nothing to draw.
        area.surface.blit(_whole_layer(layer.drawing, layer.palette, area.scale), box.move(x, y))
    elif part := box.clip(area.surface.get_rect().move(-x, -y)):
        area.surface.blit(_picture(layer.drawing, layer.palette, area.scale, part), part.move(x, y))


def _box(drawing: str, scale: float) -> pygame.Rect:
    return load_drawing(drawing).pixel_box(scale)


@cached_picture
def _whole_layer(drawing: str, palette: LayerPalette, scale: float) -> pygame.Surface:
    return run_length_encoded(_picture(drawing, palette, scale, _box(drawing, scale)))


def _picture(drawing: str, palette: LayerPalette, scale: float, part: pygame.Rect) -> pygame.Surface:
    """Rasterise part of a layer, stretched to whole pixels so that it meets its neighbours exactly."""
    markup, tiles = load_drawing(drawing)
    pixels = _box(drawing, scale)
    for placeholder, color in zip(PLACEHOLDER_COLORS, palette, strict=True):
        markup = markup.replace(placeholder, f"#{bytes(color).hex().upper()}")
    return rasterise(markup, part, pixels.w / tiles.w, pixels.h / tiles.h)
