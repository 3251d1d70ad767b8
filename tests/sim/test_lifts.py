"""Lifts carry the thief."""

import pytest
from helpers.support import play, shaft
from pytest import approx


def test_a_lift_carries_the_thief_and_waits_for_its_switch():
    rows = "........\n........\n.....1..\n" + "........\n" * 6 + "s@......\n####LLL#\n########"
    legend = "1 = marker; s = switch wires=L; L = lift to=1 on=no wait=1"
    assert play(rows, "10 teleport 5.5 9.125; 220 end", legend)[-1]["y"] == 9.125
    trace = play(rows, "0 +use; 10 teleport 5.5 9.125; 220 end", legend)
    assert (trace[-1]["y"], set(trace.of("vy"))) == (1.125, {0})


def test_a_lift_carries_the_thief_sideways_and_never_into_a_wall():
    rows = "..........#...\n.@........#...\nLLL.........1.\n##############"
    trace = play(rows, "200 end", "1 = marker; L = lift to=1 wait=0")
    assert max(trace.of("x")) == 9.65


def both_ways(rows, x, legend, end):
    """Return the trace of a thief who arrives at `x` on the lifts in row 6, and check that a mirror image agrees."""
    lines = rows.split("\n")
    mirrored = "\n".join(line[::-1] for line in lines)
    trace = play(rows, f"0 teleport {x} 5.125; {end} end", legend)
    image = play(mirrored, f"0 teleport {len(lines[0]) - x} 5.125; {end} end", legend)
    assert image.of("y") == trace.of("y")
    assert [len(lines[0]) - x for x in image.of("x")] == approx(trace.of("x"))
    return trace


def test_a_rising_lift_takes_the_thief_off_another_whichever_comes_first_in_the_map():
    rows = shaft(2, ".....2.\n.......\n.......\n..@....\n.AAABBB\n.......\n......>\n#######")
    assert both_ways(rows, 4.3, "A = lift; B = lift to=2 wait=1; 2 = marker", 125)[-1]["y"] == 1.125


def test_a_sinking_lift_leaves_the_thief_on_one_that_stays():
    rows = shaft(5, "..@....\n.AAABBB\n.......\n.....2.\n#######")
    assert both_ways(rows, 4.3, "A = lift; B = lift to=2 wait=1; 2 = marker", 125)[-1]["y"] == 5.125


@pytest.mark.parametrize(
    ("lower", "height"), [("B = lift; 3 = marker", 8.125), ("B = lift to=3 wait=1 speed=5", 1.125)]
)
def test_a_sinking_lift_does_not_carry_the_thief_through_another(lower, height):
    rows = shaft(2, ".....3.\n.......\n.......\n..@....\n.AAA...\n.......\n.......\n....BBB\n.......\n..2....\n#######")
    legend = f"A = lift to=2 wait=1; 2 = marker; {lower}" + "; 3 = marker" * ("to=3" in lower)
    assert both_ways(rows, 4.1, legend, 170)[-1]["y"] == height


@pytest.mark.parametrize(("x", "carried"), [(3.9, 0), (4.1, 3)])
def test_of_two_level_lifts_the_thief_goes_with_the_one_most_under_his_feet(x, carried):
    rows = shaft(5, "..@........\n.AAABBB.2..\n###########")
    assert both_ways(rows, x, "A = lift; B = lift to=2 wait=1; 2 = marker", 125)[-1]["x"] == approx(x + carried)
