"""Each rule raises its event once, on the right tick and with the right details, as the trace shows them."""

import pytest
from helpers.support import BRIGHT, corridor, play, shaft
from pytest import approx

from bamf.sim.events import DoorClosed, DoorOpened

FLAT = shaft(6, ".@" + "." * 38 + "\n" + "#" * 40)
WALL = shaft(4, "....####\n....####\n....####\n..@.####\n########")


def types(trace):
    """Return the type of each event in order, apart from noises."""
    return [event["type"] for event in trace.events() if event["type"] != "noise"]


def values(trace, event_type, *keys):
    return [tuple(event[key] for key in keys) for event in trace.events(event_type)]


def test_events_of_different_types_are_never_equal():
    assert DoorOpened((0, 0), 0) != DoorClosed((0, 0), 0)


def test_a_teleport_says_where_from_and_where_to_and_a_refusal_says_why():
    trace = play("...#...\n.@.#...\n#######", "0 teleport 5.5 1; 1 teleport 0.5 1.125; 1 end")
    assert values(trace, "teleport_refused", "tick", "x", "y", "reason") == [(0, 5.5, 1, "out of sight")]
    assert values(trace, "teleported", "tick", "start", "x", "y") == [(1, {"x": 1.5, "y": 1.125}, 0.5, 1.125)]
    assert values(trace, "noise", "x", "radius") == [(0.5, 3)]


def test_a_jump_and_its_landing():
    trace = play(FLAT, "5 +jump; 90 end")
    assert types(trace) == ["jumped", "landed"]
    assert values(trace, "jumped", "tick", "x", "y", "boost", "off_wall") == [(5, 1.5, 7, 15, False)]
    assert values(trace, "landed", "y", "speed") == [(7, approx(15, abs=0.7))]


def test_a_wall_jump_says_so():
    trace = play(WALL, "0 teleport 3.65 5; 2 +jump; 5 end")
    assert values(trace, "jumped", "boost", "off_wall") == [(14, True)]


@pytest.mark.parametrize(
    ("rows", "actions", "expected"),
    [
        (WALL, "0 teleport 3.65 4.4; 1 +right; 18 end", ["teleported", "ledge_grabbed", "mantle_started"]),
        ("..=\n..=\n..=\n.@=\n###", "0 teleport 2.5 3.125; 1 +up; 20 end", ["teleported", "ladder_grabbed"]),
        (FLAT, "0 +right; 25 +down; 40 end", ["sprint_started", "stepped", "slide_started"]),
        (FLAT, "0 +right; 0 +sneak; 90 end", []),
        (shaft(9, "@..\n#^#"), "0 teleport 1.5 4; 50 end", ["teleported", "bounced"]),
        (shaft(9, "@~.\n###"), "0 teleport 1.5 4; 60 end", ["teleported", "fell_into_pile", "landed"]),
        (shaft(2, ".@.\n#:#\n...\n###"), "90 end", ["floor_cracked", "floor_collapsed", "landed"]),
        ("...\n.@.\n...", "60 end", ["died"]),
    ],
    ids=["ledge", "ladder", "slide", "sneak", "spring", "pile", "crumbling floor", "pit"],
)
def test_each_move_raises_its_events_once(rows, actions, expected):
    assert types(play(rows, actions)) == expected


def test_a_sighting_says_which_guard_saw_the_thief_and_where_both_were():
    trace = play(corridor("F#.@.......G"), "100 end", "G = guard facing=left; F = guard asleep=yes", BRIGHT)
    thief = {"x": 3.5, "y": 3.125}
    assert values(trace, "seen", "tick", "by", "index", "x", "y", "thief") == [(23, "guard", 1, 11.5, 3.125, thief)]
    changes = [change[1:] for change in values(trace, "alert_changed", "guard", "previous", "state") if change[0] == 1]
    assert changes == [("calm", "suspicious"), ("suspicious", "alert")]
    assert values(trace, "aim_started", "tick", "guard") == [(24, 1)]
    assert values(trace, "shot_fired", "tick", "guard", "thief") == [(59, 1, thief)]
    assert values(trace, "died", "tick", "cause") == [(59, "shot")]


def test_a_sighting_says_which_camera_saw_the_thief():
    trace = play("c#.c.\n.#...\n.#...\n.#.@.\n#####", "30 end", "c = camera sweep=0", BRIGHT)
    assert values(trace, "seen", "by", "index", "x", "y", "thief") == [("camera", 1, 3.5, 0.5, {"x": 3.5, "y": 3.125})]
    assert types(trace) == ["camera_noticed"] * 24 + ["seen", "alarm_sounded"]
    assert values(trace, "camera_noticed", "camera", "meter", "gain")[-1] == (1, 1, approx(1 / 24))


def test_a_knockout_says_how_it_was_done_and_a_helmet_prevents_one():
    assert values(play(corridor("@G"), "0 +use; 60 end"), "knocked_out", "guard", "from_above") == [(0, False)]
    rows, drop = shaft(12, ".@...G..\n########"), "0 teleport 5.5 3; 50 end"
    assert values(play(rows, drop), "knocked_out", "x", "from_above") == [(5.5, True)]
    assert values(play(rows, drop, "G = guard helmet=yes"), "helmet_hit", "guard", "x") == [(0, 5.5)]


def test_a_walking_guard_steps_once_in_each_cell():
    trace = play(corridor("@.G..1"), "90 end", "G = guard patrol=1; 1 = marker")
    assert values(trace, "guard_stepped", "guard", "x", "y") == [(0, 3.5, 4), (0, 4.5, 4), (0, 5.5, 4)]


def test_a_timed_switch_moves_its_door_and_springs_back():
    trace = play("....D.\ns@..D.\n######", "5 +use; 90 end", "D = shutter; s = switch wires=D time=1")
    assert values(trace, "switch_thrown", "tick", "switch", "on") == [(5, 0, True), (64, 0, False)]
    assert values(trace, "door_opened", "tick", "door", "x", "y") == [(5, 0, 4.5, 1)]
    assert values(trace, "door_closed", "tick", "door") == [(64, 0)]


def test_putting_a_lamp_out_says_how_far_it_lit():
    trace = play(".*\n@.\n##", "3 +use; 9 end", "* = lamp fragile=yes radius=6")
    assert values(trace, "lamp_put_out", "tick", "lamp", "x", "y", "radius") == [(3, 0, 1.5, 0.5, 6)]


def test_a_lift_departs_and_arrives():
    trace = play("......\n@.L.1.\n######", "170 end", "1 = marker; L = lift to=1 wait=0.5 speed=2")
    assert values(trace, "lift_departed", "tick", "lift", "x") == [(29, 0, 2.5), (119, 0, 4.5)]
    assert values(trace, "lift_arrived", "tick", "lift", "x") == [(89, 0, 4.5)]


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("safe", ["objective_taken", "objective_completed", "exit_opened", "teleported", "won"]),
        ("captive", ["objective_taken", "exit_opened", "teleported", "objective_completed", "won"]),
        (
            "holdout duration=1",
            ["objective_taken", "alarm_sounded", "objective_completed", "exit_opened", "teleported", "won"],
        ),
    ],
)
def test_an_objective_is_taken_and_completed_and_opens_the_exit(kind, expected):
    assert types(play(corridor("@o...>"), "0 +use; 90 teleport 5.5 3.125; 99 end", f"o = {kind} time=0.1")) == expected
