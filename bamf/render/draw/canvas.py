"""The canvas that the HUD and the menus draw on, in units that scale with the frame.

What it draws looks the same straight on the frame (CPU) as on a transparent layer that is blended over it (GL).
"""

import math
from collections.abc import Sequence

import pygame

from bamf.art.cache import cached_picture
from bamf.art.sprites import stamp
from bamf.art.vector import Rgb, Tint
from bamf.render.draw.colors import NIGHT, PAPER
from bamf.render.draw.text import Typeface, render_line, render_paragraph
from bamf.render.view import Pixel

# One UI unit is one pixel in a frame of this height.
_BASE_HEIGHT = 720
_HEADING_SIZE = 28


class UiCanvas:
    """Draws text, panels and simple shapes. Positions are in pixels, and sizes in UI units of `unit` pixels."""

    def __init__(self, surface: pygame.Surface, unit: float | None = None, text_size: float = 1) -> None:
        self.surface, self.text_size = surface, text_size
        self.unit = unit or surface.get_height() / _BASE_HEIGHT
        self.width, self.height = surface.get_size()

    def line(self, color: Rgb, points: Sequence[Pixel], width: float = 1) -> None:
        pixels = round(width * self.unit)
        if pixels > 1:
            pygame.draw.lines(self.surface, color, False, points, pixels)
        else:
            pygame.draw.aalines(self.surface, color, False, points)

    def dot(self, color: Rgb, centre: Pixel, radius: float, width: float = 0) -> None:
        """Draw a disc or, given a `width`, a ring."""
        pygame.draw.aacircle(self.surface, color, centre, radius * self.unit, math.ceil(width * self.unit))

    def icon(self, name: str, centre: Pixel, size: float, color: Rgb) -> None:
        """Draw an icon from `assets/art/interface`, where each is 100 SVG units across."""
        stamp(self.surface, f"interface/{name}", (round(centre[0]), round(centre[1])), size * self.unit, Tint(color))

    def panel(self, box: pygame.Rect, alpha: float = 0.78) -> None:
        """Draw a dark, translucent panel with rounded corners."""
        self.surface.blit(_panel(box.size, alpha, round(7 * self.unit)), box)

    def bar(self, box: pygame.Rect, share: float, color: Rgb) -> None:
        """Draw a progress bar that is filled to `share`, from 0 to 1."""
        pygame.draw.rect(self.surface, NIGHT, box.inflate(2, 2))
        pygame.draw.rect(self.surface, color, (*box.topleft, round(box.w * min(share, 1)), box.h))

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
        return self.surface.blit(picture, picture.get_rect(**{anchor: place}))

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

    def fade_in(self, picture: pygame.Surface, place: pygame.Rect, opacity: float) -> None:
        """Blit a picture at an opacity from 0 to 1."""
        if opacity < 1:
            picture = picture.copy()
            picture.set_alpha(round(255 * opacity))
        self.surface.blit(picture, place)

    def label(self, words: str, place: Pixel, color: Rgb = PAPER, anchor: str = "center", size: float = 13) -> None:
        """Draw text on a dark panel, moved if need be to stay on screen."""
        picture = render_line(words, self.font_size(size), color, Typeface.BOLD)
        tag = picture.get_rect().inflate(12 * self.unit, 4 * self.unit)
        setattr(tag, anchor, place)
        tag.clamp_ip(self.surface.get_rect())
        self.panel(tag)
        self.surface.blit(picture, picture.get_rect(center=tag.center))


@cached_picture
def _panel(size: tuple[int, int], alpha: float, radius: int) -> pygame.Surface:
    panel = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(panel, (*NIGHT, round(255 * alpha)), panel.get_rect(), border_radius=radius)
    return panel
