"""The copying of what is in use into empty tables, which frees the rest without starting from nothing."""

import numpy as np

from bamf.lighting.bounce.layout import (
    RADIOSITY,
    USED_LINKS,
    USED_PATCHES,
    USED_SITES,
    USED_TRAPEZOIDS,
    Tables,
    add_site,
    chunk_slot,
)
from bamf.lighting.bounce.patches import Window
from bamf.lighting.bounce.storage import empty_tables
from bamf.lighting.bounce.trapezoids import node_at
from bamf.lighting.jit import Ints, Record, helper, kernel

_GONE = -1


def compacted(tables: Tables, window: Window, wanted: Ints) -> Tables:
    """Return tables of the same sizes with only a window's patches, some of its chunks' trapezoids, and their links."""
    new = empty_tables(len(tables.links), len(tables.sites), len(tables.trapezoids), tables.links.size)
    _copy_in_use(tables, new, window, wanted, np.full(tables.used[USED_SITES], _GONE))
    return new


@kernel
def _copy_in_use(old: Tables, new: Tables, window: Window, wanted: Ints, moved_to: Ints) -> None:
    for row in range(window[1], window[3] + 1):
        for column in range(window[0], window[2] + 1):
            slot = chunk_slot(column, row)
            new.chunks[slot] = old.chunks[slot]
            _copy_patches(old, new, new.chunks[slot], moved_to)
    for index in range(len(wanted)):
        slot = chunk_slot(wanted[index, 0], wanted[index, 1])
        first = end = new.used[USED_TRAPEZOIDS]
        if old.chunks[slot].first_trapezoid != _GONE:
            for at in range(old.chunks[slot].first_trapezoid, old.chunks[slot].end_trapezoid):
                new.trapezoids[end] = old.trapezoids[at]
                nodes, end = new.trapezoids[end].nodes, end + 1
                for corner in range(4):
                    node = nodes[corner]
                    nodes[corner] = moved_to[node] = node_at(new, old.sites[node].x, old.sites[node].y)
            new.chunks[slot].first_trapezoid, new.chunks[slot].end_trapezoid = first, end
            new.used[USED_TRAPEZOIDS] = end
    for site in range(len(moved_to)):
        if moved_to[site] != _GONE:
            _copy_links(old, new, site, moved_to)


@helper
def _copy_patches(old: Tables, new: Tables, chunk: Record, moved_to: Ints) -> None:
    """Copy a chunk's patches with their sites and their direct light, but with no links."""
    first = end = new.used[USED_PATCHES]
    for at in range(chunk.first_patch, chunk.end_patch):
        source, site = old.patches[at].site, add_site(new, 0.0, 0.0, 0.0, 0.0)
        new.patches[end], new.sites[site] = old.patches[at], old.sites[source]
        new.patch_sites[site] = old.patch_sites[source]
        new.patches[end].site = moved_to[source] = site
        new.patch_sites[site].patch, new.sites[site].checked_at, new.sites[site].room, end = end, 0, 0, end + 1
        for color in range(RADIOSITY):
            for channel in range(3):
                new.colors[color, site, channel] = old.colors[color, source, channel]
    chunk.first_patch, chunk.end_patch, chunk.first_trapezoid, new.used[USED_PATCHES] = first, end, _GONE, end


@helper
def _copy_links(old: Tables, new: Tables, source: int, moved_to: Ints) -> None:
    """Copy a site's links, unless it has none or one leads to a patch that has gone."""
    if old.sites[source].checked_at == 0:
        return
    run, site = old.runs[source], moved_to[source]
    first = new.used[USED_LINKS + run.worker]
    links, copies = old.links[run.worker, run.first : run.end], new.links[run.worker, first:]
    for at in range(len(links)):
        target = moved_to[links[at].site]
        if target == _GONE:
            return
        copies[at].site, copies[at].weight = target, links[at].weight
    new.runs[site] = run
    new.runs[site].first, new.runs[site].end = first, first + len(links)
    kept, given = new.sites[site], old.sites[source]
    kept.checked_at, kept.room, kept.closed = given.checked_at, given.room, given.closed
    for ring in range(len(given.closed_near)):
        kept.closed_near[ring] = given.closed_near[ring]
    new.used[USED_LINKS + run.worker] += given.room
