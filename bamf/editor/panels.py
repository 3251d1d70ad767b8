"""The toolbar and the side panel are built from pygame_gui's widgets."""

import math
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import pygame
import pygame_gui
from pygame_gui.core import UIElement
from pygame_gui.elements import UIButton, UIScrollingContainer, UITextEntryLine

from bamf.editor.forms import LONGEST_FORM, Form, FormRow
from bamf.editor.widgets import FONT_SIZE, ChoiceButton, TextBox
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import blit_items

# Sizes are in pixels.
TOOLBAR_HEIGHT = 34
SIDE_WIDTH = 324
STATUS_HEIGHT = 50
_ROW_HEIGHT = 22
_PITCH = _ROW_HEIGHT + 2
_SCROLL_BAR_WIDTH = 20
_GAP = 4
_COLUMNS = 4  # of the palette
_BACKGROUND = (22, 24, 38)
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
    "vertical_scroll_bar": {"colours": {"dark_bg": "#0c0d18"}, "misc": _FLAT | {"enable_arrow_buttons": "0"}},
    "text_entry_line": {
        "colours": {"dark_bg": "#0c0d18", "selected_bg": "#454a70"},
        "font": _FONT,
        "misc": _FLAT | {"padding": "6,1"},
    },
}


class EditorCommand(NamedTuple):
    """A command is what a button does, with its line of help for the status bar."""

    callback: Callable[[], None]
    help: str


class Panels:
    """Panels holds the toolbar and the side panel, which has the palette and a form, for one size of window.

    The user's text goes only into text boxes and through `UiCanvas`, neither of which reads markup.
    """

    def __init__(
        self,
        size: tuple[int, int],
        toolbar: list[Mapping[str, EditorCommand]],
        kinds: Mapping[str, EditorCommand],
        pages: Mapping[str, EditorCommand],
    ) -> None:
        self.size = size
        self._manager = pygame_gui.UIManager(size, _THEME)
        self._commands: dict[UIElement, EditorCommand] = {}
        self._buttons: dict[str, UIButton] = {}
        self._rows: dict[UIElement, FormRow] = {}
        self._form = Form("", [])
        self._focus_before_click: UITextEntryLine | None = None
        self._add_toolbar(toolbar)
        self._palette = self._add_palette(kinds)
        self._form_top = self._add_pages(pages)

    @property
    def map_area(self) -> pygame.Rect:
        """Return the part of the window that no panel covers."""
        return pygame.Rect(0, TOOLBAR_HEIGHT, self.size[0] - SIDE_WIDTH, self.size[1] - TOOLBAR_HEIGHT - STATUS_HEIGHT)

    @property
    def is_typing(self) -> bool:
        return self._focused_box() is not None

    @property
    def typing_rect(self) -> pygame.Rect | None:
        """Return the rectangle of the text box that has the focus, if one has."""
        box = self._focused_box()
        return pygame.Rect(box.rect) if box else None

    def help_at(self, pixel: tuple[int, int]) -> str | None:
        """Return the help for the button or row at a pixel, if there is one."""
        helps = [(element, each.help) for element, each in self._commands.items()]
        helps += [(element, each.help) for element, each in self._rows.items()]
        return next((words for element, words in helps if element.hover_point(*pixel)), None)

    def handle(self, event: pygame.Event) -> None:
        """Pass an event to the widgets, and let any error from a row's `submit` through.

        Clicking away from a text box submits it, as Enter does.
        """
        box = self._focused_box()
        self._manager.process_events(event)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._focus_before_click = box
        elif event.type == pygame.MOUSEBUTTONUP and box and box is not self._focus_before_click:
            box.select_range = [0, len(box.get_text())]  # So that typing replaces the value.
        clicked_away = event.type == pygame.MOUSEBUTTONDOWN and box and not box.rect.collidepoint(event.pos)
        if clicked_away or event.type == pygame_gui.UI_TEXT_ENTRY_FINISHED:
            self.finish_typing()
        elif event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element in self._commands:
            self._commands[event.ui_element].callback()
        elif event.type == pygame_gui.UI_BUTTON_PRESSED and (row := self._rows.get(event.ui_element)):
            row.submit(row.next_choice())

    def finish_typing(self, keep: bool = True) -> None:
        """Leave the text box that has the focus. With `keep`, submit what was typed in it."""
        if box := self._focused_box():
            typed = box.get_text()
            row = self._rows[box]
            self._manager.set_focus_set(None)
            box.unfocus()
            box.set_text(row.value)  # The old value shows if the new one is refused.
            if keep and typed != row.value:
                row.submit(typed)

    def show(self, form: Form, selected: Collection[str]) -> None:
        """Show a form, and highlight the buttons that `selected` names. Widgets are kept if the labels match."""
        for name, button in self._buttons.items():
            if name in selected and not button.is_selected:
                button.select()
            elif name not in selected and button.is_selected:
                button.unselect()
        if [each.label for each in form.rows] != [each.label for each in self._form.rows]:
            for element in self._rows:
                element.kill()
            self._rows = {self._add_row(index, each): each for index, each in enumerate(form.rows)}
        for (element, old), new in zip(list(self._rows.items()), form.rows, strict=True):
            if old.value != new.value and isinstance(element, UIButton | UITextEntryLine):
                element.set_text(new.value)
            self._rows[element] = new
        self._form = form

    def update(self, seconds: float) -> None:
        self._manager.update(seconds)

    def draw(self, ui: UiCanvas) -> None:
        width, height = self.size
        # pygame_gui draws only on a surface, and a listed surface must not change, so each frame has a new one.
        widgets = pygame.Surface(self.size, pygame.SRCALPHA)
        for rect in (
            (0, 0, width, TOOLBAR_HEIGHT),
            (width - SIDE_WIDTH, 0, SIDE_WIDTH, height),
            (0, height - STATUS_HEIGHT, width, STATUS_HEIGHT),
        ):
            widgets.fill(_BACKGROUND, rect)
        on_panel = UiCanvas(DrawList(self.size), ui.unit, ui.text_size)
        on_panel.text(self._form.heading, (width - SIDE_WIDTH + _GAP, self._form_top + 12), 15, colors.GOLD, "midleft")
        for element, each in self._rows.items():
            on_panel.text(each.label, (width - SIDE_WIDTH + _GAP, element.rect.centery), 13, colors.FAINT, "midleft")
        blit_items(widgets, on_panel.layer.items)
        self._manager.draw_ui(widgets)
        ui.layer.picture(widgets)

    def _add_toolbar(self, groups: list[Mapping[str, EditorCommand]]) -> None:
        x = _GAP
        for group in groups:
            for name, command in group.items():
                rect = pygame.Rect(x, _GAP, 16 + 7 * len(name), TOOLBAR_HEIGHT - 2 * _GAP)
                self._add_button(name, command, rect)
                x = rect.right + 2
            x += 4 * _GAP

    def _add_palette(self, kinds: Mapping[str, EditorCommand]) -> UIScrollingContainer:
        """Lay the kinds out as a grid, which scrolls if it would leave too little room for the longest form."""
        below = (LONGEST_FORM + 2) * _PITCH + 2 * _GAP  # The pages and the form's heading take a row each.
        rows = math.ceil(len(kinds) / _COLUMNS)
        shown = max(min(rows, (self.map_area.height - below) // _PITCH), 1)
        area = pygame.Rect(self.map_area.right + _GAP, TOOLBAR_HEIGHT, SIDE_WIDTH - _GAP, shown * _PITCH)
        palette = UIScrollingContainer(area, self._manager, allow_scroll_x=False)
        width = area.width - _SCROLL_BAR_WIDTH * (shown < rows)
        palette.set_scrollable_area_dimensions((width, rows * _PITCH))
        self._add_grid(kinds, pygame.Rect(0, 0, width // _COLUMNS, _PITCH), _COLUMNS, palette)
        return palette

    def _add_pages(self, pages: Mapping[str, EditorCommand]) -> int:
        """Lay the pages out in a row under the palette, and return the y at which the form begins."""
        left, top, width, height = self._palette.rect
        first = pygame.Rect(left, top + height + _GAP, width // len(pages), _PITCH)
        self._add_grid(pages, first, len(pages))
        return first.bottom

    def _add_grid(
        self,
        commands: Mapping[str, EditorCommand],
        first: pygame.Rect,
        columns: int,
        container: UIScrollingContainer | None = None,
    ) -> None:
        for index, (name, command) in enumerate(commands.items()):
            row, column = divmod(index, columns)
            rect = pygame.Rect(first.x + column * first.w, first.y + row * first.h, first.w - 2, _ROW_HEIGHT)
            self._add_button(name, command, rect, container)

    def _add_button(
        self, name: str, command: EditorCommand, rect: pygame.Rect, container: UIScrollingContainer | None = None
    ) -> None:
        button = UIButton(rect, name, self._manager, container)
        self._buttons[name] = button
        self._commands[button] = command

    def _add_row(self, index: int, row: FormRow) -> UIElement:
        top = self._form_top + (index + 1) * _PITCH
        rect = pygame.Rect(self.size[0] - SIDE_WIDTH + 100, top, SIDE_WIDTH - 106, _ROW_HEIGHT)
        if row.choices:
            return ChoiceButton(rect, row.value, self._manager)
        return TextBox(rect, self._manager, initial_text=row.value)

    def _focused_box(self) -> UITextEntryLine | None:
        return next((each for each in self._rows if isinstance(each, UITextEntryLine) and each.is_focused), None)
