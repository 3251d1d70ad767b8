"""The top level of the solver, which runs one subsearch for each state of the world that the thief brings about."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import takewhile
from typing import NamedTuple

from bamf.analysis.solver.barriers import Explored
from bamf.analysis.solver.budget import Budget, SearchProgress
from bamf.analysis.solver.moves import simulate_move
from bamf.analysis.solver.navigation import Navigation
from bamf.analysis.solver.subsearch import Node, Subsearch
from bamf.analysis.solver.worlds import Worlds
from bamf.level import Level
from bamf.level.model import Objective
from bamf.lighting import Scene
from bamf.replay.format import Replay, format_replay, parse_replay
from bamf.replay.playback import play_back, version_digests
from bamf.sim.bitset import has
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, State, Status
from bamf.sim.step import first_state


class SolveResult(NamedTuple):
    """The end of a search. If it has no replay, `unreached` lists the required objectives that it never did.

    `explored` has what the search saw with each set of required objectives done, by that set's bitset.
    """

    replay: Replay | None
    unreached: list[Objective]
    timed_out: bool
    explored: dict[int, Explored]


def solve(level: Level, budget: Budget) -> SolveResult:
    """Search for a route, and return only one whose replay has won the real level, guards aside."""
    must_stop = budget.start()
    unguarded = level.without_guards()
    runtime = _UnlitRuntime(unguarded)
    search = _Search(runtime, must_stop)
    moves_tried = 0
    while search.open and not must_stop():
        if winner := search.try_next_move():
            # The route goes through its text form, so that what is checked is what will be written.
            replay = parse_replay(format_replay(_replay_to(winner)))
            if wins(unguarded, replay, must_stop):
                return SolveResult(replay._replace(digests=version_digests(level)), [], False, search.explored)
        moves_tried += 1
        if moves_tried % 100 == 0:
            reached = search.reached & runtime.required
            budget.report(SearchProgress("Searching", moves_tried, reached.bit_count(), runtime.required.bit_count()))
    unreached = [
        each for index, each in enumerate(level.objectives) if each.required and not has(search.reached, index)
    ]
    return SolveResult(None, unreached, bool(search.open) or must_stop(), search.explored)


def wins(level: Level, replay: Replay, must_stop: Callable[[], bool] = lambda: False) -> bool:
    """Say whether a replay wins a level, giving up when told to stop."""
    states = takewhile(lambda _: not must_stop(), play_back(LevelRuntime(level), replay))
    return any(state.won for state in states)


class _UnlitRuntime(LevelRuntime):
    """A runtime whose lamps are in place but give no light. Light is most of a tick's cost, and only guards need it."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.glowing = self.changing_lamps = ()
        self._darkness = Scene()

    def fixed_scene(self, state: State) -> Scene:
        return self._darkness


class _Search:
    """A scheduler of subsearches, which shares the moves fairly between them but favours those that are further on."""

    def __init__(self, runtime: LevelRuntime, must_stop: Callable[[], bool]) -> None:
        self.open: list[Subsearch] = []  # those that still have moves to try
        self.reached = 0  # a bitset of the objectives that some route has done
        self.explored = defaultdict[int, Explored](Explored)
        self._runtime = runtime
        self._must_stop = must_stop
        self._navigation = Navigation(runtime)
        self._worlds = Worlds(runtime)
        self._subsearches: dict[Hashable, Subsearch] = {}
        self._expand(Node(first_state(runtime), None, []), effort=0)

    def try_next_move(self) -> Node | None:
        """Simulate one move, and return the node that it leads to if that node wins the level."""
        subsearch = min(reversed(self.open), key=lambda each: each.effort)  # The newest wins a tie.
        subsearch.effort += 1
        parent, move = subsearch.next_move()
        state, commands = simulate_move(self._runtime, parent.state, move, self._must_stop)
        child = Node(state, parent, commands)
        if state.status == Status.PLAYING:
            bonus = self._worlds.progress(state) - self._worlds.progress(parent.state)
            self._expand(child, subsearch.effort - bonus)
        if not subsearch.is_open:
            self.open.remove(subsearch)
        return child if state.status == Status.WON else None

    def _expand(self, node: Node, effort: int) -> None:
        """Expand a node in the subsearch for its world state, which starts with `effort` if it is new."""
        self.explored[node.state.done & self._runtime.required].add(node.state)
        key = self._worlds.key(node.state)
        if key not in self._subsearches:
            self._subsearches[key] = Subsearch(self._runtime, self._navigation, self._worlds, node.state, effort)
            self.reached |= node.state.done
        subsearch = self._subsearches[key]
        subsearch.expand(node)
        if subsearch.is_open and subsearch not in self.open:
            self.open.append(subsearch)


def _replay_to(winner: Node) -> Replay:
    """Follow the parents back from a node, and return the replay that leads to it."""
    moves = []
    node: Node | None = winner
    while node:
        moves.append(node.commands)
        node = node.parent
    commands = [command for move in reversed(moves) for command in move]
    # A tick with no change repeats the keys of the tick before it, but not the teleport.
    implied = [Command(), *(Command(command.held) for command in commands)]
    changes = {tick: command for tick, command in enumerate(commands) if command != implied[tick]}
    return Replay(changes, len(commands), {})
