"""The light model by brute force: many shadow rays from every point, each tested against every solid.

This module shares no code with the renderers. The tests hold them to it, and `bamf bench` reports their error against
it.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from bamf.lighting.lights import Ambient, Lamp, Light, Sky, Sun

_Floats = NDArray[np.float64]
_Rects = Iterable[Sequence[float]]

FALLOFFS: dict[str, Callable[[_Floats], Any]] = {
    "linear": lambda t: 1 - t,
    "square": lambda t: (1 - t) ** 2,
    "banded": lambda t: np.where(t <= 2 / 3, 1, 0.4),
}
DISC_SAMPLES = 1024
DIRECTIONS = 720


def light_at(solids: _Rects, lights: Iterable[Light], points: _Floats) -> _Floats:
    """Return the red, green and blue light at each point, from 0 to 1."""
    total = np.zeros((len(points), 3))
    for light in lights:
        total += _factor(solids, light, points)[:, None] * np.array(light.color) * light.intensity
    return np.minimum(total, 1)


def _factor(solids: _Rects, light: Light, points: _Floats) -> _Floats:
    """Return the factor of a light's colour at each point: its falloff, times its cone, times its visible fraction."""
    if isinstance(light, Ambient):
        return np.ones(len(points))
    if not isinstance(light, Lamp):
        return visible_fraction(solids, light, points)
    offsets = points - (light.x, light.y)
    t = np.hypot(*offsets.T) / light.radius
    off_aim = (np.degrees(np.arctan2(*offsets.T)) - light.direction + 180) % 360 - 180
    reached = (t < 1) & (abs(off_aim) <= light.cone / 2)
    result = np.zeros(len(points))
    result[reached] = FALLOFFS[light.falloff](t[reached]) * visible_fraction(solids, light, points[reached])
    return result


def visible_fraction(solids: _Rects, light: Lamp | Sun | Sky, points: _Floats) -> _Floats:
    """Return the fraction of a light's source that each point can see."""
    if isinstance(light, Lamp):
        # Vogel's golden-angle spiral covers the disc evenly.
        n = np.arange(DISC_SAMPLES if light.size else 1)
        distance, angles = light.size * np.sqrt((n + 0.5) / len(n)), n * math.pi * (3 - math.sqrt(5))
        ends = np.stack([light.x + distance * np.cos(angles), light.y + distance * np.sin(angles)], axis=1)
    else:
        angle, spread = (0, 180) if isinstance(light, Sky) else (light.angle, light.spread)
        count = DIRECTIONS if spread else 1
        angles = np.radians(angle + spread * ((np.arange(count) + 0.5) / count - 0.5))
        ends = -1e12 * np.stack([np.sin(angles), np.cos(angles)], axis=1)
    fractions: _Floats = _unblocked_fraction(_boxes(solids), np.ascontiguousarray(points, float), ends)
    return fractions


def in_air(solids: _Rects, points: _Floats) -> NDArray[np.bool_]:
    """Return whether each point is outside every solid. A point on a face counts as inside."""
    air = np.ones(len(points), bool)
    x, y = points.T
    for left, top, right, bottom in _boxes(solids):
        air &= (x < left) | (x > right) | (y < top) | (y > bottom)
    return air


def texel_centres(view: Sequence[float], size: tuple[int, int]) -> _Floats:
    """Return the centre of each texel in world space, row by row."""
    x, y = (view[axis] + (np.arange(size[axis]) + 0.5) * view[axis + 2] / size[axis] for axis in (0, 1))
    return np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)


def _boxes(solids: _Rects) -> _Floats:
    """Return (left, top, right, bottom) for each solid that is more than a point."""
    return np.array([(x, y, x + w, y + h) for x, y, w, h in solids if w or h], float).reshape(-1, 4)


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _unblocked_fraction(boxes: _Floats, points: _Floats, ends: _Floats) -> _Floats:
    """Return, for each point, the fraction of its segments to `ends` that cross no box, by the slab method."""
    fractions = np.empty(len(points))
    (low_x, high_x), (low_y, high_y) = (ends[:, 0].min(), ends[:, 0].max()), (ends[:, 1].min(), ends[:, 1].max())
    for i, (x, y) in enumerate(points):
        clear = np.ones(len(ends), np.bool_)
        per_x, per_y = 1 / (ends[:, 0] - x + 1e-30), 1 / (ends[:, 1] - y + 1e-30)
        for left, top, right, bottom in boxes:
            if right < min(x, low_x) or left > max(x, high_x) or bottom < min(y, low_y) or top > max(y, high_y):
                continue
            for ray in range(len(ends)):
                x0, x1, y0, y1 = (
                    (left - x) * per_x[ray],
                    (right - x) * per_x[ray],
                    (top - y) * per_y[ray],
                    (bottom - y) * per_y[ray],
                )
                clear[ray] &= max(min(x0, x1), min(y0, y1), 0.0) > min(max(x0, x1), max(y0, y1), 1.0)
        fractions[i] = clear.sum() / len(ends)
    return fractions
