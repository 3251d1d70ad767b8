"""Turns level text into a `Level`, or into all of its errors."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from bamf.geometry import Cell, Rect
from bamf.level.background import find_background
from bamf.level.entity_types import PLAIN_SETTINGS, TERRAIN
from bamf.level.model import Door, GuardSpawn, Hint, LampDef, Level, Lift, Objective, RoomMark, SecurityCamera, Switch
from bamf.level.parser.entries import Entry
from bamf.level.parser.fingerprint import level_fingerprint
from bamf.level.parser.sections import read_sections
from bamf.level.parser.tilemap import TileMap
from bamf.lighting import Ambient, Lamp, Light, Sky, Sun
from bamf.textfile import BadFileError, Errors

_DAYLIGHT: dict[str, type[Light]] = {"ambient": Ambient, "sun": Sun, "sky": Sky}
_OBJECTIVES = ("loot", "secret", "safe", "key", "captive", "holdout")


def parse_level(text: str, source: str = "<level>", folder: Path | None = None) -> Level:
    """Raise `BadFileError`, which names `source`, if the text is not a level. With no `folder` it has no background."""
    errors = Errors(source)
    level = draft_level(text, errors, folder)
    errors.raise_if_any()
    return level


def parse_stored_level(text: str, source: str, folder: Path | None) -> Level:
    """Parse the copy of a level that a recording carries. It does without a background that can no longer be found."""
    try:
        return parse_level(text, source, folder)
    except BadFileError:
        return parse_level(text, source)


def draft_level(text: str, errors: Errors, folder: Path | None) -> Level:
    """As much of a level as the text gives, for showing work in progress. Raise only if there is no map to show."""
    plain, settings, rows, legend, _ = read_sections(text, errors)
    tilemap = TileMap(rows, legend, errors)
    tilemap.check()
    objectives = list(tilemap.things(*_OBJECTIVES))

    def read(name: str, parse: Callable[[str], object] | None = None) -> Any:
        """A bad setting keeps its default."""
        try:
            if name in plain:
                return (parse or PLAIN_SETTINGS[name].type.parse)(plain[name].text)
        except ValueError as error:
            errors.add(plain[name].line, plain[name].offset, f"{name}: {error}")
        return PLAIN_SETTINGS[name].default or None

    return Level(
        text=text,
        fingerprint=level_fingerprint(tilemap, settings),
        title=read("title") or "",
        intro=read("intro") or "",
        outro=read("outro") or "",
        par=read("par"),
        theme=read("theme"),
        hour=read("hour"),
        hints=tuple(Hint(cell, **entry.values) for cell, _, entry in tilemap.things("hint")),
        background=read("background", lambda name: find_background(name, folder)) if folder else None,
        names={glyph: entry.values["name"] for _, glyph, entry in objectives if entry.values["name"]},
        looks={glyph: entry.values["look"] for _, glyph, entry in objectives if "look" in entry.values},
        room_marks=tuple(RoomMark(cell, glyph, **entry.values) for cell, glyph, entry in tilemap.things("room")),
        blocks=tilemap.blocks(),
        daylight=tuple(make(**settings[name].values) for name, make in _DAYLIGHT.items() if name in settings),
        terrain={kind: tilemap.grid(kind) for kind in TERRAIN},
        start=next(iter(tilemap.cells("start")), Cell(0, 0)),
        exits=tilemap.cells("exit"),
        checkpoints=tilemap.cells("checkpoint"),
        crumbles=tilemap.cells("crumble"),
        objectives=tuple(_objective(cell, glyph, entry.kind, **entry.values) for cell, glyph, entry in objectives),
        lamps=tuple(_lamp(cell, glyph, **entry.values) for cell, glyph, entry in tilemap.things("lamp")),
        guards=tuple(_guard_spawn(tilemap, cell, **entry.values) for cell, _, entry in tilemap.things("guard")),
        cameras=tuple(_of_kind(SecurityCamera, *thing) for thing in tilemap.things("camera", "searchlight")),
        doors=tuple(_of_kind(Door, *thing) for thing in tilemap.areas("door", "shutter")),
        switches=tuple(Switch(cell, **entry.values) for cell, _, entry in tilemap.things("switch")),
        lifts=tuple(_lift(tilemap, area, glyph, **entry.values) for area, glyph, entry in tilemap.areas("lift")),
        map_line=rows[0].number,
        unused=tilemap.unused(),
    )


def _of_kind(make: type, place: Cell | Rect, glyph: str, entry: Entry) -> Any:
    return make(entry.kind, place, glyph, **entry.values)


def _objective(cell: Cell, glyph: str, kind: Any, name: str, look: str = "", **rules: Any) -> Objective:
    return Objective(kind, cell, glyph, **rules)


def _lamp(cell: Cell, glyph: str, on: bool, fragile: bool, **light: Any) -> LampDef:
    return LampDef(cell, glyph, on, fragile, Lamp(cell.column + 0.5, cell.row + 0.5, **light))


def _guard_spawn(
    tilemap: TileMap, cell: Cell, facing: str, patrol: tuple[str, ...], asleep: bool, helmet: bool
) -> GuardSpawn:
    return GuardSpawn(cell, -1 if facing == "left" else 1, tilemap.places(patrol), asleep, helmet)


def _lift(tilemap: TileMap, area: Rect, glyph: str, to: tuple[str, ...], speed: float, wait: float, on: bool) -> Lift:
    travel = (0, 0)
    for end in tilemap.places(to):
        travel = int(end.column + 0.5 - (area.x + area.w / 2)), end.row - int(area.y)
    return Lift(area, glyph, on, travel, speed, wait)
