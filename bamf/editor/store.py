"""The level's file, and the draft that keeps unsaved work through a crash."""

import hashlib
import json
import os
from pathlib import Path

from bamf.data import STARTER, home
from bamf.editor.document import Document
from bamf.level.files import SUFFIX, own_folder, own_levels, shipped_levels, with_suffix
from bamf.level.parse import draft_level
from bamf.textfile import Errors, read_text, replacing


class ChangedOutsideError(Exception):
    """The file is not as the editor last saw it."""


class Store:
    def __init__(self, path: Path, template: Path = STARTER) -> None:
        """Raise `BadFileError` if the file has no map to edit. If there is no file yet, work begins from `template`."""
        self.path = path
        self.on_disk = self._read()
        self.opening = Document(read_text(template) if self.on_disk is None else self.on_disk)
        draft_level(self.opening.text, Errors(str(path)), None)
        name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]
        self._draft = home() / "drafts" / f"{name}.json"

    @classmethod
    def for_name(cls, name: str) -> "Store":
        """A shipped level is edited as a copy in the player's own folder, where no update can replace it."""
        path = Path(name) if Path(name).is_file() else with_suffix(name)
        if path.exists():
            return cls(path)
        if name in own_levels():
            return cls(own_levels()[name])
        return cls(own_folder() / (name + SUFFIX), shipped_levels()[name]) if name in shipped_levels() else cls(path)

    def is_saved(self, document: Document) -> bool:
        return document.text == self.on_disk

    def save(self, document: Document, overwrite: bool = False) -> None:
        if not overwrite and self.path.exists() and self.path.read_bytes() != (self.on_disk or "").encode():
            raise ChangedOutsideError
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(self.path) as file:
            file.write(document.text.encode())
        self.on_disk = document.text
        self.drop_draft()

    def reload(self) -> Document:
        """The file as it is now. Raise `BadFileError` if that cannot be edited."""
        text = read_text(self.path)
        draft_level(text, Errors(self.path.name), None)
        self.on_disk = text
        return Document(text)

    def keep_draft(self, document: Document) -> None:
        if self.is_saved(document):
            self.drop_draft()
            return
        self._draft.parent.mkdir(parents=True, exist_ok=True)
        with replacing(self._draft) as file:
            file.write(json.dumps({"version": 1, "on_disk": self.on_disk, "text": document.text}).encode())

    def has_draft(self) -> bool:
        return self._draft.exists()

    def take_up_draft(self) -> Document:
        """Go back to how the file was then, too, so that saving asks before it overwrites any change made since."""
        draft = json.loads(self._draft.read_bytes())
        self.on_disk = draft["on_disk"]
        return Document(draft["text"])

    def drop_draft(self) -> None:
        self._draft.unlink(missing_ok=True)

    def _read(self) -> str | None:
        return read_text(self.path) if self.path.exists() else None
