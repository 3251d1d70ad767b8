"""The title scene is the attract mode that plays behind the title screen."""

from functools import partial
from itertools import cycle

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


class TitleScene(AppScene):
    """The title scene loops a replay in which the thief goes round one screen and is never caught."""

    reveals_all = True

    def __init__(self, app: App) -> None:
        self._app = app
        self.session = Session(Run(LevelRuntime(parse_level(read_text(ASSETS / "title.bamf")))))
        self._commands = cycle(parse_replay(read_text(ASSETS / "title.replay")).commands())

    def update(self, seconds: float, is_menu_open: bool) -> None:
        if not self._app.settings.reduced_motion:
            self.session.play(seconds, partial(next, self._commands))

    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, is_menu_open: bool) -> None:
        """Draw nothing, since the title's page is all the interface there is."""
