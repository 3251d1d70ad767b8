"""The title scene is the attract mode that plays behind the title screen."""

from functools import partial
from itertools import cycle

import pygame

from bamf.app.app import App
from bamf.app.scene import AppScene
from bamf.app.session import Session
from bamf.data import ASSETS
from bamf.level import parse_level
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.replay.format import parse_replay
from bamf.replay.timeline import Run
from bamf.sim.runtime import LevelRuntime
from bamf.textfile import read_text

_FADE_SECONDS = 1.2


def title_runtime() -> LevelRuntime:
    return LevelRuntime(parse_level(read_text(ASSETS / "title.bamf")))


class TitleScene(AppScene):
    """The title scene loops a replay in which the thief goes round one screen and is never caught."""

    reveals_all = True

    def __init__(self, app: App, fades_from: pygame.Surface | None = None) -> None:
        self._fades_from, self._fade = fades_from, 1.0
        self._app = app
        self.session = Session(Run(title_runtime()))
        self._commands = cycle(parse_replay(read_text(ASSETS / "title.replay")).commands())

    def update(self, seconds: float, is_menu_open: bool) -> None:
        self._fade -= min(seconds, 0.1) / _FADE_SECONDS
        if self._fade <= 0:
            self._fades_from = None
        if not (self._fades_from or self._app.settings.reduced_motion):
            self.session.play(seconds, partial(next, self._commands))

    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, is_menu_open: bool) -> None:
        if self._fades_from:
            ui.layer.picture(self._fades_from, ui.layer.rect, self._fade)
