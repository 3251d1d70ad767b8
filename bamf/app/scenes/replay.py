"""Scenes that play themselves from a replay."""

from collections.abc import Callable
from functools import partial
from itertools import cycle, islice

from bamf.app.app import App
from bamf.app.scenes.scene import AppScene
from bamf.app.session import Session
from bamf.data import ASSETS
from bamf.level import Level, parse_level
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.replay.format import Replay, parse_replay
from bamf.replay.timeline import Run
from bamf.saves.bindings import Action
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Status
from bamf.textfile import read_text
from bamf.ui.notices import draw_death

_LINGER = 2  # seconds that a replay stays up once it is over


class ReplayScene(AppScene):
    def __init__(self, app: App, level: Level, replay: Replay, done: Callable[[], None]) -> None:
        self.session = Session(Run(LevelRuntime(level)), app.audio.hear)
        self._app, self.replay, self.done = app, replay, done
        self.is_paused = self.session.camera.waits_for_clicks = False
        self.start_again()

    def start_again(self) -> None:
        self.session.go_back(to_the_start=True)
        self._commands, self._over_for = self.replay.commands(), 0.0

    def seek(self, tick: int) -> None:
        if tick < self.session.run.state.tick:
            self.start_again()
        self.session.skip(islice(self._commands, max(tick, 0) - self.session.run.state.tick))

    def hold(self) -> None:
        self.is_paused = True

    def update(self, seconds: float, under_a_menu: bool) -> None:
        self.is_running, state = not self.is_paused, self.session.run.state
        if self.is_running:
            self.session.play(seconds, partial(next, self._commands, None))
            if state.status != Status.PLAYING or state.tick >= self.replay.length:
                self._over_for += min(seconds, 0.1)
            if self._over_for > _LINGER:
                self.done()

    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, under_a_menu: bool) -> None:
        self.session.painter.draw_player_ui(ui, view, frame, None, self._app.key_for(Action.USE))
        if frame.state.death:
            draw_death(ui, frame.state)


class TitleScene(AppScene):
    """Behind the title: a thief who goes round and round one screen, and is never caught."""

    reveals = True

    def __init__(self, app: App) -> None:
        self._app = app
        self.session = Session(Run(LevelRuntime(parse_level(read_text(ASSETS / "title.bamf")))))
        self._commands = cycle(parse_replay(read_text(ASSETS / "title.replay")).commands())

    def update(self, seconds: float, under_a_menu: bool) -> None:
        if not self._app.settings.reduced_motion:
            self.session.play(seconds, partial(next, self._commands))

    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, under_a_menu: bool) -> None:
        """The title's page is all the interface there is."""
