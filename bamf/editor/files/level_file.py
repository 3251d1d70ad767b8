"""A level's file is loaded and saved here, with a check for changes that other programs have made."""

from pathlib import Path

from bamf.data import STARTER
from bamf.editor.editing.document import Document
from bamf.editor.editing.entity_traits import BACKGROUND
from bamf.editor.files.pictures import with_pictures_imported
from bamf.level.files import SUFFIX, existing_level, new_level_path, shipped_levels, user_levels_folder
from bamf.level.parser.parse import draft_level
from bamf.textfile import BadFileError, Errors, atomic_write, read_text


class ChangedOutsideError(Exception):
    """The file is not as the editor last saw it."""


class LevelFile:
    """A LevelFile tracks what a level's file held when it was last loaded or saved, and what it holds now."""

    def __init__(self, path: Path, template: Path = STARTER) -> None:
        """Load the file, or `template` if there is no file yet. Raise `BadFileError` if there is no map to edit."""
        self.path = path
        self.on_disk = read_text(path) if path.exists() else None  # as last loaded or saved
        self._latest = self.on_disk  # as last seen, which differs after a change outside
        self.initial_document = Document(read_text(template) if self.on_disk is None else self.on_disk)
        draft_level(self.initial_document.text, Errors(str(path)), None)
        if self.on_disk is None:
            subjects = {BACKGROUND, *self.initial_document.sections.legend}
            self.initial_document = with_pictures_imported(
                self.initial_document, subjects, template.parent, path.parent
            )

    @classmethod
    def for_name(cls, name: str) -> "LevelFile":
        """Open the level that a command's argument names.

        A shipped level is edited as a copy in the player's own folder, where no update can replace it.
        """
        if path := existing_level(name):
            return cls(path)
        if name in shipped_levels():
            return cls(user_levels_folder() / (name + SUFFIX), shipped_levels()[name])
        return cls(new_level_path(name))

    def is_saved(self, document: Document) -> bool:
        """Return whether the file held this text when it was last read or written."""
        return document.text == self._latest

    def is_untouched(self, document: Document) -> bool:
        """Return whether this is a new level with no edits, so that it holds nothing to lose."""
        return self.on_disk is None and document == self.initial_document

    def refresh(self) -> None:
        """Read the file again, to notice that something else has changed or deleted it."""
        try:
            self._latest = read_text(self.path)
        except BadFileError:
            self._latest = None

    def save(self, document: Document, overwrite: bool = False) -> None:
        """Write the file atomically. Without `overwrite`, raise `ChangedOutsideError` if that would lose a change."""
        expected = (self.on_disk or "").encode(), document.text.encode()
        if not overwrite and self.path.exists() and self.path.read_bytes() not in expected:
            raise ChangedOutsideError
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(self.path) as file:
            file.write(document.text.encode())
        self.on_disk = self._latest = document.text

    def reload(self) -> Document:
        """Load the file as it is now. Raise `BadFileError` if it cannot be edited."""
        text = read_text(self.path)
        draft_level(text, Errors(self.path.name), None)
        self.on_disk = self._latest = text
        return Document(text)
