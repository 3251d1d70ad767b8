"""Ray casts for the overlay: vision cones, the reach of a noise, and which points the thief can see."""

import math
from functools import cached_property, lru_cache
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bamf.geometry import TILE, Point
from bamf.lighting.jit import helper, kernel
from bamf.render.draw.brush import Array
from bamf.render.draw.reflections import legs_beyond, sight_test
from bamf.render.frame import RenderFrame
from bamf.render.view import Pixel, View
from bamf.sim import tuning
from bamf.sim.events import Noise
from bamf.sim.state import AlertState

# Lines are cut into segments about this many tiles long, so that each can be shown or hidden by itself.
_SEGMENT_LENGTH, _MAX_SEGMENTS = 0.3, 400
_FAN_FROM = 100  # So many rays are quicker to cast as a fan than one by one.


class RayFan:
    """A fan of rays from one point, with how far each goes, in tiles, before it meets a wall.

    `direction`, `width` and `spacing` are in degrees. A direction of 0 is straight down, and 90 is to the right.
    """

    def __init__(
        self, frame: RenderFrame, origin: Point, direction: float, width: float, reach: int, spacing: float = 2.5
    ) -> None:
        self.origin, self.reach = in_tiles(origin), reach / TILE
        self.directions = _fan_directions(direction, width, spacing)
        self.lengths = frame.runtime.probe.cast_rays(frame.terrain.occluders, *self.origin, self.directions, self.reach)


class NoiseReach(RayFan):
    """A full circle of rays that shows how far a noise is heard in each direction."""

    def __init__(self, frame: RenderFrame, noise: Noise) -> None:
        super().__init__(frame, noise.place, 0, 360, noise.radius)
        self.lengths = np.maximum(self.lengths, self.reach / tuning.WALL_MUFFLING if noise.muffled else self.reach)

    def ring(self, share: float = 1) -> Array:
        """Return the outline of the noise once it has spread to `share` of its radius."""
        points: Array = self.directions * np.minimum(self.lengths, self.reach * share)[:, None] + self.origin
        return points


class Visibility:
    """Tests what the overlay may show: what the thief sees, straight or by mirror, or with `reveal` everything."""

    def __init__(self, frame: RenderFrame, reveal: bool = False) -> None:
        self._frame = frame
        self._reveal = reveal
        self._eye = in_tiles(frame.thief.eye)
        self._mark_seen = sight_test(frame.terrain.mirrors.for_lighting, frame.sight.occluders, self._eye)
        self.thief = in_tiles(frame.thief.centre)
        self.key: object = None if reveal else self._mark_seen  # Two with one key see the same.

    def sees(self, points: Array) -> NDArray[np.bool_]:
        """Return whether each point, in tiles, is in sight. The last axis starts with x and y."""
        frame, places = self._frame, points.reshape(-1, 1, points.shape[-1])
        if len(places) < _FAN_FROM or self._reveal:
            return self.sees_groups(places).reshape(points.shape[:-1])
        directions = np.subtract(places[:, 0, :2], self._eye, order="C")
        seen: NDArray[np.bool_] = frame.runtime.probe.cast_rays(frame.sight.occluders, *self._eye, directions, 1) == 1
        if frame.terrain.mirrors.lines:
            self._mark_seen(np.ascontiguousarray(places), seen, False)
        return seen.reshape(points.shape[:-1])

    def sees_groups(self, groups: Array) -> NDArray[np.bool_]:
        """Return whether each group has a point in sight. They are in tiles, and shaped (groups, points, 2)."""
        if self._reveal:
            return np.ones(len(groups), np.bool_)
        seen = np.zeros(len(groups), np.bool_)
        self._mark_seen(np.ascontiguousarray(groups, np.float64), seen, True)
        return seen

    def sees_any(self, *places: Point) -> bool:
        """Return whether any of the places, in the simulation's units, is in sight."""
        return bool(self.sees_groups(np.array([[*map(in_tiles, places)]]))[0])

    @cached_property
    def guards(self) -> list[int]:
        """The index of each guard on duty whose head or shins are in sight."""
        guards, places = self._frame.state.guards, list[int]()
        for guard in guards:
            places += *guard.eye, guard.x, guard.y - tuning.SHIN_HEIGHT
        is_seen = self.sees_groups(np.array(places, np.float64).reshape(-1, 2, 2) / TILE).tolist()
        return [i for i in compress(range(len(guards)), is_seen) if guards[i].alert_state != AlertState.RESERVE]


def reflected_strips(frame: RenderFrame, fan: RayFan) -> Array:
    """Return the four corners of the strip between each two neighbouring rays of a fan that one mirror reflects."""
    if not frame.terrain.mirrors.lines:
        return np.empty((0, 4, 2))
    mirrors, occluders = frame.terrain.mirrors.for_lighting, frame.terrain.occluders
    legs = legs_beyond(mirrors.ends, occluders, fan.origin, fan.directions, fan.lengths, fan.reach)
    bends, tips = legs.bends, legs.bends + legs.directions * legs.clear[:, None]
    is_between = legs.is_reflected[1:] & (legs.mirror[1:] == legs.mirror[:-1])
    strips: Array = np.stack([bends[:-1], bends[1:], tips[1:], tips[:-1]], axis=1)[is_between]
    return strips


@lru_cache(maxsize=64)  # Most guards look straight left or right.
def _fan_directions(direction: float, width: float, spacing: float) -> Array:
    angles = np.radians(direction + _fan_angles(width, spacing))
    return np.array([np.sin(angles), np.cos(angles)]).T.copy()


@lru_cache(maxsize=64)
def _fan_angles(width: float, spacing: float) -> Array:
    """Return an odd number of angles about `spacing` apart, so that one ray goes down the middle."""
    return np.linspace(-width / 2, width / 2, max(round(width / spacing / 2), 2) * 2 + 1)


def in_tiles(point: Point) -> tuple[float, float]:
    """Convert a point from the simulation's units to tiles."""
    return point[0] / TILE, point[1] / TILE


def resample(corners: ArrayLike) -> Array:
    """Return evenly spaced points along the polyline through `corners`."""
    points = np.empty((_MAX_SEGMENTS + 2, 2))
    return points[: _space_evenly(np.ascontiguousarray(corners, np.float64), points)]


@kernel
def _space_evenly(corners: Array, points: Array) -> int:
    """Fill the first few `points`, and return their number."""
    length = 0.0
    for leg in range(len(corners) - 1):
        length += _leg_length(corners, leg)
    steps, leg, before = min(int(length / _SEGMENT_LENGTH), _MAX_SEGMENTS) + 1, 0, 0.0
    for step in range(steps + 1):
        along = step * (length / steps)
        while leg + 2 < len(corners) and along > before + _leg_length(corners, leg):
            leg, before = leg + 1, before + _leg_length(corners, leg)
        share = min((along - before) / max(_leg_length(corners, leg), 1e-12), 1.0)
        for axis in range(2):
            points[step, axis] = corners[leg, axis] + share * (corners[leg + 1, axis] - corners[leg, axis])
    return steps + 1


@helper
def _leg_length(corners: Array, leg: int) -> float:
    return math.hypot(corners[leg + 1, 0] - corners[leg, 0], corners[leg + 1, 1] - corners[leg, 1])


def to_pixels(view: View, points: Array) -> list[Pixel]:
    """Convert points from tiles to screen pixels."""
    pixels: list[Pixel] = (points * view.scale - (view.left, view.top)).tolist()
    return pixels
