"""This module draws vision cones as ripples that spread from the eye, between two soft edges.

A filled cone would look like light, and a bare outline like a wire. A ripple is a solid line where there is light
enough for its watcher to see a thief, and dots where the dark would hide one. Nothing is drawn out of sight.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.art.vector import Rgb
from bamf.geometry import TILE, Point
from bamf.lighting.jit import BUFFER_FULL, doubled
from bamf.render.draw import colors
from bamf.render.draw.brush import HAIRLINE, Array, Brush, packed
from bamf.render.draw.mirror_kernel import NO_MIRROR
from bamf.render.draw.rays import RayFan, Visibility
from bamf.render.draw.reflections import image_of, legs_beyond
from bamf.render.frame import RenderFrame
from bamf.render.overlay.guards.cone_kernel import (
    CONE_COLUMNS,
    EDGE,
    ENDS,
    FADE_X,
    FADE_Y,
    MARK_COLUMNS,
    OWNER,
    RADIUS,
    STARTS,
    STRENGTH,
    X0,
    X1,
    Y0,
    Y1,
    lay_marks,
)
from bamf.render.overlay.guards.light_grid import LightGrid
from bamf.render.view import View
from bamf.sim import tuning

_ARMS_LENGTH = tuning.SEEN_IN_THE_DARK / TILE
_RAY_SPACING = 0.45  # tiles between the ends of neighbouring rays
_FINEST_SCALE = 26  # Below this many pixels to a tile, lines thin more slowly than the world shrinks.
_MAX_AT_FULL_STRENGTH = 3  # cones
_DARK_EDGE = 2 * HAIRLINE
_ECHO_BEHIND = 0.45  # as a share of the wake's length
_START, _END, _FADE = slice(X0, Y0 + 1), slice(X1, Y1 + 1), slice(FADE_X, FADE_Y + 1)
# A band is two triangles. These say which end of its mark each corner is at, and whether it is on the faded side.
_CORNER_ENDS, _IS_FADED = np.array([0, 1, 0, 1, 1, 0]), np.array([0, 0, 1, 0, 1, 1])


class Ripple(NamedTuple):
    """The form of a cone's ripples, by which a watcher's state shows without colour."""

    speed: float  # tiles a second
    is_double: bool = False
    jag: float = 0  # how far its teeth stand out, in tiles


class Cone(NamedTuple):
    """What one guard or camera watches, in degrees and the simulation's units. `direction` is as for `RayFan`."""

    eye: Point
    direction: float
    width: float
    reach: int
    dim_range: int  # Beyond this, it makes out only what is bright.
    color: Rgb
    ripple: Ripple


class _Fan(NamedTuple):
    """A cone's rays, in tiles and radians, from its eye or from the eye's image in a mirror."""

    eye: tuple[float, float]
    direction: float
    starts: float | Array
    ends: Array


class ConePainter:
    """Draws the cones of one level."""

    def __init__(self) -> None:
        self._light = LightGrid()
        self._fans: dict[object, list[_Fan]] = {}  # those of the last frame, since many watchers stand still
        self._marks = np.empty((1024, MARK_COLUMNS))
        # This compiles the kernel before the first frame.
        lay_marks(np.empty((0, CONE_COLUMNS)), np.empty((0, 2, 0)), (0.0, 0.0, 0.0, 0.0), self._marks)

    def draw(self, brush: Brush, sight: Visibility, frame: RenderFrame, cones: Sequence[Cone], seconds: float) -> None:
        """Draw the part of each cone that is in sight. `seconds` is the clock that spreads the ripples."""
        if not cones:
            return
        marks = self._lay_marks(frame, brush.view, cones, seconds)
        marks = marks[sight.sees(marks[:, _START])]
        if not len(marks):
            return
        marks = marks[sight.sees(marks[:, _END] + 0.5 * marks[:, _FADE])]
        styles = np.array([_style_row(cone) for cone in cones])
        owners = marks[:, OWNER].astype(int)
        color, wake_color, dim_range, is_double = styles[owners].T
        # A crowd's cones are fainter, so that the guards themselves still stand out.
        crowding = max(np.count_nonzero(np.bincount(owners)) / _MAX_AT_FULL_STRENGTH, 1)
        radius, strength = marks[:, RADIUS], marks[:, STRENGTH] * max(crowding**-0.5, 0.6)
        is_edge, is_solid = radius == EDGE, radius < _ARMS_LENGTH
        light = self._light.read(frame, marks[~is_solid, _START])
        is_solid[~is_solid] = light >= np.where(radius <= dim_range, tuning.DIM, tuning.BRIGHT)[~is_solid]

        ends, fade = marks[:, X0 : Y1 + 1].reshape(-1, 2, 2), marks[:, None, _FADE]
        corners = ends[is_solid][:, _CORNER_ENDS] + fade[is_solid] * _IS_FADED[:, None]
        band_opacity = (strength * np.where(is_edge, 0.3, 0.5 - 0.3 * is_double))[is_solid, None] * (1 - _IS_FADED)
        brush.triangles(np.where(is_edge, color, wake_color)[is_solid, None], corners, band_opacity)
        hairline = HAIRLINE * math.sqrt(max(_FINEST_SCALE / brush.view.scale, 1))
        width = np.where(is_edge, 0.8 * hairline, 1.7 * hairline)
        _draw_marks(brush, ends, color, width, strength, is_solid)
        if (is_echoed := (is_double > 0) & ~is_edge).any():
            echoes = (ends + _ECHO_BEHIND * fade)[is_echoed]
            _draw_marks(
                brush, echoes, color[is_echoed], 0.65 * width[is_echoed], strength[is_echoed], is_solid[is_echoed]
            )

    def _lay_marks(self, frame: RenderFrame, view: View, cones: Sequence[Cone], seconds: float) -> Array:
        """Return the marks of some cones and of their reflections. A mark's OWNER is its place among `cones`."""
        terrain, earlier = frame.terrain, self._fans
        keys = [(terrain, cone.eye, cone.direction, cone.width, cone.reach) for cone in cones]
        self._fans = {key: earlier.get(key) or [*_fans_of(frame, cone)] for key, cone in zip(keys, cones, strict=True)}
        fans = [(owner, fan) for owner, key in enumerate(keys) for fan in self._fans[key]]
        table, spans = np.empty((len(fans), CONE_COLUMNS)), np.zeros((len(fans), 2, max(len(f.ends) for _, f in fans)))
        for row, (owner, fan) in enumerate(fans):
            cone, rays = cones[owner], len(fan.ends)
            angles, phase = (fan.direction, math.radians(cone.width / 2)), seconds * cone.ripple.speed
            table[row] = *fan.eye, *angles, cone.reach / TILE, rays, phase, cone.ripple.jag
            spans[row, STARTS, :rays], spans[row, ENDS, :rays] = fan.starts, fan.ends
        x, y, w, h = view.tiles
        while (count := lay_marks(table, spans, (x - 1, y - 1, x + w + 1, y + h + 1), self._marks)) == BUFFER_FULL:
            self._marks = doubled(self._marks)
        marks = self._marks[:count]
        if len(fans) > len(cones):
            marks[:, OWNER] = np.take([owner for owner, _ in fans], marks[:, OWNER].astype(int))
        return marks


def _fans_of(frame: RenderFrame, cone: Cone) -> Iterator[_Fan]:
    """Yield a cone's own rays, and then those that go on from each mirror that it meets."""
    spacing = math.degrees(_RAY_SPACING / max(cone.reach / TILE, 10))
    fan, direction = (
        RayFan(frame, cone.eye, cone.direction, cone.width, cone.reach, spacing),
        math.radians(cone.direction),
    )
    yield _Fan(fan.origin, direction, 0, fan.lengths)
    if not frame.terrain.mirrors.lines:
        return
    mirrors = frame.terrain.mirrors.for_lighting.ends
    legs = legs_beyond(mirrors, frame.terrain.occluders, fan.origin, fan.directions, fan.lengths, fan.reach)
    for index in sorted({*legs.mirror.tolist()} - {NO_MIRROR}):
        (x1, y1, x2, y2), is_in_it = mirrors[index].tolist(), legs.mirror == index
        # A reflection runs the other way round.
        starts, ends = (fan.lengths * is_in_it)[::-1], ((fan.lengths + legs.clear) * is_in_it)[::-1]
        yield _Fan(image_of(fan.origin, (x1, y1, x2, y2)), 2 * math.atan2(x2 - x1, y2 - y1) - direction, starts, ends)


def _style_row(cone: Cone) -> tuple[float, ...]:
    """Return a cone's colour, its wake's, its range in dim light, and whether its ripples are double."""
    red, green, blue = cone.color
    # A wake is darker than its ripple, so that it shows against daylight.
    wake = red // 2, green // 2, blue // 2
    return packed(cone.color), packed(wake), cone.dim_range / TILE, cone.ripple.is_double


def _draw_marks(
    brush: Brush, ends: Array, color: Array, width: Array, strength: Array, is_solid: NDArray[np.bool_]
) -> None:
    """Draw each mark as a line or, unless it is solid, as a dot at its start."""
    # A solid mark lies over light, where only a dark edge makes it stand out.
    ends_lit, width_lit, strength_lit = ends[is_solid], width[is_solid, None], strength[is_solid, None]
    brush.line(colors.NIGHT, ends_lit, width_lit + _DARK_EDGE, np.minimum(1.1 * strength_lit, 0.9))
    brush.line(color[is_solid, None], ends_lit, width_lit, np.minimum(1.3 * strength_lit, 1))
    brush.discs(color, ends[:, 0], 1.15 * width, 0.85 * strength * ~is_solid)
