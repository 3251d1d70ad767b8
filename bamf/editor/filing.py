"""Saving, closing and following the file, with a question wherever work could be lost."""

from functools import partial
from pathlib import Path

from bamf.app.ui.dialog import Choice, Dialog
from bamf.app.watched import FileWatch
from bamf.editor.desk import Desk
from bamf.editor.store import ChangedOutsideError, Store


class Filing:
    """Its methods raise OSError and BadFileError as they come, for the status line."""

    def __init__(self, store: Store, desk: Desk) -> None:
        self._store, self._desk = store, desk
        self._watch, self._drafted = FileWatch(store.path), desk.document
        self.question: Dialog | None = None
        self.is_closed = self._can_cancel = False
        if store.has_draft():
            restore = Choice("Restore it", lambda: desk.commit(store.take_up_draft()))
            self._ask(
                "Unsaved work",
                "The editor was closed before it was saved.",
                restore,
                Choice("Discard it", store.drop_draft),
            )

    @property
    def caption(self) -> str:
        path = self._store.path.absolute()
        return (
            f"{Path(path.parent.name, path.name)}{'' if self._store.is_saved(self._desk.document) else ', not saved'}"
        )

    def keep_up(self, seconds: float) -> None:
        """Keep a draft of each edit; and while nothing is unsaved, take up changes made outside, as an edit."""
        if self.question:
            return
        if self._desk.document != self._drafted:
            self._drafted = self._desk.document
            self._store.keep_draft(self._drafted)
        if self._watch.has_changed(seconds) and self._store.is_saved(self._desk.document):
            self._load_theirs()

    def save(self, then_close: bool = False, overwrite: bool = False) -> None:
        try:
            self._store.save(self._desk.document, overwrite)
        except ChangedOutsideError:
            theirs = Choice("Load the file; Undo brings my version back", self._load_theirs)
            mine = Choice("Overwrite it with my version", partial(self.save, then_close, overwrite=True))
            self._ask("The file has changed", "Something else has saved it since.", _CANCEL, theirs, mine)
        else:
            self.is_closed = then_close

    def dismiss(self) -> None:
        """As Cancel does. The question about a draft has no such answer."""
        if self._can_cancel:
            self.question = None

    def close(self) -> None:
        if self.question:
            return
        if self._store.is_saved(self._desk.document):
            self.is_closed = True
        else:
            save = Choice("Save and close", partial(self.save, then_close=True))
            self._ask("Not saved", str(self._store.path), save, Choice("Close without saving", self._discard), _CANCEL)

    def _load_theirs(self) -> None:
        self._desk.commit(self._store.reload())

    def _discard(self) -> None:
        self._store.drop_draft()
        self.is_closed = True

    def _ask(self, heading: str, words: str, *choices: Choice) -> None:
        def answer(choice: Choice) -> None:
            self.question = None
            choice.act()

        self._can_cancel = _CANCEL in choices
        self.question = Dialog(heading, words, [Choice(each.label, partial(answer, each)) for each in choices])


_CANCEL = Choice("Cancel", lambda: None)
