"""The thief's sight as a lighting scene, from which the compositor cuts the cover away."""

import math
from functools import lru_cache

from bamf.geometry import TILE
from bamf.lighting import Lamp, Scene
from bamf.lighting.optics import Mirrors
from bamf.lighting.solids.collection import Solids
from bamf.render.draw.reflections import image_of, unhidden_parts
from bamf.render.frame import RenderFrame
from bamf.render.view import View

_SIGHT_STEP = 16  # tiles


def sight_scene(frame: RenderFrame, view: View) -> Scene:
    """Return a lighting scene whose light is exactly what the thief can see.

    Sight is the shadow cast from the eye, so the scene has one point lamp there, whose even inner band covers the view.
    """
    (x, y), (left, top, width, height) = (units / TILE for units in frame.thief.eye), view.tiles
    mirrors = frame.terrain.mirrors.for_lighting
    # The way by a mirror is longer than the straight one, and a mirror off screen can show a place on screen.
    parts = unhidden_parts(mirrors, frame.sight.occluders, (x, y)).tolist() if len(mirrors) else []
    farthest = max(
        math.hypot(max(eye_x - left, left + width - eye_x), max(eye_y - top, top + height - eye_y))
        for eye_x, eye_y in [(x, y), *(image_of((x, y), part) for part in parts)]
    )
    # Growing the radius in steps keeps sight cached while only the camera moves.
    radius = 1.5 * _SIGHT_STEP * (farthest // _SIGHT_STEP + 1)
    return _lit_from(frame.sight.walls, mirrors, x, y, radius)


@lru_cache(maxsize=1)
def _lit_from(walls: Solids, mirrors: Mirrors, x: float, y: float, radius: float) -> Scene:
    return Scene(walls, [Lamp(x, y, radius, size=0, falloff="banded")], mirrors=mirrors)
