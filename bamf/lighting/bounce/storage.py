"""The memory of the tables. They are only appended to, and are emptied once they hold far more than is in use."""

import numpy as np

from bamf.lighting.bounce.layout import (
    CHUNK,
    COLORS,
    DIRECTORY_SIDE,
    LINK,
    LINK_RUN,
    LINKS_FULL,
    PATCH,
    SITE,
    TRAPEZOID,
    TRAPEZOIDS_FULL,
    USED_LINKS,
    Tables,
)
from bamf.lighting.jit import Records

# Memory that is never written costs next to nothing, and growing a table would stall a frame.
_FIRST_SITES, _FIRST_LINKS = 2**17, 2**23
# The tables may hold this many times the sites that are in use, or than this many, with so many links for each.
_WASTE, _FEW_SITES, _LINKS_PER_SITE = 6, 2**14, 64


def empty_tables(workers: int) -> Tables:
    return Tables(
        np.zeros(DIRECTORY_SIDE * DIRECTORY_SIDE, CHUNK),
        np.empty(_FIRST_SITES, SITE),
        np.empty(_FIRST_SITES, PATCH),
        np.empty(_FIRST_SITES, LINK_RUN),
        np.zeros((COLORS, _FIRST_SITES, 4), np.float32),
        np.empty(_FIRST_SITES, TRAPEZOID),
        np.empty((workers, _FIRST_LINKS // workers), LINK),
        np.zeros(2 * _FIRST_SITES, np.int32),
        np.zeros(USED_LINKS + workers, np.int64),
    )


def grown(tables: Tables, status: int) -> Tables:
    """Return the tables with twice the room in those that a kernel found full."""
    if status == LINKS_FULL:
        return tables._replace(links=_widened(tables.links))
    if status == TRAPEZOIDS_FULL:
        return tables._replace(trapezoids=_widened(tables.trapezoids[None])[0])
    sites, patches, runs = (_widened(each[None])[0] for each in (tables.sites, tables.patches, tables.runs))
    # Forgetting where the nodes are costs only a few duplicates.
    node_table = np.zeros(2 * len(sites), np.int32)
    return tables._replace(
        sites=sites, patches=patches, runs=runs, colors=_widened(tables.colors), node_table=node_table
    )


def is_mostly_waste(tables: Tables, sites_in_use: int) -> bool:
    used, allowed = tables.used, _WASTE * max(sites_in_use, _FEW_SITES)
    return bool(max(*used[:USED_LINKS], used[USED_LINKS:].sum() / _LINKS_PER_SITE) > allowed)


def _widened(rows: Records) -> Records:
    """Return a copy whose rows are twice as long."""
    wider = np.zeros((len(rows), 2 * rows.shape[1], *rows.shape[2:]), rows.dtype)
    given = rows.reshape(len(rows), -1).view(np.uint8)  # Numpy would copy records a field at a time.
    wider.reshape(len(rows), -1).view(np.uint8)[:, : given.shape[1]] = given
    return wider
