"""One versioned JSON file. It is never left half written, and never destroyed for being unreadable."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from filelock import FileLock

from bamf.textfile import atomic_write

Fields = dict[str, Any]

_LOCK_TIMEOUT = 5  # seconds


class Versioned(msgspec.Struct, frozen=True, kw_only=True):
    """The base of everything stored. A kind of file whose format has changed gives `version` a higher default."""

    version: int = 1


_Value = TypeVar("_Value", bound=Versioned)


class _Header(msgspec.Struct):
    version: int


class _TooNewError(OSError):
    pass


class JsonFile(Generic[_Value]):
    """Reads and writes one file under a lock that every Bamf process shares.

    No method raises for the state of the disk. Each tells `report` what happened, in words for the player.
    """

    def __init__(
        self,
        path: Path,
        kind: type[_Value],
        report: Callable[[str], None],
        upgrade: Callable[[Fields], Fields] = lambda fields: fields,
    ) -> None:
        """`upgrade` turns the JSON of any earlier version into the present one's, or raises ValueError."""
        self._path, self._kind, self._report, self._upgrade = path, kind, report, upgrade
        self._version = next(field.default for field in msgspec.structs.fields(kind) if field.name == "version")
        self._unwritten: list[Callable[[_Value], _Value]] = []

    @property
    def has_unwritten_changes(self) -> bool:
        return bool(self._unwritten)

    def read(self) -> _Value | None:
        """Return the stored value, with any changes that could not be written."""
        try:
            with ExitStack() as stack:
                with suppress(OSError):  # A read-only folder has no lock, and can still be read.
                    stack.enter_context(self._locked())
                stored = self._load()
        except OSError as error:
            self._report(f"{self._path} could not be read: {_reason(error)}. It is left as it is.")
            return None
        return stored and self._with_changes(stored)

    def write(self, value: _Value, change: Callable[[_Value], _Value] | None = None) -> bool:
        """Store the value, and say whether that worked.

        If the `change` that gave the value is named, it is made to what the file holds now, so that whatever another
        process has written there is kept.
        """
        self._unwritten = [*self._unwritten, change] if change else []
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._locked():
                stored = self._load()
                self._level_file(self._with_changes(stored) if stored and change else value)
        except OSError as error:
            self._report(f"{self._path} was not saved: {_reason(error)}. What was saved before is safe.")
            return False
        self._unwritten = []
        return True

    def try_again(self, value: _Value) -> None:
        """Write any changes that could not be written. `value` is what they led to."""
        if self._unwritten:
            self.write(value, self._unwritten.pop())

    def update(self, change: Callable[[_Value], _Value | None]) -> bool:
        """Change the file if it exists, or remove it if `change` returns None. Say whether that worked."""
        try:
            with self._locked():
                if stored := self._load():
                    if changed := change(stored):
                        self._level_file(changed)
                    else:
                        self._path.unlink()
        except OSError as error:
            self._report(f"{self._path} could not be changed: {_reason(error)}. What was saved before is safe.")
            return False
        return True

    def clear(self) -> bool:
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

    def _with_changes(self, stored: _Value) -> _Value:
        return reduce(lambda value, change: change(value), self._unwritten, stored)

    def _level_file(self, value: _Value) -> None:
        with atomic_write(self._path) as file:
            file.write(msgspec.json.format(msgspec.json.encode(value)))

    def _load(self) -> _Value | None:
        """Raise OSError if the file must be left alone."""
        try:
            fields = msgspec.json.decode(self._path.read_text("utf-8-sig"))
            if msgspec.convert(fields, _Header).version > self._version:
                raise _TooNewError("it is from a newer Bamf, so update this one")
            fields = self._upgrade(fields) | {"version": self._version}
            try:
                return msgspec.convert(fields, self._kind)
            except msgspec.ValidationError as error:
                return self._salvage(fields, str(error))
        except FileNotFoundError:
            return None
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            self.set_aside(str(error))
            return None

    def _salvage(self, fields: Fields, fault: str) -> _Value:
        """Keep each field, and each entry of a mapping, that is sound. Raise ValueError if none can be left out.

        An entry that is a list keeps its sound items.
        """

        def is_sound(some: Fields) -> bool:
            with suppress(msgspec.ValidationError):
                return bool(msgspec.convert(some, self._kind))
            return False

        if not is_sound({}):
            raise ValueError(fault)
        kept: Fields = {}
        for name, value in fields.items():
            if is_sound(kept | {name: value}):
                kept[name] = value
            elif isinstance(value, dict):
                for key, entry in value.items():
                    if isinstance(entry, list):
                        entry = [item for item in entry if is_sound({name: {key: [item]}})]
                    if is_sound(kept | {name: (entries := kept.get(name, {}) | {key: entry})}):
                        kept[name] = entries
        salvaged, aside = msgspec.convert(kept, self._kind), self._unused_damaged_path()
        try:
            shutil.copyfile(self._path, aside)
        except OSError:
            aside.unlink(missing_ok=True)
            raise
        self._level_file(salvaged)
        self._report(f"{self._path} is damaged ({fault}). The rest is kept, and a copy is set aside as {aside.name}.")
        return salvaged

    def _unused_damaged_path(self) -> Path:
        paths = (self._path.with_name(f"{self._path.name}.damaged-{number}") for number in count(1))
        return next(path for path in paths if not path.exists())


def _reason(error: OSError) -> str:
    return error.strerror.lower() if error.strerror else str(error)
