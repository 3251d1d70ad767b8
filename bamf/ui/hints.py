"""Lines of advice that stand at places in a level, and fade in while the thief is near."""

import re
from collections.abc import Callable

import pygame

from bamf.art.cache import cached_picture
from bamf.geometry import within
from bamf.level import Level
from bamf.level.model import Hint
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Face, render_line, render_word
from bamf.render.frame import RenderFrame
from bamf.render.view import Pixel
from bamf.saves.bindings import Action
from bamf.sim import tuning

_FOR_A_NEWCOMER = "{teleport} teleports you to anywhere you can see. {left} {right} run. {pause} lists the keys."
_ACTION = re.compile(rf"\{{\s*({'|'.join(Action)})\s*\}}", re.IGNORECASE | re.ASCII)
# In seconds. One stays long enough to be read even if he teleports straight past.
_FADE, _SHORTEST = 0.35, 3.5
_WIDEST = 600


class Hints:
    def __init__(self, level: Level, is_newcomer: bool) -> None:
        self._hints = level.hints or ((Hint(level.start, _FOR_A_NEWCOMER, 5),) if is_newcomer else ())
        self._shown: Hint | None = None
        self._age = self._opacity = 0.0
        self._is_low: bool | None = None

    def update(self, seconds: float, frame: RenderFrame) -> None:
        here = frame.thief.centre
        near = [
            hint
            for hint in self._hints
            if hint.text and within(hint.cell.centre, here, tuning.length(hint.radius)) and frame.sees(hint.cell.centre)
        ]
        nearest = min(near, key=lambda hint: pygame.Vector2(hint.cell.centre).distance_to(here), default=None)
        self._age += seconds
        stays = nearest == self._shown or (not nearest and self._age < _SHORTEST)
        self._opacity = max(0, min(self._opacity + (seconds if stays and self._shown else -seconds) / _FADE, 1))
        if not self._opacity and nearest != self._shown:
            self._shown, self._age, self._is_low = nearest, 0, None

    def draw(self, ui: UiCanvas, thief: Pixel, key_for: Callable[[Action], str]) -> None:
        """At the top of the screen, where it hides nothing that it speaks of, unless that is where the thief is."""
        if not (self._shown and self._opacity):
            return
        parts = _ACTION.split(self._shown.text)
        parts[1::2] = [key_for(Action(name.lower())) for name in parts[1::2]]
        tag = _tag(tuple(parts), ui.font_size(18), round(_WIDEST * ui.unit))
        if self._is_low is None:
            self._is_low = thief[1] < 0.16 * ui.height
        top = ui.height - 50 * ui.unit - tag.get_height() if self._is_low else 14 * ui.unit
        ui.fade_in(tag, tag.get_rect(midtop=(ui.width / 2, top)), self._opacity)


@cached_picture
def _tag(parts: tuple[str, ...], pixels: int, widest: int) -> pygame.Surface:
    """The parts are words and the names of keys, in turn."""
    space, pitch = pixels * 3 // 10, round(1.6 * pixels)
    rows: list[list[pygame.Surface]] = [[]]
    for index, part in enumerate(parts):
        words = [render_word(each, pixels, colors.PAPER, Face.PLAIN) for each in part.split()]
        if index and not index % 2 and part[:1].strip():  # A comma stays close to the key before it.
            rows[-1][-1] = _side_by_side(rows[-1][-1], words.pop(0))
        for piece in [keycap(part, pixels)] if index % 2 else words:
            if rows[-1] and _width(rows[-1], space) + piece.get_width() > widest:
                rows.append([])
            rows[-1].append(piece)
    size = max(_width(row, space) for row in rows) + 2 * pixels, len(rows) * pitch + 2 * space
    tag = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(tag, (*colors.NIGHT, 225), tag.get_rect(), border_radius=pixels // 2)
    pygame.draw.rect(tag, colors.MAGIC, tag.get_rect(), max(pixels // 14, 1), border_radius=pixels // 2)
    for number, row in enumerate(rows):
        left = (size[0] - _width(row, space) + space) // 2
        for piece in row:
            left = tag.blit(piece, piece.get_rect(midleft=(left, space + (number + 0.5) * pitch))).right + space
    return tag


def _side_by_side(left: pygame.Surface, right: pygame.Surface) -> pygame.Surface:
    both = pygame.Surface((left.width + right.width + 1, max(left.height, right.height)), pygame.SRCALPHA)
    both.blit(left, left.get_rect(midleft=both.get_rect().midleft))
    both.blit(right, right.get_rect(midright=both.get_rect().midright))
    return both


def _width(row: list[pygame.Surface], space: int) -> int:
    return sum(piece.get_width() + space for piece in row)


@cached_picture
def keycap(name: str, pixels: int) -> pygame.Surface:
    letters = render_line(name, round(pixels * 0.85), colors.NIGHT, Face.BOLD)
    cap = pygame.Surface((max(letters.get_width() + pixels // 4, pixels * 1.35), pixels * 1.35), pygame.SRCALPHA)
    pygame.draw.rect(cap, colors.MAGIC, cap.get_rect(), border_radius=pixels // 4)
    cap.blit(letters, letters.get_rect(center=cap.get_rect().center))
    return cap
