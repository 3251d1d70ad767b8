"""Solids and panes in the one form that the kernels for mirrors and glass take, so that each is compiled once."""

from typing import NamedTuple

import numpy as np

from bamf.lighting.jit import Floats, Records
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.table import SHAPE, ShapeTable

NO_COLORS = np.empty((0, 3))


class IndexedShapes(NamedTuple):
    """Solids or panes, with a table of shapes even if all are plain rectangles."""

    bvh: Records
    shapes: ShapeTable
    colors: Floats  # of the pane at each node of the BVH; solids have none

    @classmethod
    def of(cls, solids: Solids, colors: Floats = NO_COLORS) -> "IndexedShapes":
        """Index some solids, or the shapes of some panes, which have a row of `colors` each."""
        shapes = solids.shape_table() or ShapeTable(
            np.zeros(len(solids.bvh), SHAPE), np.empty((0, 2)), np.empty((0, 0), np.int64)
        )
        return cls(solids.bvh, shapes, colors[solids.row_of_node] if len(colors) else NO_COLORS)
