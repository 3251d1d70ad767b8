"""The field of bounced light, which works out what a request needs and keeps it for the next."""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from bamf.geometry import Rect
from bamf.lighting.bounce.ahead import blocks_of
from bamf.lighting.bounce.daylight import DaylightLayer, has_wide_daylight
from bamf.lighting.bounce.faces import list_near_faces
from bamf.lighting.bounce.lamplight import Lamplight
from bamf.lighting.bounce.layout import (
    CELLS,
    DIRECTORY_SIDE,
    MAX_SPAN,
    SKYLIGHT,
    SUNLIGHT,
    OneWorker,
    Outlines,
    Scale,
    Tables,
    Workers,
)
from bamf.lighting.bounce.linker import Linker
from bamf.lighting.bounce.listing import NO_CHUNKS
from bamf.lighting.bounce.storage import is_mostly_waste, size_of
from bamf.lighting.bounce.transport import bounce_between_patches, fill_at, fill_nodes, sign_fills
from bamf.lighting.contents import SceneContents
from bamf.lighting.errors import SceneError
from bamf.lighting.jit import Floats, Ints
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.table import SHAPE

# Farther from the origin than this many reaches, rounding would open cracks between faces.
_FARTHEST = 1e7
# A listing is begun afresh once it has grown by this many chunks, or reaches that many beyond those that are wanted.
_MOST_ADDED, _MOST_BEYOND = 128, 12
# A site takes about 500 bytes. Most are nodes, which take a tenth as long to link and light as a patch under a sky.
_MOST_SITES_AHEAD, _MOST_PATCHES_AHEAD = 115_000, 15_000
_NO_SHAPES, _NO_VERTICES = np.empty(0, SHAPE), np.empty((0, 2))


class BounceField:
    """The bounced light of scenes with one reach. Only the time that it takes depends on what it was asked before."""

    def __init__(self, reach: float, workers: Workers | None = None) -> None:
        self.scale, self._workers = Scale.of(reach), workers or OneWorker()
        self._linker = Linker(self.scale, self._workers)
        self._listing = self._linker.new_listing(links_all=False)  # what is kept lit
        self._most_listed = self._compacted_size = 0
        self._lamplight = Lamplight(self.scale, self._workers)
        self._daylights = DaylightLayer(SUNLIGHT, self._workers), DaylightLayer(SKYLIGHT, self._workers)
        self._scene: SceneContents | None = None
        self._outlined: SceneContents | None = None
        self._latest_outlines: tuple[Outlines, Outlines]  # those of `_outlined`
        self._area = NO_CHUNKS  # the chunks that `fill_chunks` was last given
        self._nodes: Ints | None = None  # those of the area, unless they are out of date
        self._filled_with: float | None = None  # the strength of the area's stored fills, unless they are out of date
        self._area_ahead: Rect | None = None  # the area that `work_ahead` was last given
        self._blocks_ahead: deque[Ints] | None = None  # those of its chunks that are still to link, once it has begun
        self._size_ahead = 0  # the size of the tables after its last step

    @property
    def tables(self) -> Tables:
        return self._linker.tables

    def fill_at(self, scene: SceneContents, points: Floats) -> Floats:
        """Return the red, green and blue fill at each point."""
        assert scene.bounce
        fills, strength = np.zeros((len(points), 3)), scene.bounce.strength
        chunks = np.floor(points / self.scale.chunk).astype(np.int64)
        if self._has_listed(scene, chunks):
            self._update(scene, None)
            fill_at(self.tables, self.scale, strength, points, fills)
            return fills
        near = np.empty(len(points), np.int64)
        near = near[: list_near_faces(self._outlines_for(scene)[0], self.scale, points, near)]
        if not len(near):
            return fills
        self.check_range(points[near])
        chunks = chunks[near]
        for some in groups_within(chunks, MAX_SPAN):
            self._update(scene, None if self._has_listed(scene, chunks[some]) else chunks[some])
            found = np.zeros((len(some), 3))
            fill_at(self.tables, self.scale, strength, points[near[some]], found)
            fills[near[some]] = found
        return fills

    def fill_chunks(self, scene: SceneContents, wanted: Ints) -> None:
        """Store the fills and the `fill_signature` of some chunks, which span at most MAX_SPAN columns and rows."""
        assert scene.bounce
        if wanted is not self._area:
            self._area, self._nodes = wanted, None
        self._update(scene, None if self._has_listed(scene, wanted) else wanted)
        if self._nodes is None:
            self._nodes, self._filled_with = self._linker.nodes_of(wanted), None
        if self._filled_with != (strength := scene.bounce.strength):
            self._filled_with, nodes = None, self._nodes
            self._workers.run(lambda worker: fill_nodes(self.tables, nodes, strength, worker, self._workers.size))
            sign_fills(self.tables, wanted)
            self._filled_with = strength

    def work_ahead(self, area: Rect, *, patches_only: bool = False) -> Iterator[Callable[[], None]]:
        """Yield short steps that link an area of the last scene, so that asking for any part of it later is quick.

        Each step must be run at once. A later call with the same area goes on from there. Of a large area, only what is
        nearest to the last request is linked. Readings at a few points need few nodes, so `patches_only` serves those,
        in a tenth of the memory.
        """
        if area != self._area_ahead:  # What was linked for the last area now counts as waste.
            self._area_ahead, self._blocks_ahead, self._size_ahead = area, None, 0
        if not self._scene:
            return
        if self._blocks_ahead is None:
            if self._is_mostly_waste():
                yield self._free_waste
            self._blocks_ahead = blocks_of(area, self.scale.chunk, self._listing.chunks[0])
        while self._blocks_ahead and self._size_ahead < (_MOST_PATCHES_AHEAD if patches_only else _MOST_SITES_AHEAD):
            yield lambda: self._link_next_block(patches_only)

    def _free_waste(self) -> None:
        assert self._scene
        self._update(self._scene, self._listing.chunks)

    def _link_next_block(self, patches_only: bool) -> None:
        """Give links and daylight to all that the next block depends on, and leave what is kept lit as it is."""
        assert self._scene
        assert self._blocks_ahead
        block = self._blocks_ahead.popleft()
        if abs(self._listing.chunks[0] - block[0]).max() >= DIRECTORY_SIDE - 3 * MAX_SPAN:
            return  # The table of chunks wraps round, so this block could push the listing out of it.
        scene, self._scene, listing = self._scene, None, self._linker.new_listing(self._listing.links_all)
        if patches_only:
            patches = self._linker.link_patches(block, listing.links_all)
        else:
            self._linker.link(listing, block)
            patches = listing.patches
        for layer in self._daylights:
            layer.update(self.tables, self.scale, scene, patches)
        self._scene, self._size_ahead = scene, size_of(self.tables)

    def _has_listed(self, scene: SceneContents, chunks: Ints) -> bool:
        """Return whether the listing has all that some chunks of a scene depend on."""
        if self._scene is None or len(self._listing.missing(self.tables, chunks)):
            return False
        return (
            self._outlines_for(scene) is self._linker.surfaces and has_wide_daylight(scene) == self._listing.links_all
        )

    def _outlines_for(self, scene: SceneContents) -> tuple[Outlines, Outlines]:
        """Return a scene's solids and its panes, as the same tuple for as long as they stay the same."""
        if self._outlined is None or (scene is not self._outlined and not _has_same_surfaces(scene, self._outlined)):
            self._latest_outlines = _outlines_of(scene)
        self._outlined = scene
        return self._latest_outlines

    def check_range(self, points: Floats) -> None:
        """Raise SceneError if any point is too far from the origin."""
        if abs(points).max() > _FARTHEST * self.scale.reach:
            raise SceneError(
                f"bounce is wanted over {_FARTHEST:g} reaches from the origin; move the scene, or give more reach"
            )

    def _update(self, scene: SceneContents, unlisted: Ints | None) -> None:
        """Bring the light on the listed patches up to date, after listing those that any `unlisted` chunks need."""
        last, self._scene = self._scene, None
        if last is None:  # This is the first call, or the last was interrupted.
            self._listing = self._linker.new_listing(links_all=False)
            self._compact()
        surfaces = self._outlines_for(scene)
        has_same_surfaces = last is not None and surfaces is self._linker.surfaces
        if not has_same_surfaces:
            self._linker.set_surfaces(surfaces)
        new_daylights = [layer for layer in self._daylights if layer.set_scene(scene, last, has_same_surfaces)]
        is_new = unlisted is not None and self._list(unlisted, has_wide_daylight(scene), has_same_surfaces)
        patches, counts = self._listing.patches, self._listing.counts
        if is_new:
            self._lamplight.set_patches(self.tables, patches)
        for layer in self._daylights if is_new else new_daylights:
            layer.update(self.tables, self.scale, scene, patches)
        has_new_lamplight = (is_new or scene is not last) and self._lamplight.update(self.tables, scene)
        if is_new or new_daylights or has_new_lamplight:
            bounce_between_patches(self.tables, patches, counts)
            self._filled_with = None
        self._scene = scene

    def _list(self, wanted: Ints, links_all: bool, has_same_surfaces: bool) -> bool:
        """List some chunks, and the area's too so that taking turns lists nothing. Return if the patches differ."""
        chunks = np.concatenate([wanted, self._area])
        if np.ptp(chunks, axis=0).max() >= MAX_SPAN:
            chunks = wanted
        if is_compacted := self._is_mostly_waste():
            self._compact()
        is_kept = has_same_surfaces and links_all == self._listing.links_all and not is_compacted
        if is_afresh := not (is_kept and self._may_add(chunks)):
            self._listing, self._nodes = self._linker.new_listing(links_all), None
        missing = self._listing.missing(self.tables, chunks)
        has_more_patches = self._linker.link(self._listing, missing)
        self._listing.add_chunks(self.tables, missing)
        if is_afresh:
            self._most_listed = len(self._listing.chunks) + _MOST_ADDED
        return is_afresh or has_more_patches

    def _may_add(self, chunks: Ints) -> bool:
        """Return whether the listing has little that some chunks have no use for, and would still fit with them."""
        listed = self._listing.chunks
        first, last = chunks.min(axis=0), chunks.max(axis=0)
        room = np.minimum((MAX_SPAN - 1 - (last - first)) // 2, _MOST_BEYOND)
        return len(listed) < self._most_listed and bool(((first - room <= listed) & (listed <= last + room)).all())

    def _is_mostly_waste(self) -> bool:
        in_use = CELLS * CELLS * len(self._listing.chunks) + len(self._listing.patches)
        return is_mostly_waste(self.tables, max(self._compacted_size, in_use), self._size_ahead)

    def _compact(self) -> None:
        self._linker.compact(self._listing)
        self._compacted_size, self._size_ahead, self._blocks_ahead = size_of(self.tables), 0, None


def groups_within(places: Ints, span: int) -> Iterator[Ints]:
    """Yield the indices of some (column, row) places, in groups that each span at most so many columns and rows."""
    offsets = places - places.min(axis=0)
    if offsets.max() < span:
        yield np.arange(len(places))
        return
    _, groups, sizes = np.unique(offsets // span, axis=0, return_inverse=True, return_counts=True)
    yield from np.split(groups.ravel().argsort(kind="stable"), sizes.cumsum()[:-1])


def _has_same_surfaces(scene: SceneContents, other: SceneContents) -> bool:
    assert scene.bounce
    assert other.bounce
    is_same = scene.solids.same_as(other.solids) and scene.mirrors.same_as(other.mirrors)
    return is_same and scene.glass.same_as(other.glass) and scene.bounce.color == other.bounce.color


def _outlines_of(scene: SceneContents) -> tuple[Outlines, Outlines]:
    """Return a scene's solids and mirrors, and its panes."""
    assert scene.bounce
    mirrors = len(scene.solids), len(scene.solids) + len(scene.mirrors)
    solids = _outlines(scene.occluders, scene.occluders.albedos(scene.bounce.color), mirrors)
    return solids, _outlines(scene.glass.shapes, scene.glass.colors, (0, 0))


def _outlines(solids: Solids, colors: Floats, mirrors: tuple[int, int]) -> Outlines:
    table = solids.shape_table()
    shapes, vertices = (table.of_node, table.vertices) if table else (_NO_SHAPES, _NO_VERTICES)
    return Outlines(solids.bvh, shapes, vertices, solids.row_of_node, colors, mirrors)
