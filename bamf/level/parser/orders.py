"""Finds the errors in guards' orders: their waits, and the keys that they carry."""

from bamf.level.entity_types import Role, types_with_role
from bamf.level.parser.entries import Entry
from bamf.level.parser.tilemap import TileMap
from bamf.textfile import Errors, quote


def check_orders(tilemap: TileMap, errors: Errors) -> None:
    """Report waits that do not match a patrol, and keys that are not with exactly one guard who is on duty."""
    carriers: dict[str, str] = {}
    for glyph, entry in tilemap.entries(*types_with_role(Role.GUARD)).items():
        if error := _wait_error(entry):
            errors.add(*entry.place_of("wait"), f"wait: {error}")
        for key in entry.values.get("carries", ()):
            if error := _key_error(tilemap, glyph, entry, key, carriers.setdefault(key, glyph)):
                errors.add(*entry.place_of("carries"), f"carries: {error}")


def _wait_error(guard: Entry) -> str | None:
    waits, stops = len(guard.values.get("wait", ())), len(guard.values.get("patrol", ()))
    if waits and "patrol" not in guard.spans:
        return "he has no patrol to wait on; add one, as in patrol=1,2"
    if waits > 1 and stops and waits != stops:
        return f"there are {waits} times for a patrol of {stops}; give one for each stop, or one for all"
    return None


def _key_error(tilemap: TileMap, glyph: str, guard: Entry, key: str, first_carrier: str) -> str | None:
    if (guards := len(tilemap.cells_of(glyph))) > 1:
        return f"{quote(glyph)} is on the map {guards} times; give the one who has the key a glyph of his own"
    if (hooks := len(tilemap.cells_of(key))) > 1:
        return f"{quote(key)} is on the map {hooks} times; put it there once, where its spare should hang"
    if first_carrier != glyph:
        return f"{quote(first_carrier)} carries {quote(key)} already; give each guard a key of his own"
    if not guard.values.get("on", True):
        return "a reserve may never come on duty; give the key to another guard"
    return None
