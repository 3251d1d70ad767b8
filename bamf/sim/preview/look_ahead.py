"""Plays the guards a short way ahead for a preview, at a cost that does not grow with the level or the flight."""

from collections.abc import Sequence

from bamf.geometry import Point, square_distance
from bamf.sim import tuning
from bamf.sim.events import Event
from bamf.sim.guards.perception import could_be_seen, perceive
from bamf.sim.light import light_on, scene_of
from bamf.sim.preview.guard_range import LOOK_AHEAD, could_reach_a_plate
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.state import OUT_OF_ACTION, AlertState, Command, DeathCause, Guard, State, Status
from bamf.sim.step import act, step

_MOST_GUARDS = 4
_LIGHT_EVERY = 4  # ticks
_PATH_STEP = 4  # A guard's distance is measured to every so many points of a path.


def with_nearest_guards(runtime: LevelRuntime, state: State, path: Sequence[Point]) -> State:
    """Return the state with only a few guards on duty: those on an errand, and then those within a shout of a path."""
    points = path[::-_PATH_STEP] or [state.thief.feet]

    def remoteness(guard: Guard) -> int:
        if guard.report or (guard.investigation and guard.investigation.chore):
            return 0
        return min(square_distance((guard.x, guard.y), point) for point in points)

    ranked = sorted(
        (remoteness(guard), index) for index, guard in enumerate(state.guards) if guard.alert_state not in OUT_OF_ACTION
    )
    guards = list(state.guards)
    for rank, (square, index) in enumerate(ranked):
        is_remote = rank >= _MOST_GUARDS or square > tuning.SHOUT_NOISE * tuning.SHOUT_NOISE
        if is_remote and not could_reach_a_plate(runtime, state, guards[index], LOOK_AHEAD):
            guards[index] = guards[index]._replace(alert_state=AlertState.RESERVE, torch=False)
    return state._replace(guards=tuple(guards))


@runtime_cache(maxsize=1)  # The cursor reads the arrival from the same tick that the look-ahead starts with.
def whole_tick(runtime: LevelRuntime, state: State, command: Command) -> tuple[State, list[Event]]:
    """Return what `step` does, for a tick that may never be played."""
    return step(runtime, state, command)


class LookAhead:
    """Runs one whole tick, and then cheap ones with only the guards near a path.

    In those, the light is read only now and then, and only while somebody has the thief in view. Its bounced
    part stays as it was in the first tick, since working that out for other places and scenes would cost whole frames.
    """

    def __init__(self, runtime: LevelRuntime, state: State, path: Sequence[Point]) -> None:
        self._start, self._path = state.tick, path
        self._off_duty: dict[int, Guard] = {}
        self._scene, self._bounced = scene_of(runtime, state), 0
        self._next_reading = state.tick + 1 + _LIGHT_EVERY
        # With no lockdown to begin and no trap to bar, an alarm only calls guards, and hardly moves one in time.
        level = runtime.level
        self._alarm_matters = bool(level.lockdown) or any(each.wires and not each.time for each in level.objectives)

    def step(self, runtime: LevelRuntime, state: State, command: Command) -> tuple[State, list[Event]]:
        """Run a tick in which no shot kills. A shot is no part of a landing, and would give a hidden guard away."""
        play = self._first_tick if state.tick == self._start else self._cheap_tick
        state, events = play(runtime, state, command)
        return state._replace(death=None) if state.death and state.death.cause == DeathCause.SHOT else state, events

    def with_every_guard(self, state: State) -> State:
        """Return a state of the look-ahead with the distant guards back on duty, as they were."""
        return state._replace(guards=tuple(self._off_duty.get(i, guard) for i, guard in enumerate(state.guards)))

    def _first_tick(self, runtime: LevelRuntime, state: State, command: Command) -> tuple[State, list[Event]]:
        """Run a whole tick, note its bounced light, and then take the distant guards off duty."""
        after, events = whole_tick(runtime, state, command)
        if runtime.level.bounce:
            self._scene = scene_of(runtime, after)
            self._bounced = after.light - light_on(runtime, self._scene, after.thief.box, direct_only=True)
        near = with_nearest_guards(runtime, after, self._path)
        self._off_duty = {index: guard for index, guard in enumerate(after.guards) if guard is not near.guards[index]}
        return near if self._alarm_matters else near._replace(cameras=()), events

    def _cheap_tick(self, runtime: LevelRuntime, state: State, command: Command) -> tuple[State, list[Event]]:
        events: list[Event] = []
        state = act(runtime, state, command, events)
        if state.status != Status.PLAYING:
            return state, events
        if state.tick >= self._next_reading and could_be_seen(runtime, state):
            self._next_reading = state.tick + _LIGHT_EVERY
            scene = scene_of(runtime, state)
            self._scene = self._scene if runtime.level.bounce else scene
            state = state._replace(light=light_on(runtime, scene, state.thief.box, direct_only=True) + self._bounced)
        return perceive(runtime, state, self._scene, events), events
