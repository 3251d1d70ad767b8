"""A ghost is the player's best run, played back beside the present one."""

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
    """A ghost simulates its replay lazily, and keeps every state so that it can follow a rewind or a retry."""

    def __init__(self, runtime: LevelRuntime, replay: Replay) -> None:
        self._runtime = runtime
        self._playback = play_back(runtime, replay)
        self._states = [first_state(runtime)]

    def frame_at(self, now: RenderFrame) -> RenderFrame:
        """Return the ghost's frame for the same instant as `now`. Once it has won, it stays at the exit."""
        tick, states = now.state.tick, self._states
        while len(states) <= tick and (state := next(self._playback, None)):
            # The ghost's own guards are most of a state's size, and are never drawn.
            states.append(state._replace(guards=(), cameras=()))
        if tick >= len(states):
            return RenderFrame(self._runtime, states[-1])
        share = now.seconds * tuning.TICKS_PER_SECOND - tick + 1
        return RenderFrame(self._runtime, states[tick], states[max(tick - 1, 0)], share)

    def draw(self, ui: UiCanvas, view: View, now: RenderFrame) -> None:
        """Draw the ghost. When it is off screen, its label stays at the edge to show which way it is."""
        ghost = self.frame_at(now)
        draw_thief(ui.layer, view, ghost, colors.SAFE)
        x, y = view.pixel((ghost.thief.x, ghost.thief.box.top))
        ui.label("best", (x, y - 8 * ui.unit), colors.SAFE, "midbottom", 10)
