"""These widgets are pygame_gui's text box and button, with a font that can draw any text."""

from functools import cache
from typing import Any

import pygame
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.elements import UIButton, UITextEntryLine

from bamf.render.draw.text import Typeface, drawable, font_file

FONT_SIZE = 13


class _AnyTextFont(GUIFontPygame):
    """This font accepts text that has no width.

    pygame_gui measures every piece of a text by rendering it, and SDL refuses a piece that has no width.
    """

    def get_rect(self, text: str) -> pygame.Rect:
        return super().get_rect(text and drawable(text, Typeface.PLAIN, FONT_SIZE))

    def render_premul_to(self, text: str, *arguments: Any, **named: Any) -> pygame.Surface:
        return super().render_premul_to(text and drawable(text, Typeface.PLAIN, FONT_SIZE), *arguments, **named)


class TextBox(UITextEntryLine):
    """A text box edits one line, which may hold any character."""

    def rebuild(self) -> None:
        self.font = _font()
        super().rebuild()  # type: ignore[no-untyped-call]


class ChoiceButton(UIButton):
    """A choice button shows a field's value, which may hold any character."""

    def rebuild(self) -> None:
        self.font = _font()
        super().rebuild()  # type: ignore[no-untyped-call]


@cache
def _font() -> _AnyTextFont:
    return _AnyTextFont(font_file(Typeface.PLAIN), FONT_SIZE)
