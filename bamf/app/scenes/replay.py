"""The replay scene shows a recorded run."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from bamf.app.app import App
from bamf.app.scene import AppScene
from bamf.app.session import Session
from bamf.level import Level
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.replay.format import Replay
from bamf.replay.timeline import Run
from bamf.saves.bindings import Action
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Status
from bamf.ui.notices import draw_death

_LINGER_SECONDS = 2  # A replay stays up this long once it is over.


class ReplayScene(AppScene):
    """A replay scene plays a replay, can pause and seek, and calls `on_done` a little after the replay ends."""

    def __init__(self, app: App, level: Level, replay: Replay, on_done: Callable[[], None]) -> None:
        self.session = Session(Run(LevelRuntime(level)), app.audio.hear, replay)
        self._app, self.replay, self.on_done = app, replay, on_done
        self.is_paused = False
        self.restart()

    def restart(self) -> None:
        self.session.go_back(to_the_start=True)
        self._commands = self.replay.commands()
        self._over_for = 0.0

    def seek(self, tick: int) -> None:
        """Jump to a tick. Going back plays the replay again from its start."""
        if tick < self.session.run.state.tick:
            self.restart()
        self.session.skip(islice(self._commands, max(tick, 0) - self.session.run.state.tick))

    def zoom(self, steps: int) -> None:
        self.session.camera.zoom(steps)

    def on_focus_lost(self) -> None:
        self.is_paused = True

    def update(self, seconds: float, is_menu_open: bool) -> None:
        self.is_running = not self.is_paused
        self.session.camera.is_steady = self._app.settings.reduced_motion
        state = self.session.run.state
        if self.is_running:
            self.session.play(seconds, partial(next, self._commands, None))
            if state.status != Status.PLAYING or state.tick >= self.replay.length:
                self._over_for += min(seconds, 0.1)
            if self._over_for > _LINGER_SECONDS:
                self.on_done()

    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, is_menu_open: bool) -> None:
        keys = self._app.key_for(Action.USE), self._app.key_for(Action.CARRY)
        self.session.painter.draw_player_ui(ui, view, frame, None, *keys)
        if frame.state.death:
            draw_death(ui, frame.state)
        self.session.painter.wayfinder.draw_pointer(ui, view, frame)
