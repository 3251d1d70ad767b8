"""Emitters: the parts of a lamp's disc that lie outside every solid.

Shadows are exact for an ellipse that touches no solid. Most lamps are one such emitter. A lamp that solids cut into
is split along their faces, and each free part becomes the ellipse of the same weight, centre and spread.
"""

import math

import numpy as np

from bamf.lighting.bvh import overlaps
from bamf.lighting.jit import OUT_OF_ROOM, Floats, Record, Records, helper, record

# The directions around an emitter are grouped into this many sectors.
SECTORS = 64

EMITTER = record(
    x=np.float64,
    y=np.float64,
    half_w=np.float64,
    half_h=np.float64,
    weight=np.float64,  # its share of the lamp
    lamp=np.int64,
    first=np.int64,  # its casters are first..last, and `last` is excluded
    last=np.int64,
    signature=np.uint64,  # changes whenever its light does
    left=np.float64,  # a box around all that it can light
    top=np.float64,
    right=np.float64,
    bottom=np.float64,
    rim=(np.float64, SECTORS),  # a polygon around the same: its distance at the start of each sector
)

_STRIPS = 32
_NEGLIGIBLE = 1e-4
_POINT_SIZE = 4  # in seals


@helper
def add_emitters(bvh: Records, lamp: Record, seal: float, emitters: Records, count: int, boxes: Floats) -> int:
    """Write a lamp's emitters from index `count` on, and give the new count. `boxes` is room for a stack."""
    size = max(lamp.size, _POINT_SIZE * seal)
    first, depth = count, _push(boxes, 0, lamp.x - size, lamp.y - size, lamp.x + size, lamp.y + size)
    # Twice the seal leaves a gap between an emitter and the sealed solids around it.
    margin = 2 * seal
    within = size + margin
    while depth:
        if count == len(emitters) or depth == len(boxes):
            return OUT_OF_ROOM
        depth -= 1
        left, top, right, bottom = boxes[depth, 0], boxes[depth, 1], boxes[depth, 2], boxes[depth, 3]
        found = _solid_in(bvh, left - seal, top - seal, right + seal, bottom + seal, lamp.x, lamp.y, within)
        # A solid in the corner of the first box misses the disc, but a part's ellipse may stick out that far.
        within = math.inf
        if found < 0:
            count += _fit_ellipse(emitters[count], lamp.x, lamp.y, size, left, top, right, bottom)
            continue
        # Cut where it frees most. The rest goes round again, until it is all solid.
        node = bvh[found]
        cut_left, cut_right = node.left - margin, node.right + margin
        cut_top, cut_bottom = node.top - margin, node.bottom + margin
        across = max(cut_left - left, right - cut_right) * (bottom - top)
        down = max(cut_top - top, bottom - cut_bottom) * (right - left)
        if across > 0 and across >= down:
            cut = cut_left if cut_left - left >= right - cut_right else cut_right
            depth = _push(boxes, _push(boxes, depth, left, top, cut, bottom), cut, top, right, bottom)
        elif down > 0:
            cut = cut_top if cut_top - top >= bottom - cut_bottom else cut_bottom
            depth = _push(boxes, _push(boxes, depth, left, top, right, cut), left, cut, right, bottom)
    if size > lamp.size:
        # A point on a solid's face is not inside it, and shines in full.
        total = 0.0
        for i in range(first, count):
            total += emitters[i].weight
        for i in range(first, count):
            emitters[i].weight /= total
    return count


@helper
def _push(boxes: Floats, depth: int, left: float, top: float, right: float, bottom: float) -> int:
    boxes[depth, 0], boxes[depth, 1], boxes[depth, 2], boxes[depth, 3] = left, top, right, bottom
    return depth + 1


@helper
def _solid_in(
    bvh: Records, left: float, top: float, right: float, bottom: float, x: float, y: float, within: float
) -> int:
    """The first solid that is in the box and nearer than `within` to (x, y), or -1."""
    i = 0
    while i < len(bvh):
        node = bvh[i]
        dx, dy = max(node.left - x, x - node.right, 0.0), max(node.top - y, y - node.bottom, 0.0)
        if not overlaps(node, left, top, right, bottom) or dx * dx + dy * dy >= within * within:
            i = node.after
        elif node.after == i + 1:
            return i
        else:
            i += 1
    return -1


@helper
def _fit_ellipse(
    emitter: Record, x: float, y: float, size: float, left: float, top: float, right: float, bottom: float
) -> int:
    """Fit the emitter to the part of a disc that is in a box. Give 1, or 0 if next to nothing is."""
    if left == x - size and right == x + size and top == y - size and bottom == y + size:
        emitter.x, emitter.y, emitter.half_w, emitter.half_h, emitter.weight = x, y, size, size, 1.0
        return 1
    left, right, top, bottom = (left - x) / size, (right - x) / size, (top - y) / size, (bottom - y) / size
    area = sum_x = sum_y = sum_xx = sum_yy = 0.0
    width = (right - left) / _STRIPS
    for strip in range(_STRIPS):
        middle = left + (strip + 0.5) * width
        chord = math.sqrt(max(1 - middle * middle, 0.0))
        upper, lower = max(top, -chord), min(bottom, chord)
        piece = max(lower - upper, 0.0) * width
        area += piece
        sum_x += piece * middle
        sum_xx += piece * (middle * middle + width * width / 12)
        sum_y += piece * (upper + lower) / 2
        sum_yy += piece * (upper * upper + upper * lower + lower * lower) / 3
    if area < _NEGLIGIBLE * math.pi:
        return 0
    mean_x, mean_y = sum_x / area, sum_y / area
    # An ellipse's half axis is twice its standard deviation. It must also stay in the box.
    half_w = min(2 * math.sqrt(sum_xx / area - mean_x * mean_x), mean_x - left, right - mean_x)
    half_h = min(2 * math.sqrt(sum_yy / area - mean_y * mean_y), mean_y - top, bottom - mean_y)
    emitter.x, emitter.y = x + mean_x * size, y + mean_y * size
    emitter.half_w, emitter.half_h, emitter.weight = half_w * size, half_h * size, area / math.pi
    return 1
