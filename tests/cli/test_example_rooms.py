"""Each example room is free of warnings, and its replay wins by the idea that the room teaches."""

from functools import cache
from pathlib import Path

import pytest
from helpers.support import Played

from bamf.analysis.checks import check_level
from bamf.level import load_level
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
    "boards": ({"boards_broken"}, {"alert_changed"}, 0),
    "bowling": ({"chute_entered", "knocked_out"}, {"seen"}, 0),
    "sandbag": ({"let_go", "boards_broken", "knocked_out"}, {"seen"}, 0),
    "lantern": ({"picked_up", "let_go"}, {"alert_changed"}, 0),
    "hiding": ({"knocked_out", "picked_up"}, {"body_found", "seen"}, 0),
    "plate": ({"let_go", "switch_thrown"}, {"door_closed"}, 0),
    "getaway": ({"trap_sprung", "door_closed"}, {"switch_thrown", "seen"}, 0),
    "dials": ({"interlock_changed", "door_opened"}, {"door_closed"}, 0),
    "pumps": ({"holdout_stalled", "holdout_resumed"}, {"seen"}, 0),
    "pickpocket": ({"pocket_picked"}, {"knocked_out", "seen"}, 0),
    "keyhole": ({"door_opened"}, {"alert_changed"}, 0),
}

TO_THE_LOFT = "0 teleport 5.5 12.1; 5 +use; 10 teleport 38.5 12.1; 30 teleport 40.5 4.5"


@cache
def room(name):
    return LevelRuntime(load_level(ROOMS / f"{name}.bamf"))


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOMS.glob("*.bamf")))
def test_each_room_is_won_by_its_lesson(name):
    shown, avoided, stage = LESSONS[name]
    lines = (ROOMS / f"{name}.replay").read_text("utf-8").splitlines()
    trace = Played(room(name), "\n".join(line for line in lines if line[0].isdigit()))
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
        ("boards", "0 teleport 31.5 6; 70 +use; 300 end", "seen"),
        ("bowling", "0 teleport 40.5 13.1; 5 +use; 200 end", "seen"),
        ("sandbag", "0 teleport 24.5 5; 200 end", "boards_broken"),
        ("lantern", "0 teleport 18.5 6.1; 30 teleport 18.5 12.1; 35 +use; 200 end", "seen"),
        ("getaway", f"{TO_THE_LOFT}; 34 teleport 17.5 6.1; 200 end", "seen"),
        ("keyhole", "0 teleport 14.5 6.1; 5 +use; 10 teleport 20.5 6.1; 200 end", "seen"),
    ],
)
def test_the_obvious_click_fails(name, actions, answer):
    trace = Played(room(name), actions)
    assert trace.status == "dead" and trace.events(answer)


def test_a_body_that_is_left_in_the_light_costs_a_stage():
    actions = "20 teleport 11.5 4.1; 35 +sneak; 35 +right; 85 -right; 95 +use; 165 teleport 18.8 7.1; 1100 end"
    trace = Played(room("hiding"), actions)
    assert trace.events("body_found") and trace[-1]["lockdown"] == 1


@pytest.mark.parametrize(("start", "every"), [(100, 60), (160, 110), (230, 170), (400, 110)])
def test_going_straight_from_pump_to_pump_is_seen(start, every):
    actions = f"10 teleport 23.6 5.1; 20 +use; 85 -use; {start - 2} teleport 15.5 5.1"
    for visit, tick in enumerate(range(start, start + 600, every)):
        actions += f"; {tick} teleport {(8.5, 36.5)[visit % 2]} 12.1; {tick + 5} +use; {tick + 40} -use"
    trace = Played(room("pumps"), actions)
    assert trace.status == "dead" and not trace.events("teleport_refused")
