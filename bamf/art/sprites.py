"""Sprites are the things that are one SVG file each. To add one, put its file in `assets/art/sprites`."""

import math
from functools import lru_cache

import pygame

from bamf.art.cache import cached_picture
from bamf.art.outlines import faded, line_width, outline_of
from bamf.art.vector import Rgb, Tint, load_drawing, rasterise

# A cached picture, which must not be drawn on, and the pixels that it covers.
PlacedPicture = tuple[pygame.Surface, pygame.Rect]

_NO_TINT = Tint()
_MARKER_OPACITY = 0.34


def sprite_picture(name: str, anchor: tuple[float, float], scale: float) -> PlacedPicture:
    """Return a sprite. `anchor` is the pixel at the bottom centre of its cell, and `scale` is in pixels a tile."""
    return art_picture(f"sprites/{name}", anchor, scale)


def marker_picture(
    name: str, anchor: tuple[float, float], scale: float, line: Rgb | None, hollow: bool
) -> PlacedPicture:
    """Return a faint copy of a sprite unless `hollow` is set, with an outline round it if `line` gives a colour."""
    place = _marker_box(f"sprites/{name}", scale).move(nearest_pixel(anchor))
    return _marker(f"sprites/{name}", scale, line, hollow), place


def art_picture(name: str, origin: tuple[float, float], scale: float, tint: Tint = _NO_TINT) -> PlacedPicture:
    """Return any file in `assets/art`, placed with its origin at a pixel."""
    return _picture(name, scale, tint), _pixel_box(name, scale).move(nearest_pixel(origin))


def nearest_pixel(place: tuple[float, float]) -> tuple[int, int]:
    """Round halves up. `round` takes them to the even side, which makes a picture jitter as the view scrolls."""
    return math.floor(place[0] + 0.5), math.floor(place[1] + 0.5)


def stamp(surface: pygame.Surface, name: str, origin: tuple[int, int], scale: float, tint: Tint = _NO_TINT) -> None:
    """Paint any file in `assets/art` into a picture, with its origin at a pixel."""
    place = _pixel_box(name, scale).move(origin)
    if place.colliderect(surface.get_clip()):
        surface.blit(_picture(name, scale, tint), place)


@lru_cache(maxsize=1024)
def _pixel_box(name: str, scale: float) -> pygame.Rect:
    return load_drawing(name).pixel_box(scale)


@lru_cache(maxsize=256)
def _marker_box(name: str, scale: float) -> pygame.Rect:
    return _pixel_box(name, scale).inflate(2 * line_width(scale), 2 * line_width(scale))


@cached_picture
def _marker(name: str, scale: float, line: Rgb | None, hollow: bool) -> pygame.Surface:
    body = pygame.Surface(_marker_box(name, scale).size, pygame.SRCALPHA)
    width = line_width(scale)
    body.blit(_picture(name, scale, _NO_TINT), (width, width))
    marker = faded(body, 0 if hollow else _MARKER_OPACITY)
    if line:
        marker.blit(outline_of(body, line, width, 0.35 if hollow else 0.85))
    return marker


@cached_picture
def _picture(name: str, scale: float, tint: Tint) -> pygame.Surface:
    drawing = load_drawing(name)
    return rasterise(tint.apply(drawing.markup), drawing.pixel_box(scale), scale, scale)
