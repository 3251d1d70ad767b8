"""What the side panel's form holds, read from the table of kinds."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bamf.editor.edit_session import EditSession
from bamf.geometry import Cell
from bamf.level.entity_types import ENTITY_TYPES, PLAIN_SETTINGS, SETTINGS, Field
from bamf.level.field_types import Choice, YesNo

LEVEL = "level"
PAGES = (LEVEL, *SETTINGS)
_SIDES = ("left", "top", "right", "bottom")


class Input(NamedTuple):
    """A box to type in; or with `choices`, a button that goes through them. `submit` may raise ValueError."""

    label: str
    value: str
    help: str
    submit: Callable[[str], None]
    choices: tuple[str, ...] = ()


class Form(NamedTuple):
    heading: str
    inputs: list[Input]


def form_for(session: EditSession, page: str | None, focus: Cell | None) -> Form:
    """One of the PAGES, or with none the brush's fields."""
    if page == LEVEL:
        return _level_form(session)
    return _daylight_form(session, page) if page else _brush_form(session, focus)


def _brush_form(session: EditSession, focus: Cell | None) -> Form:
    document, glyph, fields = session.document, session.glyph, ENTITY_TYPES[session.kind].fields
    inputs = [
        _input(
            name, field, document.field_text(glyph, name) if glyph else field.default, partial(session.set_field, name)
        )
        for name, field in fields.items()
    ]
    count = len(document.cells_of(glyph)) if glyph and fields else 0
    if focus and count and document.glyph_at(focus) == glyph and count > len(session.flood(focus)):
        meaning = "These share their fields. Give the picked one a glyph of its own"
        inputs.append(Input("this one", "split off", meaning, lambda _: session.split_off(focus), ("split off",)))
    return Form(
        f"{glyph} = {session.kind}{f', {count} on the map' if count else ''}" if glyph else f"A new {session.kind}",
        inputs,
    )


def _daylight_form(session: EditSession, name: str) -> Form:
    document, given = session.document, name in session.document.sections.settings

    def switch(value: str) -> None:
        if value == "yes":
            session.switch_on(name)
        else:
            session.commit(session.document.without([name]))

    def set_field(field: str, value: str) -> None:
        session.commit(session.document.with_field(name, field, value))

    fields = SETTINGS[name].fields.items() if given else ()
    inputs = [_input(key, field, document.field_text(name, key), partial(set_field, key)) for key, field in fields]
    return Form(
        name.capitalize(), [Input("on", "yes" if given else "no", SETTINGS[name].help, switch, ("yes", "no")), *inputs]
    )


def _level_form(session: EditSession) -> Form:
    def set_plain(name: str, value: str) -> None:
        if value.strip():
            PLAIN_SETTINGS[name].type.parse(value.strip())
        session.commit(
            session.document.with_setting(name, value.strip()) if value.strip() else session.document.without([name])
        )

    def grow(side: str, value: str) -> None:
        if not value.strip().lstrip("+-").isdecimal():
            raise ValueError("give a whole number of cells, such as 10 or -4")
        session.commit(session.document.resized(*(int(value) if each == side else 0 for each in _SIDES)))

    plain = session.document.sections.plain
    inputs = [
        _input(name, field, plain[name].text if name in plain else field.default, partial(set_plain, name))
        for name, field in PLAIN_SETTINGS.items()
    ]
    meaning = "Cells to add on that side; a negative number takes them away"
    inputs += [Input(f"add {side}", "0", meaning, partial(grow, side)) for side in _SIDES]
    return Form("The level, {} x {}".format(*session.document.size), inputs)


def _input(name: str, field: Field, value: str, submit: Callable[[str], None]) -> Input:
    choices = (
        field.type.words if isinstance(field.type, Choice) else ("yes", "no") if isinstance(field.type, YesNo) else ()
    )
    if isinstance(field.type, YesNo):
        value = "yes" if value.lower() in ("yes", "true") else "no"
    return Input(
        name,
        value.lower() if choices else value,
        f"{field.help} ({field.type.describe().replace('`', '')})",
        submit,
        choices,
    )
