"""What guards can see and hear."""

import pytest
from helpers.support import BRIGHT, DARK, DIM, corridor, play

WATCHING = corridor(".@.........G..........")
LEFT = "G = guard facing=left"


@pytest.mark.parametrize(("light", "ticks"), [(BRIGHT, 24), (DIM, 72)])
def test_a_guard_notices_by_the_light_and_then_aims_and_shoots(light, ticks):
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
def test_a_guard_does_not_know_what_he_cannot_see(rows, legend, light):
    assert play(rows, "200 end", legend, light).alert_states() == ["calm"]


@pytest.mark.parametrize("glyph", "|+")
def test_a_guard_sees_through_glass_and_mesh(glyph):
    assert play(f".....{glyph}......\n.@...{glyph}.....G\n############", "200 end", LEFT, BRIGHT).status == "dead"


def test_a_guard_sees_in_the_dark_only_at_arms_length():
    assert play(corridor(".@G"), "200 end", LEFT).status == "dead"
    assert play(corridor("@.G"), "200 end", LEFT).status == "playing"


def test_a_guard_judges_the_lamps_light_and_its_shadow():
    rows = "*.............\n..............\n{}..........\n..............\n.@..........G.\n##############"
    assert play(rows.format("...."), "200 end", LEFT).status == "dead"
    assert play(rows.format("####"), "200 end", LEFT).status == "playing"


def test_a_lit_arrival_fills_half_a_guards_meter_and_leaving_does_not_empty_it():
    rows = corridor("@.....G.........")
    trace = play(rows, "5 teleport 14 3.125; 6 teleport 0.5 3.125; 30 end", "", BRIGHT)
    assert [trace.states[tick].guards[0].detection.meter for tick in (4, 5, 30)] == [0, 390, 390]


LURE = corridor("@" + "." * 22 + "G" + "." * 6)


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
def test_a_guard_hears_running_but_not_sneaking_or_a_distant_arrival(actions, heard):
    assert ("suspicious" in play(LURE, f"{actions}; 120 end").alert_states()) == heard


@pytest.mark.parametrize(("wall", "heard"), [(".", True), ("#", False)])
def test_a_loud_landing_carries_ten_tiles_and_half_as_far_through_a_wall(wall, heard):
    rows = f"....{wall}......\n" * 9 + f"@...{wall}....G.\n###########"
    assert ("suspicious" in play(rows, "0 teleport 1.5 2; 90 end").alert_states()) == heard


def test_a_torch_exposes_a_thief_in_the_dark_unless_something_shades_him():
    rows = "...............*..........\n..........................\n.....{}.........@.......G..\n" + "#" * 26
    legend, flee = f"{LEFT}; * = lamp radius=4 intensity=2", "28 +down; 30 teleport 4.2 0.875; 900 end"
    assert play(rows.format("."), flee, legend).status == "dead"
    shaded = play(rows.format("%"), flee, legend)
    assert max(shaded.of("light")[60:]) < 0.18
    assert shaded.status == "playing"


@pytest.mark.parametrize(("asleep", "alert_state"), [("yes", "calm"), ("no", "suspicious")])
def test_a_sleeper_can_be_crept_past_but_a_waking_guard_feels_it(asleep, alert_state):
    trace = play(corridor("@..G......"), "0 +right; 0 +sneak; 100 end", f"G = guard asleep={asleep}")
    assert trace.guard("state")[65] == alert_state


@pytest.mark.parametrize(("radius", "alert_states"), [(12, ["calm", "suspicious"]), (6, ["calm"])])
def test_a_guard_notices_when_the_lamp_that_lights_him_is_put_out(radius, alert_states):
    rows = ".*........\n@........G\n##########"
    assert play(rows, "10 +use; 40 end", f"* = lamp fragile=yes radius={radius}").alert_states() == alert_states
