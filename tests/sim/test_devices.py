"""Doors, switches and lamps."""

import pytest
from helpers.support import play

from bamf.sim.player.interaction import BlockReason, available_interaction


def test_a_locked_door_needs_its_key():
    rows, legend = "....D..\nk@..D.>\n#######", "k = key; D = door key=k"
    locked = play(rows, "70 +right; 100 +use; 200 end", legend)
    assert available_interaction(locked.runtime, locked.last).block_reason == BlockReason.LOCKED
    assert play(rows, "0 +use; 65 -use; 70 +right; 100 +use; 200 end", legend).status == "won"


def test_a_door_opens_and_shuts_by_hand_and_casts_a_shadow():
    light = play("../.*\n.@/..\n#####", "10 +use; 12 -use; 20 +use; 30 end").of("light")
    assert (light[9], light[10] > 0.6, light[20]) == (0, True, 0)


def test_one_switch_can_darken_one_room_and_light_another():
    rows, legend = "a.|..b\n@s|...\n######", "a = lamp radius=3; b = lamp radius=3 on=no; s = switch wires=a,b"
    light = play(rows, "10 +use; 20 teleport 5.5 1.125; 21 end", legend).of("light")
    assert [light[tick] > 0.5 for tick in (9, 10, 20)] == [True, False, True]


def test_a_timed_switch_springs_back():
    light = play("*.\n@s\n##", "10 +use; 200 end", "s = switch wires=* time=2").of("light")
    assert light.count(0) == pytest.approx(120, abs=1)


def test_a_fragile_lamp_is_put_out_for_good_and_it_is_heard():
    trace = play(".*...\n@...G\n#####", "10 +use; 12 -use; 20 +use; 40 end", "* = lamp fragile=yes")
    assert (set(trace.of("light")[10:]), trace.alert_states()) == ({0}, ["calm", "suspicious"])
