"""Hints are lines of advice that are placed in a level, and fade in while the thief is near."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.cache import cached_picture
from bamf.geometry import within
from bamf.level import Level
from bamf.level.model import Hint
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import Visibility
from bamf.render.draw.text import Typeface, render_line, render_word
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.saves.bindings import Action
from bamf.sim import tuning
from bamf.sim.state import Stance, State
from bamf.ui.rule_hints import RULE_HINTS, SLOW_AIM, RuleSubjects, rules_demonstrated

_NEWCOMER_HINT = "{teleport} teleports you to anywhere you can see. {left} {right} run. {pause} lists the keys."
_RULE_HINT_SECONDS = 7
_ACTION_PLACEHOLDER = re.compile(rf"\{{\s*({'|'.join(Action)})\s*\}}", re.IGNORECASE | re.ASCII)
_FADE_SECONDS = 0.35
# A hint stays long enough to be read even if the thief teleports straight past.
_MIN_SECONDS = 3.5
_MAX_WIDTH = 600
_IN_RANGE = tuning.length(30)
_AT_HAND = tuning.length(4)  # A thing that is this near is about to be used.
_SIGHT_SAMPLES = 48, 4  # across a hint's panel and down it


class Hints:
    """This shows the nearest of a level's hints. In a level that has none, a newcomer is told the controls.

    Between hints, it tells each of the `untold` rules on seeing a thing that it is about, and passes it to `on_told`
    once there has been time to read it, or once the player has shown that he knows it. A level's own hint comes first,
    but once it has been read it gives way to the rule of a thing at hand, as another rule does at once.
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
        self._rule_hints = {rule: Hint(level.start, text, 0) for rule, text in RULE_HINTS.items()}
        self._rule_of = {hint: rule for rule, hint in self._rule_hints.items()}
        self._shown: Hint | None = None
        self._age = self._opacity = 0.0
        self._is_at_bottom = False  # A hint moves only once, so that it can be read.
        self._last_state: State | None = None
        self._has_teleported_in_mid_air = False

    def update(self, seconds: float, frame: RenderFrame) -> None:
        self._age += seconds
        self._has_teleported_in_mid_air |= _teleported_in_mid_air(self._last_state, frame.state)
        self._last_state = frame.state
        if self._untold:
            # A rule that is cut short comes again.
            read = {self._rule_of.get(self._shown)} if self._shown and self._age >= _MIN_SECONDS else set()
            for rule in self._untold & (read | set(rules_demonstrated(frame))):
                self.mark_told(rule)
        due = self._due(frame)
        stays = due == self._shown or (not due and self._age < _MIN_SECONDS)
        change = (seconds if stays and self._shown else -seconds) / _FADE_SECONDS
        self._opacity = max(0, min(self._opacity + change, 1))
        if not self._opacity and due != self._shown:
            self._shown = due
            self._age = 0
            self._is_at_bottom = False

    def mark_told(self, rule: str) -> None:
        """Never tell a rule again, since the player knows it."""
        if rule in self._untold:
            self._untold.remove(rule)
            self._on_told(rule)

    def _due(self, frame: RenderFrame) -> Hint | None:
        """Return the hint that should be showing."""
        levels_own, shown, is_read = self._nearest_of_the_level(frame), self._shown, self._age >= _MIN_SECONDS
        is_telling = shown in self._rule_of
        if shown and (is_read or is_telling) and (at_hand := self._nearest_rule(frame, _AT_HAND)):
            return at_hand
        if self._has_teleported_in_mid_air and SLOW_AIM in self._untold and (is_read or not shown):
            return self._rule_hints[SLOW_AIM]
        if levels_own and not (shown == self._rule_hints[SLOW_AIM] and self._age < _RULE_HINT_SECONDS):
            return levels_own
        if shown:
            return shown if is_telling and self._age < _RULE_HINT_SECONDS else None
        return self._nearest_rule(frame, _IN_RANGE)

    def _nearest_of_the_level(self, frame: RenderFrame) -> Hint | None:
        here = frame.thief.centre
        near = [
            hint
            for hint in self._hints
            if hint.text and within(hint.cell.centre, here, tuning.length(hint.radius)) and frame.sees(hint.cell.centre)
        ]
        return min(near, key=lambda hint: pygame.Vector2(hint.cell.centre).distance_to(here), default=None)

    def _nearest_rule(self, frame: RenderFrame, reach: int) -> Hint | None:
        rule = self._subjects.nearest_in_sight(frame, self._untold, reach) if self._untold else None
        return self._rule_hints[rule] if rule else None

    def draw(self, ui: UiCanvas, view: View, frame: RenderFrame, key_for: Callable[[Action], str]) -> None:
        """Draw the hint at the top, or at the bottom if at the top it would hide the thief or a line of his sight."""
        if not (self._shown and self._opacity):
            return
        parts = _ACTION_PLACEHOLDER.split(self._shown.text)
        parts[1::2] = [key_for(Action(name.lower())) for name in parts[1::2]]
        image = _render_hint(tuple(parts), ui.font_size(17), round(_MAX_WIDTH * ui.unit))
        top = image.get_rect(midtop=(ui.width / 2, 14 * ui.unit))
        bottom = image.get_rect(midbottom=(ui.width / 2, ui.height - 46 * ui.unit))
        if not self._is_at_bottom:
            is_thief_there = view.pixel(frame.thief.centre)[1] < 0.16 * ui.height
            in_sight = _samples_in_sight(top, view, frame)
            # What is all in sight is open sky or a whole hall, in which one strip is as good as another.
            hides_a_gap = in_sight.any() and not in_sight.all()
            self._is_at_bottom = is_thief_there or bool(
                hides_a_gap and not _samples_in_sight(bottom, view, frame).any()
            )
        ui.layer.picture(image, bottom if self._is_at_bottom else top, self._opacity)


def _teleported_in_mid_air(before: State | None, after: State) -> bool:
    if before is None or before.thief.stance != Stance.AIRBORNE:
        return False
    return after.tally.teleports > before.tally.teleports


def _samples_in_sight(box: pygame.Rect, view: View, frame: RenderFrame) -> NDArray[np.bool_]:
    """Return whether the thief sees each point of a grid over a part of the screen."""
    across, down = _SIGHT_SAMPLES
    pixels = np.stack(np.meshgrid(np.linspace(box.left, box.right, across), np.linspace(box.top, box.bottom, down)), -1)
    return Visibility(frame).sees((pixels + np.array([view.left, view.top])) / view.scale)


@cached_picture
def _render_hint(parts: tuple[str, ...], pixels: int, max_width: int) -> pygame.Surface:
    """Return a hint's panel, with word wrap. The parts alternate between plain text and the names of keys."""
    space, pitch = pixels * 3 // 10, round(1.6 * pixels)
    pieces: list[pygame.Surface] = []
    for index, part in enumerate(parts):
        is_key = index % 2 == 1
        words = [render_word(each, pixels, colors.PAPER, Typeface.PLAIN) for each in part.split()]
        if index and not is_key and part[:1].strip():  # A comma stays close to the key before it.
            pieces[-1] = _side_by_side(pieces[-1], words.pop(0))
        pieces += [keycap(part, pixels)] if is_key else words
    # The narrowest width that takes no more rows evens them out, so that no word is left alone on the last.
    fewest = len(_wrapped(pieces, space, max_width))
    width = bisect_left(range(max_width), True, key=lambda each: len(_wrapped(pieces, space, each)) <= fewest)
    rows = _wrapped(pieces, space, width)
    size = max(_row_width(row, space) for row in rows) + 2 * pixels, len(rows) * pitch + 2 * space
    image = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(image, (*colors.NIGHT, 225), image.get_rect(), border_radius=pixels // 2)
    pygame.draw.rect(image, colors.MAGIC, image.get_rect(), max(pixels // 14, 1), border_radius=pixels // 2)
    for number, row in enumerate(rows):
        left = (size[0] - _row_width(row, space) + space) // 2
        for piece in row:
            left = image.blit(piece, piece.get_rect(midleft=(left, space + (number + 0.5) * pitch))).right + space
    return image


def _wrapped(pieces: list[pygame.Surface], space: int, width: int) -> list[list[pygame.Surface]]:
    rows: list[list[pygame.Surface]] = [[]]
    for piece in pieces:
        if rows[-1] and _row_width(rows[-1], space) + piece.get_width() > width:
            rows.append([])
        rows[-1].append(piece)
    return rows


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
