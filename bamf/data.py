"""Finds the shaders, levels and assets that ship with Bamf."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

SHADERS = _ROOT / "shaders"
LEVELS = _ROOT / "levels"
ASSETS = _ROOT / "assets"
# The tests' brute-force lighting, which ships so that `bamf bench` can report errors from any install.
REFERENCE = _ROOT / "tests" / "reference.py"
