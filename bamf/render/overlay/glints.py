"""A glint marks the stretch of a mirror in which the thief sees something that he cannot see straight."""

import numpy as np

from bamf.geometry import Point
from bamf.lighting.optics import Mirrors
from bamf.lighting.solids.collection import Solids
from bamf.render.draw.brush import HAIRLINE, Array, Brush
from bamf.render.draw.rays import in_tiles
from bamf.render.draw.reflections import mirrors_in_sight, unhidden_parts
from bamf.render.frame import RenderFrame
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache

_COLOR = 214, 240, 255
_FARTHEST = 100.0  # how far a reflected line is followed, in tiles
_SHARES = np.array([0.3, 0.65, 0.98])[:, None, None]  # where along a reflected line it is tested for being hidden
_SHIMMER_SPEED, _SHIMMER_PER_TILE = 2.2, 1.3  # radians


def draw_glints(brush: Brush, frame: RenderFrame, seconds: float) -> None:
    """Draw a pale shimmer along each mirror that is in use. `seconds` is the clock that moves it."""
    mirrors, sight = frame.terrain.mirrors.for_lighting, frame.sight
    has_mirrors = len(mirrors) and len(unhidden_parts(mirrors, sight.occluders, in_tiles(sight.eye)))
    if has_mirrors and len(pieces := _pieces_in_use(frame.runtime, mirrors, sight.occluders, sight.eye)):
        shimmer = 0.7 + 0.3 * np.sin(_SHIMMER_PER_TILE * (pieces @ (1, 0.4)) - _SHIMMER_SPEED * seconds)
        brush.line(_COLOR, pieces, 0.3, 0.4 * shimmer, softness=1)
        brush.line(_COLOR, pieces, 1.6 * HAIRLINE, shimmer)


@runtime_cache(maxsize=1)
def _pieces_in_use(runtime: LevelRuntime, mirrors: Mirrors, occluders: Solids, eye: Point) -> Array:
    """Return the two ends of each piece of mirror that is in sight and shows somewhere that otherwise is not."""
    origin = in_tiles(eye)
    pieces, legs = mirrors_in_sight(runtime, mirrors, occluders, origin)
    shown = legs.bends + _SHARES * np.minimum(legs.clear, _FARTHEST)[:, None] * legs.directions
    lengths = runtime.probe.cast_rays(occluders, *origin, shown.reshape(-1, 2) - origin, 1)
    in_use: Array = pieces[(lengths.reshape(shown.shape[:2]) < 1).any(axis=0)]
    return in_use
