"""A tree of bounding boxes over the solids, so that work follows what is near and not the size of the level.

Nodes are stored depth first. A walk steps to the next node to descend, or jumps to `after` to skip a subtree;
a leaf is a solid, and its `after` is the next node.
"""

import math

import numpy as np

from bamf.lighting.jit import Floats, Ints, Record, Records, helper, kernel, record

NODE = record(left=np.float64, top=np.float64, right=np.float64, bottom=np.float64, after=np.int64)

_CURVE_BITS = 16


def build_bvh(rects: Floats) -> Records:
    rects = rects[(rects[:, 2] > 0) | (rects[:, 3] > 0)]  # A line blocks light, but a point does not.
    keys = np.empty(len(rects), np.int64)
    _sort_keys(rects, keys)
    nodes = np.empty(2 * len(rects), NODE)
    return nodes[: _fill_nodes(rects[np.argsort(keys, kind="stable")], nodes, np.zeros(32, np.int64))]


@kernel
def _sort_keys(rects: Floats, keys: Ints) -> None:
    """Large solids first, since they hide the rest; then along a Z curve, which keeps neighbours together."""
    left = top = math.inf
    right = bottom = -math.inf
    for i in range(len(rects)):
        left, right = min(left, rects[i, 0]), max(right, rects[i, 0] + rects[i, 2])
        top, bottom = min(top, rects[i, 1]), max(bottom, rects[i, 1] + rects[i, 3])
    extent = max(right - left, bottom - top, 1e-300)
    scale = (2**_CURVE_BITS - 1) / extent
    for i in range(len(rects)):
        column, row = int((rects[i, 0] - left) * scale), int((rects[i, 1] - top) * scale)
        key, length = 0, max(rects[i, 2], rects[i, 3])
        while length < extent and key < 16:
            key, length = key + 1, length * 4
        for bit in range(_CURVE_BITS - 1, -1, -1):
            key = key << 2 | (row >> bit & 1) << 1 | column >> bit & 1
        keys[i] = key


@kernel
def _fill_nodes(rects: Floats, nodes: Records, open_nodes: Ints) -> int:
    """Group the sorted solids in fours, those in fours, and so on."""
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
            node.after = count
    return count


@helper
def overlaps(node: Record, left: float, top: float, right: float, bottom: float) -> bool:
    return bool((node.left < right) & (node.right > left) & (node.top < bottom) & (node.bottom > top))


@helper
def first_hit(bvh: Records, x: float, y: float, dx: float, dy: float, limit: float, seal: float) -> float:
    """How far a ray goes before it meets a solid grown by `seal`; `limit` if it meets none sooner.

    With no limit it only matters whether the ray gets away, so any hit will do.
    """
    per_x, per_y = 1 / (dx if dx else 1e-300), 1 / (dy if dy else 1e-300)
    i = 0
    while i < len(bvh):
        node = bvh[i]
        left, right = (node.left - seal - x) * per_x, (node.right + seal - x) * per_x
        top, bottom = (node.top - seal - y) * per_y, (node.bottom + seal - y) * per_y
        enters = max(min(left, right), min(top, bottom), 0.0)
        if enters >= min(max(left, right), max(top, bottom), limit):
            i = node.after
            continue
        if node.after == i + 1:
            if limit == math.inf:
                return enters
            limit = enters
        i += 1
    return limit
