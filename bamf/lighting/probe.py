"""The light probe, which reads the light at a few points and casts rays, with no renderer or buffer."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from bamf.lighting.contents import SceneContents
from bamf.lighting.daylight.points import add_daylight
from bamf.lighting.daylight.refinement import refined_daylights
from bamf.lighting.grid import SKIN
from bamf.lighting.jit import Floats, Records, Singles, kernel
from bamf.lighting.lamps.culling import Selection
from bamf.lighting.lamps.shading import shade_point
from bamf.lighting.lamps.shadows import ShadowFinder, Shadows
from bamf.lighting.lamps.spans import work_array
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.fans import cast_rays

if TYPE_CHECKING:
    from bamf.lighting.bounce.field import BounceField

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
        self._field: BounceField | None = None

    @classmethod
    def for_scene(cls, scene: SceneContents) -> "Probe":
        """Return a probe that matches a buffer of one unit to a texel, or a finer one for a scene of small units."""
        boxes, lamps = scene.occluders.array, scene.lamps
        # Either a lamp's reach or a solid such as the ground may be far larger than the scene, so the lesser counts.
        across = min(filter(None, (boxes[:, 2:].max(initial=0), lamps["radius"].max(initial=0))), default=math.inf)
        farthest = max(abs(numbers).max(initial=0) for numbers in (boxes, lamps["x"], lamps["y"], lamps["radius"]))
        return cls(float(min(max(across / _TEXELS_ACROSS, farthest / _MAX_TEXELS), 1)))

    def light_at(
        self,
        scene: SceneContents,
        points: Sequence[tuple[float, float]] | Floats,
        bounced_in: SceneContents | None = None,
    ) -> Floats:
        """Return the red, green and blue light at each point, from 0 to 1.

        With `bounced_in`, the bounced light is that of another scene.
        """
        positions = np.array(points, np.float64)
        return self.with_bounce(bounced_in or scene, positions, self.direct_light_at(scene, positions))

    def direct_light_at(self, scene: SceneContents, positions: Floats) -> Floats:
        """Return the light at each point, leaving out what has bounced."""
        light: Floats = np.tile(scene.ambient, (len(positions), 1))
        (left, top), (right, bottom) = positions.min(axis=0).tolist(), positions.max(axis=0).tolist()
        shadows = self._finder.find(scene, (left, top, right, bottom), self._skin)
        max_casters = shadows.max_casters()
        selection, work = Selection.for_casters(max_casters), work_array(max_casters)
        _add_lamps(shadows, shadows.shape_casters, positions, selection, work, light)
        add_daylight(scene, self._skin, positions, light, daylights=refined_daylights(scene))
        return light.clip(max=1)

    def with_bounce(self, scene: SceneContents, positions: Floats, direct: Floats) -> Floats:
        """Return some direct light, from 0 to 1, with the scene's bounced light at those points."""
        if not scene.bounce:
            return direct
        return direct + (1 - direct) * (1 - direct) * self._field_for(scene.bounce.reach).fill_at(scene, positions)

    def _field_for(self, reach: float) -> "BounceField":
        if not self._field or self._field.scale.reach != reach:
            from bamf.lighting.bounce.field import BounceField  # Most programs need none of this.

            self._field = BounceField(reach)
        return self._field

    def cast_rays(self, solids: Solids, x: float, y: float, directions: Floats, limit: float) -> Floats:
        """Return each ray's length from (x, y) to the first solid, in multiples of its direction, or else `limit`."""
        return cast_rays(solids, x, y, directions, limit, self._skin)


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
