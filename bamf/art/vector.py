"""This module reads the SVG files in `assets/art` and rasterises them.

A tile is 100 units in every file. The `viewBox` gives the drawing's size, and its origin is the point that the drawing
is placed by. SDL's reader knows shapes, strokes and gradients, but not `use`, clipping, filters or text.
"""

import io
import math
import re
from functools import lru_cache
from typing import NamedTuple

import pygame

from bamf.data import ASSETS
from bamf.geometry import Rect

UNITS = 100  # SVG units in a tile

Rgb = tuple[int, int, int]

_SVG = re.compile(r'<svg\b[^>]*\bviewBox="([^"]+)"[^>]*>(.*)</svg>', re.DOTALL)
_HEX_COLOR = re.compile(r"#[0-9a-fA-F]{6}\b")


class Drawing(NamedTuple):
    """The contents of an SVG file, without the outer `<svg>` element."""

    markup: str
    box: Rect  # in tiles, from the origin

    def pixel_box(self, scale: float) -> pygame.Rect:
        """Return the whole pixels that cover the drawing when its origin is at (0, 0)."""
        x, y, width, height = self.box
        left, top = math.floor(x * scale), math.floor(y * scale)
        return pygame.Rect(left, top, math.ceil((x + width) * scale) - left, math.ceil((y + height) * scale) - top)


class Tint(NamedTuple):
    """A recolouring of markup.

    `color` replaces `currentColor`, and every other colour fades towards it by `haze`, from 0 to 1.
    """

    color: Rgb = (255, 255, 255)
    haze: float = 0.0

    def apply(self, markup: str) -> str:
        def fade(match: re.Match[str]) -> str:
            return _hex(pygame.Color(match[0]).lerp(self.color, self.haze))

        faded = _HEX_COLOR.sub(fade, markup) if self.haze else markup
        return faded.replace("currentColor", _hex(pygame.Color(self.color)))


@lru_cache(maxsize=512)
def load_drawing(name: str) -> Drawing:
    """Read `assets/art/<name>.svg`."""
    path = ASSETS / "art" / f"{name}.svg"
    match = _SVG.search(path.read_text(encoding="utf-8"))
    if match is None:
        raise ValueError(f"{path} needs an <svg> element with a viewBox")
    return Drawing(match[2], Rect(*(float(number) / UNITS for number in match[1].split())))


def rasterise(markup: str, pixels: pygame.Rect, scale_x: float, scale_y: float) -> pygame.Surface:
    """Render the given pixels of the markup, counted from its origin. The scales are in pixels a tile."""
    # `load_sized_svg` keeps the aspect ratio and rounds the size, which would shift edges by part of a pixel.
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels.width}" height="{pixels.height}">'
        f'<g transform="matrix({scale_x / UNITS:f} 0 0 {scale_y / UNITS:f} {-pixels.left} {-pixels.top})">'
        f"{markup}</g></svg>"
    )
    rgba = pygame.image.load(io.BytesIO(document.encode()), "drawing.svg")
    rgba.set_alpha(None)  # This makes the blit a copy, which takes a tenth of the time of a blend.
    return with_alpha(rgba)  # SDL gives RGBA, which blits many times slower than BGRA.


def with_alpha(surface: pygame.Surface) -> pygame.Surface:
    """Return a copy of any surface in BGRA order."""
    copy = pygame.Surface(surface.size, pygame.SRCALPHA)
    copy.blit(surface)  # Blitting onto a clear surface copies.
    return copy


def quick_to_blit(picture: pygame.Surface) -> pygame.Surface:
    """Return the picture, with blending turned off if it is opaque. It then blits as a copy, ten times as fast."""
    if pygame.surfarray.array_alpha(picture).min() == 255:
        picture.set_alpha(None)
    return picture


def _hex(color: pygame.Color) -> str:
    return f"#{color.r:02x}{color.g:02x}{color.b:02x}"
