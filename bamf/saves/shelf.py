"""One versioned JSON file, which is never left half written and never destroyed for being unreadable."""

from collections.abc import Callable
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from bamf.textfile import replacing

VERSION = 1


class Versioned(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION


_Value = TypeVar("_Value", bound=Versioned)


class _Header(msgspec.Struct):
    version: int


class _TooNewError(OSError):
    pass


class Shelf(Generic[_Value]):
    """No method raises for the state of the disk. Each tells `report` what happened, in words for the player."""

    def __init__(self, path: Path, kind: type[_Value], report: Callable[[str], None]) -> None:
        self._path, self._kind, self._report = path, kind, report
        self._unwritten: list[Callable[[_Value], _Value]] = []

    def read(self) -> _Value | None:
        try:
            return self._load()
        except OSError as error:
            self._report(f"{self._path} could not be read: {_reason(error)}. It is left as it is.")
            return None

    def write(self, value: _Value, change: Callable[[_Value], _Value] | None = None) -> None:
        """If the `change` that gave the value is named, only that is made to a file that another game may share."""
        self._unwritten = [*self._unwritten, change] if change else []
        try:
            if (stored := self._load()) and change:
                value = reduce(lambda each, change: change(each), self._unwritten, stored)
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path) as file:
                file.write(msgspec.json.format(msgspec.json.encode(value)))
            self._unwritten = []
        except OSError as error:
            self._report(f"{self._path} was not saved: {_reason(error)}. What was saved before is safe.")

    def clear(self) -> None:
        try:
            if self._load():
                self._path.unlink()
        except OSError as error:
            self._report(f"{self._path} could not be removed: {_reason(error)}.")

    def set_aside(self, fault: str) -> None:
        """Raise OSError if the file cannot be moved."""
        names = (self._path.with_name(f"{self._path.name}.damaged-{number}") for number in count(1))
        aside = self._path.rename(next(name for name in names if not name.exists()))
        self._report(f"{self._path} is damaged ({fault}), and has been set aside as {aside.name}.")

    def _load(self) -> _Value | None:
        """Raise OSError if the file must be left alone."""
        try:
            text = self._path.read_text("utf-8-sig")
            if msgspec.json.decode(text, type=_Header).version > VERSION:
                raise _TooNewError("it is from a newer Bamf, so update this one")
            return msgspec.json.decode(text, type=self._kind)
        except FileNotFoundError:
            return None
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            self.set_aside(str(error))
            return None


def _reason(error: OSError) -> str:
    return error.strerror.lower() if error.strerror else str(error)
