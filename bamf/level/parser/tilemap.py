"""The map's rows, read through the legend, and the errors that only the two together can show."""

from collections import defaultdict
from collections.abc import Iterator

from bamf.geometry import Cell, CellGrid, Rect
from bamf.level.entity_types import ENTITY_TYPES, TERRAIN
from bamf.level.field_types import Glyphs
from bamf.level.parser.entries import Entry
from bamf.textfile import Errors, Line, quote

_BLOCKING = ("wall", "block", "glass", "mesh", "spring", "crumble", "door", "shutter")


class TileMap:
    def __init__(self, rows: list[Line], legend: dict[str, Entry], errors: Errors) -> None:
        self._rows, self._legend, self._errors = rows, legend, errors
        self.width = max(len(line.text) for line in rows)
        self._places: defaultdict[str, list[Cell]] = defaultdict(list)
        self._things: defaultdict[str, list[tuple[Cell, str]]] = defaultdict(list)
        bulk = {glyph for glyph, entry in legend.items() if entry.kind in ("air", "block", *TERRAIN)}
        for row, line in enumerate(rows):
            if line.text.lstrip().startswith(";"):
                self._error(Cell(line.indent, row), "a comment cannot stand between map rows; move it above [map]")
                continue
            for column, glyph in enumerate(line.text):
                if glyph not in bulk:
                    self._places[glyph].append(Cell(column, row))
                    if glyph in legend:
                        self._things[legend[glyph].kind].append((Cell(column, row), glyph))

    def grid(self, kind: str) -> CellGrid:
        """To the rules a block is a wall."""
        kinds = (kind, "block") if kind == "wall" else (kind,)
        return self._grid_of([glyph for glyph, entry in self._legend.items() if entry.kind in kinds])

    def blocks(self) -> dict[str, CellGrid]:
        """The cells of each look that the legend gives to a block."""
        looks = {glyph: entry.values["look"] for glyph, entry in self._legend.items() if entry.kind == "block"}
        return {look: self._grid_of([glyph for glyph in looks if looks[glyph] == look]) for look in {*looks.values()}}

    def _grid_of(self, glyphs: list[str]) -> CellGrid:
        digits = defaultdict(lambda: "0", dict.fromkeys(map(ord, glyphs), "1"))
        return CellGrid.of_rows(self.width, [int(line.text.translate(digits)[::-1] or "0", 2) for line in self._rows])

    def cells(self, kind: str) -> tuple[Cell, ...]:
        return tuple(cell for cell, _ in self._things[kind])

    def things(self, *kinds: str) -> Iterator[tuple[Cell, str, Entry]]:
        for kind in kinds:
            for cell, glyph in self._things[kind]:
                yield cell, glyph, self._legend[glyph]

    def areas(self, *kinds: str) -> list[tuple[Rect, str, Entry]]:
        """Like `things`, but neighbouring cells of one glyph join into a rectangle. They come in reading order."""
        areas = []
        for glyph, cells in self._places.items():
            if glyph in self._legend and self._legend[glyph].kind in kinds:
                rows = [0] * len(self._rows)
                for column, row in cells:
                    rows[row] |= 1 << column
                areas += [(area, glyph, self._legend[glyph]) for area in CellGrid(tuple(rows), ()).rectangles()]
        return sorted(areas, key=lambda each: (each[0].y, each[0].x))

    def places(self, glyphs: tuple[str, ...]) -> tuple[Cell, ...]:
        return tuple(self._places[glyph][0] for glyph in glyphs if self._places.get(glyph))

    def unused(self) -> dict[str, int]:
        """The line of each glyph that the legend defines and the map does not hold."""
        used = set().union(*(row.text for row in self._rows))
        return {glyph: entry.line for glyph, entry in self._legend.items() if entry.line and glyph not in used}

    def check(self) -> None:
        for glyph, cells in self._places.items():
            if glyph not in self._legend:
                self._error(cells[0], _unknown_glyph(glyph, len(cells)))
        self._check_counts()
        if "\t" not in self._places:  # A tab shifts its row, so what is above what is not yet known.
            self._check_headroom()
        for entry in self._legend.values():
            for name, field in ENTITY_TYPES[entry.kind].fields.items():
                if isinstance(field.type, Glyphs):
                    for glyph in entry.values[name]:
                        if fault := self._naming_fault(glyph, field.type):
                            self._errors.add(entry.line, entry.spans[name][1], f"{name}: {quote(glyph)} {fault}")

    def _check_counts(self) -> None:
        starts = self.cells("start")
        if not starts:
            self._error(Cell(0, 0), "the map has no start; put an @ where the thief begins")
        for name, kind in ENTITY_TYPES.items():
            if kind.limit is not None and len(self._things[name]) > kind.limit:
                message = f"the map is over the limit of {kind.limit:,} {name}{'es' if name == 'switch' else 's'}"
                self._error(self._things[name][kind.limit][0], f"{message}; remove some")
                self._errors.raise_if_any()
        for extra in starts[1:]:
            self._error(extra, f"there is already a start on line {self._rows[starts[0].row].number}; keep one")

    def _check_headroom(self) -> None:
        for kind, who in (("start", "the thief"), ("guard", "a guard")):
            for cell in self.cells(kind):
                above = self._rows[cell.row - 1].text[cell.column : cell.column + 1] if cell.row else ""
                if above in self._legend and self._legend[above].kind in _BLOCKING:
                    self._error(cell, f"{who} is two cells tall and does not fit here; clear the cell above")

    def _naming_fault(self, glyph: str, wanted: Glyphs) -> str | None:
        count = len(self._places.get(glyph, ()))
        if not wanted.kinds:
            found = f"marks {count} places" if count else "marks no place"
            return None if count == 1 else f"{found}; define it as a marker, and put it on the map once"
        if glyph in self._legend and self._legend[glyph].kind not in wanted.kinds:
            return f"is a {self._legend[glyph].kind}; name a {' or '.join(wanted.kinds)}"
        return None if count else "is not on the map; put it there, or do not name it"

    def _error(self, cell: Cell, message: str) -> None:
        self._errors.add(self._rows[cell.row].number, cell.column, message)


def _unknown_glyph(glyph: str, count: int) -> str:
    more = f" (and {count - 1:,} more)" if count > 1 else ""
    if glyph == "\t":
        return f"a tab{more} in the map has no fixed width; use dots or spaces"
    if glyph == ";":
        return f"a comment{more} cannot follow a map row; move it above [map]"
    if glyph.isspace() or not glyph.isprintable():
        return f"the map holds the invisible character U+{ord(glyph):04X}{more}; replace it with a dot, or delete it"
    return f"unknown glyph {quote(glyph)}{more}; define it under [legend], as in '{glyph} = marker'"
