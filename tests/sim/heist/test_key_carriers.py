"""Guards who wait at their stops, and guards who carry a key."""

from itertools import groupby

import pytest
from helpers.support import corridor, play, shaft

KEY = "k = key time=0.5; D = door key=k; b = sandbag; W = boards"
CARRIER = f"G = guard carries=k; {KEY}"


def happened(trace):
    types = "pocket_picked", "knocked_out", "spare_key_hung", "objective_completed"
    return [event["type"] for event in trace.events(*types)]


@pytest.mark.parametrize(("wait", "rests"), [("", [90, 90]), ("wait=0.5", [30, 30]), ("wait=2,0", [120, 0])])
def test_a_guard_rests_at_each_stop_for_its_own_time(wait, rests):
    trace = play(corridor("@#2G1"), "330 end", f"G = guard patrol=1,2 {wait}; 1 = marker; 2 = marker")
    stays = [(x, len(list(ticks))) for x, ticks in groupby(trace.guard("x")) if x in (2.5, 4.5)]
    # He also stands there on the tick in which he arrives, and on the one in which he chooses the next stop.
    assert stays[:2] == [(4.5, rests[0] + 2), (2.5, rests[1] + 2)]


def test_a_long_wait_does_not_make_a_guard_deaf():
    trace = play(corridor("@.....G1"), "60 teleport 5 3.125; 200 end", "G = guard patrol=1 wait=60; 1 = marker")
    assert trace.first("suspicious") < 90


def test_the_hook_is_empty_while_he_has_the_key():
    assert not happened(play(corridor("@k...G"), "0 +use; 90 end", CARRIER))


def test_crouching_behind_him_picks_his_pocket_and_never_downs_him():
    trace = play(corridor("k.D@G"), "0 +down; 0 +use; 150 -use; 150 +left; 170 +use; 175 end", CARRIER)
    assert happened(trace) == ["pocket_picked", "objective_completed"] and trace.alert_states() == ["calm"]
    assert trace.events("objective_taken")[0]["x"] == 4.5 and trace.events("door_opened")


def test_a_pocket_cannot_be_picked_from_the_front():
    assert not happened(play(corridor("k.@G"), "0 +down; 0 +use; 60 end", f"G = guard facing=left carries=k; {KEY}"))


def test_picking_a_pocket_does_not_hold_a_guard_still():
    trace = play(corridor("k@G....1"), "0 +down; 0 +use; 60 end", f"G = guard patrol=1 carries=k; 1 = marker; {KEY}")
    assert not happened(trace)


@pytest.mark.parametrize("actions", ["0 +use; 130 end", "0 +use; 86 -use; 88 +carry; 89 end"])
def test_the_key_comes_from_searching_his_body_or_from_picking_it_up(actions):
    assert happened(play(corridor("k.@G"), actions, f"G = sentry carries=k; {KEY}")) == [
        "knocked_out",
        "pocket_picked",
        "objective_completed",
    ]


THROW = "0 +carry; 1 -carry; 2 teleport 8.5 1; 3 +carry; 4 teleport 1.5 11.125"


def test_a_guard_who_is_downed_from_afar_leaves_a_spare_and_only_one_key_can_be_had():
    actions = f"{THROW}; 70 +use; 110 teleport 8 11.125; 170 end"
    trace = play(corridor("kb@.....G.", height=11).replace("kb@", "k@b"), actions, CARRIER)
    assert happened(trace) == ["knocked_out", "spare_key_hung", "objective_completed"]


def test_a_key_that_falls_out_of_the_level_leaves_a_spare():
    trace = play(shaft(11, "k@b....G..\n#######WW#"), THROW.replace("8.5 1", "8.6 1") + "; 120 +use; 170 end", CARRIER)
    assert trace.events("item_lost") and happened(trace) == ["knocked_out", "spare_key_hung", "objective_completed"]


def test_a_guard_who_is_shut_out_of_his_rounds_leaves_a_spare():
    legend = f"G = guard patrol=1 carries=k; 1 = marker; s = switch wires=X; X = shutter open=yes; {KEY}"
    rows = shaft(2, "........X..\nk.@s.G..X.1\n###########")
    assert not happened(play(rows, "200 end", legend))
    assert happened(play(rows, "0 +use; 200 end", legend)) == ["spare_key_hung"]


CELL = "......####\n......X..#\nk.@s$.X.G#\n##########"


@pytest.mark.parametrize(
    ("rows", "legend", "spares"),
    [
        (CELL, "$ = loot wires=X; X = shutter open=yes", 1),
        (CELL, "$ = loot wires=X; s = trigger wires=X; X = shutter", 1),
        (CELL.replace("####\n", "#DD#\n", 1), "$ = loot wires=X; X = shutter open=yes", 1),
        # The thief can still get at him, through a skylight or a door.
        (CELL.replace("####\n", "#||#\n", 1), "$ = loot wires=X; X = shutter open=yes", 0),
        (CELL.replace("####\n", "#//#\n", 1), "$ = loot wires=X; X = shutter open=yes", 0),
        # A shutter that only springs back can be opened again, and may be the very puzzle.
        (CELL, "s = plate wires=X; X = shutter", 0),
    ],
)
def test_a_guard_who_is_walled_in_at_his_post_leaves_a_spare(rows, legend, spares):
    legend = legend if "s =" in legend else f"s = marker; {legend}"
    trace = play(shaft(1, rows), "0 teleport 3.5 3.125; 5 teleport 4.9 3.125; 10 end", f"{legend}; {CARRIER}")
    assert trace.events("door_closed") and len(trace.events("spare_key_hung")) == spares
