"""A run in progress: one timeline, which rewinding and retrying cut back, so it always records as one clean replay."""

from collections import deque
from enum import StrEnum, auto

from bamf.geometry import TILE, Cell
from bamf.replay.format import Replay
from bamf.replay.playback import outcome_digest, setting_digests
from bamf.sim import tuning
from bamf.sim.events import Event
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Command, Stance, State, Status, Thief
from bamf.sim.step import first_state, step

# Rewinding keeps a state this often, and plays forward from it to reach the ticks between.
KEYFRAME = 20
REWIND_LIMIT = tuning.ticks(120)

_MOST_CHECKPOINTS = 32
_CHECKPOINT_REACH = 2 * TILE
_AUTOMATIC_AFTER = tuning.ticks(20)
# A checkpoint is only used if a thief who does nothing stays unnoticed there for this long.
_GRACE = tuning.ticks(1.5)
_DROP_IN_RANGE = range(-12, 13)  # tiles


class RetryMode(StrEnum):
    CHECKPOINTS = auto()
    REWIND = auto()
    IRONMAN = auto()


class Run:
    def __init__(
        self, runtime: LevelRuntime, mode: RetryMode = RetryMode.CHECKPOINTS, thief: Thief | None = None
    ) -> None:
        self.runtime, self.mode = runtime, mode
        self._origin = self._first = self.state = first_state(runtime)
        self._changes: dict[int, Command] = {}
        self._keyframes = deque([self._first], maxlen=REWIND_LIMIT // KEYFRAME + 1)
        self._recent: list[State] = []  # those since the last keyframe, once rewinding has needed them
        self._checkpoints: deque[State] = deque(maxlen=_MOST_CHECKPOINTS)
        self._flags_visited: frozenset[Cell] = frozenset()  # those that he has been near since the last checkpoint
        self._was_on_it = False
        self._came_back_to: int | None = None
        if thief:
            self._drop_in(thief)

    @property
    def is_from_the_start(self) -> bool:
        """Otherwise no replay could reproduce it."""
        return self._origin is self._first

    @property
    def has_input(self) -> bool:
        return bool(self._changes)

    @property
    def checkpoints(self) -> tuple[State, ...]:
        """The states that retrying can go back to, the earliest first."""
        return tuple(self._checkpoints)

    @checkpoints.setter
    def checkpoints(self, states: tuple[State, ...]) -> None:
        self._checkpoints = deque(states, _MOST_CHECKPOINTS)

    @property
    def checkpoint_tick(self) -> int:
        return self._checkpoints[-1].tick if self._checkpoints else 0

    @property
    def active_checkpoints(self) -> frozenset[Cell]:
        """Those that a retry would come back to."""
        return checkpoints_near(self.runtime, self._checkpoints[-1]) if self._checkpoints else frozenset()

    def advance(self, command: Command) -> list[Event]:
        if self.state.status != Status.PLAYING:
            return []
        if command != Command(self.state.held):
            self._changes[self.state.tick] = command
        self.state, events = step(self.runtime, self.state, command)
        self._recent.clear()
        # Both ways back are kept up, so that the mode can change in mid-run.
        if self.state.tick % KEYFRAME == 0:
            self._keyframes.append(self.state)
        self._consider_checkpoint()
        return events

    def rewind(self, ticks: int) -> None:
        """Run time back, but no further than REWIND_LIMIT from the furthest that it has been."""
        tick = max(self.state.tick - ticks, self._keyframes[0].tick)
        self._forget_after(tick)
        self._recent = self._recent or [self._keyframes[-1]]
        while (last := self._recent[-1]).tick < tick:
            self._recent.append(step(self.runtime, last, self._changes.get(last.tick, Command(last.held)))[0])
        self._cut_back_to(self._recent[tick - self._recent[0].tick])

    def retry(self) -> None:
        """Go back to the last checkpoint that is no trap. Straight after a retry, go one further back."""
        if self.mode == RetryMode.IRONMAN:
            self._checkpoints.clear()
        just_back = self._came_back_to == self.checkpoint_tick and self.state.tick - self.checkpoint_tick < _GRACE
        at_once = just_back and not self.state.death
        if self._checkpoints and at_once:
            self._checkpoints.pop()
        while self._checkpoints and not self._is_safe(self._checkpoints[-1]):
            self._checkpoints.pop()
        if self._checkpoints:
            self._forget_after(self.checkpoint_tick)
            self._keyframes = self._keyframes or deque([self._checkpoints[-1]], self._keyframes.maxlen)
            self._cut_back_to(self._checkpoints[-1])
            self._flags_visited, self._was_on_it = checkpoints_near(self.runtime, self.state), True
        else:
            self._begin_at(self._first if at_once else self._origin)
        self._came_back_to = self.checkpoint_tick

    def restart(self) -> None:
        self._begin_at(self._first)

    def skip_to(self, checkpoint: State, replay: Replay) -> None:
        """Act as if the replay had been played as far as one of its checkpoints."""
        self._changes = {tick: command for tick, command in sorted(replay.changes.items()) if tick < checkpoint.tick}
        self._keyframes = deque([checkpoint], self._keyframes.maxlen)
        self.state = checkpoint

    def replay(self) -> Replay:
        # A replay is at least one tick long.
        state = self.state if self.state.tick else step(self.runtime, self.state, Command())[0]
        digests = setting_digests(self.runtime.level) | outcome_digest(state)
        return Replay(dict(self._changes), state.tick, digests, self.runtime.level.text)

    def replay_to_crash(self) -> Replay:
        """With the tick that was under way, and without running the rules again."""
        return Replay(
            dict(self._changes), self.state.tick + 1, setting_digests(self.runtime.level), self.runtime.level.text
        )

    def _begin_at(self, state: State) -> None:
        self._origin, self._flags_visited = state, frozenset()
        self._checkpoints.clear()
        self._keyframes.clear()
        self._keyframes.append(state)
        self._recent.clear()
        self._cut_back_to(state)

    def _drop_in(self, thief: Thief) -> None:
        """Begin where he is, or as near as he fits. With no room near, the run begins at the start."""
        terrain = self.runtime.terrain(self.state.devices)
        fresh = Thief(thief.x, thief.y, thief.facing, thief.vx, thief.vy, crouched=thief.crouched)
        shifts = [(dx * TILE, dy * TILE) for dx in _DROP_IN_RANGE for dy in _DROP_IN_RANGE]
        for dx, dy in sorted(shifts, key=lambda shift: (abs(shift[0]) + abs(shift[1]), shift[1])):
            if thief.y + dy <= self.runtime.level.height * TILE and terrain.fits(fresh.box.moved(dx, dy)):
                return self._begin_at(first_state(self.runtime, fresh._replace(x=thief.x + dx, y=thief.y + dy)))
        return None

    def _forget_after(self, tick: int) -> None:
        while self._keyframes and self._keyframes[-1].tick > tick:
            self._keyframes.pop()
            self._recent.clear()
        while self.checkpoint_tick > tick:
            self._checkpoints.pop()

    def _cut_back_to(self, state: State) -> None:
        self.state = state
        while self._changes and next(reversed(self._changes)) >= state.tick:
            self._changes.popitem()

    def _consider_checkpoint(self) -> None:
        """Each visit to a checkpoint counts once. Away from them, one is taken anyway when it has been a while."""
        state = self.state
        touching = checkpoints_near(self.runtime, state)
        self._flags_visited &= touching
        # The pennant's own cell is the safest, so reaching it moves the checkpoint that coming near it took.
        is_on_it = not touching.isdisjoint(state.thief.box.cells())
        moves = bool(self._flags_visited) and is_on_it and not self._was_on_it
        due = moves or (touching and not self._flags_visited) or state.tick - self.checkpoint_tick >= _AUTOMATIC_AFTER
        if due and state.thief.stance == Stance.STANDING and state.status == Status.PLAYING and _is_unnoticed(state):
            if moves and self._checkpoints:
                self._checkpoints.pop()
            self._checkpoints.append(state)
            self._flags_visited, self._was_on_it = touching, is_on_it

    def _is_safe(self, state: State) -> bool:
        for _ in range(_GRACE):
            state, _ = step(self.runtime, state, Command())
            if state.death or not _is_unnoticed(state):
                return False
        return state.thief.stance == Stance.STANDING


def checkpoints_near(runtime: LevelRuntime, state: State) -> frozenset[Cell]:
    """Near is enough, since a thief who teleports does not pass through the places between."""
    near = runtime.checkpoints.intersection(state.thief.box.grown(_CHECKPOINT_REACH, TILE).cells())
    return frozenset(cell for cell in near if runtime.terrain(state.devices).can_see(state.thief.eye, cell.centre))


def _is_unnoticed(state: State) -> bool:
    """Say whether no alarm is sounding, and no guard or camera has begun to notice the thief."""
    guards = any(guard.alert_state == AlertState.ALERT or guard.detection.meter for guard in state.guards)
    return not (state.alarm or guards or any(camera_state.meter for camera_state in state.cameras))
