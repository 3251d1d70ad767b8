"""The timeline plays the level by the real rules, so that any moment of it can be shown."""

from collections.abc import Iterator
from time import perf_counter

from bamf.render.frame import RenderFrame
from bamf.replay.format import Replay
from bamf.replay.playback import play_back
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, State
from bamf.sim.step import act, unlit_first_state

_UNDISTURBED_TICKS = tuning.ticks(60)
_SECONDS_PER_FRAME = 0.025  # A long jump takes several frames, so that the window still answers.


class Timeline:
    """The first minute of a level in which the guards notice nothing or, given a `replay`, the whole of that.

    With no replay, the level may begin at a `stage` of its lockdown.
    """

    def __init__(self, runtime: LevelRuntime, replay: Replay | None = None, stage: int = 0) -> None:
        self.runtime, self.replay, self.stage = runtime, replay, stage
        self.length = replay.length if replay else _UNDISTURBED_TICKS
        self.is_playing = False
        self._position = 0.0  # in ticks
        first = unlit_first_state(runtime)
        if stage:
            first = first._replace(lockdown=first.lockdown._replace(stage=stage))
            first = first._replace(devices=first.devices._replace(shut=runtime.shut_by_wires(first)))
        self._states = [first]
        self._to_come = play_back(runtime, replay) if replay else _undisturbed(runtime, first)
        self.frame = self.first_frame = RenderFrame(runtime, first)

    @property
    def tick(self) -> int:
        """Return the tick that has been asked for, which `frame` may not have reached yet."""
        return int(self._position)

    @property
    def is_moving(self) -> bool:
        return self.is_playing or self.frame.state.tick != self.tick

    def seek(self, tick: float) -> None:
        self._position, self.is_playing = max(0, min(tick, self.length)), False

    def toggle_playing(self) -> None:
        self.is_playing = not self.is_playing
        if self.tick == self.length:
            self._position = 0

    def update(self, seconds: float) -> None:
        """Let time pass, and bring `frame` as near to the tick as one frame's share of work allows."""
        if self.is_playing:
            self._position = min(self._position + min(seconds, 0.1) * tuning.TICKS_PER_SECOND, self.length)
            self.is_playing = self._position < self.length
        deadline = perf_counter() + _SECONDS_PER_FRAME
        while len(self._states) <= self.tick and perf_counter() < deadline:
            if state := next(self._to_come, None):
                self._states.append(state)
            else:
                self._position = self.length = len(self._states) - 1
        state = self._states[min(self.tick, len(self._states) - 1)]
        if state is not self.frame.state:
            self.frame = RenderFrame(self.runtime, state)


def _undisturbed(runtime: LevelRuntime, state: State) -> Iterator[State]:
    while True:
        state = act(runtime, state, Command(), [])
        yield state
