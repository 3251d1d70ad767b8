"""The instance table from which the GPU draws a daylight's edges."""

import numpy as np

from bamf.lighting.jit import Ints, Records, Singles, kernel

# These are the instance attributes of daylight/steps.vert, in order, with the number of floats in each.
STEP_COLUMNS = {"rows": 2, "line": 3}

_HASH_SLOTS = 4096


def edge_table(edges: Records) -> Singles:
    """Return the instance table that draws some EDGE records."""
    table = np.empty((len(edges), sum(STEP_COLUMNS.values())), np.float32)
    return table[: _merge_edges(edges, np.zeros(_HASH_SLOTS, np.int64), table)]


@kernel
def _merge_edges(edges: Records, last_seen: Ints, table: Singles) -> int:
    """Write the edges into the table, and return the number of rows. Equal edges share a row, with their steps summed.

    An upright face gives the same edge for many directions. `last_seen` is a hash table that forgets on a collision.
    """
    count = 0
    for i in range(len(edges)):
        edge = edges[i]
        x = np.float32(edge.x)
        if edge.slope == 0:
            slot = (int(x) * 61 + edge.top * 1021 + edge.bottom) & (_HASH_SLOTS - 1)
            row = table[last_seen[slot]]
            if count and row[0] == edge.top and row[1] == edge.bottom and row[3] == x and row[4] == 0:
                row[2] += edge.step
                continue
            last_seen[slot] = count
        row = table[count]
        row[0], row[1], row[2], row[3], row[4] = edge.top, edge.bottom, edge.step, x, edge.slope
        count += 1
    return count
