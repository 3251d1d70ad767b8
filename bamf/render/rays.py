"""Shapes that walls cut short: cones of sight and rings of noise."""

import numpy as np

from bamf.geometry import TILE, Point
from bamf.lighting.jit import Floats
from bamf.render.moment import Moment
from bamf.render.view import Pixel, View

_MOST_ARCS = 24
_CROWDED = 7  # tiles


class Fan:
    """Rays from one point, and how far each goes in tiles before it meets a wall."""

    def __init__(self, moment: Moment, origin: Point, direction: float, width: float, reach: int) -> None:
        angles = np.radians(direction + np.linspace(-width / 2, width / 2, max(round(width / 2.5), 8) + 1))
        self._origin, self._ways, self.reach = origin, np.stack([np.sin(angles), np.cos(angles)], axis=1), reach / TILE
        x, y = origin[0] / TILE, origin[1] / TILE
        self.lengths = moment.stage.probe.free_lengths(moment.terrain.shades, x, y, self._ways, self.reach)

    def tips(self, view: View, lengths: Floats) -> list[Pixel]:
        tips: list[Pixel] = (self._ways * lengths[:, None] * view.scale + view.pixel(self._origin)).tolist()
        return tips

    def arcs(self, view: View, spacing: float) -> list[Pixel]:
        """Points on arcs that are `spacing` tiles apart, inward from its reach, wherever the rays get that far."""
        radii = np.arange(self.reach, spacing / 2, -max(spacing, self.reach / _MOST_ARCS))
        # Near the origin the rays crowd together, so only some get a point.
        every = np.ceil(_CROWDED / radii)[:, None]
        arc, ray = np.nonzero((radii[:, None] <= self.lengths) & (np.arange(len(self.lengths)) % every == 0))
        points: list[Pixel] = (self._ways[ray] * radii[arc, None] * view.scale + view.pixel(self._origin)).tolist()
        return points


class Earshot(Fan):
    """Where a noise is heard: as far as it carries in the open, and half as far through walls."""

    def __init__(self, moment: Moment, place: Point, radius: int) -> None:
        super().__init__(moment, place, 0, 360, radius)
        self.lengths = np.maximum(self.lengths, self.reach / 2)

    def ring(self, view: View, share: float = 1) -> list[Pixel]:
        return self.tips(view, np.minimum(self.lengths, self.reach * share))
