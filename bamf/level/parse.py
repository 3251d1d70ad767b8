"""Turns level text into a `Level`, or into all of its errors."""

from typing import Any

from bamf.geometry import Cell, Rect
from bamf.level.chart import Chart
from bamf.level.entries import Entry
from bamf.level.kinds import TERRAIN
from bamf.level.model import Door, Fixture, Level, Lift, Objective, Post, Switch, Watcher
from bamf.level.sections import read_sections
from bamf.lighting import Ambient, Lamp, Light, Sky, Sun
from bamf.textfile import Errors

_DAYLIGHT: dict[str, type[Light]] = {"ambient": Ambient, "sun": Sun, "sky": Sky}
_OBJECTIVES = ("loot", "secret", "safe", "key", "captive", "holdout")


def parse_level(text: str, source: str = "<level>") -> Level:
    """Raise `BadFileError`, which names `source`, if the text is not a level."""
    errors = Errors(source)
    title, par, settings, rows, legend = read_sections(text, errors)
    chart = Chart(rows, legend, errors)
    chart.check()
    errors.raise_if_any()
    return Level(
        title=title,
        par=par,
        daylight=tuple(make(**settings[name].values) for name, make in _DAYLIGHT.items() if name in settings),
        terrain={kind: chart.grid(kind) for kind in TERRAIN},
        start=chart.cells("start")[0],
        exits=chart.cells("exit"),
        checkpoints=chart.cells("checkpoint"),
        crumbles=chart.cells("crumble"),
        objectives=tuple(_of_kind(Objective, *thing) for thing in chart.things(*_OBJECTIVES)),
        fixtures=tuple(_fixture(cell, glyph, **entry.values) for cell, glyph, entry in chart.things("lamp")),
        posts=tuple(_post(chart, cell, **entry.values) for cell, _, entry in chart.things("guard")),
        watchers=tuple(_of_kind(Watcher, *thing) for thing in chart.things("camera", "searchlight")),
        doors=tuple(_of_kind(Door, *thing) for thing in chart.areas("door", "shutter")),
        switches=tuple(Switch(cell, **entry.values) for cell, _, entry in chart.things("switch")),
        lifts=tuple(_lift(chart, area, glyph, **entry.values) for area, glyph, entry in chart.areas("lift")),
        map_line=rows[0].number,
    )


def _of_kind(make: type, place: Cell | Rect, glyph: str, entry: Entry) -> Any:
    return make(entry.kind, place, glyph, **entry.values)


def _fixture(cell: Cell, glyph: str, on: bool, fragile: bool, **light: Any) -> Fixture:
    return Fixture(cell, glyph, on, fragile, Lamp(cell.column + 0.5, cell.row + 0.5, **light))


def _post(chart: Chart, cell: Cell, facing: str, patrol: tuple[str, ...], asleep: bool, helmet: bool) -> Post:
    return Post(cell, -1 if facing == "left" else 1, chart.places(patrol), asleep, helmet)


def _lift(chart: Chart, area: Rect, glyph: str, to: tuple[str, ...], speed: float, wait: float, on: bool) -> Lift:
    travel = (0, 0)
    for end in chart.places(to):
        travel = int(end.column + 0.5 - (area.x + area.w / 2)), end.row - int(area.y)
    return Lift(area, glyph, on, travel, speed, wait)
