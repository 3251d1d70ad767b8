"""Finds and opens level files."""

import os
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from bamf.data import LEVELS, home
from bamf.level.model import Level
from bamf.level.parser.parse import parse_level
from bamf.textfile import BadFileError, Problem, read_text

SUFFIX = ".bamf"
CAMPAIGN = (
    *("pawnshop", "viaduct", "belfry", "house"),
    *("customs", "gasworks", "museum", "tower", "gaol", "opera", "mint", "observatory"),
)


def shipped_levels() -> dict[str, Path]:
    """Return the paths of the campaign's levels by name, in the order of play."""
    return {name: LEVELS / (name + SUFFIX) for name in CAMPAIGN}


def level_id(path: Path) -> str:
    """Return the ID by which saves know a level: a shipped level's name, or else its path, percent-encoded.

    A path in the player's own folder of levels is relative to Bamf's folder, so that the folder can be moved.
    """
    if shipped_levels().get(path.stem) == path:
        return path.stem
    path = path.resolve()
    if path.is_relative_to(user_levels_folder().resolve()):
        path = user_levels_folder().name / path.relative_to(user_levels_folder().resolve())
    return quote(os.fsencode(path.as_posix()))


def level_path(name: str) -> Path:
    """Return the path of the level with this ID. This is the inverse of `level_id`."""
    return shipped_levels().get(name) or home() / os.fsdecode(unquote_to_bytes(name))


def user_levels_folder() -> Path:
    return home() / "levels"


def user_levels() -> dict[str, Path]:
    """Return the paths of the player's own levels, by name."""
    return {path.stem: path for path in sorted(user_levels_folder().glob("*")) if path.suffix.lower() == SUFFIX}


def new_level_path(name: str) -> Path:
    """Return the path of a new level called `name`. A dot in a name, as in `act1.5`, does not begin a suffix."""
    return Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)


def existing_level(name: str) -> Path | None:
    """Return the file at the path `name`, with or without its suffix, or else the player's own level of that name."""
    if os.path.lexists(name) and not Path(name).is_dir():
        return Path(name)
    return Path(name + SUFFIX) if os.path.lexists(name + SUFFIX) else user_levels().get(name)


def find_level(name: str) -> Path:
    """Return the file at the path `name`, or else the player's or shipped level of that name, or raise."""
    if path := existing_level(name) or shipped_levels().get(name):
        return path
    if os.path.lexists(name):
        return Path(name)  # It is a folder, and reading it will say so.
    message = f"there is no such file or level; give a path, or one of: {', '.join(shipped_levels() | user_levels())}"
    raise BadFileError(name, [Problem(1, 1, message)])


def load_level(name: str | Path) -> Level:
    path = find_level(name) if isinstance(name, str) else name
    return parse_level(read_text(path), str(path), path.parent)
