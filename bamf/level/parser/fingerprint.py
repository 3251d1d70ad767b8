"""Identifies a level by what its text means for play.

The hash is taken of the format's own words, so renaming anything in Python cannot change it. It leaves out comments,
layout, scenery and the choice of glyphs. It also leaves out every value that is at its default and every kind that is
absent, so the format can gain fields and kinds.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence

from bamf.geometry import Cell, Rect
from bamf.level.entity_types import ENTITY_TYPES, Role
from bamf.level.field_types import Glyphs, Target
from bamf.level.materials import MATERIALS
from bamf.level.model import Pane
from bamf.level.parser.entries import Entry, default_values
from bamf.level.parser.tilemap import TileMap


def level_fingerprint(tilemap: TileMap, settings: dict[str, Entry], panes: Sequence[Pane]) -> str:
    """Return the level's fingerprint. Replays and saves store it, so what is hashed here must never change."""
    things: list[tuple[Cell | Rect, str, Entry]] = []
    for name, entity_type in ENTITY_TYPES.items():
        if entity_type.affects_play and entity_type.role is not Role.TERRAIN:
            things += tilemap.areas(name) if entity_type.joins else tilemap.things(name)
    places_by_glyph: defaultdict[str, list[Cell | Rect]] = defaultdict(list)
    for place, glyph, _ in things:
        places_by_glyph[glyph].append(place)

    def hash_entry(entry: Entry) -> str:
        """Hash the entry's fields, with each glyph that they name replaced by where it stands on the map."""
        fields: dict[str, object] = {}
        defaults = default_values(entry.type)
        for name, field in entry.type.fields.items():
            value = entry.values[name]
            if not field.affects_play or value == defaults[name]:
                continue
            if isinstance(field.type, Glyphs):
                if field.type.target is Target.PLACE:
                    value = tilemap.places(value)
                else:
                    value = sorted(place for glyph in set(value) for place in places_by_glyph[glyph])
            fields[name] = value
        return _hash([entry.kind, fields])

    entries = {glyph: entry for _, glyph, entry in things}
    entry_hashes = {glyph: hash_entry(entry) for glyph, entry in entries.items()}
    for glyph, entry in entries.items():
        # Wire sources with one glyph act together, so it matters which of them share one.
        if entry.type.is_sensor or (entry.values.get("wires") and not entry.type.toggles):
            entry_hashes[glyph] = _hash([entry_hashes[glyph], places_by_glyph[glyph][0]])
    grids = {material: tilemap.terrain_grid(material).rows for material in MATERIALS}
    return _hash(
        {
            "size": (tilemap.width, tilemap.height),
            "settings": sorted(hash_entry(entry) for entry in settings.values()),
            "terrain": {name: [f"{row:x}" for row in rows] for name, rows in grids.items() if any(rows)},
            "things": sorted((place, entry_hashes[glyph]) for place, glyph, _ in things),
            **({"panes": [(pane.cells, pane.glass.color) for pane in panes]} if panes else {}),
        }
    )


def _hash(value: object) -> str:
    return hashlib.blake2b(json.dumps(value, sort_keys=True).encode(), digest_size=8).hexdigest()
