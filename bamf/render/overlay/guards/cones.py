"""This module draws vision cones as ripples that spread from the eye, between two soft edges.

A filled cone would look like light, and a bare outline like a wire. A ripple is a solid line where there is light
enough for its watcher to see a thief, and dots where the dark would hide one. Nothing is drawn out of sight.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bamf.art.vector import Rgb
from bamf.geometry import TILE, Point
from bamf.lighting.jit import BUFFER_FULL, doubled
from bamf.render.draw.brush import HAIRLINE, Array, Brush, packed
from bamf.render.draw.draw_list import COLUMNS, DrawList
from bamf.render.draw.mirror_kernel import NO_MIRROR
from bamf.render.draw.rays import RayFan, Visibility
from bamf.render.draw.reflections import image_of, legs_beyond
from bamf.render.frame import RenderFrame
from bamf.render.overlay.guards.cone_kernel import (
    CONE_COLUMNS,
    ENDS,
    FADE_X,
    FADE_Y,
    MARK_COLUMNS,
    OWNER,
    RADIUS,
    STARTS,
    X0,
    X1,
    Y0,
    Y1,
    lay_marks,
)
from bamf.render.overlay.guards.cone_shapes import ARMS_LENGTH, STYLE_COLUMNS, shape_marks
from bamf.render.overlay.guards.light_grid import LightGrid
from bamf.render.view import View

_RAY_SPACING = 0.45  # tiles between the ends of neighbouring rays
_FINEST_SCALE = 26  # Below this many pixels to a tile, lines thin more slowly than the world shrinks.
_MAX_AT_FULL_STRENGTH = 3  # cones
_START, _END, _FADE = slice(X0, Y0 + 1), slice(X1, Y1 + 1), slice(FADE_X, FADE_Y + 1)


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
        self.light = LightGrid()
        self._fans: dict[object, list[_Fan]] = {}  # those of the last frame, since many watchers stand still
        self._marks = np.empty((1024, MARK_COLUMNS))

    def draw(self, brush: Brush, sight: Visibility, frame: RenderFrame, cones: Sequence[Cone], seconds: float) -> None:
        """Draw the part of each cone that is in sight. `seconds` is the clock that spreads the ripples."""
        if not cones:
            return
        marks = self._lay_marks(frame, brush.view, cones, seconds)
        marks = marks[sight.sees(marks)]
        if not len(marks):
            return
        marks = marks[sight.sees(marks[:, _END] + 0.5 * marks[:, _FADE])]
        light = self.light.read(frame, marks[marks[:, RADIUS] >= ARMS_LENGTH, _START])
        # A crowd's cones are fainter, so that the guards themselves still stand out.
        crowding = max(len({*marks[:, OWNER].tolist()}) / _MAX_AT_FULL_STRENGTH, 1)
        _draw_marks(brush, marks, light, np.array([*map(_style_row, cones)]), max(crowding**-0.5, 0.6))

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


def _draw_marks(brush: Brush, marks: Array, light: Array, styles: Array, boldness: float) -> None:
    """Draw each mark as a line with a band behind it or, where the dark would hide a thief, as a dot at its start."""
    hairline, room = HAIRLINE * math.sqrt(max(_FINEST_SCALE / brush.view.scale, 1)), 2 * len(marks)
    bands, lines, dots = np.empty((room, 3, COLUMNS)), np.empty((2, room, 2, COLUMNS)), np.empty((room, COLUMNS))
    band_count, line_count, dot_count = shape_marks(marks, light, styles, boldness, hairline, bands, lines, dots)
    brush.add_triangles(bands[:band_count])
    brush.add_lines(lines[0, :line_count])
    brush.add_lines(lines[1, :line_count])
    brush.add_discs(dots[:dot_count])


def prepare_cones() -> None:
    """Compile the kernels before the first frame."""
    marks = np.empty((0, MARK_COLUMNS))
    lay_marks(np.empty((0, CONE_COLUMNS)), np.empty((0, 2, 0)), (0.0, 0.0, 0.0, 0.0), marks)
    _draw_marks(Brush(DrawList((1, 1)), View(0, 0, (1, 1), 1)), marks, np.empty(0), np.empty((0, STYLE_COLUMNS)), 1.0)
