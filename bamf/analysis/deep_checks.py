"""The checks that `bamf check --deep` makes by playing a level: its proof, its secrets and its trivial objectives."""

from collections.abc import Iterator
from itertools import takewhile

from bamf.analysis.checks import problem_at
from bamf.analysis.gates import GateGraph
from bamf.analysis.lockdown_routes import stage_problems
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.problems import carrier_problems, failure_problems, guarded_failure_problems
from bamf.analysis.solver.search import reach, solve, solve_with_guards, wins
from bamf.level import Level
from bamf.replay.format import Replay
from bamf.replay.playback import play_back, summary
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State
from bamf.sim.step import first_state
from bamf.textfile import Problem

_LEAST_PLAYBACK = 60  # the seconds that a level's own replay is given, however short the searches are to be
# A route is tried after each of these waits, so that it does not pass the guards by luck.
_DELAYS = tuple(map(tuning.ticks, (0, 2.3, 5.1, 8.7)))


def check_deeply(level: Level, replay: Replay | None, budget: Budget) -> list[Problem]:
    """Return what playing a level shows. There is an error unless `replay` or the solver wins it with its guards in.

    Each kind of search has the whole budget.
    """
    problems, end = [], None
    if replay:
        runtime = LevelRuntime(level)
        end = _last_state(runtime, replay, budget._replace(seconds=max(budget.seconds, _LEAST_PLAYBACK)))
        if not end.won:
            fault = f"the replay beside the level does not win it with the guards in ({summary(runtime, end)})"
            problems.append(problem_at(level, level.start, f"{fault}; make a new one with bamf solve --unseen"))
    is_proven = end is not None and end.won
    unguarded = solve(level, budget)
    if route := unguarded.replay:
        if level.guards or level.cameras:
            if wins(level, route, budget.start()):
                message = (
                    "the level is trivial: a route that ignores the guards wins; put an objective in watched light"
                )
                problems.append(problem_at(level, level.start, message))
            elif not is_proven:
                problems += _search_with_guards(level, budget)
            problems += _trivial_objectives(level, budget.shared())
    elif not is_proven:
        return problems + failure_problems(level, unguarded)
    problems += stage_problems(level, route, budget.shared())
    return problems + list(_secrets_out_of_reach(level, end.taken if end else 0, budget.shared()))


def _last_state(runtime: LevelRuntime, replay: Replay, budget: Budget) -> State:
    must_stop, last = budget.start(), first_state(runtime)
    for state in takewhile(lambda _: not must_stop(), play_back(runtime, replay)):
        last = state
    return last


def _search_with_guards(level: Level, budget: Budget) -> list[Problem]:
    """Search for an unseen win, and failing that for any win."""
    if solve_with_guards(level, budget).replay:
        return []
    seen = solve_with_guards(level, budget, unseen=False)
    if seen.replay:
        message = "the only win that was found alerts somebody, so the ghost medal is not proven"
        return [problem_at(level, level.start, f"{message}; see why with bamf solve --unseen")]
    carriers = carrier_problems(level, lambda changed: solve(changed, budget))
    return guarded_failure_problems(level, seen, unseen=False) + carriers


def _trivial_objectives(level: Level, budget: Budget) -> Iterator[Problem]:
    """Note each required objective that a route which ignores the guards takes unseen, whenever it sets out."""
    runtime = LevelRuntime(level)
    for index in indices(runtime.required):
        objective, result = level.objectives[index], reach(level, index, budget)
        if budget.is_cancelled():
            message = "time ran out before this objective and those after it were tried for being trivial"
            yield problem_at(level, objective.cell, f"{message}; give it more --seconds", "note")
            return
        ends = (_last_state(runtime, _delayed(result.replay, delay), budget) for delay in _DELAYS if result.replay)
        if result.replay and all(has(end.taken, index) and not (end.tally.seen or end.death) for end in ends):
            message = f"this {objective.kind} is trivial: a route that ignores the guards takes it unseen"
            yield problem_at(level, objective.cell, message, "note")


def _delayed(replay: Replay, ticks: int) -> Replay:
    return Replay({tick + ticks: command for tick, command in replay.changes.items()}, replay.length + ticks, {})


def _secrets_out_of_reach(level: Level, known: int, budget: Budget) -> Iterator[Problem]:
    """Find the secrets that are walled in, and search for the others, apart from those `known` to be in reach."""
    graph = GateGraph(LevelRuntime(level))
    joined = graph.spread(graph.nodes_at([level.start]), barred=())
    for index, secret in enumerate(level.objectives):
        if secret.kind != "secret" or has(known, index):
            continue
        if not graph.nodes_at([secret.cell]) & joined:
            yield problem_at(level, secret.cell, "this secret is walled in; open a way to it", "error")
        elif not (result := reach(level, index, budget)).replay:
            yield from (each._replace(severity="warning") for each in failure_problems(level, result))
