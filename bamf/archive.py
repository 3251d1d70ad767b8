"""Reads files in place, whether they are in a folder or in a zip.

A file in a zip has an ordinary path that goes through the zip, such as `heist.zip/art/vault.png`. Nothing is ever
extracted. Every failure is an OSError whose `strerror` fits inside a sentence.
"""

import errno
import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple

MAX_FILES = 2000
MAX_ZIP_BYTES = 256 * 1024 * 1024
TOO_MANY_FILES = f"it is over the limit of {MAX_FILES:,} files"
TOO_LARGE = f"it is over the limit of {MAX_ZIP_BYTES >> 20} MB, unzipped"

_MAX_DIRECTORY_BYTES = 1024 * MAX_FILES
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
# Windows writes names in its language's code page, and does not say which. These cover the game's font.
_CODE_PAGES = ("cp850", "cp437", "cp852", "cp857", "cp775", "cp737", "cp866")
_CONTROL_CODE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_DRIVE = re.compile("[A-Za-z]:")
_DRIVE_FAULT = "its letter and colon for a drive"
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2")
_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")


class DriveNameError(PermissionError):
    """A name begins with a letter and a colon. It is refused on every system, so that a pack opens on all or none."""


def folded(name: str) -> str:
    """Return a name in the form in which Windows and macOS compare it: without case, and with accents composed."""
    return unicodedata.normalize("NFC", name.casefold())


def display_name(name: str) -> str:
    """Return a file's name as text that can be drawn and stored: with accents composed, and no control codes."""
    return _CONTROL_CODE.sub("_", unicodedata.normalize("NFC", name))


def is_system_file(name: str) -> bool:
    """Return whether a file or folder is a hidden one, such as those that Windows and macOS leave about."""
    return name.startswith(".") or name.lower() in _SYSTEM_FILES


def parts_inside(name: str) -> list[str] | None:
    """Split a relative path at either kind of slash, or return None if it could lead out of its folder."""
    parts = name.replace("\\", "/").split("/")
    if not parts[0] or ".." in parts or any(map(_DRIVE.match, parts)):
        return None
    return [part for part in parts if part not in ("", ".")]


def _is_named_like_a_drive(name: str) -> bool:
    """Return whether a file or folder on a path is called something like `A: b`, which is more than a drive's name."""
    return any(_DRIVE.match(part) and part[2:] for part in name.replace("\\", "/").split("/"))


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 - Path.is_file can raise.


def is_other_archive(path: Path) -> bool:
    return path.suffix.lower() in _OTHER_ARCHIVES and os.path.isfile(path)  # noqa: PTH113 - as above.


def zip_holding(path: Path) -> Path | None:
    """Return the zip that a path goes through, if any."""
    return next(filter(is_zip, path.parents), None)


def file_stamp(path: Path) -> tuple[int, ...] | None:
    """Return a value that changes whenever a file, or the zip that holds it, is saved. A missing file has None."""
    try:
        status = (zip_holding(path) or path).stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def is_file(path: Path) -> bool:
    if archive := zip_holding(path):
        try:
            return _directory(archive).find(path.relative_to(archive).as_posix()) is not None
        except OSError:
            return False
    return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises for a name that is too long.


def find_file(folder: Path, name: str) -> Path | None:
    """Return the file called `name` in a folder or a zip, or None. An exact match is preferred to a `folded` one.

    Raise PermissionError if the name leads out of the folder, even through a link.
    """
    # The name is checked before the disk is touched, since on Windows even looking at a network path sends a request.
    parts, path = parts_inside(name), folder
    if parts is None:
        if _is_named_like_a_drive(name):
            raise DriveNameError(errno.EACCES, f"Windows takes {_DRIVE_FAULT}")
        raise PermissionError(errno.EACCES, "it is outside the folder")
    if archive := folder if is_zip(folder) else zip_holding(folder):
        found = _directory(archive).find(folder.joinpath(*parts).relative_to(archive).as_posix())
        return archive / found if found else None
    for part in parts:
        try:
            if not os.path.lexists(path / part):
                part = min(each.name for each in path.iterdir() if folded(each.name) == folded(part))
            path /= part
            is_inside = path.resolve().is_relative_to(folder.resolve())
        except (OSError, ValueError, RuntimeError):
            return None
        if not is_inside:
            raise PermissionError(errno.EACCES, "it is a link to outside the folder")
    return path if is_file(path) else None


def list_files(folder: Path) -> list[str]:
    """Return the relative path of each file in a zip, or in a folder and those below it, less the system's own."""
    if is_zip(folder):
        return list(_directory(folder).members)
    if is_other_archive(folder):
        raise OSError(errno.EIO, "it is an archive, but not a zip; unpack it, and use the folder")
    names: list[str] = []
    for count, (parent, folders, files) in enumerate(os.walk(folder)):
        folders[:] = [name for name in folders if not is_system_file(name)]
        names += [Path(parent, name).relative_to(folder).as_posix() for name in files if not is_system_file(name)]
        if max(count, len(names)) > MAX_FILES:
            raise OSError(errno.EFBIG, TOO_MANY_FILES)
    return names


@contextmanager
def open_file(path: Path) -> Iterator[IO[bytes]]:
    """Open a file in a folder or in a zip, for reading."""
    archive = zip_holding(path)
    if not archive:
        with path.open("rb") as file:
            yield file
        return
    directory = _directory(archive)
    name = directory.find(path.relative_to(archive).as_posix())
    if name is None:
        raise FileNotFoundError(errno.ENOENT, "the zip holds no such file")
    member = directory.members[name]
    if stat.S_ISLNK(member.external_attr >> 16):
        raise PermissionError(errno.EACCES, "it is a link")
    try:
        with directory.zip.open(member) as content:
            yield content
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise OSError(errno.EIO, "the zip is damaged") from error


class _Directory(NamedTuple):
    """A zip's directory lists its files by their paths below any folders that wrap them all."""

    zip: zipfile.ZipFile
    members: dict[str, zipfile.ZipInfo]
    by_folded_name: dict[str, str]

    def find(self, name: str) -> str | None:
        return name if name in self.members else self.by_folded_name.get(folded(name))


class _ZipBytes(io.RawIOBase):
    """A zip's bytes. Its file is open only during each read, so that Windows lets the player move or replace it."""

    def __init__(self, path: Path) -> None:
        self._path, self._position = path, 0
        self.is_reading_directory = True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        with self._path.open("rb") as file:
            file.seek(self._position)
            self._position = file.seek(offset, whence)
        return self._position

    def read(self, size: int = -1, /) -> bytes:
        # zipfile reads the directory in one piece, and would take a long time to parse a huge one.
        if self.is_reading_directory and size > _MAX_DIRECTORY_BYTES:
            raise OSError(errno.EFBIG, TOO_MANY_FILES)
        with self._path.open("rb") as file:
            file.seek(self._position)
            content = file.read(size)
        self._position += len(content)
        return content


def _directory(archive: Path) -> _Directory:
    return _read_directory(archive.absolute(), file_stamp(archive))


@lru_cache(maxsize=32)
def _read_directory(archive: Path, stamp: object) -> _Directory:
    content = _ZipBytes(archive)
    try:
        opened = zipfile.ZipFile(content)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise OSError(errno.EIO, "it is not a zip, or is damaged or cut short") from error
    content.is_reading_directory = False
    files = []
    for member in opened.infolist():
        spellings = [name.replace("\\", "/") for name in _spellings(member)]
        if spellings[0].endswith("/"):
            continue
        parts = [part for part in display_name(spellings[0]).split("/") if part != "."]
        if parts and not is_system_file(parts[-1]):
            files.append((parts, spellings, member))
    # Zipping `../job` or `~/.local/job` stores that whole path, so the shared start of the names may be anything.
    start = _wrapper_count(files)
    inside = []
    for parts, spellings, member in files:
        own_parts = parts_inside("/".join(parts[start:]))
        if own_parts is None:
            is_drive = _is_named_like_a_drive(spellings[0])
            fault = f"and Windows takes {_DRIVE_FAULT}" if is_drive else "which leads outside it"
            raise PermissionError(errno.EACCES, f"it holds {spellings[0][:60]!r}, {fault}")
        if not any(map(is_system_file, own_parts)):
            inside.append((own_parts, spellings, member))
    _check_limits([member for *_, member in inside])
    wrappers = _wrapper_count(inside)
    members, by_folded_name = {}, {}
    for parts, spellings, member in inside:
        name = "/".join(parts[wrappers:])
        members[name] = member
        for spelling in spellings:
            by_folded_name[folded("/".join(spelling.split("/")[wrappers - len(parts) :]))] = name
    return _Directory(opened, members, by_folded_name | {folded(name): name for name in members})


def _wrapper_count(files: list[tuple[list[str], list[str], zipfile.ZipInfo]]) -> int:
    """Return how many folders, one inside another, hold all the files. Each file's first item is its split path."""
    return len(os.path.commonprefix([parts[:-1] for parts, *_ in files]))  # noqa: RUF071 - these are lists.


def _check_limits(members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_FILES:
        raise OSError(errno.EFBIG, TOO_MANY_FILES)
    if sum(max(member.file_size, member.compress_size) for member in members) > MAX_ZIP_BYTES:
        raise OSError(errno.EFBIG, TOO_LARGE)
    if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
        raise OSError(errno.EACCES, "it needs a password")
    # Python unpacks the other methods without a limit on their output.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise OSError(errno.EIO, "it is compressed by a method other than Deflate")


def _spellings(member: zipfile.ZipInfo) -> list[str]:
    """Return what a file's name may be, the likeliest first. macOS writes UTF-8 without saying so."""
    if member.flag_bits & _UTF8_FLAG or member.filename != member.orig_filename.replace(os.sep, "/"):
        return [member.filename]
    raw = member.filename.encode("cp437")
    spellings = [raw.decode(page, "replace") for page in _CODE_PAGES]
    with suppress(UnicodeDecodeError):
        spellings.insert(0, raw.decode("utf-8"))
    return list(dict.fromkeys(spellings))
