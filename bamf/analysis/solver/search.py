"""A best-first search for a winning route, over phases that each begin where the thief changed something."""

import time
from collections.abc import Callable, Hashable
from typing import NamedTuple

from bamf.analysis.solver.moves import make_move
from bamf.analysis.solver.navigation import Navigation
from bamf.analysis.solver.phase import Node, Phase, phase_key
from bamf.level import Level
from bamf.level.model import Objective
from bamf.lighting import Scene
from bamf.replay.format import Replay, format_replay, parse_replay
from bamf.replay.playback import play_back, setting_digests
from bamf.sim.bitset import has
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, State, Status
from bamf.sim.step import first_state

# The phase that has had least effort goes next. One that is further on starts out as if it had had this much less.
_OBJECTIVE_HEAD_START, _DOOR_HEAD_START = 2000, 150


class SearchProgress(NamedTuple):
    moves_tried: int
    objectives_reached: int
    objectives: int


class SolveResult(NamedTuple):
    """With no replay, `unreached` lists the required objectives that no route got to."""

    replay: Replay | None
    unreached: list[Objective]
    timed_out: bool


def solve(level: Level, seconds: float, report: Callable[[SearchProgress], None] = lambda _: None) -> SolveResult:
    """Search for a route, and return only one whose replay has won the real level, guards aside."""
    deadline, unguarded = time.monotonic() + seconds, level.without_guards()
    search = _Search(_UnlitRuntime(unguarded))
    tried = 0
    while search.open and time.monotonic() < deadline:
        if winner := search.try_a_move():
            replay = parse_replay(format_replay(_replay_to(winner)))
            if wins(unguarded, replay):
                return SolveResult(replay._replace(digests=setting_digests(level)), [], timed_out=False)
        tried += 1
        if tried % 100 == 0:
            report(
                SearchProgress(
                    tried, (search.reached & search.runtime.required).bit_count(), search.runtime.required.bit_count()
                )
            )
    unreached = [
        each for index, each in enumerate(level.objectives) if each.required and not has(search.reached, index)
    ]
    return SolveResult(None, unreached, timed_out=bool(search.open))


def wins(level: Level, replay: Replay) -> bool:
    return any(state.won for state in play_back(LevelRuntime(level), replay))


class _UnlitRuntime(LevelRuntime):
    """A level whose lamps are in place but give no light, which is most of a tick's cost and matters only to guards."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.glowing, self._darkness = (), Scene()

    def fixed_scene(self, state: State) -> Scene:
        return self._darkness


class _Search:
    def __init__(self, runtime: LevelRuntime) -> None:
        self.runtime, self._navigation = runtime, Navigation(runtime)
        self._phases: dict[Hashable, Phase] = {}
        self.open: list[Phase] = []
        self.reached = 0
        self._arrive(Node(first_state(runtime), None, []), effort=0)

    def try_a_move(self) -> Node | None:
        """Return the end of a winning route, if this move makes one."""
        phase = min(reversed(self.open), key=lambda each: each.effort)
        phase.effort += 1
        node, move = phase.next_move()
        state, commands = make_move(self.runtime, node.state, move)
        if state.status == Status.PLAYING:
            self._arrive(Node(state, node, commands), phase.effort - (_advantage(state) - _advantage(node.state)))
        if not phase.is_open:
            self.open.remove(phase)
        return Node(state, node, commands) if state.status == Status.WON else None

    def _arrive(self, node: Node, effort: int) -> None:
        key = phase_key(node.state)
        if key not in self._phases:
            self._phases[key] = Phase(self.runtime, self._navigation, node.state, effort)
            self.reached |= node.state.done
        phase = self._phases[key]
        phase.visit(node)
        if phase.is_open and phase not in self.open:
            self.open.append(phase)


def _advantage(state: State) -> int:
    opened = state.devices.pushed.bit_count() - state.devices.shut.bit_count() + state.devices.thrown.bit_count()
    return _OBJECTIVE_HEAD_START * (state.taken.bit_count() + state.done.bit_count()) + _DOOR_HEAD_START * opened


def _replay_to(winner: Node) -> Replay:
    legs = []
    node: Node | None = winner
    while node:
        legs.append(node.commands)
        node = node.parent
    commands = [command for leg in reversed(legs) for command in leg]
    befores = [Command(), *(Command(command.held) for command in commands)]
    changes = {tick: command for tick, command in enumerate(commands) if command != befores[tick]}
    return Replay(changes, len(commands), {})
