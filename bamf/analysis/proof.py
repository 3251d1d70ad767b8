"""Proves that a level can be won, or says why no proof was found."""

from typing import NamedTuple

from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.problems import failure_problems, guarded_failure_problems
from bamf.analysis.solver.search import solve, solve_with_guards, wins
from bamf.level import Level
from bamf.replay.format import Replay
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
    budget = budget.shared()
    # The search without guards is quick, and says best what is wrong with a level that cannot be won at all.
    unguarded = prove_without_guards(level, budget)
    if not (unguarded.replay and (level.guards or level.cameras)):
        return unguarded
    if wins(level, unguarded.replay, budget.start(), unseen=True):
        return unguarded
    guarded = solve_with_guards(level, budget)
    return Proof(guarded.replay, [] if guarded.replay else guarded_failure_problems(level, guarded, unseen=True))
