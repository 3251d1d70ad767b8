"""Draws the things whose look follows the state: doors, switches, objectives and the like."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from heapq import nsmallest
from typing import NamedTuple

import pygame

from bamf.art.figures import draw_figure
from bamf.art.sprites import draw_sprite
from bamf.geometry import TILE, Box, Cell, Point, sin_cos
from bamf.level import Level
from bamf.level.model import Door, Fixture, Lift, Watcher
from bamf.render.moment import Moment
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.light import gaze, is_watching
from bamf.sim.machines import lift_boxes
from bamf.sim.objectives import exit_is_open
from bamf.sim.state import has
from bamf.sim.terrain import square_distance

_SQUARE = 16
_MOST_WIRES = 16
_BARREL = (46, 50, 62)


class Thing(NamedTuple):
    """One cell's thing: the name of its kind, and its index among the level's things of that sort."""

    kind: str
    target: int
    cell: Cell


class Things:
    """Kept in squares of the map, so that a frame's cost follows what is in view."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self.wire_ends = lru_cache(maxsize=64)(self._wire_ends)
        self._squares: defaultdict[tuple[int, int], list[Thing]] = defaultdict(list)
        for thing in _list_things(level):
            self._squares[thing.cell.column // _SQUARE, thing.cell.row // _SQUARE].append(thing)

    def in_view(self, view: View) -> Iterator[Thing]:
        columns, rows = view.cells(margin=2)
        for down in range(rows.start // _SQUARE, rows.stop // _SQUARE + 1):
            for across in range(columns.start // _SQUARE, columns.stop // _SQUARE + 1):
                square = self._squares.get((across, down), ())
                yield from (thing for thing in square if thing.cell.column in columns and thing.cell.row in rows)

    def at(self, cell: Cell) -> Thing | None:
        square = self._squares.get((cell.column // _SQUARE, cell.row // _SQUARE), ())
        return next((thing for thing in square if thing.cell == cell), None)

    def _wire_ends(self, source: Cell, wires: tuple[str, ...]) -> list[Point]:
        """Where wires from a cell go, as far as is worth drawing."""
        level = self._level
        mounted: tuple[Fixture | Watcher, ...] = (*level.fixtures, *level.watchers)
        moving: tuple[Door | Lift, ...] = (*level.doors, *level.lifts)
        ends = [each.cell.centre for each in mounted if each.glyph in wires]
        ends += [Box.of(each.area).centre for each in moving if each.glyph in wires]
        return nsmallest(_MOST_WIRES, ends, key=partial(square_distance, source.centre))

    def draw(self, surface: pygame.Surface, view: View, moment: Moment) -> None:
        state = moment.state
        for thing in self.in_view(view):
            foot = view.pixel(thing.cell.foot)
            name = sprite_of(thing, moment)
            if name in ("camera", "searchlight"):
                _draw_barrel(surface, view, thing.cell, gaze(moment.level.watchers[thing.target], state.tick))
            if name:
                draw_sprite(surface, name, foot, view.scale)
            if is_waiting(thing, moment):
                if thing.kind == "captive":
                    draw_figure(surface, "captive", "idle", moment.seconds / 2, 1, foot, view.scale)
                if state.alarm:
                    draw_sprite(surface, "bars", foot, view.scale)
        lifts = zip(*(lift_boxes(moment.stage, each.machines) for each in (moment.before, state)), strict=True)
        for was, now in lifts:
            left, top = moment.between((was.left, was.top), (now.left, now.top))
            for x in range(left + TILE // 2, left + now.right - now.left, TILE):
                draw_sprite(surface, "lift", view.pixel((x, top + TILE)), view.scale)


def is_waiting(thing: Thing, moment: Moment) -> bool:
    """Whether it is an objective that is still in its place."""
    return thing.cell in moment.stage.objective_at and not has(moment.state.taken, thing.target)


def _list_things(level: Level) -> Iterator[Thing]:
    for kind, cells in (("exit", level.exits), ("checkpoint", level.checkpoints), ("crumble", level.crumbles)):
        yield from (Thing(kind, index, cell) for index, cell in enumerate(cells))
    for index, door in enumerate(level.doors):
        yield from (Thing(door.kind, index, cell) for cell in Box.of(door.area).cells())
    yield from (Thing(each.kind, index, each.cell) for index, each in enumerate(level.objectives))
    yield from (Thing(each.kind, index, each.cell) for index, each in enumerate(level.watchers))
    yield from (Thing("switch", index, each.cell) for index, each in enumerate(level.switches))
    yield from (Thing("lamp", index, each.cell) for index, each in enumerate(level.fixtures))


def look_of(level: Level, index: int) -> str:
    """What an objective is drawn as. A kind with only one look goes by its own name."""
    objective = level.objectives[index]
    return level.looks.get(objective.glyph, objective.kind)


def sprite_of(thing: Thing, moment: Moment) -> str | None:
    kind, index, _ = thing
    level, state, machines = moment.level, moment.state, moment.state.machines
    match kind:
        case "exit":
            return "exit-open" if exit_is_open(moment.stage, state) else "exit-shut"
        case "checkpoint":
            return "checkpoint-on" if thing.cell in moment.flying_pennants else "checkpoint"
        case "crumble":
            left = dict(machines.crumbling).get(index)
            return "crumble" if left is None else "crumble-cracked" if left > tuning.CRUMBLE_RETURNS else "crumble-gone"
        case "door" | "shutter":
            shut = "door-locked" if level.doors[index].key else f"{kind}-shut"
            return shut if has(machines.shut, index) else f"{kind}-open"
        case "switch":
            name = "timer" if level.switches[index].time else "switch"
            return f"{name}-on" if has(machines.thrown, index) else f"{name}-off"
        case "lamp":
            if moment.stage.is_lit(state, index):
                return "fragile" if level.fixtures[index].fragile else None
            return "lamp-broken" if has(machines.snuffed, index) else "lamp-off"
        case "camera" | "searchlight":
            return kind if is_watching(moment.stage, state, level.watchers[index]) else "camera-off"
        case "safe" | "holdout":
            return f"{look_of(level, index)}-done" if has(state.taken, index) else look_of(level, index)
        case "loot" | "secret" | "key":
            return None if has(state.taken, index) else look_of(level, index)
        case "captive":
            return None
    return kind


def _draw_barrel(surface: pygame.Surface, view: View, cell: Cell, direction: float) -> None:
    centre, way = pygame.Vector2(view.pixel(cell.centre)), pygame.Vector2(sin_cos(direction)) * view.scale
    side = way.rotate(90)
    corners = [
        centre + way * along + side * width for along, width in ((0, 0.16), (0.7, 0.24), (0.7, -0.24), (0, -0.16))
    ]
    pygame.draw.polygon(surface, _BARREL, corners)
