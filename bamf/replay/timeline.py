"""A run in progress, with its rewinding and checkpoints.

A run has one timeline, which going back cuts short, so it always records as one clean replay.
"""

from collections import deque
from enum import StrEnum, auto

from bamf.geometry import TILE, Cell, Point, within
from bamf.replay.format import Replay
from bamf.replay.playback import outcome_digest, version_digests
from bamf.sim import tuning
from bamf.sim.events import Event
from bamf.sim.navigation.pathfinding import Pathfinder
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.state import OUT_OF_ACTION, AlertState, Command, Guard, Stance, State, Status, Thief
from bamf.sim.step import first_state, step

# Rewinding keeps a state this often, and plays forward from it to reach the ticks between.
_KEYFRAME_INTERVAL = 20
REWIND_LIMIT = tuning.ticks(120)

_MAX_CHECKPOINTS = 32
_CHECKPOINT_REACH = 2 * TILE
_AUTO_CHECKPOINT_INTERVAL = tuning.ticks(20)
# A checkpoint is only used if a thief who does nothing stays unnoticed there for this long.
_GRACE_TICKS = tuning.ticks(1.5)
_SPAWN_OFFSETS = range(-12, 13)  # tiles


class RetryMode(StrEnum):
    """The ways in which a player can go back after a mistake. In ironman mode, the level starts again."""

    CHECKPOINTS = auto()
    REWIND = auto()
    IRONMAN = auto()


class Run:
    """One attempt at a level: its current state, the input so far, and the states that it can go back to.

    Given a `thief`, the run begins where that thief is and not at the level's start.
    """

    def __init__(
        self, runtime: LevelRuntime, mode: RetryMode = RetryMode.CHECKPOINTS, thief: Thief | None = None
    ) -> None:
        self.runtime = runtime
        self.mode = mode
        self.state = first_state(runtime)
        self._level_start = self.state
        self._origin = self.state  # the state in which this run began, which differs if it was given a thief
        self._changes: dict[int, Command] = {}
        self._keyframes = deque([self._level_start], maxlen=REWIND_LIMIT // _KEYFRAME_INTERVAL + 1)
        self._rewind_cache: list[State] = []  # the states since the last keyframe, once rewinding has needed them
        self._checkpoints: deque[State] = deque(maxlen=_MAX_CHECKPOINTS)
        # These are the checkpoint cells that the thief has stayed near since the last checkpoint was taken.
        self._visited_cells: frozenset[Cell] = frozenset()
        self._took_on_cell = False  # whether the last checkpoint was taken on its very cell
        self._last_retry_tick: int | None = None  # the tick that the last retry went back to
        if thief:
            self._begin_near(thief)

    @property
    def is_from_the_start(self) -> bool:
        """Whether the run began at the level's start. A replay cannot reproduce one that did not."""
        return self._origin is self._level_start

    @property
    def has_input(self) -> bool:
        return bool(self._changes)

    @property
    def checkpoints(self) -> tuple[State, ...]:
        """The states that retrying can go back to, the earliest first."""
        return tuple(self._checkpoints)

    @checkpoints.setter
    def checkpoints(self, states: tuple[State, ...]) -> None:
        self._checkpoints = deque(states, _MAX_CHECKPOINTS)

    @property
    def checkpoint_tick(self) -> int:
        return self._checkpoints[-1].tick if self._checkpoints else 0

    @property
    def active_checkpoints(self) -> frozenset[Cell]:
        """The cells of the checkpoints that a retry would come back to."""
        return checkpoints_near(self.runtime, self._checkpoints[-1]) if self._checkpoints else frozenset()

    def advance(self, command: Command) -> list[Event]:
        """Play and record one tick, and return its events. A run that has ended stays as it is."""
        if self.state.status != Status.PLAYING:
            return []
        if command != Command(self.state.held):
            self._changes[self.state.tick] = command
        self.state, events = step(self.runtime, self.state, command)
        self._rewind_cache.clear()
        # Keyframes and checkpoints are both kept, so that the mode can change in mid-run.
        if self.state.tick % _KEYFRAME_INTERVAL == 0:
            self._keyframes.append(self.state)
        self._update_checkpoints()
        return events

    def rewind(self, ticks: int) -> None:
        """Go back some ticks, but no further than `REWIND_LIMIT` from the furthest that the run has been."""
        tick = max(self.state.tick - ticks, self._keyframes[0].tick)
        self._forget_after(tick)
        self._rewind_cache = self._rewind_cache or [self._keyframes[-1]]
        state = self._rewind_cache[-1]
        while state.tick < tick:
            state, _ = step(self.runtime, state, self._changes.get(state.tick, Command(state.held)))
            self._rewind_cache.append(state)
        self._truncate_to(self._rewind_cache[tick - self._rewind_cache[0].tick])

    def retry(self) -> None:
        """Go back to the last checkpoint that is safe. Straight after a retry, go one further back."""
        if self.mode == RetryMode.IRONMAN:
            self._checkpoints.clear()
        just_retried = (
            self._last_retry_tick == self.checkpoint_tick and self.state.tick - self.checkpoint_tick < _GRACE_TICKS
        )
        is_repeat = just_retried and not self.state.death
        if self._checkpoints and is_repeat:
            self._checkpoints.pop()
        while self._checkpoints and not self._is_safe(self._checkpoints[-1]):
            self._checkpoints.pop()
        if self._checkpoints:
            self._forget_after(self.checkpoint_tick)
            self._keyframes = self._keyframes or deque([self._checkpoints[-1]], self._keyframes.maxlen)
            self._truncate_to(self._checkpoints[-1])
            self._visited_cells = checkpoints_near(self.runtime, self.state)
            self._took_on_cell = True
        else:
            self._begin_at(self._level_start if is_repeat else self._origin)
        self._last_retry_tick = self.checkpoint_tick

    def restart(self) -> None:
        """Go back to the level's start, even if the run began elsewhere."""
        self._begin_at(self._level_start)

    def skip_to(self, checkpoint: State, replay: Replay) -> None:
        """Act as if the replay had been played as far as one of its checkpoints."""
        self._changes = {tick: command for tick, command in sorted(replay.changes.items()) if tick < checkpoint.tick}
        self._keyframes = deque([checkpoint], self._keyframes.maxlen)
        self.state = checkpoint

    def replay(self) -> Replay:
        """Return the run so far as a recording."""
        # A replay is at least one tick long.
        state = self.state if self.state.tick else step(self.runtime, self.state, Command())[0]
        digests = version_digests(self.runtime.level) | outcome_digest(state)
        return Replay(dict(self._changes), state.tick, digests, self.runtime.level.text)

    def replay_to_crash(self) -> Replay:
        """Return a recording that includes the tick under way. It runs no rules, since they may crash again."""
        return Replay(
            dict(self._changes), self.state.tick + 1, version_digests(self.runtime.level), self.runtime.level.text
        )

    def _begin_at(self, state: State) -> None:
        self._origin = state
        self._visited_cells = frozenset()
        self._checkpoints.clear()
        self._keyframes.clear()
        self._keyframes.append(state)
        self._rewind_cache.clear()
        self._truncate_to(state)

    def _begin_near(self, thief: Thief) -> None:
        """Begin where the thief is, or as near as he fits. With no room nearby, the run begins at the start."""
        terrain = self.runtime.terrain(self.state.devices)
        fresh = Thief(thief.x, thief.y, thief.facing, thief.vx, thief.vy, crouched=thief.crouched)
        shifts = [(dx * TILE, dy * TILE) for dx in _SPAWN_OFFSETS for dy in _SPAWN_OFFSETS]
        for dx, dy in sorted(shifts, key=lambda shift: (abs(shift[0]) + abs(shift[1]), shift[1])):
            if thief.y + dy <= self.runtime.level.height * TILE and terrain.fits(fresh.box.moved(dx, dy)):
                self._begin_at(first_state(self.runtime, fresh._replace(x=thief.x + dx, y=thief.y + dy)))
                return

    def _forget_after(self, tick: int) -> None:
        """Drop the keyframes and checkpoints that are later than a tick."""
        while self._keyframes and self._keyframes[-1].tick > tick:
            self._keyframes.pop()
            self._rewind_cache.clear()
        while self.checkpoint_tick > tick:
            self._checkpoints.pop()

    def _truncate_to(self, state: State) -> None:
        """Make an earlier state the current one, and drop the input that came after it."""
        self.state = state
        while self._changes and next(reversed(self._changes)) >= state.tick:
            self._changes.popitem()

    def _update_checkpoints(self) -> None:
        """Take a checkpoint once for each visit to a checkpoint cell, or anywhere if none was taken for a while."""
        state = self.state
        near = checkpoints_near(self.runtime, state)
        self._visited_cells &= near
        # A checkpoint's own cell is the safest, so a state taken there replaces one that was taken nearby.
        is_on_cell = not near.isdisjoint(state.thief.box.cells())
        replaces_last = bool(self._visited_cells) and is_on_cell and not self._took_on_cell
        is_new_visit = bool(near) and not self._visited_cells
        is_overdue = state.tick - self.checkpoint_tick >= _AUTO_CHECKPOINT_INTERVAL
        due = replaces_last or is_new_visit or (is_overdue and _is_a_lull(state))
        if due and state.thief.has_footing and state.status == Status.PLAYING and _is_unnoticed(self.runtime, state):
            if replaces_last and self._checkpoints:
                self._checkpoints.pop()
            self._checkpoints.append(state)
            self._visited_cells = near
            self._took_on_cell = is_on_cell

    def _is_safe(self, state: State) -> bool:
        """Say whether a thief who does nothing from this state stays alive, unnoticed and on his feet."""
        for _ in range(_GRACE_TICKS):
            state, _ = step(self.runtime, state, Command())
            if state.death or not _is_unnoticed(self.runtime, state):
                return False
        return state.thief.stance == Stance.STANDING


def checkpoints_near(runtime: LevelRuntime, state: State) -> frozenset[Cell]:
    """Return the checkpoint cells that are near the thief and in his sight.

    Near is enough, since a thief who teleports does not pass through the places between.
    """
    near = runtime.checkpoints.intersection(state.thief.box.grown(_CHECKPOINT_REACH, TILE).cells())
    return frozenset(cell for cell in near if runtime.terrain(state.devices).can_see(state.thief.eye, cell.centre))


def _is_a_lull(state: State) -> bool:
    """Say whether the thief is working at nothing, and no guard is roused or about to be."""
    on_duty = (guard for guard in state.guards if guard.alert_state not in OUT_OF_ACTION)
    return not (state.thief.task or any(guard.alert_state != AlertState.CALM or guard.startle for guard in on_duty))


def _is_unnoticed(runtime: LevelRuntime, state: State) -> bool:
    """Say whether no alarm is sounding, no guard or camera is on to the thief, and no search is coming near him."""
    if state.alarm or any(camera.meter for camera in state.cameras) or any(map(_is_on_to_the_thief, state.guards)):
        return False
    return not any(_is_searching_near_the_thief(runtime, state, guard) for guard in state.guards)


def _is_on_to_the_thief(guard: Guard) -> bool:
    """Say whether a guard has begun to see the thief, or has news for a bell."""
    return guard.alert_state == AlertState.ALERT or bool(guard.detection.meter or guard.news or guard.report)


def _is_searching_near_the_thief(runtime: LevelRuntime, state: State, guard: Guard) -> bool:
    """Say whether a guard is a sentry who is searching near the thief, or whose way to a search leads near him.

    A search can reach the thief's hiding place long after the grace period, so a checkpoint in one could be a trap.
    """
    if not (guard.alert_state == AlertState.SEARCHING and guard.type.raises_alarm and guard.investigation):
        return False
    places = [guard.centre, guard.investigation.spot]
    if goal := guard.investigation.goal:
        pathfinder = runtime.pathfinders_now(state.devices)[guard.kind]
        places += _places_on_route(pathfinder, guard.to_cell, goal, guard.facing)
    centre, reach = state.thief.centre, guard.type.sight_range + guard.type.search_spread
    return any(within(place, centre, reach) for place in places)


@runtime_cache(maxsize=16)  # A thief who waits at a flag asks for the same routes on every tick.
def _places_on_route(pathfinder: Pathfinder, start: Cell, goal: Cell, facing: int) -> list[Point]:
    return [cell.centre for cell, _ in pathfinder.route(start, goal, facing)]
