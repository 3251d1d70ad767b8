"""The thief's sight as a lighting scene, from which the compositor cuts the cover away."""

import math
from functools import lru_cache

from bamf.geometry import TILE
from bamf.lighting import Lamp, Scene
from bamf.lighting.solids.collection import Solids
from bamf.render.frame import RenderFrame
from bamf.render.view import View

_SIGHT_STEP = 16  # tiles


def sight_scene(frame: RenderFrame, view: View) -> Scene:
    """Return a lighting scene whose light is exactly what the thief can see.

    Sight is the shadow cast from the eye, so the scene has one point lamp there, whose even inner band covers the view.
    """
    (x, y), (left, top, width, height) = (units / TILE for units in frame.thief.eye), view.tiles
    farthest = math.hypot(max(x - left, left + width - x), max(y - top, top + height - y))
    # Growing the radius in steps keeps sight cached while only the camera moves.
    radius = 1.5 * _SIGHT_STEP * (farthest // _SIGHT_STEP + 1)
    return _lit_from(frame.sight.occluders, x, y, radius)


@lru_cache(maxsize=1)
def _lit_from(occluders: Solids, x: float, y: float, radius: float) -> Scene:
    return Scene(occluders, [Lamp(x, y, radius, size=0, falloff="banded")])
