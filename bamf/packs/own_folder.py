"""Sorts what is in the player's folder of levels, so that the menu can account for all of it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bamf.archive import is_system_file, is_zip
from bamf.level import load_level
from bamf.level.files import pack_at, user_levels, user_levels_folder
from bamf.packs.pack import natural_order
from bamf.packs.zipping import is_proof_of
from bamf.textfile import BadFileError


class OwnFiles(NamedTuple):
    """What the folder holds, each in natural order. A level's own pictures and proofs are in none of these."""

    packs: list[Path]
    levels: list[Path]
    strays: list[Path]


def own_files() -> OwnFiles:
    folder, levels = user_levels_folder(), user_levels()
    paths = sorted(folder.glob("*"), key=lambda path: natural_order(path.name))
    loose = [path for path in paths if path in levels.values()]
    others = [
        path
        for path in paths
        if not (path in loose or is_system_file(path.name) or any(is_proof_of(name, path.name) for name in levels))
    ]
    if not all(map(is_zip, others)):
        used = _used_by(loose, folder)
        others = [path for path in others if path not in used or any(path.glob("**/*.bamf"))]
    packs = [path for path in others if pack_at(path) == path]
    return OwnFiles(packs, loose, [path for path in others if path not in packs])


def _used_by(levels: list[Path], folder: Path) -> set[Path]:
    """Return the files directly in `folder` that some levels name, and the folders there that hold such files."""
    used = set()
    for path in levels:
        with suppress(BadFileError):
            used |= {folder / file.relative_to(folder).parts[0] for file in load_level(path).files}
    return used
