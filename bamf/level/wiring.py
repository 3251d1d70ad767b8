"""A level's wiring: the sources that throw wires, and what the things at the other ends make of them.

A set of sources is a bitset of their indices in `Wiring.sources`.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bamf.geometry import Cell
from bamf.level.entity_types import ENTITY_TYPES


class WireSource(NamedTuple):
    """A switch of any type, or an objective. While it is on, so are its wires to the glyphs in `wires`."""

    kind: str
    cell: Cell
    glyph: str
    wires: tuple[str, ...]


class Condition(NamedTuple):
    """What a glyph asks of its wires: `needs` of them on at once, or with 0 the usual toggling."""

    needs: int = 0
    latch: bool = False


class Interlock(NamedTuple):
    """A glyph with a condition, and the set of the sources that are wired to it."""

    glyph: str
    needs: int
    latch: bool
    sources: int


class Wiring:
    """Follows wires. `sources` has the level's switches and then its objectives, whether or not they have wires."""

    def __init__(self, sources: Sequence[WireSource], conditions: Mapping[str, Condition]) -> None:
        self.sources = tuple(sources)
        self.sources_of: dict[str, int] = {}  # for each glyph, the set of the sources that are wired to it
        for index, source in enumerate(sources):
            for glyph in source.wires:
                self.sources_of[glyph] = self.sources_of.get(glyph, 0) | 1 << index
        self.interlocks = tuple(
            Interlock(glyph, *condition, self.sources_of.get(glyph, 0)) for glyph, condition in conditions.items()
        )
        self.interlock_of = {interlock.glyph: index for index, interlock in enumerate(self.interlocks)}

    def toggled(self, on: int) -> frozenset[str]:
        """Return the glyphs that the sources that are on toggle an odd number of times.

        Levers and holdouts count one by one. Other sources count once for each glyph, so that a second plate or a
        second jewel does not undo the first.
        """
        toggled: set[str] = set()
        counted: set[str] = set()
        for source, digit in zip(self.sources, reversed(f"{on:b}"), strict=False):
            if digit == "1" and (ENTITY_TYPES[source.kind].toggles or source.glyph not in counted):
                counted.add(source.glyph)
                toggled ^= set(source.wires)
        return frozenset(toggled)

    def is_met(self, interlock: Interlock, on: int) -> bool:
        """Return whether the sources that are on meet an interlock's condition, leaving its latch aside."""
        on &= interlock.sources
        return on.bit_count() >= interlock.needs if interlock.needs else interlock.glyph in self.toggled(on)
