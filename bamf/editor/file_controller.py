"""Saving, closing and following the file, with a question wherever work could be lost."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bamf.app.hot_reload import FileWatcher
from bamf.editor.document import Document
from bamf.editor.drafts import Drafts, LeftDraft, backups_folder, reason_for
from bamf.editor.edit_session import EditSession
from bamf.editor.level_file import ChangedOutsideError, LevelFile
from bamf.ui.dialog import Dialog, MenuItem

_RETRY_AFTER = 2  # seconds between attempts to write a draft


class FileController:
    """Its methods raise OSError and BadFileError as they come, for the status line."""

    def __init__(self, level_file: LevelFile, session: EditSession) -> None:
        self._level_file, self._session, self._drafts = level_file, session, Drafts(level_file.path)
        self._watch = FileWatcher(level_file.path)
        self._drafted: Document | None = None
        self._retry_in = 0.0
        self.warning = ""  # for as long as no draft can be written
        self.question: Dialog | None = None
        self._on_escape: Callable[[], None] = _CANCEL.callback
        self.is_closed = False
        self._left = self._drafts.left_behind(level_file.on_disk)
        self._offer_draft()

    @property
    def caption(self) -> str:
        name = _short_name(self._level_file.path.absolute())
        return name if self._level_file.is_saved(self._session.document) else f"{name}, not saved"

    def keep_up(self, seconds: float) -> None:
        """Keep a draft of each edit; and while nothing is unsaved, take up changes made outside, as an edit."""
        self._retry_in -= seconds
        try:
            if not self.question and self._watch.has_changed(seconds):
                self._follow_file()
        finally:
            if self._retry_in <= 0:
                self.keep_draft()

    def keep_draft(self) -> None:
        document, level_file = self._session.document, self._level_file
        wanted = (
            None if level_file.is_saved(document) or level_file.is_untouched(document) or self.is_closed else document
        )
        if wanted == self._drafted and not self.warning:
            return
        self._drafted, self.warning = wanted, ""
        if wanted is None:
            self._drafts.clear()
        elif not self._drafts.write(wanted.text, level_file.on_disk):
            problem = self._drafts.problems[-1].replace(str(backups_folder().parent), "drafts")
            self.warning, self._retry_in = f"Save soon. {problem}", _RETRY_AFTER
        self._drafts.problems.clear()

    def save(self, then_close: bool = False, overwrite: bool = False) -> None:
        try:
            self._level_file.save(self._session.document, overwrite)
        except ChangedOutsideError:
            theirs = MenuItem("Load the file; Undo brings my version back", self._give_way)
            mine = MenuItem("Overwrite it with my version", partial(self._overwrite, then_close))
            words = f"Something else has saved it since. The version that gives way is kept in {backups_folder()}"
            self._ask("The file has changed", words, _CANCEL, theirs, mine)
        else:
            self.is_closed = then_close
            self.keep_draft()

    def dismiss(self) -> None:
        """Give the answer that changes nothing."""
        self.question = None
        self._on_escape()

    def close(self) -> None:
        self._level_file.look()
        if self._level_file.is_saved(self._session.document):
            self.is_closed = True
        else:
            self._leave_drafts()
            save = MenuItem("Save and close", partial(self.save, then_close=True))
            drop = MenuItem("Close without saving", partial(self._back_up, self._session.document.text, self._discard))
            words = f"If you do not save {self._level_file.path}, a copy of your version is kept in {backups_folder()}"
            self._ask("Not saved", words, save, drop, _CANCEL)

    def finish(self) -> None:
        """Write the last draft, and let other editors have it. Call this however the editor ends."""
        self.keep_draft()
        self._leave_drafts()
        self._drafts.close()

    def _follow_file(self) -> None:
        document, level_file = self._session.document, self._level_file
        was_saved = level_file.is_saved(document)
        level_file.look()
        if level_file.is_saved(document):
            self._load_theirs()
        elif document.text == level_file.on_disk and level_file.path.exists():
            if not was_saved:  # The file had been deleted or spoilt, so this may be the only copy.
                self._drafts.back_up(document.text)
            self._load_theirs()
        elif level_file.is_untouched(document) and level_file.path.exists():
            self._load_theirs()

    def _load_theirs(self) -> None:
        self._session.commit(self._level_file.reload())

    def _give_way(self) -> None:
        self._back_up(self._session.document.text, self._load_theirs)

    def _overwrite(self, then_close: bool) -> None:
        theirs = self._level_file.path.read_bytes().decode(errors="surrogateescape")
        self._back_up(theirs, partial(self.save, then_close, overwrite=True))

    def _discard(self) -> None:
        self.is_closed = True
        self.keep_draft()

    def _back_up(self, text: str, then: Callable[[], None], otherwise: Callable[[], None] = lambda: None) -> None:
        """Keep a copy of a version before `then` drops it. If that fails, ask first."""
        try:
            self._drafts.back_up(text)
        except OSError as error:
            words = f"Writing to {backups_folder()} failed: {reason_for(error)}."
            self._ask("No copy can be kept", words, MenuItem("Cancel", otherwise), MenuItem("Go on without one", then))
            self._on_escape = otherwise
        else:
            then()

    def _offer_draft(self) -> None:
        """Tell of any drafts that cannot be used, and then ask about the newest that can."""
        if problems := " ".join(self._drafts.problems):
            self._drafts.problems.clear()
            print(f"bamf: {problems}", file=sys.stderr)
            self._ask("A problem with a draft", problems, MenuItem("Carry on", self._offer_draft))
            self._on_escape = self._offer_draft
        elif self._left:
            left = self._left[0]
            others = f" It is the newest of {len(self._left)} drafts." if self._left[1:] else ""
            where = f" on {_short_name(left.former_path)}, which is no longer there" if left.former_path else ""
            words = f"An editor was closed before it saved the work of {left.written:%d %B %Y, %H:%M}{where}.{others}"
            discard = partial(self._back_up, left.draft.text, self._drop_offered, self._offer_draft)
            self._ask(
                "Unsaved work",
                f"{words} If you discard it, a copy is kept in {backups_folder()}",
                MenuItem("Restore it", partial(self._restore, left)),
                MenuItem("Discard it", discard),
                MenuItem("Ask me next time", self._offer_next),
            )
            self._on_escape = self._offer_next

    def _restore(self, left: LeftDraft) -> None:
        with suppress(OSError):  # The copy only guards against an Undo, which would drop the draft.
            self._drafts.back_up(left.draft.text)
        self._session.commit(Document(left.draft.text))
        # Saving then asks before it overwrites any change made since the draft's editor read the file.
        self._level_file.on_disk = left.draft.on_disk
        self._drafts.adopt(self._left.pop(0))
        self._drafted = self._session.document
        self._leave_drafts()

    def _drop_offered(self) -> None:
        self._left[0].file.shelf.clear()
        self._offer_next()

    def _offer_next(self) -> None:
        self._left.pop(0).file.release()
        self._offer_draft()

    def _leave_drafts(self) -> None:
        while self._left:
            self._left.pop().file.release()

    def _ask(self, heading: str, words: str, *choices: MenuItem) -> None:
        def answer(choice: MenuItem) -> None:
            self.question = None
            choice.callback()

        self._on_escape = _CANCEL.callback
        self.question = Dialog(heading, words, [MenuItem(each.label, partial(answer, each)) for each in choices])


def _short_name(path: Path) -> str:
    return str(Path(path.parent.name, path.name))


_CANCEL = MenuItem("Cancel", lambda: None)
