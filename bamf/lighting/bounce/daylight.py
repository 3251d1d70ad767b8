"""The sun and sky on patches, read as the probe reads them, with each ray weighted by the cosine of its angle."""

from copy import copy

import numpy as np

from bamf.lighting.bounce.layout import DAYLIGHT, READ_WITHIN, SECTORS, Scale, Tables
from bamf.lighting.contents import SceneContents
from bamf.lighting.daylight.edges import sample_directions
from bamf.lighting.daylight.points import add_daylight
from bamf.lighting.jit import Floats, Ints, kernel
from bamf.lighting.lights import Daylight

# A sun of at most this many degrees is read along its two outermost rays, at these places along a patch. Where those
# differ it is read along each of several rays, from places that take them in this order, this many times over.
_NARROW_SUN, _PLACES = 16, np.array([-1, -1 / 3, 1 / 3, 1]) * READ_WITHIN
_ORDER, _REPEATS = (3, 6, 1, 4, 7, 2, 5, 0), 7


def update_daylight(tables: Tables, scale: Scale, scene: SceneContents, patches: Ints, version: int) -> None:
    """Set the DAYLIGHT of those patches that do not have this version of it. In daylight, each must have its links."""
    stale = patches[tables.sites["daylight_version"][patches] != version]
    light = np.zeros((len(stale), 3))
    for sun in scene.daylights if len(stale) else ():
        is_open = _sectors_towards(sun) & ~tables.sites["closed"][stale, -1] != 0
        some = np.flatnonzero(is_open | bool(scene.mirrors and sun.is_reflected))
        if len(some):
            vectors = np.empty((3, len(some), 2))
            _describe(tables, stale[some], vectors)
            light[some] += _light_of(sun, copy(scene), scale, vectors)
    tables.colors[DAYLIGHT, stale, :3] = light
    tables.sites["daylight_version"][stale] = version


def _light_of(sun: Daylight, scene: SceneContents, scale: Scale, vectors: Floats) -> Floats:
    """Return the mean light of one daylight on each patch. The scene's own daylights are overwritten."""

    def read(light: Daylight, vectors: Floats, places: Floats) -> Floats:
        (middles, normals, lengths), scene.daylights = np.tile(vectors, (1, len(places), 1)).copy(), (light,)
        points, found = middles + places.repeat(vectors.shape[1])[:, None] * lengths, np.zeros((len(middles), 3))
        add_daylight(scene, scale.skin, points, found, normals)
        return found.reshape(len(places), -1, 3)

    def ray(share: float) -> Daylight:
        return sun._replace(angle=sun.angle + sun.spread * share, spread=0.0)

    if sun.spread > _NARROW_SUN:
        return _mean(read(sun, vectors, np.zeros(1)))
    outermost = np.concatenate([read(ray(share), vectors, _PLACES) for share in (-0.5, 0.5)])
    light, is_uneven = _mean(outermost), (2 * outermost.min(axis=0) < outermost.max(axis=0)).any(axis=1)
    if is_uneven.any():
        count, uneven = _REPEATS * len(_ORDER), vectors[:, is_uneven]
        places = ((np.arange(count) + 0.5) / count - 0.5).clip(-READ_WITHIN, READ_WITHIN).reshape(_REPEATS, -1)
        rays = [ray((index + 0.5) / len(_ORDER) - 0.5) for index in _ORDER]
        light[is_uneven] = _mean(np.concatenate([read(each, uneven, places[:, i]) for i, each in enumerate(rays)]))
    return light


def _mean(arrays: Floats) -> Floats:
    """Return the mean along the first axis, adding in order. Numpy's order depends on the shape."""
    return np.asarray(sum(arrays) / len(arrays))


def _sectors_towards(sun: Daylight) -> np.int64:
    """Return a bit for each of the sectors in which a daylight lies, and one more on each side."""
    x, y = -sample_directions(sun).T
    ratios = y / (abs(x) + abs(y))
    sectors = (np.where(x >= 0, ratios + 1, 3 - ratios) * (SECTORS // 4)).astype(np.int64)
    return np.int64(np.bitwise_or.reduce(1 << (sectors[:, None] + (-1, 0, 1)) % SECTORS, axis=None))


@kernel
def _describe(tables: Tables, patches: Ints, vectors: Floats) -> None:
    """Write each patch's site, its normal, and the vector from one end to the other."""
    middles, normals, lengths = vectors[0], vectors[1], vectors[2]
    for index in range(len(patches)):
        site = tables.sites[patches[index]]
        patch = tables.patches[site.patch]
        middles[index, 0], middles[index, 1] = site.x, site.y
        normals[index, 0], normals[index, 1] = site.normal_x, site.normal_y
        lengths[index, 0], lengths[index, 1] = patch.q_x - patch.p_x, patch.q_y - patch.p_y
