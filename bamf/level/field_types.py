"""The types that a field's value can have. Each raises ValueError, worded for the level's author."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from bamf.textfile import parse_number, quote, suggest


class ValueType(Protocol):
    def parse(self, text: str) -> object: ...

    def describe(self) -> str: ...


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    unit: str = ""

    def parse(self, text: str) -> float:
        return parse_number(text, self.low, self.high)

    def describe(self) -> str:
        return f"{self.low:g} to {self.high:g} {self.unit}".rstrip()


@dataclass(frozen=True)
class Choice:
    words: tuple[str, ...]

    def parse(self, text: str) -> str:
        if text.lower() not in self.words:
            raise ValueError(f"{quote(text)} is not a choice here; {suggest(text, self.words)}")
        return text.lower()

    def describe(self) -> str:
        return ", ".join(f"`{word}`" for word in self.words)


class YesNo:
    def parse(self, text: str) -> bool:
        if text.lower() not in ("yes", "no", "true", "false"):
            raise ValueError(f"{quote(text)} is not a choice here; write yes or no")
        return text.lower() in ("yes", "true")

    def describe(self) -> str:
        return "`yes`, `no`"


@dataclass(frozen=True)
class Words:
    """Anything that the author likes, up to a length."""

    longest: int | None = None

    def parse(self, text: str) -> str:
        if self.longest and len(text) > self.longest:
            raise ValueError(f"the text is over the limit of {self.longest} characters; shorten it")
        return text

    def describe(self) -> str:
        return f"up to {self.longest} characters" if self.longest else "text"


class Quoted(Words):
    """Words among other fields, which quotes set apart. Word processors curl them."""

    OPENERS, CLOSERS = '"\u201c\u201e', '"\u201d\u201c'

    def parse(self, text: str) -> str:
        if not text.startswith(tuple(self.OPENERS)):
            return super().parse(text)
        if not text[1:].endswith(tuple(self.CLOSERS)):
            raise ValueError('the quote is not closed; end the text with "')
        return super().parse(text[1:-1])

    def enclose(self, text: str) -> str:
        return text if text[0] in self.OPENERS and text[1:].endswith(tuple(self.CLOSERS)) else f'"{text}"'

    def describe(self) -> str:
        return f"{super().describe()}, in double quotes"


class HexColor:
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


@dataclass(frozen=True)
class Glyphs:
    """A list of glyphs with commas between them, each of which names a place or things on the map."""

    target: Target = Target.PLACE
    only_one: bool = False

    def parse(self, text: str) -> tuple[str, ...]:
        glyphs = tuple(part.strip() for part in text.split(",")) if text else ()
        if any(len(glyph) != 1 for glyph in glyphs):
            raise ValueError(f"{quote(text)} is not a list of glyphs; put commas between single characters, as in 1,2")
        if self.only_one and len(glyphs) > 1:
            raise ValueError(f"{quote(text)} names {len(glyphs)} glyphs; give one")
        return glyphs

    def describe(self) -> str:
        return "a glyph" if self.only_one else "glyphs, with commas"
