"""Finds the files that ship with Bamf, and the folder for the player's own."""

import importlib.util
import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

SHADERS = _ROOT / "shaders"
LEVELS = _ROOT / "levels"
ASSETS = _ROOT / "assets"
STARTER = ASSETS / "starter.bamf"


def home() -> Path:
    """Return the folder for the player's saves, settings and levels, which `BAMF_HOME` overrides."""
    return Path(os.environ.get("BAMF_HOME") or platformdirs.user_data_dir("bamf", appauthor=False))


def font_file(name: str) -> Path:
    """Return the file of one of the fonts that come with pygame_gui, which is not imported, as that takes a while."""
    package = importlib.util.find_spec("pygame_gui")
    assert package and package.origin
    return Path(package.origin).parent / "data" / f"{name}.ttf"
