"""A versioned JSON file is written atomically, and is never destroyed for being unreadable."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from filelock import FileLock

from bamf.textfile import atomic_write

Fields = dict[str, Any]

_LOCK_TIMEOUT = 5  # seconds


class Versioned(msgspec.Struct, frozen=True, kw_only=True):
    """Every stored value derives from this. A subclass whose format has changed gives `version` a higher default."""

    version: int = 1


_Value = TypeVar("_Value", bound=Versioned)


class _Header(msgspec.Struct):
    """The header is the one field that every version of every file has."""

    version: int


class _TooNewError(OSError):
    """The file is from a newer Bamf, and must be left alone."""


class JsonFile(Generic[_Value]):
    """A JsonFile reads and writes one file under a lock that every Bamf process shares.

    Only `set_aside` raises for a disk error. The other methods tell `report` what happened, in words for the player.
    """

    def __init__(
        self,
        path: Path,
        value_type: type[_Value],
        report: Callable[[str], None],
        upgrade: Callable[[Fields], Fields] = lambda fields: fields,
    ) -> None:
        """The `upgrade` function turns an earlier version's JSON into the present one's, or raises ValueError."""
        self._path = path
        self._type = value_type
        self._report = report
        self._upgrade = upgrade
        self._version = next(field.default for field in msgspec.structs.fields(value_type) if field.name == "version")
        self._pending: list[Callable[[_Value], _Value]] = []  # changes that the disk has refused so far

    @property
    def has_unwritten_changes(self) -> bool:
        return bool(self._pending)

    def read(self) -> _Value | None:
        """Return the stored value, with any changes that could not be written."""
        try:
            with ExitStack() as stack:
                with suppress(OSError):  # A read-only folder has no lock, and can still be read.
                    stack.enter_context(self._locked())
                stored = self._load()
        except OSError as error:
            self._report(f"{self._path} could not be read: {reason_for(error)}. It is left as it is.")
            return None
        return stored and self._with_pending(stored)

    def write(self, value: _Value, change: Callable[[_Value], _Value] | None = None) -> bool:
        """Store the value, and return whether that worked.

        If the `change` that produced the value is given, it is applied to what the file holds now, so that whatever
        another process has written there is kept.
        """
        self._pending = [*self._pending, change] if change else []
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._locked():
                stored = self._load()
                self._store(self._with_pending(stored) if stored and change else value)
        except OSError as error:
            self._report(f"{self._path} was not saved: {reason_for(error)}. What was saved before is safe.")
            return False
        self._pending = []
        return True

    def try_again(self, value: _Value) -> None:
        """Retry any changes that could not be written. `value` is the result of those changes in memory."""
        if self._pending:
            self.write(value, self._pending.pop())

    def update(self, change: Callable[[_Value], _Value | None]) -> bool:
        """Change the file if it exists, or remove it if `change` returns None. Return whether that worked."""
        try:
            with self._locked():
                if stored := self._load():
                    if changed := change(stored):
                        self._store(changed)
                    else:
                        self._path.unlink()
        except OSError as error:
            self._report(f"{self._path} could not be changed: {reason_for(error)}. What was saved before is safe.")
            return False
        return True

    def clear(self) -> bool:
        """Remove the file, unless it is from a newer Bamf. Return whether that worked."""
        return self.update(lambda _: None)

    def set_aside(self, fault: str) -> None:
        """Rename the file as damaged. Raise OSError if it cannot be moved."""
        aside = self._path.rename(self._unused_damaged_path())
        self._report(f"{self._path} is damaged ({fault}), and has been set aside as {aside.name}.")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Hold the folder's lock, if there is a folder."""
        with ExitStack() as stack:
            if self._path.parent.is_dir():
                stack.enter_context(FileLock(self._path.with_name(".lock"), timeout=_LOCK_TIMEOUT))
            yield

    def _with_pending(self, stored: _Value) -> _Value:
        for change in self._pending:
            stored = change(stored)
        return stored

    def _store(self, value: _Value) -> None:
        with atomic_write(self._path) as file:
            file.write(msgspec.json.format(msgspec.json.encode(value)))

    def _load(self) -> _Value | None:
        """Return the file's value, or None if it is missing or beyond repair. Raise OSError to leave it alone."""
        try:
            fields = msgspec.json.decode(self._path.read_text("utf-8-sig"))
            if msgspec.convert(fields, _Header).version > self._version:
                raise _TooNewError("it is from a newer Bamf, so update this one")
            fields = self._upgrade(fields) | {"version": self._version}
            try:
                return msgspec.convert(fields, self._type)
            except msgspec.ValidationError as error:
                return self._salvage(fields, str(error))
        except FileNotFoundError:
            return None
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            self.set_aside(str(error))
            return None

    def _salvage(self, fields: Fields, fault: str) -> _Value:
        """Rewrite the file with only its valid parts, after keeping a copy, and return the result.

        The parts are fields, the entries of a mapping, and the items of an entry that is a list. Raise ValueError if
        the type has required fields, since nothing can then be left out.
        """

        def is_valid(some: Fields) -> bool:
            with suppress(msgspec.ValidationError):
                return bool(msgspec.convert(some, self._type))
            return False

        if not is_valid({}):
            raise ValueError(fault)
        kept: Fields = {}
        for name, value in fields.items():
            if is_valid(kept | {name: value}):
                kept[name] = value
            elif isinstance(value, dict):
                for key, entry in value.items():
                    if isinstance(entry, list):
                        entry = [item for item in entry if is_valid({name: {key: [item]}})]
                    entries = kept.get(name, {}) | {key: entry}
                    if is_valid(kept | {name: entries}):
                        kept[name] = entries
        salvaged = msgspec.convert(kept, self._type)
        aside = self._unused_damaged_path()
        try:
            shutil.copyfile(self._path, aside)
        except OSError:
            aside.unlink(missing_ok=True)
            raise
        self._store(salvaged)
        self._report(f"{self._path} is damaged ({fault}). The rest is kept, and a copy is set aside as {aside.name}.")
        return salvaged

    def _unused_damaged_path(self) -> Path:
        paths = (self._path.with_name(f"{self._path.name}.damaged-{number}") for number in count(1))
        return next(path for path in paths if not path.exists())


def reason_for(error: OSError) -> str:
    """Return the cause of a disk error, in words that fit inside a sentence."""
    return error.strerror.lower() if error.strerror else str(error)
