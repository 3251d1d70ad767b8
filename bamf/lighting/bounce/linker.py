"""The stages that depend on the geometry alone: cutting chunks into patches and trapezoids, and linking their sites."""

from collections.abc import Callable

import numpy as np

from bamf.lighting.bounce.compaction import compacted
from bamf.lighting.bounce.layout import (
    BOUNCES,
    DIRECTORY_SIDE,
    DONE,
    SCRATCH_FULL,
    USED_SITES,
    OneWorker,
    Outlines,
    Scale,
    Workers,
)
from bamf.lighting.bounce.listing import Listing, list_nodes
from bamf.lighting.bounce.patches import Window, cut_patches
from bamf.lighting.bounce.storage import first_tables, grown
from bamf.lighting.bounce.trapezoids import CutScratch, cut_trapezoids
from bamf.lighting.bounce.visibility import Envelope, Neighbours, link_sites, list_unlinked
from bamf.lighting.errors import SceneError
from bamf.lighting.jit import Ints

# The time to cut and link a chunk grows with the square of its faces.
_MOST_FACES = 2048
_FEW_SITES = 128  # These are linked sooner than another thread could help.


class Linker:
    """The owner of the tables, which cuts and links what a listing needs and is not in them yet."""

    def __init__(self, scale: Scale, workers: Workers) -> None:
        self.tables, self._scale, self._workers = first_tables(workers.size), scale, workers
        self.surfaces: tuple[Outlines, Outlines] | None = None  # the solids and the panes
        self._neighbours = Neighbours.of(scale)
        self._scratch = CutScratch.for_faces(128)
        self._envelopes = [Envelope.for_spans(1024) for _ in range(workers.size)]
        self._now = self._version = 0

    def set_surfaces(self, surfaces: tuple[Outlines, Outlines]) -> None:
        """Take other geometry, after which no listing holds."""
        self.surfaces, self._version = surfaces, self._version + 1

    def new_listing(self, links_all: bool) -> Listing:
        self._now += 1
        return Listing(self._now, links_all)

    def nodes_of(self, chunks: Ints) -> Ints:
        self._now, nodes = self._now + 1, np.empty(self.tables.used[USED_SITES], np.int64)
        return nodes[: list_nodes(self.tables, chunks, self._now, nodes)]

    def link(self, listing: Listing, chunks: Ints) -> bool:
        """Link some chunks' nodes, the patches that they see, those that these see, and so on.

        Add those patches to a listing, and return whether that has changed it.
        """
        assert self.surfaces
        self._cut_patches(self._window_round(chunks, listing.links_all))
        geometry = *self.surfaces, self._scale
        self._until_done(lambda: cut_trapezoids(self.tables, *geometry, chunks, self._scratch))
        sites, has_changed = self.nodes_of(chunks), False
        for bounces in range(BOUNCES, 0, -1):
            self._link_sites(sites)
            sites = listing.add_linked(self.tables, sites, bounces)
            if not len(sites):
                break
            has_changed = True
        if listing.links_all:
            self._link_sites(sites)
        if has_changed:
            listing.sort_patches()
        return has_changed

    def link_patches(self, chunks: Ints, links_all: bool) -> Ints:
        """Link the patches in some chunks and nothing else, and return them."""
        self._cut_patches(self._window_round(chunks, links_all))
        slots = chunks[:, 1] % DIRECTORY_SIDE * DIRECTORY_SIDE + chunks[:, 0] % DIRECTORY_SIDE
        ends = (self.tables.chunks[end][slots].tolist() for end in ("first_patch", "end_patch"))
        sites = np.concatenate([self.tables.patches["site"][first:end] for first, end in zip(*ends, strict=True)])
        self._link_sites(patches := sites.astype(np.int64))
        return patches

    def compact(self, listing: Listing) -> None:
        """Free all that a listing's chunks cannot depend on. Sites move, so the listing no longer holds."""
        window = self._window_round(listing.chunks, listing.links_all) if len(listing.chunks) else (0, 0, -1, -1)
        self.tables = compacted(self.tables, window, listing.chunks)

    def _window_round(self, chunks: Ints, links_all: bool) -> Window:
        margin = (BOUNCES + links_all) * (self._scale.rings + 1)
        (left, top), (right, bottom) = chunks.min(axis=0).tolist(), chunks.max(axis=0).tolist()
        return left - margin, top - margin, right + margin, bottom + margin

    def _cut_patches(self, window: Window) -> None:
        assert self.surfaces
        self._now += 1
        given = *self.surfaces, self._scale, window, self._version, self._now
        self._until_done(lambda: cut_patches(self.tables, *given, self._scratch.faces, self._scratch.heights))

    def _link_sites(self, sites: Ints) -> None:
        assert self.surfaces
        panes, unlinked = self.surfaces[1], np.empty_like(sites)
        unlinked = unlinked[: list_unlinked(self.tables, self._scale, self._neighbours, sites, self._now, unlinked)]
        workers = self._workers if len(unlinked) > _FEW_SITES else OneWorker()

        def link_share(worker: int) -> int:
            shared = self.tables, panes, self._scale, self._neighbours, unlinked, self._now
            while (status := link_sites(*shared, worker, workers.size, self._envelopes[worker])) == SCRATCH_FULL:
                self._envelopes[worker] = Envelope.for_spans(2 * len(self._envelopes[worker].spans))
            return status

        if len(unlinked):
            self._until_done(lambda: max(workers.run(link_share)))

    def _until_done(self, attempt: Callable[[], int]) -> None:
        while (status := attempt()) != DONE:
            if status != SCRATCH_FULL:
                self.tables = grown(self.tables, status)
            elif len(self._scratch.faces) < _MOST_FACES:
                self._scratch = CutScratch.for_faces(2 * len(self._scratch.faces))
            else:
                raise SceneError(
                    f"the bounce has reach={self._scale.reach:g}, which puts over {_MOST_FACES:,} edges in one square "
                    f"of side {self._scale.chunk:g}; give less reach"
                )
