"""The thief, the guards and the cameras see by way of a mirror, once."""

import random

import pytest
from helpers.support import BRIGHT, DARK, DIM, Played, play, runtime_of
from pytest import approx

from bamf.geometry import TILE
from bamf.sim.player.teleport import Destination, destination
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.teleport import preview
from bamf.sim.step import first_state, unlit_first_state
from bamf.ui.notices import cause_of_death

# The thief's eye is at (2.5, 4.5). A wall parts him from the right half, but the ceiling is a mirror.
CEILING = """
    #mmmmmmmmmmmmm#
    #.............#
    #.............#
    #......#......#
    #......#......#
    #.@....#......#
    ###############
"""
# He looks along a duct of glass, and the reflector at its end shows him the shaft and the room above.
PERISCOPE = """
    #############
    #...........#
    #...........#
    #...........#
    #########||##
    #.....###||##
    #.....|||zz##
    #s@...|||zz##
    #############
"""
LEGEND = "m = mirror; z = reflector angle=-45; s = switch wires=z; r = reflector angle=0"


def with_cells(rows, glyph, *cells):
    grid = [list(row) for row in rows.split()]
    for column, row in cells:
        grid[row][column] = glyph
    return "\n".join(map("".join, grid))


def legend_for(rows, extra=""):
    return ";".join([*(entry for entry in LEGEND.split("; ") if entry[0] in rows), extra])


def outcome(rows, actions):
    """Return the last teleport's event, or the reason for its refusal."""
    event = play(rows, actions, legend_for(rows)).events("teleported", "teleport_refused")[-1]
    return event.get("reason") or event


def test_the_thief_teleports_to_what_a_mirror_shows_and_not_to_what_a_wall_would():
    event = outcome(CEILING, "0 teleport 12.5 4.5; 0 end")
    assert (event["x"], event["y"]) == (12.5, 4.5)
    assert event["bend"] == approx({"x": 7.5, "y": 1}, abs=0.001)
    assert outcome(CEILING.replace("m", "#"), "0 teleport 12.5 4.5; 0 end") == "out of sight"
    assert outcome(CEILING, "0 teleport 8.5 5; 0 end") == "out of sight"


def test_a_straight_line_is_preferred_and_has_no_bend_in_the_trace():
    assert "bend" not in outcome(CEILING, "0 teleport 5.5 4.5; 0 end")


def test_the_shortest_free_bent_line_is_taken():
    rows = "#mmmmmmmmm#\n" + "#.........#\n" * 2 + "#....#....#\n#.@..#....#\n#.-..#....#\n#.........#\n#.........#\n"
    rows += "#mmmmmmmmm#"
    assert outcome(rows, "0 teleport 8.5 3.5; 0 end")["bend"]["y"] == approx(1, abs=0.001)
    assert outcome(with_cells(rows, "+", (5, 1)), "0 teleport 8.5 3.5; 0 end")["bend"]["y"] == approx(8, abs=0.001)


def test_a_teleport_by_mirror_keeps_the_velocity_exactly():
    actions = "0 +right; 0 +jump; 4 teleport 12.5 3; 4 end"
    bent, straight = (play(rows, actions, "m = mirror") for rows in (CEILING, CEILING.replace(".#.", "...")))
    assert ["bend" in trace.events("teleported")[0] for trace in (bent, straight)] == [True, False]
    assert bent.last.thief == straight.last.thief and bent.last.thief.vx and bent.last.thief.vy


@pytest.mark.parametrize("cell", [(4, 3), (10, 3)], ids=["first leg", "second leg"])
@pytest.mark.parametrize(("glyph", "reason"), [("+", "mesh in the way"), ("%", "out of sight"), ("r", "out of sight")])
def test_a_barrier_on_either_leg_refuses_it(cell, glyph, reason):
    column, row = cell
    assert outcome(with_cells(CEILING, glyph, cell, (column, row - 1)), "0 teleport 12.5 4.5; 0 end") == reason


def test_no_mirror_leads_past_a_barrier_whose_cells_meet_only_at_their_corners():
    arrivals = []
    for seed in range(20):
        choose = random.Random(seed).choices
        rows = [choose(".mzr", (30, 3, 1, 1), k=13) for _ in range(7)]
        for index, row in enumerate(rows):
            row[6 + index % 2] = choose("#m+")[0]
        rows[2][1], rows[3][1] = ".@"
        text = "\n".join(["m" * 13, *map("".join, rows), "m" * 13])
        runtime = runtime_of(text, legend_for(text))
        state = unlit_first_state(runtime)
        aims = ((x * TILE // 2, y * TILE // 2) for x in range(8, 24) for y in range(2, 16, 2))
        arrivals += [destination(state.thief, aim, runtime.terrain(state.devices)) for aim in aims]
    arrivals = [each for each in arrivals if isinstance(each, Destination)]
    assert sum(bool(each.bend) for each in arrivals) > 10
    assert max(each.centre[0] for each in arrivals) < 7 * TILE


def test_a_mirror_bends_a_line_only_once():
    rows = with_cells(PERISCOPE, "y", (9, 1), (10, 1), (9, 2), (10, 2))
    trace = play(rows, "0 teleport 3 2; 0 end", legend_for(rows, "y = reflector angle=45"))
    assert trace.events("teleport_refused")[0]["reason"] == "out of sight"


def test_a_reflector_blocks_a_straight_line_and_its_case_stops_bodies():
    rows = "......\n...r..\n.@.r..\n######"
    assert outcome(rows, "0 teleport 5 2; 0 end") == "out of sight"
    assert play(rows, "0 +right; 40 end", legend_for(rows))[-1]["x"] < 3


def test_an_arrival_is_nudged_onto_a_floor_only_if_a_mirror_shows_that_floor():
    assert outcome(CEILING, "0 teleport 13.2 5.9; 0 end")["y"] == 5.125
    # The periscope looks up through a glass floor, which is no wall to sight, but not onto the stone beside it.
    assert outcome(PERISCOPE, "0 teleport 10.5 3.9; 0 end")["y"] == 3.125
    ledge = "..........\n" * 3 + "......####\n" * 3 + ".@....####\n##########"
    assert outcome(ledge, "0 teleport 7 2.3; 0 end") == "that floor is hidden; aim higher"
    assert outcome(ledge.replace("." * 10, "m" * 10, 1), "0 teleport 7 2.3; 0 end")["y"] == 2.125


def test_a_switch_turns_a_reflector_and_turns_it_back():
    actions = "0 +use; 1 -use; 2 teleport 10.5 2; 4 +use; 6 teleport 10.5 2; 6 end"
    trace = play(PERISCOPE, actions, legend_for(PERISCOPE))
    assert [(each["tick"], each["turned"]) for each in trace.events("reflector_turned")] == [(0, True), (4, False)]
    assert [each["type"] for each in trace.events("teleported", "teleport_refused")] == [
        "teleport_refused",
        "teleported",
    ]


def test_a_keyhole_shows_a_mirror_but_passes_no_teleport():
    rows = "#########\n#.#.....m\n#.#.....m\n#.D.....m\n#@D.#...m\n#########"
    actions = "0 teleport 1.65 4.125; 1 teleport 3.5 1.2; 1 end"
    reasons = [
        play(each, actions, "D = door keyhole=yes; m = mirror").events("teleport_refused")[0]["reason"]
        for each in (rows, rows.replace("m", "#"))
    ]
    assert reasons == ["door in the way", "out of sight"]


def test_the_preview_and_the_trail_have_the_bend_and_both_legs():
    rows = with_cells(CEILING, "S", (8, 5))
    runtime = runtime_of(rows, "m = mirror; S = sentry asleep=yes", BRIGHT)
    shown = preview(runtime, first_state(runtime), Aim((25 * TILE // 2, 9 * TILE // 2)))
    (trail,) = Played(runtime, "0 teleport 12.5 4.5; 0 end").last.trails
    assert shown.trail == trail and shown.bend == trail.bend
    assert trail.bright == ((trail.start, trail.bend), (trail.bend, trail.end))


# The guard looks left at the wall that hides the thief, and the ceiling is in his cone.
WATCHED = with_cells(CEILING, "G", (12, 5))


def watched(rows, watcher, ticks, light=BRIGHT):
    return play(rows, f"{ticks} end", legend_for(rows, f"G = {watcher}"), light)


@pytest.mark.parametrize("watcher", ["guard facing=left", "sentry facing=left", "camera direction=-120"])
def test_guards_and_cameras_see_in_a_mirror_by_the_same_light(watcher):
    (seen,) = watched(WATCHED, watcher, 30).events("seen")
    assert seen["tick"] == 23 and seen["bend"]["y"] == approx(1, abs=0.001)
    assert not watched(WATCHED, watcher, 60, DARK).events("seen")
    assert not watched(WATCHED.replace("m", "#"), watcher, 30).events("seen")


def test_the_cone_goes_by_the_first_leg_and_the_range_by_the_whole_path():
    # The thief is 10 tiles off, level with the camera. The path to his eye is 12.8 tiles, and starts 39 degrees up.
    def sees(fields):
        return bool(watched(WATCHED, f"camera {fields}", 30).events("seen"))

    assert [sees(f"direction=-129 cone=10 radius={radius}") for radius in (12.7, 12.9)] == [False, True]
    assert not sees("direction=-90 cone=40 radius=30")


@pytest.mark.parametrize(("light", "is_seen"), [(BRIGHT, True), (DIM, False)], ids=["bright", "dim"])
def test_a_marksman_sees_far_in_a_mirror_only_in_bright_light(light, is_seen):
    rows = "................m\n.@.G............m\n#################"
    assert bool(watched(rows, "marksman", 90, light).events("seen")) == is_seen


def test_nobody_shoots_a_reflection():
    trace = watched(WATCHED, "guard facing=left", 400)
    assert "alert" in trace.alert_states() and not trace.events("aim_started", "shot_fired")


def test_a_sentrys_aim_holds_while_he_has_only_a_reflection():
    actions = "26 teleport 10.5 5.1; 36 teleport 2.5 5.1; 50 end"
    guards = [each.guards[0] for each in play(WATCHED, actions, "m = mirror; G = sentry facing=left", BRIGHT).states]
    assert all(each.detection.bend and not each.detection.unseen for each in guards[38:])
    assert {each.aim for each in guards[38:]} == {10}


@pytest.mark.parametrize("kind", ["guard", "sentry"])
def test_a_guard_who_sees_the_thief_behind_him_in_a_mirror_turns_at_once_and_shoots(kind):
    trace = play(".........m\n.@...G.B.m\n##########", "90 end", f"m = mirror; B = bell; G = {kind}", BRIGHT)
    assert [event["tick"] for event in trace.events("seen", "aim_started")] == [23, 24]
    assert trace.status == "dead" and set(trace.guard("x")) == {5.5}
    assert cause_of_death(trace.last) == f"Shot. The {kind} saw you in a mirror, and then got a clear shot."


def test_a_guard_comes_to_look_for_a_thief_whom_he_saw_in_a_mirror():
    rows = with_cells(WATCHED, "/", (7, 4), (7, 5))
    trace = watched(rows, "guard facing=left", 200)
    assert trace.guard("x")[40] < trace.guard("x")[23] == 12.5
    assert trace.events("door_opened") and trace.status == "dead"


def test_a_reflection_does_not_keep_a_sentry_from_the_bell():
    rows = with_cells(WATCHED, "B", (9, 5))
    assert play(rows, "300 end", "m = mirror; B = bell; G = sentry facing=left", BRIGHT).events("bell_rung")


def test_a_sentry_sees_a_trail_and_an_empty_plinth_in_a_mirror():
    rows = "###########\n#.........m\n#.........m\n#@$...G...m\n###########"
    legend, lit = "m = mirror; G = sentry", BRIGHT
    assert play(rows, "0 teleport 2.5 3.125; 0 end", legend, lit).events("trail_seen")
    assert play(rows, "0 teleport 2.5 3.125; 0 end", legend, lit).events("loss_noticed")
    assert not play(rows.replace("m", "#"), "0 teleport 2.5 3.125; 0 end", "G = sentry", lit).events("trail_seen")


def test_a_lamp_lights_the_thief_by_way_of_a_mirror():
    rows, lamp = with_cells(CEILING, "a", (12, 4)), "a = lamp radius=40 size=0"
    lights = [play(each, "0 end", legend_for(each, lamp))[0]["light"] for each in (rows, rows.replace("m", "#"))]
    assert lights == [approx(1 - 12.6 / 40, abs=0.01), 0]


def test_a_pane_multiplies_the_light_on_the_thief_once_however_thick_it_is():
    def light(panes):
        legend = "a = lamp radius=2000 color=#0000ff; r = glass color=#ff0080; s = glass color=#ff0080"
        return play(f"...{panes}..\n" * 3 + f".@.{panes}.a\n#######", "0 end", legend)[0]["light"]

    assert [light(panes) for panes in ("||", "r|", "rr", "rs")] == approx([1, 0.5, 0.5, 0.25], abs=0.005)
