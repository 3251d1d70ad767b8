"""The choice of which daylights take more than the usual number of directions, in a scene that has glass.

Each edge of a pane in the light adds its own rounding to a texel, so the error grows as the light's brightness times
the root of their number. The choice depends on the scene alone, so every view and the probe agree.
"""

from functools import lru_cache

import numpy as np

from bamf.lighting.contents import SceneContents
from bamf.lighting.daylight.edges import sample_directions
from bamf.lighting.daylight.points import add_white_daylight
from bamf.lighting.lights import WHITE, Daylight
from bamf.lighting.optics import Panes
from bamf.lighting.solids.collection import Solids

_MANY_PANES = 12  # in a light of full brightness
# A sun of at most this spread has the fewest directions, so from this brightness on one pane is enough. A thin beam may
# cross any part of that pane, so it counts whether or not its centre is lit.
_NARROW, _BRIGHT = 60, 0.6
_BRIGHTEST_FINE = 1.3  # A fine daylight that is brighter than this is halved, and so is one wider than the next.
_WIDEST_FINE = 90  # degrees, which keeps the count of a fine daylight's directions within a byte
_SKIN = 1e-9  # of the farthest pane's distance from the origin


def refined_daylights(scene: SceneContents) -> tuple[Daylight, ...]:
    """Return daylights that add up to the scene's, and are fine where its glass needs that."""
    return _all_refined(scene.daylights, scene.occluders, scene.glass) if scene.glass else scene.daylights


@lru_cache(maxsize=8)
def _all_refined(suns: tuple[Daylight, ...], occluders: Solids, glass: Panes) -> tuple[Daylight, ...]:
    return tuple(part for sun in suns for part in _refined(sun, occluders, glass))


def _refined(sun: Daylight, occluders: Solids, glass: Panes) -> tuple[Daylight, ...]:
    brightness = max(sun.color)
    is_bright_and_narrow = brightness >= _BRIGHT and sun.spread <= _NARROW
    if not sun.spread or not (is_bright_and_narrow or _reaches_many_panes(sun, occluders, glass)):
        return (sun,)
    if sun.spread <= _WIDEST_FINE and brightness <= _BRIGHTEST_FINE:
        return (sun._replace(is_fine=True),)
    red, green, blue = sun.color
    half = sun._replace(spread=sun.spread / 2, color=(red / 2, green / 2, blue / 2), is_fine=True)
    return half._replace(angle=sun.angle - sun.spread / 4), half._replace(angle=sun.angle + sun.spread / 4)


def _reaches_many_panes(sun: Daylight, occluders: Solids, glass: Panes) -> bool:
    """Return whether a daylight reaches many panes for its brightness, by their centres and a few directions."""
    weight = max(sun.color) * max(sun.color)
    if weight * len(glass) < _MANY_PANES:
        return False
    boxes, directions = glass.shapes.array, sample_directions(sun)[::8].copy()
    centres, light = boxes[:, :2] + boxes[:, 2:] / 2, np.zeros((len(boxes), 3))
    skin = _SKIN * float(abs(centres).max())
    add_white_daylight(occluders.bvh, occluders.shape_table(), directions, WHITE, skin, centres, light)
    return weight * int(np.count_nonzero(light[:, 0])) >= _MANY_PANES
