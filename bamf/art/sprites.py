"""Draws the things that are one SVG each. To add one, put its file in `assets/art/sprites`."""

import pygame

from bamf.art.cache import cached_pictures
from bamf.art.vector import Tint, load_drawing, rasterise

_AS_DRAWN = Tint()


def draw_sprite(surface: pygame.Surface, name: str, anchor: tuple[float, float], scale: float) -> None:
    """`anchor` is the pixel at the bottom centre of the thing's cell, and `scale` is in pixels a tile."""
    stamp(surface, f"sprites/{name}", (round(anchor[0]), round(anchor[1])), scale)


def stamp(surface: pygame.Surface, name: str, origin: tuple[int, int], scale: float, tint: Tint = _AS_DRAWN) -> None:
    """Draw any file in `assets/art` with its origin at a pixel."""
    place = load_drawing(name).pixel_box(scale).move(origin)
    if place.colliderect(surface.get_clip()):
        surface.blit(_picture(name, scale, tint), place)


@cached_pictures(megabytes=64)
def _picture(name: str, scale: float, tint: Tint) -> pygame.Surface:
    drawing = load_drawing(name)
    return rasterise(tint.apply(drawing.markup), drawing.pixel_box(scale), scale, scale)
