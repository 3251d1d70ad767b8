"""The picture to set the brightness by: one wall and one jewel, in the lights that a level has."""

import pygame

from bamf.app.ui.style import emblem, write
from bamf.render import ink as colors
from bamf.render.ink import Ink, Rgb
from bamf.render.lettering import Face
from bamf.render.tone import toned

_LIGHTS = {"Barely visible": 0.04, "Dark": 0.14, "Dim": 0.35, "Bright": 0.8}
_WALL, _JEWEL = (110, 112, 130), (255, 236, 190)


def draw_calibration(ink: Ink, box: pygame.Rect, brightness: float) -> None:
    def lit(color: Rgb, light: float) -> Rgb:
        red, green, blue = (round(255 * toned(channel / 255 * light, brightness)) for channel in color)
        return red, green, blue

    width = box.w / len(_LIGHTS)
    for index, (name, light) in enumerate(_LIGHTS.items()):
        left = box.left + index * width
        ink.surface.fill(lit(_WALL, light), ink.box(left, box.top, width - 4, box.h - 34))
        emblem(ink, "all-loot", (left + width / 2, box.centery - 17), 96, lit(_JEWEL, light))
        write(ink, name, (left + width / 2, box.bottom - 16), 15, colors.FAINT, face=Face.PLAIN)
    words = "Set the brightness so that the first jewel is barely visible."
    write(ink, words, (box.centerx, box.bottom + 22), 16, face=Face.PLAIN)
