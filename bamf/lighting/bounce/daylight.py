"""The sun and sky on patches, read as the probe reads them, with each ray weighted by the cosine of its angle."""

import math
from functools import lru_cache

import numpy as np

from bamf.lighting.bounce.envelope import sectors_of_box
from bamf.lighting.bounce.layout import READ_WITHIN, SECTORS, SKYLIGHT, Scale, Tables, Workers
from bamf.lighting.bounce.patches import Box
from bamf.lighting.contents import SceneContents
from bamf.lighting.daylight.edges import sample_directions
from bamf.lighting.daylight.points import add_daylight
from bamf.lighting.jit import Floats, Ints, kernel
from bamf.lighting.lights import Daylight

# A sun of at most this many degrees is read along its two outermost rays, at these places along a patch. Where those
# differ it is read along each of several rays, from places that take them in this order, this many times over.
_NARROW_SUN, _PLACES = 16, np.array([-1, -1 / 3, 1 / 3, 1]) * READ_WITHIN
_ORDER, _REPEATS = (3, 6, 1, 4, 7, 2, 5, 0), 7
_FEW_PATCHES = 48  # These are lit sooner than another thread could help.
_EVERYWHERE = -math.inf, -math.inf, math.inf, math.inf
_CHANGES_KEPT = 64  # A patch that has missed more changes than this is lit afresh.


def has_wide_daylight(scene: SceneContents) -> bool:
    """Return whether patches need their links for their light, since only those open to a wide daylight read it."""
    return any(sun.spread > _NARROW_SUN for sun in scene.daylights)


class DaylightLayer:
    """The keeper of the SUNLIGHT of patches, which comes from narrow daylights, or of their SKYLIGHT."""

    def __init__(self, layer: int, workers: Workers) -> None:
        self._layer, self._workers, self._version = layer, workers, 0
        self._changes = np.empty((0, 4))  # a box round each change since the last that was everywhere, latest first
        self._suns: list[Daylight] = []

    def set_scene(self, scene: SceneContents, last: SceneContents | None, has_same_surfaces: bool) -> bool:
        """Take the next scene, and return whether its light may differ from the last one's."""
        suns = [sun for sun in scene.daylights if (sun.spread > _NARROW_SUN) == (self._layer == SKYLIGHT)]
        if suns == self._suns and (has_same_surfaces or not suns):
            return False
        is_reflected = scene.mirrors and any(sun.is_reflected for sun in suns)
        change = _changed_box(last, scene) if last and suns == self._suns and not is_reflected else _EVERYWHERE
        self._changes = np.vstack([change, self._changes])[: 0 if change is _EVERYWHERE else _CHANGES_KEPT]
        self._suns, self._version = suns, self._version + 1
        return True

    def update(self, tables: Tables, scale: Scale, scene: SceneContents, patches: Ints) -> None:
        """Bring the light on some patches up to date."""
        if not self._version:  # There has never been any.
            return
        sectors, stale = _sectors_towards(tuple(self._suns)), np.empty_like(patches)
        stale = stale[: _find_stale(tables, scale, self._layer, self._version, self._changes, sectors, patches, stale)]
        tables.colors[self._layer, stale] = 0
        if self._layer == SKYLIGHT and not (scene.mirrors and any(sun.is_reflected for sun in self._suns)):
            stale = stale[tables.patch_sites["open_to_sky"][stale] != 0]
        if not len(stale) or not self._suns:
            return

        def light(some: Ints) -> None:
            vectors = np.empty((3, len(some), 2))
            _describe(tables, some, vectors)
            tables.colors[self._layer, some, :3] = sum(_light_of(sun, scene, scale, vectors) for sun in self._suns)

        if len(stale) <= _FEW_PATCHES:
            light(stale)
        else:
            self._workers.run(lambda worker: light(stale[worker :: self._workers.size].copy()))


def _changed_box(last: SceneContents, scene: SceneContents) -> Box:
    """Return a box round all the geometry that differs between two scenes. Only plain rectangles are compared."""
    has_same_optics = scene.glass.same_as(last.glass) and scene.mirrors.same_as(last.mirrors)
    if not has_same_optics or scene.solids.shape_table() or last.solids.shape_table():
        return _EVERYWHERE
    old, new = last.solids.array, scene.solids.array
    for _ in range(2):  # Drop the rows that both start with, and then those that both end with.
        count = min(len(old), len(new))
        same = np.append((old[:count] != new[:count]).any(axis=1), True).argmax()
        old, new = old[same:][::-1], new[same:][::-1]
    rows = np.array(list(set(map(tuple, old.tolist())) ^ set(map(tuple, new.tolist()))))
    if not len(rows):
        return _EVERYWHERE
    (left, top), (right, bottom) = rows[:, :2].min(axis=0).tolist(), (rows[:, :2] + rows[:, 2:]).max(axis=0).tolist()
    return left, top, right, bottom


@kernel
def _find_stale(
    tables: Tables, scale: Scale, layer: int, version: int, changes: Floats, sectors: int, patches: Ints, stale: Ints
) -> int:
    """List the patches whose light is of an older version, unless their rays miss all the changes since."""
    count = 0
    for index in patches:
        site, kept = tables.sites[index], tables.patch_sites[index]
        if kept.daylight_versions[layer] == version:
            continue
        missed, rays = version - kept.daylight_versions[layer], sectors
        is_stale = missed > len(changes)
        if layer == SKYLIGHT:
            rays &= ~site.closed
            is_stale, kept.open_to_sky = is_stale or rays != kept.open_to_sky, rays
        x, y, more = site.x, site.y, scale.cell
        for at in range(0 if is_stale else missed):
            left, top, right, bottom = changes[at, 0] - x, changes[at, 1] - y, changes[at, 2] - x, changes[at, 3] - y
            is_stale |= rays & sectors_of_box(left - more, top - more, right + more, bottom + more, math.inf) != 0
        if is_stale:
            stale[count], count = index, count + 1
        kept.daylight_versions[layer] = version
    return count


def _light_of(sun: Daylight, scene: SceneContents, scale: Scale, vectors: Floats) -> Floats:
    """Return the mean light of one daylight on each patch."""

    def read(light: Daylight, vectors: Floats, places: Floats) -> Floats:
        middles, normals, lengths = np.tile(vectors, (1, len(places), 1)).copy()
        points, found = middles + places.repeat(vectors.shape[1])[:, None] * lengths, np.zeros((len(middles), 3))
        add_daylight(scene, scale.skin, points, found, normals, [light])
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


@lru_cache(maxsize=8)
def _sectors_towards(suns: tuple[Daylight, ...]) -> int:
    """Return a bit for each of the sectors in which some daylights lie, and one more on each side."""
    x, y = -np.concatenate([np.empty((0, 2)), *map(sample_directions, suns)]).T
    ratios = y / (abs(x) + abs(y))
    sectors = (np.where(x >= 0, ratios + 1, 3 - ratios) * (SECTORS // 4)).astype(np.int64)
    return int(np.bitwise_or.reduce(1 << (sectors[:, None] + (-1, 0, 1)) % SECTORS, axis=None))


@kernel
def _describe(tables: Tables, patches: Ints, vectors: Floats) -> None:
    """Write each patch's site, its normal, and the vector from one end to the other."""
    middles, normals, lengths = vectors[0], vectors[1], vectors[2]
    for index in range(len(patches)):
        site = tables.sites[patches[index]]
        patch = tables.patches[tables.patch_sites[patches[index]].patch]
        middles[index, 0], middles[index, 1] = site.x, site.y
        normals[index, 0], normals[index, 1] = site.normal_x, site.normal_y
        lengths[index, 0], lengths[index, 1] = patch.q_x - patch.p_x, patch.q_y - patch.p_y
