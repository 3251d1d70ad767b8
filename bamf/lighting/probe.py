"""The light probe, which reads the light at a few points and casts rays, with no renderer or buffer."""

import math
from collections.abc import Sequence

import numpy as np

from bamf.lighting.bounce_cache import BounceCache
from bamf.lighting.contents import SceneContents
from bamf.lighting.daylight.points import add_daylight
from bamf.lighting.daylight.refinement import refined_daylights
from bamf.lighting.grid import SKIN
from bamf.lighting.jit import Floats, Records, Singles, kernel
from bamf.lighting.lamps.culling import Selection
from bamf.lighting.lamps.emitters import Bounds
from bamf.lighting.lamps.shading import shade_point
from bamf.lighting.lamps.shadows import ShadowFinder, Shadows
from bamf.lighting.lamps.spans import work_array
from bamf.lighting.lights import Color
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.fans import cast_rays

# A scene of small units is read as if it were this many texels across.
_TEXELS_ACROSS = 256
# No length or position may be more texels than this, or rounding would swallow the skin.
_MAX_TEXELS = 1e11


class Probe:
    """A probe uses the CPU back end's own shading, and gives the same bits on every machine.

    `texel` is the size in world units of a texel in the buffer that the probe should match.
    """

    def __init__(self, texel: float) -> None:
        self._skin = SKIN * texel
        self._finder = ShadowFinder()
        self._selection, self._work = Selection.for_casters(0), work_array(0)
        self.bounce_cache = BounceCache()  # It may be replaced with a renderer's, on the same thread.

    @classmethod
    def for_scene(cls, scene: SceneContents) -> "Probe":
        """Return a probe that matches a buffer of one unit to a texel, or a finer one for a scene of small units."""
        boxes, lamps = scene.occluders.array, scene.lamps
        # Either a lamp's reach or a solid such as the ground may be far larger than the scene, so the lesser counts.
        across = min(filter(None, (boxes[:, 2:].max(initial=0), lamps["radius"].max(initial=0))), default=math.inf)
        farthest = max(abs(numbers).max(initial=0) for numbers in (boxes, lamps["x"], lamps["y"], lamps["radius"]))
        return cls(float(min(max(across / _TEXELS_ACROSS, farthest / _MAX_TEXELS), 1)))

    def light_at(self, scene: SceneContents, points: Sequence[tuple[float, float]] | Floats) -> Floats:
        """Return the red, green and blue light at each point, from 0 to 1."""
        positions = np.array(points, np.float64)
        return self.with_bounce(scene, positions, self.direct_light_at(scene, positions))

    def direct_light_at(self, scene: SceneContents, positions: Floats) -> Floats:
        """Return the light at each point, leaving out what has bounced."""
        light = np.empty((len(positions), 3))
        shadows = self._finder.find(scene, _start_with_ambient(positions, scene.ambient, light), self._skin)
        if (max_casters := shadows.max_casters()) >= len(self._selection.in_patch):
            self._selection, self._work = Selection.for_casters(max_casters), work_array(max_casters)
        _add_lamps(shadows, shadows.shape_casters, positions, self._selection, self._work, light)
        if scene.daylights:
            add_daylight(scene, self._skin, positions, light, daylights=refined_daylights(scene))
        return np.minimum(light, 1.0, out=light)

    def with_bounce(self, scene: SceneContents, positions: Floats, direct: Floats) -> Floats:
        """Return some direct light, from 0 to 1, with the scene's bounced light at those points."""
        if not scene.bounce:
            return direct
        rest = 1.0 - direct
        return direct + rest * rest * self.bounce_cache.field_for(scene.bounce.reach).fill_at(scene, positions)

    def cast_rays(self, solids: Solids, x: float, y: float, directions: Floats, limit: float) -> Floats:
        """Return each ray's length from (x, y) to the first solid, in multiples of its direction, or else `limit`."""
        return cast_rays(solids, x, y, directions, limit, self._skin)


@kernel
def _start_with_ambient(positions: Floats, ambient: Color, light: Floats) -> Bounds:
    """Set the light at each point to the ambient, and return the box round the points."""
    left, top, right, bottom = math.inf, math.inf, -math.inf, -math.inf
    for point in range(len(positions)):
        light[point, 0], light[point, 1], light[point, 2] = ambient
        x, y = positions[point, 0], positions[point, 1]
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    return left, top, right, bottom


@kernel
def _add_lamps(
    shadows: Shadows,
    shape_casters: Records | None,
    positions: Floats,
    selection: Selection,
    work: Singles,
    light: Floats,
) -> None:
    """Add every emitter's light to each point."""
    for point in range(len(positions)):
        x, y = positions[point, 0], positions[point, 1]
        for index in range(len(shadows.emitters)):
            color = shade_point(shadows.emitters[index], shadows, shape_casters, x, y, selection, work)
            for channel in range(3):
                light[point, channel] += color[channel]
