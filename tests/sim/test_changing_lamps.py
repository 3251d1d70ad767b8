"""Lamps that flicker, swing and follow a path."""

import math
from itertools import pairwise

import pytest
from helpers.support import level_text, play, runtime_of

from bamf.geometry import TILE
from bamf.level import parse_level
from bamf.sim.changing_lamps import lamp_at
from bamf.sim.light import light_at, scene_of
from bamf.sim.step import first_state
from bamf.textfile import BadFileError

HALL = """
    ######################
    #.............#......#
    #.............#......#
    #.............#......#
    #.....a.....1.#..2...#
    #.............#......#
    #.............#......#
    #..@..........#.....>#
    ######################
"""
MARKERS = "1 = marker; 2 = marker; "


def lights(fields, ticks):
    (lamp,) = runtime_of(HALL, f"{MARKERS} a = lamp {fields}").level.lamps
    return [lamp_at(lamp, tick) for tick in ticks]


def test_a_swinging_lamp_keeps_to_its_cord_and_turns_its_beam():
    rest, right, left, again = lights("swing=30 period=4 cone=40", [0, 60, 180, 240])
    assert (rest.x, rest.y, rest.direction) == (6.5, 4.5, 0) and again == rest
    assert (right.x, right.y, right.direction) == pytest.approx((6.5 + 1.75, 1 + 3.5 * math.sqrt(0.75), 30))
    assert (left.x, left.y, left.direction) == pytest.approx((6.5 - 1.75, right.y, -30))


def test_a_lamp_goes_along_its_path_and_back_at_its_speed():
    assert [each.x for each in lights("path=1,1 speed=3", range(0, 301, 60))] == [6.5, 9.5, 12.5, 9.5, 6.5, 9.5]


def test_a_flicker_spans_its_depth_repeats_and_flashes_under_three_times_a_second():
    levels = [each.intensity for each in lights("flicker=0.6 intensity=2 period=5", range(600))]
    assert (min(levels), max(levels)) == pytest.approx((0.8, 2)) and levels[:300] == levels[300:]
    steps = [(tick, after > before) for tick, (before, after) in enumerate(pairwise(levels)) if after != before]
    peaks = [tick for (_, rose), (tick, rises) in pairwise(steps) if rose and not rises]
    assert len(peaks) > 4 and min(later - earlier for earlier, later in pairwise(peaks)) > 20


def test_a_changing_lamp_gives_the_same_bits_everywhere():
    (swung,), (travelled,) = lights("swing=-37 flicker=0.7", [77]), lights("path=1 speed=1.7", [1000])
    assert [number.hex() for number in (swung.x, swung.y, swung.intensity, travelled.x)] == [
        "0x1.24b4dcd0eb4f0p+2",
        "0x1.f607d18f86a26p+1",
        "0x1.c3f2f82f9999ap-2",
        "0x1.59a90e7d95bc6p+3",
    ]


@pytest.mark.parametrize("fields", ["flicker=1", "swing=45", "path=1"])
def test_the_thief_is_judged_by_the_light_as_it_changes(fields):
    steady, changing = (play(HALL, "150 end", f"{MARKERS} a = lamp {each}").states for each in ("", fields))
    assert len({state.light for state in steady}) == 1 and len({state.light for state in changing}) > 10
    off = play(HALL, "20 end", f"{MARKERS} a = lamp on=no {fields}").states
    assert {state.light for state in off} == {0}


def test_a_guard_sees_the_thief_only_once_the_lamp_has_come_to_him():
    rows = (
        "#" * 32
        + "\n#a.......................1.....#\n#"
        + "." * 30
        + "#\n#...........G............@....>#\n"
        + "#" * 32
    )
    assert play(rows, "300 end", "1 = marker; a = lamp radius=5").alert_states() == ["calm"]
    moving = play(rows, "300 end", "1 = marker; a = lamp radius=5 path=1 speed=8").guard("state")
    assert set(moving[:140]) == {"calm"} and set(moving) != {"calm"}


def test_no_light_passes_the_wall_that_a_lamp_comes_up_to():
    runtime = runtime_of(HALL.replace("1.#", ".1#"), f"{MARKERS} a = lamp path=1 speed=7 size=0.5 radius=20")
    beyond = [(x * TILE + TILE // 8, y * TILE) for x in (15, 17) for y in range(2, 8)]
    for tick in range(45, 76, 3):
        scene = scene_of(runtime, first_state(runtime)._replace(tick=tick))
        near, *far = light_at(runtime, scene, [(13 * TILE, 6 * TILE), *beyond])
        assert near > 300 and not any(far)


@pytest.mark.parametrize(
    ("legend", "message"),
    [
        ("a = lamp path=2", "path: the lamp would run into the wall or door at 14:4"),
        ("a = lamp path=1; d = door at=9:4", "run into the wall or door at 9:4"),
        ("a = marker; b = lamp swing=20 at=13:5", "swing: the lamp would run into the wall or door at 14:5"),
        ("a = lamp path=1 size=2", "its size needs 2 tiles of room"),
        ("a = lamp path=1 swing=5", "cannot both swing and follow a path"),
        ("a = lamp swing=5 fragile=yes", "cannot be fragile"),
        ("a = lamp path=" + "1,a," * 43 + "1", "over the limit of 512 tiles"),
        ("a = lamp path=" + "1," * 256 + "1", "over the limit of 256 places"),
    ],
    ids=lambda value: value[:24],
)
def test_a_lamp_that_cannot_move_so_is_an_error(legend, message):
    with pytest.raises(BadFileError, match=message):
        parse_level(level_text(HALL, MARKERS + legend))


def test_a_lamp_cannot_swing_from_the_sky_and_only_so_many_may_change():
    with pytest.raises(BadFileError, match="nothing to hang from"):
        parse_level(level_text("...\n.a.\n@.>\n###", "a = lamp swing=10"))
    with pytest.raises(BadFileError, match="limit of 256 lamps that flicker or move"):
        parse_level(level_text("a" * 257 + "\n@.>\n###", "a = lamp flicker=0.1"))
