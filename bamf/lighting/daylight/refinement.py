"""The choice of which daylights take twice the usual number of directions.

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
# A sun of at most this spread has the fewest directions, so from this brightness on one pane is enough.
_NARROW, _BRIGHT = 60, 0.6
_WIDEST_FINE = 90  # degrees, which keeps the count of a fine daylight's directions within a byte
_SKIN = 1e-9  # of the farthest pane's distance from the origin


def refined_daylights(scene: SceneContents) -> tuple[Daylight, ...]:
    """Return daylights that add up to the scene's, and are fine where they shine through many panes."""
    if not scene.glass:
        return scene.daylights
    return tuple(part for sun in scene.daylights for part in _refined(sun, scene.occluders, scene.glass))


@lru_cache(maxsize=16)
def _refined(sun: Daylight, occluders: Solids, glass: Panes) -> tuple[Daylight, ...]:
    brightness = max(sun.color)
    is_bright_and_narrow = brightness >= _BRIGHT and sun.spread <= _NARROW
    weight = _MANY_PANES if is_bright_and_narrow else brightness * brightness
    if not sun.spread or weight * len(glass) < _MANY_PANES or weight * _lit_panes(sun, occluders, glass) < _MANY_PANES:
        return (sun,)
    if sun.spread <= _WIDEST_FINE:
        return (sun._replace(is_fine=True),)
    red, green, blue = sun.color
    half = sun._replace(spread=sun.spread / 2, color=(red / 2, green / 2, blue / 2), is_fine=True)
    return half._replace(angle=sun.angle - sun.spread / 4), half._replace(angle=sun.angle + sun.spread / 4)


def _lit_panes(sun: Daylight, occluders: Solids, glass: Panes) -> int:
    """Return about how many panes a daylight reaches, judging by their centres and a few of its directions."""
    boxes, directions = glass.shapes.array, sample_directions(sun)[::8].copy()
    centres, light = boxes[:, :2] + boxes[:, 2:] / 2, np.zeros((len(boxes), 3))
    skin = _SKIN * float(abs(centres).max())
    add_white_daylight(occluders.bvh, occluders.shape_table(), directions, WHITE, skin, centres, light)
    return int(np.count_nonzero(light[:, 0]))
