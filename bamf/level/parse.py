"""Turns level text into a `Level`, or into all of its errors."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from bamf.geometry import Cell, Rect
from bamf.level.background import find_background
from bamf.level.chart import Chart
from bamf.level.entries import Entry
from bamf.level.fingerprint import level_fingerprint
from bamf.level.kinds import PLAIN_SETTINGS, TERRAIN
from bamf.level.model import Door, Fixture, Hint, Level, Lift, Objective, Post, RoomMark, Switch, Watcher
from bamf.level.sections import read_sections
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
    chart = Chart(rows, legend, errors)
    chart.check()
    objectives = list(chart.things(*_OBJECTIVES))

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
        fingerprint=level_fingerprint(chart, settings),
        title=read("title") or "",
        intro=read("intro") or "",
        outro=read("outro") or "",
        par=read("par"),
        theme=read("theme"),
        hour=read("hour"),
        hints=tuple(Hint(cell, **entry.values) for cell, _, entry in chart.things("hint")),
        background=read("background", lambda name: find_background(name, folder)) if folder else None,
        names={glyph: entry.values["name"] for _, glyph, entry in objectives if entry.values["name"]},
        looks={glyph: entry.values["look"] for _, glyph, entry in objectives if "look" in entry.values},
        room_marks=tuple(RoomMark(cell, glyph, **entry.values) for cell, glyph, entry in chart.things("room")),
        blocks=chart.blocks(),
        daylight=tuple(make(**settings[name].values) for name, make in _DAYLIGHT.items() if name in settings),
        terrain={kind: chart.grid(kind) for kind in TERRAIN},
        start=next(iter(chart.cells("start")), Cell(0, 0)),
        exits=chart.cells("exit"),
        checkpoints=chart.cells("checkpoint"),
        crumbles=chart.cells("crumble"),
        objectives=tuple(_objective(cell, glyph, entry.kind, **entry.values) for cell, glyph, entry in objectives),
        fixtures=tuple(_fixture(cell, glyph, **entry.values) for cell, glyph, entry in chart.things("lamp")),
        posts=tuple(_post(chart, cell, **entry.values) for cell, _, entry in chart.things("guard")),
        watchers=tuple(_of_kind(Watcher, *thing) for thing in chart.things("camera", "searchlight")),
        doors=tuple(_of_kind(Door, *thing) for thing in chart.areas("door", "shutter")),
        switches=tuple(Switch(cell, **entry.values) for cell, _, entry in chart.things("switch")),
        lifts=tuple(_lift(chart, area, glyph, **entry.values) for area, glyph, entry in chart.areas("lift")),
        map_line=rows[0].number,
        unused=chart.unused(),
    )


def _of_kind(make: type, place: Cell | Rect, glyph: str, entry: Entry) -> Any:
    return make(entry.kind, place, glyph, **entry.values)


def _objective(cell: Cell, glyph: str, kind: Any, name: str, look: str = "", **rules: Any) -> Objective:
    return Objective(kind, cell, glyph, **rules)


def _fixture(cell: Cell, glyph: str, on: bool, fragile: bool, **light: Any) -> Fixture:
    return Fixture(cell, glyph, on, fragile, Lamp(cell.column + 0.5, cell.row + 0.5, **light))


def _post(chart: Chart, cell: Cell, facing: str, patrol: tuple[str, ...], asleep: bool, helmet: bool) -> Post:
    return Post(cell, -1 if facing == "left" else 1, chart.places(patrol), asleep, helmet)


def _lift(chart: Chart, area: Rect, glyph: str, to: tuple[str, ...], speed: float, wait: float, on: bool) -> Lift:
    travel = (0, 0)
    for end in chart.places(to):
        travel = int(end.column + 0.5 - (area.x + area.w / 2)), end.row - int(area.y)
    return Lift(area, glyph, on, travel, speed, wait)
