"""Tests that a goal which can never be reached is reported without a search."""

import pytest
from helpers.support import level_text

from bamf.analysis.checks import check_level
from bamf.analysis.proof import prove_unseen
from bamf.analysis.solver.budget import Budget
from bamf.level import parse_level
from bamf.sim.runtime import LevelRuntime

SWITCHED = "d = shutter\ns = switch wires=d"


@pytest.mark.parametrize(
    ("row", "legend", "words"),
    [
        ("@>d&.", "d = shutter", "this safe is behind the shutter 'd', which never opens; nothing is wired"),
        ("@>ds$", SWITCHED, "this loot is behind the shutter 'd', which never opens; all that is wired"),
        ("@.#>.", "", "this exit is walled off"),
        ("@sd$>", SWITCHED, None),
        ("@>d$.", "d = shutter open=yes", None),
        ("@>|$.", "", None),
        ("@>:$.", "", None),
        ("@>#?.", "", None),
        ("@>#>.", "", None),
    ],
)
def test_a_goal_that_is_shut_in_is_a_warning_and_ends_a_search_at_once(row, legend, words):
    level = parse_level(level_text(f"..{row[2]}..\n{row}\n#####", legend))
    messages = [each.message for each in check_level(LevelRuntime(level))]
    assert [words in each for each in messages] == [True] if words else messages == []
    if words:
        assert [each.message for each in prove_unseen(level, Budget(120)).problems] == messages
