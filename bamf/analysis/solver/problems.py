"""Turns a search's result into errors and warnings about the level."""

from bamf.analysis.checks import NO_EXIT, problem_at
from bamf.analysis.solver.search import SolveResult, wins
from bamf.level import Level
from bamf.textfile import Problem


def solver_problems(level: Level, result: SolveResult) -> list[Problem]:
    """Return errors if no route was found, and a warning if the route also wins with the guards in place."""
    if not result.replay:
        return failure_problems(level, result)
    if (level.guards or level.cameras) and wins(level, result.replay):
        message = "the level is trivial: a route that ignores the guards wins; put an objective in watched light"
        return [problem_at(level, level.start, message)]
    return []


def failure_problems(level: Level, result: SolveResult) -> list[Problem]:
    """Return an error for each objective that a failed search did not reach, or else one for the exit."""
    if not level.exits:
        return [problem_at(level, level.start, NO_EXIT, "error")]
    remedy = "give it more --seconds, or win it by hand" if result.timed_out else "check the way there"
    missed = [(each.cell, f"this {each.kind}") for each in result.unreached]
    return [
        problem_at(
            level, cell, f"no route was found to {what}, which is not a proof that there is none; {remedy}", "error"
        )
        for cell, what in missed or [(level.exits[0], "this exit with every objective done")]
    ]
