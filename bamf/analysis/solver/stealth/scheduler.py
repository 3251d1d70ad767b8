"""Tries a search's moves among the guards, and arranges a second try of each that is noticed."""

from collections.abc import Callable

from bamf.analysis.solver.moves import MOVE_TICKS, Action, Move, Node
from bamf.analysis.solver.scheduler import Branch, Scheduler
from bamf.analysis.solver.stealth.branch import TacticalBranch
from bamf.analysis.solver.stealth.remedies import spotters
from bamf.analysis.solver.stealth.rollout import GuardedRollout, GuardedRuntime
from bamf.analysis.solver.stealth.tactics import GuardedWorlds, disturbances, is_seen
from bamf.analysis.solver.stealth.timing import Retimer
from bamf.analysis.solver.worlds import cell_over
from bamf.level import Level
from bamf.sim.state import State

_EFFORT_TICKS = 4 * MOVE_TICKS  # A long move counts as one more for each of these.


class StealthScheduler(Scheduler):
    """A scheduler for a level with its guards in. If it must stay `unseen`, a move that alerts anybody fails."""

    runtime: GuardedRuntime
    worlds: GuardedWorlds

    def __init__(self, level: Level, must_stop: Callable[[], bool], unseen: bool) -> None:
        runtime = GuardedRuntime(level, unseen)
        super().__init__(runtime, GuardedWorlds(runtime), must_stop)
        self._retimer = Retimer(runtime, must_stop)

    def _new_branch(self, root: State) -> Branch:
        return TacticalBranch(self.runtime, self._navigation, self.worlds)

    def _try(self, branch: Branch, parent: Node, move: Move) -> tuple[Node | None, int]:
        assert isinstance(branch, TacticalBranch)
        if move.noticed_in:
            ticks = -self._retimer.ticks_played
            child = self._retimer.retry(parent, move, move.noticed_in)
            ticks += self._retimer.ticks_played
        else:
            child = GuardedRollout(self.runtime, parent, self._must_stop).play(move)
            ticks = len(child.commands)
            self._learn_from(branch, parent, move, child.state)
        effort = 1 + ticks // _EFFORT_TICKS
        branch.current.effort += effort
        return None if child is None or self.runtime.is_lost(child.state) else child, effort

    def _learn_from(self, branch: TacticalBranch, parent: Node, move: Move, end: State) -> None:
        """Note who saw a move, and if it was noticed at all, add it again for another time or from another place."""
        was_seen = end.tally.seen > parent.state.tally.seen or (is_seen(end) and not is_seen(parent.state))
        if was_seen and (spotter := next(spotters(self.runtime, end), None)):
            self.spotters[cell_over(end.thief.feet)] = spotter
            branch.note_sighting(end)
        was_noticed = was_seen or not disturbances(end) <= disturbances(parent.state)
        if was_noticed and move.action in (Action.HOLD, Action.INTERACT):
            branch.current.retry_later(move, end)
            if move.teleport and end.trails and end.trails[-1].noticed_by:
                branch.current.retry_from_nearer(parent, move, move.teleport)
