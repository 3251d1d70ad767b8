"""The parallax backdrop: layers of sky and skyline that scroll at their own rates and repeat for ever to each side."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.skies import PLACEHOLDER_COLORS, SKIES, LayerPalette
from bamf.art.scenery.themes import find_drawing
from bamf.art.vector import Rgb, load_drawing, rasterise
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


class ParallaxLayer(NamedTuple):
    """One drawing of the backdrop, with its scroll rate and its height above the street in tiles."""

    drawing: str
    palette: LayerPalette
    rate: float
    altitude: float = 0
    every: float = 0  # the vertical period in tiles, if the layer repeats upward

    def paint(self, area: PaintArea) -> None:
        """Paint a part of one repeat of the layer, whose top left corner is the world's origin."""
        box = _box(self.drawing, area.scale)
        corner = box.left + area.left, box.top + area.top
        if part := box.clip(corner, area.surface.size):
            area.surface.blit(_picture(self.drawing, self.palette, area.scale, part), part.move(-corner[0], -corner[1]))


# A piece of the backdrop is a repeat of a layer, a picture to stretch or a plain colour, with its place on screen.
Piece = tuple[ParallaxLayer | pygame.Surface | Rgb, pygame.Rect]


class Backdrop:
    """The sky of a level's hour and the skylines of its theme. `horizon` is the row whose top is street level."""

    def __init__(self, level: Level, horizon: int) -> None:
        self._sky = sky = SKIES[level.hour]
        self._middle = level.width / 2
        self._horizon = horizon
        shines_left = any(isinstance(light, Sun) and light.angle < 0 for light in level.daylight)
        self._disc_x = _DISC_OFFSET if shines_left else -_DISC_OFFSET
        self._disc = ParallaxLayer(f"sky/{sky.disc}", sky.disc_palette, _SKY_RATE, sky.disc_height)
        star_rows = load_drawing("sky/stars").box.h
        self._stars = sky.stars and ParallaxLayer("sky/stars", sky.stars, _SKY_RATE, _STARS_AT, star_rows)
        self._clouds = (
            ParallaxLayer("sky/clouds-high", sky.high_clouds, _HIGH_CLOUD_RATE, _HIGH_CLOUDS_AT, _HIGH_CLOUDS_EVERY),
            ParallaxLayer("sky/clouds-low", sky.low_clouds, _LOW_CLOUD_RATE, _LOW_CLOUDS_AT),
        )
        self._skylines = [
            ParallaxLayer(find_drawing(level.theme, f"skyline/{depth}"), palette, rate)
            for (depth, rate), palette in zip(_SKYLINE_RATES.items(), sky.skylines, strict=True)
        ]

    def looks_like(self, other: "Backdrop") -> bool:
        return vars(self) == vars(other)

    def lay_out(self, view: pygame.Rect, scale: float, pinned: bool) -> Iterator[Piece]:
        """Yield the pieces that cover a view of the world's pixels, from back to front. `pinned` turns parallax off."""

        def origin(rate: float) -> tuple[int, int]:
            return self._origin(view, scale, 1 if pinned else rate)

        width, height = view.size
        # Each skyline hides all that lies below its foot, so the one behind need be filled only down to there.
        feet = [min(max(origin(layer.rate)[1], 0), height) for layer in self._skylines]
        x, y = origin(_SKY_RATE)
        yield from _gradient(self._sky.gradient, scale, y, (width, feet[0]))
        if self._stars:
            yield from _repeats(self._stars, scale, view.size, x, y)
        disc = x + round(self._disc_x * scale), y - round(self._disc.altitude * scale)
        yield self._disc, _box(self._disc.drawing, scale).move(disc)
        for layer in self._clouds:
            yield from _repeats(layer, scale, view.size, *origin(layer.rate))
        for layer, foot, next_foot in zip(self._skylines, feet, [*feet[1:], height], strict=True):
            yield from _repeats(layer, scale, view.size, *origin(layer.rate))
            yield layer.palette.mist, pygame.Rect(0, foot, width, next_foot - foot)

    def _origin(self, view: pygame.Rect, scale: float, rate: float) -> tuple[int, int]:
        """Return the pixel at which a layer of this rate shows the middle of the street."""
        width, height = view.size
        x, y = round(self._middle * scale) - view.left, round(self._horizon * scale) - view.top
        if rate == 1:
            return x, y
        climb = max(y + _GROUND_SHOWN * scale - height, 0)
        eased_climb = climb / (1 + climb / (_HIGHEST_CLIMB * scale))
        return round(width / 2 + (x - width / 2) * rate), round(y - climb + eased_climb * rate)


def _gradient(
    gradient: tuple[tuple[float, Rgb], ...], scale: float, street: int, size: tuple[int, int]
) -> Iterator[Piece]:
    """Yield the sky's vertical gradient, and its end colours above and below it, down to the bottom of `size`."""
    strip = _gradient_strip(gradient, scale)
    top = street - round(gradient[-1][0] * scale)
    bottom = top + strip.height
    yield gradient[-1][1], pygame.Rect(0, 0, size[0], min(top, size[1]))
    yield strip, pygame.Rect(0, top, size[0], strip.height)
    yield gradient[0][1], pygame.Rect(0, bottom, size[0], size[1] - bottom)


@cached_picture
def _gradient_strip(gradient: tuple[tuple[float, Rgb], ...], scale: float) -> pygame.Surface:
    """Return the gradient from its highest stop to its lowest, as a picture that is one pixel wide."""
    stops, colors = zip(*gradient, strict=True)
    altitudes = (np.arange(round(stops[-1] * scale), round(stops[0] * scale) - 1, -1) - 0.5) / scale
    channels = [np.interp(altitudes, stops, channel) for channel in zip(*colors, strict=True)]
    strip = pygame.Surface((1, len(altitudes)), 0, 32)
    pygame.surfarray.blit_array(strip, np.dstack(channels).astype(np.uint8))
    return strip


def _repeats(layer: ParallaxLayer, scale: float, size: tuple[int, int], x: int, street: int) -> Iterator[Piece]:
    """Tile a layer across the screen, and upward too if it repeats that way."""
    width, height = size
    foot = street - round(layer.altitude * scale)
    box = _box(layer.drawing, scale)
    feet = [foot]
    if layer.every:
        step = max(round(layer.every * scale), 1)
        feet = [y for y in range(foot, 0, -step) if y + box.top < height]
    for y in feet:
        # Each row starts somewhere else, so that they do not stack up in columns.
        start = (x + (foot - y)) % box.w - box.w
        for left in range(start, width, box.w):
            yield layer, box.move(left, y)


@lru_cache(maxsize=64)
def _box(drawing: str, scale: float) -> pygame.Rect:
    return load_drawing(drawing).pixel_box(scale)


def _picture(drawing: str, palette: LayerPalette, scale: float, part: pygame.Rect) -> pygame.Surface:
    """Rasterise part of a layer, stretched to whole pixels so that it meets its neighbours exactly."""
    markup, tiles = load_drawing(drawing)
    pixels = _box(drawing, scale)
    for placeholder, color in zip(PLACEHOLDER_COLORS, palette, strict=True):
        markup = markup.replace(placeholder, f"#{bytes(color).hex().upper()}")
    return rasterise(markup, part, pixels.w / tiles.w, pixels.h / tiles.h)
