"""Draws the things that are one SVG each. To add one, put its file in `assets/art/sprites`."""

import pygame

from bamf.art.cache import cached_picture
from bamf.art.outlines import faded, line_width, outline_of
from bamf.art.vector import Rgb, Tint, load_drawing, rasterise

_AS_DRAWN = Tint()
_MARKER_OPACITY = 0.34


def draw_sprite(surface: pygame.Surface, name: str, anchor: tuple[float, float], scale: float) -> None:
    """`anchor` is the pixel at the bottom centre of the thing's cell, and `scale` is in pixels a tile."""
    stamp(surface, f"sprites/{name}", (round(anchor[0]), round(anchor[1])), scale)


def draw_marker(
    surface: pygame.Surface, name: str, anchor: tuple[float, float], scale: float, line: Rgb | None, hollow: bool
) -> None:
    """A faint copy of a sprite, unless it is to be hollow, and a line round it."""
    marker, (x, y) = _marker(f"sprites/{name}", scale, line, hollow), anchor
    surface.blit(marker, _marker_box(f"sprites/{name}", scale).move(round(x), round(y)))


def stamp(surface: pygame.Surface, name: str, origin: tuple[int, int], scale: float, tint: Tint = _AS_DRAWN) -> None:
    """Draw any file in `assets/art` with its origin at a pixel."""
    place = load_drawing(name).pixel_box(scale).move(origin)
    if place.colliderect(surface.get_clip()):
        surface.blit(_picture(name, scale, tint), place)


def _marker_box(name: str, scale: float) -> pygame.Rect:
    return load_drawing(name).pixel_box(scale).inflate(2 * line_width(scale), 2 * line_width(scale))


@cached_picture
def _marker(name: str, scale: float, line: Rgb | None, hollow: bool) -> pygame.Surface:
    body, width = pygame.Surface(_marker_box(name, scale).size, pygame.SRCALPHA), line_width(scale)
    body.blit(_picture(name, scale, _AS_DRAWN), (width, width))
    marker = faded(body, 0 if hollow else _MARKER_OPACITY)
    if line:
        marker.blit(outline_of(body, line, width, 0.35 if hollow else 0.85))
    return marker


@cached_picture
def _picture(name: str, scale: float, tint: Tint) -> pygame.Surface:
    drawing = load_drawing(name)
    return rasterise(tint.apply(drawing.markup), drawing.pixel_box(scale), scale, scale)
