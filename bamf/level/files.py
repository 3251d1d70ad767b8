"""Finds and opens level files."""

import os
from pathlib import Path

from bamf.data import LEVELS, home
from bamf.level.model import Level
from bamf.level.parse import parse_level
from bamf.textfile import BadFileError, Problem, read_text

SUFFIX = ".bamf"


def shipped_levels() -> dict[str, Path]:
    """By name, the first to play first."""
    return dict(sorted(_levels_in(LEVELS).items(), key=lambda item: item[0] != "house"))


def own_folder() -> Path:
    return home() / "levels"


def own_levels() -> dict[str, Path]:
    return _levels_in(own_folder())


def with_suffix(name: str) -> Path:
    return Path(name if Path(name).suffix else name + SUFFIX)


def find_level(name: str) -> Path:
    """The file at the path `name`, with or without its suffix; or else the player's or shipped level of that name."""
    if os.path.lexists(name) and not Path(name).is_dir():
        return Path(name)
    named = shipped_levels() | own_levels()
    if os.path.lexists(name + SUFFIX):
        return Path(name + SUFFIX)
    if name in named or os.path.lexists(name):
        return named.get(name, Path(name))
    message = f"there is no such file or level; give a path, or one of: {', '.join(named)}"
    raise BadFileError(name, [Problem(1, 1, message)])


def load_level(name: str | Path) -> Level:
    path = find_level(name) if isinstance(name, str) else name
    return parse_level(read_text(path), str(path), path.parent)


def _levels_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*")) if path.suffix.lower() == SUFFIX}
