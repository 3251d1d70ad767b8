"""This module says in words what a wire or a stage of the lockdown does to the things that it switches."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from bamf.geometry import Box, square_distance
from bamf.level import Level

_MOST_PLACES = 3  # A line names no more places than this.


class Effect(NamedTuple):
    """One way in which a thing is switched, as said of that thing and of all its kind."""

    of_one: str
    of_all: str


# For each kind, the effect of turning it off, and that of turning it on.
_EFFECTS = {
    "door": (Effect("shuts", "Doors shut"), Effect("opens", "Doors open")),
    "shutter": (Effect("shuts", "Shutters drop"), Effect("opens", "Shutters open")),
    "lamp": (Effect("goes out", "Lamps go out"), Effect("lights", "Lamps light")),
    "camera": (Effect("goes off", "Cameras go off"), Effect("comes on", "Cameras come on")),
    "searchlight": (Effect("goes off", "Searchlights go off"), Effect("comes on", "Searchlights come on")),
    "lift": (Effect("stops", "Lifts stop"), Effect("starts", "Lifts start")),
    "reserve": (None, Effect("comes on duty", "Reserves come on duty")),
}


def effects_of(level: Level, glyphs: Collection[str], flipped: Collection[str]) -> dict[str, Effect]:
    """Return the effect on each of some glyphs that have just been switched, given all that are `flipped` after it."""
    effects = (
        (glyph, _EFFECTS[kind][starts_on != (glyph in flipped)])
        for glyph, kind, starts_on in _switchable(level)
        if glyph in glyphs
    )
    return {glyph: effect for glyph, effect in effects if effect}


def summary_of(level: Level, effects: dict[str, Effect]) -> list[str]:
    """Return a line for each kind of effect. One about doors says where they are, by the nearest names on the map."""
    places: dict[str, dict[str, None]] = {effect.of_all: {} for effect in effects.values()}
    named = [each for each in level.place_names if each.name]
    for door in level.doors:
        if named and door.glyph in effects:
            centre = Box.from_rect(door.area).centre
            nearest = min(named, key=lambda each: square_distance(each.cell.centre, centre))
            places[effects[door.glyph].of_all][nearest.name] = None
    return [f"{words}: {_listed(list(names))}" if names else words for words, names in places.items()]


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_PLACES]) + " and more" * (len(names) > _MOST_PLACES)


def _switchable(level: Level) -> Iterator[tuple[str, str, bool]]:
    """Yield the glyph and the kind of each thing that can be switched, and whether the level starts it on or open."""
    yield from ((each.glyph, each.kind, each.open) for each in level.doors)
    yield from ((each.glyph, "lamp", each.on) for each in level.lamps)
    yield from ((each.glyph, each.kind, each.on) for each in level.cameras)
    yield from ((each.glyph, "lift", each.on) for each in level.lifts)
    yield from ((each.glyph, "reserve", False) for each in level.guards if not each.on)
