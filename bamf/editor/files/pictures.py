"""A level may name only pictures that are in its folder. These functions list those, and bring others in."""

import filecmp
import shutil
from itertools import chain, count
from pathlib import Path

from bamf.level.pictures import open_picture

_SUFFIXES = (".png", ".jpg", ".jpeg")


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def pictures_in(folder: Path) -> list[str]:
    """Return the names of the pictures in a folder and in the folders directly inside it."""
    paths = chain(folder.glob("*"), folder.glob("*/*"))
    return sorted(path.relative_to(folder).as_posix() for path in paths if is_picture(path))


def import_picture(path: Path, folder: Path) -> str:
    """Copy a picture into a level's folder unless it is there, and return its name. No other file is overwritten."""
    with open_picture(path) as picture:
        picture.load()
    if path.resolve().is_relative_to(folder.resolve()):
        return path.resolve().relative_to(folder.resolve()).as_posix()
    copies = (folder / f"{path.stem}{f'-{number}' if number > 1 else ''}{path.suffix}" for number in count(1))
    copy = next(each for each in copies if not each.exists() or filecmp.cmp(path, each, shallow=False))
    if not copy.exists():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return copy.name
