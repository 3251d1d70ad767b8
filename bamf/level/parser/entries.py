"""Reads `name=value` fields, as they follow a setting or a legend's kind."""

import re
from typing import Any, NamedTuple

from bamf.level.entity_types import ENTITY_TYPES, SETTINGS, EntityType
from bamf.level.field_types import Quoted
from bamf.textfile import Errors, Line, quote, suggest

# A value runs to the next space, except around commas. It is empty where the next field follows at once.
_VALUE = r"(?![a-zA-Z]{2,}\s*=)[^\s,]+(?:\s*,\s*[^\s,]*)*"
# Text runs to the line's last quote, or with none to its end. No other value does, since a quote can be a glyph.
_TEXT = rf"[{Quoted.OPENERS}](?:.*[{Quoted.CLOSERS}]|.*)"
_FIELD = re.compile(
    rf"(?P<name>(?P<worded>(?i:text|name))(?=\s*=)|[^\s=]+)"
    rf"(?:\s*=\s*(?P<value>(?(worded)(?:{_TEXT}|{_VALUE})|{_VALUE}))?)?|="
)


class Entry(NamedTuple):
    """One kind with a value for each of its fields, and where each given one begins, has its value and ends."""

    kind: str
    values: dict[str, Any]
    line: int
    spans: dict[str, tuple[int, int, int]]

    @property
    def type(self) -> EntityType:
        return ENTITY_TYPES.get(self.kind) or SETTINGS[self.kind]


def default_entry(name: str, kind: EntityType, line: int = 0) -> Entry:
    return Entry(name, {key: field.type.parse(field.default) for key, field in kind.fields.items()}, line, {})


def read_entry(name: str, kind: EntityType, line: Line, offset: int, errors: Errors) -> Entry:
    """Read the fields from `offset` on. A bad one keeps its default, so that one slip gives one error."""
    entry = default_entry(name, kind, line.number)
    text = next((key for key, field in kind.fields.items() if isinstance(field.type, Quoted)), None)
    previous = None
    for match in _FIELD.finditer(line.text[offset:]):
        key, at = (match["name"] or "=").lower(), offset + match.start()
        if key.startswith(";"):
            errors.add(line.number, at, "a comment cannot follow other text; move it to a line of its own")
            break
        if key not in kind.fields and text and previous == text and match["value"] is None:
            errors.add(line.number, at, f'this word is outside the {text}; put it all in quotes, as in {text}="a b"')
            break
        previous = key
        if key not in kind.fields:
            remedy = suggest(key, kind.fields) if kind.fields else "it takes none, so remove this"
            errors.add(line.number, at, f"{name} has no field {quote(key)}; {remedy}")
        elif key in entry.spans:
            errors.add(line.number, at, f"{key} is given twice; keep one")
        elif not match["value"]:
            example = kind.fields[key].default or ('"a b"' if key == text else "1,2")
            errors.add(line.number, at, f"{key} has no value; write it as {key}={example}")
        else:
            entry.spans[key] = at, offset + match.start("value"), offset + match.end()
            try:
                entry.values[key] = kind.fields[key].type.parse(match["value"])
            except ValueError as error:
                errors.add(line.number, entry.spans[key][1], f"{key}: {error}")
    return entry
