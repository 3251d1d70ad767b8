"""A bounding volume hierarchy (BVH) over the solids, so that work follows what is near and not the level's size.

The BVH has up to four children to a node, and up to four roots, over solids that are sorted by size class and then in
Morton order. Nodes are stored depth first with skip pointers, so traversal needs no stack: step to the next node to
descend, or jump to `skip` to pass over the subtree. A leaf is one solid's bounding box, and is recognised by
`skip == index + 1`. Boxes are in world space.
"""

import math

import numpy as np

from bamf.lighting.jit import Floats, Ints, Record, Records, helper, kernel, record

NODE = record(left=np.float64, top=np.float64, right=np.float64, bottom=np.float64, skip=np.int64)

_MORTON_BITS = 16


def build_bvh(rects: Floats) -> tuple[Records, Ints]:
    """Return the nodes of the BVH over an array of (x, y, w, h) rows, and the row that each leaf in turn holds."""
    rows = np.flatnonzero((rects[:, 2] > 0) | (rects[:, 3] > 0))  # A line blocks light, but a point does not.
    keys = np.empty(len(rows), np.int64)
    _sort_keys(rects.take(rows, axis=0), keys)
    rows = rows[np.argsort(keys, kind="stable")]
    nodes = np.empty(2 * len(rows), NODE)
    return nodes[: _fill_nodes(rects.take(rows, axis=0), nodes, np.zeros(32, np.int64))], rows


@kernel
def _sort_keys(rects: Floats, keys: Ints) -> None:
    """Write each solid's sort key: its size class, then the Morton code (Z-order curve) of its top left corner.

    Large solids come first, since they hide the rest. Morton order keeps neighbours together.
    """
    left = top = math.inf
    right = bottom = -math.inf
    for i in range(len(rects)):
        left, right = min(left, rects[i, 0]), max(right, rects[i, 0] + rects[i, 2])
        top, bottom = min(top, rects[i, 1]), max(bottom, rects[i, 1] + rects[i, 3])
    extent = max(right - left, bottom - top, 1e-300)
    scale = (2**_MORTON_BITS - 1) / extent
    for i in range(len(rects)):
        column, row = int((rects[i, 0] - left) * scale), int((rects[i, 1] - top) * scale)
        key, length = 0, max(rects[i, 2], rects[i, 3])
        while length < extent and key < 16:
            key, length = key + 1, length * 4
        for bit in range(_MORTON_BITS - 1, -1, -1):
            key = key << 2 | (row >> bit & 1) << 1 | column >> bit & 1
        keys[i] = key


@kernel
def _fill_nodes(rects: Floats, nodes: Records, open_nodes: Ints) -> int:
    """Group the sorted solids in fours, those groups in fours, and so on. Return the number of nodes.

    `open_nodes` holds the index of the node that is being filled at each level, where level 0 is the leaves.
    """
    depth = 0
    while 4 << 2 * depth < len(rects):
        depth += 1
    count = 0
    for i in range(len(rects)):
        for level in range(depth, -1, -1):
            if i % (1 << 2 * level) == 0:
                open_nodes[level] = count
                node = nodes[count]
                node.left = node.top = math.inf
                node.right = node.bottom = -math.inf
                count += 1
        for level in range(depth + 1):
            node = nodes[open_nodes[level]]
            node.left, node.right = min(node.left, rects[i, 0]), max(node.right, rects[i, 0] + rects[i, 2])
            node.top, node.bottom = min(node.top, rects[i, 1]), max(node.bottom, rects[i, 1] + rects[i, 3])
            node.skip = count
    return count


@helper
def overlaps(node: Record, left: float, top: float, right: float, bottom: float) -> bool:
    return bool((node.left < right) & (node.right > left) & (node.top < bottom) & (node.bottom > top))
