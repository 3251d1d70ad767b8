"""The render scale falls while frames are late, rises when they have time to spare, and does not flicker."""

from itertools import groupby

import pytest

from bamf.app.window.render_scale import RenderScale


def shares_over(frames, milliseconds, height=1080):
    """Return each scale that is used in turn, given a frame's time from its number and its scale."""
    scale, shares = RenderScale(height), []
    for frame in range(frames):
        shares.append(scale.share)
        scale.add_frame(milliseconds(frame, scale.share) / 1000)
    return [share for share, _ in groupby(shares)]


@pytest.mark.parametrize(
    ("height", "full_ms", "expected"),
    [(1080, 12, [1]), (1080, 19, [1, 2 / 3]), (1080, 40, [1, 1 / 2]), (2160, 150, [1, 1 / 4]), (720, 40, [1])],
)
def test_it_goes_straight_to_a_scale_that_fits_and_stays_there(height, full_ms, expected):
    assert shares_over(3000, lambda _, share: full_ms * (1 + share**2) / 2, height) == expected


def test_rare_hitches_and_loads_change_nothing():
    assert shares_over(3000, lambda frame, _: 400 if frame % 50 == 1 else 30 if frame % 200 == 0 else 9) == [1]


def test_it_rises_again_once_the_machine_is_free():
    assert shares_over(3000, lambda frame, _: 40 if frame < 100 else 4) == [1, 1 / 2, 2 / 3, 5 / 6, 1]


def test_a_rise_that_keeps_failing_is_tried_ever_less_often():
    five_minutes = shares_over(18_000, lambda _, share: 17 if share > 0.7 else 5)
    assert five_minutes.count(5 / 6) == 4
