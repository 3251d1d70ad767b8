"""Turns words into pictures. Nothing here reads markup."""

import importlib.util
from enum import StrEnum
from functools import lru_cache, partial
from pathlib import Path

import pygame

from bamf.art.cache import cached_picture
from bamf.art.vector import Rgb

_LONGEST_LINE = 180
_LONGEST_PARAGRAPH = 1000
_SMALLEST = 3  # pixels; in smaller type even a space may have no width


class Face(StrEnum):
    BOLD = "NotoSans-Bold"
    PLAIN = "NotoSans-Regular"
    STORY = "NotoSans-Italic"
    DISPLAY = "NotoSans-BoldItalic"


@cached_picture
def render_line(words: str, pixels: int, color: Rgb, face: Face) -> pygame.Surface:
    return render_word(f" {words[:_LONGEST_LINE]} ", pixels, color, face)


def render_word(letters: str, pixels: int, color: Rgb, face: Face) -> pygame.Surface:
    return _font(face, pixels).render(drawable(letters, face, pixels), True, color)


@cached_picture
def render_paragraph(words: str, pixels: int, color: Rgb, face: Face, width: int, centred: bool) -> pygame.Surface:
    font = _font(face, pixels)
    font.align = pygame.FONT_CENTER if centred else pygame.FONT_LEFT
    wrapped = partial(font.render, drawable(words[:_LONGEST_PARAGRAPH], face, pixels), True, color, None)
    picture = wrapped(width)
    # The narrowest width that takes no more lines evens them out, so that no word is left alone on the last.
    for narrower in range(width - width // 16, width // 2, -max(width // 16, 1)):
        if (tighter := wrapped(narrower)).get_height() > picture.get_height():
            break
        picture = tighter
    return picture


def drawable(words: str, face: Face, pixels: int) -> str:
    """Return the words with spaces for what cannot be drawn. SDL refuses text that has no width."""
    printable = "".join(letter if letter.isprintable() else " " for letter in words)
    return printable if _font(face, pixels).size(printable)[0] else " "


def font_file(face: Face) -> Path:
    # Only its fonts are wanted, and importing pygame_gui takes a while.
    package = importlib.util.find_spec("pygame_gui")
    assert package and package.origin
    return Path(package.origin).parent / "data" / f"{face}.ttf"


@lru_cache(maxsize=48)
def _font(face: Face, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(font_file(face), max(pixels, _SMALLEST))
