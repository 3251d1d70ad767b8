"""Checks that each stage of a lockdown leaves a route, wherever the thief is when it begins."""

from collections.abc import Hashable, Iterator
from itertools import chain

from bamf.analysis.checks import place_of
from bamf.analysis.gates import GateGraph
from bamf.analysis.lockdown_checks import warnings_at_lockdown
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.navigation import impassable_doors
from bamf.analysis.solver.problems import first_barrier
from bamf.analysis.solver.search import finish
from bamf.analysis.solver.worlds import cell_over
from bamf.level import Level
from bamf.replay.format import Replay
from bamf.replay.playback import play_back
from bamf.sim.bitset import indices
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Lockdown, Stance, State
from bamf.sim.step import first_state, step
from bamf.textfile import Problem


def stage_problems(level: Level, route: Replay | None, budget: Budget) -> list[Problem]:
    """Warn of the first stage that leaves no route, guards aside. `route` wins with no guards and no lockdown."""
    movable = {each.glyph for things in (level.doors, level.lifts, level.reflectors) for each in things}
    stages = [stage for stage, glyphs in enumerate(level.lockdown, 1) if movable.intersection(glyphs)]
    if not stages:
        return []
    if not route:
        return warnings_at_lockdown(level, ["the stages were not checked, since no route was found without the guards"])
    runtime = LevelRuntime(level.without_guards())
    milestones, winnable = list(_milestones(runtime, route)), set[Hashable]()
    for stage in stages:
        for state in _places_to_be_caught(runtime, milestones, stage):
            result = finish(runtime.level, _locked_down(runtime, state, stage), budget, winnable)
            if result.replay:
                continue
            fault = f"no route was found from {_describe(level, state)} at stage {stage} of the lockdown"
            usual = finish(runtime.level, state, budget)
            if result.timed_out or usual.timed_out:
                return warnings_at_lockdown(level, [f"{fault} before time ran out; give it more --seconds"])
            if usual.replay:  # Otherwise the place is a dead end in any case.
                barrier = first_barrier(level, result)
                cause = f"the way is barred {place_of(level, barrier)}, so " if barrier else ""
                return warnings_at_lockdown(level, [f"{fault}; {cause}leave another way open"])
    return []


def _milestones(runtime: LevelRuntime, route: Replay) -> Iterator[State]:
    """Yield the first state of a route in which the thief stands with each set of objectives and of barred doors."""
    first, met = first_state(runtime), set()
    for state in chain([first], play_back(runtime, route)):
        key = state.taken, impassable_doors(runtime, state)
        if key not in met and (state is first or state.thief.stance == Stance.STANDING) and not state.won:
            met.add(key)
            yield state


def _places_to_be_caught(runtime: LevelRuntime, milestones: list[State], stage: int) -> Iterator[State]:
    """Yield the thief at the start, after each objective, and in each room that the stage would cut off from him."""
    graph, taken, rooms = GateGraph(runtime), set[int](), set[int]()
    for state in milestones:
        if state.taken not in taken:
            taken.add(state.taken)
            yield state
        here = graph.nodes_at([cell_over(state.thief.feet)])
        before, after = (
            graph.spread(here, indices(impassable_doors(runtime, each)))
            for each in (state, _locked_down(runtime, state, stage))
        )
        for room in sorted(before - after - rooms - set(graph.gates)):
            rooms.add(room)
            if floor := next(filter(runtime.pathfinder.can_stand_in, graph.cells_of(room)), None):
                x, y = floor.foot
                yield state._replace(thief=state.thief._replace(x=x, y=y, vx=0))


def _locked_down(runtime: LevelRuntime, state: State, stage: int) -> State:
    """Return a state some ticks later, in each of which the rules have begun the next stage."""
    for earlier in range(stage):
        state, _ = step(runtime, state._replace(lockdown=Lockdown(earlier, is_due=True)), Command())
    return state


def _describe(level: Level, state: State) -> str:
    cell = cell_over(state.thief.feet)
    place = "the start" if cell == level.start else f"the floor {place_of(level, cell)}"
    taken = [level.objectives[index] for index in indices(state.taken)]
    things = " and ".join(f"the {each.kind} {place_of(level, each.cell)}" for each in taken)
    return f"{place}, after taking {things}," if taken else place
