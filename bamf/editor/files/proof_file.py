"""A level's proof is a replay that wins it, kept beside it as `NAME.replay`."""

import shutil
from pathlib import Path

from bamf.editor.files.drafts import new_backup
from bamf.level.files import level_name
from bamf.replay.format import Replay, format_replay, read_replay
from bamf.textfile import BadFileError, atomic_write


def proof_path(level: Path) -> Path:
    return level.with_name(f"{level_name(level.name)}.replay")


def read_proof(level: Path) -> Replay | None:
    """Return the replay that is beside a level, if there is one that can be read."""
    try:
        return read_replay(proof_path(level))
    except BadFileError:
        return None


def write_proof(level: Path, replay: Replay) -> None:
    """Write a level's proof, having copied any earlier one to the backups. Raise OSError if either fails."""
    path = proof_path(level)
    if path.exists():
        shutil.copyfile(path, new_backup(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as file:
        file.write(format_replay(replay).encode())
