"""The solver and `bamf check` allow for what mirrors show."""

import pytest
from helpers.support import Played, level_text, runtime_of

from bamf.analysis.checks import check_level
from bamf.analysis.lockdown_routes import stage_problems
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.search import solve
from bamf.level import parse_level
from bamf.replay.format import format_replay

# No body fits in the duct, so only its reflector leads to the exit.
DUCT = """
    ###########
    #......#..#
    #......#.>#
    ########||#
    #...####||#
    #...||||zz#
    #s@.||||zz#
    ###########
"""
WIRED = "s = switch wires=z; z = reflector "


@pytest.mark.parametrize(
    ("rows", "legend", "turns"),
    [
        (DUCT, WIRED + "angle=-45", 0),
        (DUCT, WIRED + "angle=45", 1),
        ("#mmmmmmm#\n#|||||||#\n#|||||||#\n#...#...#\n#@..#..>#\n#########", "m = mirror", 0),
    ],
    ids=["a reflector", "a reflector that must be turned", "a mirror behind glass"],
)
def test_the_solver_goes_by_mirror(rows, legend, turns):
    runtime = runtime_of(rows, legend)
    lines = format_replay(solve(runtime.level, Budget(60)).replay).splitlines()
    trace = Played(runtime, "\n".join(line for line in lines if line[:1].isdigit()))
    assert trace.status == "won" and any("bend" in event for event in trace.events("teleported"))
    assert len(trace.events("reflector_turned")) % 2 == turns


def test_a_stage_that_turns_the_only_way_aside_is_warned_of():
    level = parse_level(level_text(DUCT, WIRED + "angle=-45", "lockdown: first=z"))
    (problem,) = stage_problems(level, solve(level, Budget(5)).replay, Budget(5))
    assert "stage" in problem.message


@pytest.mark.parametrize(("wall", "warnings"), [("mirror", 1), ("wall", 0)])
def test_a_start_that_a_guard_sees_in_a_mirror_is_warned_of(wall, warnings):
    problems = check_level(runtime_of("........m\n>@..G...m\n#########", f"m = {wall}"))
    assert ["in view of the guard" in each.message for each in problems] == [True] * warnings
