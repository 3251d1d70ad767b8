"""This module reads the light at many points in each frame, at a small part of the cost of probing them all."""

import numpy as np

from bamf.geometry import TILE
from bamf.lighting import Scene
from bamf.lighting.bounce_cache import BounceCache
from bamf.lighting.contents import lamps_alone
from bamf.lighting.probe import Probe
from bamf.render.draw.brush import Array
from bamf.render.draw.rays import in_tiles
from bamf.render.frame import RenderFrame
from bamf.sim import tuning
from bamf.sim.light import scene_of

# A body is narrow and tall, and its light is averaged from head to feet. So the cells are narrow too.
_CELLS_PER_TILE = np.array([2, 1])
_SLOTS = 1 << 16
_ROW_STRIDE = (1 << 20) + 331  # A cell's key is unique, and the cells of one screen fall in different slots.
_NO_CELL = np.iinfo(np.int64).min


class LightGrid:
    """Keeps the fixed light of each cell that has been asked about, until a door or a lamp changes it.

    Torches, searchlights, carried lights and bounced light are read afresh.
    """

    def __init__(self) -> None:
        self._probe = Probe(tuning.LIGHT_TEXEL)
        self._fixed: Scene | None = None
        self._keys, self._lights = np.full(_SLOTS, _NO_CELL), np.zeros((_SLOTS, 3), np.float32)

    def share_bounce(self, cache: BounceCache) -> None:
        """Read bounced light from a cache that mostly holds it already, such as the screen's."""
        self._probe.bounce_cache = cache

    def read(self, frame: RenderFrame, points: Array) -> Array:
        """Return the brightest channel near each point, in thousandths of full. The points are in tiles.

        A light that the thief carries would go with him, so it adds to every point what it puts on him now.
        """
        if not len(points):
            return np.zeros(0)
        fixed, whole = frame.runtime.fixed_scene(frame.state), scene_of(frame.runtime, frame.state)
        points = np.ascontiguousarray(points)
        light = self._fixed_light(fixed, points)
        thief, carried, others = frame.state.thief, list[int](), list[int]()
        centre = in_tiles(thief.centre)
        for index, lamp in enumerate(whole.lights[len(fixed.lights) :], len(fixed.lamps)):
            (carried if lamp[:2] == centre else others).append(index)
        if carried:
            body = [(centre[0], (thief.box.top + thief.height * share / 100) / TILE) for share in tuning.LIGHT_READ_AT]
            light += self._probe.direct_light_at(lamps_alone(whole, np.array(carried)), np.array(body)).mean(axis=0)
        if others:
            light += self._probe.direct_light_at(lamps_alone(whole, np.array(others)), points)
        brightest: Array = 1000 * self._probe.with_bounce(whole, points, np.minimum(light, 1.0)).max(axis=1)
        return brightest

    def _fixed_light(self, scene: Scene, points: Array) -> Array:
        if scene is not self._fixed:
            self._fixed = scene
            self._keys.fill(_NO_CELL)
        cells = np.floor(points * _CELLS_PER_TILE).astype(np.int64)
        keys = cells[:, 0] + _ROW_STRIDE * cells[:, 1]
        slots = keys % _SLOTS
        light: Array = self._lights[slots].astype(np.float64)
        if (is_new := self._keys[slots] != keys).any():
            _, firsts, copies = np.unique(keys[is_new], return_index=True, return_inverse=True)
            centres = (cells[is_new][firsts] + 0.5) / _CELLS_PER_TILE
            light[is_new] = self._probe.direct_light_at(scene, centres)[copies]
            self._keys[slots], self._lights[slots] = keys, light
        return light
