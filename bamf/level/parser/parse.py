"""Turns level text into a `Level`, or into all of its errors."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from bamf.geometry import Cell, Rect
from bamf.level.entity_types import CONDITION_FIELDS, PLAIN_SETTINGS, Role, types_with_role
from bamf.level.field_types import Glyphs, Target
from bamf.level.materials import MATERIALS
from bamf.level.mirrors import Reflector
from bamf.level.model import (
    Door,
    GuardSpawn,
    Hint,
    Level,
    Lift,
    Objective,
    Placement,
    PlaceName,
    RoomMark,
    SecurityCamera,
)
from bamf.level.parser.dressing import read_dressing
from bamf.level.parser.entries import Entry
from bamf.level.parser.fingerprint import level_fingerprint
from bamf.level.parser.lamps import read_lamps
from bamf.level.parser.optics import check_mirror_count, read_panes
from bamf.level.parser.orders import check_orders
from bamf.level.parser.sections import Sections, read_sections
from bamf.level.parser.tilemap import TileMap
from bamf.level.parser.wires import check_lockdown_names_no_holdout, read_conditions, read_switches
from bamf.level.pictures import find_picture
from bamf.lighting import Ambient, Bounce, Light, Sky, Sun
from bamf.textfile import BadFileError, Errors

_DAYLIGHT: dict[str, type[Light]] = {"ambient": Ambient, "sun": Sun, "sky": Sky}


def parse_level(text: str, source: str = "<level>", folder: Path | None = None) -> Level:
    """Parse level text, or raise a `BadFileError` that names `source`.

    Pictures are looked for in `folder`, and with no folder the level has none.
    """
    errors = Errors(source)
    level = draft_level(text, errors, folder)
    errors.raise_if_any()
    return level


def parse_stored_level(text: str, source: str, folder: Path | None) -> Level:
    """Parse the copy of a level that a recording carries. It does without pictures if one cannot be found."""
    try:
        return parse_level(text, source, folder)
    except BadFileError:
        return parse_level(text, source)


def draft_level(text: str, errors: Errors, folder: Path | None) -> Level:
    """Parse as much of a level as the text gives, for showing work in progress.

    The errors go into `errors`, and are raised only if there is no map to show.
    """
    return level_from_sections(text, read_sections(text, errors), errors, folder)


def level_from_sections(text: str, sections: Sections, errors: Errors, folder: Path | None) -> Level:
    """Do the rest of what `draft_level` does, for a caller who has read the text's sections already."""
    plain, settings, rows, legend, _ = sections
    tilemap = TileMap(rows, legend, errors)
    tilemap.check(settings.values())

    def things(role: Role) -> list[tuple[Cell, str, Entry]]:
        return list(tilemap.things(*types_with_role(role)))

    def areas(role: Role) -> list[tuple[Rect, str, Entry]]:
        return tilemap.areas(*types_with_role(role))

    def setting(name: str, parse: Callable[[str], object] | None = None) -> Any:
        """Return the value of a plain setting, or its default if it is missing or bad."""
        try:
            if name in plain:
                return (parse or PLAIN_SETTINGS[name].type.parse)(plain[name].text)
        except ValueError as error:
            errors.add(plain[name].line, plain[name].offset, f"{name}: {error}")
        return PLAIN_SETTINGS[name].default or None

    objectives = things(Role.OBJECTIVE)
    named = sorted((entry.line, glyph, name) for _, glyph, entry in objectives if (name := entry.values.get("name")))
    doors = areas(Role.DOOR)
    guards = sorted(things(Role.GUARD), key=lambda thing: (thing[0].row, thing[0].column))
    switches = read_switches(tilemap)
    panes = read_panes(tilemap, errors)
    check_orders(tilemap, errors)
    if "lockdown" in settings:
        check_lockdown_names_no_holdout(tilemap, settings["lockdown"], errors)
    level = Level(
        text=text,
        fingerprint=level_fingerprint(tilemap, settings, panes),
        title=setting("title") or "",
        intro=setting("intro") or "",
        outro=setting("outro") or "",
        par=setting("par"),
        theme=setting("theme"),
        hour=setting("hour"),
        view=float(setting("view")),
        hints=tuple(Hint(cell, **entry.values) for cell, _, entry in things(Role.HINT)),
        background=setting("background", lambda name: find_picture(name, folder)) if folder else None,
        names={glyph: name for _, glyph, name in named},
        looks={glyph: entry.values["look"] for _, glyph, entry in (*objectives, *doors) if "look" in entry.values},
        room_marks=tuple(RoomMark(cell, glyph, **entry.values) for cell, glyph, entry in things(Role.ROOM)),
        place_names=tuple(PlaceName(cell, **entry.values) for cell, _, entry in things(Role.PLACE_NAME)),
        blocks=tilemap.grids_by("look"),
        dressing=read_dressing(tilemap, setting, folder, errors),
        daylight=tuple(make(**settings[name].values) for name, make in _DAYLIGHT.items() if name in settings),
        bounce=Bounce(**settings["bounce"].values) if "bounce" in settings else None,
        panes=panes,
        reflectors=tuple(
            Reflector(area, glyph, **_play_values(entry)) for area, glyph, entry in tilemap.areas("reflector")
        ),
        terrain={material: tilemap.terrain_grid(material) for material in MATERIALS},
        start=next(iter(tilemap.cells_with_role(Role.START)), Cell(0, 0)),
        exits=tilemap.cells_with_role(Role.EXIT),
        checkpoints=tilemap.cells_with_role(Role.CHECKPOINT),
        crumbles=tilemap.cells_with_role(Role.CRUMBLE),
        objectives=tuple(
            Objective(entry.kind, cell, glyph, **_play_values(entry)) for cell, glyph, entry in objectives
        ),
        lamps=read_lamps(tilemap, errors),
        guards=tuple(
            _guard(entry.kind, cell, glyph=glyph, **_resolved(entry, tilemap, _play_values(entry)))
            for cell, glyph, entry in guards
        ),
        cameras=tuple(
            SecurityCamera(entry.kind, cell, glyph, **_play_values(entry)) for cell, glyph, entry in things(Role.CAMERA)
        ),
        doors=tuple(Door(entry.kind, area, glyph, **_play_values(entry)) for area, glyph, entry in doors),
        switches=switches,
        lifts=tuple(_lift(area, glyph, **_resolved(entry, tilemap)) for area, glyph, entry in areas(Role.LIFT)),
        conditions=read_conditions(tilemap, switches, errors),
        lockdown=tuple(settings["lockdown"].values.values()) if "lockdown" in settings else (),
        entities={
            kind: tuple(
                Placement(cell, glyph, _resolved(entry, tilemap)) for cell, glyph, entry in tilemap.things(kind)
            )
            for kind in types_with_role(Role.GENERIC)
        },
        map_line=rows[0].number,
        unused=tilemap.unused_glyphs(),
    )
    check_mirror_count(level, errors)
    return level


def _play_values(entry: Entry) -> dict[str, Any]:
    """Return an entry's values without those that are only for presentation, or that go in `Level.conditions`."""
    fields = entry.type.fields.items()
    return {name: entry.values[name] for name, field in fields if field.affects_play and name not in CONDITION_FIELDS}


def _resolved(entry: Entry, tilemap: TileMap, chosen: dict[str, Any] | None = None) -> dict[str, Any]:
    """Return an entry's values, or some of them, with each glyph that names a place replaced by that place's cell."""
    values = {name: value for name, value in (chosen or entry.values).items() if name not in CONDITION_FIELDS}
    for name, field in entry.type.fields.items():
        if isinstance(field.type, Glyphs) and field.type.target is Target.PLACE:
            values[name] = tilemap.places(values[name])
    return values


def _guard(kind: str, cell: Cell, facing: str = "right", **orders: Any) -> GuardSpawn:
    return GuardSpawn(kind, cell, -1 if facing == "left" else 1, **orders)


def _lift(area: Rect, glyph: str, to: tuple[Cell, ...], speed: float, wait: float, on: bool) -> Lift:
    travel = (0, 0)
    if to:
        travel = int(to[0].column + 0.5 - (area.x + area.w / 2)), to[0].row - int(area.y)
    return Lift(area, glyph, on, travel, speed, wait)
