"""The visibility pass for lamps, which finds a scene's emitters and the shadow casters of each."""

import math
from typing import NamedTuple

import numpy as np

from bamf.lighting.contents import SceneContents
from bamf.lighting.jit import BUFFER_FULL, Floats, Ints, Record, Records, doubled, helper, kernel
from bamf.lighting.lamps.casters import CASTER, init_caster, nearest_to_zero
from bamf.lighting.lamps.clusters import ONLY_BOXES, ClusterScratch, add_clusters, gather_faces
from bamf.lighting.lamps.emitters import EMITTER, SECTORS, add_emitters
from bamf.lighting.lamps.horizon import (
    SECTOR_STARTS,
    antumbra_sectors,
    build_visibility_polygon,
    farthest_in_shadow,
    find_sectors,
    is_hidden,
    occlude_horizon,
    reset_horizon,
    sector_bits,
)
from bamf.lighting.lamps.shape_casters import SHAPE_CASTER, is_narrow
from bamf.lighting.lamps.silhouettes import add_shape_casters
from bamf.lighting.solids.bvh import overlaps
from bamf.lighting.solids.rays import is_ignored
from bamf.lighting.solids.table import BOX, ShapeTable

Bounds = tuple[float, float, float, float]

# A BVH subtree of at most this many nodes is quicker to walk than to test against the horizon.
_SMALL_SUBTREE = 6


class Shadows(NamedTuple):
    """A scene's LAMP, EMITTER, CASTER and SHAPE_CASTER records. Each emitter names its lamp and its casters.

    Among both kinds, an index i from 0 up stands for `casters[i]`, and a negative one for `shape_casters[~i]`.
    """

    lamps: Records
    emitters: Records
    casters: Records
    shape_casters: Records | None  # None in a scene of plain rectangles
    sectors: Ints  # by that index, a bit for each sector that a shadow touches; kept apart so that it is quick to scan

    def max_casters(self) -> int:
        """Return the largest number of casters that one emitter has."""
        counts = self.emitters["end_caster"] - self.emitters["first_caster"]
        if self.shape_casters is not None:
            counts += self.emitters["end_shape"] - self.emitters["first_shape"]
        return int(counts.max(initial=0))


class ShadowFinder:
    """A finder of emitters and casters. It reuses its arrays, so each result is valid only until the next call."""

    def __init__(self) -> None:
        self._emitters = np.empty(64, EMITTER)
        self._casters = np.empty(1024, CASTER)
        self._shape_casters = np.empty(1024, SHAPE_CASTER)
        self._sectors = np.empty(2048, np.int64)
        self._stack = np.empty((64, 4))
        self._clusters = ClusterScratch.for_faces(64)
        self._horizon = np.empty(SECTORS)

    def find(self, scene: SceneContents, bounds: Bounds, skin: float) -> Shadows:
        """Return the emitters and casters of every lamp that reaches into (left, top, right, bottom) of the world."""
        bvh, shapes, lamps = scene.occluders.bvh, scene.occluders.shape_table(scene.ignores), scene.lamps
        while True:
            count = _find_emitters(bvh, shapes, lamps, bounds, skin, self._emitters, self._stack, self._clusters)
            if count != BUFFER_FULL:
                break
            self._emitters, self._stack = doubled(self._emitters), doubled(self._stack)
            self._clusters = ClusterScratch.for_faces(2 * len(self._clusters.faces))
        emitters = self._emitters[:count]
        while not _find_casters(
            bvh, shapes, lamps, skin, emitters, self._casters, self._shape_casters, self._sectors, self._horizon
        ):
            self._casters = doubled(self._casters)
            if shapes:
                self._shape_casters = doubled(self._shape_casters)
            self._sectors = doubled(self._sectors)
        return Shadows(lamps, emitters, self._casters, self._shape_casters if shapes else None, self._sectors)


@kernel
def _find_emitters(
    bvh: Records,
    shapes: ShapeTable | None,
    lamps: Records,
    bounds: Bounds,
    skin: float,
    emitters: Records,
    stack: Floats,
    scratch: ClusterScratch,
) -> int:
    """Write the emitters of every lit lamp that reaches the bounds, and return their number, or BUFFER_FULL."""
    count = 0
    for index in range(len(lamps)):
        lamp = lamps[index]
        dx = nearest_to_zero(bounds[0] - lamp.x, bounds[2] - lamp.x)
        dy = nearest_to_zero(bounds[1] - lamp.y, bounds[3] - lamp.y)
        if dx * dx + dy * dy < lamp.radius * lamp.radius and lamp.red + lamp.green + lamp.blue > 0:
            first, faces = count, ONLY_BOXES
            if shapes is not None:
                faces = gather_faces(bvh, shapes, lamp, index, skin, scratch.faces)
                if faces >= 0:
                    near = scratch.faces[:faces]
                    count = add_clusters(bvh, shapes, lamp, index, skin, near, scratch, emitters, count)
            if faces == ONLY_BOXES:
                count = add_emitters(bvh, shapes, lamp, index, skin, emitters, count, stack)
            if count == BUFFER_FULL or faces == BUFFER_FULL:
                return BUFFER_FULL
            for emitter in range(first, count):
                emitters[emitter].lamp = index
    return count


@kernel
def _find_casters(
    bvh: Records,
    shapes: ShapeTable | None,
    lamps: Records,
    skin: float,
    emitters: Records,
    casters: Records,
    shape_casters: Records,
    sectors: Ints,
    horizon: Floats,
) -> bool:
    """Write each emitter's casters, visibility polygon, bounds and signatures. Return whether the casters had room."""
    count = shape_count = 0
    for index in range(len(emitters)):
        emitter = emitters[index]
        lamp = lamps[emitter.lamp]
        emitter.first_caster = count
        emitter.first_shape = emitter.end_shape = shape_count
        emitter.narrow_shapes = 0
        found = _gather_casters(bvh, shapes, lamp, emitter, skin, casters, shape_casters, horizon)
        if found == BUFFER_FULL:
            return False
        build_visibility_polygon(horizon, emitter.visibility)
        count = emitter.end_caster = _drop_hidden(emitter, casters, emitter.first_caster, found, horizon)
        _set_bounds(emitter, lamp)
        signature = seed = _hash_emitter(emitter, lamp)
        # The casters' hashes are summed, since their order changes nothing.
        for i in range(emitter.first_caster, count):
            signature += hash_floats(seed, casters[i].left, casters[i].top, casters[i].right, casters[i].bottom)
            sectors[i] = sector_bits(casters[i].first_sector, casters[i].last_sector)
        if shapes is not None:
            shape_count = _drop_hidden(emitter, shape_casters, emitter.first_shape, emitter.end_shape, horizon)
            emitter.end_shape = shape_count
            for i in range(emitter.first_shape, shape_count):
                signature += _hash_shape(seed, shape_casters[i])
                sectors[~i] = sector_bits(shape_casters[i].first_sector, shape_casters[i].last_sector)
            emitter.narrow_shapes = _count_narrow(shape_casters[emitter.first_shape : shape_count])
        emitter.shade_signature = signature
        emitter.signature = hash_floats(signature, lamp.red, lamp.green, lamp.blue, emitter.weight)
    return True


@helper
def _gather_casters(
    bvh: Records,
    shapes: ShapeTable | None,
    lamp: Record,
    emitter: Record,
    skin: float,
    casters: Records,
    shape_casters: Records,
    horizon: Floats,
) -> int:
    """Traverse the BVH within the lamp's reach, and append each solid that the horizon does not hide yet.

    Each new caster brings the horizon in, so whole subtrees behind it are culled. Return the index after the last
    box, or BUFFER_FULL.
    """
    off_x, off_y = lamp.x - emitter.x, lamp.y - emitter.y
    reach = max(lamp.radius, lamp.size) + math.sqrt(off_x * off_x + off_y * off_y)
    per_x, per_y = 1 / emitter.half_w, 1 / emitter.half_h
    # Clipping solids to a little over the reach keeps a huge one from costing precision.
    limit_x, limit_y = reach * per_x + 2, reach * per_y + 2
    reset_horizon(horizon, max(limit_x, limit_y), limit_x, limit_y)
    count = int(emitter.first_caster)
    i = 0
    while i < len(bvh):
        node = bvh[i]
        if not overlaps(node, emitter.x - reach, emitter.y - reach, emitter.x + reach, emitter.y + reach):
            i = node.skip
            continue
        if shapes is not None:
            shape, is_skipped = shapes.of_node[i], is_ignored(shapes, i, emitter.lamp)
            if shape.kind != BOX and not is_skipped:
                limit = limit_x, limit_y
                if not add_shape_casters(shape, shapes.vertices, emitter, limit, skin, shape_casters, horizon):
                    return BUFFER_FULL
            if shape.kind != BOX or is_skipped:
                i += 1
                continue
        if count == len(casters):
            return BUFFER_FULL
        is_solid = node.skip == i + 1
        left, right = (node.left - skin - emitter.x) * per_x, (node.right + skin - emitter.x) * per_x
        top, bottom = (node.top - skin - emitter.y) * per_y, (node.bottom + skin - emitter.y) * per_y
        # An inner node's box is tested as if it were one solid, provided that it is clear of the emitter.
        if is_solid or (node.skip - i > _SMALL_SUBTREE and max(left, -right, top, -bottom) > 1):
            caster = casters[count]
            init_caster(caster, max(left, -limit_x), max(top, -limit_y), min(right, limit_x), min(bottom, limit_y))
            find_sectors(caster)
            if is_hidden(horizon, caster):
                i = node.skip
                continue
            if is_solid:
                occlude_horizon(horizon, caster)
                count += 1
        i += 1
    return count


@helper
def _drop_hidden(emitter: Record, casters: Records, first: int, end: int, horizon: Floats) -> int:
    """Drop the casters that were met early and are hidden by later ones, and return the index after the last."""
    count = first
    for i in range(first, end):
        if not is_hidden(horizon, casters[i]):
            casters[i].far = farthest_in_shadow(emitter.visibility, casters[i], 2)
            casters[count] = casters[i]
            count += 1
    return count


@helper
def _count_narrow(shape_casters: Records) -> int:
    """Count the narrow casters that may hide a second span in the middle, since an earlier one shares a sector."""
    count = taken = 0
    for i in range(len(shape_casters)):
        if is_narrow(shape_casters[i]):
            sectors = antumbra_sectors(shape_casters[i])
            count, taken = count + ((sectors & taken) != 0), taken | sectors
    return count


@helper
def _set_bounds(emitter: Record, lamp: Record) -> None:
    """Set the emitter's box in world space to that of its visibility polygon, clipped to the lamp's reach."""
    left = top = right = bottom = 0.0
    for sector in range(SECTORS):
        x, y = (
            SECTOR_STARTS[sector, 0] * emitter.visibility[sector],
            SECTOR_STARTS[sector, 1] * emitter.visibility[sector],
        )
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    emitter.left = max(emitter.x + left * emitter.half_w, lamp.x - lamp.radius)
    emitter.top = max(emitter.y + top * emitter.half_h, lamp.y - lamp.radius)
    emitter.right = min(emitter.x + right * emitter.half_w, lamp.x + lamp.radius)
    emitter.bottom = min(emitter.y + bottom * emitter.half_h, lamp.y + lamp.radius)


@helper
def _hash_emitter(emitter: Record, lamp: Record) -> np.uint64:
    """Hash all that an emitter's light depends on, apart from its casters, its colour and its brightness."""
    signature = hash_floats(np.uint64(1), emitter.x, emitter.y, emitter.half_w, emitter.half_h)
    signature = hash_floats(signature, lamp.x, lamp.y, lamp.radius, lamp.falloff)
    return hash_floats(signature, lamp.aim_x, lamp.aim_y, lamp.cone_cosine, 0.0)


@helper
def _hash_shape(seed: np.uint64, caster: Record) -> np.uint64:
    signature, points = seed + np.uint64(caster.kind + 1), caster.points
    for i in range(caster.edges):
        signature = hash_floats(signature, points[i, 0], points[i, 1], points[i + 1, 0], points[i + 1, 1])
    return signature


@helper
def hash_floats(state: np.uint64, a: float, b: float, c: float, d: float) -> np.uint64:
    for value in (a, b, c, d):
        state = mix_bits(state ^ np.float64(value).view(np.uint64))
    return state


@helper
def mix_bits(bits: np.uint64) -> np.uint64:
    """Mix a 64-bit hash by xorshift and multiply, so that every input bit changes about half of the output bits."""
    odd = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio
    bits = (bits ^ bits >> np.uint64(32)) * odd
    bits = (bits ^ bits >> np.uint64(29)) * odd
    return bits ^ bits >> np.uint64(32)
