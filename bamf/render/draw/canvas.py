"""The canvas that the HUD and the menus draw on, in units that scale with the frame."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.sprites import art_picture
from bamf.art.vector import Rgb, Tint
from bamf.render.draw.brush import Brush
from bamf.render.draw.clearance import Clearance
from bamf.render.draw.colors import NIGHT, PAPER
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.text import Typeface, render_line, render_paragraph
from bamf.render.view import Pixel, View

# One UI unit is one pixel in a frame of this height.
_BASE_HEIGHT = 720
_HEADING_SIZE = 28
_PANEL_ALPHA = 0.94  # A noon sky washes out red text on a thin panel.


class UiCanvas:
    """Draws text, panels and simple shapes. Positions are in pixels, and sizes in UI units of `unit` pixels.

    Given a `clearance`, its labels and all that it draws while `giving_way` keep off the action.
    """

    def __init__(self, layer: DrawList, unit: float | None = None, text_size: float = 1) -> None:
        self.layer, self.text_size = layer, text_size
        self.width, self.height = layer.size
        self.unit = unit or self.height / _BASE_HEIGHT
        self.clearance: Clearance | None = None
        self._brush = Brush(layer, View(0, 0, layer.size, 1))

    def line(self, color: Rgb, points: Sequence[Pixel], width: float = 1) -> None:
        pixels = max(round(width * self.unit), 1)
        # A line of odd width is sharp if it runs through the centres of pixels.
        self._brush.line(color, np.floor(points) + pixels % 2 / 2, pixels / 2, capped=True)

    def dot(self, color: Rgb, centre: Pixel, radius: float, width: float = 0) -> None:
        """Draw a disc or, given a `width`, a ring."""
        outer = radius * self.unit + 0.5
        hole = max(1 - (math.ceil(width * self.unit) + 0.25) / outer, 0) if width else 0
        self._brush.discs(color, centre, outer, hole=hole)

    def polygon(self, color: Rgb, points: Sequence[Pixel], edge: Rgb) -> None:
        """Fill a polygon, all of which can be seen from its first point, and draw a fine line round it."""
        corners = np.add([*points, points[0]], 0.5)
        self._brush.fan(color, corners[:-1])
        self._brush.line(edge, corners, 0.5)

    def icon(self, name: str, centre: Pixel, size: float, color: Rgb) -> None:
        """Draw an icon from `assets/art/interface`, where each is 100 SVG units across."""
        self.layer.picture(*art_picture(f"interface/{name}", centre, size * self.unit, Tint(color)))

    def panel(self, box: pygame.Rect, alpha: float = _PANEL_ALPHA, color: Rgb = NIGHT) -> None:
        """Draw a panel with rounded corners, which is dark and translucent by default."""
        self.layer.picture(_panel(box.size, color, alpha, round(7 * self.unit)), box)

    def outline(self, color: Rgb, box: pygame.Rect, pixels: int) -> None:
        """Draw a line of that many pixels round the inside of a box."""
        across, down = min(pixels, box.w), min(pixels, box.h)
        for left in (box.left, box.right - across):
            self.layer.rectangle(color, (left, box.top, across, box.h))
        for top in (box.top, box.bottom - down):
            self.layer.rectangle(color, (box.left, top, box.w, down))

    def bar(self, box: pygame.Rect, share: float, color: Rgb) -> None:
        """Draw a progress bar that is filled to `share`, from 0 to 1."""
        self.layer.rectangle(NIGHT, box.inflate(2, 2))
        self.layer.rectangle(color, (*box.topleft, round(box.w * min(share, 1)), box.h))

    def box(self, x: float, y: float, w: float, h: float, origin: Pixel = (0, 0)) -> pygame.Rect:
        """Return the pixels of a rectangle that is given in UI units from an `origin` in pixels."""
        return pygame.Rect(origin[0] + x * self.unit, origin[1] + y * self.unit, w * self.unit, h * self.unit)

    def text(
        self,
        words: str,
        place: Pixel,
        size: float = 15,
        color: Rgb = PAPER,
        anchor: str = "center",
        typeface: Typeface = Typeface.BOLD,
        within: float = math.inf,
    ) -> pygame.Rect:
        """Draw one line of text, shrunk if need be to fit `within` so many pixels, and return its rectangle."""
        picture = render_line(words, self.font_size(size), color, typeface)
        if picture.get_width() > within:
            picture = render_line(words, int(self.font_size(size) * within / picture.get_width()), color, typeface)
        return self.layer.picture(picture, picture.get_rect(**{anchor: place}))

    def paragraph(
        self,
        words: str,
        width: float,
        size: float,
        color: Rgb,
        typeface: Typeface = Typeface.PLAIN,
        centred: bool = True,
    ) -> pygame.Surface:
        """Return wrapped text as a picture for the caller to place, since its height is not known beforehand."""
        return render_paragraph(words, self.font_size(size), color, typeface, round(width * self.unit), centred)

    def font_size(self, size: float) -> int:
        """Return a font size in pixels. Headings are large already, and do not follow the player's text size."""
        return round(min(size * self.text_size, max(size, _HEADING_SIZE)) * self.unit)

    def label(
        self, words: str, place: Pixel, color: Rgb = PAPER, anchor: str = "center", size: float = 13
    ) -> pygame.Rect:
        """Draw text on a dark panel, moved if need be to stay on screen and off the action, and return the panel."""
        picture = render_line(words, self.font_size(size), color, Typeface.BOLD)
        tag = picture.get_rect().inflate(12 * self.unit, 4 * self.unit)
        setattr(tag, anchor, place)
        tag.clamp_ip(self.layer.rect)
        tag, opacity = self.clearance.place_label(tag, self.layer.rect) if self.clearance else (tag, 1)
        self.layer.picture(_panel(tag.size, NIGHT, _PANEL_ALPHA, round(7 * self.unit)), tag, opacity)
        self.layer.picture(picture, picture.get_rect(center=tag.center), opacity)
        return tag

    @contextmanager
    def giving_way(self, card: str | None = None) -> Iterator[None]:
        """Fade each panel that is drawn meanwhile if it covers the action. A named `card` moves first, if it can."""
        items, clearance = self.layer.items, self.clearance
        first, self.clearance = len(items), None
        yield
        self.clearance = clearance
        if clearance:
            items[first:] = list(clearance.give_way(items[first:], self.layer.rect, card))


@cached_picture
def _panel(size: tuple[int, int], color: Rgb, alpha: float, radius: int) -> pygame.Surface:
    panel = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(panel, (*color, round(255 * alpha)), panel.get_rect(), border_radius=radius)
    return panel
