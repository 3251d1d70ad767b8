from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from bamf.app.scenes.replay import ReplayScene
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.sim import tuning
from bamf.ui.page import Page
from bamf.ui.style import HEIGHT, WIDTH
from bamf.ui.widgets import Button, Stepper, Widget

_STRIDE = tuning.ticks(5)
_SPEEDS = {0.25: "x 0.25", 0.5: "x 0.5", 1.0: "x 1", 2.0: "x 2", 4.0: "x 4"}


@dataclass
class _Timeline(Widget):
    replay_scene: ReplayScene

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        share = self.replay_scene.session.run.state.tick / max(self.replay_scene.replay.length, 1)
        height = 14 if focused else 6
        ui.bar(ui.box(0, HEIGHT - height, WIDTH, height), share, colors.MAGIC)

    def press(self, x: float | None = None) -> None:
        if x is not None:
            self.replay_scene.seek(round(x / WIDTH * self.replay_scene.replay.length))

    def adjust(self, step: int) -> bool:
        self.replay_scene.seek(self.replay_scene.session.run.state.tick + step * _STRIDE)
        return True


class ReplayControlsPage(Page):
    """A strip of controls along the foot of a replay."""

    def __init__(self, replay_scene: ReplayScene) -> None:
        self._replay_scene = replay_scene

    def on_escape(self) -> bool:
        self._replay_scene.done()
        return False

    def widgets(self) -> Sequence[Widget]:
        show = self._replay_scene
        toggle = partial(setattr, show, "is_paused", not show.is_paused)
        set_speed = partial(setattr, show.session, "speed")
        return [
            Button(pygame.Rect(496, 656, 130, 38), "Play" if show.is_paused else "Pause", toggle),
            Button(pygame.Rect(626, 656, 200, 38), "From the start", show.start_again),
            Button(pygame.Rect(826, 656, 130, 38), "Close", show.done),
            Stepper(pygame.Rect(956, 656, 310, 38), "Speed", _SPEEDS, show.session.speed, set_speed),
            _Timeline(pygame.Rect(0, HEIGHT - 20, WIDTH, 20), "Timeline", show),
        ]

    def draw_background(self, ui: UiCanvas) -> None:
        """The replay shows through."""
