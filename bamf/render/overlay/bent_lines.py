"""A bent line shows the way that a teleport or a look goes by a mirror: dashes, with a ring at the bend."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from bamf.art.vector import Rgb
from bamf.geometry import Point
from bamf.render.draw.brush import HAIRLINE, Brush
from bamf.render.draw.rays import Visibility, in_tiles, resample

_CLEAR_OF_BODIES = 0.55  # tiles
_RING = 0.24 * np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 17)])


def draw_dashed_path(brush: Brush, sight: Visibility, corners: Sequence[Point], color: Rgb, opacity: float = 1) -> None:
    """Draw as much as is in sight of a line through some corners. It stops short of whoever is at each end."""
    places = np.array([in_tiles(corner) for corner in corners])
    for leg in pairwise(places):
        points = resample(leg)
        dashes = points[: len(points) // 2 * 2].reshape(-1, 2, 2)
        dashes = dashes[np.linalg.norm(dashes[:, :1] - places[[0, -1]], axis=-1).min(axis=1) > _CLEAR_OF_BODIES]
        brush.line(color, dashes, 1.4 * HAIRLINE, opacity * sight.sees(dashes), shaded=True)
    for bend in places[1:-1]:
        if sight.sees(_RING + bend).any():
            brush.line(color, _RING + bend, 1.6 * HAIRLINE, opacity, shaded=True)
