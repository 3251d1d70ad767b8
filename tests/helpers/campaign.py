"""These functions play the campaign's replays, each once for all the tests that need it.

Mark such a test `early`, so that they all run in one process.
"""

from functools import cache
from gc import freeze

import pytest

from bamf.data import ASSETS, LEVELS
from bamf.level import load_level
from bamf.replay.format import parse_replay
from bamf.replay.playback import play_with_events
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state, step
from bamf.textfile import read_text

HEISTS = "customs", "gasworks", "museum", "gaol", "opera", "mint", "observatory"
ROUTES = sorted(path.stem for path in LEVELS.glob("*.replay"))
UNSEEN_ROUTES = [route for route in ROUTES if not route.endswith(".loud")]


def routes_of(name):
    """Return the names of a level's unseen replays, such as `museum` and `museum.other`."""
    return [route for route in UNSEEN_ROUTES if route.split(".")[0] == name]


def released_level(name):
    """Return the path of a level as Bamf 0.2 shipped it, for a test that needs a large level which never changes."""
    [path] = (ASSETS / "released").glob(f"{name}.*.bamf")
    return path


@cache
def shipped_runtime(name):
    return LevelRuntime(load_level(LEVELS / f"{name}.bamf"))


@cache
def _ticks(route):
    """Return a replay's level runtime, its commands, and the state and events at the start and after each command."""
    runtime, replay = shipped_runtime(route.split(".")[0]), parse_replay(read_text(LEVELS / f"{route}.replay"))
    ticks = [(first_state(runtime), []), *play_with_events(runtime, replay, warn=pytest.fail)]
    freeze()  # Each later collection would walk all these states.
    return runtime, list(replay.commands())[: len(ticks) - 1], *zip(*ticks, strict=True)


def played(route):
    """Return a replay's level runtime, its commands, and the state before each command and after the last."""
    return _ticks(route)[:3]


def remembering_step(route):
    """Return a stand-in for `step` that looks up the ticks of this replay, and simulates any others."""
    _, commands, states, events = _ticks(route)

    def remembered(runtime, state, command):
        tick = state.tick
        if tick < len(commands) and (state, command) == (states[tick], commands[tick]):
            return states[tick + 1], events[tick + 1]
        return step(runtime, state, command)

    return remembered
