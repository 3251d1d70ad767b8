"""The sun and sky on patches, read as the probe reads them, with each ray weighted by the cosine of its angle."""

from copy import copy

import numpy as np

from bamf.lighting.bounce.layout import DAYLIGHT, SECTORS, Scale, Tables
from bamf.lighting.contents import SceneContents
from bamf.lighting.daylight.edges import sample_directions
from bamf.lighting.daylight.points import add_daylight
from bamf.lighting.jit import Floats, Ints, kernel
from bamf.lighting.lights import Daylight

# A sun of at most this many degrees is read with one ray from each of this many points along a patch. The rays'
# directions are shuffled by this stride.
_NARROW_SUN, _SUN_RAYS, _STRIDE = 16, 8, 3


def update_daylight(tables: Tables, scale: Scale, scene: SceneContents, patches: Ints, version: int) -> None:
    """Set the DAYLIGHT of those patches that do not have this version of it. In daylight, each must have its links."""
    stale = patches[tables.sites["daylight_version"][patches] != version]
    light, one_sun = np.zeros((len(stale), 3)), copy(scene)
    for sun in scene.daylights if len(stale) else ():
        is_open = _sectors_towards(sun) & ~tables.sites["closed"][stale, -1] != 0
        some = np.flatnonzero(is_open | bool(scene.mirrors and sun.is_reflected))
        (middles, normals, lengths), found = np.empty((3, len(some), 2)), np.zeros((len(some), 3))
        _describe(tables, stale[some], middles, normals, lengths)
        for part, along in _rays_of(sun) if len(some) else ():
            one_sun.daylights = (part,)
            add_daylight(one_sun, scale.skin, middles + along * lengths, found, normals)
        light[some] += found
    tables.colors[DAYLIGHT, stale, :3] = light
    tables.sites["daylight_version"][stale] = version


def _sectors_towards(sun: Daylight) -> np.int64:
    """Return a bit for each of the sectors in which a daylight lies, and one more on each side."""
    x, y = -sample_directions(sun).T
    ratios = y / (abs(x) + abs(y))
    sectors = (np.where(x >= 0, ratios + 1, 3 - ratios) * (SECTORS // 4)).astype(np.int64)
    return np.int64(np.bitwise_or.reduce(1 << (sectors[:, None] + (-1, 0, 1)) % SECTORS, axis=None))


def _rays_of(sun: Daylight) -> list[tuple[Daylight, float]]:
    """Return lights that add up to a daylight, each with where along a patch to read it, from -1/2 to 1/2."""
    if sun.spread > _NARROW_SUN:
        return [(sun, 0.0)]
    red, green, blue = (channel / _SUN_RAYS for channel in sun.color)
    places = [(index + 0.5) / _SUN_RAYS - 0.5 for index in range(_SUN_RAYS)]
    angles = [sun.angle + sun.spread * places[index * _STRIDE % _SUN_RAYS] for index in range(_SUN_RAYS)]
    return [
        (Daylight(angle, 0.0, (red, green, blue), sun.is_reflected), along)
        for angle, along in zip(angles, places, strict=True)
    ]


@kernel
def _describe(tables: Tables, patches: Ints, middles: Floats, normals: Floats, lengths: Floats) -> None:
    """Write each patch's site, its normal, and the vector from one end to the other."""
    for index in range(len(patches)):
        site, patch = tables.sites[patches[index]], tables.patches[patches[index]]
        middles[index, 0], middles[index, 1] = site.x, site.y
        normals[index, 0], normals[index, 1] = site.normal_x, site.normal_y
        lengths[index, 0], lengths[index, 1] = patch.q_x - patch.p_x, patch.q_y - patch.p_y
