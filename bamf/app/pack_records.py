"""Carries records and unfinished runs along when a pack is moved, renamed, zipped again or replaced by a new version.

Saves know a level by its path, so two packs never share a name. `Progress.packs` remembers what was at each path.
"""

import hashlib
from functools import partial
from urllib.parse import unquote

from msgspec.structs import replace

from bamf.app.records import copy_records
from bamf.archive import file_stamp, folded
from bamf.level import parse_level
from bamf.level.files import level_id, level_path
from bamf.packs import Pack
from bamf.saves.progress import KnownPack, Progress
from bamf.saves.saves import Saves
from bamf.textfile import BadFileError, read_text


def adopt_pack_records(saves: Saves, pack: Pack, takes_runs: bool) -> None:
    """Remember a pack, and give it what was earned on it in other places.

    That is moved from a place where the pack no longer is. From a copy that still exists, records are copied, and
    unfinished runs are moved only with `takes_runs`.
    """
    key = level_id(pack.folder)
    this = KnownPack(*(" ".join(folded(text).split()) for text in (pack.title, pack.author, pack.id)))
    before = saves.progress.packs.get(key)
    if before != this:
        if before and saves.played_in(key) and not _is_same_pack(saves, pack, this, key, is_gone=True):
            _set_aside(saves, key, before)
        saves.change_progress(partial(Progress.with_pack, key=key, pack=this))
    own_names = {_comparable(name): name for name in map(level_id, pack.levels.values())}
    for other in sorted(saves.progress.packs.keys() - {key}):
        played, is_gone = saves.played_in(other), not file_stamp(level_path(other))
        if not (played and _is_same_pack(saves, pack, this, other, is_gone)):
            continue
        for old in sorted(played):
            new = key + old.removeprefix(other)
            new = own_names.get(_comparable(new), new)
            if is_gone:
                saves.change_progress(partial(Progress.with_level_renamed, old=old, new=new))
            else:
                copy_records(saves, saves.progress.records.get(old, ()), new)
            if is_gone or takes_runs:
                _move_runs(saves, old, new)


def _is_same_pack(saves: Saves, pack: Pack, this: KnownPack, other_key: str, is_gone: bool) -> bool:
    """Return whether a pack is the one known at `other_key`.

    An ID decides it, and so does a title with an author. A title alone does not, since strangers choose the same
    ones. It takes the same place too, or a level in common, which is also enough if the other pack has gone.
    """
    other = saves.progress.packs[other_key]
    if this.id and other.id:
        return this.id == other.id
    if this.author and other.author and (this.author != other.author or this.title == other.title):
        return this.author == other.author
    if this.title == other.title and level_id(pack.folder) == other_key:
        return True
    return (this.title == other.title or is_gone) and _has_a_level_in_common(saves, pack, other_key)


def _has_a_level_in_common(saves: Saves, pack: Pack, other_key: str) -> bool:
    """Return whether a level that was played in the other pack is in this one, under its name and playing alike."""
    key = level_id(pack.folder)
    paths = {_comparable(level_id(path).removeprefix(key)): path for path in pack.levels.values()}
    for name in saves.played_in(other_key):
        played = {record.level for record in saves.progress.records.get(name, ())}
        played |= {run.level for run in saves.runs_of(name).values()}
        try:
            path = paths[_comparable(name.removeprefix(other_key))]
            fingerprint = parse_level(read_text(path)).fingerprint
        except (KeyError, BadFileError):
            continue
        if fingerprint in played:
            return True
    return False


def _set_aside(saves: Saves, key: str, pack: KnownPack) -> None:
    """Keep what was earned on a pack that another has replaced, under a path of its own, until it turns up again."""
    aside = f"{key}~{hashlib.sha256(repr(pack).encode()).hexdigest()[:8]}"
    saves.change_progress(partial(Progress.with_pack, key=aside, pack=pack))
    for old in sorted(saves.played_in(key)):
        new = aside + old.removeprefix(key)
        saves.change_progress(partial(Progress.with_level_renamed, old=old, new=new))
        _move_runs(saves, old, new)


def _move_runs(saves: Saves, old: str, new: str) -> None:
    for run_id in saves.runs_of(old):
        saves.change_run(run_id, partial(replace, name=new))


def _comparable(name: str) -> str:
    return folded(unquote(name))
