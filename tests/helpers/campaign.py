"""These functions play the campaign's replays, each once for all the tests that need it."""

from functools import cache

import pytest

from bamf.data import LEVELS
from bamf.level import load_level
from bamf.replay.format import parse_replay
from bamf.replay.playback import play_back
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state
from bamf.textfile import read_text

ROUTES = sorted(path.stem for path in LEVELS.glob("*.replay"))


def routes_of(name):
    """Return the names of a level's replays, such as `museum` and `museum.other`."""
    return [route for route in ROUTES if route.split(".")[0] == name]


@cache
def shipped_runtime(name):
    return LevelRuntime(load_level(LEVELS / f"{name}.bamf"))


@cache
def played(route):
    """Return a replay's level runtime, its commands, and the state before each command and after the last."""
    runtime, replay = shipped_runtime(route.split(".")[0]), parse_replay(read_text(LEVELS / f"{route}.replay"))
    states = [first_state(runtime), *play_back(runtime, replay, warn=pytest.fail)]
    return runtime, list(replay.commands())[: len(states) - 1], states
