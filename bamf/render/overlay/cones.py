"""Cones of sight, as fine lines. A filled one would look like light, and lie about where it is dark."""

import numpy as np

from bamf.render.draw.brush import HAIRLINE, Brush
from bamf.render.draw.colors import Rgb
from bamf.render.draw.rays import RayFan, Visibility, resample

_CLEAR_OF_THE_EYE = 0.55  # tiles
_CLEAR_OF_WALLS = 0.12
_CHEVRON_SPACING, _MOST_CHEVRONS = 2.4, 16


def draw_border(brush: Brush, sight: Visibility, fan: RayFan, color: Rgb, strength: float) -> bool:
    """A line round all that is watched, which is boldest at the eye. Say whether any of it is in sight."""
    tips = fan.directions * np.maximum(fan.lengths - _CLEAR_OF_WALLS * (fan.lengths < fan.reach), 0)[:, None]
    border = resample(np.concatenate([[(0, 0)], tips, [(0, 0)]]))
    seen = sight.sees(border + fan.origin)
    if not seen.any():
        return False
    distances = np.hypot(*border.T)
    nearness = 1 / (1 + distances / 2.5)
    opacity = strength * (0.42 + 0.58 * nearness) * np.clip(distances / _CLEAR_OF_THE_EYE - 0.7, 0, 1)
    brush.line(color, border + fan.origin, HAIRLINE * (0.9 + nearness), opacity * seen, shaded=True)
    return True


def draw_gaze(brush: Brush, sight: Visibility, fan: RayFan, color: Rgb, strength: float, ranks: int) -> None:
    """Chevrons down the middle, in groups of `ranks`, which say who is looking even when he is out of view."""
    middle = len(fan.directions) // 2
    way, spacing = fan.directions[middle], max(_CHEVRON_SPACING, fan.reach / _MOST_CHEVRONS)
    distances = (np.arange(spacing, fan.lengths[middle] - 0.6, spacing)[:, None] + 0.24 * np.arange(ranks)).ravel()
    across = np.array([-way[1], way[0]])
    chevron = np.array([-0.17 * way - 0.22 * across, (0, 0), -0.17 * way + 0.22 * across])
    opacity = strength * (1 - 0.4 * distances / fan.reach)[:, None]
    chevrons = (distances[:, None] * way + fan.origin)[:, None] + chevron
    brush.line(color, chevrons, HAIRLINE * np.array([0.9, 1.9, 0.9]), opacity * sight.sees(chevrons), shaded=True)
