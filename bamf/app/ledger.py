"""Between runs and saves: keeps a win or an unfinished run, and brings one back."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bamf.level import Level
from bamf.render.blueprint import Blueprint
from bamf.saves.progress import Record, Unfinished
from bamf.saves.saves import Saves
from bamf.sim import tuning
from bamf.sim.objectives import medals
from bamf.sim.playback import mismatches, setting_digests
from bamf.sim.replay import Replay, format_replay, parse_replay
from bamf.sim.run import Run
from bamf.sim.state import State, digest
from bamf.textfile import BadFileError

# An ironman run's unfinished level is kept under this name, apart from practice on the same level.
IRONMAN = "ironman"

_REPORT_EVERY = 0.1  # seconds
# At least this much of a resumed run can be rewound or retried.
_PLAYED_AGAIN = tuning.ticks(30)


class Win(NamedTuple):
    record: Record
    earlier: Record | None
    sets_a_time: bool


def keep_win(saves: Saves, name: str, run: Run, is_current: bool) -> Win:
    """A run that was dropped in part-way, as after a reload, earns nothing. `is_current` is of its level's text."""
    replay, earned = run.replay(), frozenset(medal for medal, won in medals(run.stage, run.state).items() if won)
    version, earlier = f"{replay.digests['level']} {replay.digests['rules']}", saves.progress.records.get(name)
    record = Record(version, run.state.tick, format_replay(replay), earned)
    if run.is_from_the_start:
        saves.change_progress(lambda progress: progress.with_record(name, record, is_current))
    return Win(record, earlier, run.is_from_the_start and saves.progress.records[name].version == version)


def keep_unfinished(saves: Saves, slot: str, name: str, level_text: str, run: Run, blueprint: Blueprint) -> None:
    if not run.is_from_the_start or run.state.won:
        return
    kept = None
    if run.has_input:
        on_the_way = run.checkpoint_before(run.state.tick - _PLAYED_AGAIN)
        shortcut = (msgspec.json.encode(on_the_way).decode(), digest(on_the_way)) if on_the_way else ("", "")
        replay = format_replay(run.replay())
        kept = Unfinished(name=name, level=level_text, replay=replay, seen=blueprint.pack(), shortcut=shortcut)
    saves.keep_unfinished(slot, kept)


def note_last_played(saves: Saves, name: str) -> None:
    saves.change_progress(lambda progress: replace(progress, last_played=name))


def best_replay(saves: Saves, name: str, level: Level) -> Replay | None:
    """None unless there is one that fits the level and the rules as they are now."""
    record = saves.progress.records.get(name)
    try:
        replay = parse_replay(record.replay) if record else None
    except BadFileError:
        return None
    return replay if replay and setting_digests(level).items() <= replay.digests.items() else None


def retrace(run: Run, replay: Replay, shortcut: tuple[str, str], report: Callable[[float], bool]) -> bool:
    """Play up to where the run was left. `report` hears of progress, and both say whether the player is still there."""
    with suppress(msgspec.DecodeError):
        state = msgspec.json.decode(shortcut[0], type=State)
        if digest(state) == shortcut[1] and not mismatches(replay, setting_digests(run.stage.level)):
            run.skip_to(state, replay)
    reported, first = time.monotonic(), run.state.tick
    for command in islice(replay.commands(), first, None):
        run.advance(command)
        if time.monotonic() > reported + _REPORT_EVERY:
            if not report((run.state.tick - first) / (replay.length - first)):
                return False
            reported = time.monotonic()
    return True
