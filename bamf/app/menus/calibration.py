"""The player sets the brightness by this picture of a wall and a jewel, in the levels of light that the game has."""

import pygame

from bamf.art.vector import Rgb
from bamf.render.compose.brightness import apply_brightness
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.ui.style import draw_emblem, draw_text

_LIGHTS = {"Barely visible": 0.04, "Dark": 0.14, "Dim": 0.35, "Bright": 0.8}
_WALL = 110, 112, 130
_JEWEL = 255, 236, 190


def draw_calibration(ui: UiCanvas, box: pygame.Rect, brightness: float) -> None:
    def lit(color: Rgb, light: float) -> Rgb:
        red, green, blue = (round(255 * apply_brightness(channel / 255 * light, brightness)) for channel in color)
        return red, green, blue

    width = box.w / len(_LIGHTS)
    for index, (name, light) in enumerate(_LIGHTS.items()):
        left = box.left + index * width
        ui.layer.rectangle(lit(_WALL, light), ui.box(left, box.top, width - 4, box.h - 34))
        draw_emblem(ui, "all-loot", (left + width / 2, box.centery - 17), 84, lit(_JEWEL, light))
        draw_text(ui, name, (left + width / 2, box.bottom - 16), 15, colors.FAINT, typeface=Typeface.PLAIN)
    text = "Set the brightness so that the first jewel is barely visible."
    draw_text(ui, text, (box.centerx, box.bottom + 22), 16, typeface=Typeface.PLAIN)
