"""Running, jumping, falling and parkour."""

import pytest
from helpers.support import play, shaft
from pytest import approx

FLAT = shaft(6, ".@" + "." * 38 + "\n" + "#" * 40)
LEDGE = shaft(5, "..@...........\n#####.........\n" + "..............\n" * 8 + "##############")


def height_of(trace):
    return trace[0]["y"] - min(trace.of("y"))


def test_a_body_stands_centred_on_the_bottom_of_its_cell():
    line = play(FLAT, "0 end")[0]
    body = {"x": 1.5, "y": 6.125, "vx": 0, "vy": 0}
    nothing = {"guards": [], "carrying": None, "loose": [], "events": []}
    assert line == {"tick": 0, "status": "playing", **body, "light": 0, "lockdown": 0, **nothing}


@pytest.mark.parametrize(("keys", "speed"), [("0 +right", 9), ("0 +right; 0 +sneak", 3.5), ("0 +right; 0 +left", 0)])
def test_the_buttons_set_the_top_speed(keys, speed):
    assert play(FLAT, f"{keys}; 30 end")[-1]["vx"] == speed


def test_a_jump_is_as_high_as_its_key_is_held():
    heights = [height_of(play(FLAT, f"1 +jump; {release} -jump; 90 end")) for release in (2, 8, 60)]
    assert heights == [approx(0.5, abs=0.1), approx(1.75, abs=0.15), approx(2.8, abs=0.1)]


def test_holding_jump_jumps_once():
    assert set(play(FLAT, "0 +jump; 200 end").of("vy")[70:]) == {0}


@pytest.mark.parametrize(("late", "jumps"), [(1, True), (6, True), (7, False)])
def test_a_jump_still_works_just_after_leaving_a_ledge(late, jumps):
    left_the_ledge = next(i for i, x in enumerate(play(LEDGE, "0 +right; 60 end").of("x")) if x >= 5.35)
    trace = play(LEDGE, f"0 +right; {left_the_ledge + late} +jump; 60 end")
    assert (min(trace.of("vy")) < -14) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(0, True), (5, True), (6, False)])
def test_a_jump_pressed_just_before_landing_is_buffered(early, jumps):
    landed = play(FLAT, "0 teleport 5 3; 60 end").of("vy").index(0, 1)
    trace = play(FLAT, f"0 teleport 5 3; {landed - early} +jump; 60 end")
    assert (min(trace.of("vy")) < -14) == jumps


@pytest.mark.parametrize(("x", "slips_past"), [(3.1, True), (2.9, False)])
def test_a_head_that_only_clips_a_corner_slips_past(x, slips_past):
    trace = play(shaft(4, "###...\n......\n.....@\n######"), f"0 teleport {x} 6.125; 2 +jump; 40 end")
    assert (height_of(trace) > 2) == slips_past


@pytest.mark.parametrize(("drop", "status"), [(12, "playing"), (13.2, "dead")])
def test_a_landing_is_fatal_from_about_thirteen_tiles(drop, status):
    assert play(shaft(19, ".@.\n###"), f"0 teleport 1.5 {19.125 - drop}; 120 end").status == status


def test_falling_speed_tops_out_above_fatal():
    assert max(play(shaft(60, ".@.\n###"), "0 teleport 1.5 1; 300 end").of("vy")) == 40


def test_bodies_stop_at_the_sides_and_top_and_die_below():
    assert play(FLAT, "0 +left; 60 end")[-1]["x"] == 0.35
    assert min(play("...\n.@.\n###", "0 +jump; 60 end").of("y")) == 0.875
    assert play("...\n.@.\n...", "60 end").last.death.cause == "pit"


def test_a_start_on_the_top_row_plays():
    assert play("@..>\n####", "0 +right; 60 end").status == "won"


WALL = shaft(4, "....####\n....####\n....####\n..@.####\n########")


def test_pushing_at_a_ledge_hangs_and_then_mantles():
    trace = play(WALL, "0 +right; 5 +jump; 90 end")
    assert {state.thief.stance.name for state in trace.states} >= {"HANGING", "MANTLING"}
    assert trace[-1]["y"] == 3.125


def test_a_hang_lasts_until_the_thief_climbs_or_lets_go():
    hang = "0 teleport 3.65 4.4; 1 +right; 8 -right"
    assert play(WALL, f"{hang}; 200 end")[-1]["y"] == approx(4.4, abs=0.2)
    assert play(WALL, f"{hang}; 100 +up; 200 end")[-1]["y"] == 3.125
    assert play(WALL, f"{hang}; 100 +down; 102 -down; 200 end")[-1]["y"] == 7.125


def test_a_mantle_into_a_low_gap_crouches():
    trace = play(
        "....####\n....####\n........\n....####\n....####\n....####\n..@.####\n########", "0 +right; 5 +jump; 120 end"
    )
    assert trace[-1]["y"] == 2.55


def test_wall_jumps_climb_a_chimney():
    keys = "0 +right; 0 +jump"
    for hop in range(1, 7):
        off, towards = ("right", "left") if hop % 2 else ("left", "right")
        keys += f"; {20 * hop - 1} -jump; {20 * hop} +jump; {20 * hop} -{off}; {20 * hop} +{towards}"
    assert height_of(play("#...#\n" * 24 + "#.@.#\n#####", f"{keys}; 150 end")) > 12


CRAWL = ".............\n........###..\n.@...........\n#############"


def test_crouching_fits_under_one_tile_and_the_thief_cannot_stand_up_there():
    assert play(CRAWL, "0 +right; 120 end")[-1]["x"] == 7.65
    trace = play(CRAWL, "0 +right; 0 +down; 130 -down; 130 -right; 160 end")
    assert (trace[-1]["x"] > 8.5, trace[-1]["y"]) == (True, 2.55)


def test_crouching_at_a_run_slides():
    slide, stop = (play(FLAT, f"0 +right; 20 -right; {keys}120 end")[-1]["x"] for keys in ("20 +down; ", ""))
    assert slide - stop > 4


PLATFORM = shaft(4, "-----\n..@..\n#####")


def test_a_platform_holds_from_above_until_the_thief_drops_through():
    assert play(PLATFORM, "0 +jump; 80 end")[-1]["y"] == 3.125
    assert play(PLATFORM, "0 +jump; 70 -jump; 80 +down; 82 +jump; 90 -down; 140 end")[-1]["y"] == 5.125


LADDER = shaft(3, "##=##\n" + "..=..\n" * 5 + ".@=..\n#####")


def test_a_ladder_is_climbed_to_its_top_and_down_again():
    up = "0 teleport 2.3 9.125; 1 +up; 120 -up"
    assert play(LADDER, f"{up}; 150 end")[-1]["y"] == 2.125
    assert play(LADDER, f"{up}; 130 +down; 160 -down; 300 end")[-1]["y"] == approx(4.9, abs=0.1)
    assert play(LADDER, f"{up}; 130 +down; 230 -down; 300 end")[-1]["y"] == 9.125


@pytest.mark.parametrize("drop", [3, 40])
def test_a_spring_reverses_any_speed(drop):
    speeds = play(shaft(44, "@..\n#^#"), f"0 teleport 1.5 {44 - drop}; 170 end").of("vy")
    bounce = next(i for i, vy in enumerate(speeds) if vy < 0)
    assert speeds[bounce + 1] == approx(-speeds[bounce - 1], abs=0.7)


def test_a_pile_takes_any_fall():
    assert play(shaft(44, "@~.\n###"), "0 teleport 1.5 1; 200 end").status == "playing"


def test_a_crumbling_floor_gives_way_and_comes_back():
    trace = play(shaft(2, ".@.\n#:#\n" + "...\n" * 3 + "###"), "400 teleport 1.5 2; 410 end")
    assert (trace[25]["y"], trace[100]["y"]) == (2.125, 6.125)
    assert trace[-1]["y"] == 6.125, "it is back, and blocks the way up"


def test_a_crumbled_floor_waits_for_a_body_in_its_place():
    trace = play(shaft(2, ".@.\n#:#\n...\n###"), "600 end")
    assert trace[-1]["y"] == 4.125
    assert trace.last.devices.crumbling
