"""What was last copied is kept in Bamf's folder, so that it can be pasted into another level or another editor."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bamf.data import home
from bamf.editor.editing.areas import Clipboard
from bamf.editor.editing.document import Document
from bamf.geometry import Rect
from bamf.textfile import atomic_write


class Copied(NamedTuple):
    """A clipboard, and the file of the level that it came from."""

    clipboard: Clipboard
    level: Path


def write_clipboard(copied: Copied) -> None:
    (document, area, _), level = copied
    home().mkdir(parents=True, exist_ok=True)
    with atomic_write(_path()) as file:
        file.write(json.dumps({"level": str(level), "area": area, "text": document.text}).encode())


def read_clipboard() -> Copied | None:
    """Return what was last copied, or None if nothing was or if the file is spoilt."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(_path().read_bytes())
        return Copied(Clipboard(Document(str(stored["text"])), Rect(*map(int, stored["area"]))), Path(stored["level"]))
    return None


def _path() -> Path:
    return home() / "clipboard.json"
