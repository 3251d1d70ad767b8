"""These helpers play small levels and draw them, for the tests of the renderer."""

import numpy as np
import pygame

from bamf.app.session import Session
from bamf.bench.frames import Playthrough
from bamf.level import parse_level
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.brush import Brush
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.rays import Visibility
from bamf.render.draw.software import flattened
from bamf.render.screenshot import open_compositor
from bamf.render.view import View
from bamf.replay.timeline import RetryMode, Run
from helpers.support import BRIGHT, bamf, level_text, replay_of, runtime_of

SCALE = 10


SIZE = 640, 360


TWO_ROOMS = """
    ####################
    #...*....#....*....#
    #........#.........#
    #.@......#..G...$..#
    ####################
"""


LOUD_DROP = "0 teleport 6 3; 90 end"


def hall(floor, height=9):
    """Return the rows of a walled hall, with `height` empty rows above the row `floor`."""
    width = len(floor)
    return "\n".join(["#" * width, *["#" + "." * (width - 2) + "#"] * height, floor, "#" * width])


EMPTY = hall("#...@..................#")


GUARDED = hall("#...@.G................#")


class Recording:
    """Plays a level at one tick a frame, and draws it through a view that does not move."""

    def __init__(self, rows, legend="", light=BRIGHT, display=None, mode=RetryMode.CHECKPOINTS, backend="cpu"):
        self.session = Session(Run(runtime_of(rows, legend, light), mode))
        self.effects, level = self.session.painter.effects, self.session.run.runtime.level
        self.session.painter.display = display or DisplaySettings()
        self.view, self._backend = View(0, 0, (level.width * SCALE, level.height * SCALE), SCALE), backend
        self._compositor = None

    def play(self, actions):
        """Play the actions, and yield the frame after each tick."""
        for command in replay_of(actions).commands():
            self.session.play(1 / 60 + 1e-9, lambda command=command: command)
            yield self.session.frame()

    def after(self, actions):
        for frame in self.play(actions):
            self.effects.animator.thief(frame)
        return self

    def picture(self):
        self._compositor = self._compositor or open_compositor(self._backend, self.view.size)
        self.session.paint(self._compositor, self.view, self.session.frame(), lambda _: None)
        return pygame.surfarray.array3d(self._compositor.picture()).astype(int)

    def effects_alone(self):
        """Return the effects' pixels on black, indexed [x, y]."""
        layer = DrawList(self.view.size)
        self.effects.draw(Brush(layer, self.view), Visibility(self.session.frame()))
        sheet = flattened(layer)
        return pygame.surfarray.array3d(sheet).astype(int) * pygame.surfarray.array_alpha(sheet)[..., None] // 255


def render_command(tmp_path, text, backend, *options):
    """Run `bamf render` on a level's text, and return the picture as an array."""
    (tmp_path / "a.bamf").write_text(text)
    assert bamf("render", tmp_path / "a.bamf", "-o", tmp_path / "a.npy", "--backend", backend, *options).exit_code == 0
    return np.load(tmp_path / "a.npy")


def played_on_screen(rows, actions, legend=""):
    """Play the actions as the game would, drawing every frame, and return the playthrough."""
    game = Playthrough(parse_level(level_text(rows, legend, BRIGHT)), replay_of(actions), open_compositor("cpu", SIZE))
    for command in game.commands():
        game.frame(command)
    return game
