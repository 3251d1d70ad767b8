"""Each example room is free of warnings, and its replay wins by the idea that the room teaches."""

from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from helpers.support import Played

from bamf.analysis.checks import check_level
from bamf.level import load_level, parse_level
from bamf.sim.runtime import LevelRuntime

ROOMS = Path(__file__).parents[2] / "examples" / "rooms"

# Each room has the events that its replay must show, those that it must not, and the stage at which it ends.
LESSONS = {
    "looking-up": ({"knocked_out"}, {"ducked", "seen"}, 0),
    "trail": (set(), {"trail_seen", "knocked_out", "seen"}, 0),
    "lure": ({"trail_seen", "glanced_back"}, {"knocked_out", "seen"}, 0),
    "bell": ({"bell_muffled", "loss_noticed", "bell_rung"}, {"seen"}, 0),
    "lockdown": ({"bell_rung", "reserve_arrived"}, {"bell_muffled"}, 3),
    "marksman": ({"knocked_out"}, {"seen"}, 0),
    "chute": ({"chute_entered", "fell_into_pile"}, {"crashed"}, 0),
    "boards": ({"boards_broken"}, {"seen", "knocked_out"}, 0),
    "bowling": ({"chute_entered", "knocked_out"}, {"seen"}, 0),
    "sandbag": ({"let_go", "boards_broken", "knocked_out"}, {"seen"}, 0),
    "lantern": ({"picked_up", "let_go"}, {"alert_changed"}, 0),
    "hiding": ({"knocked_out", "picked_up"}, {"body_found", "seen"}, 0),
    "plate": ({"let_go", "interlock_changed"}, {"knocked_out", "seen"}, 0),
    "getaway": ({"trap_sprung", "door_closed"}, {"switch_thrown", "seen"}, 0),
    "dials": ({"interlock_changed", "door_opened"}, {"door_closed"}, 0),
    "pumps": ({"holdout_stalled", "holdout_resumed"}, {"seen"}, 0),
    "pickpocket": ({"pocket_picked"}, {"knocked_out", "seen"}, 0),
    "periscope": ({"reflector_turned"}, {"alert_changed"}, 0),
    "stained-glass": ({"switch_thrown"}, {"alert_changed"}, 0),
    "spill": ({"door_closed"}, {"alert_changed"}, 0),
    "west-window": ({"door_opened"}, set(), 0),
    "keyhole": ({"door_opened"}, {"knocked_out", "seen"}, 0),
}

UP_THE_LADDER = "0 teleport 9.5 12.1; 10 teleport 9.5 5.9"


@cache
def room(name):
    return LevelRuntime(load_level(ROOMS / f"{name}.bamf"))


def replay_beside(name, runtime=None):
    lines = (ROOMS / f"{name}.replay").read_text("utf-8").splitlines()
    return Played(runtime or room(name), "\n".join(line for line in lines if line[0].isdigit()))


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOMS.glob("*.bamf")))
def test_each_room_is_won_by_its_lesson(name):
    shown, avoided, stage = LESSONS[name]
    trace = replay_beside(name)
    happened = {event["type"] for event in trace.events()}
    assert (trace.status, trace[-1]["lockdown"], check_level(room(name))) == ("won", stage, [])
    assert shown <= happened and not happened & {*avoided, "teleport_refused"}


@pytest.mark.parametrize(
    ("name", "actions", "answer"),
    [
        ("looking-up", "0 +right; 18 -right; 40 teleport 48.5 9; 200 end", "ducked"),
        ("trail", "0 teleport 45.5 14.1; 5 +use; 200 end", "trail_seen"),
        ("lure", "0 teleport 49.5 14.1; 5 +use; 200 end", "seen"),
        ("marksman", "0 teleport 7.5 14.1; 10 +use; 12 -use; 20 teleport 27.5 14.1; 25 +use; 200 end", "seen"),
        ("chute", "0 teleport 14.6 12.1; 1 +right; 12 +jump; 200 end", "died"),
        ("boards", "0 teleport 34.5 6; 5 teleport 15 5; 90 teleport 19.5 17.1; 95 +use; 300 end", "seen"),
        ("bowling", "0 teleport 34.5 13.1; 5 +use; 200 end", "seen"),
        ("bowling", "0 teleport 6.5 2.5; 60 teleport 34.5 13.1; 200 end", "body_found"),
        ("sandbag", "0 teleport 24.5 5; 200 end", "boards_broken"),
        ("lantern", "0 teleport 18.5 6.1; 30 teleport 18.5 12.1; 35 +use; 200 end", "seen"),
        ("getaway", "0 teleport 38.5 12.1; 30 teleport 40.5 4.5; 34 teleport 23.5 6.1; 200 end", "trap_sprung"),
        ("getaway", f"{UP_THE_LADDER}; 20 teleport 13.5 6.1; 30 teleport 23.5 6.1; 200 end", "switch_thrown"),
        ("plate", "0 teleport 12.5 6.1; 5 teleport 12.5 12.1; 10 teleport 38.5 12.1; 200 end", "seen"),
        ("stained-glass", "0 teleport 14.5 11.1; 5 +use; 200 end", "seen"),
        ("stained-glass", "0 teleport 13.3 11.1; 5 +sneak; 5 +use; 200 end", "seen"),
        ("stained-glass", "0 teleport 8.5 11.1; 5 +use; 6 -use; 10 teleport 25 11.1; 15 +use; 200 end", "seen"),
        ("spill", "0 teleport 15.3 6.1; 5 +use; 200 end", "seen"),
        ("spill", "0 teleport 17.7 6.1; 5 +sneak; 5 +use; 200 end", "seen"),
        ("keyhole", "0 teleport 9.5 9.1; 5 +use; 200 end", "seen"),
    ],
)
def test_the_obvious_click_fails(name, actions, answer):
    trace = Played(room(name), actions)
    assert trace.status == "dead" and trace.events(answer)


def altered(name, old, new):
    return LevelRuntime(parse_level(room(name).level.text.replace(old, new)))


@pytest.mark.parametrize("pane", ["glass color=#ff1010", "glass color=#1040ff"])
def test_either_pane_hides_the_thief_only_while_it_is_stained(pane):
    assert replay_beside("stained-glass", altered("stained-glass", pane, "glass")).status == "dead"


def test_only_bounced_light_betrays_the_thief_while_the_door_is_open():
    straight_there = "0 teleport 16.5 6.1; 5 +use; 200 -use; 210 teleport 2.5 6.1; 220 end"
    assert Played(room("spill"), straight_there).status == "dead"
    unseen = Played(altered("spill", "bounce:", ""), straight_there)
    assert unseen.status == "won" and not unseen.events("alert_changed")


def test_the_heist_is_won_unseen_at_a_human_pace():
    trace = replay_beside("../heist")
    assert (trace.status, trace.last.tally.seen, check_level(room("../heist"))) == ("won", 0, [])
    happened = {event["type"] for event in trace.events()}
    assert {"pocket_picked", "let_go", "boards_broken", "interlock_changed", "trap_sprung"} <= happened
    assert all(later["tick"] - earlier["tick"] >= 18 for earlier, later in pairwise(trace.events("teleported")))


def test_the_sentrys_own_weight_also_opens_the_weighing_room():
    weighed = "0 teleport 16.5 6.1; 5 +carry; 6 -carry; 10 teleport 12.5 6.1; 15 teleport 12.5 12.1; 20 teleport 6 12.1"
    trace = Played(room("plate"), f"{weighed}; 25 +carry; 30 teleport 12.5 12.1; 35 teleport 12.5 6.1; 320 end")
    assert [event["type"] for event in trace.events("door_opened", "door_closed")] == ["door_opened", "door_closed"]


def test_a_body_that_is_left_in_the_light_costs_a_stage():
    actions = "20 teleport 11.5 4.1; 35 +sneak; 35 +right; 85 -right; 95 +use; 205 teleport 18.8 7.1; 1100 end"
    trace = Played(room("hiding"), actions)
    assert trace.events("body_found") and trace[-1]["lockdown"] == 1


@pytest.mark.parametrize(("start", "every"), [(100, 60), (160, 110), (230, 170), (400, 110)])
def test_going_straight_from_pump_to_pump_is_seen(start, every):
    actions = f"10 teleport 23.6 5.1; 20 +use; 85 -use; {start - 2} teleport 15.5 5.1"
    for visit, tick in enumerate(range(start, start + 600, every)):
        actions += f"; {tick} teleport {(8.5, 36.5)[visit % 2]} 12.1; {tick + 5} +use; {tick + 40} -use"
    trace = Played(room("pumps"), actions)
    assert trace.status == "dead" and not trace.events("teleport_refused")
