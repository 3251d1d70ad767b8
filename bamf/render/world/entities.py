"""Draws the things whose look follows the state: doors, switches, objectives and the like."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from heapq import nsmallest
from typing import NamedTuple

import pygame

from bamf.art.characters.figures import draw_figure
from bamf.art.sprites import draw_sprite
from bamf.geometry import TILE, Box, Cell, Point, sin_cos, square_distance
from bamf.level import Level
from bamf.level.model import Door, LampDef, Lift, SecurityCamera
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.light import camera_angle, is_camera_on
from bamf.sim.world.lifts import lift_boxes
from bamf.sim.world.objectives import exit_is_open

_SQUARE = 16
_MOST_WIRES = 16
_BARREL = (46, 50, 62)


class Entity(NamedTuple):
    """One cell's thing: the name of its kind, and its index among the level's things of that sort."""

    kind: str
    target: int
    cell: Cell


class EntityIndex:
    """Kept in squares of the map, so that a frame's cost follows what is in view."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self.wire_ends = lru_cache(maxsize=64)(self._wire_ends)
        self._squares: defaultdict[tuple[int, int], list[Entity]] = defaultdict(list)
        for entity in _list_entities(level):
            self._squares[entity.cell.column // _SQUARE, entity.cell.row // _SQUARE].append(entity)

    def in_view(self, view: View) -> Iterator[Entity]:
        columns, rows = view.cells(margin=2)
        for down in range(rows.start // _SQUARE, rows.stop // _SQUARE + 1):
            for across in range(columns.start // _SQUARE, columns.stop // _SQUARE + 1):
                square = self._squares.get((across, down), ())
                yield from (entity for entity in square if entity.cell.column in columns and entity.cell.row in rows)

    def at(self, cell: Cell) -> Entity | None:
        square = self._squares.get((cell.column // _SQUARE, cell.row // _SQUARE), ())
        return next((entity for entity in square if entity.cell == cell), None)

    def _wire_ends(self, source: Cell, wires: tuple[str, ...]) -> list[Point]:
        """Where wires from a cell go, as far as is worth drawing."""
        level = self._level
        mounted: tuple[LampDef | SecurityCamera, ...] = (*level.lamps, *level.cameras)
        moving: tuple[Door | Lift, ...] = (*level.doors, *level.lifts)
        ends = [each.cell.centre for each in mounted if each.glyph in wires]
        ends += [Box.from_rect(each.area).centre for each in moving if each.glyph in wires]
        return nsmallest(_MOST_WIRES, ends, key=partial(square_distance, source.centre))

    def draw(self, surface: pygame.Surface, view: View, frame: RenderFrame) -> None:
        state = frame.state
        for entity in self.in_view(view):
            foot = view.pixel(entity.cell.foot)
            name = sprite_of(entity, frame)
            if name in ("camera", "searchlight"):
                _draw_barrel(surface, view, entity.cell, camera_angle(frame.level.cameras[entity.target], state.tick))
            if name:
                draw_sprite(surface, name, foot, view.scale)
            if is_waiting(entity, frame):
                if entity.kind == "captive":
                    draw_figure(surface, "captive", "idle", frame.seconds / 2, 1, foot, view.scale)
                if state.alarm:
                    draw_sprite(surface, "bars", foot, view.scale)
        lifts = zip(*(lift_boxes(frame.runtime, each.devices) for each in (frame.before, state)), strict=True)
        for was, now in lifts:
            left, top = frame.interpolate((was.left, was.top), (now.left, now.top))
            for x in range(left + TILE // 2, left + now.right - now.left, TILE):
                draw_sprite(surface, "lift", view.pixel((x, top + TILE)), view.scale)


def is_waiting(entity: Entity, frame: RenderFrame) -> bool:
    """Whether it is an objective that is still in its place."""
    return entity.cell in frame.runtime.objective_at and not has(frame.state.taken, entity.target)


def _list_entities(level: Level) -> Iterator[Entity]:
    for kind, cells in (("exit", level.exits), ("checkpoint", level.checkpoints), ("crumble", level.crumbles)):
        yield from (Entity(kind, index, cell) for index, cell in enumerate(cells))
    for index, door in enumerate(level.doors):
        yield from (Entity(door.kind, index, cell) for cell in Box.from_rect(door.area).cells())
    yield from (Entity(each.kind, index, each.cell) for index, each in enumerate(level.objectives))
    yield from (Entity(each.kind, index, each.cell) for index, each in enumerate(level.cameras))
    yield from (Entity("switch", index, each.cell) for index, each in enumerate(level.switches))
    yield from (Entity("lamp", index, each.cell) for index, each in enumerate(level.lamps))


def look_of(level: Level, index: int) -> str:
    """What an objective is drawn as. A kind with only one look goes by its own name."""
    objective = level.objectives[index]
    return level.looks.get(objective.glyph, objective.kind)


def sprite_of(entity: Entity, frame: RenderFrame) -> str | None:
    kind, index, _ = entity
    level, state, devices = frame.level, frame.state, frame.state.devices
    match kind:
        case "exit":
            return "exit-open" if exit_is_open(frame.runtime, state) else "exit-shut"
        case "checkpoint":
            return "checkpoint-on" if entity.cell in frame.active_checkpoints else "checkpoint"
        case "crumble":
            left = dict(devices.crumbling).get(index)
            return "crumble" if left is None else "crumble-cracked" if left > tuning.CRUMBLE_RETURNS else "crumble-gone"
        case "door" | "shutter":
            shut = "door-locked" if level.doors[index].key else f"{kind}-shut"
            return shut if has(devices.shut, index) else f"{kind}-open"
        case "switch":
            name = "timer" if level.switches[index].time else "switch"
            return f"{name}-on" if has(devices.thrown, index) else f"{name}-off"
        case "lamp":
            if frame.runtime.is_lit(state, index):
                return "fragile" if level.lamps[index].fragile else None
            return "lamp-broken" if has(devices.snuffed, index) else "lamp-off"
        case "camera" | "searchlight":
            return kind if is_camera_on(frame.runtime, state, level.cameras[index]) else "camera-off"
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
