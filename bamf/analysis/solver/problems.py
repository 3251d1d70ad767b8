"""Turns a search's result into errors and warnings about the level."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from bamf.analysis.checks import NO_EXIT, place_of, problem_at
from bamf.analysis.lockdown_checks import warnings_at_lockdown
from bamf.analysis.solver.barriers import Barrier, Barriers
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.search import SolveResult, wins
from bamf.geometry import Cell
from bamf.level import Level
from bamf.sim.bitset import has
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Lockdown
from bamf.sim.step import unlit_first_state
from bamf.textfile import Problem

_NO_PROOF = "which is not a proof that there is none"


class _Goal(NamedTuple):
    """An objective or the exit. `when` ends the sentence "no route was found to this loot"."""

    cells: tuple[Cell, ...]
    kind: str
    when: str = ""


def solver_problems(level: Level, result: SolveResult, budget: Budget) -> list[Problem]:
    """Return errors if no route was found, and a warning if the route also wins with the guards in."""
    if not result.replay:
        return failure_problems(level, result)
    if (level.guards or level.cameras) and wins(level, result.replay, budget.start()):
        message = "the level is trivial: a route that ignores the guards wins; put an objective in watched light"
        return [problem_at(level, level.start, message)]
    return []


def stage_problems(level: Level, solve: Callable[[Level], SolveResult]) -> list[Problem]:
    """Search again from the start at each stage of the lockdown that moves something, and warn of a failure."""
    movable = {door.glyph for door in level.doors} | {lift.glyph for lift in level.lifts}
    movable |= {reflector.glyph for reflector in level.reflectors}
    for stage, glyphs in enumerate(level.lockdown, 1):
        if movable.intersection(glyphs):
            staged = _at_stage(level, stage)
            result = solve(staged)
            if not result.replay:
                remedy = "give it more --seconds" if result.timed_out else "leave another way open"
                if gates := [gate for _, each in _missed_goals(staged, result) for gate in each]:
                    remedy = f"the way is barred {place_of(level, gates[0].cell)}, so leave another way open"
                message = f"no route was found from the start at stage {stage} of the lockdown; {remedy}"
                return warnings_at_lockdown(level, [message])
    return []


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


def _at_stage(level: Level, stage: int) -> Level:
    """Return a level that begins with its doors, lifts and reflectors as a stage holds them, and off their wires."""
    runtime = LevelRuntime(level.without_guards())
    held = runtime.locked_down(stage)
    flipped = runtime.flipped(unlit_first_state(runtime)._replace(lockdown=Lockdown(stage)))

    def free(wires: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(glyph for glyph in wires if glyph not in held)

    return replace(
        level,
        doors=tuple(door._replace(open=door.open != (door.glyph in flipped)) for door in level.doors),
        lifts=tuple(lift._replace(on=lift.on != (lift.glyph in flipped)) for lift in level.lifts),
        reflectors=tuple(
            each._replace(angle=each.angle + each.turn, turn=-each.turn) if each.glyph in flipped else each
            for each in level.reflectors
        ),
        switches=tuple(switch._replace(wires=free(switch.wires)) for switch in level.switches),
        objectives=tuple(objective._replace(wires=free(objective.wires)) for objective in level.objectives),
    )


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
