"""These functions work out how the editor treats an entity type from its row in `ENTITY_TYPES`.

A link is a field that names other things by their glyphs, such as a switch's wires, a guard's patrol or a stage of the
lockdown. A route is a link that names places.
"""

from typing import NamedTuple

from bamf.level.entity_types import ENTITY_TYPES, SETTINGS, Field, Role
from bamf.level.field_types import Glyphs, Number, Numbers, Target
from bamf.level.materials import MATERIALS
from bamf.level.parser.entries import Entry

# The editor puts these types down unasked: to erase, as the first brush, and at a route's stops.
AIR = "air"
WALL = "wall"
MARKER = "marker"
# A picture that is dropped on the window becomes a thing of this type. These fields name a picture's file.
PICTURE, PICTURE_FIELD = "picture", "file"
BACKGROUND = "background"
PICTURE_FIELDS = PICTURE_FIELD, BACKGROUND

# A number field of this name is drawn as a ring that can be dragged.
RADIUS_FIELD = "radius"


class SettingLink(NamedTuple):
    """A link that belongs to a setting, such as the lockdown's first stage, and so has no cell to be clicked."""

    setting: str
    field: str


def role_of(kind: str | None) -> Role:
    """Return an entity type's role. None, which is the type of a glyph that the legend lacks, counts as air."""
    return ENTITY_TYPES[kind or AIR].role


def fields_of(kind: str) -> dict[str, Field]:
    """Return the fields of an entity type or a setting."""
    return (SETTINGS.get(kind) or ENTITY_TYPES[kind]).fields


def is_direction(field: Field) -> bool:
    """Return whether a field is an angle that points somewhere: 0 is straight down, and 90 is to the right."""
    return isinstance(field.type, Number) and field.type.unit == "degrees" and field.type.low <= -180


def has_side(field: Field) -> bool:
    """Return whether a field is an angle whose sign means left or right, such as a direction or a swing."""
    return isinstance(field.type, Number) and field.type.unit == "degrees" and field.type.low < 0


def is_arc(field: Field) -> bool:
    """Return whether a field is the full width of an angle, such as a cone or a sweep."""
    return isinstance(field.type, Number) and field.type.unit == "degrees" and field.type.low >= 0


def link_fields(kind: str) -> dict[str, Glyphs]:
    """Return the value types of the links of an entity type or a setting, by field name."""
    return {name: field.type for name, field in fields_of(kind).items() if isinstance(field.type, Glyphs)}


def clicked_links(kind: str, only: str | None) -> dict[str, Glyphs]:
    """Return the links that a click on the map sets: the one called `only`, or else all but those between speakers.

    A click on a second guard more often begins his patrol than a conversation.
    """
    links = link_fields(kind).items()
    return {name: link for name, link in links if (name == only if only else link.target is not Target.SPEAKER)}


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
    return role_of(kind) in (Role.MARKER, Role.GUARD, Role.HINT, Role.PLACE_NAME) or goes_by_name(kind)


def goes_by_name(kind: str) -> bool:
    """Return whether things of this type always get a name and an `at=`, so that they use up no glyph and no cell."""
    return role_of(kind) is Role.DRESSING


def is_built_from_cells(kind: str) -> bool:
    """Return whether things of this type are usually many cells, as walls, doors and triggers are."""
    row = ENTITY_TYPES[kind]
    return bool(row.material or row.joins or row.is_sensor or row.role is Role.EMPTY)


def is_labelled(entry: Entry) -> bool:
    """Return whether the editor shows an entry's glyph, as it does for what the legend defines, but for terrain."""
    return bool(entry.line) and entry.type.role not in (Role.TERRAIN, Role.EMPTY)


def is_unseen(kind: str) -> bool:
    """Return whether things of this type need an icon on the editor's map, since play shows nothing in their cell."""
    return not ENTITY_TYPES[kind].affects_play and role_of(kind) not in (Role.TERRAIN, Role.EMPTY)


def is_self_drawn(kind: str) -> bool:
    """Return whether this is dressing with a picture of its own, which may reach far from its cell."""
    return goes_by_name(kind) and not fields_of(kind).keys().isdisjoint({"look", PICTURE_FIELD})


def can_share(kind: str | None, other: str | None) -> bool:
    """Return whether the editor leaves a thing of one type in a cell when it puts one of another type there."""
    rows = [ENTITY_TYPES[each or AIR] for each in (kind, other)]
    roles = {row.role for row in rows}
    if kind == other or Role.EMPTY in roles:
        return False
    if roles & {Role.MARKER, Role.ROOM}:
        return not any(row.material and MATERIALS[row.material].blocks_bodies for row in rows)
    return not all(row.affects_play or row.material for row in rows)


def brush_glyphs(kind: str) -> str:
    """Return the built-in glyphs that a new brush of this type may paint with.

    A type that has links, or that wires can name, gets none: one shared glyph would tie every lamp or door in the level
    to the same fields and wires. Objectives are seldom wired, and keep theirs.
    """
    row = ENTITY_TYPES[kind]
    return "" if row.wirable or (link_fields(kind) and row.role is not Role.OBJECTIVE) else row.glyphs
