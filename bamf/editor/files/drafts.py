"""A draft is an autosave of unsaved edits. Each editor writes its own, and holds a lock on it while it runs."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes
from uuid import uuid4

import msgspec
from filelock import FileLock, Timeout

from bamf.data import STARTER, home
from bamf.level.files import SUFFIX
from bamf.level.parser.parse import draft_level
from bamf.saves.json_file import JsonFile, Versioned, reason_for
from bamf.textfile import BadFileError, Errors, atomic_write, read_text


class Draft(Versioned, frozen=True, kw_only=True):
    """A draft holds the edited text, and enough about its level to find that again after a move."""

    on_disk: str | None  # the text of the file that the edits began from
    text: str
    level: str | None = None  # the file's path, which release 0.2 did not store


class DraftFile:
    """A DraftFile is one draft's file, with the lock that tells other editors that the draft is in use."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self.json = JsonFile(path, Draft, report)
        self._lock = FileLock(path.with_suffix(".open"), blocking=False)

    def claim(self) -> None:
        """Take the lock. Raise `Timeout` if a running editor has it, or another OSError if the disk refuses."""
        if not self._lock.is_locked:
            self._lock.acquire()

    def release(self) -> None:
        """Let other editors have this draft. The lock's file goes when the draft has gone."""
        was_held = self._lock.is_locked
        self._lock.release()
        if was_held and not self.path.exists():
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


class OrphanedDraft(NamedTuple):
    """An orphaned draft is one whose editor is no longer running."""

    file: DraftFile
    draft: Draft
    written: datetime
    former_path: Path | None  # if it was made for a file that is no longer there


class Drafts:
    """Drafts manages the drafts of one level. Disk errors are added to `problems`, in words for the user."""

    def __init__(self, level: Path) -> None:
        self._level = level.resolve()
        self._folder = home() / "drafts"
        self.problems: list[str] = []
        # A path in Bamf's folder is stored as relative to it, so that it holds when the folder moves.
        root = home().resolve()
        stored = self._level.relative_to(root) if self._level.is_relative_to(root) else self._level
        self._stored_path = quote(os.fsencode(stored.as_posix()))
        paths = [stored, self._level]
        bare = self._level.with_suffix("")
        if bare.suffix and not os.path.lexists(bare):  # Release 0.2 added no ending to a new name with a dot in it.
            paths.append(bare)
        self._prefixes = tuple(map(_path_hash, paths))
        self._own = DraftFile(self._folder / f"{self._prefixes[0]}-{uuid4().hex[:12]}.json", self._report)

    def claim_orphans(self, on_disk: str | None) -> list[OrphanedDraft]:
        """Claim the drafts of this level that no running editor has, and return them with the newest first."""
        found = []
        for path in self._folder.glob("*.json"):
            if self._is_for_this_level(path, on_disk):
                file = DraftFile(path, self._report)
                if orphan := self._read_orphan(file, on_disk):
                    found.append(orphan)
                else:
                    file.release()
        return sorted(found, key=lambda each: each.written, reverse=True)

    def adopt(self, orphan: OrphanedDraft) -> None:
        """Make a draft this editor's own, in place of the one that it had."""
        self.clear()
        self._own = orphan.file

    def write(self, text: str, on_disk: str | None) -> bool:
        """Write this editor's draft, and return whether that worked."""
        try:
            self._own.claim()
        except OSError as error:
            self._report(f"{self._own.path} was not saved: {reason_for(error)}.")
            return False
        return self._own.json.write(Draft(on_disk=on_disk, text=text, level=self._stored_path))

    def clear(self) -> None:
        """Delete this editor's draft."""
        if self._own.path.exists():
            self._own.json.clear()
        self._own.release()

    def back_up(self, text: str) -> None:
        """Keep a version that is about to be dropped, as a level file. Raise OSError if it cannot be written."""
        path = new_backup(self._level.with_suffix(SUFFIX))
        try:
            with atomic_write(path) as file:
                file.write(text.encode(errors="surrogateescape"))
        except OSError:
            path.unlink()
            raise

    def close(self) -> None:
        """Release this editor's draft, so that the next editor is offered it."""
        self._own.release()

    def _is_for_this_level(self, path: Path, on_disk: str | None) -> bool:
        """Return whether a draft was made for this level, even if the level has since been moved or renamed."""
        try:
            draft = msgspec.json.decode(path.read_bytes(), type=Draft)
        except (OSError, msgspec.DecodeError, ValueError, RecursionError):
            return path.name.startswith(self._prefixes)
        is_same_text = on_disk is not None and draft.on_disk == on_disk
        old = _level_of(draft)
        if old is None:
            # Only the text can tell that such a draft's level has moved, and every new level has the starter's.
            return path.name.startswith(self._prefixes) or (is_same_text and on_disk != read_text(STARTER))
        has_moved = old.name == self._level.name and not os.path.lexists(old.parent)
        return old == self._level or has_moved or (is_same_text and not os.path.lexists(old))

    def _read_orphan(self, file: DraftFile, on_disk: str | None) -> OrphanedDraft | None:
        """Claim and read a draft. Return None if it is in use, is damaged, or holds nothing that the level lacks."""
        try:
            file.claim()
        except Timeout:
            return None
        except OSError:
            pass  # Where no lock can be made, as on a full disk, the work must still be offered.
        draft = file.json.read()
        if not draft:
            return None
        if draft.text == on_disk:
            file.json.clear()
            return None
        try:
            try:
                draft_level(draft.text, Errors(""), None)
            except BadFileError as error:
                file.json.set_aside(error.problems[0].message)
                return None
            written = datetime.fromtimestamp(file.path.stat().st_mtime)
            old = _level_of(draft)
            return OrphanedDraft(file, draft, written, None if old == self._level else old)
        except OSError as error:
            self._report(f"{file.path} could not be read: {reason_for(error)}. It is left as it is.")
            return None

    def _report(self, problem: str) -> None:
        self.problems.append(problem)


def backups_folder() -> Path:
    return home() / "drafts" / "backups"


def new_backup(original: Path) -> Path:
    """Make an empty file in the backups, named after another and the date, and return its path."""
    backups_folder().mkdir(parents=True, exist_ok=True)
    stem, number = f"{original.stem[:40]}-{datetime.now():%Y-%m-%d-%H%M%S}", 1
    while True:
        path = backups_folder() / f"{stem}-{number}{original.suffix}"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
        number += 1


def _level_of(draft: Draft) -> Path | None:
    """Return the path of the level that a draft was made for, if the draft records it."""
    return None if draft.level is None else home().resolve() / os.fsdecode(unquote_to_bytes(draft.level))


def _path_hash(path: Path) -> str:
    """Return the hash of a level's path that begins the file names of its drafts."""
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
