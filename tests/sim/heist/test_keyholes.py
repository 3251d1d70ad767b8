"""A keyhole lets the thief's sight through, and nothing else."""

import numpy as np
import pytest
from helpers.random_play import HEIGHT, WIDTH, random_runtime, seeds
from helpers.support import BRIGHT, play
from hypothesis import given, settings

from bamf.geometry import TILE
from bamf.sim import tuning
from bamf.sim.sight import Sight
from bamf.sim.state import Thief
from bamf.sim.step import first_state

ROOMS = """
    ################
    #....#.........#
    #....#.........#
    #....D.....a...#
    #.@s.D.....G...#
    ################
"""
LEGEND = "D = door keyhole={}; a = lamp radius=20; s = switch wires=G; G = sentry facing=left {}"


@pytest.mark.parametrize(
    ("keyhole", "x", "aim", "reason"),
    [
        ("yes", 4.5, "9 4", "door in the way"),
        ("yes", 4.5, "6.5 1.5", "out of sight"),
        ("yes", 3.9, "9 4", "out of sight"),
        ("no", 4.5, "9 4", "out of sight"),
    ],
)
def test_what_a_keyhole_shows_cannot_be_teleported_to(keyhole, x, aim, reason):
    trace = play(ROOMS, f"0 teleport {x} 4.125; 5 teleport {aim}; 9 end", LEGEND.format(keyhole, ""))
    assert [event["reason"] for event in trace.events("teleport_refused")] == [reason]


def test_no_light_and_no_guards_sight_passes_a_keyhole():
    dark, bright = (
        play(ROOMS, "0 teleport 4.6 4.125; 90 end", LEGEND.format("yes", ""), light) for light in ("", BRIGHT)
    )
    assert max(dark.of("light")) == 0 and bright.alert_states() == ["calm"]


def test_a_reserve_does_not_appear_in_sight_of_a_keyhole():
    actions = "0 teleport 4.2 4.125; 5 +use; 50 teleport 1.5 4.125; 60 end"
    trace = play(ROOMS, actions, LEGEND.format("yes", "on=no"))
    assert [(event["type"], event["tick"]) for event in trace.events("switch_thrown", "reserve_arrived")] == [
        ("switch_thrown", 5),
        ("reserve_arrived", 50),
    ]


@pytest.mark.parametrize(("keys", "reason"), [("0 +down", "door in the way"), ("0 +sneak", "out of sight")])
def test_crouching_on_a_hatch_looks_through_it(keys, reason):
    trace = play(".....\n..@..\n#DDD#\n.....\n.....\n#####", f"{keys}; 5 teleport 3 4; 9 end", "D = door keyhole=yes")
    assert [event["reason"] for event in trace.events("teleport_refused")] == [reason]


@settings(max_examples=settings().max_examples // 8)
@given(seeds)
def test_the_rules_and_the_picture_agree_on_what_a_keyhole_shows(seed):
    runtime, rng = random_runtime(seed, heist=True), np.random.default_rng(seed)
    terrain = runtime.terrain(first_state(runtime).devices)
    for door in terrain.keyhole_doors:
        x, y = (int(at + rng.integers(-1.4 * TILE, 1.4 * TILE)) for at in door.centre)
        sight = Sight(Thief(x, y + tuning.HEIGHT - tuning.EYE_BELOW_TOP, 1), terrain)
        points = rng.integers((0, 0), (WIDTH * TILE, HEIGHT * TILE), (60, 2))
        drawn = runtime.probe.cast_rays(sight.occluders, x / TILE, y / TILE, (points - (x, y)) / TILE, 1) == 1
        if sight.keyhole and (x // TILE, y // TILE) not in terrain.opaque:
            assert [sight.can_see(tuple(point)) for point in points.tolist()] == drawn.tolist()
