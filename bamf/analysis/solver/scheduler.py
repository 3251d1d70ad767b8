"""Shares a search's moves between its subsearches, of which there is one for each state of the world."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Protocol

from bamf.analysis.solver.barriers import Explored
from bamf.analysis.solver.moves import Move, Node
from bamf.analysis.solver.navigation import Navigation
from bamf.analysis.solver.rollout import Rollout
from bamf.analysis.solver.subsearch import Subsearch
from bamf.analysis.solver.worlds import Worlds
from bamf.geometry import Cell
from bamf.level.model import GuardSpawn, SecurityCamera
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State, Status


class Branch(Protocol):
    """The part of a search that belongs to one state of the world."""

    @property
    def is_open(self) -> bool: ...

    def next_move(self) -> tuple[Node, Move]: ...

    def expand(self, node: Node) -> None: ...


class Scheduler:
    """Shares the moves fairly between the branches, but favours those that are further on."""

    def __init__(self, runtime: LevelRuntime, worlds: Worlds, must_stop: Callable[[], bool]) -> None:
        self.runtime = runtime
        self.moves_tried = 0
        self.reached = 0  # a bitset of the objectives that some route has done
        self.explored = defaultdict[int, Explored](Explored)
        self.spotters: dict[Cell, GuardSpawn | SecurityCamera] = {}  # who saw the thief in each cell
        self.worlds = worlds
        self._must_stop = must_stop
        self._navigation = Navigation(runtime)
        self._branches: dict[Hashable, Branch] = {}
        self._open: list[Branch] = []  # those that still have moves to try
        self._efforts: dict[Branch, int] = {}  # the moves that each has tried, less any bonus for progress

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    def try_next_move(self) -> Node | None:
        """Simulate one move, and return the node that it leads to unless the move fails."""
        branch = min(reversed(self._open), key=self._efforts.__getitem__)  # The newest wins a tie.
        parent, move = branch.next_move()
        child, effort = self._try(branch, parent, move)
        self.moves_tried += 1
        self._efforts[branch] += effort
        if child and child.state.status == Status.PLAYING:
            bonus = self.worlds.progress(child.state) - self.worlds.progress(parent.state)
            self.expand(child, self._efforts[branch] - bonus)
        if not branch.is_open:
            self._open.remove(branch)
        return child

    def expand(self, node: Node, effort: int = 0) -> None:
        """Expand a node in the branch for its world state, which starts with `effort` if it is new."""
        self.explored[node.state.done & self.runtime.required].add(node.state)
        key = self.worlds.key(node.state)
        if key not in self._branches:
            self._branches[key] = self._new_branch(node.state)
            self._efforts[self._branches[key]] = effort
            self.reached |= node.state.done
        branch = self._branches[key]
        branch.expand(node)
        if branch.is_open and branch not in self._open:
            self._open.append(branch)

    def _new_branch(self, root: State) -> Branch:
        return Subsearch(self.runtime, self._navigation, self.worlds, root)

    def _try(self, branch: Branch, parent: Node, move: Move) -> tuple[Node | None, int]:
        """Return the node that a move leads to unless it fails, and the effort that it took."""
        child = Rollout(self.runtime, parent, self._must_stop).play(move)
        return None if child.state.death else child, 1
