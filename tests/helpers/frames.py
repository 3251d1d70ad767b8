"""These helpers render whole frames of small levels as arrays of pixels."""

import pygame

from bamf.app.session import Session
from bamf.level import parse_level
from bamf.render.compose.shading import DIM
from bamf.render.display_settings import DisplaySettings
from bamf.render.frame import RenderFrame
from bamf.render.screenshot import open_compositor
from bamf.render.view import View
from bamf.replay.timeline import Run
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state
from helpers.support import level_text


def pixels_of(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def shown_share(dim_light):
    """Return what the art is multiplied by in dim white light, which is shown rising only three quarters as fast."""
    level = round(255 * dim_light)
    return (level - (level - DIM) // 4) / 255


def session_of(level):
    return Session(Run(LevelRuntime(level)))


def frame_of(level):
    runtime = LevelRuntime(level)
    return RenderFrame(runtime, first_state(runtime))


def rendered(level, backend="cpu", view=None, session=None, reveal=False, **settings):
    frame, view = frame_of(level), view or View(0, 0, (level.width * 20, level.height * 20), 20)
    session, compositor = session or session_of(level), open_compositor(backend, view.size)
    session.painter.display = DisplaySettings(**settings)
    session.paint(compositor, view, frame, lambda ui: None, reveal)
    picture = pixels_of(compositor.picture())
    compositor.close()
    return picture


ROOMS = """
    ########################
    #........#.............#
    #........#.............#
    #........#.............#
    #.@......#.............#
    ########################
"""


def rooms(left=".", right=".", light="ambient:", start=2):
    """Return a level of two rooms, with a glyph on the floor of each and the thief in column `start`."""
    floor = list(f"#.....{left}..#......{right}......#")
    floor[start] = "@"
    return parse_level(level_text(ROOMS.replace("#.@......#.............#", "".join(floor)), light=light))
