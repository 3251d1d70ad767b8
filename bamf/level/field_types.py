"""The types that a field's value can have, each of which parses and describes its values."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from bamf.textfile import parse_number, quote, suggest

_NAME = re.compile(r"[^\W\d_][\w-]{1,31}")


def is_glyph_or_name(text: str) -> bool:
    """Return whether the text is one character, or a word of up to 32 that begins with a letter."""
    return len(text) == 1 or bool(_NAME.fullmatch(text))


class ValueType(Protocol):
    """The interface of a field's type."""

    def parse(self, text: str) -> object:
        """Return the value that the text stands for, or raise ValueError, worded for the level's author."""

    def describe(self) -> str:
        """Return the allowed values in Markdown, for the reference page."""


@dataclass(frozen=True)
class Number:
    """A decimal number within a closed range."""

    low: float
    high: float
    unit: str = ""

    def parse(self, text: str) -> float:
        return parse_number(text, self.low, self.high)

    def describe(self) -> str:
        return f"{self.low:g} to {self.high:g} {self.unit}".rstrip()


@dataclass(frozen=True)
class Count(Number):
    """A whole number within a closed range."""

    def parse(self, text: str) -> int:
        number = super().parse(text)
        if number != int(number):
            raise ValueError(f"{quote(text)} is not a whole number")
        return int(number)

    def describe(self) -> str:
        return f"a whole number, {super().describe()}"


@dataclass(frozen=True)
class Numbers:
    """A list of numbers with commas between them, which may be empty."""

    each: Number

    def parse(self, text: str) -> tuple[float, ...]:
        return tuple(self.each.parse(part.strip()) for part in text.split(",")) if text else ()

    def describe(self) -> str:
        return f"{self.each.describe()}, with commas"


@dataclass(frozen=True)
class Choice:
    """One word from a list, in any letter case."""

    words: tuple[str, ...]

    def parse(self, text: str) -> str:
        if text.lower() not in self.words:
            raise ValueError(f"{quote(text)} is not a choice here; {suggest(text, self.words)}")
        return text.lower()

    def describe(self) -> str:
        return ", ".join(f"`{word}`" for word in self.words)


class YesNo:
    """A boolean, written as yes or no, or as true or false."""

    def parse(self, text: str) -> bool:
        if text.lower() not in ("yes", "no", "true", "false"):
            raise ValueError(f"{quote(text)} is not a choice here; write yes or no")
        return text.lower() in ("yes", "true")

    def describe(self) -> str:
        return "`yes`, `no`"


@dataclass(frozen=True)
class Offset:
    """A number of cells to the right, and a number down."""

    def parse(self, text: str) -> tuple[int, int]:
        if not (found := re.fullmatch(r"([+-]?[0-9]{1,6})\s*[:,]\s*([+-]?[0-9]{1,6})", text)):
            raise ValueError(f"{quote(text)} is not a column and a row; write two whole numbers, as in 3:-2")
        return int(found[1]), int(found[2])

    def describe(self) -> str:
        return "a column and a row, as in `3:-2`"


@dataclass(frozen=True)
class FreeText:
    """Any text, up to an optional length."""

    max_length: int | None = None

    def parse(self, text: str) -> str:
        if self.max_length and len(text) > self.max_length:
            raise ValueError(f"the text is over the limit of {self.max_length} characters; shorten it")
        return text

    def describe(self) -> str:
        return f"up to {self.max_length} characters" if self.max_length else "text"


class Quoted(FreeText):
    """Text among other fields, set apart by straight quotes or by the curled ones of a word processor."""

    OPENERS = '"\u201c\u201e'
    CLOSERS = '"\u201d\u201c'

    def parse(self, text: str) -> str:
        if not text.startswith(tuple(self.OPENERS)):
            return super().parse(text)
        if not text[1:].endswith(tuple(self.CLOSERS)):
            raise ValueError('the quote is not closed; end the text with "')
        return super().parse(text[1:-1])

    def enclose(self, text: str) -> str:
        """Put quotes around the text, unless it has them already."""
        return text if text[0] in self.OPENERS and text[1:].endswith(tuple(self.CLOSERS)) else f'"{text}"'

    def describe(self) -> str:
        return f"{super().describe()}, in double quotes"


@dataclass(frozen=True)
class Lines(Quoted):
    """Quoted text in lines, with `|` between them. `max_length` is the limit for each."""

    max_lines: int = 1

    @staticmethod
    def split(text: str) -> tuple[str, ...]:
        return tuple(line.strip() for line in text.split("|")) if text else ()

    def parse(self, text: str) -> str:
        text = Quoted().parse(text)
        lines = self.split(text)
        if len(lines) > self.max_lines:
            raise ValueError(f"the text is over the limit of {self.max_lines} lines; shorten it")
        if self.max_length and any(len(line) > self.max_length for line in lines):
            raise ValueError(f"a line is over the limit of {self.max_length} characters; put a | where it should break")
        return text

    def describe(self) -> str:
        return f"up to {self.max_lines} lines of {self.max_length} characters, split by `\\|`, in double quotes"


class PropName(Choice):
    """One of the props' names, of which there are too many to list in a message."""

    def parse(self, text: str) -> str:
        if text.lower() in self.words:
            return text.lower()
        remedy = suggest(text, self.words)
        remedy = remedy if remedy.endswith("?") else "docs/dressing.md has a picture of each, with its name"
        raise ValueError(f"{quote(text)} is not a prop; {remedy}")

    def describe(self) -> str:
        return "[a prop's name](dressing.md#props)"


class HexColor:
    """A colour written `#rrggbb` or `#rgb`, which parses to three channels from 0 to 1."""

    def parse(self, text: str) -> tuple[float, ...]:
        if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", text):
            raise ValueError(f"{quote(text)} is not a colour; write # and six hex digits, as in #ffd9a0")
        digits = text[1:] if len(text) == 7 else "".join(digit * 2 for digit in text[1:])
        return tuple(channel / 255 for channel in bytes.fromhex(digits))

    def describe(self) -> str:
        return "`#rrggbb` or `#rgb`"


class Target(Enum):
    """The things that a `Glyphs` field may name."""

    PLACE = auto()  # any glyph that stands on the map exactly once
    WIRABLE = auto()
    KEY = auto()
    SPEAKER = auto()  # a guard or a character


@dataclass(frozen=True)
class Glyphs:
    """A list of glyphs or names with commas between them, each of which stands for a place or for things."""

    target: Target = Target.PLACE
    only_one: bool = False

    def parse(self, text: str) -> tuple[str, ...]:
        glyphs = tuple(part.strip() for part in text.split(",")) if text else ()
        if not all(map(is_glyph_or_name, glyphs)):
            raise ValueError(f"{quote(text)} is not a list of glyphs; put commas between glyphs or names, as in 1,2")
        if self.only_one and len(glyphs) > 1:
            raise ValueError(f"{quote(text)} names {len(glyphs)} glyphs; give one")
        return glyphs

    def describe(self) -> str:
        return "a glyph" if self.only_one else "glyphs, with commas"
