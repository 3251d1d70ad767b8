"""Reads the light at a few points without a buffer, by the CPU back end's own arithmetic."""

import math
from collections.abc import Sequence

import numpy as np

from bamf.lighting.bvh import first_hit
from bamf.lighting.daylight.edges import directions
from bamf.lighting.jit import Floats, Ints, Records, Singles, kernel
from bamf.lighting.lamps.shading import ALL_DARK, choose, choose_all, in_emitter_space, light_block
from bamf.lighting.lamps.shadows import SEAL, ShadowFinder
from bamf.lighting.lamps.spans import LIGHT, Block, work_array
from bamf.lighting.scene import Scene, Solids


class Probe:
    """Gives the same bits on every machine. `texel` is the size of a texel in the buffer that it should match."""

    def __init__(self, texel: float) -> None:
        self._seal = SEAL * texel
        self._finder = ShadowFinder()

    def light_at(self, scene: Scene, points: Sequence[tuple[float, float]]) -> Floats:
        """The red, green and blue light at each point, from 0 to 1."""
        places = np.array(points, np.float64)
        light: Floats = np.tile(scene.ambient, (len(places), 1))
        (left, top), (right, bottom) = places.min(axis=0).tolist(), places.max(axis=0).tolist()
        shadows = self._finder.find(scene, (left, top, right, bottom), self._seal)
        most = shadows.most_casters()
        _add_lamps(*shadows, places, np.empty((most, 2), np.int64), work_array(most), light)
        for sun in scene.daylights:
            _add_daylight(scene.solids.bvh, directions(sun), sun.color, self._seal, places, light)
        return light.clip(max=1)

    def cast_rays(self, solids: Solids, x: float, y: float, ways: Floats, limit: float) -> Floats:
        """How far each ray from (x, y) goes, up to `limit`, before it meets a solid."""
        lengths = np.empty(len(ways))
        _cast_rays(solids.bvh, float(x), float(y), ways, float(limit), self._seal, lengths)
        return lengths


@kernel
def _add_lamps(
    lamps: Records, emitters: Records, casters: Records, places: Floats, chosen: Ints, work: Singles, light: Floats
) -> None:
    for point in range(len(places)):
        block = Block(places[point, 0], places[point, 1], 0.0, 0.0)
        for index in range(len(emitters)):
            emitter = emitters[index]
            lamp, count = lamps[emitter.lamp], choose_all(emitter, chosen)
            count = choose(casters, chosen, count, in_emitter_space(emitter, block), 1, 1, chosen)
            if count != ALL_DARK:
                light_block(lamp, emitter, casters, chosen, count, block, work)
                for channel, strength in enumerate((lamp.red, lamp.green, lamp.blue)):
                    light[point, channel] += work[LIGHT, 0] * strength * emitter.weight


@kernel
def _add_daylight(
    bvh: Records, ways: Floats, color: tuple[float, float, float], seal: float, places: Floats, light: Floats
) -> None:
    for point in range(len(places)):
        x, y, clear = places[point, 0], places[point, 1], 0
        for way in range(len(ways)):
            clear += first_hit(bvh, x, y, -ways[way, 0], -ways[way, 1], math.inf, seal) == math.inf
        for channel in range(3):
            light[point, channel] += color[channel] * clear / len(ways)


@kernel
def _cast_rays(bvh: Records, x: float, y: float, ways: Floats, limit: float, seal: float, lengths: Floats) -> None:
    for way in range(len(ways)):
        lengths[way] = first_hit(bvh, x, y, ways[way, 0], ways[way, 1], limit, seal)
