"""Guards' posts, patrols and pathfinding."""

import pytest
from helpers.support import corridor, play, shaft

WATCHING = corridor(".@.........G..........")


def test_a_guard_keeps_his_post_and_a_patrol_goes_round():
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
def test_a_guard_never_walks_off_a_ledge(gap):
    rows = shaft(2, f"@.1..G.....2\n########{gap * 2}##")
    trace = play(rows, "900 end", "G = guard patrol=2,1; 1 = marker; 2 = marker")
    assert (max(trace.guard("x")), set(trace.guard("y"))) == (7.5, {2.125})


def test_a_shutter_turns_a_patrol_back():
    rows = "@#......D...\n.#.1.G..D.2.\n############"
    xs = play(rows, "900 end", "D = shutter; G = guard patrol=2,1; 1 = marker; 2 = marker").guard("x")
    assert (max(xs), min(xs)) == (7.5, 3.5)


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
