"""A scene's occluders, glass and mirrors, in the form that the kernels for coloured daylight take."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bamf.lighting.jit import Floats, Records
from bamf.lighting.optics import Mirrors, Panes
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.table import SHAPE, ShapeTable

# Panes and mirrors are moved by this many skins. A seam between two, which is often on a round number, then runs
# through no texel's centre. A skin round each would instead tint the seam twice.
NUDGE_X, NUDGE_Y = 0.7, 0.2
# A mirror reflects from this many skins in front of itself, which is clear of a solid whose face it lies on.
MIRROR_CLEARANCE = 4


class IndexedShapes(NamedTuple):
    """A BVH and its shapes. Plain rectangles have a table too, so that one compiled kernel serves every scene."""

    bvh: Records
    table: ShapeTable

    @classmethod
    def of(cls, solids: Solids) -> "IndexedShapes":
        table = solids.shape_table() or ShapeTable(
            np.zeros(len(solids.bvh), SHAPE), np.empty((0, 2)), np.empty((0, 0), np.int64)
        )
        return cls(solids.bvh, table)


class Optics(NamedTuple):
    """All that can stop, tint or reflect a ray of daylight."""

    occluders: IndexedShapes
    panes: IndexedShapes
    pane_colors: Floats  # a row for each node of the panes' BVH
    mirror_ends: Floats
    mirror_colors: Floats


@lru_cache(maxsize=8)
def optics_of(occluders: Solids, glass: Panes, mirrors: Mirrors) -> Optics:
    colors = glass.colors[glass.shapes.row_of_node]
    return Optics(IndexedShapes.of(occluders), IndexedShapes.of(glass.shapes), colors, mirrors.ends, mirrors.colors)
