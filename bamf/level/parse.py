"""Turns level text into a `Level`, or into all of its errors."""

from collections import defaultdict

from bamf.geometry import Cell, CellGrid
from bamf.level.entries import Entry
from bamf.level.kinds import KINDS
from bamf.level.model import Level, Post
from bamf.level.sections import read_sections
from bamf.lighting import Ambient, Lamp, Light, Sky, Sun
from bamf.textfile import Errors, Line, quote

_TERRAIN = ("air", "wall", "glass")
_DAYLIGHT: dict[str, type[Light]] = {"ambient": Ambient, "sun": Sun, "sky": Sky}


def parse_level(text: str, source: str = "<level>") -> Level:
    """Raise `BadFileError`, which names `source`, if the text is not a level."""
    errors = Errors(source)
    title, settings, rows, legend = read_sections(text, errors)
    chart = _Chart(rows, legend, errors)
    starts, guards, lamps = chart.things["start"], chart.things["guard"], chart.things["lamp"]
    walls, glass = chart.grid("wall"), chart.grid("glass")

    chart.check_counts()
    chart.check_headroom(walls | glass)
    patrols = {entry.line: chart.patrol(entry) for entry in legend.values() if entry.kind == "guard"}
    errors.raise_if_any()

    daylight = [make(**settings[name].values) for name, make in _DAYLIGHT.items() if name in settings]
    return Level(
        title=title,
        walls=walls,
        glass=glass,
        start=next(iter(starts)),
        exits=frozenset(chart.things["exit"]),
        loot=frozenset(chart.things["loot"]),
        lights=(*daylight, *(Lamp(cell.column + 0.5, cell.row + 0.5, **lamp.values) for cell, lamp in lamps.items())),
        posts=tuple(
            Post(cell, -1 if guard.values["facing"] == "left" else 1, patrols[guard.line])
            for cell, guard in guards.items()
        ),
        map_line=rows[0].number,
    )


class _Chart:
    """The map's rows, read through the legend."""

    def __init__(self, rows: list[Line], legend: dict[str, Entry], errors: Errors) -> None:
        self._rows, self._legend, self._errors = rows, legend, errors
        self._places: defaultdict[str, list[Cell]] = defaultdict(list)
        self.things: defaultdict[str, dict[Cell, Entry]] = defaultdict(dict)
        terrain = {glyph for glyph, entry in legend.items() if entry.kind in _TERRAIN}
        for row, line in enumerate(rows):
            if line.text.lstrip().startswith(";"):
                self._error(Cell(line.indent, row), "a comment cannot stand between map rows; move it above [map]")
                continue
            for column, glyph in enumerate(line.text):
                if glyph not in terrain:
                    cell = Cell(column, row)
                    self._places[glyph].append(cell)
                    if glyph in legend:
                        self.things[legend[glyph].kind][cell] = legend[glyph]
        for glyph, cells in self._places.items():
            if glyph not in legend:
                self._error(cells[0], _unknown_glyph(glyph, len(cells)))

    def grid(self, kind: str) -> CellGrid:
        digits = defaultdict(lambda: "0", {ord(glyph): "1" for glyph, e in self._legend.items() if e.kind == kind})
        rows = tuple(int(line.text.translate(digits)[::-1] or "0", 2) for line in self._rows)
        return CellGrid(max(len(line.text) for line in self._rows), rows)

    def check_counts(self) -> None:
        starts = list(self.things["start"])
        if not starts:
            self._error(Cell(0, 0), "the map has no start; put an @ where the thief begins")
        for extra in starts[1:]:
            self._error(extra, f"there is already a start on line {self._rows[starts[0].row].number}; keep one")
        for name, kind in KINDS.items():
            if kind.limit is not None and len(self.things[name]) > kind.limit:
                message = f"the map is over the limit of {kind.limit:,} {name}s; remove some"
                self._error(list(self.things[name])[kind.limit], message)
                self._errors.raise_if_any()

    def check_headroom(self, solid: CellGrid) -> None:
        for kind, who in (("start", "the thief"), ("guard", "a guard")):
            for cell in self.things[kind]:
                if (cell.column, cell.row - 1) in solid:
                    self._error(cell, f"{who} is two cells tall and does not fit here; clear the cell above")

    def patrol(self, guard: Entry) -> tuple[Cell, ...]:
        stops = []
        for glyph in guard.values["patrol"]:
            cells = self._places.get(glyph, [])
            if len(cells) == 1:
                stops.append(cells[0])
                continue
            found = f"marks {len(cells)} places" if cells else "marks no place"
            message = f"the patrol's {quote(glyph)} {found}; put it on the map once, and define it as a marker"
            self._errors.add(guard.line, guard.offsets["patrol"], message)
        return tuple(stops)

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
