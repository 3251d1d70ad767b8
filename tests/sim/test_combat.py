"""Takedowns and drop attacks."""

import pytest
from helpers.support import corridor, play, shaft

WATCHING = corridor(".@.........G..........")
LEFT = "G = guard facing=left"


def test_a_head_on_fight_is_lost():
    assert play(WATCHING, "0 +right; 0 +use; 0 +sneak; 155 -right; 400 end", LEFT).status == "dead"


def test_a_takedown_takes_eight_tenths_of_a_second_and_holds_a_walking_guard():
    trace = play(corridor("@G.......1"), "0 +use; 100 end", "G = guard patrol=1; 1 = marker")
    assert (trace.first("down") + 1, trace.last.tally.takedowns) == (48, 1)


@pytest.mark.parametrize(
    ("height", "helmet", "downed", "survives"),
    [(4, "no", False, True), (9, "no", True, True), (9, "yes", False, True), (20, "no", True, False)],
)
def test_a_drop_attack_needs_a_fast_fall_and_no_helmet(height, helmet, downed, survives):
    trace = play(shaft(29, ".@...G..\n########"), f"0 teleport 5.5 {29 - height}; 62 end", f"G = guard helmet={helmet}")
    assert ("down" in trace.alert_states(), trace.status == "playing") == (downed, survives)
