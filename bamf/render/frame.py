"""The instant that a frame shows, which usually lies between two ticks."""

from bamf.geometry import Cell, Point
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.sight import Sight
from bamf.sim.state import State


class RenderFrame:
    """A state, with its bodies interpolated from the tick before, as is usual with a fixed timestep."""

    def __init__(self, runtime: LevelRuntime, state: State, before: State | None = None, alpha: float = 1) -> None:
        """`alpha` is how far time has come from `before` to `state`, from 0 to 1."""
        self.runtime = runtime
        self.level = runtime.level
        self.state = state
        self.terrain = runtime.terrain(state.devices)
        self.before = before if before and before.tick == state.tick - 1 else state
        self._alpha = alpha
        self.active_checkpoints: frozenset[Cell] = frozenset()
        self.seconds = (state.tick - 1 + alpha) / tuning.TICKS_PER_SECOND
        thief, was = state.thief, self.before.thief
        teleported = state.tally.teleports != self.before.tally.teleports
        x, y = (thief.x, thief.y) if teleported else self.interpolate((was.x, was.y), (thief.x, thief.y))
        # Cutting a corner between two ticks can pass through a wall, from where nothing would be in sight.
        interpolated = thief._replace(x=x, y=y)
        self.thief = thief if self.terrain.solid.overlaps(interpolated.box) else interpolated
        self.sight = Sight(self.thief, self.terrain)

    def interpolate(self, was: Point, now: Point) -> Point:
        """Return where a point is at this instant, given where it was on the last two ticks."""
        return round(was[0] + (now[0] - was[0]) * self._alpha), round(was[1] + (now[1] - was[1]) * self._alpha)

    def guard_feet(self, index: int) -> Point:
        was, now = self.before.guards[index], self.state.guards[index]
        return self.interpolate((was.x, was.y), (now.x, now.y))

    def sees(self, point: Point) -> bool:
        """Return whether the thief has a line of sight to the point."""
        return self.sight.can_see(point)
