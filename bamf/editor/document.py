"""A document is a level's text. Each change to it rewrites only the lines that it must."""

import re
import string
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from bamf.editor.entity_traits import AIR, role_of
from bamf.geometry import Cell
from bamf.level.entity_types import ENTITY_TYPES, MAX_SIDE, SETTINGS, Field, Role
from bamf.level.field_types import Quoted
from bamf.level.parser.entries import Entry
from bamf.level.parser.sections import Sections, read_sections
from bamf.textfile import Errors

_LINE = re.compile(r"([^\r\n]*)(\r\n|\n|\r|\Z)")
_PREFERRED_GLYPHS = {Role.MARKER: string.digits[1:], Role.GUARD: string.ascii_uppercase}


@dataclass(frozen=True)
class Document:
    """A document is an immutable level text. Its editing methods return a new document.

    A glyph is one character of the map, and the legend says which entity type (its `kind`) and fields it stands for. A
    `subject` is whatever has fields: a glyph, or the name of a setting such as `sun`.
    """

    text: str

    @cached_property
    def sections(self) -> Sections:
        """Return the parsed text. Raise `BadFileError` only if there is no map to edit."""
        return read_sections(self.text, Errors("<level>"))

    @cached_property
    def size(self) -> tuple[int, int]:
        """Return the map's width and height in cells."""
        return max(len(row.text) for row in self.sections.rows), len(self.sections.rows)

    @property
    def air(self) -> str:
        """Return the glyph that an erased cell gets."""
        return next((glyph for glyph, entry in self.sections.legend.items() if entry.kind == AIR), ".")

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell.column < self.size[0] and 0 <= cell.row < self.size[1]

    def glyph_at(self, cell: Cell) -> str:
        """Return the glyph in a cell. A space, or a cell beyond the end of its row or the map, counts as air."""
        glyph = self.sections.rows[cell.row].text[cell.column : cell.column + 1] if self.contains(cell) else ""
        return glyph.strip(" ") or self.air

    def kind_of(self, glyph: str | None) -> str | None:
        """Return the entity type that a glyph stands for, or None if the legend lacks the glyph."""
        entry = self.sections.legend.get(glyph or "")
        return entry and entry.kind

    def kind_at(self, cell: Cell) -> str:
        """Return the entity type in a cell. A glyph that the legend lacks counts as air."""
        return self.kind_of(self.glyph_at(cell)) or AIR

    def cells_of(self, glyph: str) -> list[Cell]:
        rows = enumerate(self.sections.rows)
        return [Cell(found.start(), row) for row, line in rows for found in re.finditer(re.escape(glyph), line.text)]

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
        """Return a glyph that neither map nor legend has. Markers get digits first, and guards capitals."""
        taken = set(self.sections.legend).union(*(row.text for row in self.sections.rows))
        # After ASCII come accented Latin letters, and then Chinese, of which there are plenty.
        others = filter(str.isalpha, map(chr, chain(range(0xC0, 0x180), range(0x4E00, 0x9FA0))))
        choices = chain(_PREFERRED_GLYPHS.get(role_of(kind), ""), string.ascii_letters, string.digits, others)
        return next(glyph for glyph in choices if glyph not in taken)

    def with_cells(self, glyphs: Mapping[Cell, str]) -> "Document":
        """Put glyphs in cells, and ignore any cell that is off the map."""
        rows: dict[int, list[str]] = {}
        for cell, glyph in glyphs.items():
            if self.contains(cell) and glyph != self.glyph_at(cell):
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
            return "".join(self.glyph_at(Cell(column - left, row)) for column in range(width))

        rows = [new_row(row - top) for row in range(height)]
        changes: dict[int, Sequence[str]] = {line.number: () for line in lines}
        for index, row in enumerate(rows):
            number = lines[max(0, min(index - top, old_height - 1))].number
            changes[number] = [*changes[number], row]
        return self._with_lines(changes)

    def with_entry(self, glyph: str, definition: str) -> "Document":
        """Add a line to the end of the legend, and the legend itself if there is none."""
        lines = [entry.line for entry in self.sections.legend.values() if entry.line]
        heading = [] if "legend" in self.sections.headings else ["", "[legend]"]
        last = max(lines, default=self.sections.headings.get("legend", self.sections.rows[-1].number))
        return self._with_lines({last: [self._lines[last - 1][0], *heading, f"{glyph} = {definition}"]})

    def definition(self, subject: str) -> str:
        """Return a subject's type and written fields, such as `lamp radius=9`."""
        entry = self.sections.settings.get(subject) or self.sections.legend[subject]
        return " ".join([entry.kind, *(f"{name}={self.field_text(subject, name)}" for name in entry.spans)])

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
        line = self._normalized_line(entry.line)
        if name not in entry.spans:
            return self._with_lines({entry.line: [f"{line.rstrip()} {name}={value}"]}) if value else self
        start, value_start, end = entry.spans[name]
        before = line[:value_start] + value if value else line[:start].rstrip()
        return self._with_lines({entry.line: [before + line[end:]]})

    def _field(self, subject: str, name: str) -> Field:
        return (SETTINGS.get(subject) or ENTITY_TYPES[self.kind_of(subject) or AIR]).fields[name]

    @cached_property
    def _lines(self) -> list[tuple[str, str]]:
        """Return each line's text and its line ending."""
        return _LINE.findall(self.text)

    def _normalized_line(self, number: int) -> str:
        """Return a line in Unicode NFC, as the parser saw it, so that the parser's columns apply."""
        return unicodedata.normalize("NFC", self._lines[number - 1][0])

    def _with_lines(self, changes: Mapping[int, Sequence[str]]) -> "Document":
        """Replace each numbered line with any number of lines, which keep its line ending."""
        file_ending = self._lines[0][1]
        pieces = []
        for number, (text, ending) in enumerate(self._lines, 1):
            lines = changes.get(number, [text])
            pieces.append((ending or file_ending).join(lines) + ending if lines else "")
        return Document("".join(pieces))
