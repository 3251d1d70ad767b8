"""Warnings about a level's words that the game's font cannot draw."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from bamf.data import font_file
from bamf.geometry import Cell
from bamf.level import Level
from bamf.sim.runtime import LevelRuntime
from bamf.textfile import Problem, quote

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_NONCHARACTER = "\uffff"  # No font has this, so it draws as any missing character does.


def check_words(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the signs, hints, names and spoken lines with a character that the font lacks."""
    for cell, words in _placed_words(runtime.level):
        if warning := _warning_for(words):
            yield cell, warning


def story_problems(level: Level) -> Iterator[Problem]:
    """Find the characters in the title and the story that the font lacks."""
    for setting, words in (("title", level.title), ("intro", level.intro), ("outro", level.outro)):
        if warning := _warning_for(words):
            line = re.search(rf"^[^;:\n]*{setting}\s*:", level.text, re.IGNORECASE | re.MULTILINE)
            yield Problem(level.text.count("\n", 0, line.start() if line else 0) + 1, 1, warning, "warning")


def _placed_words(level: Level) -> Iterator[tuple[Cell, str]]:
    dressing = level.dressing
    yield from ((each.cell, "".join(each.lines)) for each in dressing.signs)
    yield from ((each.cell, each.text) for each in level.hints)
    yield from ((each.cell, each.name) for each in level.place_names)
    for talk in dressing.conversations:
        for speaker in talk.company:
            yield speaker.cell, speaker.name + "".join(each.words for each in talk.lines if each.speaker == speaker)
    for glyph, cell in {each.glyph: each.cell for each in level.objectives}.items():
        yield cell, level.names.get(glyph, "") + "".join(dressing.objective_lines.get(glyph, ()))


def _warning_for(words: str) -> str | None:
    missing = next(filter(_is_missing, words), None)
    return missing and f"the game's font lacks {quote(missing)}, and shows a box for it; write it another way"


@cache
def _is_missing(character: str) -> bool:
    if character.isascii() or not character.isprintable():
        return False
    return bytes(_font().getmask(character)) == bytes(_font().getmask(_NONCHARACTER))


@cache
def _font() -> "FreeTypeFont":
    from PIL import ImageFont  # Most levels never need it.

    return ImageFont.truetype(font_file("NotoSans-Regular"), 24, layout_engine=ImageFont.Layout.BASIC)
