"""This module plays a replay with no window, and paints only the moments that are asked for."""

from functools import partial

import pygame
from PIL import Image

from bamf.app.session import Session
from bamf.input.keys import name_of_control
from bamf.render.compose.compositor import Compositor
from bamf.render.draw.canvas import UiCanvas
from bamf.replay.format import Replay
from bamf.replay.timeline import Run
from bamf.saves.bindings import DEFAULT_BINDINGS, Action
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.ui.hints import Hints
from bamf.ui.notices import draw_death, draw_notices

_TICK = 1 / tuning.TICKS_PER_SECOND
_US_KEY_NAMES = {
    f"key {scancode}": name.removeprefix("KSCAN_").replace("LSHIFT", "SHIFT").title()
    for name, scancode in vars(pygame).items()
    if name.startswith("KSCAN_")
}


class OffscreenPlayback:
    """A replay whose camera, explored map, effects and hints advance on every tick, whether or not it is painted.

    With `as_played` it has a player's hints and notices. Otherwise it looks as it does to someone who is watching.
    """

    def __init__(self, runtime: LevelRuntime, replay: Replay, compositor: Compositor, as_played: bool) -> None:
        self.session = Session(Run(runtime), replay=replay)
        self._compositor = compositor
        self._next_command = partial(next, replay.commands(), None)
        self._hints = Hints(runtime.level) if as_played else None
        self._ticks = 0  # This goes on counting after the run has ended.

    def advance_to(self, tick: int) -> None:
        """Play on until `tick` ticks have passed since the start."""
        session = self.session
        while self._ticks < tick:
            session.explored.explore(session.frame(), session.view(self._compositor.size))
            session.play_tick(self._next_command)
            if self._hints:
                self._hints.update(_TICK, session.frame())
            self._ticks += 1

    def picture(self) -> Image.Image:
        """Paint the present moment."""
        session, size = self.session, self._compositor.size
        view, frame = session.view(size), session.frame()

        def draw_interface(ui: UiCanvas) -> None:
            session.painter.draw_player_ui(ui, view, frame, None, *map(_default_key_name, (Action.USE, Action.CARRY)))
            if self._hints:
                if not frame.state.death:
                    with ui.giving_way("hint"):
                        self._hints.draw(ui, view, frame, _default_key_name)
                draw_notices(ui, session.run, False, _default_key_name(Action.RETRY))
            elif frame.state.death:
                draw_death(ui, frame.state)
            session.painter.wayfinder.draw_pointer(ui, view, frame)

        session.explored.explore(frame, view)
        session.paint(self._compositor, view, frame, draw_interface)
        return Image.frombytes("RGB", size, pygame.image.tobytes(self._compositor.picture(), "RGB"))


def _default_key_name(action: Action) -> str:
    """Return the name of an action's default key on a US keyboard. With no window, there is no layout to ask."""
    control = DEFAULT_BINDINGS[action][0]
    return _US_KEY_NAMES.get(control) or name_of_control(control)
