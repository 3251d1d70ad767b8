"""One instant as the screen shows it: a state, with its bodies part-way back to the tick before."""

from bamf.geometry import Cell, Point
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State


class RenderFrame:
    def __init__(self, runtime: LevelRuntime, state: State, before: State | None = None, share: float = 1) -> None:
        """`share` is how far time has come from `before` to `state`."""
        self.runtime, self.level, self.state = runtime, runtime.level, state
        self.terrain = runtime.terrain(state.devices)
        self.before = before if before and before.tick == state.tick - 1 else state
        self._share = share
        self.active_checkpoints: frozenset[Cell] = frozenset()
        self.seconds = (state.tick - 1 + share) / tuning.TICKS_PER_SECOND
        thief, was = state.thief, self.before.thief
        teleported = state.tally.teleports != self.before.tally.teleports
        x, y = (thief.x, thief.y) if teleported else self.between((was.x, was.y), (thief.x, thief.y))
        # Cutting a corner between two ticks can pass through a wall, from where nothing would be in sight.
        eased = thief._replace(x=x, y=y)
        self.thief = thief if self.terrain.solid.overlaps(eased.box) else eased

    def between(self, was: Point, now: Point) -> Point:
        return round(was[0] + (now[0] - was[0]) * self._share), round(was[1] + (now[1] - was[1]) * self._share)

    def guard_feet(self, index: int) -> Point:
        was, now = self.before.guards[index], self.state.guards[index]
        return self.between((was.x, was.y), (now.x, now.y))

    def sees(self, point: Point) -> bool:
        return self.terrain.can_see(self.thief.eye, point)
