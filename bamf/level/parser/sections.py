"""Splits level text into settings, map and legend, and reads each by itself."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from bamf.level.entity_types import ENTITY_TYPES, FORMAT_VERSION, MAX_SIDE, PLAIN_SETTINGS, SETTINGS, Role
from bamf.level.field_types import is_glyph_or_name
from bamf.level.parser.entries import Entry, default_entry, read_entry
from bamf.textfile import Errors, Line, lines_after_version, quote, suggest

_SECTIONS = ("map", "legend")
_HEADING = re.compile(r"\s*\[\s*([a-zA-Z]{3,})\s*\]\s*")
_SETTING = re.compile(r"\s*(\w+)\s*:\s*")
_LEGEND_LINE = re.compile(r"\s*(\S[^\s=]*)\s*=\s*([^\s=]*)")
# The game and its manual have these names for things that a legend writes in another way.
_WRITTEN_AS = {
    "dial": "switch time=6",
    "lever": "switch",
    "tripwire": "trigger",
    "tripwires": "trigger",
    "blind": "shutter open=yes",
    "blinds": "shutter open=yes",
    "keyhole": "door keyhole=yes",
    "reserve": "sentry on=no",
    "hay": "pile",
    "window": "glass",
    "furniture": "prop look=sofa",
    "hanging": "prop look=tapestry",
    "image": "picture file=poster.png",
    "person": "character",
}


class PlainSetting(NamedTuple):
    """A setting whose value is the rest of its line."""

    text: str
    line: int
    offset: int


class Sections(NamedTuple):
    """The parts of a level's text, each parsed but not yet checked against the others."""

    plain: dict[str, PlainSetting]
    settings: dict[str, Entry]
    rows: list[Line]
    legend: dict[str, Entry]  # by glyph or name
    headings: dict[str, int]  # the line of each section's heading


def read_sections(text: str, errors: Errors) -> Sections:
    head, bodies = _split(lines_after_version(text, "bamf", FORMAT_VERSION, errors), errors)
    plain, settings = _read_settings(head, errors)
    legend = _read_legend(bodies.get("legend", [])[1:], errors)
    if "map" not in bodies:
        errors.add(head[-1].number if head else 1, 0, "there is no map; add a line [map] with the rows below it")
        errors.raise_if_any()
    headings = {name: lines[0].number for name, lines in bodies.items()}
    return Sections(plain, settings, _read_rows(bodies["map"], errors), legend, headings)


def _split(lines: Iterable[Line], errors: Errors) -> tuple[list[Line], dict[str, list[Line]]]:
    """Return the lines before any section, and the lines of each section from its heading on."""
    head: list[Line] = []
    bodies: dict[str, list[Line]] = {}
    current = head
    for line in lines:
        if heading := _HEADING.fullmatch(line.text):
            name = heading[1].lower()
            current = []
            if name in bodies:
                errors.add(line.number, line.indent, f"there is a second [{name}] section; join the two")
            elif name in _SECTIONS:
                bodies[name] = current
            else:
                errors.add(line.number, line.indent, f"unknown section {quote(name)}; {suggest(name, _SECTIONS)}")
        # An accented letter is one glyph, however the editor spelled it.
        is_as_typed = current is head or line.text.isascii()
        current.append(line if is_as_typed else line._replace(text=unicodedata.normalize("NFC", line.text)))
    return head, bodies


def _read_settings(lines: list[Line], errors: Errors) -> tuple[dict[str, PlainSetting], dict[str, Entry]]:
    plain: dict[str, PlainSetting] = {}
    settings: dict[str, Entry] = {}
    for line in lines:
        if line.is_blank_or_comment:
            continue
        match = _SETTING.match(line.text)
        if not match:
            errors.add(line.number, line.indent, "this is not a setting; write 'name: value', or put it below [map]")
            continue
        name = match[1].lower()
        if earlier := plain.get(name) or settings.get(name):
            errors.add(line.number, line.indent, f"{name} is already set on line {earlier.line}; keep one")
        elif name in PLAIN_SETTINGS:
            plain[name] = PlainSetting(line.text[match.end() :].rstrip(), line.number, match.end())
        elif name in SETTINGS:
            settings[name] = read_entry(name, SETTINGS[name], line, match.end(), errors)
        else:
            remedy = suggest(name, [*PLAIN_SETTINGS, *SETTINGS])
            errors.add(line.number, line.indent, f"unknown setting {quote(name)}; {remedy}")
    return plain, settings


def _read_legend(lines: list[Line], errors: Errors) -> dict[str, Entry]:
    """Return the entry of every glyph: the built-in ones, and over them those that the lines define."""
    legend = {
        glyph: default_entry(name, entity_type)
        for name, entity_type in ENTITY_TYPES.items()
        for glyph in entity_type.glyphs
    }
    for line in lines:
        if line.is_blank_or_comment:
            continue
        match = _LEGEND_LINE.match(line.text)
        if not match:
            remedy = "move settings above [map]" if _SETTING.match(line.text) else "write one like 'a = lamp radius=9'"
            errors.add(line.number, line.indent, f"this is not a legend entry; {remedy}")
            continue
        glyph, name = match[1], match[2].lower()
        if not is_glyph_or_name(glyph):
            remedy = "use a single character, or a name that begins with a letter, such as hall-lamp"
            errors.add(line.number, line.indent, f"{quote(glyph)} is not a glyph; {remedy}")
        elif glyph in SETTINGS or glyph in PLAIN_SETTINGS:
            remedy = f"write '{glyph}: ...' above [map], or give this thing another name"
            errors.add(line.number, line.indent, f"{quote(glyph)} is a setting; {remedy}")
        elif glyph in legend and legend[glyph].line:
            errors.add(
                line.number, line.indent, f"{quote(glyph)} is already defined on line {legend[glyph].line}; keep one"
            )
        elif name in ENTITY_TYPES:
            legend[glyph] = read_entry(name, ENTITY_TYPES[name], line, match.end(), errors)
            if error := _placing_error(glyph, legend[glyph]):
                errors.add(line.number, line.indent, error)
                legend[glyph] = default_entry("air", ENTITY_TYPES["air"], line.number)
        else:
            remedy = f"write it as '{_WRITTEN_AS[name]}'" if name in _WRITTEN_AS else suggest(name, ENTITY_TYPES)
            errors.add(line.number, match.start(2), f"unknown kind {quote(name)}; {remedy}")
            # The glyph counts as air, so that its uses in the map are not errors too.
            legend[glyph] = default_entry("air", ENTITY_TYPES["air"], line.number)
    return legend


def _placing_error(glyph: str, entry: Entry) -> str | None:
    is_terrain = entry.type.role in (Role.TERRAIN, Role.EMPTY) or entry.type.is_built_in
    if is_terrain and (len(glyph) > 1 or entry.places):
        return f"{entry.kind} cannot have a name or at=; give it a single character, and draw that on the map"
    return None


def _read_rows(section: list[Line], errors: Errors) -> list[Line]:
    """Return the map's rows without the blank lines around them, or raise if the map is empty or too large."""
    heading, *lines = section
    filled = [index for index, line in enumerate(lines) if not line.is_blank_or_comment]
    if not filled:
        errors.add(heading.number, heading.indent, "the map is empty; draw it below [map], with an @ for the start")
        errors.raise_if_any()
    rows = [line._replace(text=line.text.rstrip(" ")) for line in lines[filled[0] : filled[-1] + 1]]
    wide = next((row for row in rows if len(row.text) > MAX_SIDE), None)
    if wide:
        errors.add(wide.number, MAX_SIDE, f"the map is over the limit of {MAX_SIDE:,} columns; make it narrower")
    if len(rows) > MAX_SIDE:
        errors.add(rows[MAX_SIDE].number, 0, f"the map is over the limit of {MAX_SIDE:,} rows; make it shorter")
    if wide or len(rows) > MAX_SIDE:
        errors.raise_if_any()
    return rows
