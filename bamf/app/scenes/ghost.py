"""The player's best run, played again beside the present one."""

from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.actors import draw_thief
from bamf.replay.format import Replay
from bamf.replay.playback import play_back
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state


class Ghost:
    def __init__(self, runtime: LevelRuntime, replay: Replay) -> None:
        self._runtime, self._to_come = runtime, play_back(runtime, replay)
        self._states = [first_state(runtime)]

    def at(self, now: RenderFrame) -> RenderFrame:
        """It is worked out only as far as it is needed, and stays at the exit once it has won."""
        tick, states = now.state.tick, self._states
        while len(states) <= tick and (state := next(self._to_come, None)):
            # Its own guards are most of a state's size, and are never drawn.
            states.append(state._replace(guards=(), cameras=()))
        if tick >= len(states):
            return RenderFrame(self._runtime, states[-1])
        share = now.seconds * tuning.TICKS_PER_SECOND - tick + 1
        return RenderFrame(self._runtime, states[tick], states[max(tick - 1, 0)], share)

    def draw(self, ui: UiCanvas, view: View, now: RenderFrame) -> None:
        """Off screen, its label stays at the edge to say which way it is."""
        ghost = self.at(now)
        draw_thief(ui.surface, view, ghost, colors.SAFE)
        x, y = view.pixel((ghost.thief.x, ghost.thief.box.top))
        ui.label("best", (x, y - 8 * ui.unit), colors.SAFE, "midbottom", 10)
