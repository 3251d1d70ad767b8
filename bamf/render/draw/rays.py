"""Ray casts for the overlay: vision cones, the reach of a noise, and which points the thief can see."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Point
from bamf.render.draw.brush import Array
from bamf.render.draw.reflections import add_shown, legs_beyond
from bamf.render.frame import RenderFrame
from bamf.render.view import Pixel, View
from bamf.sim import tuning
from bamf.sim.events import Noise
from bamf.sim.state import AlertState

# Lines are cut into segments about this many tiles long, so that each can be shown or hidden by itself.
_SEGMENT_LENGTH, _MAX_SEGMENTS = 0.3, 400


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
        self.thief = in_tiles(frame.thief.centre)

    def sees(self, points: Array) -> NDArray[np.bool_]:
        """Return whether each point, in tiles, is in sight. The last axis holds x and y."""
        if self._reveal:
            return np.ones(points.shape[:-1], np.bool_)
        frame, places = self._frame, points.reshape(-1, 2)
        occluders, directions = frame.sight.occluders, np.ascontiguousarray(places - self._eye)
        seen: NDArray[np.bool_] = frame.runtime.probe.cast_rays(occluders, *self._eye, directions, 1) == 1
        if frame.terrain.mirrors.lines:
            add_shown(frame.terrain.mirrors.for_lighting, occluders, self._eye, places, seen)
        return seen.reshape(points.shape[:-1])

    @cached_property
    def guards(self) -> list[int]:
        """The index of each guard on duty whose head or shins are in sight."""
        guards = self._frame.state.guards
        points = [(*guard.eye, guard.x, guard.y - tuning.SHIN_HEIGHT) for guard in guards]
        is_seen = self.sees(np.array(points).reshape(-1, 2, 2) / TILE).tolist()
        return [i for i, guard in enumerate(guards) if any(is_seen[i]) and guard.alert_state != AlertState.RESERVE]

    def sees_any(self, *places: Point) -> bool:
        """Return whether any of the places, in the simulation's units, is in sight."""
        return any(self.sees(np.array(places) / TILE).tolist())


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


def resample(corners: Array) -> Array:
    """Return evenly spaced points along the polyline through `corners`."""
    along = np.concatenate([[0], np.cumsum(np.hypot(*(corners[1:] - corners[:-1]).T))])
    count = min(int(along[-1] / _SEGMENT_LENGTH), _MAX_SEGMENTS) + 1
    steps = np.arange(count + 1) * (along[-1] / count)
    return np.array([np.interp(steps, along, axis) for axis in corners.T]).T


def to_pixels(view: View, points: Array) -> list[Pixel]:
    """Convert points from tiles to screen pixels."""
    pixels: list[Pixel] = (points * view.scale - (view.left, view.top)).tolist()
    return pixels
