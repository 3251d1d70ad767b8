"""Finds and opens level files, and finds packs."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from bamf.archive import find_file, folded, is_other_archive, is_zip, list_files, zip_holding
from bamf.data import LEVELS, home
from bamf.level.manifest import MANIFEST, read_manifest
from bamf.level.model import Level
from bamf.level.parser.parse import parse_level
from bamf.textfile import BadFileError, Problem, read_text

SUFFIX = ".bamf"


@cache
def campaign_names() -> tuple[str, ...]:
    """Return the names of the campaign's levels, in the order of play."""
    return tuple(line.text for line in read_manifest(LEVELS / MANIFEST).levels)


def shipped_levels() -> dict[str, Path]:
    """Return the paths of the campaign's levels by name, in the order of play."""
    return {name: LEVELS / (name + SUFFIX) for name in campaign_names()}


def level_id(path: Path) -> str:
    """Return the ID by which saves know a level: a shipped level's name, or else its path, percent-encoded.

    A path in the player's own folder of levels is relative to Bamf's folder, so that the folder can be moved.
    """
    if path.is_relative_to(LEVELS) and shipped_levels().get(path.stem) == path:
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
    paths = sorted(path for path in user_levels_folder().glob("*") if not path.name.startswith("._"))
    return {path.stem: path for path in paths if path.suffix.lower() == SUFFIX and not path.is_dir()}


def level_name(file_name: str) -> str:
    return file_name[: -len(SUFFIX)] if file_name.lower().endswith(SUFFIX) else file_name


def with_suffix(name: str) -> str:
    """Return the name of a level's file. A dot in a name, as in `act1.5`, does not begin a suffix."""
    return name if name.lower().endswith(SUFFIX) else name + SUFFIX


def new_level_path(name: str) -> Path:
    """Return the path of a new level called `name`, which for `heist/vault` is in any pack's folder of that name."""
    file = with_suffix(name)
    return next((pack / inner for pack, inner in _places_in_packs(file) if not is_zip(pack)), Path(file))


def existing_level(name: str) -> Path | None:
    """Return the file at the path `name`, with or without its suffix, or else the player's own level of that name.

    The name may be that of a level within a pack, as in `heist/vault`.
    """
    if os.path.lexists(name) and not Path(name).is_dir():
        return Path(name)
    if os.path.lexists(name + SUFFIX):
        return Path(name + SUFFIX)
    return user_levels().get(name) or file_in_pack(with_suffix(name))


def file_in_pack(name: str) -> Path | None:
    """Return the file that a name such as `heist/vault.replay` stands for, in a pack that is called `heist`."""
    for pack, inner in _places_in_packs(name):
        if os.path.lexists(pack / inner):  # The user has named it, so it may be a link to anywhere.
            return pack / inner
        with suppress(OSError):
            if path := find_file(pack, inner):
                return path
    return None


def _places_in_packs(name: str) -> list[tuple[Path, str]]:
    """Return each pack that the start of a name may stand for, with the rest. `./heist/vault` is only a path."""
    first, _, inner = name.replace(os.sep, "/").partition("/")
    is_name = inner and first not in ("", ".", "..") and not Path(name).anchor
    return [(pack, inner) for pack in _packs_called(first)] if is_name else []


def _packs_called(name: str) -> list[Path]:
    """Return the packs of a name, here and then in the player's folder. A folder hides the zips that are made of it."""
    folders = Path(), user_levels_folder()
    named, zipped = ([each / (name + suffix) for each in folders] for suffix in ("", ".zip"))
    return list(filter(pack_at, named)) or list(filter(pack_at, zipped))


def pack_at(path: Path) -> Path | None:
    """Return the pack that a path stands for, if it is a folder, an archive or a pack's manifest."""
    if folded(path.name) == MANIFEST and path.is_file():
        return path.parent
    is_folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir can raise.
    return path if is_folder or is_zip(path) or is_other_archive(path) else None


def find_pack(name: str) -> Path | None:
    """Return the pack at the path `name`, or else the player's own of that name. A level of that name comes first."""
    if level := existing_level(name):
        return pack_at(level)
    if not name or name in campaign_names():
        return None
    return next(iter(_packs_called(name)), None)


def find_level(name: str) -> Path:
    """Return the file at the path `name`, or else the player's or shipped level of that name, or raise.

    The path may go through a zip.
    """
    if pack := find_pack(name):
        raise _level_wanted(name, pack, "this is a pack; name one of its levels")
    if path := existing_level(name) or shipped_levels().get(name):
        return path
    if archive := zip_holding(Path(name)):
        with suppress(OSError):
            if path := find_file(archive, level_name(Path(name).relative_to(archive).as_posix()) + SUFFIX):
                return path
        raise _level_wanted(name, archive, "the pack has no such level; name one that it has")
    if places := _places_in_packs(name):
        raise _level_wanted(name, places[0][0], "the pack has no such level; name one that it has")
    message = f"there is no such file or level; give a path, or one of: {', '.join(shipped_levels() | user_levels())}"
    raise BadFileError(name, [Problem(1, 1, message)])


def _level_wanted(name: str, pack: Path, message: str) -> BadFileError:
    """Return an error that goes on to list the levels in a pack, as they are to be typed."""
    try:
        levels = sorted(str(pack / level_name(file)) for file in list_files(pack) if file.lower().endswith(SUFFIX))
        shown = ", ".join(levels[:12]) + ", ..." * (len(levels) > 12)
        message = f"{message}: {shown}" if levels else "this holds no level; name a level's file"
    except OSError as error:
        message = f"cannot read the pack ({error.strerror})"
    return BadFileError(name, [Problem(1, 1, message)])


def load_level(name: str | Path) -> Level:
    path = find_level(name) if isinstance(name, str) else name
    return parse_level(read_text(path), str(path), path.parent)
