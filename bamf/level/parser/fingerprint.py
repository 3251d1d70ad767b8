"""Identifies a level by what its text means for play.

The hash is taken of the format's own words, so renaming anything in Python cannot change it. It leaves out comments,
layout, scenery and the choice of glyphs. It also leaves out every value that is at its default and every kind that is
absent, so the format can gain fields and kinds.
"""

import hashlib
import json
from collections import defaultdict

from bamf.geometry import Cell, Rect
from bamf.level.entity_types import ENTITY_TYPES, SETTINGS, TERRAIN, EntityType
from bamf.level.field_types import Glyphs
from bamf.level.parser.entries import Entry
from bamf.level.parser.tilemap import TileMap


def level_fingerprint(tilemap: TileMap, settings: dict[str, Entry]) -> str:
    things: list[tuple[Cell | Rect, str, Entry]] = []
    for name, kind in ENTITY_TYPES.items():
        if kind.affects_play and name not in TERRAIN:
            things += tilemap.areas(name) if kind.joins else tilemap.things(name)
    places: defaultdict[str, list[Cell | Rect]] = defaultdict(list)
    for place, glyph, _ in things:
        places[glyph].append(place)

    def describe(entry: Entry, kind: EntityType) -> str:
        """Hash the entry's fields, with each glyph that they name replaced by where it stands on the map."""
        fields: dict[str, object] = {}
        for name, field in kind.fields.items():
            value = entry.values[name]
            if not field.affects_play or value == field.type.parse(field.default):
                continue
            if isinstance(field.type, Glyphs) and field.type.kinds:
                value = sorted(place for glyph in set(value) for place in places[glyph])
            elif isinstance(field.type, Glyphs):
                value = tilemap.places(value)
            fields[name] = value
        return _hash([entry.kind, fields])

    meanings = {glyph: entry for _, glyph, entry in things}
    described = {glyph: describe(entry, ENTITY_TYPES[entry.kind]) for glyph, entry in meanings.items()}
    grids = {name: tilemap.grid(name).rows for name in TERRAIN}
    return _hash(
        {
            "size": (tilemap.width, len(grids["wall"])),
            "settings": sorted(describe(entry, SETTINGS[name]) for name, entry in settings.items()),
            "terrain": {name: [f"{row:x}" for row in rows] for name, rows in grids.items() if any(rows)},
            "things": sorted((place, described[glyph]) for place, glyph, _ in things),
        }
    )


def _hash(value: object) -> str:
    return hashlib.blake2b(json.dumps(value, sort_keys=True).encode(), digest_size=8).hexdigest()
