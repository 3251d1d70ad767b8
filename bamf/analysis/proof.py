"""Proves that a level can be won with its guards in, or says why no proof was found."""

from typing import NamedTuple

from bamf.analysis.checks import problem_at
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.problems import failure_problems
from bamf.analysis.solver.search import solve
from bamf.level import Level
from bamf.replay.format import Replay
from bamf.replay.playback import play_back
from bamf.sim.runtime import LevelRuntime
from bamf.textfile import Problem


class Proof(NamedTuple):
    """A replay that wins a level with its guards in, or else the errors that say why there is none."""

    replay: Replay | None
    problems: list[Problem]


def prove_unseen(level: Level, budget: Budget) -> Proof:
    """Search for a win that alerts nobody. This needs no window, and its result can be pickled."""
    budget = budget.shared()
    unguarded = solve(level, budget)
    if not unguarded.replay:
        return Proof(None, failure_problems(level, unguarded))
    *_, end = play_back(LevelRuntime(level), unguarded.replay)
    if end.won and not end.tally.seen:
        return Proof(unguarded.replay, [])
    return Proof(None, [problem_at(level, level.start, "no unseen route was found", "error")])
