"""The marks on the links overlay for fields that the game's picture does not show."""

from collections.abc import Iterator
from itertools import cycle

from bamf.geometry import Cell, Point
from bamf.level import Level
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.view import View


def draw_annotations(ui: UiCanvas, view: View, level: Level) -> None:
    """Outline each plate and trigger, join each carried key to its guard, and write each wait and place name."""
    for switch in level.switches:
        for edge in _edges(switch.cells) if switch.is_sensor else ():
            if view.shows(edge[0], margin=1):
                ui.line(colors.SAFE, [view.pixel(end) for end in edge])
    for key, guard in level.key_carriers.items():
        hook, belt = (view.pixel(each.cell.centre) for each in (level.objectives[key], level.guards[guard]))
        ui.line(colors.MAGIC, [hook, belt], 2)
        ui.dot(colors.MAGIC, belt, 7, 2)
    for stop, waits in _waits(level).items():
        if view.shows(stop.centre):
            ui.label(" / ".join(f"{wait:g} s" for wait in waits), view.pixel(stop.foot), colors.GOLD, "midtop", 10)
    for cell, name in level.place_names:
        if name.strip() and view.shows(cell.centre):
            ui.label(name, view.pixel(cell.foot), colors.PAPER, "midtop", 10)


def _edges(cells: tuple[Cell, ...]) -> Iterator[tuple[Point, Point]]:
    """Yield the two ends of each side of a cell that is on the boundary of a region."""
    region = set(cells)
    for cell in cells:
        left, top, right, bottom = cell.box
        for (dx, dy), edge in (
            ((-1, 0), ((left, top), (left, bottom))),
            ((1, 0), ((right, top), (right, bottom))),
            ((0, -1), ((left, top), (right, top))),
            ((0, 1), ((left, bottom), (right, bottom))),
        ):
            if (cell.column + dx, cell.row + dy) not in region:
                yield edge


def _waits(level: Level) -> dict[Cell, list[float]]:
    """Return the waits that the level gives at each patrol stop. Several patrols may share a stop."""
    waits: dict[Cell, list[float]] = {}
    for guard in level.guards:
        for stop, wait in zip(guard.patrol, cycle(guard.wait), strict=False):
            waits.setdefault(stop, []).append(wait)
    return waits
