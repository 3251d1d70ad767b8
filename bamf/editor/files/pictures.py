"""A level may name only pictures that are in its folder. These functions list those, and bring others in."""

import filecmp
import shutil
from collections.abc import Container
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from bamf.archive import file_stamp
from bamf.editor.editing.document import Document
from bamf.editor.editing.entity_traits import BACKGROUND, PICTURE, PICTURE_FIELD
from bamf.level.pictures import locate_picture, open_picture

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


def with_pictures_imported(document: Document, subjects: Container[str], source: Path, folder: Path) -> Document:
    """Copy the pictures that some glyphs or settings name from one folder to another, and name the copies.

    A picture that is missing or damaged keeps its name, and shows in the list of problems.
    """
    for subject, name in _named_pictures(document).items() if source.resolve() != folder.resolve() else ():
        with suppress(ValueError):
            if subject in subjects and (copy := import_picture(locate_picture(name, source), folder)) != name:
                is_setting = subject == BACKGROUND
                document = (
                    document.with_setting(subject, copy)
                    if is_setting
                    else document.with_field(subject, PICTURE_FIELD, copy)
                )
    return document


def picture_stamps(document: Document, folder: Path) -> dict[str, object]:
    """Return, for each picture that a level names, a value that changes when its file comes, goes or is saved."""
    stamps: dict[str, object] = dict.fromkeys(_named_pictures(document).values())
    for name in stamps:
        with suppress(ValueError):
            stamps[name] = file_stamp(locate_picture(name, folder))
    return stamps


def _named_pictures(document: Document) -> dict[str, str]:
    """Return the name of each picture's file, by the glyph or the setting that gives it."""
    legend, background = document.sections.legend, document.sections.plain.get(BACKGROUND)
    names = {glyph: entry.values[PICTURE_FIELD] for glyph, entry in legend.items() if entry.kind == PICTURE}
    return names | ({BACKGROUND: background.text} if background else {})
