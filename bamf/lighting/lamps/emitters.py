"""Emitters: the parts of a lamp's disc that lie outside every solid, as axis-aligned ellipses in world space.

Shadows are exact for an ellipse that touches no solid, and most lamps are one such emitter. A lamp that solids cut into
is split along their faces, as in a k-d tree. Each free part is then replaced, by moment matching, with the ellipse of
the same weight, centroid and variance. Here all the solids near the lamp are boxes; clusters.py handles the others.
"""

import math

import numpy as np

from bamf.lighting.jit import BUFFER_FULL, Floats, Record, Records, helper, record
from bamf.lighting.lamps.casters import nearest_to_zero
from bamf.lighting.solids.bvh import overlaps
from bamf.lighting.solids.rays import is_ignored
from bamf.lighting.solids.table import ShapeTable

Bounds = tuple[float, float, float, float]  # left, top, right and bottom, in world space

# The directions around an emitter are grouped into this many sectors.
SECTORS = 64

EMITTER = record(
    x=np.float64,  # the ellipse's centre and half axes, in world space
    y=np.float64,
    half_w=np.float64,
    half_h=np.float64,
    weight=np.float64,  # its share of the lamp
    lamp=np.int64,  # an index into the scene's lamps
    first_caster=np.int64,  # its casters are casters[first_caster:end_caster]
    end_caster=np.int64,
    first_shape=np.int64,  # and shape_casters[first_shape:end_shape]
    end_shape=np.int64,
    narrow_shapes=np.int64,  # how many of those are narrow and in line with another (see gl/atlas.py)
    first_pane=np.int64,  # the glass that it shines through is shape_casters[first_pane:end_pane]
    end_pane=np.int64,
    clip_x=np.float64,  # it lights (x, y) only if x * clip_x + y * clip_y > clip_level, which is in front of its mirror
    clip_y=np.float64,
    clip_level=np.float64,  # with no mirror, these are 0, 0 and -1
    signature=np.uint64,  # a hash that changes whenever its light does
    shade_signature=np.uint64,  # a hash that leaves out its colour and brightness
    left=np.float64,  # a box in world space around all that it can light
    top=np.float64,
    right=np.float64,
    bottom=np.float64,
    visibility=(np.float64, SECTORS),  # its visibility polygon (see horizon.py)
)

_STRIPS = 32
_NEGLIGIBLE = 1e-4  # A part with less than this fraction of the disc's area is dropped.
_POINT_SIZE = 4  # A point light becomes a disc with a radius of this many skins.


@helper
def disc_radius(lamp: Record, skin: float) -> float:
    return float(max(lamp.size, _POINT_SIZE * skin))


@helper
def is_image(emitter: Record) -> bool:
    """Return whether an emitter is the reflection of another in a mirror."""
    return bool(emitter.clip_x != 0 or emitter.clip_y != 0)


@helper
def is_tinted(emitter: Record) -> bool:
    """Return whether some of an emitter's light may pass through glass."""
    return bool(emitter.first_pane < emitter.end_pane)


@helper
def reaches(lamp: Record, bounds: Bounds) -> bool:
    """Return whether a lamp is lit, and is within its radius of the bounds."""
    dx = nearest_to_zero(bounds[0] - lamp.x, bounds[2] - lamp.x)
    dy = nearest_to_zero(bounds[1] - lamp.y, bounds[3] - lamp.y)
    return bool(dx * dx + dy * dy < lamp.radius * lamp.radius and lamp.red + lamp.green + lamp.blue > 0)


@helper
def emitter_reach(emitter: Record, lamp: Record) -> tuple[float, tuple[float, float]]:
    """Return how far from an emitter a solid can matter, and a little more than that along each axis of its space.

    Clipping solids to the second keeps a huge one from costing precision.
    """
    off_x, off_y = lamp.x - emitter.x, lamp.y - emitter.y
    reach = max(lamp.radius, lamp.size) + math.sqrt(off_x * off_x + off_y * off_y)
    return reach, (reach * (1 / emitter.half_w) + 2, reach * (1 / emitter.half_h) + 2)


@helper
def end_of_lamp(emitters: Records, first: int) -> int:
    """Return the index after the last of the emitters in a row that share a lamp."""
    end = first + 1
    while end < len(emitters) and emitters[end].lamp == emitters[first].lamp:
        end += 1
    return end


@helper
def add_emitters(
    bvh: Records,
    shapes: ShapeTable | None,
    lamp: Record,
    index: int,
    skin: float,
    emitters: Records,
    count: int,
    stack: Floats,
) -> int:
    """Write the emitters of the lamp at `index`, from `count` on, and return the new count, or BUFFER_FULL.

    `stack` holds the boxes that are still to be split, starting with the disc's bounding box.
    """
    size = disc_radius(lamp, skin)
    first = count
    depth = _push(stack, 0, lamp.x - size, lamp.y - size, lamp.x + size, lamp.y + size)
    # Twice the skin leaves a gap between an emitter and the inflated solids around it.
    margin = 2 * skin
    within = size + margin
    while depth:
        if count == len(emitters) or depth == len(stack):
            return BUFFER_FULL
        depth -= 1
        left, top, right, bottom = stack[depth, 0], stack[depth, 1], stack[depth, 2], stack[depth, 3]
        found = _solid_in(bvh, shapes, index, (left - skin, top - skin, right + skin, bottom + skin), lamp, within)
        # A solid in the corner of the first box misses the disc, but a part's ellipse may stick out that far.
        within = math.inf
        if found < 0:
            count += _fit_ellipse(emitters[count], lamp.x, lamp.y, size, left, top, right, bottom)
            continue
        # Split at the face that frees the most area, and push both halves. A box that is all solid is dropped.
        node = bvh[found]
        cut_left, cut_right = node.left - margin, node.right + margin
        cut_top, cut_bottom = node.top - margin, node.bottom + margin
        freed_by_x_cut = max(cut_left - left, right - cut_right) * (bottom - top)
        freed_by_y_cut = max(cut_top - top, bottom - cut_bottom) * (right - left)
        if freed_by_x_cut > 0 and freed_by_x_cut >= freed_by_y_cut:
            cut = cut_left if cut_left - left >= right - cut_right else cut_right
            depth = _push(stack, depth, left, top, cut, bottom)
            depth = _push(stack, depth, cut, top, right, bottom)
        elif freed_by_y_cut > 0:
            cut = cut_top if cut_top - top >= bottom - cut_bottom else cut_bottom
            depth = _push(stack, depth, left, top, right, cut)
            depth = _push(stack, depth, left, cut, right, bottom)
    if size > lamp.size:
        share_out(emitters, first, count)
    return count


@helper
def share_out(emitters: Records, first: int, end: int) -> None:
    """Make a point lamp's weights add up to 1. A point on a solid's face is not inside it, and shines in full."""
    total = 0.0
    for i in range(first, end):
        total += emitters[i].weight
    for i in range(first, end):
        emitters[i].weight /= total


@helper
def _push(stack: Floats, depth: int, left: float, top: float, right: float, bottom: float) -> int:
    stack[depth, 0], stack[depth, 1], stack[depth, 2], stack[depth, 3] = left, top, right, bottom
    return depth + 1


@helper
def _solid_in(
    bvh: Records,
    shapes: ShapeTable | None,
    index: int,
    box: tuple[float, float, float, float],
    lamp: Record,
    within: float,
) -> int:
    """Return the BVH index of the first solid that overlaps the box and is nearer than `within` to the lamp, or -1."""
    (left, top, right, bottom), x, y = box, lamp.x, lamp.y
    i = 0
    while i < len(bvh):
        node = bvh[i]
        dx, dy = max(node.left - x, x - node.right, 0.0), max(node.top - y, y - node.bottom, 0.0)
        if not overlaps(node, left, top, right, bottom) or dx * dx + dy * dy >= within * within:
            i = node.skip
        elif shapes is not None and is_ignored(shapes, i, index):
            i += 1
        elif node.skip == i + 1:
            return i
        else:
            i += 1
    return -1


@helper
def _fit_ellipse(
    emitter: Record, x: float, y: float, size: float, left: float, top: float, right: float, bottom: float
) -> int:
    """Fit the emitter to the part of a disc that is in a box. Return 1, or 0 if that part is negligible.

    The part's area and its first and second moments are integrated over vertical strips, by the midpoint rule.
    """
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
        strip_area = max(lower - upper, 0.0) * width
        area += strip_area
        sum_x += strip_area * middle
        sum_xx += strip_area * (middle * middle + width * width / 12)
        sum_y += strip_area * (upper + lower) / 2
        sum_yy += strip_area * (upper * upper + upper * lower + lower * lower) / 3
    if area < _NEGLIGIBLE * math.pi:
        return 0
    mean_x, mean_y = sum_x / area, sum_y / area
    # An ellipse's half axis is twice its standard deviation. It must also stay in the box.
    half_w = min(2 * math.sqrt(sum_xx / area - mean_x * mean_x), mean_x - left, right - mean_x)
    half_h = min(2 * math.sqrt(sum_yy / area - mean_y * mean_y), mean_y - top, bottom - mean_y)
    emitter.x, emitter.y = x + mean_x * size, y + mean_y * size
    emitter.half_w, emitter.half_h, emitter.weight = half_w * size, half_h * size, area / math.pi
    return 1
