"""A command checks its output file here before it starts work."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from bamf.archive import zip_holding

if TYPE_CHECKING:
    from bamf.level import Level


def check_output(path: Path, level_file: Path, level: "Level", *other_inputs: Path) -> None:
    """Raise OSError if `path` cannot be written, or if that would destroy or hide the level or any other input."""
    if path.suffix.lower() == ".bamf":
        raise OSError(f"{path} is a level's name; write to another file")
    if not path.exists() and Path(f"{path}.bamf").is_file():
        raise OSError(f"{path} is a level's name, and would hide {path}.bamf; write to another file")
    if path.suffix.lower() == ".zip" or path.name.lower() == "pack.txt":
        raise OSError(f"{path} is a pack's name; write to another file")
    check_writable(path, level_file, *level.files, *other_inputs)


def check_writable(path: Path, *inputs: Path) -> None:
    """Raise OSError if `path` cannot be written, or if it is one of the inputs or the zip that holds one."""
    if archive := zip_holding(path):
        raise OSError(f"nothing can be written inside {archive}; write beside it")
    if path.exists() and any(path.samefile(zip_holding(each) or each) for each in inputs):
        raise OSError(f"{path} is one of the files being read; write to another")
    if path.is_dir() or not os.access(path if path.exists() else path.resolve().parent, os.W_OK):
        raise OSError(f"cannot write {path}; name a file in a folder that exists and is writable")
