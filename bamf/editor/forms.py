"""The inspector's forms are built here from the tables of entity types and settings, with no widgets."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bamf.editor.editing.document import Document
from bamf.editor.editing.edit_session import EditSession
from bamf.editor.editing.entity_traits import AIR, SettingLink, is_labelled, link_fields
from bamf.editor.editing.hours import HOUR, with_hour
from bamf.editor.tools import Tool, Tools
from bamf.level.entity_types import ENTITY_TYPES, PLAIN_SETTINGS, SETTINGS, Field
from bamf.level.field_types import Choice, FreeText, HexColor, Lines, Quoted, YesNo

BRUSH_TAB, LEVEL_TAB, LIGHT_TAB = "brush", "level", "light"
# A setting that has links has a tab to itself, and the others share one.
TABS = (BRUSH_TAB, LEVEL_TAB, LIGHT_TAB, *filter(link_fields, SETTINGS))
_SIDES = ("left", "top", "right", "bottom")


class Action(NamedTuple):
    """A button in a form."""

    label: str
    help: str
    run: Callable[[], None]
    is_on: bool = False


class FormRow(NamedTuple):
    """A field and its value. `submit` takes a new value, and may raise ValueError. A link has a `wiring` button."""

    label: str
    field: Field
    value: str
    submit: Callable[[str], None]
    wiring: Action | None = None

    @property
    def help(self) -> str:
        if isinstance(self.field.type, Choice | YesNo | HexColor):
            return self.field.help
        values = self.field.type.describe().replace("`", "").replace("\\", "").removesuffix(", in double quotes")
        values += " or Shift+Enter" if isinstance(self.field.type, Lines) else ""
        return f"{self.field.help} ({values})"


class Form(NamedTuple):
    """A form edits the fields of the brush, of a setting such as the sun, or of the level as a whole."""

    name: str  # an entity type, a setting, or a part of the level
    heading: str
    help: str
    rows: list[FormRow]
    actions: tuple[Action, ...] = ()
    switch: Action | None = None  # This turns a setting on or off.


def forms_for(session: EditSession, tab: str, tools: Tools) -> list[Form]:
    if tab == BRUSH_TAB:
        return [_brush_form(session, tools)]
    if tab == LEVEL_TAB:
        return [_level_form(session), _size_form(session, tools)]
    if tab == LIGHT_TAB:
        return [_light_form(session, name) for name in SETTINGS if name not in TABS]
    return [_wiring_form(session, tab, tools)]


def tab_of(setting: str) -> str:
    return setting if setting in TABS else LIGHT_TAB if setting in SETTINGS else LEVEL_TAB


def _brush_form(session: EditSession, tools: Tools) -> Form:
    document, glyph, kind = session.document, session.glyph, session.kind
    focus = tools.focus if tools.focus and glyph in document.glyphs_at(tools.focus) else None
    rows = []
    for name, field in ENTITY_TYPES[kind].fields.items():
        row = _row(document, glyph, name, field, partial(session.set_field, name))
        if focus and name in link_fields(kind):
            is_on = tools.link_field == name
            run = partial(tools.use, Tool.PICK) if is_on else partial(tools.link_from, focus, name)
            row = row._replace(wiring=Action("link", "Link it by clicking on the map", run, is_on))
        rows.append(row)
    if not glyph or session.is_brush_new:
        return Form(kind, kind, ENTITY_TYPES[kind].help, rows)
    count, actions = document.count_of(glyph), []
    if rows and focus and count > document.region(focus, glyph).sum():
        help_text = "These share their fields. Give the picked one a glyph of its own"
        actions.append(Action("split off", help_text, partial(session.split_off, focus)))
    if not count and document.sections.legend[glyph].line:
        help_text = "It is nowhere on the map. Take it out of the legend"
        actions.append(Action("remove", help_text, lambda: session.commit(session.document.without([glyph]))))
    label = f" ({glyph})" if is_labelled(document.sections.legend[glyph]) else ""
    heading = kind + label + (f", {count} cells" if count > 1 and kind != AIR else "")
    return Form(kind, heading, ENTITY_TYPES[kind].help, rows, tuple(actions))


def _light_form(session: EditSession, name: str) -> Form:
    is_on = name in session.document.sections.settings

    def switch() -> None:
        if is_on:
            session.commit(session.document.without([name]))
        else:
            session.enable_setting(name)

    rows = _setting_rows(session, name) if is_on else []
    return Form(
        name, name, "" if is_on else SETTINGS[name].help, rows, (), Action(name, SETTINGS[name].help, switch, is_on)
    )


def _wiring_form(session: EditSession, name: str, tools: Tools) -> Form:
    """Return the form of a setting that has links. Each can be typed, or wired by clicking on the map."""

    def wiring(link: SettingLink) -> Action:
        help_text = "Press this, and then click on the map each thing that it is to switch"
        return Action("link", help_text, partial(tools.toggle_wiring, link), tools.setting_link == link)

    rows = _setting_rows(session, name)
    rows = [
        row._replace(wiring=wiring(SettingLink(name, row.label))) if row.label in link_fields(name) else row
        for row in rows
    ]
    actions: tuple[Action, ...] = ()
    if name in session.document.sections.settings:
        actions = (Action("remove", f"Do without a {name}", lambda: session.commit(session.document.without([name]))),)
    return Form(name, name, SETTINGS[name].help, rows, actions)


def _level_form(session: EditSession) -> Form:
    def set_plain(name: str, value: str) -> None:
        if value := value.strip():
            PLAIN_SETTINGS[name].type.parse(value)
            document = session.document
            session.commit(with_hour(document, value) if name == HOUR else document.with_setting(name, value))
        else:
            session.commit(session.document.without([name]))

    plain = session.document.sections.plain
    rows = [
        FormRow(name, field, plain[name].text if name in plain else field.default, partial(set_plain, name))
        for name, field in PLAIN_SETTINGS.items()
    ]
    return Form(LEVEL_TAB, "", "", rows)


def _size_form(session: EditSession, tools: Tools) -> Form:
    def grow(side: str, value: str) -> None:
        if not value.strip().lstrip("+-").isdecimal():
            raise ValueError("give a whole number of cells, such as 10 or -4")
        tools.resize_map(*(int(value) if each == side else 0 for each in _SIDES))

    field = Field(FreeText(5), "0", "Cells to add on that side; a negative number takes them away")
    rows = [FormRow(f"add {side}", field, "0", partial(grow, side)) for side in _SIDES]
    return Form("size", "{} \u00d7 {} cells".format(*session.document.size), "", rows)


def _setting_rows(session: EditSession, setting: str) -> list[FormRow]:
    def set_field(name: str, value: str) -> None:
        session.commit(session.document.with_field(setting, name, value))

    fields = SETTINGS[setting].fields.items()
    return [_row(session.document, setting, name, field, partial(set_field, name)) for name, field in fields]


def _row(document: Document, subject: str | None, name: str, field: Field, submit: Callable[[str], None]) -> FormRow:
    """Return a row with the field's value as it is written, but without the quotes round a text."""
    value = document.field_text(subject, name) if subject else field.default
    if isinstance(field.type, Quoted) and value.startswith(tuple(Quoted.OPENERS)):
        value = value[1:-1] if value[1:].endswith(tuple(Quoted.CLOSERS)) else value[1:]
    return FormRow(name, field, value, submit)
