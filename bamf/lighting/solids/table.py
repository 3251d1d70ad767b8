"""The arrays in which kernels read the shapes of solids. A scene of plain rectangles needs only its BVH."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

BOX, RING, ROUND = range(3)
NO_TAG = 0

SHAPE = np.dtype(
    [
        ("kind", np.int64),  # BOX, RING or ROUND
        ("is_lit", np.int32),
        ("is_hole", np.int32),  # whether it is a ring round a hole in another, and so takes away from it
        ("tag", np.int64),  # the number of its tag, or NO_TAG
        ("first", np.int64),  # a ring's corners are vertices[first:end]
        ("end", np.int64),
        ("x", np.float64),  # a round's centre and radius
        ("y", np.float64),
        ("radius", np.float64),
    ]
)


class ShapeTable(NamedTuple):
    """The shapes of a scene's solids, and which of them each lamp ignores."""

    of_node: NDArray[Any]  # a SHAPE for each node of the BVH, where an inner node is a BOX
    vertices: NDArray[np.float64]
    ignored: NDArray[np.int64]  # a row of tag numbers for each of the first lamps, padded with -1
