"""Finds a level's background picture. A level from a stranger must not reach anything else on the disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bamf.textfile import quote

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_PICTURE_SIDE = 8192
# Pillow knows many formats, and runs other programs for some.
_FORMATS = ("PNG", "JPEG")


def find_background(name: str, folder: Path) -> Path:
    """Return the path of the picture called `name`.

    Raise ValueError, worded for the level's author, unless it is an undamaged picture inside `folder`.
    """
    outside = ValueError(f"{quote(name)} is outside the level's folder; put the picture beside the level")
    # The name is checked before the disk is touched, since on Windows even looking at a network path sends a request.
    parts = name.replace("\\", "/").split("/")
    if not parts[0] or ".." in parts or ":" in name:
        raise outside
    try:
        path = folder.joinpath(*parts).resolve()
        inside = path.is_relative_to(folder.resolve())
        found = inside and path.is_file()
    except (OSError, ValueError, RuntimeError):
        inside, found = True, False
    if not inside:
        raise outside
    if not found:
        raise ValueError(f"there is no file {quote(name)} beside the level; check its name and its letter case")
    with open_background(path) as picture:
        picture.load()
    return path


@contextmanager
def open_background(path: Path) -> Iterator["Image"]:
    """Open a picture, or raise ValueError, worded for the level's author, if it is too large or unreadable."""
    from PIL import Image

    too_large = ValueError(f"the picture is over the limit of {_MAX_PICTURE_SIDE:,} pixels a side; make it smaller")
    try:
        with Image.open(path, formats=_FORMATS) as picture:
            if max(picture.size) > _MAX_PICTURE_SIDE:
                raise too_large
            yield picture
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError) as error:
        raise ValueError(f"{quote(path.name)} cannot be read as a picture; save it as PNG or JPEG") from error
