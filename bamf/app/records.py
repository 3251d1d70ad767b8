"""These functions keep a win as a record, and find the records that belong to a level."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bamf.app.restore import ProgressCallback, play_through
from bamf.archive import is_file
from bamf.level import Level
from bamf.level.files import campaign_names, level_path
from bamf.level.parser.parse import parse_stored_level
from bamf.replay.format import Replay, format_replay, parse_replay
from bamf.replay.playback import mismatches, outcome_digest
from bamf.replay.timeline import Run
from bamf.saves.progress import Progress, Record
from bamf.saves.runs import SavedRun
from bamf.saves.saves import Saves
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.world.objectives import Medal, medals
from bamf.textfile import BadFileError


class Win(NamedTuple):
    """A win is the record of a won run, with the earlier records that the results page compares it with."""

    record: Record
    best_before: Record | None  # on the same version of the level
    on_other_version: Record | None
    is_recorded: bool


def record_win(saves: Saves, name: str, run: Run) -> Win:
    """Record a won run. One that began part-way, as after a reload, earns nothing."""
    earned = frozenset(medal for medal, won in medals(run.runtime, run.state).items() if won)
    record = _record_of(run, earned)
    progress = saves.progress
    if run.is_from_the_start:
        saves.change_progress(lambda progress: progress.with_records(name, [record]))
    others = progress.on_other_versions(name, record.level)
    return Win(record, progress.best(name, record.level), next(iter(others), None), run.is_from_the_start)


def read_recording(text: str, name: str, level: Level | None) -> tuple[Replay, Level]:
    """Return a stored recording and the level to play it on: `level` if that plays alike, or else its own copy.

    Raise `BadFileError` if it is damaged or has no copy.
    """
    replay = parse_replay(text)
    if level and replay.digests.get("level") == level.fingerprint:
        return replay, level
    return replay, parse_stored_level(replay.level_text, "the saved level", level_path(name).parent)


def adopt_records(saves: Saves, name: str, fingerprint: str) -> None:
    """Give one of the player's levels what was earned on it under another name.

    If the other file has gone and was last played as this level is now, the level was renamed and takes over all that
    the other had. Otherwise it gets only what belongs to its own fingerprint. Nothing passes from one pack to
    another, and a level outside a pack only copies from it.
    """
    if name in campaign_names():
        return
    alike = {other for other, records in saves.progress.records.items() if fingerprint in _fingerprints(records)}
    alike |= {run.name for run in saves.runs.values() if run.level == fingerprint}
    pack = saves.progress.pack_of(name)
    for other in sorted(alike - {name}):
        is_from_this_pack_or_none = saves.progress.pack_of(other) in (pack, None)
        if pack and not is_from_this_pack_or_none:
            continue
        records = saves.progress.records.get(other, ())
        runs = saves.runs_of(other)
        is_gone = is_from_this_pack_or_none and _is_gone(other)
        was_renamed = is_gone and _may_be_latest(fingerprint, records, runs)
        if was_renamed:
            saves.change_progress(partial(Progress.with_level_renamed, old=other, new=name))
        else:
            copy_records(saves, (record for record in records if record.level == fingerprint), name)
        for run_id, run in runs.items():
            if was_renamed or (is_gone and run.level == fingerprint):
                saves.change_run(run_id, partial(replace, name=name))


def copy_records(saves: Saves, records: Iterable[Record], name: str) -> None:
    """Add records to a level, unless it has them or better ones already."""
    copy = partial(Progress.with_records, name=name, added=tuple(records))
    if set(copy(saves.progress).records.get(name, ())) != set(saves.progress.records.get(name, ())):
        saves.change_progress(copy)


def verify_records(saves: Saves, name: str, level: Level, on_progress: ProgressCallback) -> None:
    """Make current any record from other rules, or of an unknown level, whose replay still wins in the same way."""
    fingerprint = level.fingerprint
    if saves.progress.best(name, fingerprint):
        return
    for other, records in saves.progress.records.items():
        may_be_this = other == name or (
            name not in campaign_names() and (_is_gone(other) or level_path(other).name == level_path(name).name)
        )
        for record in records if may_be_this else ():
            if record.level in (fingerprint, "") and (run := _replay_win(record, LevelRuntime(level), on_progress)):
                verified = _record_of(run, record.medals)
                saves.change_progress(partial(Progress.with_record_replaced, name=other, old=record, new=verified))
    adopt_records(saves, name, fingerprint)


def _record_of(run: Run, earned: frozenset[Medal]) -> Record:
    return Record(run.runtime.level.fingerprint, tuning.REVISION, run.state.tick, format_replay(run.replay()), earned)


def _replay_win(record: Record, runtime: LevelRuntime, on_progress: ProgressCallback) -> Run | None:
    """Play a record's replay again, and return the run if it still wins in the same way."""
    try:
        replay = parse_replay(record.replay)
    except BadFileError:
        return None
    run = Run(runtime)
    ends_alike = play_through(run, replay, on_progress) and not mismatches(replay, outcome_digest(run.state))
    return run if ends_alike and run.state.won else None


def _is_gone(name: str) -> bool:
    return not is_file(level_path(name))


def _fingerprints(records: Iterable[Record]) -> list[str]:
    return [record.level for record in records]


def _may_be_latest(fingerprint: str, records: Iterable[Record], runs: dict[str, SavedRun]) -> bool:
    """Return whether a version is that of a level's last win, or that of its last run and never won."""
    won = _fingerprints(records)
    if fingerprint in won:
        return fingerprint == won[-1]
    return bool(runs) and fingerprint == max(runs.values(), key=lambda run: run.saved).level
