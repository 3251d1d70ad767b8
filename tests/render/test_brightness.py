"""The brightness setting is a curve on what is in sight."""

from itertools import pairwise

import numpy as np
import pytest
from helpers.frames import rendered, rooms

from bamf.render.compose.brightness import apply_brightness


@pytest.mark.parametrize("brightness", [-1, -0.3, 0.3, 1])
def test_brightness_moves_the_darks_and_keeps_levels_in_order(brightness):
    levels = [apply_brightness(step / 255, brightness) for step in range(256)]
    assert (levels[0], levels[-1]) == (0, 1)
    assert all(darker < lighter for darker, lighter in pairwise(levels))
    assert (apply_brightness(0.1, brightness) - 0.1) / brightness > 0.04
    assert apply_brightness(0.1, 0) == 0.1


@pytest.mark.parametrize("brightness", [-1, 0.6])
def test_brightness_is_that_curve_on_what_is_in_sight_and_leaves_the_cover_alone(backend, brightness):
    level = rooms("*", light="ambient: intensity=0.1")
    plain, changed = rendered(level, backend), rendered(level, backend, brightness=brightness)
    expected, air, floor = 255 * apply_brightness(plain / 255, brightness), np.s_[20:100, 100:175], np.s_[100, 100:175]
    assert abs(changed - expected)[air].max() <= 0.5
    # A face is rounded once more, as it is mixed into the cover.
    assert abs(changed - expected)[floor].max() <= 1
    assert np.array_equal(changed[:, 200:], plain[:, 200:])
