"""This module draws vision cones as fine lines. A filled cone would look like light, and lie about where it is dark."""

import numpy as np
import pygame

from bamf.art.vector import Rgb
from bamf.render.draw.brush import HAIRLINE, Brush
from bamf.render.draw.rays import RayFan, Visibility, resample

_CLEAR_OF_THE_EYE = 0.55  # tiles
_CLEAR_OF_WALLS = 0.12
_ARC_SPACING, _ARC_RADIUS = 4.5, 1.4 * HAIRLINE
_CHEVRON_SPACING, _MAX_CHEVRONS = 2.4, 16


def draw_cone_outline(brush: Brush, sight: Visibility, fan: RayFan, color: Rgb, strength: float) -> bool:
    """Draw a line round all that is watched, boldest at the eye. Return whether any of it is in sight."""
    tips = fan.directions * np.maximum(fan.lengths - _CLEAR_OF_WALLS * (fan.lengths < fan.reach), 0)[:, None]
    (left, top), (right, bottom) = tips.min(axis=0, initial=0).tolist(), tips.max(axis=0, initial=0).tolist()
    bounds = pygame.FRect(left, top, right - left, bottom - top).move(fan.origin).inflate(1, 1)
    if not bounds.colliderect(brush.view.tiles):
        return False
    outline = resample(np.concatenate([[(0, 0)], tips, [(0, 0)]]))
    seen = sight.sees(outline + fan.origin)
    if not seen.any():
        return False
    distances = np.hypot(*outline.T)
    nearness = 1 / (1 + distances / 2.5)
    opacity = strength * (0.42 + 0.58 * nearness) * np.clip(distances / _CLEAR_OF_THE_EYE - 0.7, 0, 1)
    brush.line(color, outline + fan.origin, HAIRLINE * (0.9 + nearness), np.minimum(opacity, 1) * seen, shaded=True)
    return True


def draw_chevrons(
    brush: Brush, sight: Visibility, fan: RayFan, color: Rgb, strength: float, chevrons_per_group: int
) -> None:
    """Draw chevrons down the middle of a cone, which point away from the watcher even when he is out of view."""
    middle = len(fan.directions) // 2
    forward, spacing = fan.directions[middle], max(_CHEVRON_SPACING, fan.reach / _MAX_CHEVRONS)
    distances = (
        np.arange(spacing, fan.lengths[middle] - 0.6, spacing)[:, None] + 0.24 * np.arange(chevrons_per_group)
    ).ravel()
    across = np.array([-forward[1], forward[0]])
    chevron = np.array([-0.17 * forward - 0.22 * across, (0, 0), -0.17 * forward + 0.22 * across])
    opacity = np.minimum(strength * (1 - 0.4 * distances / fan.reach), 1)[:, None]
    chevrons = (distances[:, None] * forward + fan.origin)[:, None] + chevron
    brush.line(color, chevrons, HAIRLINE * np.array([0.9, 1.9, 0.9]), opacity * sight.sees(chevrons), shaded=True)


def draw_range_arcs(brush: Brush, sight: Visibility, fan: RayFan, color: Rgb, dim_range: float) -> None:
    """Draw arcs across a long cone, whose edges alone are too far apart to show which side of them is watched.

    The arcs are dashed beyond `dim_range` tiles, where the watcher makes out only what is bright.
    """
    distances = np.arange(_ARC_SPACING, fan.reach, _ARC_SPACING)[:, None]
    arcs = distances[..., None] * fan.directions + fan.origin
    opacity = 0.85 * (distances < fan.lengths) * sight.sees(arcs)
    is_near = distances[:, 0] <= dim_range
    brush.line(color, arcs[is_near], _ARC_RADIUS, opacity[is_near], shaded=True)
    dashes = arcs[~is_near, 1:].reshape(-1, 2, 2)
    brush.line(color, dashes, _ARC_RADIUS, opacity[~is_near, 1:].reshape(-1, 2), shaded=True)
