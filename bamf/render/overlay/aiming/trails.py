"""This module draws the trail that a teleport leaves for sentries to see, and the cursor's preview of one.

A trail is dotted where it is safe, and a thick bar with a tick at each end where it is bright enough to be seen.
"""

import math
from functools import lru_cache

import numpy as np

from bamf.art.vector import Rgb
from bamf.render.draw import colors
from bamf.render.draw.brush import HAIRLINE, Array, Brush
from bamf.render.draw.rays import Visibility, in_tiles, resample
from bamf.render.frame import RenderFrame
from bamf.sim import tuning
from bamf.sim.state import Trail

_TRAIL_COLOR: Rgb = (196, 116, 255)
_BAR_RADIUS, _TICK_LENGTH = 0.15, 0.36  # tiles
_CLEAR_OF_BODIES = 1.25  # A preview stops this far short of the thief's middle, and of his outline's.
# A trail is as easily seen by a sentry in its last tick as in its first, so it never fades away altogether.
_LAST_OPACITY = 0.55


def draw_trails(brush: Brush, sight: Visibility, frame: RenderFrame) -> None:
    """Draw each trail for as long as the rules keep it. It is information, so reduced motion does not hide it."""
    if frame.state.death:  # The rules have stopped, so a trail would hang over the scene for good.
        return
    for trail in frame.state.trails:
        age = (frame.state.tick - trail.tick) / tuning.TRAIL_LASTS
        _draw_trail(brush, sight, trail, _TRAIL_COLOR, _BAR_RADIUS * (1 - 0.4 * age), 1 - (1 - _LAST_OPACITY) * age)


def draw_trail_preview(brush: Brush, sight: Visibility, trail: Trail, is_seen: bool) -> None:
    """Draw the trail that a click would leave, more faintly than a real one unless a guard would see it."""
    color, opacity = (colors.AMBER, 1) if is_seen else (colors.MAGIC, 0.7)
    _draw_trail(brush, sight, trail, color, _BAR_RADIUS / 3, opacity, _CLEAR_OF_BODIES)


def _draw_trail(
    brush: Brush, sight: Visibility, trail: Trail, color: Rgb, radius: float, opacity: float, gap: float = 0
) -> None:
    """Draw a trail, but for the `gap` in tiles at each of its ends."""
    if trail.start == trail.end:
        return
    dots, bars = _lay_out(trail, gap)
    brush.discs(_TRAIL_COLOR, dots, HAIRLINE + 0.35 * radius, opacity * sight.sees(dots))
    for points, ticks in bars:
        shown = opacity * sight.sees(points)
        at_the_ends = shown[:: max(len(shown) - 1, 1), None]
        # A bar lies over bright light, where only a dark edge makes it stand out.
        for paint, edge in ((colors.NIGHT, 2 * HAIRLINE), (color, 0)):
            brush.line(paint, points, radius + edge, shown)
            brush.line(paint, ticks, 1.6 * HAIRLINE + edge, at_the_ends)


@lru_cache(maxsize=8)
def _lay_out(trail: Trail, gap: float) -> tuple[Array, list[tuple[Array, Array]]]:
    """Return a trail's dots, and for each of its bars the points along it and the two ticks."""
    start, end = complex(*in_tiles(trail.start)), complex(*in_tiles(trail.end))

    def beyond_the_gaps(points: Array) -> Array:
        places = points.view(np.complex128)[:, 0]
        kept: Array = points[np.minimum(abs(places - start), abs(places - end)) >= gap]
        return kept

    bars = []
    for (x0, y0), (x1, y1) in trail.bright:
        length = math.hypot(x1 - x0, y1 - y0)
        if length and len(points := beyond_the_gaps(resample([in_tiles((x0, y0)), in_tiles((x1, y1))]))):
            dx, dy = (y1 - y0) * _TICK_LENGTH / length, (x0 - x1) * _TICK_LENGTH / length
            ticks = [[(x + dx, y + dy), (x - dx, y - dy)] for x, y in (points[0].tolist(), points[-1].tolist())]
            bars.append((points, np.array(ticks)))
    return beyond_the_gaps(resample([*map(in_tiles, trail.corners)])[1:-1:2]), bars
