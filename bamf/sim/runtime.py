"""A level made ready to play: its look-up tables, and caches of what follows from a state."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from bamf.geometry import TILE, Box, Cell, CellGrid
from bamf.level import Level
from bamf.level.model import GuardSpawn
from bamf.lighting import Scene
from bamf.sim import tuning
from bamf.sim.bitset import bitset_of, has, indices
from bamf.sim.guard_types import GUARD_TYPES
from bamf.sim.pathfinding import Pathfinder
from bamf.sim.state import Devices, InteractionKind, State, Task
from bamf.sim.terrain import Terrain

if TYPE_CHECKING:
    from bamf.lighting.probe import Probe


class LevelRuntime:
    """Holds no state of its own: any number of runs can share one."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.pathfinder = Pathfinder(level)
        self.exits = frozenset(level.exits)
        self.checkpoints = frozenset(level.checkpoints)
        self.door_boxes = tuple(Box.from_rect(door.area) for door in level.doors)
        self.crumble_at = {cell: index for index, cell in enumerate(level.crumbles)}
        self.door_at = {cell: index for index, box in enumerate(self.door_boxes) for cell in box.cells()}
        empty = CellGrid.from_rows(level.width, [0] * level.height)
        self.doorways = empty.with_filled(self.door_boxes)
        self.crumbles = empty.with_filled(cell.box for cell in level.crumbles)
        self.goals = empty.with_filled(cell.box for cell in (*level.exits, *(each.cell for each in level.objectives)))
        self.fastest_lift = 2 * max(
            (tuning.speed(lift.speed) for lift in level.lifts), default=0
        )  # allows for rounding
        self.objective_at = {objective.cell: index for index, objective in enumerate(level.objectives)}
        self.required = bitset_of([objective.required for objective in level.objectives])
        self.glowing = tuple(index for index, objective in enumerate(level.objectives) if objective.glow)
        self.keys = defaultdict[str, int](int)
        for index, objective in enumerate(level.objectives):
            if objective.kind == "key":
                self.keys[objective.glyph] |= 1 << index
        self.tasks_at = self._index_tasks()
        self.guard_types = tuple(GUARD_TYPES[kind] for kind in sorted({spawn.kind for spawn in level.guards}))
        self.longest_sight = max((each.sight_range for each in self.guard_types), default=TILE)
        self.posts = tuple(self._home(spawn.cell) for spawn in level.guards)
        self.patrol_stops = tuple(
            self._round(home, spawn) for home, spawn in zip(self.posts, level.guards, strict=True)
        )
        self._fixed_occluders = np.array(list(level.opaque.rectangles()), np.float64).reshape(-1, 4)
        self._wired_holdouts = bitset_of([bool(objective.wires) for objective in level.objectives])
        self._terrain = lru_cache(maxsize=8)(self._build_terrain)
        self._flipped = lru_cache(maxsize=8)(self._trace_wires)
        self._shut_by = lru_cache(maxsize=8)(self._set_doors)
        self._fixed_lights = lru_cache(maxsize=8)(self._lights_that_are_on)
        self._among_solids = lru_cache(maxsize=8)(Scene.with_solids)

    @cached_property
    def probe(self) -> "Probe":
        from bamf.lighting.probe import Probe  # It loads numba, which `bamf check` should not wait for.

        return Probe(tuning.LIGHT_TEXEL)

    def terrain(self, devices: Devices) -> Terrain:
        gone = tuple(index for index, left in devices.crumbling if left <= tuning.CRUMBLE_RETURNS)
        return self._terrain(devices.shut, gone)

    def flipped(self, state: State) -> frozenset[str]:
        """The glyphs whose things the wires have turned the other way."""
        return self._flipped(state.devices.thrown, state.done & self._wired_holdouts)

    def patrol_route(self, guard: int) -> list[tuple[Cell, int]]:
        """Each cell in which a calm guard stands, from his post once round his patrol, and the way that he faces."""
        stops, walked = self.patrol_stops[guard], [(self.posts[guard], self.level.guards[guard].facing)]
        for stop in (*stops, *stops[:1]):
            walked += self.pathfinder.route(walked[-1][0], stop, walked[-1][1])
        return walked

    def shut_by_wires(self, state: State) -> int:
        """The doors that are shut unless somebody has opened them."""
        return self._shut_by(self.flipped(state))

    def is_lit(self, state: State, lamp_def: int) -> bool:
        return self._is_lit(self.flipped(state), state.devices.snuffed, lamp_def)

    def fixed_scene(self, state: State) -> Scene:
        """The daylight and the lamps that are on, among the solids that stand."""
        lights = self._fixed_lights(self.flipped(state), state.devices.snuffed)
        return self._among_solids(lights, self.terrain(state.devices).occluders)

    def _is_lit(self, flipped: frozenset[str], snuffed: int, index: int) -> bool:
        lamp_def = self.level.lamps[index]
        return lamp_def.on != (lamp_def.glyph in flipped) and not has(snuffed, index)

    def _build_terrain(self, shut: int, gone: tuple[int, ...]) -> Terrain:
        doors = [box for index, box in enumerate(self.door_boxes) if has(shut, index)]
        floors = [cell.box for index, cell in enumerate(self.level.crumbles) if index not in gone]
        return Terrain(self.level, self._fixed_occluders, doors + floors)

    def _trace_wires(self, thrown: int, held_out: int) -> frozenset[str]:
        flipped: frozenset[str] = frozenset()
        for sources, mask in ((self.level.switches, thrown), (self.level.objectives, held_out)):
            for index in indices(mask):
                flipped ^= frozenset(sources[index].wires)
        return flipped

    def _set_doors(self, flipped: frozenset[str]) -> int:
        return bitset_of([door.open == (door.glyph in flipped) for door in self.level.doors])

    def _lights_that_are_on(self, flipped: frozenset[str], snuffed: int) -> Scene:
        lamps = (each.light for index, each in enumerate(self.level.lamps) if self._is_lit(flipped, snuffed, index))
        return Scene((), (*self.level.daylight, *lamps))

    def _index_tasks(self) -> dict[Cell, Task]:
        level = self.level
        return {
            **{
                cell: Task(InteractionKind.DOOR, i) for cell, i in self.door_at.items() if level.doors[i].kind == "door"
            },
            **{switch.cell: Task(InteractionKind.SWITCH, i) for i, switch in enumerate(level.switches)},
            **{
                lamp_def.cell: Task(InteractionKind.LAMP, i)
                for i, lamp_def in enumerate(level.lamps)
                if lamp_def.fragile
            },
            **{each.cell: Task(InteractionKind.OBJECTIVE, i) for i, each in enumerate(level.objectives) if each.time},
        }

    def _home(self, spawn: Cell) -> Cell:
        """The ground under a guard's post, or the top of a shut door if on the ground he would be inside one."""
        ground = self.pathfinder.ground_under(spawn)
        below = (Cell(spawn.column, row) for row in range(spawn.row + 1, ground.row + 1))
        shut = [cell.row for cell in below if cell in self.door_at and not self.level.doors[self.door_at[cell]].open]
        return Cell(spawn.column, shut[0] - 1) if shut and shut[-1] >= ground.row - 1 else ground

    def _round(self, home: Cell, spawn: GuardSpawn) -> tuple[Cell, ...]:
        """A patrol's stops. One that cannot be walked to moves to the nearest place that can."""
        stops = (self.pathfinder.ground_under(cell) for cell in spawn.patrol)
        return tuple(
            stop
            if self.pathfinder.joins(stop, home)
            else self.pathfinder.nearest(home, stop.centre, spawn.facing, GUARD_TYPES[spawn.kind])
            for stop in stops
        )
