"""This module applies the cover's colour grades to pictures."""

import numpy as np
import pygame

from bamf.art.facades.palette import Grade
from bamf.art.vector import Rgb
from bamf.lighting.jit import helper, kernel
from bamf.lighting.pixels import Pixels
from bamf.render.draw.surfaces import flat_pixels

# In the cover, red is at most so far above blue, and the two together at most so far above twice the green.
_MOST_WARMTH, _MOST_VIOLET = 8, 20


def apply_grade(grade: Grade, surface: pygame.Surface) -> None:
    """Grade a picture in place, leaving its transparency as it is."""
    _grade(flat_pixels(surface), grade.darkest, grade.lightest, round(255 * grade.color), round(255 * grade.black))


@kernel
def _grade(pixels: Pixels, darkest: Rgb, lightest: Rgb, kept: int, black: int) -> None:
    """The casts keep numba from widening to 64 bits, which would lose the SIMD."""
    i32 = np.int32
    for index in range(len(pixels)):
        pixel = pixels[index]
        red, green, blue = _channel(pixel, 16, black), _channel(pixel, 8, black), _channel(pixel, 0, black)
        grey = i32(i32(76 * red + 150 * green + 29 * blue + 384) >> 8)
        red = _graded(red, grey, darkest[0], lightest[0], kept)
        green = _graded(green, grey, darkest[1], lightest[1], kept)
        blue = _graded(blue, grey, darkest[2], lightest[2], kept)
        if kept:  # Colours that are too warm or too violet come to the limit. Brick turns a dusty rose, and not grey.
            blue = max(blue, min(i32(red - _MOST_WARMTH), i32(green + (_MOST_VIOLET - _MOST_WARMTH) // 2)))
            red = min(red, i32(blue + _MOST_WARMTH))
            green = max(green, i32(i32(red + blue - _MOST_VIOLET + 1) >> 1))
        pixels[index] = pixel & 0xFF000000 | red << 16 | green << 8 | blue


@helper
def _channel(pixel: np.uint32, shift: int, black: int) -> np.int32:
    return max(np.int32(np.int32(pixel >> shift & 255) - black), np.int32(0))


@helper
def _graded(value: np.int32, grey: np.int32, darkest: int, lightest: int, kept: int) -> np.int32:
    return np.int32(darkest + np.int32(np.int32(grey * (lightest - darkest - kept) + value * kept + 255) >> 8))
