"""Finds the cells in which the legend's `at=` fields put things."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from bamf.geometry import Cell
from bamf.level.entity_types import Role
from bamf.level.materials import MATERIALS
from bamf.level.parser.entries import Entry
from bamf.level.places import Place
from bamf.textfile import Errors, Line, quote

MAX_PLACED = 16_384  # cells, for all of a level's `at=` fields together
# These change nothing in play by themselves, but mean nothing inside a wall.
_NEEDS_OPEN_SPACE = (Role.MARKER, Role.ROOM)


def placed_cells(rows: list[Line], legend: dict[str, Entry], errors: Errors) -> dict[str, list[Cell]]:
    """Return the cells that each legend line's `at=` names, without those that are in error or hold its glyph."""
    entries = sorted(((glyph, entry) for glyph, entry in legend.items() if entry.places), key=lambda each: each[1].line)
    width = max(len(row.text) for row in rows)
    placed: dict[str, list[Cell]] = {}
    occupants: dict[Cell, str] = {}  # the things that have been placed and that count in play
    room_left = MAX_PLACED

    @cache
    def drawn(glyph: str) -> list[Cell]:
        holding = ((row, line.text) for row, line in enumerate(rows) if len(glyph) == 1 and glyph in line.text)
        return [Cell(column, row) for row, text in holding for column, each in enumerate(text) if each == glyph]

    def cells_at(place: Place) -> Iterator[Cell]:
        origins = (drawn(place.anchor), placed.get(place.anchor, [])) if place.anchor else ([Cell(0, 0)], [])
        if not any(origins):
            raise ValueError(f"{quote(place.anchor)} is neither on the map nor placed by a line above this one")
        for column, row in chain(*origins):
            if not (0 <= column + place.right < width and 0 <= row + place.down < len(rows)):
                raise ValueError(
                    f"{quote(str(place))} is off the map, which runs from 0:0 to {width - 1}:{len(rows) - 1}"
                )
            yield Cell(column + place.right, row + place.down)

    for glyph, entry in entries:
        cells: dict[Cell, None] = {}
        try:
            for cell in (cell for place in entry.places for cell in cells_at(place)):
                if (room_left := room_left - 1) < 0:
                    raise ValueError(f"the legend is over the limit of {MAX_PLACED:,} places; draw some on the map")
                holder = occupants.get(cell) or rows[cell.row].text[cell.column : cell.column + 1]
                if holder == glyph:
                    continue
                if holder in legend and not _can_share(entry, legend[holder]):
                    what = f"{cell.column}:{cell.row} already holds {quote(holder)} ({legend[holder].kind})"
                    raise ValueError(f"{what}; put the {entry.kind} in a free cell")
                cells[cell] = None
                if entry.type.affects_play:
                    occupants[cell] = glyph
        except ValueError as error:
            errors.add(*entry.place_of("at"), f"at: {error}")
        placed[glyph] = list(cells)
        if room_left < 0:
            break
    return placed


def _can_share(entry: Entry, holder: Entry) -> bool:
    """Return whether a thing may be put in a cell that holds another. Two that count in play may not share one."""
    material = holder.type.material
    if entry.type.role in _NEEDS_OPEN_SPACE:
        return not (material and MATERIALS[material].blocks_bodies)
    return not (entry.type.affects_play and (holder.type.affects_play or material))
