"""The player's best run, played again beside the present one."""

from bamf.render import ink as colors
from bamf.render.actors import draw_thief
from bamf.render.ink import Ink
from bamf.render.moment import Moment
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.playback import play_back
from bamf.sim.replay import Replay
from bamf.sim.stage import Stage
from bamf.sim.step import first_state


class Ghost:
    def __init__(self, stage: Stage, replay: Replay) -> None:
        self._stage, self._to_come = stage, play_back(stage, replay)
        self._states = [first_state(stage)]

    def at(self, now: Moment) -> Moment:
        """It is worked out only as far as it is needed, and stays at the exit once it has won."""
        tick, states = now.state.tick, self._states
        while len(states) <= tick and (state := next(self._to_come, None)):
            # Its own guards are most of a state's size, and are never drawn.
            states.append(state._replace(guards=(), lenses=()))
        if tick >= len(states):
            return Moment(self._stage, states[-1])
        share = now.seconds * tuning.TICKS_PER_SECOND - tick + 1
        return Moment(self._stage, states[tick], states[max(tick - 1, 0)], share)

    def draw(self, ink: Ink, view: View, now: Moment) -> None:
        """Off screen, its label stays at the edge to say which way it is."""
        ghost = self.at(now)
        draw_thief(ink.surface, view, ghost, colors.SAFE)
        x, y = view.pixel((ghost.thief.x, ghost.thief.box.top))
        ink.label("best", (x, y - 8 * ink.unit), colors.SAFE, "midbottom", 10)
