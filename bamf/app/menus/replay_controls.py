"""These are the playback controls of a replay that is being watched."""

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

_SEEK_STEP = tuning.ticks(5)
_SPEEDS = {0.25: "x 0.25", 0.5: "x 0.5", 1.0: "x 1", 2.0: "x 2", 4.0: "x 4"}


@dataclass
class _SeekBar(Widget):
    """The seek bar shows how far the replay has got. A click, Left or Right moves along it."""

    scene: ReplayScene

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        fraction = self.scene.session.run.state.tick / max(self.scene.replay.length, 1)
        height = 14 if focused else 6
        ui.bar(ui.box(0, HEIGHT - height, WIDTH, height), fraction, colors.MAGIC)

    def press(self, x: float | None = None) -> None:
        if x is not None:
            self.scene.seek(round(x / WIDTH * self.scene.replay.length))

    def adjust(self, step: int) -> bool:
        self.scene.seek(self.scene.session.run.state.tick + step * _SEEK_STEP)
        return True


class ReplayControlsPage(Page):
    """This page is a strip of controls along the bottom of a replay."""

    def __init__(self, scene: ReplayScene) -> None:
        self._scene = scene

    def on_escape(self) -> bool:
        self._scene.on_done()
        return False

    def widgets(self) -> Sequence[Widget]:
        scene = self._scene
        toggle = partial(setattr, scene, "is_paused", not scene.is_paused)
        set_speed = partial(setattr, scene.session, "speed")
        return [
            Button(pygame.Rect(496, 656, 130, 38), "Play" if scene.is_paused else "Pause", toggle),
            Button(pygame.Rect(626, 656, 200, 38), "From the start", scene.restart),
            Button(pygame.Rect(826, 656, 130, 38), "Close", scene.on_done),
            Stepper(pygame.Rect(956, 656, 310, 38), "Speed", _SPEEDS, scene.session.speed, set_speed),
            _SeekBar(pygame.Rect(0, HEIGHT - 20, WIDTH, 20), "Timeline", scene),
        ]

    def draw_background(self, ui: UiCanvas) -> None:
        """Draw nothing, so that the replay shows through."""
