from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.ui.page import Page
from bamf.ui.style import heading, veil, write_in
from bamf.ui.widgets import Button, Widget, column


class MenuItem(NamedTuple):
    label: str
    callback: Callable[[], None]


class Dialog(Page):
    """A heading, a few words and some choices."""

    def __init__(self, title: str, words: str, choices: Sequence[MenuItem], can_be_closed: bool = True) -> None:
        self._title, self._words, self._choices, self._can_be_closed = title, words, choices, can_be_closed

    def escape(self) -> bool:
        return self._can_be_closed

    def widgets(self) -> Sequence[Widget]:
        box = column(350, 520)
        return [Button(box(), label, act) for label, act in self._choices]

    def decorate(self, ui: UiCanvas) -> None:
        veil(ui)
        heading(ui, self._title, 190)
        write_in(ui, self._words, pygame.Rect(240, 240, 800, 96), 18, colors.PAPER)
