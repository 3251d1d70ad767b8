"""Text-file code that levels and replays share: reading, atomic writing, the version line and located errors."""

import difflib
import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from bamf.archive import open_file

MAX_BYTES = 4 * 1024 * 1024
MAX_ERRORS = 500

_LINE_BREAK = re.compile(r"\r\n|\n|\r")
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")


class Problem(NamedTuple):
    """An error or a warning at a line and a column of a file, both counted from 1.

    One that the checks or the solver found on a level's map also has its `cell`, as a column and a row from 0.
    """

    line: int
    column: int
    message: str
    severity: str = "error"
    cell: tuple[int, int] | None = None

    def describe(self, source: str) -> str:
        return f"{source}:{self.line}:{self.column}: {self.severity}: {self.message}"


TOO_LARGE = Problem(1, 1, "the file is over the limit of 4 MB; make it smaller")


class BadFileError(Exception):
    """An exception that lists every error found in one file, in reading order."""

    def __init__(self, source: str, problems: Collection[Problem]) -> None:
        self.source, self.problems = source, sorted(problems)
        super().__init__("\n".join(problem.describe(source) for problem in self.problems))


class Line(NamedTuple):
    """A line of a file, with its number counted from 1."""

    number: int
    text: str

    @property
    def is_blank_or_comment(self) -> bool:
        return self.text.lstrip()[:1] in ("", ";")

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


class Errors:
    """A collector of a file's errors, so that its author gets them all at once."""

    def __init__(self, source: str) -> None:
        self._source = source
        self.problems: list[Problem] = []

    def add(self, line: int, offset: int, message: str) -> None:
        """Note an error at a line, counted from 1, and an offset into it, counted from 0."""
        if len(self.problems) == MAX_ERRORS:
            message = f"stopped here after {MAX_ERRORS} errors; mend those first"
        self.problems.append(Problem(line, offset + 1, message))
        if len(self.problems) > MAX_ERRORS:
            self.raise_if_any()

    def raise_if_any(self) -> None:
        if self.problems:
            raise BadFileError(self._source, self.problems)


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """Return a UTF-8 file's text with its byte-order mark and line endings as they are, or raise `BadFileError`."""
    try:
        with open_file(path) as file:
            content = file.read(limit + 1)
        if len(content) <= limit:
            return content.decode("utf-8")
        problem = TOO_LARGE
    except OSError as error:
        problem = Problem(1, 1, f"cannot read the file ({error.strerror}); check its path")
    except UnicodeDecodeError as error:
        before = _LINE_BREAK.split(error.object[: error.start].decode("utf-8-sig"))
        problem = Problem(len(before), len(before[-1]) + 1, "the file is not UTF-8 text; save it as UTF-8")
    raise BadFileError(str(path), [problem])


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Open a temporary file for writing, and rename it over `path` only once it is complete."""
    if path.exists() and not path.is_file():  # A device such as /dev/stdout must not be renamed over.
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def split_lines(text: str) -> list[str]:
    """Split text at the line endings of any system, and drop its byte-order mark."""
    return _LINE_BREAK.split(text.removeprefix("\ufeff"))


def lines_after_version(text: str, name: str, version: int, errors: Errors) -> Iterator[Line]:
    """Check the opening `NAME VERSION` line, and return the lines that follow it."""
    lines = [Line(*numbered) for numbered in enumerate(split_lines(text), 1)]
    first = next((line for line in lines if not line.is_blank_or_comment), lines[0])
    words = first.text.lower().split()
    if words != [name, str(version)]:
        if len(words) == 2 and words[0] == name:
            message = f"this Bamf reads version {version}, not {quote(words[1])}; update Bamf, or write"
        else:
            message = "the version line is missing; begin the file with"
        errors.add(first.number, first.indent, f"{message} '{name} {version}'")
        # What follows may be another format altogether, and its errors would only mislead.
        if not any(line.text.strip().lower() == "[map]" for line in lines) or words[:1] == [name]:
            errors.raise_if_any()
        return iter(lines[first.number - 1 :])
    return iter(lines[first.number :])


def parse_number(text: str, low: float, high: float) -> float:
    """Return a plain decimal number in range, or raise ValueError, worded for the file's author."""
    if not _NUMBER.fullmatch(text):
        remedy = "write decimals with a point, as in 0.5" if "," in text else "write one like 2 or 0.5"
        raise ValueError(f"{quote(text)} is not a number; {remedy}")
    if not low <= float(text) <= high:
        raise ValueError(f"{quote(text)} is out of range; use a number from {low:,.10g} to {high:,.10g}")
    return float(text)


def quote(text: str) -> str:
    """Quote a user's text for a message, shortened and with its control characters escaped."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def suggest(word: str, choices: Collection[str]) -> str:
    """Return the remedy for an unknown word, which offers the choice that it is a slip for, or else all of them."""
    word = word[:40].lower()
    for choice in difflib.get_close_matches(word, choices, n=5, cutoff=0.5):
        if _is_slip_for(word, choice):
            return f"did you mean '{choice}'?"
    return f"use one of: {', '.join(choices)}"


def _is_slip_for(word: str, choice: str) -> bool:
    """Say whether a word is a choice with two letters swapped, or with one wrong, or two if it is long.

    A choice's first three letters or more count too, since people abbreviate.
    """
    if len(word) >= 3 and choice.startswith(word):
        return True
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    edits = difflib.SequenceMatcher(None, word, choice).get_opcodes()
    wrong = sum(max(end - start, to_end - to_start) for tag, start, end, to_start, to_end in edits if tag != "equal")
    return choice in swaps or wrong <= (2 if len(choice) >= 8 else 1)
