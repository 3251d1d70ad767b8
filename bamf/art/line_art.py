"""Turns any drawing into an architect's line drawing of itself."""

import re

import pygame

from bamf.art.cache import cached_picture
from bamf.art.paint_area import PaintArea
from bamf.art.vector import UNITS, Rgb, Tint, load_drawing, rasterise

_STYLE = re.compile(r'\s(?:stroke|stroke-width|stroke-opacity|fill-opacity|opacity)="[^"]*"')
_FILL = re.compile(r'\bfill="(?!none)[^"]*"')
_LINE = 0.045  # tiles

PAPER: Rgb = (15, 33, 52)
_PENCIL: Rgb = (38, 72, 100)


class LineArtArea(PaintArea):
    """A window in which whatever is stamped comes out in pencil, on the blueprint's paper."""

    def stamp(self, name: str, x: float, y: float, tint: Tint) -> None:
        place = load_drawing(name).pixel_box(self.scale).move(self.x(x), self.y(y))
        if place.colliderect(self.surface.get_rect()):
            self.surface.blit(_traced(name, self.scale), place)


@cached_picture
def _traced(name: str, scale: float) -> pygame.Surface:
    drawing = load_drawing(name)
    # Filled with paper, each shape hides the lines of those behind it.
    shapes = _FILL.sub(f'fill="rgb{PAPER}"', _STYLE.sub("", drawing.markup))
    markup = f'<g stroke="rgb{_PENCIL}" stroke-width="{UNITS * max(_LINE, 0.8 / scale):f}">{shapes}</g>'
    return rasterise(markup, drawing.pixel_box(scale), scale, scale)
