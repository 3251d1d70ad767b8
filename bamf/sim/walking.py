"""Carries a guard from cell to cell."""

from enum import Enum, auto

from bamf.geometry import Cell
from bamf.sim import tuning
from bamf.sim.events import Event, Footstep
from bamf.sim.stage import Stage
from bamf.sim.state import Guard, has
from bamf.sim.terrain import sign


class Walk(Enum):
    ON_THE_WAY = auto()
    ARRIVED = auto()
    SHUT_OUT = auto()


class Footwork:
    """One tick's walking, for all guards. It notes the doors that they open on their way."""

    def __init__(self, stage: Stage, shut: int, events: list[Event]) -> None:
        self._stage, self._shut, self._events = stage, shut, events
        self.doors_opened: set[int] = set()

    def walk(self, guard: Guard, goal: Cell, speed: int) -> tuple[Guard, Walk]:
        paths = self._stage.paths
        if guard.came != guard.going:
            if guard.came.row == guard.going.row and (paths.steps(guard.came, goal) or 0) < (
                paths.steps(guard.going, goal) or 0
            ):
                guard = guard._replace(came=guard.going, going=guard.came)
            return self._advance(guard, speed), Walk.ON_THE_WAY
        going = paths.next_cell(guard.came, goal, guard.facing)
        if going == guard.came:
            return guard, Walk.ARRIVED
        doors = self._doors_between(guard.came, going)
        if any(has(self._shut, door) and self._stage.level.doors[door].kind == "shutter" for door in doors):
            return guard, Walk.SHUT_OUT
        self.doors_opened.update(door for door in doors if has(self._shut, door))
        if any(has(self._shut, door) for door in doors):
            facing = sign(going.column - guard.came.column) or guard.facing
            return guard._replace(facing=facing, pause=tuning.DOOR_PAUSE), Walk.ON_THE_WAY
        return self._advance(guard._replace(going=going), speed), Walk.ON_THE_WAY

    def stand(self, guard: Guard) -> Guard:
        """Stop, but not half-way up a step."""
        on_a_step = guard.came.row != guard.going.row and guard.came.column != guard.going.column
        return self._advance(guard, tuning.GUARD_HURRY)._replace(facing=guard.facing) if on_a_step else guard

    def _doors_between(self, came: Cell, going: Cell) -> list[int]:
        door_at = self._stage.door_at
        return [door_at[cell] for cell in cells_crossed(came, going) if cell in door_at]

    def _advance(self, guard: Guard, speed: int) -> Guard:
        """He rises before he crosses and crosses before he sinks, so he never clips a step."""
        x, y = guard.going.foot
        if y < guard.y or x == guard.x:
            climb = speed if guard.came.column == guard.going.column else tuning.GUARD_STEP_UP
            guard = guard._replace(y=guard.y + max(-climb, min(y - guard.y, climb)))
        else:
            guard = guard._replace(x=guard.x + max(-speed, min(x - guard.x, speed)), facing=sign(x - guard.x))
        if (guard.x, guard.y) != (x, y):
            return guard
        self._events.append(Footstep((x, y)))
        return guard._replace(came=guard.going)


def cells_crossed(came: Cell, going: Cell) -> list[Cell]:
    """The cells that a body passes through between two places to stand."""
    top = min(came.row, going.row) - 1
    return [Cell(column, row) for column, bottom in (came, going) for row in range(top, bottom + 1)]
