"""The `at=` of a legend line, which puts a thing in cells without drawing it on the map.

It lets a thing go by a name instead of a glyph, and lets scenery share a cell with something else.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bamf.geometry import Cell
from bamf.level.field_types import is_glyph_or_name
from bamf.textfile import quote

_CELL = re.compile(r"([0-9]{1,4}):([0-9]{1,4})")
_OFFSET = re.compile(r"(.+)([+-][0-9]{1,4}):([+-]?[0-9]{1,4})")


class Place(NamedTuple):
    """So many cells right of and below each thing with the glyph or name `anchor`, or with none the map's top left."""

    anchor: str
    right: int
    down: int

    def __str__(self) -> str:
        if not self.anchor:
            return f"{self.right}:{self.down}"
        return f"{self.anchor}{self.right:+}:{self.down}" if self.right or self.down else self.anchor


class Places:
    """A list of places with commas between them, each written `12:5`, `G` or `G+2:-1`."""

    def parse(self, text: str) -> tuple[Place, ...]:
        return tuple(_parse_place(part.strip(), text) for part in text.split(",")) if text else ()

    def describe(self) -> str:
        return "places, with commas"


def places_text(places: Iterable[Place | Cell]) -> str:
    """Return the value of an `at=` that lists some places or cells."""
    return ",".join(str(each if isinstance(each, Place) else Place("", *each)) for each in places)


def _parse_place(text: str, whole: str) -> Place:
    if cell := _CELL.fullmatch(text):
        return Place("", int(cell[1]), int(cell[2]))
    # A pair of numbers is a cell with the wrong mark in it, far more often than it is two glyphs.
    if not re.fullmatch(r"[0-9]+\s*,\s*[0-9]+", whole):
        if (offset := _OFFSET.fullmatch(text)) and is_glyph_or_name(offset[1]):
            return Place(offset[1], int(offset[2]), int(offset[3]))
        if is_glyph_or_name(text):
            return Place(text, 0, 0)
    remedy = "write column:row, as in 12:5, or a glyph with any steps right and down from it, as in @+2:-1"
    raise ValueError(f"{quote(whole)} is not a place; {remedy}")
