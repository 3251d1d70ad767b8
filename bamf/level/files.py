"""Finds and opens level files."""

import os
from pathlib import Path

from bamf.data import LEVELS
from bamf.level.model import Level
from bamf.level.parse import parse_level
from bamf.textfile import BadFileError, Problem, read_text


def shipped_levels() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LEVELS.glob("*.bamf"))}


def load_level(name: str) -> Level:
    """Read the file at the path `name`, or else the shipped level of that name."""
    shipped = shipped_levels()
    if name in shipped and not Path(name).is_file():
        return parse_level(read_text(shipped[name]), name)
    if not os.path.lexists(name):
        message = f"there is no such file or shipped level; give a path, or one of: {', '.join(shipped)}"
        raise BadFileError(name, [Problem(1, 1, message)])
    return parse_level(read_text(Path(name)), name)
