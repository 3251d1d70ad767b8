"""The field of bounced light, which works out what a request needs and keeps it for the next."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from bamf.lighting.bounce.compaction import NOTHING, InUse, compacted
from bamf.lighting.bounce.daylight import DaylightLayer, has_wide_daylight
from bamf.lighting.bounce.faces import list_near_faces
from bamf.lighting.bounce.lamplight import Lamplight
from bamf.lighting.bounce.layout import (
    BOUNCES,
    DONE,
    MAX_SPAN,
    SCRATCH_FULL,
    SKYLIGHT,
    SUNLIGHT,
    USED_SITES,
    Outlines,
    Scale,
    Workers,
)
from bamf.lighting.bounce.patches import cut_patches
from bamf.lighting.bounce.storage import first_tables, grown, is_mostly_waste, size_of
from bamf.lighting.bounce.transport import (
    are_listed,
    bounce_between_patches,
    fill_at,
    fill_nodes,
    list_linked,
    list_nodes,
    sign_fills,
)
from bamf.lighting.bounce.trapezoids import CutScratch, cut_trapezoids
from bamf.lighting.bounce.visibility import Envelope, Neighbours, link_sites
from bamf.lighting.contents import SceneContents
from bamf.lighting.errors import SceneError
from bamf.lighting.jit import Floats, Ints
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.table import SHAPE

_Result = TypeVar("_Result")

# Farther from the origin than this many reaches, rounding would open cracks between faces.
_FARTHEST = 1e7
# This many chunks stay listed when they are no longer wanted, if they are within that many of one that is.
_RECENT_CHUNKS, _RECENT_WITHIN = 128, 12
# The time to cut and link a chunk grows with the square of its faces.
_MOST_FACES = 2048
_NO_SHAPES, _NO_VERTICES = np.empty(0, SHAPE), np.empty((0, 2))


class _OneWorker:
    size = 1

    def run(self, work: Callable[[int], _Result]) -> list[_Result]:
        return [work(0)]


class BounceField:
    """The bounced light of scenes with one reach. Only the time that it takes depends on what it was asked before."""

    def __init__(self, reach: float, workers: Workers | None = None) -> None:
        self.scale, self._workers = Scale.of(reach), workers or _OneWorker()
        self.tables, self._in_use, self._compacted_size = first_tables(self._workers.size), NOTHING, 0
        self._neighbours = Neighbours.of(self.scale)
        self._scratch = CutScratch.for_faces(128)
        self._envelopes = [Envelope.for_spans(1024) for _ in range(self._workers.size)]
        self._lamplight = Lamplight(self.scale, self._workers)
        self._daylights = DaylightLayer(SUNLIGHT, self._workers), DaylightLayer(SKYLIGHT, self._workers)
        self._scene: SceneContents | None = None
        self._outlined: SceneContents | None = None
        self._latest_outlines: tuple[Outlines, Outlines]  # those of `_outlined`
        self._surfaces: tuple[Outlines, Outlines] | None = None  # those that the tables were last brought up to
        self._now = self._version = 0
        self._listed_at, self._links_all = 0, False  # when the sites in use were listed, and how
        self._patches = self._counts = self._nodes = np.empty(0, np.int64)
        self._area = NOTHING.wanted  # the chunks that `fill_chunks` was last given
        self._has_nodes = False  # whether `_nodes` are those of the area
        self._filled_with: float | None = None  # the strength of the area's stored fills, unless they are out of date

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
            self._area, self._has_nodes = wanted, False
        self._update(scene, None if self._has_listed(scene, wanted) else wanted)
        if not self._has_nodes:
            self._now, nodes = self._now + 1, np.empty(self.tables.used[USED_SITES], np.int64)
            self._nodes = nodes[: list_nodes(self.tables, wanted, self._now, nodes)]
            self._has_nodes, self._filled_with = True, None
        if self._filled_with != (strength := scene.bounce.strength):
            self._filled_with = None
            self._workers.run(lambda worker: fill_nodes(self.tables, self._nodes, strength, worker, self._workers.size))
            sign_fills(self.tables, wanted)
            self._filled_with = strength

    def _has_listed(self, scene: SceneContents, chunks: Ints) -> bool:
        """Return whether the sites in use are all that some chunks of a scene depend on."""
        if not are_listed(self.tables, chunks, self._listed_at) or self._scene is None:
            return False
        return self._outlines_for(scene) is self._surfaces and has_wide_daylight(scene) == self._links_all

    def _outlines_for(self, scene: SceneContents) -> tuple[Outlines, Outlines]:
        """Return a scene's solids and its panes, as the same tuple for as long as they stay the same."""
        if self._outlined is None or (scene is not self._outlined and not _has_same_surfaces(scene, self._outlined)):
            self._latest_outlines = _outlines_of(scene)
        self._outlined = scene
        return self._latest_outlines

    def _with_recent(self, wanted: Ints, recent: Ints) -> Ints:
        """Return some chunks, the area's, and some that were wanted lately, so that taking turns lists nothing."""
        chunks = np.concatenate([wanted, self._area])
        if np.ptp(chunks, axis=0).max() >= MAX_SPAN:
            chunks = wanted
        first, last = chunks.min(axis=0), chunks.max(axis=0)
        room = np.minimum((MAX_SPAN - 1 - (last - first)) // 2, _RECENT_WITHIN)
        both = np.concatenate([chunks, recent[((recent >= first - room) & (recent <= last + room)).all(axis=1)]])
        distinct = np.sort(np.unique(both[:, 1] * MAX_SPAN + both[:, 0], return_index=True)[1])
        return both[distinct[: distinct.searchsorted(len(chunks)) + _RECENT_CHUNKS]]

    def check_range(self, points: Floats) -> None:
        """Raise SceneError if any point is too far from the origin."""
        if abs(points).max() > _FARTHEST * self.scale.reach:
            raise SceneError(
                f"bounce is wanted over {_FARTHEST:g} reaches from the origin; move the scene, or give more reach"
            )

    def _update(self, scene: SceneContents, unlisted: Ints | None) -> None:
        """Bring the light on the patches in use up to date, after listing those that any `unlisted` chunks need."""
        last, self._scene = self._scene, None
        if last is None:  # This is the first call, or the last was interrupted.
            self._compact(NOTHING)
        surfaces = self._outlines_for(scene)
        has_same_surfaces = last is not None and surfaces is self._surfaces
        if not has_same_surfaces:
            self._surfaces, self._version = surfaces, self._version + 1
        new_daylights = [layer for layer in self._daylights if layer.set_scene(scene, last, has_same_surfaces)]
        if is_new := unlisted is not None:
            # New geometry would cost the recent chunks their links and their daylight, and they may never be wanted.
            recent = self._in_use.wanted if has_same_surfaces else NOTHING.wanted
            self._list_sites(*surfaces, self._with_recent(unlisted, recent), has_wide_daylight(scene))
            self._lamplight.set_patches(self.tables, self._patches)
        for layer in self._daylights if is_new else new_daylights:
            layer.update(self.tables, self.scale, scene, self._patches)
        has_new_lamplight = (is_new or scene is not last) and self._lamplight.update(self.tables, scene)
        if is_new or new_daylights or has_new_lamplight:
            bounce_between_patches(self.tables, self._patches, self._counts)
            self._filled_with = None
        self._scene = scene

    def _compact(self, in_use: InUse) -> None:
        self.tables, self._in_use = compacted(self.tables, in_use), NOTHING
        self._compacted_size = size_of(self.tables)

    def _list_sites(self, solids: Outlines, panes: Outlines, wanted: Ints, links_all: bool) -> None:
        """List the wanted chunks' nodes, the patches that they see, those that these see, and so on, with links."""
        if is_mostly_waste(self.tables, self._compacted_size):
            self._compact(self._in_use)
        self._now += 1
        self._listed_at, self._links_all, self._has_nodes = self._now, links_all, False
        # The farthest patches need links only to tell whether they are open to the sky.
        margin = (BOUNCES + links_all) * (self.scale.rings + 1)
        window = (*(wanted.min(axis=0) - margin).tolist(), *(wanted.max(axis=0) + margin).tolist())
        geometry = solids, panes, self.scale
        self._until_done(
            lambda: cut_patches(
                self.tables, *geometry, window, self._version, self._now, self._scratch.faces, self._scratch.heights
            )
        )
        self._until_done(lambda: cut_trapezoids(self.tables, *geometry, wanted, self._scratch))
        count = self.tables.used[USED_SITES]
        listed, marks = np.empty(count, np.int64), np.zeros((2, count), np.bool_)
        ends = [0, list_nodes(self.tables, wanted, self._now, listed)]
        for _ in range(BOUNCES):
            sites = listed[ends[-2] : ends[-1]]
            self._link(panes, sites)
            ends.append(ends[-1] + list_linked(self.tables, sites, marks, listed[ends[-1] :]))
        if links_all:
            self._link(panes, listed[ends[-2] : ends[-1]])
        self._patches, self._counts = listed[ends[1] : ends[-1]], np.array(ends[:1:-1]) - ends[1]
        self._in_use = InUse(window, wanted, listed[: ends[-1]])

    def _link(self, panes: Outlines, sites: Ints) -> None:
        def link_share(worker: int) -> int:
            shared = self.tables, panes, self.scale, self._neighbours, sites, self._now
            while (status := link_sites(*shared, worker, self._workers.size, self._envelopes[worker])) == SCRATCH_FULL:
                self._envelopes[worker] = Envelope.for_spans(2 * len(self._envelopes[worker].spans))
            return status

        if len(sites):
            self._until_done(lambda: max(self._workers.run(link_share)))

    def _until_done(self, attempt: Callable[[], int]) -> None:
        while (status := attempt()) != DONE:
            if status != SCRATCH_FULL:
                self.tables = grown(self.tables, status)
            elif len(self._scratch.faces) < _MOST_FACES:
                self._scratch = CutScratch.for_faces(2 * len(self._scratch.faces))
            else:
                raise SceneError(
                    f"the bounce has reach={self.scale.reach:g}, which puts over {_MOST_FACES:,} edges in one square "
                    f"of side {self.scale.chunk:g}; give less reach"
                )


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
