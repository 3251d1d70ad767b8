"""These functions draw the text, plates and scrims that menus are made of.

Positions and sizes are in layout units: a page is laid out at 1280 x 720 and scaled to fit the window.
"""

import math

import pygame
from pygame.typing import Point

from bamf.art.cache import cached_picture
from bamf.art.vector import Rgb
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface

WIDTH, HEIGHT = 1280, 720
CENTRE_X = WIDTH // 2
PLATE: Rgb = (36, 38, 66)
MUTED: Rgb = (96, 100, 130)

_SCRIM_OPACITY, _SIDE_SCRIM_OPACITY = 0.86, 0.94
_SLANT = 0.2  # Plates lean as much as the display typeface does.


def draw_text(
    ui: UiCanvas,
    text: str,
    place: Point,
    size: float = 17,
    color: Rgb = colors.PAPER,
    anchor: str = "center",
    typeface: Typeface = Typeface.BOLD,
    within: float = math.inf,
) -> None:
    """Draw one line of text, no wider than `within`, with its `anchor` point at `place`."""
    ui.text(text, (place[0] * ui.unit, place[1] * ui.unit), size, color, anchor, typeface, within * ui.unit)


def draw_paragraph(
    ui: UiCanvas, text: str, box: pygame.Rect, size: float, color: Rgb, typeface: Typeface = Typeface.PLAIN
) -> None:
    """Draw wrapped text in the middle of a box, and shrink the type until the text fits."""
    room = ui.box(*box)
    while (picture := ui.paragraph(text, box.w, size, color, typeface)).get_height() > room.h and size > 8:
        size -= 1
    ui.layer.picture(picture, picture.get_rect(center=room.center))


def draw_heading(ui: UiCanvas, text: str, y: float = 58) -> None:
    """Draw a page's title with an ornamental rule below it."""
    draw_text(ui, text, (CENTRE_X, y), 40, colors.GOLD, typeface=Typeface.DISPLAY, within=1100)
    for side in (-1, 1):
        ui.line(MUTED, [((CENTRE_X + side * reach) * ui.unit, (y + 36) * ui.unit) for reach in (14, 150)])
    draw_emblem(ui, "diamond", (CENTRE_X, y + 36), 10, colors.MAGIC)


def draw_emblem(ui: UiCanvas, name: str, centre: Point, size: float, color: Rgb) -> None:
    ui.icon(name, (centre[0] * ui.unit, centre[1] * ui.unit), size, color)


def draw_plate(ui: UiCanvas, box: pygame.Rect, color: Rgb, alpha: float = 1) -> None:
    """Draw the slanted panel that is behind a widget."""
    place = ui.box(*box)
    ui.layer.picture(_plate_image(place.size, color, alpha), place)


def draw_scrim(ui: UiCanvas) -> None:
    """Darken the whole frame, so that text can be read whatever is behind it."""
    ui.layer.fill(colors.NIGHT, _SCRIM_OPACITY)


def draw_side_scrim(ui: UiCanvas, width: float) -> None:
    """Darken the left of the page, fading out towards `width`."""
    place = pygame.Rect(0, 0, round(width * ui.unit), ui.height)
    ui.layer.picture(_side_scrim_row(place.w), place)


@cached_picture
def _plate_image(size: tuple[int, int], color: Rgb, alpha: float) -> pygame.Surface:
    # Supersampling by two smooths the slanted edges.
    width, height = 2 * size[0], 2 * size[1]
    lean = height * _SLANT
    large = pygame.Surface((width, height), pygame.SRCALPHA)
    large.fill((*color, 0))
    pygame.draw.polygon(
        large, (*color, round(255 * alpha)), [(lean, 0), (width, 0), (width - lean, height), (0, height)]
    )
    return pygame.transform.smoothscale(large, size)


@cached_picture
def _side_scrim_row(width: int) -> pygame.Surface:
    """Return one row of dark pixels that fade out towards the right."""
    row = pygame.Surface((width, 1), pygame.SRCALPHA)
    for x in range(width):
        row.set_at((x, 0), (*colors.NIGHT, round(255 * _SIDE_SCRIM_OPACITY * (1 - _falloff(x / width)))))
    return row


def _falloff(fraction: float) -> float:
    """Return 0 for the first 35% of the way, and then a smoothstep up to 1."""
    t = max(fraction - 0.35, 0) / 0.65
    return t * t * (3 - 2 * t)
