from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from bamf.render import ink as colors
from bamf.render.ink import Ink, Rgb

# A name and its value, side by side; or with no name, a line in the middle.
Row = tuple[str, str, Rgb]

_ROW, _CHOICE, _WIDTH = 24, 36, 600
_MOST_SHOWN = 8
_STEPS = {pygame.KSCAN_UP: -1, pygame.KSCAN_W: -1, pygame.KSCAN_DOWN: 1, pygame.KSCAN_S: 1}
_CONFIRMS = pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER


class Choice(NamedTuple):
    label: str
    act: Callable[[], None]


class Card:
    """A heading, rows of facts, and choices that work by mouse and by keyboard."""

    def __init__(self, heading: str, rows: Sequence[Row], choices: Sequence[Choice], chosen: int = 0) -> None:
        self._heading, self._rows, self._choices, self._chosen = heading, rows, choices, chosen
        self._first_shown = 0
        self._boxes: dict[int, pygame.Rect] = {}

    def handle(self, event: pygame.Event, origin: tuple[int, int] = (0, 0)) -> None:
        """`origin` is where in the window the frame begins."""
        if event.type == pygame.KEYDOWN and event.scancode in _CONFIRMS:
            self._choices[self._chosen].act()
        elif event.type == pygame.KEYDOWN:
            self._chosen = (self._chosen + _STEPS.get(event.scancode, 0)) % len(self._choices)
        elif event.type == pygame.MOUSEWHEEL:
            self._chosen = max(0, min(self._chosen - event.y, len(self._choices) - 1))
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            for index, box in self._boxes.items():
                if box.move(origin).collidepoint(event.pos):
                    self._chosen = index
                    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                        self._choices[index].act()

    def draw(self, ink: Ink) -> None:
        self._first_shown = max(self._chosen - _MOST_SHOWN + 1, min(self._first_shown, self._chosen))
        shown = range(self._first_shown, min(self._first_shown + _MOST_SHOWN, len(self._choices)))
        height = 116 + _ROW * len(self._rows) + _CHOICE * len(shown)
        panel = ink.box(-_WIDTH / 2, -height / 2, _WIDTH, height, (ink.width / 2, ink.height / 2))
        ink.panel(panel, 0.92)
        ink.text(self._heading, ink.box(0, 44, 0, 0, panel.midtop).topleft, 36, colors.GOLD)
        self._draw_rows(ink, panel)
        top = 98 + _ROW * len(self._rows)
        self._boxes = {
            index: ink.box(-250, top + _CHOICE * i, 500, _CHOICE - 4, panel.midtop) for i, index in enumerate(shown)
        }
        for index, box in self._boxes.items():
            if index == self._chosen:
                pygame.draw.rect(ink.surface, colors.MAGIC, box, border_radius=round(6 * ink.unit))
            ink.text(
                self._choices[index].label, box.center, 16, colors.NIGHT if index == self._chosen else colors.PAPER
            )
        if shown.stop < len(self._choices):
            ink.text("more below", ink.box(0, -12, 0, 0, panel.midbottom).topleft, 11, colors.FAINT)

    def _draw_rows(self, ink: Ink, panel: pygame.Rect) -> None:
        wordy = any(len(words) > 30 for _, words, _ in self._rows)
        for index, (name, words, color) in enumerate(self._rows):
            x, y = ink.box(-_WIDTH * 0.27 if wordy and name else 0, 92 + _ROW * index, 0, 0, panel.midtop).topleft
            ink.text(name, (x - 4 * ink.unit, y), 14, color, "midright")
            ink.text(
                words,
                (x + 4 * ink.unit, y),
                14,
                colors.FAINT if wordy and name else color,
                "midleft" if name else "center",
            )
