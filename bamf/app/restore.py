"""These functions bring a saved run back by playing its replay, from a late checkpoint where that is possible."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

import msgspec

from bamf.replay.format import Replay
from bamf.replay.playback import mismatches, version_digests
from bamf.replay.timeline import Run
from bamf.saves.runs import SavedRun
from bamf.sim import tuning
from bamf.sim.state import State, digest

# At least this much of a restored run is played again, and so can be rewound.
_MIN_REPLAYED = tuning.ticks(30)
_REPORT_EVERY = 0.1  # seconds

# A progress callback is told what fraction of some long work is done, and returns False to cancel the work.
ProgressCallback = Callable[[float], bool]


def restore(run: Run, replay: Replay, saved: SavedRun, on_progress: ProgressCallback) -> bool:
    """Play a new run up to where a saved one was left, with the same checkpoints. Return False if cancelled."""
    checkpoints: tuple[State, ...] = ()
    with suppress(msgspec.DecodeError):
        states = msgspec.json.decode(saved.checkpoints[0], type=tuple[State, ...])
        if digest(states) == saved.checkpoints[1] and not mismatches(replay, version_digests(run.runtime.level)):
            checkpoints = states
    if early := [state for state in checkpoints if state.tick <= replay.length - _MIN_REPLAYED]:
        run.skip_to(early[-1], replay)
    if not play_through(run, replay, on_progress):
        return False
    run.checkpoints = checkpoints or run.checkpoints
    return True


def play_through(run: Run, replay: Replay, on_progress: ProgressCallback) -> bool:
    """Advance a run by the rest of a replay's commands. Return False if that was cancelled."""
    reported = time.monotonic()
    first = run.state.tick
    for command in islice(replay.commands(), first, None):
        run.advance(command)
        if time.monotonic() > reported + _REPORT_EVERY:
            if not on_progress((run.state.tick - first) / (replay.length - first)):
                return False
            reported = time.monotonic()
    return True
