"""Widgets are the controls on a menu page.

They are immediate-mode: they hold no state, and a page builds them afresh from the values that they show.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import pygame

from bamf.art.vector import Rgb
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.ui.style import CENTRE_X, MUTED, PLATE, draw_emblem, draw_plate, draw_text

_Value = TypeVar("_Value")

_PADDING = 22


@dataclass
class Widget:
    """A widget is a control that can take the focus. Its `help` is shown while it has the focus."""

    box: pygame.Rect
    label: str
    help: str = field(default="", kw_only=True)

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        raise NotImplementedError

    def press(self, x: float | None = None) -> None:
        """Respond to a click at `x`, or to Enter if `x` is None."""

    def is_draggable_at(self, x: float) -> bool:
        """Return whether a click at `x` starts a drag."""
        return False

    def drag(self, x: float) -> None:
        """Respond to the mouse moving to `x` during a drag."""

    def adjust(self, step: int) -> bool:
        """Respond to Left (-1) or Right (1), and return whether the widget has a use for those keys."""
        return False

    def _draw_plate(self, ui: UiCanvas, focused: bool) -> Rgb:
        """Draw the widget's background, and return the colour for the text on it."""
        draw_plate(ui, self.box, colors.MAGIC if focused else PLATE, 1 if focused else 0.85)
        return colors.NIGHT if focused else colors.PAPER


@dataclass
class Button(Widget):
    """A button calls a function when it is pressed. Its `note`, if it has one, is shown on the right."""

    callback: Callable[[], None]
    note: str = ""

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        box = self.box
        color = self._draw_plate(ui, focused)
        if not self.note:
            draw_text(ui, self.label, box.center, 18, color, within=box.w - 2 * _PADDING)
            return
        faint = color if focused else colors.FAINT
        draw_text(ui, self.label, (box.left + _PADDING, box.centery), 18, color, "midleft", within=box.w * 0.38)
        draw_text(
            ui, self.note, (box.right - _PADDING, box.centery), 15, faint, "midright", Typeface.PLAIN, box.w * 0.5
        )

    def press(self, x: float | None = None) -> None:
        self.callback()


@dataclass
class Tab(Button):
    """A tab is a button that is underlined while its part of the page is open."""

    is_open: bool = False

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        super().draw(ui, focused)
        if self.is_open:
            ui.layer.rectangle(colors.GOLD, ui.box(self.box.left, self.box.bottom + 3, self.box.w - 8, 3))


@dataclass
class _ValueRow(Widget):
    """A value row has a label, and beside it a value with an arrow at each end."""

    @property
    def _value_box(self) -> pygame.Rect:
        return pygame.Rect(self.box.centerx - 20, self.box.top, self.box.w // 2 - 10, self.box.h)

    def _draw_row(self, ui: UiCanvas, focused: bool) -> Rgb:
        """Draw the background, the label and the arrows, and return the colour for the value."""
        box, value_box = self.box, self._value_box
        color = self._draw_plate(ui, focused)
        draw_text(ui, self.label, (box.left + _PADDING, box.centery), 18, color, "midleft", within=box.w / 2 - 56)
        for name, place in (("less", value_box.midleft), ("more", value_box.midright)):
            draw_emblem(ui, name, place, 14, color if focused else MUTED)
        return color


@dataclass
class Stepper(_ValueRow, Generic[_Value]):
    """A stepper cycles through a list of options, each of which has a label."""

    options: Mapping[_Value, str]
    value: _Value
    on_change: Callable[[_Value], None]

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        color = self._draw_row(ui, focused)
        text = self.options.get(self.value, str(self.value))
        draw_text(ui, text, self._value_box.center, 17, color, typeface=Typeface.PLAIN, within=self._value_box.w - 24)

    def press(self, x: float | None = None) -> None:
        self.adjust(-1 if x is not None and abs(x - self._value_box.left) < 18 else 1)

    def adjust(self, step: int) -> bool:
        values = list(self.options)
        self.on_change(values[(values.index(self.value) + step) % len(values) if self.value in values else 0])
        return True


@dataclass
class Slider(_ValueRow):
    """A slider sets a number in steps of a tenth, and shows it as a percentage."""

    low: float
    high: float
    value: float
    on_change: Callable[[float], None]

    @property
    def _track(self) -> pygame.Rect:
        return pygame.Rect(self._value_box.left + 26, self.box.centery - 2, self._value_box.w - 126, 4)

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        color = self._draw_row(ui, focused)
        track = self._track
        filled = track.w * (self.value - self.low) / (self.high - self.low)
        ui.layer.rectangle(MUTED, ui.box(*track))
        ui.layer.rectangle(color, ui.box(*track.topleft, filled, track.h))
        ui.dot(color, ((track.left + filled) * ui.unit, track.centery * ui.unit), 8)
        sign = "+" if self.low < 0 < self.value else ""
        draw_text(
            ui,
            f"{sign}{self.value:.0%}",
            (self._value_box.right - 14, track.centery),
            16,
            color,
            "midright",
            Typeface.PLAIN,
        )

    def press(self, x: float | None = None) -> None:
        if x is not None and self.is_draggable_at(x):
            self.drag(x)
        elif x is not None and x > self._value_box.left - 18:
            self.adjust(1 if x > self._value_box.centerx else -1)

    def is_draggable_at(self, x: float) -> bool:
        return self._track.left - 12 <= x <= self._track.right + 12

    def drag(self, x: float) -> None:
        track = self._track
        self._set(self.low + (self.high - self.low) * (x - track.left) / track.w)

    def adjust(self, step: int) -> bool:
        self._set(self.value + step / 10)
        return True

    def _set(self, value: float) -> None:
        self.on_change(max(self.low, min(round(value * 10) / 10, self.high)))


def column(top: int, width: int = 420, centre: int = CENTRE_X, pitch: int = 50) -> Callable[[], pygame.Rect]:
    """Return a function that gives the next box of a column each time it is called."""
    tops = iter(range(top, 10_000, pitch))
    return lambda: pygame.Rect(centre - width // 2, next(tops), width, pitch - 8)


def row(top: int, count: int, width: int = 220) -> Callable[[], pygame.Rect]:
    """Return a function that gives the next box of a centred row of `count` boxes each time it is called."""
    lefts = iter(range(CENTRE_X - count * width // 2, 10_000, width))
    return lambda: pygame.Rect(next(lefts), top, width - 2, 42)
