from collections.abc import Sequence
from functools import partial

import pygame

from bamf.app.screening import Screening
from bamf.app.ui.page import Page
from bamf.app.ui.style import HEIGHT, WIDTH
from bamf.app.ui.widgets import Button, Stepper, Widget
from bamf.render import ink as colors
from bamf.render.ink import Ink

_SPEEDS = {0.25: "x 0.25", 0.5: "x 0.5", 1.0: "x 1", 2.0: "x 2", 4.0: "x 4"}


class WatchingPage(Page):
    """A strip of controls along the foot of a replay."""

    def __init__(self, screening: Screening) -> None:
        self._screening = screening

    def escape(self) -> bool:
        self._screening.done()
        return False

    def widgets(self) -> Sequence[Widget]:
        show = self._screening
        toggle = partial(setattr, show, "is_paused", not show.is_paused)
        set_speed = partial(setattr, show.session, "speed")
        return [
            Button(pygame.Rect(496, 668, 130, 38), "Play" if show.is_paused else "Pause", toggle),
            Button(pygame.Rect(626, 668, 200, 38), "From the start", show.start_again),
            Button(pygame.Rect(826, 668, 130, 38), "Close", show.done),
            Stepper(pygame.Rect(956, 668, 310, 38), "Speed", _SPEEDS, show.session.speed, set_speed),
        ]

    def decorate(self, ink: Ink) -> None:
        share = self._screening.session.run.state.tick / max(self._screening.replay.length, 1)
        ink.bar(ink.box(0, HEIGHT - 5, WIDTH, 5), share, colors.MAGIC)
