"""Reads the `name=value` fields that follow a setting's name or a legend line's entity type."""

import re
from typing import Any, NamedTuple

from bamf.level.entity_types import ENTITY_TYPES, SETTINGS, EntityType
from bamf.level.field_types import Quoted
from bamf.textfile import Errors, Line, quote, suggest

# A value runs to the next space, except around commas. It is empty where the next field follows at once.
_VALUE = r"(?![a-zA-Z]{2,}\s*=)[^\s,]+(?:\s*,\s*[^\s,]*)*"
# Text runs to the line's last quote, or with none to its end. No other value does, since a quote can be a glyph.
_TEXT = rf"[{Quoted.OPENERS}](?:.*[{Quoted.CLOSERS}]|.*)"
# Only a field called `text` or `name` can hold quoted text.
_FIELD = re.compile(
    rf"(?P<name>(?P<is_text>(?i:text|name))(?=\s*=)|[^\s=]+)"
    rf"(?:\s*=\s*(?P<value>(?(is_text)(?:{_TEXT}|{_VALUE})|{_VALUE}))?)?|="
)


class Entry(NamedTuple):
    """A parsed setting or legend line: the name of an entity type, with a value for each of its fields."""

    kind: str
    values: dict[str, Any]
    line: int  # A built-in glyph's entry has 0.
    spans: dict[str, tuple[int, int, int]]  # for each field that is written out: its start, its value's start, its end

    @property
    def type(self) -> EntityType:
        return ENTITY_TYPES.get(self.kind) or SETTINGS[self.kind]

    def place_of(self, field: str) -> tuple[int, int]:
        """Return the line and column of the value of a field that is written out."""
        return self.line, self.spans[field][1]


def default_entry(kind: str, entity_type: EntityType, line: int = 0) -> Entry:
    return Entry(kind, {name: field.type.parse(field.default) for name, field in entity_type.fields.items()}, line, {})


def read_entry(kind: str, entity_type: EntityType, line: Line, offset: int, errors: Errors) -> Entry:
    """Read a line's fields from `offset` on. A bad field keeps its default, so that one slip gives one error."""
    entry = default_entry(kind, entity_type, line.number)
    fields = entity_type.fields
    text_field = next((name for name, field in fields.items() if isinstance(field.type, Quoted)), None)
    previous = None
    for match in _FIELD.finditer(line.text[offset:]):
        name = (match["name"] or "=").lower()
        start = offset + match.start()
        if name.startswith(";"):
            errors.add(line.number, start, "a comment cannot follow other text; move it to a line of its own")
            break
        if name not in fields and text_field and previous == text_field and match["value"] is None:
            message = f'this word is outside the {text_field}; put it all in quotes, as in {text_field}="a b"'
            errors.add(line.number, start, message)
            break
        previous = name
        if name not in fields:
            remedy = suggest(name, fields) if fields else "it takes none, so remove this"
            errors.add(line.number, start, f"{kind} has no field {quote(name)}; {remedy}")
        elif name in entry.spans:
            errors.add(line.number, start, f"{name} is given twice; keep one")
        elif not match["value"]:
            example = fields[name].default or ('"a b"' if name == text_field else "1,2")
            errors.add(line.number, start, f"{name} has no value; write it as {name}={example}")
        else:
            value_start = offset + match.start("value")
            entry.spans[name] = start, value_start, offset + match.end()
            try:
                entry.values[name] = fields[name].type.parse(match["value"])
            except ValueError as error:
                errors.add(line.number, value_start, f"{name}: {error}")
    return entry
