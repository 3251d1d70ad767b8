"""The searches that can be asked for, and the loop that runs one."""

import math
from collections.abc import Callable, Hashable
from typing import NamedTuple

from bamf.analysis.solver.barriers import Explored
from bamf.analysis.solver.budget import Budget, SearchProgress
from bamf.analysis.solver.moves import Node
from bamf.analysis.solver.scheduler import Scheduler
from bamf.analysis.solver.stealth.scheduler import StealthScheduler
from bamf.analysis.solver.stealth.tactics import is_seen
from bamf.analysis.solver.worlds import Worlds, cell_over
from bamf.geometry import Cell
from bamf.level import Level
from bamf.level.model import GuardSpawn, Objective, SecurityCamera
from bamf.lighting import Scene
from bamf.replay.format import Replay, format_replay, parse_replay
from bamf.replay.playback import play_back, version_digests
from bamf.sim.bitset import indices
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, State
from bamf.sim.step import first_state


class SolveResult(NamedTuple):
    """The end of a search. If it has no replay, `unreached` lists the objectives that it needed and never did.

    `explored` has what the search saw with each set of those objectives done, by that set's bitset. `spotters` has
    who saw the thief in each cell where he was seen.
    """

    replay: Replay | None
    unreached: list[Objective]
    timed_out: bool
    explored: dict[int, Explored]
    spotters: dict[Cell, GuardSpawn | SecurityCamera]


def solve(level: Level, budget: Budget) -> SolveResult:
    """Search for a route, and return only one whose replay has won the real level, guards aside."""
    must_stop, unguarded = budget.start(), level.without_guards()
    scheduler = _without_guards(_UnlitRuntime(unguarded), must_stop)

    def is_proof(node: Node) -> bool:
        return node.state.won and wins(unguarded, _replay_to(node), must_stop)

    return _run(scheduler, is_proof, must_stop, budget, "Searching without the guards")


def solve_with_guards(level: Level, budget: Budget, unseen: bool = True) -> SolveResult:
    """Search for a route, and return only one whose replay has won the real level, if `unseen` with nobody alert."""
    must_stop = budget.start()
    scheduler = StealthScheduler(level, must_stop, unseen)
    scheduler.expand(Node(first_state(scheduler.runtime)))

    def is_proof(node: Node) -> bool:
        return node.state.won and wins(level, _replay_to(node), must_stop, unseen)

    return _run(scheduler, is_proof, must_stop, budget, "Searching with the guards in")


def reach(level: Level, objective: int, budget: Budget, most_moves: float = math.inf) -> SolveResult:
    """Search for a route that does one objective, guards aside, and ends there."""
    must_stop, runtime = budget.start(), _UnlitRuntime(level.without_guards())
    runtime.required = 1 << objective
    activity = f"Searching for a {level.objectives[objective].kind}"
    scheduler = _without_guards(runtime, must_stop)

    def has_it(node: Node) -> bool:
        return bool(node.state.done & runtime.required)

    return _run(scheduler, has_it, lambda: scheduler.moves_tried >= most_moves or must_stop(), budget, activity)


def finish(level: Level, state: State, budget: Budget, winnable: set[Hashable] | None = None) -> SolveResult:
    """Search for a win from a state of a level that has no guards. The replay begins at that state.

    Searches that share `winnable` note their routes in it, and each ends as soon as it joins an earlier one.
    """
    must_stop, runtime, known = budget.start(), _UnlitRuntime(level), set() if winnable is None else winnable
    scheduler = _without_guards(runtime, must_stop, state)

    def place_of(state: State) -> Hashable:
        return state.lockdown.stage, scheduler.worlds.lasting_key(state), cell_over(state.thief.feet)

    def is_winnable(node: Node) -> bool:
        if not (node.state.won or (_is_at_rest(node.state) and place_of(node.state) in known)):
            return False
        known.update(place_of(each.state) for each in _route_to(node) if _is_at_rest(each.state))
        return True

    return _run(scheduler, is_winnable, must_stop, budget, "Searching after a lockdown")


def wins(level: Level, replay: Replay, must_stop: Callable[[], bool] = lambda: False, unseen: bool = False) -> bool:
    """Say whether a replay wins a level, if `unseen` with nobody alert. It gives up when told to stop."""
    end = last_state(LevelRuntime(level), replay, must_stop, unseen)
    return end.won and not (unseen and is_seen(end))


def last_state(runtime: LevelRuntime, replay: Replay, must_stop: Callable[[], bool], unseen: bool = False) -> State:
    """Play a replay until it ends or is told to stop, or if `unseen` until the thief is seen."""
    for state in play_back(runtime, replay):
        if must_stop() or (unseen and is_seen(state)):
            break
    return state


class _UnlitRuntime(LevelRuntime):
    """A runtime whose lamps are in place but give no light. Light is most of a tick's cost, and only guards need it."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.glowing = self.changing_lamps = ()
        self._darkness = Scene()

    def fixed_scene(self, state: State) -> Scene:
        return self._darkness


def _without_guards(runtime: LevelRuntime, must_stop: Callable[[], bool], start: State | None = None) -> Scheduler:
    scheduler = Scheduler(runtime, Worlds(runtime), must_stop)
    scheduler.expand(Node(start or first_state(runtime)))
    return scheduler


def _run(
    scheduler: Scheduler, is_goal: Callable[[Node], bool], must_stop: Callable[[], bool], budget: Budget, activity: str
) -> SolveResult:
    """Try moves until one reaches the goal, none is left, or the search must stop."""
    level, needed = scheduler.runtime.level, scheduler.runtime.required
    while scheduler.is_open and not must_stop():
        node = scheduler.try_next_move()
        if node and is_goal(node):
            return SolveResult(_replay_to(node)._replace(digests=version_digests(level)), [], False, {}, {})
        if scheduler.moves_tried % 100 == 0:
            reached = (scheduler.reached & needed).bit_count()
            budget.report(SearchProgress(activity, scheduler.moves_tried, reached, needed.bit_count()))
    unreached = [level.objectives[index] for index in indices(needed & ~scheduler.reached)]
    return SolveResult(None, unreached, scheduler.is_open or must_stop(), scheduler.explored, scheduler.spotters)


def _is_at_rest(state: State) -> bool:
    """Say whether the thief stands, with no speed to use and no timed switch to race."""
    return state.thief.has_footing and not state.devices.springing_back


def _route_to(last: Node) -> list[Node]:
    """Follow the parents back from a node, and return the nodes that lead to it in order."""
    route = [last]
    while parent := route[-1].parent:
        route.append(parent)
    return route[::-1]


def _replay_to(winner: Node) -> Replay:
    commands = [command for node in _route_to(winner) for command in node.commands]
    # A tick with no change repeats the keys of the tick before it, but not the teleport.
    implied = [Command(), *(Command(command.held) for command in commands)]
    changes = {tick: command for tick, command in enumerate(commands) if command != implied[tick]}
    # The route goes through its text form, so that what is checked is what will be written.
    return parse_replay(format_replay(Replay(changes, len(commands), {})))
