"""Proves that a level can be won, or says why no proof was found."""

from typing import NamedTuple

from bamf.analysis.checks import problem_at
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.problems import failure_problems, guarded_failure_problems
from bamf.analysis.solver.search import solve, solve_with_guards, wins
from bamf.analysis.solver.stealth.tactics import GuardedWorlds
from bamf.analysis.wiring_checks import check_goals
from bamf.level import Level
from bamf.replay.format import Replay
from bamf.sim.bitset import indices
from bamf.sim.runtime import LevelRuntime
from bamf.textfile import Problem


class Proof(NamedTuple):
    """A replay that wins a level, or else the errors that say why there is none."""

    replay: Replay | None
    problems: list[Problem]


def prove_without_guards(level: Level, budget: Budget) -> Proof:
    """Search for a win with the guards, cameras and searchlights taken out."""
    result = solve(level, budget)
    return Proof(result.replay, [] if result.replay else failure_problems(level, result))


def prove_unseen(level: Level, budget: Budget) -> Proof:
    """Search for a win that alerts nobody. This needs no window, and its result can be pickled."""
    if shut_in := [problem_at(level, *found, "error") for found in check_goals(LevelRuntime(level))]:
        return Proof(None, shut_in)
    budget = budget.shared()
    # The search without guards is quick, and says best what is wrong with a level that cannot be won at all.
    unguarded = prove_without_guards(level, budget)
    if unguarded.replay:
        if not (level.guards or level.cameras) or wins(level, unguarded.replay, budget.start(), unseen=True):
            return unguarded
    elif not guards_may_open_a_way(level):
        return unguarded
    guarded = solve_with_guards(level, budget)
    if guarded.replay:
        return Proof(guarded.replay, [])
    return Proof(None, unguarded.problems or guarded_failure_problems(level, guarded, unseen=True))


def guards_may_open_a_way(level: Level) -> bool:
    """Say whether a patrol goes through a locked door, so that a level may be won only with its guards in."""
    doors = indices(GuardedWorlds(LevelRuntime(level)).opened_by_guards)
    return bool(level.exits) and any(level.doors[door].key for door in doors)
