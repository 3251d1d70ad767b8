"""Hints are lines of advice that are placed in a level, and fade in while the thief is near."""

import re
from collections.abc import Callable, Iterable

import pygame

from bamf.art.cache import cached_picture
from bamf.geometry import within
from bamf.level import Level
from bamf.level.model import Hint
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface, render_line, render_word
from bamf.render.frame import RenderFrame
from bamf.render.view import Pixel
from bamf.saves.bindings import Action
from bamf.sim import tuning
from bamf.ui.rule_hints import RULE_HINTS, RuleSubjects

_NEWCOMER_HINT = "{teleport} teleports you to anywhere you can see. {left} {right} run. {pause} lists the keys."
_RULE_HINT_SECONDS = 7
_ACTION_PLACEHOLDER = re.compile(rf"\{{\s*({'|'.join(Action)})\s*\}}", re.IGNORECASE | re.ASCII)
_FADE_SECONDS = 0.35
# A hint stays long enough to be read even if the thief teleports straight past.
_MIN_SECONDS = 3.5
_MAX_WIDTH = 600


class Hints:
    """This shows the nearest of a level's hints. In a level that has none, a newcomer is told the controls.

    Between hints, it tells each of the `untold` rules on seeing a thing that it is about, and passes it to `on_told`
    once there has been time to read it. A level's own hint always comes first.
    """

    def __init__(
        self,
        level: Level,
        is_newcomer: bool = False,
        untold: Iterable[str] = (),
        on_told: Callable[[str], object] = lambda _: None,
    ) -> None:
        self._hints = level.hints or ((Hint(level.start, _NEWCOMER_HINT, 5),) if is_newcomer else ())
        self._untold, self._on_told = set(untold), on_told
        self._subjects = RuleSubjects(level)
        self._rule_hint: Hint | None = None
        self._rule = ""  # what that hint is about
        self._shown: Hint | None = None
        self._age = self._opacity = 0.0
        self._is_at_bottom: bool | None = None  # This is decided when a hint is first drawn, so that it never jumps.

    def update(self, seconds: float, frame: RenderFrame) -> None:
        here = frame.thief.centre
        near = [
            hint
            for hint in self._hints
            if hint.text and within(hint.cell.centre, here, tuning.length(hint.radius)) and frame.sees(hint.cell.centre)
        ]
        nearest = min(near, key=lambda hint: pygame.Vector2(hint.cell.centre).distance_to(here), default=None)
        nearest = nearest or self._rule_hint_for(frame)
        self._age += seconds
        # A rule that is cut short comes again.
        if self._rule in self._untold and self._shown == self._rule_hint and self._age >= _MIN_SECONDS:
            self._untold.remove(self._rule)
            self._on_told(self._rule)
        stays = nearest == self._shown or (not nearest and self._age < _MIN_SECONDS)
        change = (seconds if stays and self._shown else -seconds) / _FADE_SECONDS
        self._opacity = max(0, min(self._opacity + change, 1))
        if not self._opacity and nearest != self._shown:
            self._shown = nearest
            self._age = 0
            self._is_at_bottom = None

    def _rule_hint_for(self, frame: RenderFrame) -> Hint | None:
        """Return the hint about a rule that is being read or, once the last hint has gone, one that is due."""
        if self._shown:
            return self._shown if self._shown == self._rule_hint and self._age < _RULE_HINT_SECONDS else None
        rule = self._subjects.first_in_sight(frame, self._untold) if self._untold else None
        if rule is None:
            return None
        self._rule_hint, self._rule = Hint(frame.level.start, RULE_HINTS[rule], 0), rule
        return self._rule_hint

    def draw(self, ui: UiCanvas, thief: Pixel, key_for: Callable[[Action], str]) -> None:
        """Draw the hint at the top, where it hides nothing that it mentions, or at the bottom if the thief is there."""
        if not (self._shown and self._opacity):
            return
        parts = _ACTION_PLACEHOLDER.split(self._shown.text)
        parts[1::2] = [key_for(Action(name.lower())) for name in parts[1::2]]
        image = _render_hint(tuple(parts), ui.font_size(18), round(_MAX_WIDTH * ui.unit))
        if self._is_at_bottom is None:
            self._is_at_bottom = thief[1] < 0.16 * ui.height
        top = ui.height - 50 * ui.unit - image.get_height() if self._is_at_bottom else 14 * ui.unit
        ui.layer.picture(image, image.get_rect(midtop=(ui.width / 2, top)), self._opacity)


@cached_picture
def _render_hint(parts: tuple[str, ...], pixels: int, max_width: int) -> pygame.Surface:
    """Return a hint's panel, with word wrap. The parts alternate between plain text and the names of keys."""
    space, pitch = pixels * 3 // 10, round(1.6 * pixels)
    rows: list[list[pygame.Surface]] = [[]]
    for index, part in enumerate(parts):
        is_key = index % 2 == 1
        words = [render_word(each, pixels, colors.PAPER, Typeface.PLAIN) for each in part.split()]
        if index and not is_key and part[:1].strip():  # A comma stays close to the key before it.
            rows[-1][-1] = _side_by_side(rows[-1][-1], words.pop(0))
        for piece in [keycap(part, pixels)] if is_key else words:
            if rows[-1] and _row_width(rows[-1], space) + piece.get_width() > max_width:
                rows.append([])
            rows[-1].append(piece)
    size = max(_row_width(row, space) for row in rows) + 2 * pixels, len(rows) * pitch + 2 * space
    image = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(image, (*colors.NIGHT, 225), image.get_rect(), border_radius=pixels // 2)
    pygame.draw.rect(image, colors.MAGIC, image.get_rect(), max(pixels // 14, 1), border_radius=pixels // 2)
    for number, row in enumerate(rows):
        left = (size[0] - _row_width(row, space) + space) // 2
        for piece in row:
            left = image.blit(piece, piece.get_rect(midleft=(left, space + (number + 0.5) * pitch))).right + space
    return image


def _side_by_side(left: pygame.Surface, right: pygame.Surface) -> pygame.Surface:
    both = pygame.Surface((left.width + right.width + 1, max(left.height, right.height)), pygame.SRCALPHA)
    both.blit(left, left.get_rect(midleft=both.get_rect().midleft))
    both.blit(right, right.get_rect(midright=both.get_rect().midright))
    return both


def _row_width(row: list[pygame.Surface], space: int) -> int:
    return sum(piece.get_width() + space for piece in row)


@cached_picture
def keycap(name: str, pixels: int) -> pygame.Surface:
    """Return a picture of a key with a name on it, to go with type that is `pixels` high."""
    letters = render_line(name, round(pixels * 0.85), colors.NIGHT, Typeface.BOLD)
    cap = pygame.Surface((max(letters.get_width() + pixels // 4, pixels * 1.35), pixels * 1.35), pygame.SRCALPHA)
    pygame.draw.rect(cap, colors.MAGIC, cap.get_rect(), border_radius=pixels // 4)
    cap.blit(letters, letters.get_rect(center=cap.get_rect().center))
    return cap
