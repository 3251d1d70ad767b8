"""Chutes turn a fall sideways, where its speed skids, crashes, breaks boards and bowls guards over."""

import pytest
from helpers.support import BRIGHT, Played, corridor, play, shaft
from pytest import approx

from bamf.replay.format import aim_at
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.teleport import preview
from bamf.sim.step import first_state

LEGEND = ") = chute; ( = chute facing=left; W = boards; S = sentry; H = sentry facing=left helmet=yes"
# A teleport to one of these heights, in a corridor 22 high, reaches its floor at about this speed.
FROM = {15: 19.4, 24: 15, 30: 11, 36: 6, 40: 1}


def fling(floor, speed, actions="", legend=LEGEND, light="", ticks=200):
    """Fall into the second cell of a floor. Whatever is on the floor is three cells high if it is solid."""
    above = "".join(glyph if glyph in "#W|" else "." for glyph in floor)
    rows = shaft(20, "\n".join([above, above, floor, "#" * len(floor)]))
    return play(rows, f"0 teleport 1.5 {FROM[speed]}; {actions}; {ticks} end", legend, light)


@pytest.mark.parametrize("speed", FROM)
@pytest.mark.parametrize("keys", ["", "+left", "+right", "+down"])
def test_a_fall_leaves_a_chute_as_fast_as_it_came_and_no_key_brakes_it_harder_than_a_slide(speed, keys):
    tick = fling("@)" + "." * 60, speed, ticks=70).events("chute_entered")[0]["tick"]
    trace = fling("@)" + "." * 60, speed, keys and f"{tick + 1} {keys}", ticks=tick + 30)
    fell = min(trace[tick - 1]["vy"] + 40 / 60, 40)
    assert (trace[tick]["vx"], trace[tick]["vy"], fell) == (approx(fell), 0, approx(speed, abs=1))
    assert trace[-1]["vx"] == approx(fell - 3.5)
    assert trace.status == "playing" and not trace.events("landed", "stepped")


@pytest.mark.parametrize(("x", "is_caught"), [(0.66, True), (2.34, True), (0.64, False), (2.36, False)])
def test_a_chute_catches_a_body_that_overlaps_it_at_all(x, is_caught):
    trace = play(corridor("@)" + "." * 30, 22), f"0 teleport 9 1; 52 teleport {x} 22.125; 60 end", LEGEND)
    assert (trace.status, trace[-1]["vx"] > 32) == (("playing", True) if is_caught else ("dead", False))


def test_a_runner_passes_a_chute_from_either_side():
    trace = play(corridor("@..).(......"), "0 +right; 60 end", LEGEND)
    assert trace[-1]["x"] > 8 and not trace.events("chute_entered")


def test_a_chute_with_no_floor_throws_once():
    trace = play(shaft(9, "@)......\n#......."), "0 teleport 1.5 3; 40 end", LEGEND)
    assert len(trace.events("chute_entered")) == 1 and trace[-1]["vx"] > 20


def test_flight_into_the_mouth_climbs_and_flight_from_behind_passes():
    trace = fling("@)..).....(#", 30, ticks=80)
    _, mouth = trace.events("chute_entered")
    line = trace[mouth["tick"]]
    assert (line["x"], line["vx"], line["vy"]) == (10.5, 0, approx(-trace[mouth["tick"] - 1]["vx"] + 7 / 60))


@pytest.mark.parametrize(
    ("speed", "noises", "status"), [(15, [], "playing"), (24, [10], "playing"), (36, [10], "dead")]
)
def test_a_wall_is_as_hard_as_a_floor(speed, noises, status):
    trace = fling("@)....#", speed)
    assert ([each["radius"] for each in trace.events("noise")][1:], trace.status) == (noises, status)
    assert [each["cause"] for each in trace.events("died")] == ["crash"] * (status == "dead")


@pytest.mark.parametrize(("floor", "status"), [("@)..(\n#####", "dead"), ("@....\n#^###", "playing")])
def test_a_ceiling_kills_after_a_chute_but_not_after_a_spring(floor, status):
    rows = shaft(22, "..###\n.....\n.....\n" + floor.replace("#^###", "###^#"))
    jump = "" if status == "dead" else "; 60 teleport 0.5 25; 61 teleport 3.5 25"
    assert play(rows, f"0 teleport {1.5 if status == 'dead' else 0.5} 1{jump}; 100 end", LEGEND).status == status


@pytest.mark.parametrize("floor", ["@)....~#", "@)......"], ids=["hay", "the map's edge"])
def test_these_stop_any_flight_in_silence(floor):
    trace = fling(floor, 40)
    assert (trace.status, trace[-1]["vx"], len(trace.events("noise"))) == ("playing", 0, 1)


@pytest.mark.parametrize(("speed", "breaks"), [(15, False), (24, True), (40, True)])
def test_boards_break_at_loud_speed_and_take_a_quarter_of_it(speed, breaks):
    trace = fling("@)..WW.....~", speed)
    assert (trace.status, trace[-1]["x"] > 6, len(trace.events("boards_broken"))) == ("playing", breaks, breaks)
    for event in trace.events("boards_broken"):
        assert trace[event["tick"]]["vx"] == approx(event["speed"] * 0.75, abs=0.01)


def test_a_spring_throws_the_thief_up_through_boards():
    rows = shaft(12, "..WWW\n.....\n.....\n@....\n###^#")
    trace = play(rows, "0 teleport 0.5 1; 42 teleport 0.5 15; 43 teleport 3.5 15; 70 end", LEGEND)
    assert trace.events("boards_broken") and trace[-1]["y"] < 11


def test_broken_boards_let_in_light_and_the_teleport():
    rows = shaft(9, ".@.....\n#WWW#W#\n#.....#\n#~~~~~#\n#######")
    trace = play(rows, "0 teleport 2.5 12; 1 teleport 2.5 1; 80 teleport 2.5 8; 81 end", LEGEND, "sun:")
    assert [each["tick"] for each in trace.events("teleport_refused")] == [0]
    assert (trace[79]["y"], trace[79]["light"]) == (12.125, approx(1, abs=0.01))
    assert trace.last.devices.broken == 1  # The boards that do not touch these still stand.


@pytest.mark.parametrize("kind", ["guard", "sentry"])
def test_a_guard_falls_with_the_boards_under_him_and_no_guard_walks_over_the_gap(kind):
    rows = shaft(9, "@.....G..P...1\n##WWWWW#######\n..............\n~~~~~~~~......\n##############")
    legend = f"W = boards; G = {kind}; P = {kind} patrol=1,@; 1 = marker"
    trace = play(rows, "0 teleport 2.5 1; 1200 end", legend)
    assert [each["blow"] for each in trace.events("knocked_out")] == ["floor"]
    assert trace[-1]["guards"][0] == {"x": 6.5, "y": 12.125, "state": "down"}
    assert min(trace.guard("x", 1)) >= 7.5


def test_a_runner_whose_floor_is_gone_does_not_ring_from_afar():
    rows = shaft(9, "@$..S...........B\n##########WWW####\n..........~~~....\n#################")
    actions = "0 teleport 1.5 9.125; 1 teleport 11.5 1; 400 end"
    trace = play(rows, actions, "S = sentry facing=left; B = bell; W = boards", BRIGHT + "\nlockdown:")
    assert [each["type"] for each in trace.events("bell_run_started", "boards_broken", "bell_rung")] == [
        "bell_run_started",
        "boards_broken",
    ]


@pytest.mark.parametrize(("speed", "downed"), [(15, 0), (30, 1), (40, 1)])
def test_loud_speed_bowls_over_a_helmeted_sentry_and_is_halved(speed, downed):
    trace = fling("@)....H..H..~", speed, ticks=90)
    assert [each["blow"] for each in trace.events("knocked_out")] == ["bowling"] * downed
    for event in trace.events("knocked_out"):
        assert trace[event["tick"]]["vx"] == approx(trace[event["tick"] - 1]["vx"] / 2, abs=0.1)


@pytest.mark.parametrize(("glyph", "answer"), [("H", "dodged"), ("S", "knocked_out")])
def test_only_a_sentry_who_is_alert_and_facing_steps_aside_and_the_cursor_says_so(glyph, answer):
    runtime = fling("@)" + "." * 18 + glyph + "...~", 30, light=BRIGHT, ticks=1).runtime
    trace = Played(runtime, "0 teleport 1.5 11; 100 end")
    assert [each["type"] for each in trace.events("dodged", "knocked_out")] == [answer]
    played = Played(runtime, "0 teleport 1.5 11; 40 end")
    impacts = preview(runtime, played.last, Aim(aim_at(1.5, 21))).impacts
    assert (impacts.dodged_by, impacts.bowled) == (((0,), ()) if answer == "dodged" else ((), (0,)))


@pytest.mark.parametrize(
    ("floor", "landing", "boards", "crashes"),
    [
        ("@)" + "." * 130, "soft", (), False),
        ("@)" + "." * 9 + "#", "fatal", (), True),
        ("@)" + "." * 60 + "#", "loud", (), True),
        ("@)..W...W" + "." * 9 + "~#", "soft", (0, 1), False),
    ],
)
def test_the_cursor_shows_the_whole_flight(floor, landing, boards, crashes):
    trace = fling(floor, 40, ticks=400)
    predicted = preview(trace.runtime, first_state(trace.runtime), Aim(aim_at(1.5, FROM[40])))
    path = predicted.fall.path
    assert path == [state.thief.feet for state in trace.states[: len(path)]]
    assert not trace.states[len(path) - 1].thief.is_hurtling
    assert (predicted.fall.landing, predicted.impacts.boards, bool(predicted.impacts.crash)) == (
        landing,
        boards,
        crashes,
    )
