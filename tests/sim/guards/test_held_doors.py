"""A door that a guard has opened stays open while a sentry watches the thief through it."""

import pytest
from helpers.support import DARK, DIM, play

HALL = """
    ################################
    #.......#......................#
    #.......D......................#
    {}
    ################################
    """


def opened_on(kind, column, actions="", light=DIM):
    floor = "#.S..1..D.....2................#"
    rows = HALL.format(f"{floor[:column]}@{floor[column + 1 :]}")
    return play(rows, f"{actions}; 400 end", f"S = {kind} patrol=2,1; D = door; 1 = marker; 2 = marker", light)


@pytest.mark.parametrize("kind", ["sentry", "marksman"])
@pytest.mark.parametrize("column", [16, 20, 23])
def test_he_holds_the_door_until_he_has_fired(kind, column):
    trace = opened_on(kind, column)
    assert trace.events("shot_fired") and not trace.events("door_closed")


def test_the_door_still_swings_shut_on_a_plain_guard():
    trace = opened_on("guard", 23)
    assert [event["tick"] for event in trace.events("door_opened", "aim_started", "door_closed")][:3] == [120, 192, 209]


def test_a_sentry_who_sees_nobody_lets_it_shut():
    assert [event["tick"] for event in opened_on("sentry", 23, light=DARK).events("door_closed")] == [209]
