"""Opens a folder or a zip as a pack. No level is parsed here, so a bad one cannot hide the others."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bamf.archive import DriveNameError, display_name, find_file, folded, is_zip, list_files
from bamf.data import LEVELS
from bamf.level.files import SUFFIX, level_name, shipped_levels, with_suffix
from bamf.level.manifest import MANIFEST, MAX_TITLE_LENGTH, Manifest, read_manifest
from bamf.level.pictures import find_picture, open_picture
from bamf.textfile import BadFileError, Line, Problem, quote

MAX_LEVELS = 100
MAX_PIXELS = 300_000_000


@dataclass(frozen=True)
class Pack:
    """A pack's description, and where its files are. Their paths go through the zip, if it is one."""

    folder: Path  # which holds the manifest and the levels
    manifest: Path | None
    title: str
    author: str
    id: str
    intro: str
    outro: str
    cover: Path | None
    levels: dict[str, Path]  # by name, in the order of play
    problems: tuple[Problem, ...] = ()  # in the manifest, or in what is there; none stops the levels being played

    @property
    def source(self) -> str:
        """Return the name under which the pack's problems are reported."""
        return str(self.manifest or self.folder)


@cache
def campaign() -> Pack:
    """Return the pack that ships with the game. It is not searched for links, which an installer may have made."""
    return _described(LEVELS, LEVELS / MANIFEST, read_manifest(LEVELS / MANIFEST), shipped_levels(), [])


def open_pack(path: Path) -> Pack:
    """Open a pack to play or check it. Raise `BadFileError` if it is unreadable, empty or over a limit."""
    pack = read_pack(path)
    check_pixels(path, _plain_files(path))
    return pack


def read_pack(path: Path) -> Pack:
    """Open a pack without looking at the size of its pictures."""
    files = sorted(_files_in(path), key=natural_order)
    levels = [name for name in files if name.lower().endswith(SUFFIX)]
    if not levels:
        if zipped := next((name for name in files if name.lower().endswith(".zip")), None):
            raise refusal(path, f"it holds no level, but it holds {quote(zipped)}; take that out, and open it")
        raise refusal(path, f"it holds no level, which is a file whose name ends in {SUFFIX}")
    inner = _inner_folder(path, levels, [name for name in files if folded(posixpath.basename(name)) == MANIFEST])
    folder = path / inner
    names = [posixpath.relpath(name, inner or ".") for name in levels if (path / name).is_relative_to(folder)]
    try:
        manifest_path = find_file(folder, MANIFEST)
    except OSError as error:
        raise refusal(path, f"{MANIFEST} cannot be read, since {error.strerror}") from error
    manifest = read_manifest(manifest_path) if manifest_path else Manifest({}, [])
    listed = manifest.levels or [Line(1, name) for name in [name for name in names if "/" not in name] or names]
    if len(listed) > MAX_LEVELS:
        raise refusal(path, f"it is over the limit of {MAX_LEVELS} levels")
    found, problems = _find_levels(folder, listed)
    if not found:
        raise BadFileError(str(manifest_path or path), problems)
    named = {folded(level_name(line.text.replace("\\", "/"))) for line in listed} | set(map(folded, found))
    problems += _left_out([posixpath.relpath(name, inner or ".") for name in files], named)
    return _described(folder, manifest_path, manifest, found, problems)


def check_pixels(path: Path, files: Iterable[Path]) -> None:
    """Raise `BadFileError` if the pictures among a pack's files are too large together. Only headers are read."""
    pixels = 0
    for file in files:
        with suppress(ValueError), open_picture(file) as picture:  # A bad picture is its level's error.
            pixels += picture.width * picture.height
        if pixels > MAX_PIXELS:
            raise refusal(path, f"its pictures are over the limit of {MAX_PIXELS // 10**6} million pixels in all")


def natural_order(name: str) -> tuple[list[str | int], str]:
    """Return a key that sorts names as people do: without case, and with `2` before `10`."""
    pieces = re.split(r"([0-9]{1,30})", folded(level_name(name)))
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name


def refusal(path: Path, reason: str) -> BadFileError:
    return BadFileError(str(path), [Problem(1, 1, f"this cannot be used as a pack: {reason}")])


def _files_in(path: Path) -> list[str]:
    try:
        return list_files(path)
    except OSError as error:
        raise refusal(path, error.strerror or str(error)) from error


def _plain_files(path: Path) -> Iterator[Path]:
    """Yield a pack's files, less any device or pipe, and any link to outside it."""
    for name in _files_in(path):
        with suppress(PermissionError):
            yield from filter(None, [find_file(path, name)])


def _left_out(files: list[str], named: set[str]) -> Iterator[Problem]:
    """Yield a warning for each level that is not among those `named`, and for each that is misnamed as text."""
    for name in files:
        if name.lower().endswith((SUFFIX + ".txt", MANIFEST + ".txt")):
            yield Problem(1, 1, f"{quote(name)} is left out; take the last .txt off its name", "warning")
        elif name.lower().endswith(SUFFIX) and folded(level_name(name)) not in named:
            advice = "move it into the pack's folder" if name.startswith("../") else f"list it in {MANIFEST}"
            yield Problem(1, 1, f"{quote(name)} is left out; to play it, {advice}", "warning")


def _inner_folder(path: Path, levels: list[str], manifests: list[str]) -> str:
    """Return the folder within `path` that is the pack itself, since zipping and unzipping wrap it in others."""
    folders = [posixpath.dirname(name) for name in manifests]
    if "" in folders:
        return ""
    inner = posixpath.commonpath([posixpath.dirname(name) for name in levels + manifests])
    if len(folders) > 1 and inner not in folders:
        raise refusal(path, f"it holds several packs, such as {quote(folders[0])}; take them out of it")
    return folders[0] if len(folders) == 1 and inner not in map(posixpath.dirname, levels) else inner


def _find_levels(folder: Path, listed: list[Line]) -> tuple[dict[str, Path], list[Problem]]:
    found: dict[str, Path] = {}
    problems = []
    for number, name in listed:
        try:
            path = find_file(folder, with_suffix(name))
        except DriveNameError as error:
            problems.append(Problem(number, 1, f"{quote(name)} cannot be used, since {error.strerror}; rename it"))
            continue
        except OSError:
            problems.append(Problem(number, 1, f"{quote(name)} is outside the pack's folder; put the level inside it"))
            continue
        if not path:
            problems.append(Problem(number, 1, f"there is no level {quote(name)} in the pack; check its name"))
        elif path in found.values():
            problems.append(Problem(number, 1, f"{quote(name)} is listed twice; keep one"))
        else:
            found[level_name(path.relative_to(folder).as_posix())] = path
    return found, problems


def _described(
    folder: Path, manifest_path: Path | None, manifest: Manifest, levels: dict[str, Path], problems: list[Problem]
) -> Pack:
    cover = None
    try:
        cover = find_picture(name, folder, "pack") if (name := manifest.text_of("cover")) else None
    except ValueError as error:
        problems.append(Problem(manifest.settings["cover"].number, 1, f"cover: {error}"))
    own_name = folder.stem if is_zip(folder) else Path(os.path.abspath(folder)).name  # noqa: PTH100 - it keeps links.
    return Pack(
        folder=folder,
        manifest=manifest_path,
        title=manifest.text_of("title") or display_name(own_name)[:MAX_TITLE_LENGTH],
        author=manifest.text_of("author"),
        id=manifest.text_of("id"),
        intro=manifest.text_of("intro"),
        outro=manifest.text_of("outro"),
        cover=cover,
        levels=levels,
        problems=tuple(sorted(problems, key=lambda problem: (problem.severity, problem.line))),
    )
