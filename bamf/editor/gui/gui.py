"""The interface is immediate-mode: each frame draws its controls afresh, and events go to those of the last frame."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pygame

from bamf.editor.gui import theme
from bamf.editor.gui.ink import Ink, paragraph_picture, text_width
from bamf.editor.gui.text_input import TextField, TextInput
from bamf.input.keys import MOUSE_EVENTS
from bamf.render.draw.draw_list import DrawList

Point = tuple[int, int]

_WHEEL_PIXELS = 48
_TOOLTIP_WIDTH = 250
_ENTER_KEYS = pygame.K_RETURN, pygame.K_KP_ENTER


class Control(NamedTuple):
    """A part of the window that answers to the mouse. One with no functions only keeps clicks from what is under it."""

    name: str
    box: pygame.Rect
    help: str = ""
    title: str = ""  # With this, the help shows in a tooltip instead of the status bar.
    on_click: Callable[[], object] | None = None
    on_drag: Callable[[Point], None] | None = None  # It is called for the press, and for each move until the release.
    on_wheel: Callable[[int], None] | None = None
    field: TextField | None = None


@dataclass
class Scroll:
    """How far a scrolling area has been moved. Whoever draws in it starts at `y`, and leaves that at the bottom."""

    offset: int = 0
    y: int = 0
    overflow: int = 0

    def move_to(self, offset: int) -> None:
        self.offset = max(0, min(offset, self.overflow))


class Gui:
    """The GUI has the controls that are on screen, the one that is being pressed or typed in, and any popup."""

    def __init__(self, on_drag_end: Callable[[], object] = lambda: None) -> None:
        self.ink = Ink(DrawList((0, 0)))
        self.pointer: Point = -1, -1  # as of the event being handled, unlike pygame's own position
        self.controls: list[Control] = []  # from back to front
        self.popup: Callable[[Gui], None] | None = None  # It is drawn last, and a click outside it closes it.
        self.typing: TextInput | None = None
        self.scrolls = defaultdict[str, Scroll](Scroll)
        self._on_drag_end = on_drag_end
        self._pressed: Control | None = None
        self._hovered: Control | None = None

    @property
    def help(self) -> str:
        """Return the status bar's help for the control under the pointer."""
        return self._hovered.help if self._hovered and not self._hovered.title else ""

    def control_at(self, pixel: Point) -> Control | None:
        return next((each for each in reversed(self.controls) if each.box.collidepoint(pixel)), None)

    @contextmanager
    def drawing_on(self, layer: DrawList) -> Iterator[None]:
        """Replace the controls with those that are added meanwhile, and then draw whatever floats above them."""
        self._hovered = self._pressed or self.control_at(self.pointer)
        self.ink, self.controls = Ink(layer), []
        yield
        if self.typing:
            self.typing.draw(self.ink)
        if self.popup:
            self.add(Control("outside", layer.rect, on_click=self.close_popup, on_wheel=lambda _: None))
            self.popup(self)
        if (hovered := self.control_at(self.pointer)) and hovered.title and not self._pressed:
            self._draw_tooltip(hovered)

    def add(self, control: Control) -> bool:
        """Add a control, and return whether the pointer is on it."""
        control = control._replace(box=control.box.clip(self.ink.clip))
        self.controls.append(control)
        if self.typing and self.typing.name == control.name and control.box:
            self.typing.move_to(control.box.topleft)
        return self._hovered is not None and self._hovered[:2] == control[:2]

    def panel(self, name: str, box: pygame.Rect) -> None:
        self.ink.fill(box, theme.PANEL)
        self.add(Control(name, box))

    @contextmanager
    def scrolling(self, name: str, box: pygame.Rect) -> Iterator[Scroll]:
        """Clip what is drawn meanwhile to a box, which the wheel or a bar scrolls if that is too tall for it."""
        scroll = self.scrolls[name]
        top = scroll.y = box.top - scroll.offset
        self.add(Control(name, box, on_wheel=lambda steps: scroll.move_to(scroll.offset - steps * _WHEEL_PIXELS)))
        with self.ink.clipped(box):
            yield scroll
        height = scroll.y - top
        scroll.overflow = max(height - box.h, 0)
        scroll.move_to(scroll.offset)
        if scroll.overflow:
            track, thumb = pygame.Rect(box.right - 8, box.top, 8, box.h), max(box.h * box.h // height, 20)
            is_hovered = self.add(Control(f"{name} bar", track, on_drag=partial(_drag_bar, scroll, track, thumb)))
            y = box.top + (box.h - thumb) * scroll.offset // scroll.overflow
            self.ink.plate(pygame.Rect(track.x + 2, y, 4, thumb), theme.ACCENT if is_hovered else theme.HOVERED, 2)

    def close_popup(self) -> None:
        self.popup = None
        self.scrolls.pop("popup", None)

    def handle(self, event: pygame.Event) -> bool:
        """Handle an event, and return whether it was meant for the interface. Errors from controls go through."""
        if event.type in MOUSE_EVENTS:
            self.pointer = event.pos
        if self.typing and self._type(self.typing, event):
            return True
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and self.popup:
            self.close_popup()
            return True
        if event.type == pygame.MOUSEWHEEL:
            under = [each for each in self.controls if each.box.collidepoint(self.pointer)]
            if turn := next((each.on_wheel for each in reversed(under) if each.on_wheel), None):
                turn(event.y)
            return bool(under)
        if event.type == pygame.MOUSEBUTTONDOWN and (control := self.control_at(event.pos)):
            if event.button == pygame.BUTTON_LEFT:
                self._press(control)
            return True
        return self._pressed is not None and self._follow_press(self._pressed, event)

    def abandon_press(self) -> None:
        """Let go of the control that is being pressed. A drag keeps what it has done, and a click does nothing."""
        if self._pressed and self._pressed.on_drag:
            self._on_drag_end()
        self._pressed = None

    def start_typing(self, control: Control) -> None:
        if control.field:
            self.typing = TextInput(control.name, control.field, control.box, self.ink.clip.size)

    def finish_typing(self, keep: bool = True) -> None:
        """Leave the field that is being typed in. With `keep`, submit its text, and stay in it if that is refused."""
        if typing := self.typing:
            if keep and typing.text != typing.field.value:
                typing.field.submit(typing.text)
            typing.close()
            self.typing = None

    def _press(self, control: Control) -> None:
        self._pressed = control
        self.start_typing(control)
        if control.on_drag:
            control.on_drag(self.pointer)

    def _follow_press(self, control: Control, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEMOTION and control.on_drag:
            control.on_drag(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._pressed = None
            if control.on_drag:
                self._on_drag_end()
            elif control.on_click and control.box.collidepoint(event.pos):
                control.on_click()
        return event.type in MOUSE_EVENTS

    def _type(self, typing: TextInput, event: pygame.Event) -> bool:
        """Give an event to the text box, and return whether that is the end of it. A click elsewhere submits."""
        key = event.key if event.type == pygame.KEYDOWN else None
        is_press = event.type == pygame.MOUSEBUTTONDOWN
        if (is_press or event.type == pygame.MOUSEWHEEL) and not typing.box.collidepoint(self.pointer):
            self.finish_typing()
            return False
        if key in _ENTER_KEYS and event.mod & pygame.KMOD_SHIFT:
            if typing.field.wraps:
                typing.handle(pygame.Event(event.type, event.dict | {"key": pygame.K_RETURN, "mod": 0}))
            return True
        if key in (*_ENTER_KEYS, pygame.K_ESCAPE, pygame.K_TAB):
            self.finish_typing(keep=key != pygame.K_ESCAPE)
            if key == pygame.K_TAB:
                fields = [each for each in self.controls if each.field and each.box.h >= theme.ROW_HEIGHT]
                order = fields[::-1] if event.mod & pygame.KMOD_SHIFT else fields
                names = [each.name for each in order]
                if typing.name in names[:-1]:
                    self.start_typing(order[names.index(typing.name) + 1])
            return True
        typing.handle(event)
        return is_press or key is not None

    def _draw_tooltip(self, control: Control) -> None:
        body = paragraph_picture(control.help, _TOOLTIP_WIDTH, theme.QUIET, theme.FONT_SIZE)
        width = max(body.get_bounding_rect().right, text_width(control.title) * 11 // 10) + 2 * theme.MARGIN
        box = pygame.Rect(control.box.left, control.box.bottom + theme.GAP, width, body.get_height() + 34)
        if box.bottom > self.ink.clip.bottom:
            box.bottom = control.box.top - theme.GAP
        box.clamp_ip(self.ink.clip)
        self.ink.plate(box, theme.WELL, edge=theme.HOVERED)
        self.ink.text(control.title, (box.x + theme.MARGIN, box.y + 16), is_bold=True)
        self.ink.picture(body, body.get_rect(topleft=(box.x + theme.MARGIN, box.y + 26)))


def _drag_bar(scroll: Scroll, track: pygame.Rect, thumb: int, pixel: Point) -> None:
    scroll.move_to((pixel[1] - track.top - thumb // 2) * scroll.overflow // max(track.h - thumb, 1))
