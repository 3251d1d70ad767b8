"""The toolbar and the side panel, in pygame_gui's widgets."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import pygame
import pygame_gui
from pygame_gui.core import UIElement
from pygame_gui.elements import UIButton, UITextEntryLine

from bamf.editor.forms import Form, Input
from bamf.editor.widgets import FONT_SIZE, ChoiceButton, TextBox
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas

TOOLBAR, SIDE, STATUS = 34, 264, 50
_ROW, _GAP, _COLUMNS = 23, 4, 3
_BACKING = (22, 24, 38)
_FLAT = {"border_width": "0", "shadow_width": "0"}
_FONT = {"name": "noto_sans", "size": str(FONT_SIZE)}
_THEME = {
    "button": {
        "colours": {
            "normal_bg": "#2c3049",
            "hovered_bg": "#454a70",
            "selected_bg": "#ba8eff",
            "selected_text": "#0c0d18",
        },
        "font": _FONT,
        "misc": _FLAT | {"text_horiz_alignment_padding": "0"},
    },
    "text_entry_line": {
        "colours": {"dark_bg": "#0c0d18", "selected_bg": "#454a70"},
        "font": _FONT,
        "misc": _FLAT | {"padding": "6,1"},
    },
}


class EditorCommand(NamedTuple):
    act: Callable[[], None]
    help: str


class Panels:
    """Users' text goes only into entry boxes and through `UiCanvas`, neither of which reads markup."""

    def __init__(
        self,
        size: tuple[int, int],
        toolbar: list[Mapping[str, EditorCommand]],
        palette: list[Mapping[str, EditorCommand]],
    ) -> None:
        self.size = size
        self._manager = pygame_gui.UIManager(size, _THEME)
        self._actions: dict[UIElement, EditorCommand] = {}
        self._named: dict[str, UIButton] = {}
        self._inputs: dict[UIElement, Input] = {}
        self._form = Form("", [])
        self._focus_before_click: UITextEntryLine | None = None
        x = _GAP
        for group in toolbar:
            for name, action in group.items():
                x = (
                    self._add_button(name, action, pygame.Rect(x, _GAP, 16 + 7 * len(name), TOOLBAR - 2 * _GAP)).right
                    + 2
                )
            x += 4 * _GAP
        self._form_top = TOOLBAR
        for group in palette:
            top, columns = self._form_top, _COLUMNS if len(group) > 4 else len(group)
            width = (SIDE - _GAP) // columns
            for index, (name, action) in enumerate(group.items()):
                row, column = divmod(index, columns)
                place = pygame.Rect(size[0] - SIDE + _GAP + column * width, top + row * _ROW, width - 2, _ROW - 2)
                self._form_top = self._add_button(name, action, place).bottom + 2 * _GAP

    @property
    def room(self) -> pygame.Rect:
        """What is left for the canvas."""
        return pygame.Rect(0, TOOLBAR, self.size[0] - SIDE, self.size[1] - TOOLBAR - STATUS)

    @property
    def is_typing(self) -> bool:
        return self._entry_in_focus() is not None

    @property
    def typing_box(self) -> pygame.Rect | None:
        """Where the entry box that has the focus is."""
        entry = self._entry_in_focus()
        return pygame.Rect(entry.rect) if entry else None

    def help_at(self, pixel: tuple[int, int]) -> str | None:
        helps = [(element, each.help) for element, each in self._actions.items()]
        helps += [(element, each.help) for element, each in self._inputs.items()]
        return next((words for element, words in helps if element.rect.collidepoint(pixel)), None)

    def handle(self, event: pygame.Event) -> None:
        """Raises what an input's `submit` raises. Clicking away from a box enters it, as Enter does."""
        entry = self._entry_in_focus()
        self._manager.process_events(event)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._focus_before_click = entry
        elif event.type == pygame.MOUSEBUTTONUP and entry and entry is not self._focus_before_click:
            entry.select_range = [0, len(entry.get_text())]  # So that typing replaces the value.
        clicked_away = event.type == pygame.MOUSEBUTTONDOWN and entry and not entry.rect.collidepoint(event.pos)
        if clicked_away or event.type == pygame_gui.UI_TEXT_ENTRY_FINISHED:
            self.finish_typing()
        elif event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element in self._actions:
            self._actions[event.ui_element].act()
        elif event.type == pygame_gui.UI_BUTTON_PRESSED and (each := self._inputs.get(event.ui_element)):
            each.submit(
                each.choices[
                    (each.choices.index(each.value) + 1) % len(each.choices) if each.value in each.choices else 0
                ]
            )

    def finish_typing(self, keep: bool = True) -> None:
        if entry := self._entry_in_focus():
            typed, each = entry.get_text(), self._inputs[entry]
            self._manager.set_focus_set(None)
            entry.unfocus()
            entry.set_text(each.value)
            if keep and typed != each.value:
                each.submit(typed)

    def show(self, form: Form, lit: Collection[str]) -> None:
        """`lit` names the buttons that are on."""
        for name, button in self._named.items():
            if name in lit and not button.is_selected:
                button.select()
            elif name not in lit and button.is_selected:
                button.unselect()
        if [each.label for each in form.inputs] != [each.label for each in self._form.inputs]:
            for element in self._inputs:
                element.kill()
            self._inputs = {self._add_input(index, each): each for index, each in enumerate(form.inputs)}
        for (element, old), new in zip(list(self._inputs.items()), form.inputs, strict=True):
            if old.value != new.value and isinstance(element, UIButton | UITextEntryLine):
                element.set_text(new.value)
            self._inputs[element] = new
        self._form = form

    def update(self, seconds: float) -> None:
        self._manager.update(seconds)

    def draw(self, ui: UiCanvas) -> None:
        width, height = self.size
        for box in ((0, 0, width, TOOLBAR), (width - SIDE, 0, SIDE, height), (0, height - STATUS, width, STATUS)):
            ui.surface.fill(_BACKING, box)
        ui.text(self._form.heading, (width - SIDE + _GAP, self._form_top + 12), 15, colors.GOLD, "midleft")
        for element, each in self._inputs.items():
            ui.text(each.label, (width - SIDE + _GAP, element.rect.centery), 13, colors.FAINT, "midleft")
        self._manager.draw_ui(ui.surface)

    def _add_button(self, name: str, action: EditorCommand, place: pygame.Rect) -> pygame.Rect:
        self._named[name] = button = UIButton(place, name, self._manager)
        self._actions[button] = action
        return place

    def _add_input(self, index: int, each: Input) -> UIElement:
        place = pygame.Rect(self.size[0] - SIDE + 100, self._form_top + (index + 1) * (_ROW + 2), SIDE - 106, _ROW)
        return (
            ChoiceButton(place, each.value, self._manager)
            if each.choices
            else TextBox(place, self._manager, initial_text=each.value)
        )

    def _entry_in_focus(self) -> UITextEntryLine | None:
        return next((each for each in self._inputs if isinstance(each, UITextEntryLine) and each.is_focused), None)
