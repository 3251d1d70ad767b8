"""Sprites that are tilted about their middle, for things in flight and things that swivel."""

import math

import pygame

from bamf.art.cache import cached_picture
from bamf.art.sprites import PlacedPicture, nearest_pixel, sprite_picture
from bamf.art.vector import UNITS, load_drawing, rasterise

_STEP = 12  # degrees; each angle is a picture of its own


def tilted_picture(
    name: str, degrees: float, anchor: tuple[float, float], scale: float, step: int = _STEP
) -> PlacedPicture:
    """Return a sprite turned clockwise by the nearest multiple of `step`. `anchor` is as for `sprite_picture`."""
    angle = round(degrees / step) * step
    if not angle:
        return sprite_picture(name, anchor, scale)
    return _picture(name, angle, scale), _pixel_box(name, scale).move(nearest_pixel(anchor))


def _middle(name: str) -> tuple[float, float]:
    x, y, width, height = load_drawing(f"sprites/{name}").box
    return x + width / 2, y + height / 2


def _pixel_box(name: str, scale: float) -> pygame.Rect:
    _, _, width, height = load_drawing(f"sprites/{name}").box
    (x, y), radius = _middle(name), math.ceil(math.hypot(width, height) / 2 * scale)
    return pygame.Rect(round(x * scale) - radius, round(y * scale) - radius, 2 * radius, 2 * radius)


@cached_picture
def _picture(name: str, angle: int, scale: float) -> pygame.Surface:
    x, y = _middle(name)
    markup = f'<g transform="rotate({angle} {x * UNITS:f} {y * UNITS:f})">{load_drawing(f"sprites/{name}").markup}</g>'
    return rasterise(markup, _pixel_box(name, scale), scale, scale)
