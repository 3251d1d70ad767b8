"""This module renders text to surfaces. All text is literal: nothing here reads markup."""

from enum import StrEnum
from functools import lru_cache, partial

import pygame

from bamf.art.cache import cached_picture
from bamf.art.vector import Rgb
from bamf.data import font_file

_MAX_LINE_LENGTH = 180
_MAX_PARAGRAPH_LENGTH = 1000
_MIN_FONT_SIZE = 3  # pixels; in smaller type even a space may have no width


class Typeface(StrEnum):
    """A typeface, whose value is the name of its font file."""

    BOLD = "NotoSans-Bold"
    PLAIN = "NotoSans-Regular"
    STORY = "NotoSans-Italic"
    DISPLAY = "NotoSans-BoldItalic"


@cached_picture
def render_line(words: str, pixels: int, color: Rgb, typeface: Typeface) -> pygame.Surface:
    """Return a cached picture of one line, with a space at each end. `pixels` is the font size."""
    return render_word(f" {words[:_MAX_LINE_LENGTH]} ", pixels, color, typeface)


def render_word(letters: str, pixels: int, color: Rgb, typeface: Typeface) -> pygame.Surface:
    """Return an uncached picture of the letters, with no padding."""
    return _font(typeface, pixels).render(drawable(letters, typeface, pixels), True, color)


@cached_picture
def render_paragraph(
    words: str, pixels: int, color: Rgb, typeface: Typeface, width: int, centred: bool
) -> pygame.Surface:
    """Return a cached picture of text that is wrapped to `width` pixels, in lines of balanced length."""
    wrapped = partial(wrap_text, words[:_MAX_PARAGRAPH_LENGTH], pixels, color, typeface, centred=centred)
    picture = wrapped(width)
    # The narrowest width that takes no more lines evens them out, so that no word is left alone on the last.
    for narrower in range(width - width // 16, width // 2, -max(width // 16, 1)):
        if (tighter := wrapped(narrower)).get_height() > picture.get_height():
            break
        picture = tighter
    return picture


def wrap_text(
    words: str, pixels: int, color: Rgb, typeface: Typeface, width: int, centred: bool = False
) -> pygame.Surface:
    """Return an uncached picture of text in which each line is as full as `width` pixels allow."""
    font = _font(typeface, pixels)
    font.align = pygame.FONT_CENTER if centred else pygame.FONT_LEFT
    return font.render(drawable(words, typeface, pixels), True, color, None, width)


def drawable(words: str, typeface: Typeface, pixels: int) -> str:
    """Return the words with spaces for what cannot be drawn. SDL refuses text that has no width."""
    printable = "".join(letter if letter.isprintable() else " " for letter in words)
    return printable if _font(typeface, pixels).size(printable)[0] else " "


@lru_cache(maxsize=48)
def _font(typeface: Typeface, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(font_file(typeface), max(pixels, _MIN_FONT_SIZE))
