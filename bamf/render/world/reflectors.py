"""This module draws the mirror of each reflector. Its case is part of the scenery."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from bamf.art.vector import Rgb
from bamf.geometry.masks import Mask
from bamf.level import Level
from bamf.level.entity_types import MAX_MIRRORS
from bamf.level.mirrors import Reflector
from bamf.render.draw.brush import Array, Brush, packed
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.sim.bitset import has

_INK, _STEEL, _SILVER, _WHITE = (30, 26, 44), (108, 156, 200), (190, 226, 248), (255, 255, 255)
# These lengths are in tiles.
_EDGE_RADIUS, _GLASS_RADIUS, _SHEEN_RADIUS = 0.17, 0.125, 0.06
_HUB_RADII = 0.25, 0.2, 0.06  # its edge, its metal and its pin
_POINT_SPACING, _MAX_POINTS = 0.25, 256
_SHEEN = np.where(np.arange(2 * _MAX_POINTS + 1) // 3 % 2, packed(_WHITE), packed(_SILVER)).astype(np.float64)


def draw_reflectors(brush: Brush, frame: RenderFrame, animator: Animator, metal: Rgb) -> None:
    for _, shown in reflectors_in_view(brush.view, frame, animator):
        draw_reflector(brush, shown, metal)


def reflectors_in_view(view: View, frame: RenderFrame, animator: Animator) -> Iterator[tuple[Array, Array]]:
    """Yield the points along each mirror as it stands, and as it is shown, which lags for a moment after a turn."""
    for index, reflector in reflectors_near(frame.level, view):
        turned, lag = has(frame.state.devices.turned, index), animator.reflector_lag(index)
        yield points_along(reflector, turned), points_along(reflector, 1 - lag if turned else lag)


def reflectors_near(level: Level, view: View) -> Iterator[tuple[int, Reflector]]:
    """Yield each reflector that may be in view, with its index."""
    left, top, across, down = view.tiles
    for index, reflector in enumerate(level.reflectors):
        x, y, width, height = reflector.area
        if left - width - 1 < x < left + across + 1 and top - height - 1 < y < top + down + 1:
            yield index, reflector


@lru_cache(maxsize=2 * MAX_MIRRORS)
def points_along(reflector: Reflector, share: float) -> Array:
    """Return an odd number of points along a mirror that has made a share of its turn, in tiles."""
    line = reflector._replace(angle=reflector.angle + reflector.turn * share).line(False).in_tiles
    count = min(round(max(reflector.area.w, reflector.area.h) / _POINT_SPACING), _MAX_POINTS)
    points: Array = np.linspace(line[:2], line[2:], 2 * count + 1)
    return points


def draw_reflector(brush: Brush, points: Array, metal: Rgb, seen: Mask | None = None) -> None:
    """Draw a mirror, with a sheen that comes and goes along it, and its hub. `seen` has the points that show."""
    middle, opacity = len(points) // 2, 1 if seen is None else seen
    brush.line(_INK, points, _EDGE_RADIUS, opacity)
    brush.line(_STEEL, points, _GLASS_RADIUS, opacity)
    brush.line(_SHEEN[: len(points)], points, _SHEEN_RADIUS, opacity)
    hub = np.array([packed(_INK), packed(metal), packed(_INK)], np.float64)
    brush.discs(hub, points[[middle] * 3], _HUB_RADII, 1 if seen is None else seen[middle])
