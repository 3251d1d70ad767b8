"""The types that a field's value can have. Each raises ValueError, worded for the level's author."""

import re
from dataclasses import dataclass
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


class HexColor:
    def parse(self, text: str) -> tuple[float, ...]:
        if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", text):
            raise ValueError(f"{quote(text)} is not a colour; write # and six hex digits, as in #ffd9a0")
        digits = text[1:] if len(text) == 7 else "".join(digit * 2 for digit in text[1:])
        return tuple(channel / 255 for channel in bytes.fromhex(digits))

    def describe(self) -> str:
        return "`#rrggbb` or `#rgb`"


class Glyphs:
    def parse(self, text: str) -> tuple[str, ...]:
        glyphs = tuple(part.strip() for part in text.split(",")) if text else ()
        if any(len(glyph) != 1 for glyph in glyphs):
            raise ValueError(f"{quote(text)} is not a list of glyphs; put commas between single characters, as in 1,2")
        return glyphs

    def describe(self) -> str:
        return "glyphs, with commas"
