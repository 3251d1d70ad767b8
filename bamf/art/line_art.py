"""Any drawing can be turned into line art, in the blueprint style of the fog's remembered areas."""

import re

import pygame

from bamf.art.cache import cached_picture
from bamf.art.paint_area import PaintArea
from bamf.art.vector import UNITS, Rgb, Tint, load_drawing, rasterise

_STYLE = re.compile(r'\s(?:stroke|stroke-width|stroke-opacity|fill-opacity|opacity)="[^"]*"')
_FILL = re.compile(r'\bfill="(?!none)[^"]*"')
_LINE_WIDTH = 0.045  # tiles

BLUEPRINT_PAPER: Rgb = (15, 33, 52)
_LINE_COLOR: Rgb = (38, 72, 100)


class LineArtArea(PaintArea):
    """A paint area in which every stamped drawing comes out as lines on the blueprint's paper."""

    def stamp(self, name: str, x: float, y: float, tint: Tint) -> None:
        place = load_drawing(name).pixel_box(self.scale).move(self.x(x), self.y(y))
        if place.colliderect(self.surface.get_rect()):
            self.surface.blit(_line_drawing(name, self.scale), place)


@cached_picture
def _line_drawing(name: str, scale: float) -> pygame.Surface:
    drawing = load_drawing(name)
    # Filled with paper, each shape hides the lines of those behind it.
    shapes = _FILL.sub(f'fill="rgb{BLUEPRINT_PAPER}"', _STYLE.sub("", drawing.markup))
    width = UNITS * max(_LINE_WIDTH, 0.8 / scale)
    markup = f'<g stroke="rgb{_LINE_COLOR}" stroke-width="{width:f}">{shapes}</g>'
    return rasterise(markup, drawing.pixel_box(scale), scale, scale)
