"""Turns a search's result into errors and warnings about the level."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from bamf.analysis.checks import NO_EXIT, place_of, problem_at
from bamf.analysis.solver.barriers import Barrier, Barriers
from bamf.analysis.solver.search import SolveResult
from bamf.geometry import Cell, square_distance
from bamf.level import Level
from bamf.sim.bitset import has
from bamf.sim.runtime import LevelRuntime
from bamf.textfile import Problem

_NO_PROOF = "which is not a proof that there is none"


class _Goal(NamedTuple):
    """An objective or the exit. `when` ends the sentence "no route was found to this loot"."""

    cells: tuple[Cell, ...]
    kind: str
    when: str = ""


def carrier_problems(level: Level, solve: Callable[[Level], SolveResult]) -> list[Problem]:
    """Search again with each carried key on its guard's round, and warn of the guards whose keys make that fail.

    With the guards taken out such a key hangs on its hook, which proves nothing about getting near the guard.
    """
    carriers = level.key_carriers
    if not carriers or (together := solve(_with_keys_on_rounds(level, carriers))).replay:
        return []
    alone = {key: solve(_with_keys_on_rounds(level, [key])) for key in carriers if len(carriers) > 1}
    # Where any one key would do, no search with a single key moved fails, and every carrier is named.
    failures = {key: result for key, result in alone.items() if not result.replay} or dict.fromkeys(carriers, together)
    problems = []
    for key, result in failures.items():
        guard = level.guards[carriers[key]]
        remedy = "give it more --seconds" if result.timed_out else "let him stand or walk where the thief can go"
        message = f"no route was found that takes the key from this {guard.kind}; {remedy}"
        problems.append(problem_at(level, guard.cell, message))
    return problems


def _with_keys_on_rounds(level: Level, keys: Collection[int]) -> Level:
    """Return a level in which some carried keys lie along their guards' rounds, and not on their hooks.

    Only a door lets a guard go where the thief cannot follow, so one copy lies in each stretch between doors.
    """
    runtime = LevelRuntime(level)
    objectives = [each for index, each in enumerate(level.objectives) if index not in keys]
    hooks = {level.objectives[key].cell for key in keys}
    occupied = {*runtime.tasks_at, *runtime.objective_at} - hooks
    for key in keys:
        guard = level.key_carriers[key]
        route = [cell for cell, _ in runtime.patrol_route(guard)]
        stretches = [set(cells) for in_door, cells in groupby(route, runtime.door_at.__contains__) if not in_door]
        copies: set[Cell] = set()
        for stretch in (*stretches, {runtime.posts[guard]}):
            if stretch.isdisjoint(copies) and (free := sorted(stretch - occupied)):
                copies.add(free[len(free) // 2])
        occupied |= copies
        objectives += [level.objectives[key]._replace(cell=cell) for cell in sorted(copies)]
    return replace(level.without_guards(), objectives=tuple(objectives))


def failure_problems(level: Level, result: SolveResult) -> list[Problem]:
    """Return an error for each gate that stopped a failed search, and for any other goal that it missed."""
    if not level.exits:
        return [problem_at(level, level.start, NO_EXIT, "error")]
    more_time = "give it more --seconds, or win it by hand"
    messages: dict[Cell, str] = {}
    for (cells, kind, when), gates in _missed_goals(level, result):
        for cell, name, cause in gates:
            fault = f"no route was found past {name} to the {kind} {place_of(level, cells[0])}{when}"
            messages.setdefault(cell, f"{fault}, {_NO_PROOF}; {cause}" + f". Or else {more_time}" * result.timed_out)
        if not gates:
            remedy = more_time if result.timed_out else "check the way there"
            messages[cells[0]] = f"no route was found to this {kind}{when}, {_NO_PROOF}; {remedy}"
    return [problem_at(level, cell, message, "error") for cell, message in messages.items()]


def guarded_failure_problems(level: Level, result: SolveResult, unseen: bool) -> list[Problem]:
    """Return an error for each goal that a search with the guards in missed, in a level that is won without them."""
    proven = "a win is proven only with the guards taken out"
    remedy = "give it more --seconds, or " if result.timed_out else "make it easier, or "
    remedy += "win it by hand" if unseen else "save a winning replay beside the level"
    problems = []
    for (cells, kind, when), _ in _missed_goals(level, result):
        deed = f"{'reaches' if kind == 'exit' else 'gets'} this {kind}{' unseen' * unseen}{when}"
        parts = [f"{proven}: with them in, no route was found that {deed}, {_NO_PROOF}"]
        if result.spotters:
            nearest = min(result.spotters, key=lambda cell: square_distance(cell.centre, cells[0].centre))
            spotter = result.spotters[nearest]
            who = f"the {spotter.kind} {place_of(level, spotter.cell)}"
            parts.append(f"the nearest try, {place_of(level, nearest)}, was seen by {who}")
        problems.append(problem_at(level, cells[0], "; ".join([*parts, remedy]), "error"))
    return problems


def first_barrier(level: Level, result: SolveResult) -> Cell | None:
    """Return the place of a gate that stopped a failed search, if any did."""
    return next((gate.cell for _, gates in _missed_goals(level, result) for gate in gates), None)


def _missed_goals(level: Level, result: SolveResult) -> list[tuple[_Goal, list[Barrier]]]:
    """Return the goals that a failed search did not reach, each with the gates that barred the way to it."""
    if result.unreached:
        explored = reduce(or_, result.explored.values())
        goals = [_Goal((each.cell,), each.kind) for each in result.unreached]
    else:
        done = max(result.explored, key=int.bit_count)
        explored = result.explored[done]
        left = [each for index, each in enumerate(level.objectives) if each.required and not has(done, index)]
        goals = [_Goal((each.cell,), each.kind, " with the other objectives done") for each in left]
        goals = goals or [_Goal(level.exits, "exit", " with every objective done")]
    barriers = Barriers(level, explored)
    return [(goal, barriers.before(goal.cells)) for goal in goals]
