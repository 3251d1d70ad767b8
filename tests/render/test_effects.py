"""Visual effects follow the events, give nothing away, and leave nothing behind."""

import math

import numpy as np
import pytest
from helpers.recording import EMPTY, GUARDED, LOUD_DROP, SCALE, Recording, hall
from helpers.support import BRIGHT, DARK

from bamf.render.display_settings import DisplaySettings


def violet(picture):
    return picture[..., 2] - picture[..., 1] > 25


def around(picture, x, y, reach=1.5):
    return picture[
        round((x - reach) * SCALE) : round((x + reach) * SCALE), round((y - reach) * SCALE) : round((y + reach) * SCALE)
    ]


def test_a_teleport_leaves_smoke_at_both_ends_and_a_trail_between_and_then_nothing():
    recording = Recording(EMPTY).after("0 teleport 18 10.1; 4 end")
    assert all(violet(around(recording.effects_alone(), x, 10)).sum() > 10 for x in (4.5, 13, 18))
    recording.after("14 end")
    assert [violet(around(recording.effects_alone(), x, 10)).any() for x in (4.5, 13, 18)] == [True, False, True]
    assert not recording.after("60 end").effects_alone().any()


@pytest.mark.parametrize("light", [DARK, BRIGHT])
@pytest.mark.parametrize("every", [2, 6, 15])
def test_rapid_teleports_do_not_flash_the_screen(light, every):
    recording = Recording(hall("#...@" + "." * 58 + "#", height=33), light=light)
    hops = [f"{10 + hop * every} teleport {(58, 6, 40)[hop % 3]} 34.1" for hop in range(60 // every)]
    brightness = [recording.picture().mean() / 255 for _ in recording.play("; ".join([*hops, "75 end"]))]
    assert recording.session.run.state.tally.teleports == len(hops)
    assert np.ptp(brightness) < 0.01


def test_smoke_is_not_shown_where_the_thief_can_no_longer_see():
    def smoke_at_the_start(middle):
        rows = "\n".join(["#" * 24, *["#" + "." * 22 + "#"] * 4, *[f"#..........{middle}...........#"] * 5])
        recording = Recording(f"{rows}\n#...@......{middle}...........#\n{'#' * 24}")
        recording.after("0 teleport 10 2; 1 teleport 17 2; 2 teleport 17 10.1; 4 end")
        assert recording.session.run.state.tally.teleports == 3
        return violet(around(recording.effects_alone(), 4.5, 10)).any()

    assert smoke_at_the_start("|")
    assert not smoke_at_the_start("#")


def test_both_back_ends_show_the_same_smoke(gl):
    on_cpu, on_gl = (Recording(EMPTY, backend=each).after("0 teleport 18 8; 6 end").picture() for each in ("cpu", gl))
    assert abs(around(on_cpu, 4.5, 10) - around(on_gl, 4.5, 10)).max() <= 6


@pytest.mark.parametrize("tick", [0, 5])
def test_a_jump_raises_dust_even_on_the_first_tick(tick):
    assert not Recording(EMPTY).after(f"{tick + 3} end").effects_alone().any()
    assert around(Recording(EMPTY).after(f"{tick} +jump; {tick + 3} end").effects_alone(), 4.5, 10.5).any()


def shakes(recording, actions):
    return [math.hypot(*recording.effects.shake) for _ in recording.play(actions)]


def test_the_screen_shakes_a_little_for_a_loud_landing_or_a_shot_and_then_rests():
    for sizes in shakes(Recording(EMPTY), LOUD_DROP), shakes(Recording(GUARDED, "G = guard facing=left"), "120 end"):
        assert 0.03 < max(sizes) < 0.3
        assert sizes[0] == sizes[-1] == 0


def test_the_screen_does_not_shake_for_a_teleport_or_a_jump():
    assert not any(shakes(Recording(EMPTY), "0 teleport 18 9; 40 +jump; 110 end"))


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_drops_shake_squash_and_trails(reduced):
    recording = Recording(EMPTY, display=DisplaySettings(reduced_motion=reduced))
    has_trail = violet(around(recording.after("0 teleport 18 10.1; 4 end").effects_alone(), 13, 10)).any()
    frames = [
        (recording.effects.animator.thief(each).figure.stretch, recording.effects.shake)
        for each in recording.play(LOUD_DROP)
    ]
    squashes, is_shaken = min(frames)[0] < 1, any(shake != (0, 0) for _, shake in frames)
    assert [has_trail, squashes, is_shaken] == [not reduced] * 3


def test_a_retry_clears_every_effect():
    recording = Recording(GUARDED, "G = guard facing=left")
    next(frame for frame in recording.play("120 end") if frame.state.death)
    assert recording.effects_alone().any()
    recording.session.go_back(to_the_start=True)
    assert (recording.effects_alone().any(), recording.effects.shake) == (False, (0, 0))
