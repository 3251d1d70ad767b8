"""The things on a page that can be worked. They hold no state: a page makes them afresh from what they show."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import pygame

from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.colors import Rgb
from bamf.render.draw.text import Face
from bamf.ui.style import MUTED, PLATE, emblem, plate, write

_Value = TypeVar("_Value")

_INSET = 22


@dataclass
class Widget:
    box: pygame.Rect
    label: str
    help: str = field(default="", kw_only=True)

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        raise NotImplementedError

    def press(self, x: float | None = None) -> None:
        """By a click at `x`, or by Enter."""

    def can_be_dragged_from(self, x: float) -> bool:
        return False

    def drag(self, x: float) -> None:
        """With the button still down from a click on it."""

    def adjust(self, step: int) -> bool:
        """By Left or Right. Say whether it has a use for them."""
        return False

    def _draw_plate(self, ui: UiCanvas, focused: bool) -> Rgb:
        """Give the colour to write on it in."""
        plate(ui, self.box, colors.MAGIC if focused else PLATE, 1 if focused else 0.85)
        return colors.NIGHT if focused else colors.PAPER


@dataclass
class Button(Widget):
    act: Callable[[], None]
    note: str = ""

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        box, color = self.box, self._draw_plate(ui, focused)
        if not self.note:
            write(ui, self.label, box.center, 18, color, within=box.w - 2 * _INSET)
            return
        faint = color if focused else colors.FAINT
        write(ui, self.label, (box.left + _INSET, box.centery), 18, color, "midleft", within=box.w * 0.38)
        write(ui, self.note, (box.right - _INSET, box.centery), 15, faint, "midright", Face.PLAIN, box.w * 0.5)

    def press(self, x: float | None = None) -> None:
        self.act()


@dataclass
class Tab(Button):
    is_open: bool = False

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        super().draw(ui, focused)
        if self.is_open:
            ui.surface.fill(colors.GOLD, ui.box(self.box.left, self.box.bottom + 3, self.box.w - 8, 3))


@dataclass
class _Row(Widget):
    """A label, and beside it a value with an arrow at each end."""

    @property
    def _dial(self) -> pygame.Rect:
        return pygame.Rect(self.box.centerx - 20, self.box.top, self.box.w // 2 - 10, self.box.h)

    def _draw_row(self, ui: UiCanvas, focused: bool) -> Rgb:
        box, dial, color = self.box, self._dial, self._draw_plate(ui, focused)
        write(ui, self.label, (box.left + _INSET, box.centery), 18, color, "midleft", within=box.w / 2 - 56)
        for name, place in (("less", dial.midleft), ("more", dial.midright)):
            emblem(ui, name, place, 14, color if focused else MUTED)
        return color


@dataclass
class Stepper(_Row, Generic[_Value]):
    options: Mapping[_Value, str]
    value: _Value
    choose: Callable[[_Value], None]

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        color, words = self._draw_row(ui, focused), self.options.get(self.value, str(self.value))
        write(ui, words, self._dial.center, 17, color, face=Face.PLAIN, within=self._dial.w - 24)

    def press(self, x: float | None = None) -> None:
        self.adjust(-1 if x is not None and abs(x - self._dial.left) < 18 else 1)

    def adjust(self, step: int) -> bool:
        values = list(self.options)
        self.choose(values[(values.index(self.value) + step) % len(values) if self.value in values else 0])
        return True


@dataclass
class Slider(_Row):
    """Its value goes by tenths, and is shown as a percentage."""

    low: float
    high: float
    value: float
    choose: Callable[[float], None]

    @property
    def _track(self) -> pygame.Rect:
        return pygame.Rect(self._dial.left + 26, self.box.centery - 2, self._dial.w - 126, 4)

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        color, track = self._draw_row(ui, focused), self._track
        filled = track.w * (self.value - self.low) / (self.high - self.low)
        ui.surface.fill(MUTED, ui.box(*track))
        ui.surface.fill(color, ui.box(*track.topleft, filled, track.h))
        ui.dot(color, ((track.left + filled) * ui.unit, track.centery * ui.unit), 8)
        sign = "+" if self.low < 0 < self.value else ""
        write(ui, f"{sign}{self.value:.0%}", (self._dial.right - 14, track.centery), 16, color, "midright", Face.PLAIN)

    def press(self, x: float | None = None) -> None:
        if x is not None and self.can_be_dragged_from(x):
            self.drag(x)
        elif x is not None and x > self._dial.left - 18:
            self.adjust(1 if x > self._dial.centerx else -1)

    def can_be_dragged_from(self, x: float) -> bool:
        return self._track.left - 12 <= x <= self._track.right + 12

    def drag(self, x: float) -> None:
        track = self._track
        self._set(self.low + (self.high - self.low) * (x - track.left) / track.w)

    def adjust(self, step: int) -> bool:
        self._set(self.value + step / 10)
        return True

    def _set(self, value: float) -> None:
        self.choose(max(self.low, min(round(value * 10) / 10, self.high)))


def column(top: int, width: int = 420, centre: int = 640, pitch: int = 50) -> Callable[[], pygame.Rect]:
    """Gives one box after another, going down."""
    tops = iter(range(top, 10_000, pitch))
    return lambda: pygame.Rect(centre - width // 2, next(tops), width, pitch - 8)


def row(top: int, count: int, width: int = 220) -> Callable[[], pygame.Rect]:
    """Gives that many boxes side by side, about the middle of the sheet."""
    lefts = iter(range(640 - count * width // 2, 10_000, width))
    return lambda: pygame.Rect(next(lefts), top, width - 2, 42)
