"""Shapes that walls cut short: cones of sight and rings of noise."""

import numpy as np

from bamf.geometry import TILE, Point
from bamf.lighting.jit import Floats
from bamf.render.moment import Moment
from bamf.render.view import Pixel, View
from bamf.sim.events import Noise

_MOST_ARCS, _MOST_ON_AN_EDGE = 24, 400
_CROWDED, _EDGE_STEP = 7, 0.3  # tiles


class Fan:
    """Rays from one point, and how far each goes in tiles before it meets a wall."""

    def __init__(self, moment: Moment, origin: Point, direction: float, width: float, reach: int) -> None:
        angles = np.radians(direction + np.linspace(-width / 2, width / 2, max(round(width / 2.5), 4) + 1))
        self.origin, self.reach = (origin[0] / TILE, origin[1] / TILE), reach / TILE
        self.ways = np.stack([np.sin(angles), np.cos(angles)], axis=1)
        self.lengths = moment.stage.probe.free_lengths(moment.terrain.shades, *self.origin, self.ways, self.reach)


class Cone(Fan):
    def dots(self, spacing: float) -> Floats:
        """Points in tiles: along both edges, and on arcs that far apart wherever the rays reach them."""
        radii = np.arange(self.reach, spacing / 2, -max(spacing, self.reach / _MOST_ARCS))
        # Near the origin the rays crowd together, so only some get a point.
        every = np.ceil(_CROWDED / radii)[:, None]
        arc, ray = np.nonzero((radii[:, None] <= self.lengths) & (np.arange(len(self.lengths)) % every == 0))
        step = max(_EDGE_STEP, self.reach / _MOST_ON_AN_EDGE)
        edges = [self.ways[side] * np.arange(0, self.lengths[side], step)[:, None] for side in (0, -1)]
        dots: Floats = np.concatenate([self.ways[ray] * radii[arc, None], *edges]) + self.origin
        return dots


class Earshot(Fan):
    """Where a noise is heard."""

    def __init__(self, moment: Moment, noise: Noise) -> None:
        super().__init__(moment, noise.place, 0, 360, noise.radius)
        self.lengths = np.maximum(self.lengths, self.reach / 2 if noise.muffled else self.reach)

    def ring(self, view: View, share: float = 1) -> list[Pixel]:
        return on_screen(view, self.ways * np.minimum(self.lengths, self.reach * share)[:, None] + self.origin)


def in_sight(moment: Moment, points: Floats) -> Floats:
    """Those of some points in tiles that the thief can see."""
    x, y = (units / TILE for units in moment.thief.eye)
    seen: Floats = points[moment.stage.probe.free_lengths(moment.terrain.shades, x, y, points - (x, y), 1) == 1]
    return seen


def on_screen(view: View, points: Floats) -> list[Pixel]:
    pixels: list[Pixel] = (points * view.scale - (view.left, view.top)).tolist()
    return pixels
