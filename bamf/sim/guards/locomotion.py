"""Carries a guard from cell to cell."""

from enum import Enum, auto

from bamf.geometry import Cell, sign
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.events import Event, GuardStepped
from bamf.sim.pathfinding import cells_crossed
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Guard


class Walk(Enum):
    ON_THE_WAY = auto()
    ARRIVED = auto()
    SHUT_OUT = auto()


class Locomotion:
    """One tick's walking, for all guards. It notes the doors that they open on their way."""

    def __init__(self, runtime: LevelRuntime, shut: int, events: list[Event]) -> None:
        self._runtime, self._shut, self._events = runtime, shut, events
        self.doors_opened: set[int] = set()

    def walk(self, index: int, guard: Guard, goal: Cell, speed: int) -> tuple[Guard, Walk]:
        paths = self._runtime.pathfinder
        if guard.from_cell != guard.to_cell:
            if guard.from_cell.row == guard.to_cell.row and (paths.steps(guard.from_cell, goal) or 0) < (
                paths.steps(guard.to_cell, goal) or 0
            ):
                guard = guard._replace(from_cell=guard.to_cell, to_cell=guard.from_cell)
            return self._advance(index, guard, speed), Walk.ON_THE_WAY
        to_cell = paths.next_cell(guard.from_cell, goal, guard.facing)
        if to_cell == guard.from_cell:
            return guard, Walk.ARRIVED
        doors = self._doors_between(guard.from_cell, to_cell)
        if any(has(self._shut, door) and self._runtime.level.doors[door].kind == "shutter" for door in doors):
            return guard, Walk.SHUT_OUT
        self.doors_opened.update(door for door in doors if has(self._shut, door))
        if any(has(self._shut, door) for door in doors):
            facing = sign(to_cell.column - guard.from_cell.column) or guard.facing
            return guard._replace(facing=facing, pause=tuning.DOOR_PAUSE), Walk.ON_THE_WAY
        return self._advance(index, guard._replace(to_cell=to_cell), speed), Walk.ON_THE_WAY

    def stand(self, index: int, guard: Guard) -> Guard:
        """Stop, but not half-way up a step."""
        on_a_step = guard.from_cell.row != guard.to_cell.row and guard.from_cell.column != guard.to_cell.column
        return self._advance(index, guard, tuning.GUARD_HURRY)._replace(facing=guard.facing) if on_a_step else guard

    def _doors_between(self, from_cell: Cell, to_cell: Cell) -> list[int]:
        door_at = self._runtime.door_at
        return [door_at[cell] for cell in cells_crossed(from_cell, to_cell) if cell in door_at]

    def _advance(self, index: int, guard: Guard, speed: int) -> Guard:
        """He rises before he crosses and crosses before he sinks, so he never clips a step."""
        x, y = guard.to_cell.foot
        if y < guard.y or x == guard.x:
            climb = speed if guard.from_cell.column == guard.to_cell.column else tuning.GUARD_STEP_UP
            guard = guard._replace(y=guard.y + max(-climb, min(y - guard.y, climb)))
        else:
            guard = guard._replace(x=guard.x + max(-speed, min(x - guard.x, speed)), facing=sign(x - guard.x))
        if (guard.x, guard.y) != (x, y):
            return guard
        self._events.append(GuardStepped((x, y), index))
        return guard._replace(from_cell=guard.to_cell)
