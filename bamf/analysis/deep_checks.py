"""The checks that `bamf check --deep` makes by playing a level: its proof, its secrets and its trivial objectives."""

from collections.abc import Iterator

from bamf.analysis.checks import problem_at
from bamf.analysis.gates import GateGraph
from bamf.analysis.lockdown_routes import stage_problems
from bamf.analysis.proof import guards_may_open_a_way
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.problems import carrier_problems, failure_problems, guarded_failure_problems
from bamf.analysis.solver.search import SolveResult, last_state, reach, solve, solve_with_guards, wins
from bamf.analysis.solver.stealth.tactics import is_seen
from bamf.level import Level
from bamf.replay.format import Replay
from bamf.replay.playback import summary
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State
from bamf.sim.step import first_state
from bamf.textfile import Problem

_LEAST_PLAYBACK = 60  # the seconds that a level's own replay is given, however short the searches are to be
_MOST_TRIVIAL_MOVES = 500  # An objective whose route takes more tries to find is not trivial, guards or no guards.
# A route is tried after each of these waits, so that it does not pass the guards by luck.
_DELAYS = tuple(map(tuning.ticks, (0, 2.3, 5.1, 8.7)))


def check_deeply(level: Level, replay: Replay | None, budget: Budget) -> list[Problem]:
    """Return what playing a level shows. There is an error unless `replay` or the solver wins it with its guards in.

    Each kind of search has the whole budget.
    """
    problems, end = _play_proof(level, replay, budget) if replay else ([], None)
    is_proven = end is not None and end.won
    unguarded = solve(level, budget)
    route = unguarded.replay
    if route and (level.guards or level.cameras):
        if wins(level, route, budget.start()):
            message = "the level is trivial: a route that ignores the guards wins; put an objective in watched light"
            problems.append(problem_at(level, level.start, message))
        elif not is_proven:
            problems += _search_with_guards(level, unguarded, budget)
        problems += _trivial_objectives(level, budget.shared())
    elif not (route or is_proven):
        if not guards_may_open_a_way(level):
            return problems + failure_problems(level, unguarded)
        problems += _search_with_guards(level, unguarded, budget)
        if any(problem.severity == "error" for problem in problems):
            return problems
    problems += stage_problems(level, route, budget.shared())
    return problems + list(_secrets_out_of_reach(level, end.taken if end else 0, budget.shared()))


def _play_proof(level: Level, replay: Replay, budget: Budget) -> tuple[list[Problem], State]:
    """Play a level's own replay. Return a warning unless it wins, and its last state."""
    runtime = LevelRuntime(level)
    first_state(runtime)  # A first run compiles the lighting here, before the clock starts.
    end = last_state(runtime, replay, budget._replace(seconds=max(budget.seconds, _LEAST_PLAYBACK)).start())
    if end.won:
        return [], end
    if end.death or end.tick == replay.length:
        fault = f"the replay beside the level does not win it with the guards in ({summary(runtime, end)})"
        message = f"{fault}; make a new one with bamf solve --unseen"
    else:
        message = "time ran out before the replay beside the level was played to its end; give it more --seconds"
    return [problem_at(level, level.start, message)], end


def _search_with_guards(level: Level, unguarded: SolveResult, budget: Budget) -> list[Problem]:
    """Search for an unseen win, and failing that for any win. `unguarded` is the result with the guards taken out."""
    if solve_with_guards(level, budget).replay:
        return []
    loud = solve_with_guards(level, budget, unseen=False)
    if loud.replay:
        if wins(level, loud.replay, unseen=True):
            return []
        message = "the only win that was found alerts somebody, so the ghost medal is not proven"
        return [problem_at(level, level.start, f"{message}; see why with bamf solve --unseen")]
    if not unguarded.replay:
        return failure_problems(level, unguarded)
    shared = budget.shared()
    carriers = carrier_problems(level, lambda changed: solve(changed, shared))
    return guarded_failure_problems(level, loud, unseen=False) + carriers


def _trivial_objectives(level: Level, budget: Budget) -> Iterator[Problem]:
    """Note each required objective that a route which ignores the guards does unseen, whenever it sets out."""
    runtime, must_stop = LevelRuntime(level), budget.start()
    for index in indices(runtime.required):
        objective, route = level.objectives[index], reach(level, index, budget, _MOST_TRIVIAL_MOVES).replay
        ends = (last_state(runtime, _delayed(route, delay), must_stop, unseen=True) for delay in _DELAYS if route)
        if route and all(has(end.done, index) and not (is_seen(end) or end.death) for end in ends):
            message = f"this {objective.kind} is trivial: a route that ignores the guards takes it unseen"
            yield problem_at(level, objective.cell, message, "note")
        elif must_stop():
            message = "time ran out before this objective and those after it were tried for being trivial"
            yield problem_at(level, objective.cell, f"{message}; give it more --seconds", "note")
            return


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
            if result.timed_out:  # An earlier secret may have had all the time, so no gate is to blame.
                message = "time ran out before a route to this secret was found; give it more --seconds"
                yield problem_at(level, secret.cell, message)
            else:
                yield from (each._replace(severity="warning") for each in failure_problems(level, result))
