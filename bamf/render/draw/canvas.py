"""Drawing for the overlay: its colours, and marks that look the same on a frame as on a clear sheet over one."""

import math
from collections.abc import Sequence

import pygame

from bamf.art.cache import cached_picture
from bamf.art.sprites import stamp
from bamf.art.vector import Tint
from bamf.render.draw.colors import NIGHT, PAPER, Rgb
from bamf.render.draw.text import Face, render_line, render_paragraph
from bamf.render.view import Pixel

# Sizes in the overlay are given as at this height of frame.
_BASE_HEIGHT = 720
_HEADING = 28


class UiCanvas:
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
        pygame.draw.aacircle(self.surface, color, centre, radius * self.unit, math.ceil(width * self.unit))

    def icon(self, name: str, centre: Pixel, size: float, color: Rgb) -> None:
        """One of `assets/art/interface`, each of which is 100 across."""
        stamp(self.surface, f"interface/{name}", (round(centre[0]), round(centre[1])), size * self.unit, Tint(color))

    def panel(self, box: pygame.Rect, alpha: float = 0.78) -> None:
        self.surface.blit(_panel(box.size, alpha, round(7 * self.unit)), box)

    def bar(self, box: pygame.Rect, share: float, color: Rgb) -> None:
        pygame.draw.rect(self.surface, NIGHT, box.inflate(2, 2))
        pygame.draw.rect(self.surface, color, (*box.topleft, round(box.w * min(share, 1)), box.h))

    def box(self, x: float, y: float, w: float, h: float, origin: Pixel = (0, 0)) -> pygame.Rect:
        """A rectangle in the overlay's units, from an origin in pixels."""
        return pygame.Rect(origin[0] + x * self.unit, origin[1] + y * self.unit, w * self.unit, h * self.unit)

    def text(
        self,
        words: str,
        place: Pixel,
        size: float = 15,
        color: Rgb = PAPER,
        anchor: str = "center",
        face: Face = Face.BOLD,
        within: float = math.inf,
    ) -> pygame.Rect:
        """It shrinks if that is what it takes to be `within` so many pixels."""
        picture = render_line(words, self.font_size(size), color, face)
        if picture.get_width() > within:
            picture = render_line(words, int(self.font_size(size) * within / picture.get_width()), color, face)
        return self.surface.blit(picture, picture.get_rect(**{anchor: place}))

    def paragraph(
        self, words: str, width: float, size: float, color: Rgb, face: Face = Face.PLAIN, centred: bool = True
    ) -> pygame.Surface:
        """A picture for the caller to place, since its height is not known beforehand."""
        return render_paragraph(words, self.font_size(size), color, face, round(width * self.unit), centred)

    def font_size(self, size: float) -> int:
        """In pixels. Headings are large enough already, and do not follow the player's text size."""
        return round(min(size * self.text_size, max(size, _HEADING)) * self.unit)

    def fade_in(self, picture: pygame.Surface, place: pygame.Rect, opacity: float) -> None:
        if opacity < 1:
            picture = picture.copy()
            picture.set_alpha(round(255 * opacity))
        self.surface.blit(picture, place)

    def label(self, words: str, place: Pixel, color: Rgb = PAPER, anchor: str = "center", size: float = 13) -> None:
        """Text on a dark tag, kept on screen."""
        picture = render_line(words, self.font_size(size), color, Face.BOLD)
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
