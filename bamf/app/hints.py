"""Lines of advice that stand at places in a level, and fade in while the thief is near."""

import re
from collections.abc import Callable

import pygame

from bamf.art.cache import cached_pictures
from bamf.geometry import TILE
from bamf.level import Level
from bamf.level.model import Hint
from bamf.render import ink as colors
from bamf.render import lettering
from bamf.render.ink import Ink
from bamf.render.lettering import Face
from bamf.render.moment import Moment
from bamf.render.view import View
from bamf.saves.bindings import Action
from bamf.sim import tuning
from bamf.sim.terrain import within

_FOR_A_NEWCOMER = "{teleport} teleports you to anywhere you can see. {left} {right} run. {pause} lists the keys."
_ACTION = re.compile(rf"\{{\s*({'|'.join(Action)})\s*\}}", re.IGNORECASE | re.ASCII)
# In seconds. One stays long enough to be read even if he teleports straight past.
_FADE, _SHORTEST = 0.35, 3.5
_ABOVE = 3 * TILE


class Hints:
    def __init__(self, level: Level, is_newcomer: bool) -> None:
        self._hints = level.hints or ((Hint(level.start, _FOR_A_NEWCOMER, 5),) if is_newcomer else ())
        self._shown: Hint | None = None
        self._age = self._opacity = 0.0

    def update(self, seconds: float, moment: Moment) -> None:
        here = moment.thief.centre
        near = [
            hint
            for hint in self._hints
            if hint.text
            and within(hint.cell.centre, here, tuning.length(hint.radius))
            and moment.sees(hint.cell.centre)
        ]
        nearest = min(near, key=lambda hint: pygame.Vector2(hint.cell.centre).distance_to(here), default=None)
        self._age += seconds
        stays = nearest == self._shown or (not nearest and self._age < _SHORTEST)
        self._opacity = max(0, min(self._opacity + (seconds if stays and self._shown else -seconds) / _FADE, 1))
        if not self._opacity and nearest != self._shown:
            self._shown, self._age = nearest, 0

    def draw(self, ink: Ink, view: View, key_for: Callable[[Action], str]) -> None:
        if not (self._shown and self._opacity):
            return
        parts = _ACTION.split(self._shown.text)
        parts[1::2] = [key_for(Action(name.lower())) for name in parts[1::2]]
        tag, (x, y) = _tag(tuple(parts), ink.type_size(16)), self._shown.cell.centre
        if tag.get_width() > ink.width:
            tag = _tag(tuple(parts), int(0.95 * ink.type_size(16) * ink.width / tag.get_width()))
        ink.fade_in(
            tag, tag.get_rect(midbottom=view.pixel((x, y - _ABOVE))).clamp(ink.surface.get_rect()), self._opacity
        )


@cached_pictures(megabytes=4)
def _tag(parts: tuple[str, ...], pixels: int) -> pygame.Surface:
    """The parts are words and the names of keys, in turn."""
    pieces = [
        keycap(part, pixels) if index % 2 else lettering.line(part.strip(), pixels, colors.PAPER, Face.PLAIN)
        for index, part in enumerate(parts)
    ]
    tag = pygame.Surface((sum(piece.get_width() for piece in pieces) + pixels, 2 * pixels), pygame.SRCALPHA)
    pygame.draw.rect(tag, (*colors.NIGHT, 205), tag.get_rect(), border_radius=pixels // 2)
    left = pixels // 2
    for piece in pieces:
        left = tag.blit(piece, piece.get_rect(midleft=(left, pixels))).right
    return tag


@cached_pictures(megabytes=4)
def keycap(name: str, pixels: int) -> pygame.Surface:
    letters = lettering.line(name, round(pixels * 0.85), colors.NIGHT, Face.BOLD)
    cap = pygame.Surface((max(letters.get_width() + pixels // 4, pixels * 1.35), pixels * 1.35), pygame.SRCALPHA)
    pygame.draw.rect(cap, colors.MAGIC, cap.get_rect(), border_radius=pixels // 4)
    cap.blit(letters, letters.get_rect(center=cap.get_rect().center))
    return cap
