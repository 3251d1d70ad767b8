"""These functions work out how the editor treats an entity type from its row in `ENTITY_TYPES`.

A link is a field that names other things by their glyphs, such as a switch's wires, a guard's patrol or a stage of the
lockdown. A route is a link that names places.
"""

from typing import NamedTuple

from bamf.level.entity_types import ENTITY_TYPES, SETTINGS, Role, types_with_role
from bamf.level.field_types import Glyphs, Numbers, Target

# The editor puts these types down unasked: to erase, as the first brush, and at a route's stops. It names no others.
AIR = "air"
WALL = "wall"
MARKER = "marker"

# The palette offers this guard before the others.
FIRST_GUARD = "sentry"

# A number field of this name is drawn as a ring that can be dragged.
RADIUS_FIELD = "radius"


class SettingLink(NamedTuple):
    """A link that belongs to a setting, such as the lockdown's first stage, and so has no cell to be clicked."""

    setting: str
    field: str


def role_of(kind: str | None) -> Role:
    """Return an entity type's role. None, which is the type of a glyph that the legend lacks, counts as air."""
    return ENTITY_TYPES[kind or AIR].role


def palette_kinds() -> list[str]:
    """Return the entity types in the palette's order, which is the table's but for the guards."""
    guards = iter(sorted(types_with_role(Role.GUARD), key=lambda kind: kind != FIRST_GUARD))
    return [next(guards) if role_of(kind) is Role.GUARD else kind for kind in ENTITY_TYPES]


def link_fields(kind: str) -> dict[str, Glyphs]:
    """Return the value types of the links of an entity type or a setting, by field name."""
    fields = (SETTINGS.get(kind) or ENTITY_TYPES[kind]).fields
    return {name: field.type for name, field in fields.items() if isinstance(field.type, Glyphs)}


def route_fields(kind: str) -> list[str]:
    return [name for name, link in link_fields(kind).items() if link.target is Target.PLACE]


def per_stop_fields(kind: str) -> list[str]:
    """Return the fields that may hold a number for each stop of the type's route, such as a guard's waits."""
    fields = ENTITY_TYPES[kind].fields if route_fields(kind) else {}
    return [name for name, field in fields.items() if isinstance(field.type, Numbers)]


def either_of(kinds: list[str]) -> str:
    """Return some entity types as alternatives: "lamp, door or lift"."""
    *others, last = kinds
    return f"{', '.join(others)} or {last}" if others else last


def needs_own_glyph(kind: str) -> bool:
    """Return whether each thing of this type gets a glyph of its own.

    A route must name exactly one marker, and guards should not share a patrol, nor hints or places their text.
    """
    return role_of(kind) in (Role.MARKER, Role.GUARD, Role.HINT, Role.PLACE_NAME)


def brush_glyphs(kind: str) -> str:
    """Return the built-in glyphs that a new brush of this type may paint with.

    A type that has links, or that wires can name, gets none: one shared glyph would tie every lamp or door in the level
    to the same fields and wires. Objectives are seldom wired, and keep theirs.
    """
    row = ENTITY_TYPES[kind]
    return "" if row.wirable or (link_fields(kind) and row.role is not Role.OBJECTIVE) else row.glyphs
