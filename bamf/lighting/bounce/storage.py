"""The memory of the tables. They are only appended to, and are compacted once they hold far more than is in use."""

import math
import mmap
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bamf.lighting.bounce.layout import (
    CHUNK,
    COLORS,
    DIRECTORY_SIDE,
    LINK,
    LINK_RUN,
    LINKS_FULL,
    PATCH,
    PATCH_SITE,
    SITE,
    TRAPEZOID,
    TRAPEZOIDS_FULL,
    USED_LINKS,
    Tables,
)
from bamf.lighting.jit import Records

# Memory that is never written costs next to nothing, and growing a table would stall a frame.
_FIRST_SITES, _FIRST_LINKS = 2**17, 2**24
# The tables may hold this many times what is in use, or this many sites.
_WASTE, _FEW_SITES, _LINKS_PER_SITE = 3, 2**12, 64


def first_tables(workers: int) -> Tables:
    return empty_tables(workers, _FIRST_SITES, _FIRST_SITES, _FIRST_LINKS)


def empty_tables(workers: int, sites: int, trapezoids: int, links: int) -> Tables:
    return Tables(
        _lazy_zeros(CHUNK, DIRECTORY_SIDE * DIRECTORY_SIDE),
        _lazy_zeros(SITE, sites),
        _lazy_zeros(PATCH_SITE, sites),
        _lazy_zeros(PATCH, sites),
        _lazy_zeros(LINK_RUN, sites),
        _lazy_zeros(np.float32, COLORS, sites, 4),
        _lazy_zeros(TRAPEZOID, trapezoids),
        _lazy_zeros(LINK, workers, links // workers),
        _lazy_zeros(np.int32, 2 * sites),
        np.zeros(USED_LINKS + workers, np.int64),
    )


def _lazy_zeros(dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    """Return zeros that take memory a page at a time. Numpy asks Linux for huge pages, and one write fills those."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    return np.ndarray(shape, dtype, mmap.mmap(-1, max(size, 1), access=mmap.ACCESS_COPY))


def grown(tables: Tables, status: int) -> Tables:
    """Return the tables with twice the room in those that a kernel found full."""
    if status == LINKS_FULL:
        return tables._replace(links=_widened(tables.links))
    if status == TRAPEZOIDS_FULL:
        return tables._replace(trapezoids=_widened(tables.trapezoids[None])[0])
    by_site = {name: _widened(getattr(tables, name)[None])[0] for name in ("sites", "patch_sites", "patches", "runs")}
    # Forgetting where the nodes are costs only a few duplicates.
    node_table = np.zeros(2 * len(by_site["sites"]), np.int32)
    return tables._replace(**by_site, colors=_widened(tables.colors), node_table=node_table)


def size_of(tables: Tables) -> int:
    """Return how much the tables hold, counted in sites."""
    used = tables.used.tolist()
    return int(max(*used[:USED_LINKS], sum(used[USED_LINKS:]) // _LINKS_PER_SITE))


def is_mostly_waste(tables: Tables, size_in_use: int, size_ahead: int) -> bool:
    """`size_ahead` is how much the tables held when they were last added to for later use."""
    return size_of(tables) > _WASTE * max(size_in_use, _FEW_SITES) + size_ahead


def _widened(rows: Records) -> Records:
    """Return a copy whose rows are twice as long."""
    wider = np.zeros((len(rows), 2 * rows.shape[1], *rows.shape[2:]), rows.dtype)
    given = rows.reshape(len(rows), -1).view(np.uint8)  # Numpy would copy records a field at a time.
    wider.reshape(len(rows), -1).view(np.uint8)[:, : given.shape[1]] = given
    return wider
