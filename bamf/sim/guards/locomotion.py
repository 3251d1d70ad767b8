"""Moves guards from cell to cell along the pathfinder's routes. Guards have no physics."""

from enum import Enum, auto

from bamf.geometry import Cell, sign
from bamf.sim.bitset import has
from bamf.sim.events import Event, GuardStepped
from bamf.sim.navigation.pathfinding import cells_crossed
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Devices, Guard


class WalkResult(Enum):
    """How a guard's walk stands after a tick. `BLOCKED` means that a shutter is in his way."""

    ON_THE_WAY = auto()
    ARRIVED = auto()
    BLOCKED = auto()


class Locomotion:
    """Does one tick of walking for each guard, and collects the doors that they open on their way."""

    def __init__(self, runtime: LevelRuntime, devices: Devices, events: list[Event]) -> None:
        self._runtime = runtime
        self._shut = devices.shut
        self.pathfinders = runtime.pathfinders_now(devices)
        self._events = events
        self.doors_opened: set[int] = set()

    def walk(self, index: int, guard: Guard, goal: Cell, speed: int) -> tuple[Guard, WalkResult]:
        """Move a guard one tick along the shortest route to a goal. At a shut door he pauses to open it."""
        pathfinder = self.pathfinders[guard.kind]
        from_cell, to_cell = guard.from_cell, guard.to_cell
        if from_cell != to_cell:
            # Between two cells of a level floor, a guard turns back at once if his goal is behind him.
            if from_cell.row == to_cell.row:
                steps_from_behind = pathfinder.steps(from_cell, goal) or 0
                if steps_from_behind < (pathfinder.steps(to_cell, goal) or 0):
                    guard = guard._replace(from_cell=to_cell, to_cell=from_cell)
            return self._advance(index, guard, speed), WalkResult.ON_THE_WAY
        to_cell = pathfinder.next_cell(from_cell, goal, guard.facing)
        if to_cell == from_cell:
            return guard, WalkResult.ARRIVED
        if doors := self._shut_doors_between(from_cell, to_cell):
            if not all(self._runtime.level.doors[door].opens_by_hand for door in doors):
                return guard, WalkResult.BLOCKED
            self.doors_opened.update(doors)
            facing = sign(to_cell.column - from_cell.column) or guard.facing
            return guard._replace(facing=facing, pause=guard.type.door_pause), WalkResult.ON_THE_WAY
        return self._advance(index, guard._replace(to_cell=to_cell), speed), WalkResult.ON_THE_WAY

    def stop_before_locked_door(self, guard: Guard, goal: Cell) -> Cell:
        """Return a goal, or else the last cell on the way to it before a door that is shut and needs a key."""
        doors, cell = self._runtime.level.doors, guard.to_cell
        if not any(door.key for door in doors):  # This saves a route search in most levels.
            return goal
        for to_cell, _ in self.pathfinders[guard.kind].route(cell, goal, guard.facing):
            if any(doors[door].key for door in self._shut_doors_between(cell, to_cell)):
                return cell
            cell = to_cell
        return goal

    def stand(self, index: int, guard: Guard) -> Guard:
        """Keep a guard still, unless he is part of the way up or down a step, which he first finishes."""
        on_a_step = guard.from_cell.row != guard.to_cell.row and guard.from_cell.column != guard.to_cell.column
        if not on_a_step:
            return guard
        return self._advance(index, guard, guard.type.hurry_speed)._replace(facing=guard.facing)

    def _shut_doors_between(self, from_cell: Cell, to_cell: Cell) -> list[int]:
        door_at = self._runtime.door_at
        doors = (door_at[cell] for cell in cells_crossed(from_cell, to_cell) if cell in door_at)
        return [door for door in doors if has(self._shut, door)]

    def _advance(self, index: int, guard: Guard, speed: int) -> Guard:
        """Move a guard towards `to_cell`. He rises before he crosses and sinks after, so he never clips a step."""
        x, y = guard.to_cell.foot
        if y < guard.y or x == guard.x:
            on_a_ladder = guard.from_cell.column == guard.to_cell.column
            climb = speed if on_a_ladder else guard.type.step_up_speed
            guard = guard._replace(y=guard.y + max(-climb, min(y - guard.y, climb)))
        else:
            guard = guard._replace(x=guard.x + max(-speed, min(x - guard.x, speed)), facing=sign(x - guard.x))
        if (guard.x, guard.y) != (x, y):
            return guard
        self._events.append(GuardStepped((x, y), index))
        return guard._replace(from_cell=guard.to_cell)
