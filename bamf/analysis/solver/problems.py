"""Puts what a search found as a level's errors and warnings."""

from bamf.analysis.checks import NO_EXIT, problem_at
from bamf.analysis.solver.search import SolveResult, wins
from bamf.level import Level
from bamf.textfile import Problem


def solver_problems(level: Level, outcome: SolveResult) -> list[Problem]:
    if not outcome.replay:
        return failure_problems(level, outcome)
    if (level.guards or level.cameras) and wins(level, outcome.replay):
        message = "the level is trivial: a route that ignores the guards wins; put an objective in watched light"
        return [problem_at(level, level.start, message)]
    return []


def failure_problems(level: Level, outcome: SolveResult) -> list[Problem]:
    if not level.exits:
        return [problem_at(level, level.start, NO_EXIT, "error")]
    remedy = "give it more --seconds, or win it by hand" if outcome.timed_out else "check the way there"
    missed = [(each.cell, f"this {each.kind}") for each in outcome.unreached]
    return [
        problem_at(
            level, cell, f"no route was found to {what}, which is not a proof that there is none; {remedy}", "error"
        )
        for cell, what in missed or [(level.exits[0], "this exit with every objective done")]
    ]
