"""The teleport's range, timing, velocity and destination."""

import pytest
from helpers.support import BRIGHT, Played, play, runtime_of, shaft
from pytest import approx

from bamf.replay.format import aim_at
from bamf.sim.player.teleport import Refusal
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.teleport import preview
from bamf.sim.step import first_state

OPEN = shaft(29, ".@" + "." * 998 + "\n" + "#" * 1000)


def place(line):
    return line["x"], line["y"]


def test_a_teleport_has_no_range_and_takes_effect_on_its_own_tick():
    trace = play(OPEN, "5 teleport 990.25 3.5; 6 end")
    assert [place(line) for line in trace[4:6]] == [(1.5, 29.125), (990.25, 3.5)]


def test_a_teleport_has_no_cooldown():
    trace = play(OPEN, "; ".join(f"{tick} teleport {10 + tick} 20" for tick in range(50)) + "; 49 end")
    assert trace.of("x") == list(range(10, 60))


def test_a_teleport_keeps_velocity():
    keys = "0 +right; 10 +jump"
    plain, blinked = play(OPEN, f"{keys}; 40 end"), play(OPEN, f"{keys}; 15 teleport 500 10; 25 teleport 20 5; 40 end")
    assert (blinked.of("vx"), blinked.of("vy")) == (plain.of("vx"), plain.of("vy"))


@pytest.mark.parametrize(
    ("glyph", "passes"), [(".", True), ("|", True), ("#", False), ("+", False), ("%", False), ("/", False)]
)
def test_a_teleport_passes_only_air_and_glass(glyph, passes):
    trace = play(f"...{glyph}...\n.@.{glyph}...\n#######", "0 teleport 5.5 1.125; 0 end")
    assert trace[0]["x"] == (5.5 if passes else 1.5)


@pytest.mark.parametrize(
    ("glyph", "stops_bodies", "stops_light"), [("|", True, False), ("+", True, False), ("%", False, True)]
)
def test_glass_and_mesh_stop_bodies_and_smoke_stops_light(glyph, stops_bodies, stops_light):
    trace = play(f"...{glyph}.*.\n.@.{glyph}...\n#######", "0 +right; 60 end")
    assert (trace[-1]["x"] < 3, trace[0]["light"] == 0) == (stops_bodies, stops_light)


@pytest.mark.parametrize(
    ("aim", "arrival"),
    [
        ("4 3.9", (4, 3.125)),
        ("4 4", (4, 3.125)),
        ("6.9 2", (6.65, 2)),
        ("0.1 0.2", (0.35, 0.875)),
        ("7.1 2", (1.5, 3.125)),
    ],
)
def test_a_body_is_nudged_to_the_nearest_place_that_fits_but_never_out_of_a_wall(aim, arrival):
    assert place(play(".......#\n" * 3 + ".@.....#\n########", f"0 teleport {aim}; 0 end")[0]) == arrival


def test_a_gap_too_low_for_the_body_takes_only_a_crouched_one():
    rows = "....######\n.@........\n##########"
    assert play(rows, "5 teleport 5.6 1.5; 5 end")[-1]["x"] == 1.5
    assert play(rows, "0 +down; 5 teleport 5.6 1.5; 5 end")[-1]["x"] == 5.6


def test_a_teleport_never_snaps_to_a_ledge_that_cannot_be_seen():
    runtime = runtime_of(
        shaft(3, "..............###\n" + "..............###\n" * 3 + "@.............###\n#################")
    )
    assert preview(runtime, first_state(runtime), Aim(aim_at(15, 2.5))) == Refusal.UNSEEN_LEDGE
    assert place(Played(runtime, "0 teleport 15 2; 60 end")[-1]) == (15, 2.125), "but he can appear above it, and land"


@pytest.mark.parametrize(("height", "landing"), [(3, "soft"), (6, "loud"), (14, "fatal")])
def test_the_preview_predicts_the_arrival_and_the_landing(height, landing):
    runtime = runtime_of(shaft(19, ".@......\n########"), light=BRIGHT)
    predicted = preview(runtime, first_state(runtime), Aim(aim_at(6, 19.125 - height)))
    trace = Played(runtime, f"0 teleport 6 {19.125 - height}; 100 end")
    assert (predicted.thief, predicted.light, predicted.fall.landing) == (trace.states[0].thief, 1000, landing)
    assert predicted.fall.path == [(state.thief.x, state.thief.y) for state in trace.states[: len(predicted.fall.path)]]
    assert (trace.status == "dead") == (landing == "fatal")


def test_a_teleport_carries_a_springs_launch_elsewhere():
    trace = play(shaft(39, "@.......\n#^######"), "0 teleport 1.5 20; 62 teleport 6 30; 125 end")
    assert min(trace.of("y")[62:]) == approx(13, abs=2)
