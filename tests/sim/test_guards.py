import pytest
from helpers.support import BRIGHT, DARK, DIM, play, shaft
from pytest import approx


def corridor(floor, height=3):
    return shaft(height, floor + "\n" + "#" * len(floor))


WATCHING = corridor(".@.........G..........")
LEFT = "G = guard facing=left"


@pytest.mark.parametrize(("light", "ticks"), [(BRIGHT, 24), (DIM, 72)])
def test_he_notices_by_the_light_and_then_aims_and_shoots(light, ticks):
    trace = play(WATCHING, "300 end", LEFT, light)
    assert trace.alert_states() == ["calm", "suspicious", "alert"]
    assert (trace.first("alert") + 1, len(trace), trace.last.death.cause) == (ticks, ticks + 36, "shot")


@pytest.mark.parametrize(
    ("rows", "legend", "light"),
    [
        (WATCHING, LEFT, DARK),
        (WATCHING, "", BRIGHT),
        (WATCHING, f"{LEFT} asleep=yes", BRIGHT),
        (corridor(".@..................G."), LEFT, BRIGHT),
        (".....#......\n.@...#.....G\n############", LEFT, BRIGHT),
        (".....%......\n.@...%.....G\n############", LEFT, BRIGHT),
        ("...\n@..\n-..\n" + "...\n" * 4 + "..G\n###", LEFT, BRIGHT),
    ],
    ids=["dark", "behind", "asleep", "too far", "wall", "smoke", "above the cone"],
)
def test_he_does_not_know_what_he_cannot_see(rows, legend, light):
    assert play(rows, "200 end", legend, light).alert_states() == ["calm"]


@pytest.mark.parametrize("glyph", "|+")
def test_he_sees_through_glass_and_mesh(glyph):
    assert play(f".....{glyph}......\n.@...{glyph}.....G\n############", "200 end", LEFT, BRIGHT).status == "dead"


def test_he_sees_in_the_dark_only_at_arms_length():
    assert play(corridor(".@G"), "200 end", LEFT).status == "dead"
    assert play(corridor("@.G"), "200 end", LEFT).status == "playing"


def test_he_judges_the_lamps_light_and_its_shadow():
    rows = "*.............\n..............\n{}..........\n..............\n.@..........G.\n##############"
    assert play(rows.format("...."), "200 end", LEFT).status == "dead"
    assert play(rows.format("####"), "200 end", LEFT).status == "playing"


def test_a_lit_arrival_fills_half_his_meter_and_leaving_does_not_empty_it():
    rows = corridor("@.....G.........")
    trace = play(rows, "5 teleport 14 3.125; 6 teleport 0.5 3.125; 30 end", "", BRIGHT)
    assert [trace.states[tick].guards[0].detection.meter for tick in (4, 5, 30)] == [0, 390, 390]


def test_a_sentry_keeps_his_post_and_a_patrol_goes_round():
    assert set(play(WATCHING, "600 end").guard("x")) == {11.5}
    xs = play(corridor("@....1..G....2.."), "900 end", "G = guard patrol=2,1; 1 = marker; 2 = marker").guard("x")
    assert (min(xs), max(xs), xs.index(13.5) < xs.index(5.5)) == (5.5, 13.5, True)


def test_a_patrol_takes_stairs_ladders_and_doors_and_shuts_them_behind():
    rows = """
        @.#.............
        ..#.............
        ###..1..........
        ..##########=###
        ............=...
        ....../.....=...
        ....../..####...
        .....########...
        .G..#########...
        ################
    """
    trace = play(rows, "900 end", "G = guard patrol=1; 1 = marker")
    assert trace[-1]["guards"][0] == {"x": 5.5, "y": 2.125, "state": "calm"}
    assert ({state.devices.shut for state in trace.states}, trace.last.devices.shut) == ({0, 1}, 1)


@pytest.mark.parametrize("gap", [".", ":"])
def test_he_never_walks_off_a_ledge(gap):
    rows = shaft(2, f"@.1..G.....2\n########{gap * 2}##")
    trace = play(rows, "900 end", "G = guard patrol=2,1; 1 = marker; 2 = marker")
    assert (max(trace.guard("x")), set(trace.guard("y"))) == (7.5, {2.125})


def test_a_shutter_turns_a_patrol_back():
    rows = "@#......D...\n.#.1.G..D.2.\n############"
    xs = play(rows, "900 end", "D = shutter; G = guard patrol=2,1; 1 = marker; 2 = marker").guard("x")
    assert (max(xs), min(xs)) == (7.5, 3.5)


LURE = corridor("@" + "." * 22 + "G" + "." * 6)


def test_an_arrival_lures_him_over_and_he_goes_back():
    trace = play(LURE, "0 teleport 20.6 3.125; 5 teleport 0.5 3.125; 700 end")
    assert (trace.alert_states(), trace.first("suspicious")) == (["calm", "suspicious", "calm"], 24)
    assert (min(trace.guard("x")), trace.guard("x")[-1], trace.last.guards[0].facing) == (20.5, 23.5, 1)


@pytest.mark.parametrize(
    ("actions", "heard"),
    [
        ("0 teleport 20.4 3.125", False),
        ("0 teleport 12 3.125; 1 +right; 66 -right", True),
        ("0 teleport 18 3.125; 1 +right; 1 +sneak; 66 -right", False),
        ("0 teleport 18 3.125; 1 +right; 1 +down; 66 -right", False),
    ],
    ids=["far arrival", "running", "sneaking", "crawling"],
)
def test_what_he_hears(actions, heard):
    assert ("suspicious" in play(LURE, f"{actions}; 120 end").alert_states()) == heard


@pytest.mark.parametrize(("wall", "heard"), [(".", True), ("#", False)])
def test_a_loud_landing_carries_ten_tiles_and_half_as_far_through_a_wall(wall, heard):
    rows = f"....{wall}......\n" * 9 + f"@...{wall}....G.\n###########"
    assert ("suspicious" in play(rows, "0 teleport 1.5 2; 90 end").alert_states()) == heard


def test_a_noise_wakes_a_sleeper_who_then_nods_off_again():
    trace = play(LURE, "0 teleport 21 3.125; 5 teleport 0.5 3.125; 700 end", "G = guard asleep=yes")
    assert [trace.states[tick].guards[0].asleep for tick in (10, 30, 700)] == [True, False, True]


HIDEOUT = """
    ..............................
    ..............................
    ..............................
    ###...........................
    ..........*...................
    ..............................
    ..........@........G......F...
    ##############################
"""


def test_he_searches_the_last_known_position_calls_others_and_calms_down():
    trace = play(HIDEOUT, "30 teleport 1 1; 1200 end", f"{LEFT}; F = guard; * = lamp radius=5 intensity=2")
    assert trace.alert_states(0) == ["calm", "suspicious", "alert", "searching", "calm"]
    assert trace.alert_states(1) == ["calm", "searching", "calm"], "he had his back turned, and came to the shout"
    assert all(10.5 in trace.guard("x", index) for index in (0, 1))
    assert trace.last.tally.seen == 1


def test_his_torch_exposes_a_thief_in_the_dark_unless_something_shades_him():
    rows = "...............*..........\n..........................\n.....{}.........@.......G..\n" + "#" * 26
    legend, flee = f"{LEFT}; * = lamp radius=4 intensity=2", "28 +down; 30 teleport 4.2 0.875; 900 end"
    assert play(rows.format("."), flee, legend).status == "dead"
    shaded = play(rows.format("%"), flee, legend)
    assert max(shaded.of("light")[60:]) < 0.18
    assert shaded.status == "playing"


def test_he_switches_a_lamp_back_on():
    rows = shaft(2, "--..............*....\n.....................\n....@s.............G.\n" + "#" * 21)
    trace = play(rows, "0 +use; 10 teleport 0.5 1; 1300 end", "s = switch wires=*; * = lamp radius=6")
    assert (trace.alert_states(), trace.last.devices.thrown, trace.guard("x")[-1]) == (
        ["calm", "suspicious", "calm"],
        0,
        19.5,
    )


def test_he_gives_up_on_a_switch_that_he_cannot_get_at():
    rows = "...|.......*..\n@s.|........G.\n##############"
    trace = play(rows, "0 +use; 1200 end", "s = switch wires=*; * = lamp radius=4")
    assert (trace.alert_states(), trace.guard("x")[-1]) == (["calm", "suspicious", "calm"], 12.5)


@pytest.mark.parametrize(("lamp", "found"), [("*", True), (".", False)])
def test_he_wakes_a_fallen_colleague_whom_he_can_see(lamp, found):
    rows = f"{'.' * 40}\n{'.' * 40}\n{'.' * 23}{lamp}{'.' * 16}\n{'.' * 22}@G{'.' * 7}1.F.2....\n{'#' * 40}"
    legend = "F = guard patrol=2,1; 1 = marker; 2 = marker; * = lamp radius=3 intensity=2; G = guard"
    trace = play(rows, "0 +use; 60 teleport 0.5 3.125; 700 end", legend)
    assert trace.alert_states(0)[:3] == (["calm", "down", "searching"] if found else ["calm", "down"])


def test_a_head_on_fight_is_lost():
    assert play(WATCHING, "0 +right; 0 +use; 0 +sneak; 155 -right; 400 end", LEFT).status == "dead"


def test_a_takedown_takes_eight_tenths_of_a_second_and_holds_a_walking_guard():
    trace = play(corridor("@G.......1"), "0 +use; 100 end", "G = guard patrol=1; 1 = marker")
    assert (trace.first("down") + 1, trace.last.tally.takedowns) == (48, 1)


@pytest.mark.parametrize(
    ("height", "helmet", "downed", "survives"),
    [(4, "no", False, True), (9, "no", True, True), (9, "yes", False, True), (20, "no", True, False)],
)
def test_drop_attacks(height, helmet, downed, survives):
    trace = play(shaft(29, ".@...G..\n########"), f"0 teleport 5.5 {29 - height}; 62 end", f"G = guard helmet={helmet}")
    assert ("down" in trace.alert_states(), trace.status == "playing") == (downed, survives)


CAMERA = ".........c......\n" + "................\n" * 3 + "s@.......$...G.>\n################"


@pytest.mark.parametrize(("light", "alarm"), [(BRIGHT, True), (DARK, False)])
def test_a_camera_judges_the_light_and_sounds_the_alarm(light, alarm):
    trace = play(CAMERA, "0 teleport 8.3 4.125; 40 end", "c = camera; s = air", light)
    assert (bool(trace.last.alarm), "searching" in trace.alert_states()) == (alarm, alarm)


def test_a_camera_can_be_switched_off():
    assert not play(CAMERA, "0 +use; 5 teleport 8.3 4.125; 90 end", "c = camera; s = switch wires=c", BRIGHT).last.alarm


def test_a_searchlight_sweeps_and_finds_him_by_its_own_light():
    trace = play(CAMERA, "0 teleport 7 4.125; 360 end", "c = searchlight; s = air; G = air")
    assert (trace[0]["light"], max(trace.of("light"))) == (0, approx(1))
    assert trace.last.alarm


def test_the_alarm_carries_through_walls():
    rows = f"c.#{'.' * 50}\n..#{'.' * 50}\n@.#{'.' * 49}G\n{'#' * 53}"
    assert play(rows, "90 end", "c = camera", BRIGHT).alert_states() == ["calm", "searching"]


@pytest.mark.parametrize(("asleep", "mood"), [("yes", "calm"), ("no", "suspicious")])
def test_a_sleeper_can_be_crept_past_but_a_sentry_feels_it(asleep, alert_state):
    trace = play(corridor("@..G......"), "0 +right; 0 +sneak; 100 end", f"G = guard asleep={asleep}")
    assert trace.guard("state")[65] == alert_state


@pytest.mark.parametrize(("radius", "moods"), [(12, ["calm", "suspicious"]), (6, ["calm"])])
def test_he_notices_when_the_lamp_that_lights_him_is_put_out(radius, alert_states):
    rows = ".*........\n@........G\n##########"
    assert play(rows, "10 +use; 40 end", f"* = lamp fragile=yes radius={radius}").alert_states() == alert_states


@pytest.mark.parametrize(("stop", "way"), [(200, -1), (800, 1)])
def test_a_guard_sets_off_the_shorter_way_to_a_stop_over_a_thousand_steps_away(stop, way):
    ends = "=" + "." * 998 + "="
    shafts = [ends.replace(".", "#"), *[ends] * 700, ends[:stop] + "1" + ends[stop + 1 :], "#" * 1000]
    rows = shaft(1, "\n".join(["@" + "." * 499 + "G" + "." * 499, *shafts]))
    assert play(rows, "59 end", "G = guard patrol=1; 1 = marker").guard("x")[-1] == 500.5 + 2.5 * way


@pytest.mark.parametrize(
    ("column", "door", "feet"),
    [
        ("G.DD", "door", 3),
        ("G.DD", "shutter", 3),
        ("G.D.", "shutter", 3),
        ("G.DD", "door open=yes", 5),
        ("GD..", "door", 5),
    ],
)
def test_a_guard_placed_above_a_shut_door_never_starts_inside_it(column, door, feet):
    rows = "@....\n" + "".join(f"...{glyph}.\n" for glyph in column) + "#####"
    assert set(play(rows, "30 end", f"D = {door}").guard("y")) == {feet - 0.875}
