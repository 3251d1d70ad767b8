"""A document is a level's text. Each change to it rewrites only the lines that it must."""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bamf.editor.editing.entity_traits import AIR, can_share, goes_by_name, role_of
from bamf.geometry import Cell
from bamf.geometry.masks import Mask, label_regions, mask_of_cells
from bamf.level import Level
from bamf.level.entity_types import ENTITY_TYPES, MAX_SIDE, SETTINGS, Field, Role
from bamf.level.field_types import Quoted
from bamf.level.parser.entries import AT_FIELD, Entry
from bamf.level.parser.parse import level_from_sections
from bamf.level.parser.placing import placed_cells
from bamf.level.parser.sections import Sections, read_sections
from bamf.level.places import Place, places_text
from bamf.textfile import Errors, Problem

_LINE = re.compile(r"([^\r\n]*)(\r\n|\n|\r|\Z)")
_PREFERRED_GLYPHS = {Role.MARKER: string.digits[1:], Role.GUARD: string.ascii_uppercase}
_SIGNS = "_<(){}"  # These have no meaning of their own in a level's text.
_AT = "at"


class Thing(NamedTuple):
    """One cell of something that is on the map. A cell can hold several things, since `at=` draws nothing."""

    cell: Cell
    glyph: str


@dataclass(frozen=True)
class Document:
    """A document is an immutable level text. Its editing methods return a new document.

    A glyph is one character of the map, and the legend says which entity type (its `kind`) and fields it stands for. A
    name from the legend counts as a glyph too. A `subject` is whatever has fields: a glyph, or a setting such as `sun`.
    """

    text: str

    @cached_property
    def sections(self) -> Sections:
        """Return the parsed text. Raise `BadFileError` only if there is no map to edit."""
        return self._parsed[0]

    def draft_level(self, folder: Path | None = None) -> tuple[Level, list[Problem]]:
        """Return as much of a level as the text gives, and its errors. Raise `BadFileError` if it passes a limit."""
        errors = Errors("<level>")
        errors.problems += self._parsed[1]
        return level_from_sections(self.text, self.sections, errors, folder), sorted(errors.problems)

    @cached_property
    def size(self) -> tuple[int, int]:
        """Return the map's width and height in cells."""
        return max(len(row.text) for row in self.sections.rows), len(self.sections.rows)

    @cached_property
    def placed(self) -> dict[str, list[Cell]]:
        """Return the cells that each glyph has through its `at=`."""
        return placed_cells(self.sections.rows, self.sections.legend, Errors("<level>"))

    @cached_property
    def air(self) -> str:
        """Return the glyph that an erased cell gets."""
        return next((glyph for glyph, entry in self.sections.legend.items() if entry.kind == AIR), ".")

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell.column < self.size[0] and 0 <= cell.row < self.size[1]

    def drawn_at(self, cell: Cell) -> str:
        """Return the map's character in a cell. A space, or a cell beyond the end of its row or the map, is air."""
        glyph = self.sections.rows[cell.row].text[cell.column : cell.column + 1] if self.contains(cell) else ""
        return glyph.strip(" ") or self.air

    def glyphs_at(self, cell: Cell) -> list[str]:
        """Return all that a cell holds but air, from the top down: what `at=` has put there, and then what is drawn."""
        drawn = self.drawn_at(cell)
        return [*reversed(self._placed_at.get(cell, ())), *([] if self.kind_of(drawn) == AIR else [drawn])]

    def glyph_at(self, cell: Cell) -> str:
        """Return the topmost glyph in a cell, which for an empty cell is that of air."""
        return self._placed_at[cell][-1] if cell in self._placed_at else self.drawn_at(cell)

    def things_in(self, cells: Iterable[Cell]) -> list[Thing]:
        """Return all that some cells hold, each from the bottom up."""
        return [Thing(cell, glyph) for cell in cells for glyph in reversed(self.glyphs_at(cell))]

    def kind_of(self, glyph: str | None) -> str | None:
        """Return the entity type that a glyph stands for, or None if the legend lacks the glyph."""
        entry = self.sections.legend.get(glyph or "")
        return entry and entry.kind

    def kind_at(self, cell: Cell) -> str:
        """Return the entity type in a cell. A glyph that the legend lacks counts as air."""
        return self.kind_of(self.glyph_at(cell)) or AIR

    def cells_of(self, glyph: str) -> list[Cell]:
        found = re.finditer(re.escape(glyph), self._flat_map) if len(glyph) == 1 else ()
        return [Cell(*divmod(each.start(), self.size[0])[::-1]) for each in found] + self.placed.get(glyph, [])

    def count_of(self, glyph: str) -> int:
        """Return how many cells hold a glyph."""
        return len(self.placed.get(glyph, ())) + (self._flat_map.count(glyph) if len(glyph) == 1 else 0)

    def is_used(self, glyph: str) -> bool:
        return self.count_of(glyph) > 0

    def region(self, start: Cell, glyph: str | None = None) -> Mask:
        """Return a cell of the map and those connected to it that hold a glyph, or else what is drawn in that cell."""
        width, height = self.size
        holding = mask_of_cells([start, *self.placed.get(glyph or "", ())], height, width)
        if len(drawn := glyph or self.drawn_at(start)) == 1:
            text = self._flat_map.replace("\n", self.air).replace(" ", self.air)
            codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
            holding |= codes.reshape(height, width) == ord(drawn)
        regions = label_regions(holding)
        region: Mask = regions == regions[start.row, start.column]
        return region

    def entry(self, subject: str) -> Entry | None:
        """Return a glyph's legend entry, or the entry of a setting such as the sun."""
        return self.sections.settings.get(subject) or self.sections.legend.get(subject)

    def entries(self) -> dict[str, Entry]:
        """Return the entry of every subject."""
        return self.sections.legend | self.sections.settings

    def field_text(self, subject: str, name: str) -> str:
        """Return a field's value as it is written, or its default if it is not written."""
        entry = self.entry(subject)
        if entry and name in entry.spans:
            _, start, end = entry.spans[name]
            return self._normalized_line(entry.line)[start:end]
        return self._field(subject, name).default

    def linked_by(self, subject: str, name: str) -> tuple[str, ...]:
        """Return the glyphs that a link names. A setting that is not written names none."""
        entry = self.entry(subject)
        return tuple(entry.values[name]) if entry else ()

    def unused_glyph(self, kind: str) -> str:
        """Return a glyph that neither map nor legend has. Markers get digits first, and guards capitals.

        Dressing gets a name such as `prop2`, and so does anything else once the letters and digits are used up.
        """
        taken = {*self.sections.legend, *self._flat_map}
        letters = _PREFERRED_GLYPHS.get(role_of(kind), "") + string.ascii_letters + string.digits
        names = (f"{kind}{number}" for number in count(1))
        if role_of(kind) is Role.TERRAIN:  # It cannot go by a name.
            choices = chain(letters, _SIGNS, map(chr, count(0xC0)))
        else:
            choices = chain("" if goes_by_name(kind) else letters, names)
        return next(glyph for glyph in choices if glyph not in taken)

    def with_things(self, added: Iterable[Thing], removed: Iterable[Thing] = ()) -> "Document":
        """Take some things off the map, and put others on it. Each replaces whatever was there and cannot share.

        A thing is drawn if it has a one-character glyph and nothing drawn is to stay there. Otherwise `at=` places it.
        Things that are added together never replace each other, since a text may stack what the brush would not.
        """
        drawn: dict[Cell, str] = {}
        placed = defaultdict(list, {cell: list(glyphs) for cell, glyphs in self._placed_at.items()})
        for cell, glyph in removed:
            if glyph in placed.get(cell, ()):
                placed[cell].remove(glyph)
            elif glyph == self.drawn_at(cell):
                drawn[cell] = self.air
        arrived: set[tuple[Cell, str]] = set()
        on_the_map = dict.fromkeys(thing for thing in added if self.contains(thing.cell))
        for cell, glyph in sorted(on_the_map, key=lambda thing: self._can_be_placed(thing.glyph)):
            kind, under = self.kind_of(glyph), drawn.get(cell) or self.drawn_at(cell)
            if cell in placed:
                placed[cell] = [
                    each for each in placed[cell] if (cell, each) in arrived or can_share(kind, self.kind_of(each))
                ]
            is_stacked, is_shared = (cell, under) in arrived, can_share(kind, self.kind_of(under))
            if len(glyph) == 1 and not (is_stacked or (is_shared and self._can_be_placed(glyph))):
                drawn[cell] = glyph
            else:
                drawn[cell] = under if is_stacked or is_shared else self.air
                placed[cell].append(glyph)
            arrived.add((cell, glyph))
        wanted: dict[str, list[Cell]] = {glyph: [] for glyph in self.placed}
        for cell, glyphs in placed.items():
            for glyph in glyphs:
                wanted.setdefault(glyph, []).append(cell)
        return self.with_cells(drawn)._with_places(wanted)

    def with_cells(self, glyphs: Mapping[Cell, str]) -> "Document":
        """Draw glyphs in the map's rows, and ignore any cell that is off the map."""
        rows: dict[int, list[str]] = {}
        for cell, glyph in glyphs.items():
            if self.contains(cell) and glyph != self.drawn_at(cell):
                number = self.sections.rows[cell.row].number
                row = rows.setdefault(number, list(self._normalized_line(number)))
                row += self.air * (cell.column + 1 - len(row))
                row[cell.column] = glyph
        return self._with_lines({number: ["".join(row)] for number, row in rows.items()})

    def resized(self, left: int, top: int, right: int, bottom: int) -> "Document":
        """Add that many cells of air on each side, or take them away where the number is negative."""
        old_width, old_height = self.size
        lines = self.sections.rows
        width, height = old_width + left + right, old_height + top + bottom
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise ValueError(f"the map would be {width} x {height}; keep each side from 1 to {MAX_SIDE:,}")

        def new_row(row: int) -> str:
            inside = 0 <= row < old_height
            if inside and lines[row].text and not (left or right):
                return self._lines[lines[row].number - 1][0]
            return "".join(self.drawn_at(Cell(column - left, row)) for column in range(width))

        rows = [new_row(row - top) for row in range(height)]
        changes: dict[int, Sequence[str]] = {line.number: () for line in lines}
        for index, row in enumerate(rows):
            number = lines[max(0, min(index - top, old_height - 1))].number
            changes[number] = [*changes[number], row]
        if min(left, top, right, bottom) >= 0:  # Every place is kept as it was meant, even one that is in error.
            for entry in self.sections.legend.values():
                places = [
                    each if each.anchor else Place("", each.right + left, each.down + top) for each in entry.places
                ]
                if places != list(entry.places):
                    changes[entry.line] = [self._line_with(entry, _AT, places_text(places))]
            return self._with_lines(changes)
        shifted = {
            glyph: [Cell(column + left, row + top) for column, row in cells] for glyph, cells in self.placed.items()
        }
        return self._with_lines(changes)._with_places(shifted)

    def with_entry(self, glyph: str, definition: str) -> "Document":
        """Add a line to the end of the legend, and the legend itself if there is none."""
        lines = [entry.line for entry in self.sections.legend.values() if entry.line]
        heading = [] if "legend" in self.sections.headings else ["", "[legend]"]
        last = max(lines, default=self.sections.headings.get("legend", self.sections.rows[-1].number))
        return self._with_lines({last: [self._lines[last - 1][0], *heading, f"{glyph} = {definition}"]})

    def definition(self, subject: str) -> str:
        """Return a subject's type and written fields, such as `lamp radius=9`."""
        entry = self.sections.settings.get(subject) or self.sections.legend[subject]
        return " ".join(
            [entry.kind, *(f"{name}={self.field_text(subject, name)}" for name in entry.spans if name != _AT)]
        )

    def without(self, subjects: Iterable[str]) -> "Document":
        """Delete the lines of some glyphs or settings."""
        found = (self.sections.plain.get(subject) or self.entry(subject) for subject in subjects)
        return self._with_lines({each.line: () for each in found if each and each.line})

    def with_setting(self, name: str, value: str) -> "Document":
        """Write a setting's whole line, below the other settings if it is new."""
        sections = self.sections
        line = f"{name}: {value}".rstrip()
        if name in sections.plain:
            _, number, offset = sections.plain[name]
            return self._with_lines({number: [self._lines[number - 1][0][:offset] + value]})
        lines = [each.line for each in sections.plain.values()] + [each.line for each in sections.settings.values()]
        if lines:
            return self._with_lines({max(lines): [self._lines[max(lines) - 1][0], line]})
        first = min(sections.headings.values())
        return self._with_lines({first: [line, self._lines[first - 1][0]]})

    def with_field(self, subject: str, name: str, value: str) -> "Document":
        """Set a field, or with an empty value restore its default. Raise ValueError if the value is bad."""
        entry = self.entry(subject)
        value = value.strip()
        if value:
            value_type = self._field(subject, name).type
            value = value_type.enclose(value) if isinstance(value_type, Quoted) else re.sub(r"\s*,\s*", ",", value)
            value_type.parse(value)
        if entry and value == self.field_text(subject, name):
            return self
        if entry is None or not entry.line:  # The setting or built-in glyph has no line to hold the field yet.
            started = self.with_setting(subject, "") if entry is None else self.with_entry(subject, entry.kind)
            return started.with_field(subject, name, value)
        if not value and name not in entry.spans:
            return self
        return self._with_lines({entry.line: [self._line_with(entry, name, value)]})

    def _can_be_placed(self, glyph: str) -> bool:
        """Return whether a glyph has a line for an `at=`, and is of a type that leaves what it is put over in place."""
        entry = self.sections.legend.get(glyph)
        return bool(entry and entry.line and not entry.type.affects_play and entry.type.role is not Role.TERRAIN)

    def _field(self, subject: str, name: str) -> Field:
        if name == _AT:
            return AT_FIELD
        return (SETTINGS.get(subject) or ENTITY_TYPES[self.kind_of(subject) or AIR]).fields[name]

    @cached_property
    def _parsed(self) -> tuple[Sections, list[Problem]]:
        errors = Errors("<level>")
        return read_sections(self.text, errors), errors.problems

    @cached_property
    def _flat_map(self) -> str:
        """Return the map's rows end to end, each filled out to the map's width with line breaks."""
        return "".join(row.text.ljust(self.size[0], "\n") for row in self.sections.rows)

    @cached_property
    def _placed_at(self) -> dict[Cell, list[str]]:
        glyphs = defaultdict(list)
        for glyph, cells in self.placed.items():
            for cell in cells:
                glyphs[cell].append(glyph)
        return dict(glyphs)

    def _with_places(self, wanted: Mapping[str, list[Cell]]) -> "Document":
        """Rewrite each `at=` that does not give the wanted cells. One with an anchor is left for as long as it does."""
        document, before = self._with_wrong_places_rewritten(wanted, with_anchors=False), None
        while document != before:  # Rewriting one moves whatever is anchored to it.
            document, before = document._with_wrong_places_rewritten(wanted, with_anchors=True), document
        return document

    def _with_wrong_places_rewritten(self, wanted: Mapping[str, list[Cell]], with_anchors: bool) -> "Document":
        changes = {}
        for glyph, cells in wanted.items():
            entry, kept = self.sections.legend[glyph], [cell for cell in cells if self.contains(cell)]
            is_right = set(cells) == set(self.placed.get(glyph, ()))
            if not is_right and (with_anchors or not any(place.anchor for place in entry.places)):
                changes[entry.line] = [self._line_with(entry, _AT, places_text(kept))]
        return self._with_lines(changes)

    def _line_with(self, entry: Entry, name: str, value: str) -> str:
        """Return an entry's line with a field set, or with an empty value left out."""
        line = self._normalized_line(entry.line)
        if name not in entry.spans:
            return f"{line.rstrip()} {name}={value}" if value else line
        start, value_start, end = entry.spans[name]
        return (line[:value_start] + value if value else line[:start].rstrip()) + line[end:]

    @cached_property
    def _lines(self) -> list[tuple[str, str]]:
        """Return each line's text and its line ending."""
        return _LINE.findall(self.text)

    def _normalized_line(self, number: int) -> str:
        """Return a line in Unicode NFC, as the parser saw it, so that the parser's columns apply."""
        return unicodedata.normalize("NFC", self._lines[number - 1][0])

    def _with_lines(self, changes: Mapping[int, Sequence[str]]) -> "Document":
        """Replace each numbered line with any number of lines, which keep its line ending."""
        if not changes:
            return self
        file_ending = self._lines[0][1]
        pieces = []
        for number, (text, ending) in enumerate(self._lines, 1):
            lines = changes.get(number, [text])
            pieces.append((ending or file_ending).join(lines) + ending if lines else "")
        return Document("".join(pieces))
