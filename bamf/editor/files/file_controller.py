"""The file controller saves, closes and reloads the level, and asks first wherever work could be lost."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bamf.app.hot_reload import FileWatcher
from bamf.editor.editing.document import Document
from bamf.editor.editing.edit_session import EditSession
from bamf.editor.files.drafts import Drafts, OrphanedDraft, backups_folder
from bamf.editor.files.level_file import ChangedOutsideError, LevelFile
from bamf.saves.json_file import reason_for
from bamf.ui.dialog import Dialog, MenuItem

_RETRY_SECONDS = 2  # seconds between attempts to write a draft
_CANCEL = MenuItem("Cancel", lambda: None)


class FileController:
    """A FileController keeps an edit session, its level's file and its drafts in step.

    Its methods let OSError and BadFileError through, for the editor to show in the status bar.
    """

    def __init__(self, level_file: LevelFile, session: EditSession, on_save: Callable[[], None] = lambda: None) -> None:
        self._level_file = level_file
        self._session = session
        self._on_save = on_save
        self._drafts = Drafts(level_file.path)
        self._watch = FileWatcher(level_file.path)
        self._drafted: Document | None = None  # what the draft was last asked to hold
        self._retry_in = 0.0
        self.warning = ""  # for as long as no draft can be written
        self.dialog: Dialog | None = None
        self._on_escape: Callable[[], None] = _CANCEL.callback
        self.is_closed = False
        self._orphans = self._drafts.claim_orphans(level_file.on_disk)
        self._offer_draft()

    @property
    def is_saved(self) -> bool:
        return self._level_file.is_saved(self._session.document)

    @property
    def caption(self) -> str:
        """Return the file's name for the status bar, with a note if there are unsaved edits."""
        name = _short_name(self._level_file.path.absolute())
        return name if self.is_saved else f"{name}, not saved"

    def update(self, seconds: float) -> None:
        """Write a draft of any new edit. While nothing is unsaved, load outside changes as an undoable edit."""
        self._retry_in -= seconds
        try:
            if not self.dialog and self._watch.has_changed(seconds):
                self._follow_file()
        finally:
            if self._retry_in <= 0:
                self.write_draft()

    def write_draft(self) -> None:
        """Bring the draft up to date, or delete it if nothing is unsaved."""
        document, level_file = self._session.document, self._level_file
        has_nothing_to_lose = level_file.is_saved(document) or level_file.is_untouched(document) or self.is_closed
        wanted = None if has_nothing_to_lose else document
        if wanted == self._drafted and not self.warning:
            return
        self._drafted = wanted
        self.warning = ""
        if wanted is None:
            self._drafts.clear()
        elif not self._drafts.write(wanted.text, level_file.on_disk):
            problem = self._drafts.problems[-1].replace(str(backups_folder().parent), "drafts")
            self.warning = f"Save soon. {problem}"
            self._retry_in = _RETRY_SECONDS
        self._drafts.problems.clear()

    def save(self, then_close: bool = False, overwrite: bool = False) -> None:
        """Save the level, but ask first if another program has changed the file."""
        try:
            self._level_file.save(self._session.document, overwrite)
        except ChangedOutsideError:
            theirs = MenuItem("Load the file; Undo brings my version back", self._back_up_and_reload)
            mine = MenuItem("Overwrite it with my version", partial(self._overwrite, then_close))
            message = f"Something else has saved it since. The version that gives way is kept in {backups_folder()}"
            self._ask("The file has changed", message, _CANCEL, theirs, mine)
        else:
            self._on_save()
            self.is_closed = then_close
            self.write_draft()

    def dismiss(self) -> None:
        """Close the dialog with the answer that changes nothing."""
        self.dialog = None
        self._on_escape()

    def close(self) -> None:
        """Close the editor, but ask first if there are unsaved edits."""
        self._level_file.refresh()
        if self.is_saved:
            self.is_closed = True
        else:
            self._release_orphans()
            save = MenuItem("Save and close", partial(self.save, then_close=True))
            drop = MenuItem(
                "Close without saving", partial(self._back_up, self._session.document.text, self._close_unsaved)
            )
            message = (
                f"If you do not save {self._level_file.path}, a copy of your version is kept in {backups_folder()}"
            )
            self._ask("Not saved", message, save, drop, _CANCEL)

    def finish(self) -> None:
        """Write the last draft, and let other editors have it. Call this however the editor ends."""
        self.write_draft()
        self._release_orphans()
        self._drafts.close()

    def _follow_file(self) -> None:
        """Reload a file that has changed on the disk, unless that would lose edits."""
        document, level_file = self._session.document, self._level_file
        was_saved = level_file.is_saved(document)
        level_file.refresh()
        if level_file.is_saved(document):
            self._reload()
        elif document.text == level_file.on_disk and level_file.path.exists():
            if not was_saved:  # The file had been deleted or spoilt, so this may be the only copy.
                self._drafts.back_up(document.text)
            self._reload()
        elif level_file.is_untouched(document) and level_file.path.exists():
            self._reload()

    def _reload(self) -> None:
        self._session.commit(self._level_file.reload())

    def _back_up_and_reload(self) -> None:
        self._back_up(self._session.document.text, self._reload)

    def _overwrite(self, then_close: bool) -> None:
        theirs = self._level_file.path.read_bytes().decode(errors="surrogateescape")
        self._back_up(theirs, partial(self.save, then_close, overwrite=True))

    def _close_unsaved(self) -> None:
        self.is_closed = True
        self.write_draft()

    def _back_up(self, text: str, then: Callable[[], None], otherwise: Callable[[], None] = lambda: None) -> None:
        """Keep a copy of a version before `then` drops it. If that fails, ask first."""
        try:
            self._drafts.back_up(text)
        except OSError as error:
            message = f"Writing to {backups_folder()} failed: {reason_for(error)}."
            self._ask(
                "No copy can be kept", message, MenuItem("Cancel", otherwise), MenuItem("Go on without one", then)
            )
            self._on_escape = otherwise
        else:
            then()

    def _offer_draft(self) -> None:
        """Report any drafts that cannot be used, and then offer the newest that can."""
        if problems := " ".join(self._drafts.problems):
            self._drafts.problems.clear()
            print(f"bamf: {problems}", file=sys.stderr)
            self._ask("A problem with a draft", problems, MenuItem("Carry on", self._offer_draft))
            self._on_escape = self._offer_draft
        elif self._orphans:
            orphan = self._orphans[0]
            others = f" It is the newest of {len(self._orphans)} drafts." if self._orphans[1:] else ""
            where = f" on {_short_name(orphan.former_path)}, which is no longer there" if orphan.former_path else ""
            message = (
                f"An editor was closed before it saved the work of {orphan.written:%d %B %Y, %H:%M}{where}.{others}"
            )
            discard = partial(self._back_up, orphan.draft.text, self._discard_offered, self._offer_draft)
            self._ask(
                "Unsaved work",
                f"{message} If you discard it, a copy is kept in {backups_folder()}",
                MenuItem("Restore it", partial(self._restore, orphan)),
                MenuItem("Discard it", discard),
                MenuItem("Ask me next time", self._offer_next),
            )
            self._on_escape = self._offer_next

    def _restore(self, orphan: OrphanedDraft) -> None:
        with suppress(OSError):  # The copy only guards against an Undo, which would drop the draft.
            self._drafts.back_up(orphan.draft.text)
        self._session.commit(Document(orphan.draft.text))
        # Saving then asks before it overwrites any change made since the draft's editor read the file.
        self._level_file.on_disk = orphan.draft.on_disk
        self._drafts.adopt(self._orphans.pop(0))
        self._drafted = self._session.document
        self._release_orphans()

    def _discard_offered(self) -> None:
        self._orphans[0].file.json.clear()
        self._offer_next()

    def _offer_next(self) -> None:
        self._orphans.pop(0).file.release()
        self._offer_draft()

    def _release_orphans(self) -> None:
        while self._orphans:
            self._orphans.pop().file.release()

    def _ask(self, heading: str, message: str, *choices: MenuItem) -> None:
        """Open a dialog, which closes when any choice is made."""

        def answer(choice: MenuItem) -> None:
            self.dialog = None
            choice.callback()

        self._on_escape = _CANCEL.callback
        self.dialog = Dialog(heading, message, [MenuItem(each.label, partial(answer, each)) for each in choices])


def _short_name(path: Path) -> str:
    return str(Path(path.parent.name, path.name))
