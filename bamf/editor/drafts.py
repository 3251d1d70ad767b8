"""Drafts keep unsaved work through a crash. Each editor writes its own, and holds a lock on it while it runs."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes
from uuid import uuid4

import msgspec
from filelock import FileLock, Timeout

from bamf.data import STARTER, home
from bamf.level.files import SUFFIX
from bamf.level.parser.parse import draft_level
from bamf.saves.json_file import JsonFile, Versioned
from bamf.textfile import BadFileError, Errors, atomic_write, read_text


class Draft(Versioned, frozen=True, kw_only=True):
    on_disk: str | None  # the text of the file that the edits began from
    text: str
    level: str | None = None  # the file's path, which release 0.2 did not store


class DraftFile:
    """One draft's file, and the lock that tells other editors that it is in use."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path, self.shelf = path, JsonFile(path, Draft, report)
        self._lock = FileLock(path.with_suffix(".open"), blocking=False)

    def claim(self) -> None:
        """Raise `Timeout` if a running editor has this draft, or another OSError if the disk refuses."""
        if not self._lock.is_locked:
            self._lock.acquire()

    def release(self) -> None:
        """Let other editors have this draft. The lock's file goes when the draft has gone."""
        was_held = self._lock.is_locked
        self._lock.release()
        if was_held and not self.path.exists():
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


class LeftDraft(NamedTuple):
    """A draft whose editor is no longer running."""

    file: DraftFile
    draft: Draft
    written: datetime
    former_path: Path | None  # if it was made for a file that is no longer there


class Drafts:
    """The drafts of one level. What goes wrong on the disk is added to `problems`, in words for the user."""

    def __init__(self, level: Path) -> None:
        self._level, self._folder = level.resolve(), home() / "drafts"
        self.problems: list[str] = []
        # A path in Bamf's folder is stored as relative to it, so that it holds when the folder moves.
        root = home().resolve()
        stored = self._level.relative_to(root) if self._level.is_relative_to(root) else self._level
        self._name = quote(os.fsencode(stored.as_posix()))
        paths, bare = [stored, self._level], self._level.with_suffix("")
        if bare.suffix and not os.path.lexists(bare):  # Release 0.2 added no ending to a new name with a dot in it.
            paths.append(bare)
        self._keys = tuple(map(_key_of, paths))
        self._own = DraftFile(self._folder / f"{self._keys[0]}-{uuid4().hex[:12]}.json", self._report)

    def left_behind(self, on_disk: str | None) -> list[LeftDraft]:
        """Claim the drafts of this level that no running editor has, and return them with the newest first."""
        found = []
        for path in self._folder.glob("*.json"):
            if self._is_for_this_level(path, on_disk):
                file = DraftFile(path, self._report)
                if left := self._open(file, on_disk):
                    found.append(left)
                else:
                    file.release()
        return sorted(found, key=lambda each: each.written, reverse=True)

    def adopt(self, left: LeftDraft) -> None:
        """Make a draft this editor's own, in place of the one that it had."""
        self.clear()
        self._own = left.file

    def write(self, text: str, on_disk: str | None) -> bool:
        """Say whether the draft was written."""
        try:
            self._own.claim()
        except OSError as error:
            self._report(f"{self._own.path} was not saved: {reason_for(error)}.")
            return False
        return self._own.shelf.write(Draft(on_disk=on_disk, text=text, level=self._name))

    def clear(self) -> None:
        if self._own.path.exists():
            self._own.shelf.clear()
        self._own.release()

    def back_up(self, text: str) -> None:
        """Keep a version that is about to be dropped, as a level file. Raise OSError if it cannot be written."""
        backups_folder().mkdir(parents=True, exist_ok=True)
        stem = f"{self._level.stem[:40]}-{datetime.now():%Y-%m-%d-%H%M%S}"
        for path in (backups_folder() / f"{stem}-{number}{SUFFIX}" for number in count(1)):
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        try:
            with atomic_write(path) as file:
                file.write(text.encode(errors="surrogateescape"))
        except OSError:
            path.unlink()
            raise

    def close(self) -> None:
        self._own.release()

    def _is_for_this_level(self, path: Path, on_disk: str | None) -> bool:
        try:
            draft = msgspec.json.decode(path.read_bytes(), type=Draft)
        except (OSError, msgspec.DecodeError, ValueError, RecursionError):
            return path.name.startswith(self._keys)
        is_same_text = on_disk is not None and draft.on_disk == on_disk
        if (old := _level_of(draft)) is None:
            # Only the text can tell that such a draft's level has moved, and every new level has the starter's.
            return path.name.startswith(self._keys) or (is_same_text and on_disk != read_text(STARTER))
        has_moved = old.name == self._level.name and not os.path.lexists(old.parent)
        return old == self._level or has_moved or (is_same_text and not os.path.lexists(old))

    def _open(self, file: DraftFile, on_disk: str | None) -> LeftDraft | None:
        try:
            file.claim()
        except Timeout:
            return None
        except OSError:
            pass  # Where no lock can be made, as on a full disk, the work must still be offered.
        if not (draft := file.shelf.read()):
            return None
        if draft.text == on_disk:
            file.shelf.clear()
            return None
        try:
            try:
                draft_level(draft.text, Errors(""), None)
            except BadFileError as error:
                file.shelf.set_aside(error.problems[0].message)
                return None
            written, old = datetime.fromtimestamp(file.path.stat().st_mtime), _level_of(draft)
            return LeftDraft(file, draft, written, None if old == self._level else old)
        except OSError as error:
            self._report(f"{file.path} could not be read: {reason_for(error)}. It is left as it is.")
            return None

    def _report(self, problem: str) -> None:
        self.problems.append(problem)


def backups_folder() -> Path:
    return home() / "drafts" / "backups"


def reason_for(error: OSError) -> str:
    return error.strerror.lower() if error.strerror else str(error)


def _level_of(draft: Draft) -> Path | None:
    return None if draft.level is None else home().resolve() / os.fsdecode(unquote_to_bytes(draft.level))


def _key_of(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
