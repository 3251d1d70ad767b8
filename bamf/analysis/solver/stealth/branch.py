"""Shares the moves between the sets of tactics that the thief could use in one state of the world."""

from collections.abc import Hashable
from itertools import cycle

from bamf.analysis.solver.moves import Move, Node
from bamf.analysis.solver.navigation import Navigation
from bamf.analysis.solver.stealth.remedies import remedies
from bamf.analysis.solver.stealth.rollout import GuardedRuntime
from bamf.analysis.solver.stealth.subsearch import TacticalSubsearch, area_of
from bamf.analysis.solver.stealth.tactics import GuardedWorlds, Tactics, disturbances, is_stirred
from bamf.analysis.solver.worlds import Goal
from bamf.sim.bitset import has
from bamf.sim.player.interaction import reach_of
from bamf.sim.state import Stance, State

_FAR_UNEASE: Tactics = frozenset(["far unease"])


class TacticalBranch:
    """The subsearches of one state of the world.

    A third of the moves go to the one that last reached a new place, a third to those in which the guards are
    calm, and a third to the others.
    """

    def __init__(self, runtime: GuardedRuntime, navigation: Navigation, worlds: GuardedWorlds) -> None:
        self._runtime = runtime
        self._navigation = navigation
        self._worlds = worlds
        self._subsearches: dict[Tactics, TacticalSubsearch] = {}
        # These three have one element for calm guards, and one for disturbed guards.
        self._open: tuple[list[TacticalSubsearch], ...] = [], []
        self._visited: tuple[set[Hashable], ...] = set(), set()
        self._pioneers: tuple[list[TacticalSubsearch], ...] = [], []  # those that reached new places, the latest last
        self._turns = cycle(range(3))
        self._current: TacticalSubsearch | None = None
        self._remedies: list[Goal] = []
        self._used: set[Hashable] = set()  # the lasting tactics that have been tried

    @property
    def current(self) -> TacticalSubsearch:
        """The subsearch whose move is being tried."""
        assert self._current
        return self._current

    @property
    def is_open(self) -> bool:
        return any(each.is_open for group in self._open for each in reversed(group))

    def next_move(self) -> tuple[Node, Move]:
        for group in self._open:
            if self._current in group and not self.current.is_open:
                group.remove(self.current)
        turn = next(self._turns)
        self._current = self._least_tried(is_disturbed=turn == 2) if turn else self._latest_pioneer()
        return self._current.next_move()

    def expand(self, node: Node) -> None:
        state, disturbed = node.state, disturbances(node.state)
        subsearch = self._subsearch_for(state, disturbed)
        subsearch.expand(node)
        group, visited = self._open[bool(disturbed)], self._visited[bool(disturbed)]
        if subsearch.is_open and subsearch not in group:
            group.append(subsearch)
        if state.thief.stance == Stance.STANDING and area_of(state) not in visited:
            visited.add(area_of(state))
            subsearch.reward_discovery()
            self._pioneers[bool(disturbed)].append(subsearch)

    def note_sighting(self, state: State) -> None:
        """Look for remedies, if the thief was seen at an objective."""
        runtime = self._runtime
        near = (runtime.objective_at.get(cell) for cell in reach_of(state.thief).cells())
        if any(index is not None and not has(state.done, index) for index in near):
            for goal in remedies(runtime, state):
                if goal not in self._remedies:
                    self._remedies.append(goal)

    def _latest_pioneer(self) -> TacticalSubsearch:
        """Return the open subsearch that last reached a new place. A hard climb needs many moves from one of them."""
        pioneers = (each for group in self._pioneers for each in reversed(group) if each.is_open)
        return next(pioneers, None) or self._least_tried(False)

    def _least_tried(self, is_disturbed: bool) -> TacticalSubsearch:
        group = self._open[is_disturbed] or self._open[not is_disturbed]
        return min(reversed(group), key=lambda each: each.weighted_effort)

    def _subsearch_for(self, state: State, disturbed: Tactics) -> TacticalSubsearch:
        """Return a state's subsearch. A new one is doubted, unless it is the first to use some tactic."""
        lasting = self._worlds.tactics(state)
        # A guard who is far off and uneasy is no threat yet, but the thief should also try meeting him calm.
        tactics = lasting | (disturbed or (_FAR_UNEASE if is_stirred(state) else frozenset()))
        if tactics not in self._subsearches:
            new = TacticalSubsearch(self._runtime, self._navigation, self._worlds, state, tactics, self._remedies)
            if self._current:
                is_doubtful = lasting <= self._used and not lasting | disturbed <= self._current.tactics
                new.doubts = self._current.doubts + is_doubtful
            self._used |= lasting
            self._subsearches[tactics] = new
        return self._subsearches[tactics]
