"""The marks that menus are made of. Places are in the sheet's units."""

import math

import pygame
from pygame.typing import Point

from bamf.art.cache import cached_picture
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.colors import Rgb
from bamf.render.draw.text import Face

WIDTH, HEIGHT = 1280, 720
MIDDLE = WIDTH // 2
PLATE: Rgb = (36, 38, 66)
MUTED: Rgb = (96, 100, 130)

_VEIL = 0.86
_SLANT = 0.2  # as the display face leans


def write(
    ui: UiCanvas,
    words: str,
    place: Point,
    size: float = 17,
    color: Rgb = colors.PAPER,
    anchor: str = "center",
    face: Face = Face.BOLD,
    within: float = math.inf,
) -> None:
    ui.text(words, (place[0] * ui.unit, place[1] * ui.unit), size, color, anchor, face, within * ui.unit)


def write_in(ui: UiCanvas, words: str, box: pygame.Rect, size: float, color: Rgb, face: Face = Face.PLAIN) -> None:
    """A paragraph in the middle of a box, in type no larger than fits."""
    room = ui.box(*box)
    while (picture := ui.paragraph(words, box.w, size, color, face)).get_height() > room.h and size > 8:
        size -= 1
    ui.surface.blit(picture, picture.get_rect(center=room.center))


def heading(ui: UiCanvas, words: str, y: float = 58) -> None:
    write(ui, words, (MIDDLE, y), 40, colors.GOLD, face=Face.DISPLAY, within=1100)
    for side in (-1, 1):
        ui.line(MUTED, [((MIDDLE + side * reach) * ui.unit, (y + 36) * ui.unit) for reach in (14, 150)])
    emblem(ui, "diamond", (MIDDLE, y + 36), 10, colors.MAGIC)


def emblem(ui: UiCanvas, name: str, centre: Point, size: float, color: Rgb) -> None:
    ui.icon(name, (centre[0] * ui.unit, centre[1] * ui.unit), size, color)


def plate(ui: UiCanvas, box: pygame.Rect, color: Rgb, alpha: float = 1) -> None:
    place = ui.box(*box)
    ui.surface.blit(_plate(place.size, color, alpha), place)


def veil(ui: UiCanvas) -> None:
    """Over all of the frame, so that words can be read whatever is behind them."""
    frame = ui.surface.get_abs_parent()
    frame.blit(_veil(frame.get_size(), _VEIL, _VEIL))


def side_veil(ui: UiCanvas, width: float) -> None:
    ui.surface.blit(_veil((round(width * ui.unit), ui.height), 0.94, 0))


@cached_picture
def _plate(size: tuple[int, int], color: Rgb, alpha: float) -> pygame.Surface:
    # Drawn twice over and shrunk, for smooth slanted edges.
    width, height = 2 * size[0], 2 * size[1]
    lean, large = height * _SLANT, pygame.Surface((width, height), pygame.SRCALPHA)
    large.fill((*color, 0))
    pygame.draw.polygon(
        large, (*color, round(255 * alpha)), [(lean, 0), (width, 0), (width - lean, height), (0, height)]
    )
    return pygame.transform.smoothscale(large, size)


@cached_picture
def _veil(size: tuple[int, int], left: float, right: float) -> pygame.Surface:
    row = pygame.Surface((size[0], 1), pygame.SRCALPHA)
    for x in range(size[0]):
        row.set_at((x, 0), (*colors.NIGHT, round(255 * (left + (right - left) * _eased(x / size[0])))))
    return pygame.transform.scale(row, size)


def _eased(share: float) -> float:
    late = max(share - 0.35, 0) / 0.65
    return late * late * (3 - 2 * late)
