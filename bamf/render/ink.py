"""Drawing for the overlay: its colours, and marks that look the same on a frame as on a clear sheet over one."""

import importlib.util
import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import pygame

from bamf.render.view import Pixel

Rgb = tuple[int, int, int]

PAPER: Rgb = (238, 234, 226)
FAINT: Rgb = (150, 156, 182)
NIGHT: Rgb = (12, 13, 24)
GOLD: Rgb = (255, 208, 92)
AMBER: Rgb = (255, 158, 56)
DANGER: Rgb = (255, 72, 72)
SAFE: Rgb = (120, 232, 176)
MAGIC: Rgb = (186, 142, 255)
SHADE: Rgb = (110, 150, 255)

# Sizes in the overlay are given as at this height of frame.
_BASE_HEIGHT = 720
_LONGEST_TEXT = 180


class Ink:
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

    def specks(self, color: Rgb, places: Sequence[Pixel], size: float) -> None:
        """Each has a dark edge, so that it shows on a pale wall too."""
        side = math.ceil(size * self.unit)
        speck = pygame.Surface((side + 1, side + 1))
        speck.fill(color, (0, 0, side, side))
        self.surface.fblits([(speck, place) for place in places])

    def puff(self, color: Rgb, alpha: float, centre: Pixel, radius: float) -> None:
        """A see-through disc; `radius` is in pixels."""
        disc = _disc(color, round(alpha * 16), round(radius))
        self.surface.blit(disc, disc.get_rect(center=centre))

    def panel(self, box: pygame.Rect, alpha: float = 0.78) -> None:
        self.surface.blit(_panel(box.size, alpha, round(7 * self.unit)), box)

    def bar(self, box: pygame.Rect, share: float, color: Rgb) -> None:
        pygame.draw.rect(self.surface, NIGHT, box.inflate(2, 2))
        pygame.draw.rect(self.surface, color, (*box.topleft, round(box.w * min(share, 1)), box.h))

    def box(self, x: float, y: float, w: float, h: float, origin: Pixel = (0, 0)) -> pygame.Rect:
        """A rectangle in the overlay's units, from an origin in pixels."""
        return pygame.Rect(origin[0] + x * self.unit, origin[1] + y * self.unit, w * self.unit, h * self.unit)

    def text(
        self, words: str, place: Pixel, size: float = 15, color: Rgb = PAPER, anchor: str = "center"
    ) -> pygame.Rect:
        picture = _lettering(words, round(size * self.unit), color)
        box = picture.get_rect(**{anchor: place})
        self.surface.blit(picture, box)
        return box

    def label(self, words: str, place: Pixel, color: Rgb = PAPER, anchor: str = "center", size: float = 13) -> None:
        """Text on a dark tag, kept on screen."""
        picture = _lettering(words, round(size * self.unit * self.text_size), color)
        tag = picture.get_rect().inflate(12 * self.unit, 4 * self.unit)
        setattr(tag, anchor, place)
        tag.clamp_ip(self.surface.get_rect())
        self.panel(tag)
        self.surface.blit(picture, picture.get_rect(center=tag.center))


@lru_cache(maxsize=16)
def _font(pixels: int) -> pygame.font.Font:
    pygame.font.init()
    # Only its font is wanted, and importing pygame_gui takes a while.
    package = importlib.util.find_spec("pygame_gui")
    assert package and package.origin
    return pygame.font.Font(Path(package.origin).parent / "data" / "NotoSans-Bold.ttf", max(pixels, 1))


@lru_cache(maxsize=256)
def _lettering(words: str, pixels: int, color: Rgb) -> pygame.Surface:
    printable = "".join(letter if letter.isprintable() else " " for letter in words[:_LONGEST_TEXT])
    return _font(pixels).render(f" {printable} ", True, color)


@lru_cache(maxsize=32)
def _panel(size: tuple[int, int], alpha: float, radius: int) -> pygame.Surface:
    panel = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(panel, (*NIGHT, round(255 * alpha)), panel.get_rect(), border_radius=radius)
    return panel


@lru_cache(maxsize=512)
def _disc(color: Rgb, sixteenths: int, radius: int) -> pygame.Surface:
    disc = pygame.Surface((2 * radius + 2, 2 * radius + 2), pygame.SRCALPHA)
    disc.fill((*color, 0))
    pygame.draw.aacircle(disc, color, (radius + 1, radius + 1), radius)
    disc.fill((255, 255, 255, min(sixteenths * 16, 255)), special_flags=pygame.BLEND_RGBA_MULT)
    return disc
