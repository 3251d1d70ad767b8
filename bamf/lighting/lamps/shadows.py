"""The visibility pass for lamps, which finds a scene's emitters and the shadow casters of each."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.contents import SceneContents
from bamf.lighting.jit import BUFFER_FULL, Floats, Ints, Record, Records, doubled, helper, kernel
from bamf.lighting.lamps.casters import CASTER, init_caster
from bamf.lighting.lamps.clusters import COARSE, ClusterScratch, add_clusters, gather_faces
from bamf.lighting.lamps.emitters import EMITTER, SECTORS, Bounds, add_emitters, disc_radius, emitter_reach, reaches
from bamf.lighting.lamps.horizon import (
    build_visibility_polygon,
    drop_hidden,
    find_sectors,
    is_hidden,
    occlude_horizon,
    reset_horizon,
    sector_bits,
    set_bounds,
)
from bamf.lighting.lamps.images import ImageScratch, add_images
from bamf.lighting.lamps.legs import LegScratch
from bamf.lighting.lamps.panes import add_panes
from bamf.lighting.lamps.shape_casters import SHAPE_CASTER
from bamf.lighting.lamps.signatures import hash_emitter, hash_floats, hash_shape_caster, sign_emitter
from bamf.lighting.lamps.silhouettes import add_shape_casters, count_narrow
from bamf.lighting.lamps.splitting import split_at_optics
from bamf.lighting.optics import Panes
from bamf.lighting.solids.bvh import overlaps
from bamf.lighting.solids.indexed import NO_COLORS, IndexedShapes
from bamf.lighting.solids.rays import is_ignored
from bamf.lighting.solids.table import BOX, ShapeTable

# A BVH subtree of at most this many nodes is quicker to walk than to test against the horizon.
_SMALL_SUBTREE = 6
# No emitter meets a mirror or a pane that is this many times its lamp's size beyond the lamp's radius.
_OPTICS_MARGIN = 5


class Shadows(NamedTuple):
    """A scene's LAMP, EMITTER, CASTER and SHAPE_CASTER records. Each emitter names its lamp and its casters.

    The lamps are the scene's and then their images in its mirrors. An image's light comes from where the image is.

    Among both kinds, an index i from 0 up stands for `casters[i]`, and a negative one for `shape_casters[~i]`.
    """

    lamps: Records
    emitters: Records
    casters: Records
    shape_casters: Records | None  # None if only plain rectangles shape the light
    sectors: Ints  # by that index, a bit for each sector that a shadow touches; kept apart so that it is quick to scan

    def max_casters(self) -> int:
        """Return the largest number of casters that one emitter has."""
        return _max_casters(self.emitters)

    def are_tinted(self) -> NDArray[np.bool_]:
        """Return whether each emitter may shine through glass."""
        return np.asarray(self.emitters["first_pane"] < self.emitters["end_pane"])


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
        self._legs: LegScratch | None = None

    def find(self, scene: SceneContents, bounds: Bounds, skin: float) -> Shadows:
        """Return the emitters and casters of every lamp that reaches into (left, top, right, bottom) of the world."""
        while (shadows := self._try_to_find(scene, bounds, skin)) is None:
            self._emitters, self._stack = doubled(self._emitters), doubled(self._stack)
            self._clusters = ClusterScratch.for_faces(2 * len(self._clusters.faces))
            if scene.mirrors or scene.glass:
                self._shape_casters = doubled(self._shape_casters)
                self._sectors = np.empty(len(self._casters) + len(self._shape_casters), np.int64)
        return shadows

    def _try_to_find(self, scene: SceneContents, bounds: Bounds, skin: float) -> Shadows | None:
        """Return the shadows, or None if an array was too short."""
        occluders, lamps, emitters = scene.occluders, scene.lamps, self._emitters
        bvh, shapes = occluders.bvh, occluders.shape_table(scene.ignores)
        count = _find_emitters(bvh, shapes, lamps, bounds, skin, emitters, self._stack, self._clusters)
        meets_mirror = has_optics = False
        if count > 0 and (scene.mirrors or scene.glass):
            near = scene.mirrors.ends, scene.glass.shapes.array, lamps, emitters[:count], skin
            meets_mirror, has_optics = _optics_in_reach(*near)
        if has_optics:
            solids = IndexedShapes(bvh, shapes, NO_COLORS) if shapes else _indexed_boxes(occluders)
            panes = _indexed_panes(scene.glass)
            legs = self._legs_for(max(len(solids.shapes.vertices), len(panes.shapes.vertices)))
            given = np.frombuffer(bytearray(emitters[:count].tobytes()), EMITTER)  # Records are slow to copy.
            count = split_at_optics(solids, panes, scene.mirrors.ends, lamps, skin, given, emitters, self._clusters)
        if count == BUFFER_FULL:
            return None
        self._add_casters(bvh, shapes, lamps, skin, emitters[:count])
        casters, sectors, direct = self._shape_casters, self._sectors, count
        if meets_mirror:
            all_lamps = np.frombuffer(bytearray(lamps.tobytes()) + bytes(len(emitters) * lamps.itemsize), lamps.dtype)
            mirrors, found = (scene.mirrors.ends, scene.mirrors.colors), (all_lamps, emitters, (len(lamps), count))
            scratch = self._images, legs, self._clusters
            lamp_count, count = add_images(solids, panes, mirrors, bounds, skin, *found, casters, sectors, *scratch)
            if count == BUFFER_FULL:
                return None
            lamps = all_lamps[:lamp_count]
        emitters, has_shapes = emitters[:count], shapes is not None or count > direct
        if has_optics and scene.glass:
            if (tinting := add_panes(panes, lamps, skin, emitters, casters, sectors, legs)) == BUFFER_FULL:
                return None
            has_shapes = has_shapes or tinting > 0
        return Shadows(lamps, emitters, self._casters, casters if has_shapes else None, sectors)

    def _add_casters(
        self, bvh: Records, shapes: ShapeTable | None, lamps: Records, skin: float, emitters: Records
    ) -> None:
        while not _find_casters(
            bvh, shapes, lamps, skin, emitters, self._casters, self._shape_casters, self._sectors, self._horizon
        ):
            self._casters = doubled(self._casters)
            if shapes:
                self._shape_casters = doubled(self._shape_casters)
            self._sectors = doubled(self._sectors)

    @cached_property
    def _images(self) -> ImageScratch:
        return ImageScratch.empty()

    def _legs_for(self, corners: int) -> LegScratch:
        if self._legs is None or len(self._legs.corners) < corners:
            self._legs = LegScratch.for_corners(corners)
        return self._legs


_indexed_boxes = lru_cache(maxsize=8)(IndexedShapes.of)


@lru_cache(maxsize=8)
def _indexed_panes(panes: Panes) -> IndexedShapes:
    return IndexedShapes.of(panes.shapes, panes.colors)


@kernel
def _max_casters(emitters: Records) -> int:
    most = 0
    for index in range(len(emitters)):
        e = emitters[index]
        most = max(most, e.end_caster - e.first_caster + e.end_shape - e.first_shape + e.end_pane - e.first_pane)
    return most


@kernel
def _optics_in_reach(
    mirrors: Floats, panes: Floats, lamps: Records, emitters: Records, skin: float
) -> tuple[bool, bool]:
    """Return whether any emitter may meet a mirror, and whether any may meet either that or a pane's bounding box."""
    meets_pane = False
    for index in range(len(emitters)):
        lamp = lamps[emitters[index].lamp]
        reach = lamp.radius + _OPTICS_MARGIN * disc_radius(lamp, skin)
        for i in range(len(mirrors)):
            if _is_within(lamp, reach, mirrors[i, 0], mirrors[i, 1], mirrors[i, 2], mirrors[i, 3]):
                return True, True
        for i in range(0 if meets_pane else len(panes)):
            left, top = panes[i, 0], panes[i, 1]
            meets_pane |= _is_within(lamp, reach, left, top, left + panes[i, 2], top + panes[i, 3])
    return False, meets_pane


@helper
def _is_within(lamp: Record, reach: float, x1: float, y1: float, x2: float, y2: float) -> bool:
    """Return whether the box between two corners is within some reach of a lamp along both axes."""
    gap_x, gap_y = max(min(x1, x2) - lamp.x, lamp.x - max(x1, x2)), max(min(y1, y2) - lamp.y, lamp.y - max(y1, y2))
    return bool(max(gap_x, gap_y) <= reach)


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
        if reaches(lamp, bounds):
            first, faces, has_shapes = count, 0, False
            if shapes is not None:
                faces, has_shapes = gather_faces(bvh, shapes, lamp, index, skin, scratch.faces)
                if has_shapes and faces != BUFFER_FULL:
                    near = scratch.faces[:faces]
                    count = add_clusters(bvh, shapes, lamp, index, COARSE, skin, near, scratch, emitters, count)
            if not has_shapes:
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
        emitter.narrow_shapes = emitter.first_pane = emitter.end_pane = 0
        emitter.clip_x, emitter.clip_y, emitter.clip_level = 0.0, 0.0, -1.0
        found = _gather_casters(bvh, shapes, lamp, emitter, skin, casters, shape_casters, horizon)
        if found == BUFFER_FULL:
            return False
        build_visibility_polygon(horizon, emitter.visibility)
        count = emitter.end_caster = drop_hidden(emitter, casters, emitter.first_caster, found, horizon)
        set_bounds(emitter, lamp)
        signature = seed = hash_emitter(emitter, lamp)
        # The casters' hashes are summed, since their order changes nothing.
        for i in range(emitter.first_caster, count):
            signature += hash_floats(seed, casters[i].left, casters[i].top, casters[i].right, casters[i].bottom)
            sectors[i] = sector_bits(casters[i].first_sector, casters[i].last_sector)
        if shapes is not None:
            shape_count = drop_hidden(emitter, shape_casters, emitter.first_shape, emitter.end_shape, horizon)
            emitter.end_shape = shape_count
            for i in range(emitter.first_shape, shape_count):
                signature += hash_shape_caster(seed, shape_casters[i])
                sectors[~i] = sector_bits(shape_casters[i].first_sector, shape_casters[i].last_sector)
            emitter.narrow_shapes = count_narrow(shape_casters[emitter.first_shape : shape_count])
        sign_emitter(emitter, lamp, signature)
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
    reach, (limit_x, limit_y) = emitter_reach(emitter, lamp)
    per_x, per_y = 1 / emitter.half_w, 1 / emitter.half_h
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
