"""Reads the map's rows through the legend, and finds the errors that only the two together can show."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from bamf.geometry import Cell, CellGrid, Rect
from bamf.geometry.masks import grid_of
from bamf.level.entity_types import ENTITY_TYPES, Role, types_named_by, types_with_role
from bamf.level.field_types import Glyphs, Target
from bamf.level.materials import MATERIALS
from bamf.level.parser.entries import Entry
from bamf.level.parser.placing import placed_cells
from bamf.lighting.lights import WHITE
from bamf.textfile import Errors, Line, quote


class TileMap:
    """A level's map, indexed by glyph and by entity type. Plain terrain is only read off the rows, as grids.

    It includes the things that `at=` places, and a name counts as a glyph.
    """

    def __init__(self, rows: list[Line], legend: dict[str, Entry], errors: Errors) -> None:
        self._rows = rows
        self._legend = legend
        self._errors = errors
        self.width = max(len(line.text) for line in rows)
        self.height = len(rows)
        # Short rows are filled out with line breaks, which are no glyph.
        padded = "".join(line.text.ljust(self.width, "\n") for line in rows).encode("utf-32-le", "surrogatepass")
        self._codes = np.frombuffer(padded, "<u4").reshape(self.height, self.width)
        self._grids: dict[tuple[str, ...], CellGrid] = {}
        self._cells_by_glyph: defaultdict[str, list[Cell]] = defaultdict(list)
        self._things_by_type: defaultdict[str, list[tuple[Cell, str]]] = defaultdict(list)
        self._terrain = {
            glyph: entry for glyph, entry in legend.items() if entry.type.role is Role.TERRAIN or entry.type.is_built_in
        }
        unindexed = {glyph for glyph, entry in legend.items() if entry.type.role in (Role.TERRAIN, Role.EMPTY)}
        unindexed -= self.stained_glass().keys()
        indexed = re.compile(f"[^{re.escape(''.join(each for each in unindexed if len(each) == 1))}\\n]")
        for row, line in enumerate(rows):
            if line.text.lstrip().startswith(";"):
                self.report(Cell(line.indent, row), "a comment cannot stand between map rows; move it above [map]")
                continue
            for match in indexed.finditer(line.text):
                cell, glyph = Cell(match.start(), row), match[0]
                self._cells_by_glyph[glyph].append(cell)
                if glyph in legend:
                    self._things_by_type[legend[glyph].kind].append((cell, glyph))
        self._placed_materials: dict[Cell, str] = {}  # the glyphs of doors and the like that the rows do not show
        self._add(placed_cells(rows, legend, errors))

    def terrain_grid(self, material: str) -> CellGrid:
        return self._grid_of([glyph for glyph, entry in self._terrain.items() if entry.type.material == material])

    def grids_by(self, field: str, unless: object = None) -> dict[Any, CellGrid]:
        """Return the terrain's cells for each value of a field, such as a block's look, but for the value `unless`."""
        glyphs_by_value = defaultdict(list)
        for glyph, entry in self.terrain_with(field, unless).items():
            glyphs_by_value[entry.values[field]].append(glyph)
        return {value: self._grid_of(glyphs) for value, glyphs in glyphs_by_value.items()}

    def terrain_with(self, field: str, unless: object) -> dict[str, Entry]:
        """Return the legend entry of each glyph of terrain that has a field, but for those with the value `unless`."""
        return {glyph: entry for glyph, entry in self._terrain.items() if entry.values.get(field, unless) != unless}

    def stained_glass(self) -> dict[str, Entry]:
        """Return the legend entry of each glyph of glass that is not clear."""
        return self.terrain_with("color", unless=WHITE)

    def things(self, *kinds: str) -> Iterator[tuple[Cell, str, Entry]]:
        """Yield the cell, glyph and legend entry of each thing of these types, type by type and in reading order."""
        for kind in kinds:
            for cell, glyph in self._things_by_type[kind]:
                yield cell, glyph, self._legend[glyph]

    def entries(self, *kinds: str) -> dict[str, Entry]:
        """Return the legend entry of each glyph of these types that is on the map, in the order of `things`."""
        return {glyph: entry for _, glyph, entry in self.things(*kinds)}

    def cells_of(self, glyph: str) -> list[Cell]:
        """Return the cells that hold a glyph, in reading order. Plain terrain has none."""
        return self._cells_by_glyph.get(glyph, [])

    def areas(self, *kinds: str) -> list[tuple[Rect, str, Entry]]:
        """Return the things of these types in reading order, with neighbouring cells of a glyph as one rectangle."""
        areas = []
        for glyph, cells in self._cells_by_glyph.items():
            if glyph in self._legend and self._legend[glyph].kind in kinds:
                rows = [0] * self.height
                for column, row in cells:
                    rows[row] |= 1 << column
                areas += [(area, glyph, self._legend[glyph]) for area in CellGrid(tuple(rows), ()).rectangles()]
        return sorted(areas, key=lambda each: (each[0].y, each[0].x))

    def cells_with_role(self, role: Role) -> tuple[Cell, ...]:
        return tuple(cell for cell, _, _ in self.things(*types_with_role(role)))

    def places(self, glyphs: tuple[str, ...]) -> tuple[Cell, ...]:
        """Return the cell that each glyph marks, leaving out any glyph that is not on the map."""
        return tuple(self._cells_by_glyph[glyph][0] for glyph in glyphs if self._cells_by_glyph.get(glyph))

    def unused_glyphs(self) -> dict[str, int]:
        """Return the line of each glyph that the legend defines and the map does not hold."""
        used = set(self._cells_by_glyph).union(*(row.text for row in self._rows))
        return {glyph: entry.line for glyph, entry in self._legend.items() if entry.line and glyph not in used}

    def check(self, settings: Iterable[Entry]) -> None:
        """Report unknown glyphs, wrong counts, things that do not fit, and fields that name the wrong glyphs."""
        for glyph, cells in self._cells_by_glyph.items():
            if glyph not in self._legend:
                self.report(cells[0], _unknown_glyph_message(glyph, len(cells)))
        self._check_counts()
        if "\t" not in self._cells_by_glyph:  # A tab shifts its row, so what is above what is not yet known.
            self._check_headroom()
        self._check_references([*settings, *self._legend.values()])

    def _add(self, placed: dict[str, list[Cell]]) -> None:
        """Index things that the rows do not show. All stay in reading order, as if they had been drawn there."""
        for glyph, cells in placed.items():
            self._cells_by_glyph[glyph] = sorted(self._cells_by_glyph[glyph] + cells, key=lambda cell: cell[::-1])
            self._things_by_type[self._legend[glyph].kind] += [(cell, glyph) for cell in cells]
            if self._legend[glyph].type.material:
                self._placed_materials |= dict.fromkeys(cells, glyph)
        for kind in {self._legend[glyph].kind for glyph in placed}:
            self._things_by_type[kind].sort(key=lambda thing: thing[0][::-1])

    def _grid_of(self, glyphs: list[str]) -> CellGrid:
        key = tuple(glyphs)
        if key not in self._grids:
            self._grids[key] = grid_of(np.isin(self._codes, [ord(glyph) for glyph in glyphs]))
        return self._grids[key]

    def _check_counts(self) -> None:
        starts = self.cells_with_role(Role.START)
        if not starts:
            self.report(Cell(0, 0), "the map has no start; put an @ where the thief begins")
        for name, entity_type in ENTITY_TYPES.items():
            things, limit = self._things_by_type[name], entity_type.limit
            if limit is not None and len(things) > limit:
                first_extra, _ = things[limit]
                self.report(first_extra, f"the map is over the limit of {limit:,} {_plural(name)}; remove some")
                self._errors.raise_if_any()
        for extra in starts[1:]:
            self.report(extra, f"there is already a start on line {self._rows[starts[0].row].number}; keep one")

    def _check_headroom(self) -> None:
        tall = (name for name, entity_type in ENTITY_TYPES.items() if entity_type.needs_headroom)
        for cell, _, entry in self.things(*tall):
            if cell.row and self._blocks_bodies(Cell(cell.column, cell.row - 1)):
                who = "the thief" if entry.type.role is Role.START else f"a {entry.kind}"
                self.report(cell, f"{who} is two cells tall and does not fit here; clear the cell above")

    def _blocks_bodies(self, cell: Cell) -> bool:
        drawn = self._rows[cell.row].text[cell.column : cell.column + 1]  # A short row ends in air.
        glyph = self._placed_materials.get(cell, drawn)
        material = self._legend[glyph].type.material if glyph in self._legend else None
        return material is not None and MATERIALS[material].blocks_bodies

    def _check_references(self, entries: list[Entry]) -> None:
        for entry in entries:
            for name, field in entry.type.fields.items():
                if isinstance(field.type, Glyphs):
                    for glyph in entry.values[name]:
                        if error := self._reference_error(glyph, field.type.target):
                            self._errors.add(*entry.place_of(name), f"{name}: {quote(glyph)} {error}")

    def _reference_error(self, glyph: str, target: Target) -> str | None:
        """Say why a field with this target cannot name a glyph, or return None if it can."""
        count = len(self._cells_by_glyph.get(glyph, ()))
        if len(glyph) > 1 and glyph not in self._legend:
            return "is not a name in the legend; define it, or put commas between glyphs, as in a,b"
        if len(glyph) > 1 and not count:
            return None if "at" in self._legend[glyph].spans else "has no place; give it one, as in at=12:5"
        if target is Target.PLACE:
            found = f"marks {count} places" if count else "marks no place"
            return None if count == 1 else f"{found}; define it as a marker, and put it on the map once"
        allowed = types_named_by(target)
        if glyph in self._legend and self._legend[glyph].kind not in allowed:
            return f"is defined as {self._legend[glyph].kind}; name a {' or '.join(allowed)}"
        return None if count else "is not on the map; put it there, or do not name it"

    def report(self, cell: Cell, message: str) -> None:
        """Add an error at a cell of the map."""
        self._errors.add(self._rows[cell.row].number, cell.column, message)


def _plural(noun: str) -> str:
    for ending, plural in (("man", "men"), ("ry", "ries")):
        if noun.endswith(ending):
            return noun.removesuffix(ending) + plural
    return noun + ("es" if noun.endswith(("ch", "sh", "s", "x")) else "s")


def _unknown_glyph_message(glyph: str, count: int) -> str:
    more = f" (and {count - 1:,} more)" if count > 1 else ""
    if glyph == "\t":
        return f"a tab{more} in the map has no fixed width; use dots or spaces"
    if glyph == ";":
        return f"a comment{more} cannot follow a map row; move it above [map]"
    if glyph.isspace() or not glyph.isprintable():
        return f"the map holds the invisible character U+{ord(glyph):04X}{more}; replace it with a dot, or delete it"
    return f"unknown glyph {quote(glyph)}{more}; define it under [legend], as in '{glyph} = marker'"
