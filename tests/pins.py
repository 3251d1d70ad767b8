"""The pinned runs, whose hashes guard the revision of the rules.

The runs are the campaign's replays and those in pinned/runs.toml. After editing one of them or its level, or after
raising `REVISION` in bamf/sim/tuning.py, write pinned/pins.json again:

    uv run python tests/pins.py

The command refuses to change the hash of an unedited run unless `REVISION` was raised.
"""

import hashlib
import json
import re
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

from helpers.campaign import released_level

from bamf.data import LEVELS
from bamf.level import parse_level
from bamf.replay.format import parse_replay
from bamf.replay.playback import play_back, summary
from bamf.replay.trace import trace_line
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.textfile import read_text

FOLDER = Path(__file__).parent / "pinned"
PINS = FOLDER / "pins.json"
COMMAND = "`uv run python tests/pins.py`"
RULES_CHANGED = "the rules changed: raise REVISION in bamf/sim/tuning.py, or undo the change"


class Run(NamedTuple):
    """A pinned run, as the text of its level and the text of its replay."""

    level: str
    replay: str


def campaign_runs():
    return {
        path.stem: Run(read_text(LEVELS / f"{path.stem.split('.')[0]}.bamf"), read_text(path))
        for path in sorted(LEVELS.glob("*.replay"))
    }


def short_runs():
    runs = {}
    for place, table in tomllib.loads(read_text(FOLDER / "runs.toml")).items():
        level = table.get("level") or read_text(released_level(place))
        for name, actions in table["runs"].items():
            runs[f"{place}/{name}"] = Run(level, "bamf-replay 1\n" + re.sub(r";\s*", "\n", actions))
    return runs


def play(run):
    """Return the level's runtime and an iterator of the state after each tick."""
    runtime = LevelRuntime(parse_level(run.level))
    return runtime, play_back(runtime, parse_replay(run.replay))


def hashed_values(runtime, states):
    """Yield a fixed list of values from each line of the trace, and then the values in the summary."""
    for state in states:
        line = trace_line(state, events=())
        guards = [[guard["x"], guard["y"], guard["state"]] for guard in line["guards"]]
        yield [*(line[key] for key in ("tick", "status", "x", "y", "vx", "vy", "light")), guards]
    # Only the cause of death and the numbers count, so that the summary can be reworded.
    yield re.findall(r"\(\w+\)|\d+", summary(runtime, state))


def pin_of(run, runtime, states):
    """Hash the run's text and its play. A replay's headers and comments do not play, so they are left out."""
    actions = re.findall(r"(?m)^\s*(\d.*)", run.replay)
    return {"text": _hash([run.level, actions]), "play": _hash(list(hashed_values(runtime, states)))}


def read_pins(path=PINS):
    return json.loads(read_text(path))


def fault(pins, name, pin):
    """Say what to do if a run's pin is not the stored one, or return None if it is."""
    stored = pins["runs"].get(name)
    if pins["revision"] > tuning.REVISION:
        return f"REVISION went down from {pins['revision']} to {tuning.REVISION}: put it back"
    if pins["revision"] < tuning.REVISION:
        return f"REVISION was raised: pin the runs again with {COMMAND}"
    if stored is None:
        return f"this run is new: pin it with {COMMAND}"
    if pin["text"] != stored["text"]:
        return f"this level or replay was edited: pin it again with {COMMAND}"
    return RULES_CHANGED if pin["play"] != stored["play"] else None


def write_pins(runs, path=PINS):
    """Pin the runs, or exit with the file untouched if that would hide a change to the rules."""
    pins = read_pins(path)
    if pins["revision"] > tuning.REVISION:
        sys.exit(f"Nothing was pinned, because REVISION went down from {pins['revision']} to {tuning.REVISION}.")
    fresh = {name: pin_of(run, *play(run)) for name, run in runs.items()}
    if changed := [name for name, pin in fresh.items() if fault(pins, name, pin) == RULES_CHANGED]:
        sys.exit(f"These unedited runs play differently: {', '.join(changed)}.\nNothing was pinned; {RULES_CHANGED}.")
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(pin)}" for name, pin in sorted(fresh.items()))
    path.write_text(f'{{"revision": {tuning.REVISION}, "runs": {{\n{lines}\n}}}}\n', encoding="utf-8", newline="\n")
    print(f"Pinned {len(fresh)} runs for revision {tuning.REVISION}.")


def _hash(values):
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]


if __name__ == "__main__":
    write_pins(campaign_runs() | short_runs())
