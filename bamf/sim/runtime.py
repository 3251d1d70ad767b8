"""A level prepared for play, with look-up tables and with caches of what follows from a state."""

from collections import defaultdict
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np

from bamf.geometry import TILE, Box, Cell, CellGrid
from bamf.level import Level
from bamf.level.model import GuardSpawn
from bamf.lighting import Scene
from bamf.lighting.optics import Panes
from bamf.sim import tuning
from bamf.sim.bitset import bitset_of, has, indices
from bamf.sim.guard_types import GUARD_TYPES
from bamf.sim.mirrors import LevelMirrors
from bamf.sim.navigation.pathfinding import Pathfinder
from bamf.sim.state import Devices, InteractionKind, State, Task
from bamf.sim.terrain import Terrain

if TYPE_CHECKING:
    from bamf.lighting.probe import Probe


class LevelRuntime:
    """Everything that the rules work out from a level. It holds no state of a run, so many runs can share one."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._no_cells = CellGrid.from_rows(level.width, [0] * level.height)

        # Devices. Each `_at` table gives the index of the thing in a cell, and each grid is a quick overlap test.
        self.door_boxes = tuple(Box.from_rect(door.area) for door in level.doors)
        self.door_at = {cell: index for index, box in enumerate(self.door_boxes) for cell in box.cells()}
        self.doorways = self._no_cells.with_filled(self.door_boxes)
        self._keyhole_doors = bitset_of([door.keyhole for door in level.doors])
        self.crumble_at = {cell: index for index, cell in enumerate(level.crumbles)}
        self.crumbles = self._no_cells.with_filled(cell.box for cell in level.crumbles)
        self.boards = self._no_cells.with_filled(cell.box for cell in level.board_group_at)
        self.over_boards = frozenset(Cell(column, row - 1) for column, row in level.board_group_at)
        self.sensors = bitset_of([switch.is_sensor for switch in level.switches])
        self.plate_at, self.trigger_at = (
            {cell: index for index, switch in enumerate(level.switches) if switch.kind == kind for cell in switch.cells}
            for kind in ("plate", "trigger")
        )
        self.plate_boxes = tuple(cell.box for cell in self.plate_at)
        self.plates = self._no_cells.with_filled(self.plate_boxes)
        # The column and the floor's height of each place from which a body could reach onto a plate.
        self.near_plates = frozenset((cell.column + dx, cell.foot[1]) for cell in self.plate_at for dx in (-1, 0, 1))
        self.triggers = self._no_cells.with_filled(cell.box for cell in self.trigger_at)
        # Doubling the speed allows for the rounding of a lift's trip to whole ticks.
        self.fastest_lift = 2 * max((tuning.speed(lift.speed) for lift in level.lifts), default=0)

        # Objectives
        self.exits = frozenset(level.exits)
        self.checkpoints = frozenset(level.checkpoints)
        self.objective_at = {objective.cell: index for index, objective in enumerate(level.objectives)}
        self.objectives_and_exits = self._no_cells.with_filled(cell.box for cell in (*level.exits, *self.objective_at))
        self.required = bitset_of([objective.required for objective in level.objectives])
        self.missable = bitset_of([objective.is_missed for objective in level.objectives])
        self.changing_lamps = tuple(index for index, lamp in enumerate(level.lamps) if lamp.motion)
        self.glowing = tuple(index for index, objective in enumerate(level.objectives) if objective.glow)
        self.keys = defaultdict[str, int](int)  # for each glyph, the bitset of the objectives that are such keys
        for index, objective in enumerate(level.objectives):
            if objective.kind == "key":
                self.keys[objective.glyph] |= 1 << index
        self.tasks_at = self._usable_things()

        # Guards
        self._cached_pathfinders = lru_cache(maxsize=4)(self._build_pathfinders)
        self.pathfinders = self._cached_pathfinders(0)  # by kind of guard, with every board in place
        self.pathfinder = self.pathfinders["guard"]
        self.guard_types = tuple(GUARD_TYPES[kind] for kind in sorted({spawn.kind for spawn in level.guards}))
        self.has_wary_guards = any(each.is_wary for each in self.guard_types)
        self.shows_trails = any(each.sees_trails for each in self.guard_types)
        self.reserves = tuple(index for index, spawn in enumerate(level.guards) if not spawn.on)
        self.bell_ropes = tuple(self.pathfinder.ground_under(bell.cell) for bell in level.bells)
        self.longest_sight = max((each.sight_range for each in self.guard_types), default=TILE)
        self.posts = tuple(self._post(spawn.cell) for spawn in level.guards)
        self.patrol_stops = tuple(map(self._reachable_stops, level.guards, self.posts))

        # Doors and switches seldom change, so small LRU caches answer almost every tick.
        self._static_occluders = np.array(list(level.opaque.rectangles()), np.float64).reshape(-1, 4)
        self._panes = Panes(pane.glass for pane in level.panes)
        self._wired_holdouts = bitset_of([bool(each.wires) and each.kind == "holdout" for each in level.objectives])
        self._wired_prizes = bitset_of([bool(each.wires) and each.kind != "holdout" for each in level.objectives])
        self._cached_terrain = lru_cache(maxsize=8)(self._build_terrain)
        self._cached_mirrors = lru_cache(maxsize=8)(partial(LevelMirrors, level))
        self._cached_flipped = lru_cache(maxsize=8)(self._follow_wires)
        self._cached_shut_doors = lru_cache(maxsize=8)(self._shut_doors)
        self._cached_lights = lru_cache(maxsize=8)(self._lights_that_are_on)
        self._cached_with_solids = lru_cache(maxsize=8)(Scene.with_solids)

    @cached_property
    def probe(self) -> "Probe":
        """The probe that reads the light at points and casts rays."""
        from bamf.lighting.probe import Probe  # It loads numba, which `bamf check` should not wait for.

        return Probe(tuning.LIGHT_TEXEL)

    @cached_property
    def far_probe(self) -> "Probe":
        """A probe for places far from the thief, so that the other keeps the bounced light round him."""
        return type(self.probe)(tuning.LIGHT_TEXEL)

    def terrain(self, devices: Devices) -> Terrain:
        """Return the collision geometry, with the doors, boards, crumbling floors and reflectors as they now stand."""
        cracked = devices.crumbling
        collapsed = tuple(index for index, left in cracked if left <= tuning.CRUMBLE_RETURNS) if cracked else ()
        return self._cached_terrain(devices.shut, collapsed, devices.broken, devices.turned)

    def pathfinders_now(self, devices: Devices) -> dict[str, Pathfinder]:
        """Return the pathfinder of each kind of guard, with the boards as they now stand."""
        return self._cached_pathfinders(devices.broken) if devices.broken else self.pathfinders

    def flipped(self, state: State) -> frozenset[str]:
        """Return the glyphs whose things the wires have turned the other way from how the level starts them."""
        return self._cached_flipped(self.sources_on(state), state.devices.met, state.lockdown.stage)

    def sources_on(self, state: State) -> int:
        """Return the bitset of the wire sources that are on, indexed like `Wiring.sources`."""
        objectives = state.done & self._wired_holdouts | state.taken & self._wired_prizes
        return state.devices.thrown | objectives << len(self.level.switches)

    def locked_down(self, stage: int) -> frozenset[str]:
        """Return the glyphs that the lockdown has taken over by a stage, and that no switch affects any more."""
        return frozenset().union(*self.level.lockdown[:stage])

    def shut_by_wires(self, state: State) -> int:
        """Return the bitset of the doors that are shut unless somebody has opened them."""
        return self._cached_shut_doors(self.flipped(state))

    def turned_by_wires(self, state: State) -> int:
        """Return the bitset of the reflectors that their wires have turned."""
        flipped = self.flipped(state)
        return bitset_of([each.glyph in flipped for each in self.level.reflectors])

    def is_lit(self, state: State, lamp: int) -> bool:
        """Return whether the lamp of this index is on."""
        return self.is_lit_with(self.flipped(state), state.devices.snuffed, lamp)

    def is_lit_with(self, flipped: frozenset[str], snuffed: int, index: int) -> bool:
        """Return whether the lamp of this index is on, given the flipped glyphs and the bitset of snuffed lamps."""
        lamp = self.level.lamps[index]
        return lamp.on != (lamp.glyph in flipped) and not has(snuffed, index)

    def fixed_scene(self, state: State) -> Scene:
        """Return the lighting scene without the lights that change: daylight, the steady lamps and all they meet."""
        lights = self._cached_lights(self.flipped(state), state.devices.snuffed)
        terrain = self.terrain(state.devices)
        return self._cached_with_solids(lights, terrain.walls, terrain.mirrors.for_lighting)

    def patrol_route(self, guard: int) -> list[tuple[Cell, int]]:
        """Return each cell in which a calm guard stands, from his post once round his patrol, with his facing there."""
        stops = self.patrol_stops[guard]
        route = [(self.posts[guard], self.level.guards[guard].facing)]
        for stop in (*stops, *stops[:1]):
            cell, facing = route[-1]
            route += self.pathfinders[self.level.guards[guard].kind].route(cell, stop, facing)
        return route

    def _build_terrain(self, shut: int, collapsed: tuple[int, ...], broken: int, turned: int) -> Terrain:
        doors = [box for index, box in enumerate(self.door_boxes) if has(shut, index)]
        floors = [cell.box for index, cell in enumerate(self.level.crumbles) if index not in collapsed]
        keyholes = [self.door_boxes[index] for index in indices(shut & self._keyhole_doors)]
        walls = doors + floors + self._unbroken_boards(broken)
        return Terrain(self.level, self._static_occluders, walls, self._cached_mirrors(turned), keyholes)

    def _build_pathfinders(self, broken: int) -> dict[str, Pathfinder]:
        boards = self._unbroken_boards(broken)
        plain = Pathfinder(self.level, boards)
        midway = Pathfinder(self.level, boards, joins_ladders_midway=True) if self.level.guards else plain
        return {kind: midway if row.joins_ladders_midway else plain for kind, row in GUARD_TYPES.items()}

    def _unbroken_boards(self, broken: int) -> list[Box]:
        """Return the boards that still stand as a few boxes, since each box is an occluder."""
        level = self.level
        cells = [cell.box for cell, group in level.board_group_at.items() if not has(broken, group)]
        return [Box.from_rect(each) for each in self._no_cells.with_filled(cells).rectangles()] if cells else []

    def _follow_wires(self, sources_on: int, met: int, stage: int) -> frozenset[str]:
        """Return the glyphs that an odd number of lockdown stages name, or else that their wires have switched."""
        wiring = self.level.wiring
        flipped = wiring.toggled(sources_on).difference(wiring.interlock_of)
        flipped |= {wiring.interlocks[index].glyph for index in indices(met)}
        flipped -= self.locked_down(stage)
        for glyphs in self.level.lockdown[:stage]:
            flipped ^= frozenset(glyphs)
        return flipped

    def _shut_doors(self, flipped: frozenset[str]) -> int:
        return bitset_of([door.open == (door.glyph in flipped) for door in self.level.doors])

    def _lights_that_are_on(self, flipped: frozenset[str], snuffed: int) -> Scene:
        steady = ((index, each) for index, each in enumerate(self.level.lamps) if not each.motion)
        lamps = (each.light for index, each in steady if self.is_lit_with(flipped, snuffed, index))
        return Scene((), (*self.level.daylight, *lamps), self._panes, bounce=self.level.bounce)

    def _usable_things(self) -> dict[Cell, Task]:
        """Return the task that `use` offers in each cell that has one."""
        level, tasks = self.level, {}
        for cell, index in self.door_at.items():
            if level.doors[index].opens_by_hand:
                tasks[cell] = Task(InteractionKind.DOOR, index)
        for index, switch in enumerate(level.switches):
            if not switch.is_sensor:
                tasks[switch.cell] = Task(InteractionKind.SWITCH, index)
        for index, lamp in enumerate(level.lamps):
            if lamp.fragile:
                tasks[lamp.cell] = Task(InteractionKind.LAMP, index)
        for index, objective in enumerate(level.objectives):
            if objective.time:
                tasks[objective.cell] = Task(InteractionKind.OBJECTIVE, index)
        for index, bell in enumerate(level.bells):
            tasks[bell.cell] = Task(InteractionKind.BELL, index)
        return tasks

    def _post(self, spawn: Cell) -> Cell:
        """Return the ground under a guard's spawn, or the top of a shut door if on the ground he would be in it."""
        ground = self.pathfinder.ground_under(spawn)
        below = (Cell(spawn.column, row) for row in range(spawn.row + 1, ground.row + 1))
        shut = [cell.row for cell in below if cell in self.door_at and not self.level.doors[self.door_at[cell]].open]
        return Cell(spawn.column, shut[0] - 1) if shut and shut[-1] >= ground.row - 1 else ground

    def _reachable_stops(self, spawn: GuardSpawn, post: Cell) -> tuple[Cell, ...]:
        """Return a patrol's stops. A stop that the guard cannot walk to moves to the nearest place that he can."""
        pathfinder, stops = self.pathfinders[spawn.kind], []
        for cell in spawn.patrol:
            stop = pathfinder.ground_under(cell)
            if not pathfinder.joins(stop, post):
                stop = pathfinder.nearest(post, stop.centre, spawn.facing, GUARD_TYPES[spawn.kind])
            stops.append(stop)
        return tuple(stops)
