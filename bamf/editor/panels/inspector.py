"""The inspector shows the forms of one tab. Each field gets the widget that suits the type of its value."""

from contextlib import suppress
from functools import partial

import pygame

from bamf.editor.editing.entity_traits import PICTURE_FIELDS, is_direction
from bamf.editor.files.pictures import pictures_in
from bamf.editor.forms import BRUSH_TAB, TABS, Action, Form, FormRow, forms_for
from bamf.editor.gui import theme, widgets
from bamf.editor.gui.color_picker import ColorPicker, hex_of, rgb_of
from bamf.editor.gui.gui import Control, Gui, Scroll
from bamf.editor.gui.ink import text_width
from bamf.editor.gui.text_input import TextField
from bamf.editor.view.kind_icons import kind_icon, look_icon
from bamf.editor.workspace import Workspace
from bamf.level.field_types import Choice, FreeText, HexColor, Lines, Number, YesNo

_TAB_HEIGHT, _LABEL_WIDTH, _LOOK_SIZE = 32, 84, 56
_PITCH = theme.ROW_HEIGHT + 3
_LONG_TEXT = 100  # A field that takes this many characters gets the panel's whole width, and wraps.
_UNITS = {"seconds": "s", "degrees": "\u00b0", "tiles a second": "tiles/s"}


def draw_inspector(gui: Gui, box: pygame.Rect, space: Workspace) -> None:
    gui.panel("inspector panel", box)
    _draw_tabs(gui, pygame.Rect(box.topleft, (box.w, _TAB_HEIGHT)), space)
    body = pygame.Rect(box.left, box.top + _TAB_HEIGHT, box.w, box.h - _TAB_HEIGHT)
    with gui.scrolling(f"{space.tab} form", body) as scroll:
        for form in forms_for(space.session, space.tab, space.tools):
            _FormDrawer(gui, space, form, body.inflate(-2 * theme.MARGIN, 0), scroll).draw()


def _draw_tabs(gui: Gui, box: pygame.Rect, space: Workspace) -> None:
    gui.ink.fill(pygame.Rect(box.left, box.bottom - 1, box.w, 1), theme.RULE)
    spare, place = (box.w - sum(map(text_width, TABS))) // len(TABS), pygame.Rect(box.topleft, (0, box.h))
    for tab in TABS:
        place, is_open = pygame.Rect(place.right, box.top, text_width(tab) + spare, box.h), tab == space.tab
        is_hovered = gui.add(Control(f"{tab} tab", place, on_click=partial(space.open_tab, tab)))
        color = theme.TEXT if is_open or is_hovered else theme.QUIET
        gui.ink.text(tab.capitalize(), place.center, color, "center", is_bold=is_open)
        if is_open:
            gui.ink.fill(pygame.Rect(place.left + 6, place.bottom - 2, place.w - 12, 2), theme.ACCENT)


class _FormDrawer:
    """Draws one form down a column, from where `scroll` has got to."""

    def __init__(self, gui: Gui, space: Workspace, form: Form, column: pygame.Rect, scroll: Scroll) -> None:
        self._gui, self._space, self._form, self._column, self._scroll = gui, space, form, column, scroll

    def draw(self) -> None:
        gui, form, scroll = self._gui, self._form, self._scroll
        scroll.y += theme.MARGIN - 2
        if form.heading:
            self._draw_heading(self._next_box(_PITCH))
        if form.help:
            corner = self._column.left, scroll.y
            scroll.y = gui.ink.paragraph(form.help, corner, self._column.w, theme.QUIET, 12).bottom + 8
        for row in form.rows:
            self._draw_row(row)
        for action in form.actions:
            box = self._next_box(theme.ROW_HEIGHT)
            widgets.button(gui, self._control_of(action, action.label, box), action.label)

    def _next_box(self, height: int) -> pygame.Rect:
        box = pygame.Rect(self._column.left, self._scroll.y, self._column.w, height)
        self._scroll.y += height + _PITCH - theme.ROW_HEIGHT
        return box

    def _control_of(self, action: Action, name: str, box: pygame.Rect) -> Control:
        return Control(f"{self._form.name} {name}", box, action.help, on_click=action.run)

    def _draw_heading(self, box: pygame.Rect) -> None:
        gui, form, left = self._gui, self._form, box.left
        if self._space.tab == BRUSH_TAB:
            icon = kind_icon(form.name, 24)
            gui.ink.picture(icon, icon.get_rect(center=(left + 12, box.centery)))
            left += 32
        gui.ink.text(form.heading, (left, box.centery), theme.HEADING, size=15, is_bold=True, within=box.right - left)
        if form.switch:
            control = self._control_of(form.switch, "switch", _right_of(box, _LABEL_WIDTH))
            widgets.toggle(gui, control, form.switch.is_on)

    def _draw_row(self, row: FormRow) -> None:
        gui, value_type = self._gui, row.field.type
        line = self._next_box(theme.ROW_HEIGHT)
        gui.add(Control(f"{row.label} label", line, row.help))
        gui.ink.text(row.label, line.midleft, theme.QUIET, within=_LABEL_WIDTH - theme.GAP)
        control = Control(f"{self._form.name} {row.label}", _right_of(line, _LABEL_WIDTH), row.help)
        if isinstance(value_type, YesNo):
            is_on = row.value.lower() in ("yes", "true")
            widgets.toggle(gui, control._replace(on_click=partial(row.submit, "no" if is_on else "yes")), is_on)
        elif isinstance(value_type, Choice):
            widgets.chooser(gui, control, value_type.words, row.value.lower(), row.submit, partial(self._look, row))
        elif _is_long(row):
            self._scroll.y -= theme.GAP
            box = self._next_box(widgets.wrapped_height(row.value, line.w))
            field = TextField(row.value, row.submit, True, " | " if isinstance(value_type, Lines) else " ")
            widgets.text_box(gui, control._replace(box=box), field)
        else:
            self._draw_text_row(row, control)

    def _draw_text_row(self, row: FormRow, control: Control) -> None:
        """Draw a text box, and beside it any button that sets the same field without typing."""
        gui, value_type, box = self._gui, row.field.type, control.box.copy()
        beside = pygame.Rect(box.right - box.h, box.top, box.h, box.h)
        extra = Control(f"{control.name} button", beside, row.help)
        if row.wiring:
            widgets.button(
                gui, extra._replace(help=row.wiring.help, on_click=row.wiring.run), "", "link", row.wiring.is_on
            )
        elif isinstance(value_type, HexColor):
            color = _parsed(row, value_type)
            is_hovered = gui.add(extra._replace(on_click=partial(self._open_color_picker, row, beside, color)))
            gui.ink.plate(beside, rgb_of(color), edge=theme.TEXT if is_hovered else theme.HOVERED)
        elif is_direction(row.field):
            with suppress(ValueError):
                widgets.dial(gui, extra, float(row.value), lambda degrees: self._preview(row, str(degrees)))
        elif row.label in PICTURE_FIELDS:
            widgets.button(gui, extra._replace(on_click=partial(self._open_picture_menu, row, box)), icon="down")
        else:
            beside.left = box.right + theme.GAP
        box.w = beside.left - theme.GAP - box.left
        color_of_text = theme.QUIET if row.value == row.field.default else theme.TEXT
        widgets.text_box(gui, control._replace(box=box), TextField(row.value, row.submit), color_of_text)
        if isinstance(value_type, Number) and (unit := _UNITS.get(value_type.unit, value_type.unit)):
            gui.ink.text(unit, (box.right - 6, box.centery), theme.DISABLED, "midright", theme.SMALL_FONT_SIZE)

    def _look(self, row: FormRow, choice: str) -> pygame.Surface | None:
        return look_icon(self._form.name, choice, _LOOK_SIZE) if row.label == "look" else None

    def _preview(self, row: FormRow, value: str) -> None:
        self._space.session.preview(partial(row.submit, value))

    def _open_color_picker(self, row: FormRow, anchor: pygame.Rect, color: str) -> None:
        in_use = (
            hex_of(entry.values[name])
            for entry in self._space.session.document.entries().values()
            for name, field in entry.type.fields.items()
            if isinstance(field.type, HexColor) and name in entry.spans
        )
        self._gui.popup = ColorPicker(anchor, color, list(dict.fromkeys(in_use)), partial(self._preview, row))

    def _open_picture_menu(self, row: FormRow, anchor: pygame.Rect) -> None:
        if not (names := pictures_in(self._space.folder)):
            folder = self._space.folder.absolute()
            other_way = f"put one in {folder}" if folder.is_dir() else "save the level, and put one in its folder"
            raise ValueError(f"drop a PNG or JPEG on this window, or {other_way}")
        widgets.open_menu(self._gui, anchor, {name: partial(row.submit, name) for name in names}, row.value)


def _right_of(box: pygame.Rect, indent: int) -> pygame.Rect:
    return pygame.Rect(box.left + indent, box.top, box.w - indent, box.h)


def _is_long(row: FormRow) -> bool:
    value_type = row.field.type
    if not isinstance(value_type, FreeText) or row.label in PICTURE_FIELDS:
        return False
    return isinstance(value_type, Lines) or (value_type.max_length or 0) >= _LONG_TEXT


def _parsed(row: FormRow, value_type: HexColor) -> str:
    """Return a row's colour as `#rrggbb`, or its default if what is written is no colour."""
    try:
        return hex_of(value_type.parse(row.value))
    except ValueError:
        return row.field.default
