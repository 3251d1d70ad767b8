"""Reads the `name=value` fields that follow a setting's name or a legend line's entity type."""

import re
from functools import cache
from typing import Any, NamedTuple

from bamf.level.entity_types import ENTITY_TYPES, SETTINGS, EntityType, Field
from bamf.level.field_types import Glyphs, Numbers, Quoted, YesNo
from bamf.level.places import Place, Places
from bamf.textfile import Errors, Line, quote, suggest

# A value runs to the next space, except around commas. It is empty where the next field follows at once.
_VALUE = r"(?![a-zA-Z]{2,}\s*=)[^\s,]+(?:\s*,\s*[^\s,]*)*"
# Text runs to the line's last quote, or with none to its end. No other value does, since a quote can be a glyph.
_TEXT = rf"[{Quoted.OPENERS}](?:.*[{Quoted.CLOSERS}]|.*)"
# Only fields with these names can hold quoted text.
_TEXT_FIELDS = "(?i:text|name|says|file)"
# Where a type has two of them, text also ends at a quote that the other comes after.
_TEXT_BEFORE_TEXT = (
    rf"[{Quoted.OPENERS}].*?[{Quoted.CLOSERS}](?=(?:\s[^{Quoted.OPENERS}{Quoted.CLOSERS}]*)?\s{_TEXT_FIELDS}\s*=)"
)
_FIELD, _FIELD_AMONG_TEXTS = (
    re.compile(
        rf"(?P<name>(?P<is_text>{_TEXT_FIELDS})(?=\s*=)|[^\s=]+)"
        rf"(?:\s*=\s*(?P<value>(?(is_text)(?:{text}|{_VALUE})|{_VALUE}))?)?|="
    )
    for text in (_TEXT, f"{_TEXT_BEFORE_TEXT}|{_TEXT}")
)
# A word like this, with no name before it, is a glyph or a number, or a list of them.
_LIST_ITEMS = re.compile(r"(?:[^,]|\d*\.?\d+)(?:,(?:[^,]|\d*\.?\d+))*,?")
# Every legend line may have this field, besides those of its type.
AT_FIELD = Field(Places(), "", "Cells to put it in, besides any where the map has its glyph")


class Entry(NamedTuple):
    """A parsed setting or legend line: the name of an entity type, with a value for each of its fields."""

    kind: str
    values: dict[str, Any]
    line: int  # A built-in glyph's entry has 0.
    spans: dict[str, tuple[int, int, int]]  # for each field that is written out: its start, its value's start, its end
    places: tuple[Place, ...] = ()  # its `at=`, which is in `spans` but not in `values`

    @property
    def type(self) -> EntityType:
        return ENTITY_TYPES.get(self.kind) or SETTINGS[self.kind]

    def place_of(self, field: str) -> tuple[int, int]:
        """Return the line and column of the value of a field that is written out."""
        return self.line, self.spans[field][1]


def default_values(entity_type: EntityType) -> dict[str, Any]:
    return dict(_parsed_defaults(tuple(entity_type.fields.items())))  # type: ignore[arg-type]  # Fields do hash.


@cache
def _parsed_defaults(fields: tuple[tuple[str, Field], ...]) -> dict[str, Any]:
    return {name: field.type.parse(field.default) for name, field in fields}


def default_entry(kind: str, entity_type: EntityType, line: int = 0) -> Entry:
    return Entry(kind, default_values(entity_type), line, {})


def read_entry(kind: str, entity_type: EntityType, line: Line, offset: int, errors: Errors) -> Entry:
    """Read a line's fields from `offset` on. A bad field keeps its default, so that one slip gives one error."""
    entry = default_entry(kind, entity_type, line.number)
    fields = entity_type.fields if kind in SETTINGS else entity_type.fields | {"at": AT_FIELD}
    text_fields = [name for name, field in fields.items() if isinstance(field.type, Quoted)]
    previous = None
    is_in_a_slip = False  # The words that follow belong to a mistake that has been reported.
    for match in (_FIELD_AMONG_TEXTS if len(text_fields) > 1 else _FIELD).finditer(line.text[offset:]):
        name = (match["name"] or "=").lower()
        start = offset + match.start()
        if name.startswith(";"):
            errors.add(line.number, start, "a comment cannot follow other text; move it to a line of its own")
            break
        if name not in fields and previous in text_fields and match["value"] is None:
            message = f'this word is outside the {previous}; put it all in quotes, as in {previous}="a b"'
            errors.add(line.number, start, message)
            break
        is_stray = name not in fields and not match[0].count("=")
        if is_stray and is_in_a_slip:
            continue
        if is_stray and (fault := _stray_list_message(entry, previous, match[0])):
            errors.add(line.number, start, fault)
            is_in_a_slip = True
            continue
        previous, is_in_a_slip = name, False
        if name not in fields:
            remedy = suggest(name, entity_type.fields) if entity_type.fields else "it takes none, so remove this"
            errors.add(line.number, start, f"{kind} has no field {quote(name)}; {remedy}")
        elif name in entry.spans:
            errors.add(line.number, start, f"{name} is given twice; keep one")
        elif not match["value"]:
            example = fields[name].default or ('"a b"' if name in text_fields else "12:5" if name == "at" else "1,2")
            example = "yes" if isinstance(fields[name].type, YesNo) else example
            errors.add(line.number, start, f"{name} has no value; write it as {name}={example}")
            is_in_a_slip = True
        else:
            value_start = offset + match.start("value")
            entry.spans[name] = start, value_start, offset + match.end()
            try:
                entry.values[name] = fields[name].type.parse(match["value"])
            except ValueError as error:
                errors.add(line.number, value_start, f"{name}: {error}")
    return entry._replace(places=entry.values.pop("at", ()))


def _stray_list_message(entry: Entry, previous: str | None, word: str) -> str | None:
    """Return the error for glyphs or numbers that lack a comma or a stage's name before them, if the word is such."""
    if not _LIST_ITEMS.fullmatch(word):
        return None
    if previous is None and entry.kind == "lockdown":
        return "this glyph has no stage; name each stage, as in lockdown: first=a second=b,c third=d"
    value_type = entry.type.fields[previous].type if previous in entry.spans else None
    if isinstance(value_type, Numbers) or (isinstance(value_type, Glyphs) and not value_type.only_one):
        return f"{previous}: a space ends the list before {quote(word)}; use commas between its items"
    return None
