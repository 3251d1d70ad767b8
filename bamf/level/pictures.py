"""Finds and opens the pictures that a level names. A level from a stranger must not reach anything else on the disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

from bamf.archive import DriveNameError, file_stamp, find_file, open_file
from bamf.textfile import quote

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_PICTURE_SIDE = 8192
# Pillow knows many formats, and runs other programs for some.
_FORMATS = ("PNG", "JPEG")
# Pillow steps over junk a byte or an empty chunk at a time, and megabytes of it take seconds. A real picture needs a
# few dozen reads for its header, and three for each chunk of its pixels.
_MAX_HEADER_READS, _MAX_PIXEL_READS = 10_000, 200_000


def find_picture(name: str, folder: Path, owner: str = "level") -> Path:
    """Return the path of the picture called `name`. It may go through a zip, so only `open_picture` can open it.

    Raise ValueError, worded for the level's author, unless it is an undamaged picture inside `folder`.
    """
    path = locate_picture(name, folder, owner)
    check_undamaged(path)
    return path


def locate_picture(name: str, folder: Path, owner: str = "level") -> Path:
    """Do as `find_picture` does, but without reading the file."""
    try:
        path = find_file(folder, name)
    except DriveNameError as error:
        raise ValueError(f"{quote(name)} cannot be used, since {error.strerror}; rename it") from None
    except PermissionError:
        raise ValueError(f"{quote(name)} is outside the {owner}'s folder; put the picture in that folder") from None
    except OSError:
        path = None
    if not path:
        raise ValueError(f"there is no file {quote(name)} in the {owner}'s folder; check its name")
    return path


def check_undamaged(path: Path) -> None:
    """Raise ValueError, worded for the level's author, unless the whole of a picture can be decoded."""
    if fault := _fault_in(path.absolute(), file_stamp(path)):
        raise ValueError(fault)


@contextmanager
def open_picture(path: Path) -> Iterator["Image"]:
    """Open a picture, or raise ValueError, worded for the level's author, if it is too large or unreadable."""
    from PIL import Image

    too_large = ValueError(f"the picture is over the limit of {_MAX_PICTURE_SIDE:,} pixels a side; make it smaller")
    try:
        with open_file(path) as file:
            limited = _LimitedReader(file, _MAX_HEADER_READS)
            with Image.open(cast(IO[bytes], limited), formats=_FORMATS) as picture:
                if max(picture.size) > _MAX_PICTURE_SIDE:
                    raise too_large
                limited.reads_left = _MAX_PIXEL_READS
                yield picture
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError) as error:
        raise ValueError(f"{quote(path.name)} cannot be read as a picture; save it as PNG or JPEG") from error


class _LimitedReader:
    """A limited reader is a file that raises OSError once it has been read a number of times."""

    def __init__(self, file: IO[bytes], reads: int) -> None:
        self._file, self.reads_left = file, reads
        self.seek, self.tell = file.seek, file.tell

    def read(self, size: int = -1) -> bytes:
        self.reads_left -= 1
        if self.reads_left < 0:
            raise OSError("the file is mostly junk")
        return self._file.read(size)


@lru_cache(maxsize=1024)
def _fault_in(path: Path, stamp: object) -> str | None:
    """Decode a picture, but only once for each version of its file, since the editor parses at every edit."""
    try:
        with open_picture(path) as picture:
            picture.load()
    except ValueError as error:
        return str(error)
    return None
