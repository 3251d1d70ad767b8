"""The list of the sites that some chunks depend on: their nodes, the patches that those see, and so on."""

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.bounce.layout import BOUNCES, Tables, chunk_slot
from bamf.lighting.jit import Ints, kernel

NO_CHUNKS = np.empty((0, 2), np.int64)


class Listing:
    """Some chunks, and the patches that they depend on. More chunks can be added for as long as the geometry stays."""

    def __init__(self, since: int, links_all: bool) -> None:
        self.since = since  # A chunk is in the listing if its `listed_at` is this or later.
        self.links_all = links_all  # whether even the farthest patches have links, to tell if they are open to the sky
        self.chunks = NO_CHUNKS
        self.patches = np.empty(0, np.int64)  # with those that take part in the most bounces first
        self.counts = np.zeros(BOUNCES, np.int64)  # how many of them take part in each bounce
        self._bounces = np.zeros(0, np.uint8)  # by site, the number of bounces that it takes part in

    def missing(self, tables: Tables, chunks: Ints) -> Ints:
        """Return those of some chunks that are not in the listing."""
        return self._unlisted(tables, chunks, marks_them=False)

    def add_chunks(self, tables: Tables, chunks: Ints) -> None:
        """Add some chunks, whose patches have all been added."""
        self.chunks = np.concatenate([self.chunks, self._unlisted(tables, chunks, marks_them=True)])

    def add_linked(self, tables: Tables, sites: Ints, bounces: int) -> Ints:
        """Make the patches that some sites see take part in so many bounces. Return those that took part in fewer."""
        if len(self._bounces) < len(tables.sites):
            self._bounces, known = np.zeros(len(tables.sites), np.uint8), self._bounces
            self._bounces[: len(known)] = known
        raised = np.empty(len(tables.sites), np.int64)
        return np.sort(raised[: _raise_linked(tables, sites, bounces, self._bounces, raised)])

    def sort_patches(self) -> None:
        """Bring `patches` and `counts` up to date with what has been added."""
        patches = np.flatnonzero(self._bounces != 0)
        bounces = self._bounces[patches]
        self.patches = patches[(BOUNCES - bounces).argsort(kind="stable")]
        self.counts = len(patches) - np.bincount(bounces, minlength=BOUNCES + 1).cumsum()[:-1]

    def _unlisted(self, tables: Tables, chunks: Ints, *, marks_them: bool) -> Ints:
        unlisted = np.empty((len(chunks), 2), np.int64)
        return unlisted[: _list_unlisted(tables, chunks, self.since, marks_them, unlisted)]


@kernel
def _list_unlisted(tables: Tables, chunks: Ints, since: int, marks_them: bool, unlisted: Ints) -> int:
    """List the chunks that are not in a listing, and return their number. If it `marks_them`, none is listed twice."""
    count = 0
    for index in range(len(chunks)):
        column, row = chunks[index, 0], chunks[index, 1]
        chunk = tables.chunks[chunk_slot(column, row)]
        if chunk.listed_at < since or chunk.column != column or chunk.row != row:
            unlisted[count, 0], unlisted[count, 1], count = column, row, count + 1
            if marks_them:
                chunk.listed_at = since
    return count


@kernel
def list_nodes(tables: Tables, wanted: Ints, now: int, listed: Ints) -> int:
    """List each node of the wanted chunks once, and return their number. `now` must be new."""
    count = 0
    for index in range(len(wanted)):
        chunk = tables.chunks[chunk_slot(wanted[index, 0], wanted[index, 1])]
        for at in range(chunk.first_trapezoid, chunk.end_trapezoid):
            for node in tables.trapezoids[at].nodes:
                if tables.sites[node].listed_at != now:
                    tables.sites[node].listed_at, listed[count], count = now, node, count + 1
    return count


@kernel
def _raise_linked(tables: Tables, sites: Ints, least: int, bounces: NDArray[np.uint8], raised: Ints) -> int:
    count = 0
    for site in sites:
        run = tables.runs[site]
        links = tables.links[run.worker, run.first : run.end]
        for link in range(0, len(links), 3 if run.is_tinted else 1):
            patch = links[np.uint64(link)].site
            if bounces[patch] < least:
                bounces[patch], raised[count], count = least, patch, count + 1
    return count
