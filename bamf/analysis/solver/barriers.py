"""Works out which doors, shutters and boards stopped a search that failed, and why it did not get past them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bamf.analysis.checks import place_of
from bamf.analysis.gates import GateGraph
from bamf.analysis.solver.worlds import cell_over
from bamf.geometry import Cell
from bamf.level import Level
from bamf.sim.bitset import has, indices
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State


@dataclass
class Explored:
    """The cells that the thief was in over many states, and bitsets of what was true in any of them."""

    cells: set[Cell] = field(default_factory=set)
    shut: int = 0
    opened: int = 0
    broken: int = 0
    taken: int = 0

    def add(self, state: State) -> None:
        self.cells.add(cell_over(state.thief.feet))
        self.shut |= state.devices.shut
        self.opened |= ~state.devices.shut
        self.broken |= state.devices.broken
        self.taken |= state.taken

    def __or__(self, other: "Explored") -> "Explored":
        return Explored(
            *(mine | theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True))
        )


class Barrier(NamedTuple):
    """A gate that a search never got past. `name` is as in "this door", and `cause` says why."""

    cell: Cell
    name: str
    cause: str


class Barriers:
    """Finds the gates at the edge of the part of a level that a search explored."""

    def __init__(self, level: Level, explored: Explored) -> None:
        self._level = level
        self._explored = explored
        self._runtime = LevelRuntime(level)
        self._graph = graph = GateGraph(self._runtime)
        self._barred = set(filter(self._is_barred, graph.gates))
        self._inside = graph.spread(graph.nodes_at(explored.cells) - self._barred, self._barred)

    def before(self, goal: Iterable[Cell]) -> list[Barrier]:
        """Return the gates that lead on towards a goal. There are none if no gate parts it from what was explored."""
        graph, starts = self._graph, self._graph.nodes_at(goal)
        if starts & self._inside:
            return []
        beyond = graph.spread(starts, self._inside)
        gates = sorted(gate for gate in beyond & self._barred if graph.neighbours[gate] & self._inside)
        # A way out that the goal itself opens is no way in.
        ways_in = [gate for gate in gates if not self._is_opened_only_from(gate, goal)]
        return [self._describe(gate) for gate in ways_in or gates]

    def _is_barred(self, gate: int) -> bool:
        doors, explored = self._level.doors, self._explored
        if gate >= len(doors):
            return not has(explored.broken, gate - len(doors))
        keys = self._keys_of(gate)
        is_locked = bool(keys) and not keys & explored.taken
        return has(explored.shut, gate) and (is_locked or not doors[gate].opens_by_hand)

    def _keys_of(self, door: int) -> int:
        return sum(self._runtime.keys[glyph] for glyph in set(self._level.doors[door].key))

    def _sources_of(self, door: int) -> list[int]:
        return indices(self._level.wiring.sources_of.get(self._level.doors[door].glyph, 0))

    def _is_opened_only_from(self, gate: int, goal: Iterable[Cell]) -> bool:
        sources = self._sources_of(gate) if gate < len(self._level.doors) else []
        return bool(sources) and {self._level.wiring.sources[index].cell for index in sources} <= set(goal)

    def _describe(self, gate: int) -> Barrier:
        level = self._level
        if gate >= len(level.doors):
            cause = "nothing hit them at loud speed, so check the room to fall, and which way any chute faces"
            return Barrier(level.board_groups[gate - len(level.doors)][0], "these boards", cause)
        cause = self._why_locked(gate) if level.doors[gate].opens_by_hand else self._why_shut(gate)
        return Barrier(next(iter(self._runtime.door_boxes[gate].cells())), f"this {level.doors[gate].kind}", cause)

    def _why_locked(self, door: int) -> str:
        key = indices(self._keys_of(door))[0]
        what = "the hook of its spare key" if key in self._level.key_carriers else "its key"
        return f"it is locked, and {what}, {place_of(self._level, self._level.objectives[key].cell)}, was never reached"

    def _why_shut(self, shutter: int) -> str:
        level, explored = self._level, self._explored
        sources = {index: level.wiring.sources[index] for index in self._sources_of(shutter)}
        if not sources:
            is_staged = any(level.doors[shutter].glyph in glyphs for glyphs in level.lockdown)
            return "only the lockdown works it" if is_staged else "nothing is wired to it"
        if has(explored.opened, shutter) and not level.doors[shutter].open:
            if any(source.kind == "plate" for source in sources.values()):
                return "it shuts when the thief leaves its plate, so he needs a sandbag in reach, not a lantern"
            return "it opened, but shut again before the thief was through"
        for index, (kind, cell, _, _) in sources.items():
            is_taken = index >= len(level.switches) and has(explored.taken, index - len(level.switches))
            if is_taken and level.doors[shutter].open:
                return f"taking the {kind} {place_of(level, cell)} shuts it, so let that open another way too"
            if not self._graph.nodes_at([cell]) & self._inside:
                return f"its {kind}, {place_of(level, cell)}, was never reached"
        return "its wires never held it open, so check their times and what it needs"
