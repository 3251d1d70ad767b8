"""The side panel's forms are built here from the tables of entity types and settings, with no widgets."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bamf.editor.edit_session import EditSession
from bamf.editor.entity_traits import SettingLink, link_fields
from bamf.editor.tools import Tools
from bamf.geometry import Cell
from bamf.level.entity_types import ENTITY_TYPES, PLAIN_SETTINGS, SETTINGS, Field
from bamf.level.field_types import Choice, YesNo

LEVEL_PAGE = "level"
PAGES = (LEVEL_PAGE, *SETTINGS)
_SIDES = ("left", "top", "right", "bottom")
_YES_NO = ("yes", "no")
# This is the most rows that a form has. A brush's form may end with a row that splits one thing off.
LONGEST_FORM = max(len(PLAIN_SETTINGS) + len(_SIDES), *(len(row.fields) + 1 for row in ENTITY_TYPES.values()))


class FormRow(NamedTuple):
    """A row is a text box or, with `choices`, a button that cycles through them. `submit` may raise ValueError."""

    label: str
    value: str
    help: str
    submit: Callable[[str], None]
    choices: tuple[str, ...] = ()

    def next_choice(self) -> str:
        index = self.choices.index(self.value) + 1 if self.value in self.choices else 0
        return self.choices[index % len(self.choices)]


class Form(NamedTuple):
    """A form edits the fields of the brush, of a setting such as the sun, or of the level as a whole."""

    heading: str
    rows: list[FormRow]


def form_for(session: EditSession, page: str | None, tools: Tools) -> Form:
    """Return the form of one of the `PAGES`, or with no page the form of the brush's fields."""
    if page == LEVEL_PAGE:
        return _level_form(session)
    if page is None:
        return _brush_form(session, tools.focus)
    return _wiring_form(session, page, tools) if link_fields(page) else _daylight_form(session, page)


def _brush_form(session: EditSession, focus: Cell | None) -> Form:
    document, glyph = session.document, session.glyph
    fields = ENTITY_TYPES[session.kind].fields
    rows = []
    for name, field in fields.items():
        value = document.field_text(glyph, name) if glyph else field.default
        rows.append(_field_row(name, field, value, partial(session.set_field, name)))
    if not glyph:
        return Form(f"A new {session.kind}", rows)
    count = len(document.cells_of(glyph)) if fields else 0
    if focus and count and document.glyph_at(focus) == glyph and count > len(session.flood_fill(focus)):
        help_text = "These share their fields. Give the picked one a glyph of its own"
        rows.append(FormRow("this one", "split off", help_text, lambda _: session.split_off(focus), ("split off",)))
    heading = f"{glyph} = {session.kind}"
    return Form(f"{heading}, {count} on the map" if count else heading, rows)


def _daylight_form(session: EditSession, name: str) -> Form:
    document = session.document
    is_on = name in document.sections.settings

    def switch(value: str) -> None:
        if value == "yes":
            session.enable_setting(name)
        else:
            session.commit(session.document.without([name]))

    def set_field(field: str, value: str) -> None:
        session.commit(session.document.with_field(name, field, value))

    fields = SETTINGS[name].fields.items() if is_on else ()
    rows = [_field_row(key, field, document.field_text(name, key), partial(set_field, key)) for key, field in fields]
    on_row = FormRow("on", "yes" if is_on else "no", SETTINGS[name].help, switch, _YES_NO)
    return Form(name.capitalize(), [on_row, *rows])


def _wiring_form(session: EditSession, name: str, tools: Tools) -> Form:
    """Return the form of a setting that has links. Each can be typed, or wired by clicking on the map."""

    def set_field(field: str, value: str) -> None:
        session.commit(session.document.with_field(name, field, value))

    def wiring_button(link: SettingLink) -> FormRow:
        caption = "done" if tools.setting_link == link else "wire by clicking"
        help_text = "Press this, and then click on the map each thing that it is to switch"
        return FormRow("", caption, help_text, lambda _: tools.toggle_wiring(link), (caption,))

    rows = []
    for key, field in SETTINGS[name].fields.items():
        rows.append(_field_row(key, field, session.document.field_text(name, key), partial(set_field, key)))
        if key in link_fields(name):
            rows.append(wiring_button(SettingLink(name, key)))
    return Form(name.capitalize(), rows)


def _level_form(session: EditSession) -> Form:
    def set_plain(name: str, value: str) -> None:
        if value := value.strip():
            PLAIN_SETTINGS[name].type.parse(value)
            session.commit(session.document.with_setting(name, value))
        else:
            session.commit(session.document.without([name]))

    def grow(side: str, value: str) -> None:
        if not value.strip().lstrip("+-").isdecimal():
            raise ValueError("give a whole number of cells, such as 10 or -4")
        session.commit(session.document.resized(*(int(value) if each == side else 0 for each in _SIDES)))

    plain = session.document.sections.plain
    rows = [
        _field_row(name, field, plain[name].text if name in plain else field.default, partial(set_plain, name))
        for name, field in PLAIN_SETTINGS.items()
    ]
    help_text = "Cells to add on that side; a negative number takes them away"
    rows += [FormRow(f"add {side}", "0", help_text, partial(grow, side)) for side in _SIDES]
    return Form("The level, {} x {}".format(*session.document.size), rows)


def _field_row(name: str, field: Field, value: str, submit: Callable[[str], None]) -> FormRow:
    help_text = f"{field.help} ({field.type.describe().replace('`', '')})"
    if isinstance(field.type, YesNo):
        return FormRow(name, "yes" if value.lower() in ("yes", "true") else "no", help_text, submit, _YES_NO)
    if isinstance(field.type, Choice):
        return FormRow(name, value.lower(), help_text, submit, field.type.words)
    return FormRow(name, value, help_text, submit)
