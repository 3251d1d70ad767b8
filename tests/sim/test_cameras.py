"""Cameras, searchlights and the alarm."""

import pytest
from helpers.support import BRIGHT, DARK, play
from pytest import approx

CAMERA = ".........c......\n" + "................\n" * 3 + "s@.......$...G.>\n################"


@pytest.mark.parametrize(("light", "alarm"), [(BRIGHT, True), (DARK, False)])
def test_a_camera_judges_the_light_and_sounds_the_alarm(light, alarm):
    trace = play(CAMERA, "0 teleport 8.3 4.125; 40 end", "c = camera; s = air", light)
    assert (bool(trace.last.alarm), "searching" in trace.alert_states()) == (alarm, alarm)


def test_a_camera_can_be_switched_off():
    assert not play(CAMERA, "0 +use; 5 teleport 8.3 4.125; 90 end", "c = camera; s = switch wires=c", BRIGHT).last.alarm


def test_a_searchlight_sweeps_and_finds_the_thief_by_its_own_light():
    trace = play(CAMERA, "0 teleport 7 4.125; 360 end", "c = searchlight; s = air; G = air")
    assert (trace[0]["light"], max(trace.of("light"))) == (0, approx(1))
    assert trace.last.alarm


def test_the_alarm_carries_through_walls():
    rows = f"c.#{'.' * 50}\n..#{'.' * 50}\n@.#{'.' * 49}G\n{'#' * 53}"
    assert play(rows, "90 end", "c = camera", BRIGHT).alert_states() == ["calm", "searching"]
