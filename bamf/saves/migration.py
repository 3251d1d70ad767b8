"""These functions upgrade what Bamf 0.1 and 0.2 stored. Nothing else in the code knows their formats.

Those releases named a level by a hash of their own Python objects, and their recordings carry no copy of it. So the
text of each level that they shipped is kept in `assets/released/`, as `NAME.HASH.bamf`. A player's own level cannot be
looked up like that: its records are marked as of an unknown level, and are recognised later by replaying them.
"""

from contextlib import suppress

import msgspec

from bamf.data import ASSETS
from bamf.level import parse_level
from bamf.level.files import campaign_names, level_id, level_path, user_levels_folder
from bamf.replay.format import Replay, format_replay, parse_replay
from bamf.saves.json_file import Fields
from bamf.textfile import BadFileError, read_text

_RELEASED_LEVELS = ASSETS / "released"
# Bamf 0.1 and 0.2 wrote this in a recording's `rules:` line. It stands for revision 1.
_OLD_RULES = "b558fe4790b9551b"
# Bamf 0.1 and 0.2 kept the ironman run's unfinished level in the file of this name.
_OLD_IRONMAN_RUN = "ironman"


class _OldRecord(msgspec.Struct):
    """Version 1 of `progress.json` stored this for each level that was won."""

    ticks: int
    replay: str
    medals: list[str]


class _OldRun(msgspec.Struct):
    """Version 1 stored an unfinished run as this."""

    name: str
    level: str
    replay: str
    seen: str


def upgrade_recording(replay: Replay) -> Replay:
    """Give an old recording today's headers and, if it was made on a shipped level, a copy of that level."""
    if replay.digests.get("rules") != _OLD_RULES:
        return replay
    digests = replay.digests | {"rules": "1"}
    old_hash = digests.pop("level", None)
    for path in _RELEASED_LEVELS.iterdir():
        name, level_hash, _ = path.name.split(".")
        if level_hash == old_hash:
            level = parse_level(read_text(path))
            return replay._replace(
                digests={"level": level.fingerprint} | digests, level_text=level.text, shipped_name=name
            )
    return replay._replace(digests=digests)


def upgrade_progress(fields: Fields) -> Fields:
    """Turn version 1 of `progress.json`, which had one record for each level, into version 2."""
    if fields["version"] > 1 or not isinstance(fields.get("records", {}), dict):
        return fields
    records: dict[str, list[object]] = {}
    for old_name, stored in fields.get("records", {}).items():
        try:
            name, record = _upgrade_record(old_name, msgspec.convert(stored, _OldRecord))
        except (msgspec.ValidationError, BadFileError):
            records[f"damaged {old_name}"] = [None]  # The reader reports it, and keeps the other records.
        else:
            versions = records.setdefault(name, [])
            # A renamed record may be of a retired version, so it goes first, as the least recently played.
            versions.insert(len(versions) if name == old_name else 0, record)
    last_played = fields.get("last_played")
    last_played = _upgrade_name(last_played) if isinstance(last_played, str) else last_played
    return fields | {"records": records, "last_played": last_played}


def upgrade_run(file_stem: str, fields: Fields) -> Fields:
    """Turn version 1 of an unfinished run into version 2. Raise ValueError if it cannot be played."""
    if fields["version"] > 1:
        return fields
    old = msgspec.convert(fields, _OldRun)
    try:
        level, replay = parse_level(old.level), upgrade_recording(parse_replay(old.replay))
    except BadFileError as error:
        raise ValueError(error.problems[0].message) from error
    replay = replay._replace(digests={"level": level.fingerprint} | replay.digests, level_text=level.text)
    return {
        "name": _upgrade_name(old.name),
        "level": level.fingerprint,
        "ticks": replay.length,
        "replay": format_replay(replay),
        "seen": old.seen,
        "is_ironman": file_stem == _OLD_IRONMAN_RUN,
    }


def _upgrade_record(old_name: str, old: _OldRecord) -> tuple[str, Fields]:
    """Return the level's present name, and its record as version 2 stores it."""
    replay = upgrade_recording(parse_replay(old.replay))
    level = replay.digests.get("level", "")
    record = {"level": level, "rules": 1, "ticks": old.ticks, "replay": format_replay(replay), "medals": old.medals}
    # A shipped level's earlier version was played from a file among the assets, and so was known by its path.
    is_retired = replay.shipped_name and "/retired/" in old_name.replace("%5C", "/")
    return replay.shipped_name if is_retired else _upgrade_name(old_name), record


def _upgrade_name(old_name: str) -> str:
    """Return the present name of a level.

    A player's own level used to be named by its absolute path, which may be where Bamf's folder was before a move.
    """
    with suppress(OSError, ValueError):
        if old_name not in campaign_names():
            path = level_path(old_name)
            moved = user_levels_folder() / path.name
            has_moved = path.parent.name == moved.parent.name and moved.exists() and not path.exists()
            return level_id(moved if has_moved else path)
    return old_name
