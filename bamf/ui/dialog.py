"""A dialog is a menu page that asks one question."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.ui.page import Page
from bamf.ui.style import draw_heading, draw_paragraph, draw_scrim
from bamf.ui.widgets import Button, Widget, column


class MenuItem(NamedTuple):
    """A menu item is the label of a button and the function that the button calls."""

    label: str
    callback: Callable[[], None]


class Dialog(Page):
    """A dialog shows a heading, a short text and a column of choices."""

    def __init__(self, title: str, text: str, choices: Sequence[MenuItem], can_be_closed: bool = True) -> None:
        self._title, self._text, self._choices, self._can_be_closed = title, text, choices, can_be_closed

    def on_escape(self) -> bool:
        return self._can_be_closed

    def widgets(self) -> Sequence[Widget]:
        box = column(350, 520)
        return [Button(box(), label, callback) for label, callback in self._choices]

    def draw_background(self, ui: UiCanvas) -> None:
        draw_scrim(ui)
        draw_heading(ui, self._title, 190)
        draw_paragraph(ui, self._text, pygame.Rect(240, 240, 800, 96), 18, colors.PAPER)
