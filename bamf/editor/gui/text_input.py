"""While the user types in a field, one of pygame_gui's text boxes lies over it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, cast

import pygame
import pygame_gui
from pygame_gui.core import UIFontDictionary
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.elements import UITextEntryBox, UITextEntryLine

from bamf.data import font_file
from bamf.editor.gui import theme
from bamf.editor.gui.ink import Ink
from bamf.render.draw.text import Typeface, drawable

PADDING = 6, 3  # pixels beside and above the text
_WRAPPED_HEIGHT = 220  # pixels; a field that wraps grows to this while it is typed in


class TextField(NamedTuple):
    """A text field's value, and the function that takes a new one, which may raise ValueError."""

    value: str
    submit: Callable[[str], None]
    wraps: bool = False
    line_break: str = " "  # what a typed or pasted line break becomes, since a field is on one line of the file


class TextInput:
    """The text that is being typed in a field. A short one starts out selected, so that typing replaces it."""

    def __init__(self, name: str, field: TextField, box: pygame.Rect, window_size: tuple[int, int]) -> None:
        self.name, self.field = name, field
        self._window = pygame.Rect((0, 0), window_size)
        box = self.box = pygame.Rect(box.topleft, (box.w, max(box.h, _WRAPPED_HEIGHT * field.wraps))).clamp(
            self._window
        )
        self._manager, self._surface = _manager_and_surface(window_size)
        self._element: UITextEntryBox | UITextEntryLine
        if field.wraps:
            self._element = UITextEntryBox(box, field.value, self._manager)
        else:
            self._element = UITextEntryLine(box, self._manager, initial_text=field.value)
            self._element.select_range = [0, len(field.value)]
        self._manager.set_focus_set(self._element)
        self._element.edit_position = len(field.value)
        pygame.key.set_text_input_rect(box)
        pygame.key.start_text_input()  # It is off at other times, or an input method would swallow the shortcuts.

    @property
    def text(self) -> str:
        return self.field.line_break.join(self._element.get_text().splitlines())

    def move_to(self, corner: tuple[int, int]) -> None:
        """Follow the field, which moves when one above it has grown."""
        box = pygame.Rect(corner, self.box.size).clamp(self._window)
        if box != self.box:
            self.box = box
            self._element.set_position(box.topleft)

    def handle(self, event: pygame.Event) -> None:
        self._manager.process_events(event)

    def update(self, seconds: float) -> None:
        self._manager.update(seconds)

    def draw(self, ink: Ink) -> None:
        self._manager.draw_ui(self._surface)
        shown = self.box.clip(self._window)
        ink.picture(self._surface.subsurface(shown).copy(), shown)  # A picture that has been listed must not change.

    def close(self) -> None:
        self._manager.set_focus_set(None)
        self._element.kill()
        self._manager.update(0)  # This puts the pointer back from a text cursor to an arrow.
        pygame.key.stop_text_input()


class _AnyTextFont(GUIFontPygame):
    """This font accepts text that has no width.

    pygame_gui measures every piece of a text by rendering it, and SDL refuses a piece that has no width.
    """

    def get_rect(self, text: str) -> pygame.Rect:
        return super().get_rect(text and drawable(text, Typeface.PLAIN, theme.FONT_SIZE))

    def render_premul_to(self, text: str, *arguments: Any, **named: Any) -> pygame.Surface:
        return super().render_premul_to(text and drawable(text, Typeface.PLAIN, theme.FONT_SIZE), *arguments, **named)


@lru_cache(maxsize=1)
def _manager_and_surface(size: tuple[int, int]) -> tuple[pygame_gui.UIManager, pygame.Surface]:
    colors = {"dark_bg": theme.WELL, "selected_bg": theme.HOVERED, "normal_border": theme.ACCENT}
    colors |= {"normal_bg": theme.RAISED, "normal_text": theme.TEXT, "selected_text": theme.TEXT}
    colours = {name: "#" + bytes(color).hex() for name, color in colors.items()}
    flat = {"border_width": "0", "shadow_width": "0", "enable_arrow_buttons": "0"}
    box = flat | {"border_width": "1", "line_spacing": "1", "padding": f"{PADDING[0] - 1},{PADDING[1] - 1}"}
    styles = {
        "text_entry_line": box,
        "text_box": box,
        "text_entry_box": box,
        "vertical_scroll_bar": flat,
        "button": flat,
    }
    manager = pygame_gui.UIManager(size, {name: {"colours": colours, "misc": misc} for name, misc in styles.items()})
    for resource in cast(UIFontDictionary, manager.get_theme().get_font_dictionary()).loaded_fonts.values():
        resource.loaded_font = _AnyTextFont(font_file(Typeface.PLAIN), theme.FONT_SIZE)
    return manager, pygame.Surface(size, pygame.SRCALPHA)
