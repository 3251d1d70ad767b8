"""The map's key names the marks, the terrain and the things that are on the plan, and nothing that is not."""

from typing import NamedTuple

import pygame

from bamf.render.cover.blueprint import Plan
from bamf.render.cover.blueprint_tiles import FAINT_INK, MIN_SYMBOL_PIXELS, cell_picture, color_of, thing_picture
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface, render_line
from bamf.render.overlay.wayfinding.goals import Goal

_WORDS = {"pile": "hay", "crumble": "rotten floor", "trigger": "tripwire", "stained-glass": "stained glass"}
_TEXT_SIZE, _SYMBOL_SIZE, _GAP = 12, 13, 12
# The key has room for this many rows, and its text shrinks to fit them.
ROWS, ROW_HEIGHT = 2, 18


class _Entry(NamedTuple):
    symbol: pygame.Surface
    words: str


def draw_key(ui: UiCanvas, box: pygame.Rect, plan: Plan, scale: float, goals: list[Goal], has_flags: bool) -> None:
    """Draw the key in a box: the marks in its first row, and what has been explored in its second."""
    side = round(_SYMBOL_SIZE * ui.unit * ui.text_size)
    marks = [
        (any(goal.radius for goal in goals), "ring", colors.GOLD, "somewhere in here"),
        (
            any(not goal.radius and goal.kind not in ("exit", "key") for goal in goals),
            "cross",
            colors.GOLD,
            "seen here",
        ),
        (has_flags, "checkpoint", colors.SAFE, "checkpoint"),
        (True, "unexplored", FAINT_INK, "not yet seen"),
    ]
    first = [_Entry(thing_picture(kind, side, color), words) for is_shown, kind, color, words in marks if is_shown]
    # A swatch has a symbol only if the plan's cells do.
    swatch = side if scale > MIN_SYMBOL_PIXELS - 1 else 1
    second = [_Entry(cell_picture(kind, swatch, color_of(kind)), _WORDS.get(kind, kind)) for kind in plan.terrain]
    second += [_Entry(thing_picture(kind, side, color_of(kind)), _WORDS.get(kind, kind)) for kind in plan.things]
    for row, entries in enumerate((first, second)):
        _draw_row(ui, entries, box.centerx, box.top + box.h * (row + 0.5) / ROWS, side, box.w)


def _draw_row(ui: UiCanvas, entries: list[_Entry], middle: float, y: float, side: int, room: int) -> None:
    gap = _GAP * ui.unit
    for pixels in range(ui.font_size(_TEXT_SIZE), -1, -1):
        words = [render_line(entry.words, pixels, FAINT_INK, Typeface.PLAIN) for entry in entries]
        width = sum(side + each.width + gap for each in words) - gap
        if width <= room:
            break
    left = middle - width / 2
    for entry, picture in zip(entries, words, strict=True):
        symbol = ui.layer.picture(entry.symbol, pygame.Rect(left, y - side / 2, side, side))
        left = ui.layer.picture(picture, picture.get_rect(midleft=symbol.midright)).right + gap
