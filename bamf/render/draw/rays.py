"""Shapes that walls cut short: cones of sight, rings of noise, and what the thief can see."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Point
from bamf.render.draw.brush import Array
from bamf.render.frame import RenderFrame
from bamf.render.view import Pixel, View
from bamf.sim import tuning
from bamf.sim.events import Noise

# Lines are cut into pieces about this long, so that each can be shown or hidden by itself.
_PIECE, _MOST_PIECES = 0.3, 400


class Fan:
    """Rays from one point, and how far each goes in tiles before it meets a wall."""

    def __init__(
        self, frame: RenderFrame, origin: Point, direction: float, width: float, reach: int, spacing: float = 2.5
    ) -> None:
        angles = np.radians(direction + _spread(width, spacing))
        self.origin, self.reach = in_tiles(origin), reach / TILE
        self.ways = np.array([np.sin(angles), np.cos(angles)]).T.copy()
        self.lengths = frame.runtime.probe.cast_rays(frame.terrain.occluders, *self.origin, self.ways, self.reach)


class Earshot(Fan):
    """Where a noise is heard."""

    def __init__(self, frame: RenderFrame, noise: Noise) -> None:
        super().__init__(frame, noise.place, 0, 360, noise.radius)
        self.lengths = np.maximum(self.lengths, self.reach / tuning.WALL_MUFFLING if noise.muffled else self.reach)

    def ring(self, share: float = 1) -> Array:
        points: Array = self.ways * np.minimum(self.lengths, self.reach * share)[:, None] + self.origin
        return points


class Visibility:
    """What the overlay may show: what the thief can see or, with `reveal`, everything."""

    def __init__(self, frame: RenderFrame, reveal: bool = False) -> None:
        self._frame, self._reveal, self._eye = frame, reveal, in_tiles(frame.thief.eye)
        self.thief = in_tiles(frame.thief.centre)

    def of(self, points: Array) -> NDArray[np.bool_]:
        """Whether each point in tiles is seen. The last axis holds x and y."""
        if self._reveal:
            return np.ones(points.shape[:-1], np.bool_)
        ways, frame = np.ascontiguousarray((points - self._eye).reshape(-1, 2)), self._frame
        lengths = frame.runtime.probe.cast_rays(frame.terrain.occluders, *self._eye, ways, 1)
        seen: NDArray[np.bool_] = lengths.reshape(points.shape[:-1]) == 1
        return seen


@lru_cache(maxsize=64)
def _spread(width: float, spacing: float) -> Array:
    return np.linspace(-width / 2, width / 2, max(round(width / spacing / 2), 2) * 2 + 1)


def in_tiles(point: Point) -> tuple[float, float]:
    return point[0] / TILE, point[1] / TILE


def pieces(corners: Array) -> Array:
    """Evenly spaced points along a line with those corners."""
    along = np.concatenate([[0], np.cumsum(np.hypot(*(corners[1:] - corners[:-1]).T))])
    count = min(int(along[-1] / _PIECE), _MOST_PIECES) + 1
    steps = np.arange(count + 1) * (along[-1] / count)
    return np.array([np.interp(steps, along, axis) for axis in corners.T]).T


def on_screen(view: View, points: Array) -> list[Pixel]:
    pixels: list[Pixel] = (points * view.scale - (view.left, view.top)).tolist()
    return pixels
