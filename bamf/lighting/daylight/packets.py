"""Packet traversal for daylight: one walk of the BVH tells which of several neighbouring rays reach the sky."""

import math

from bamf.lighting.jit import Floats, Records, helper
from bamf.lighting.solids.rays import NO_LAMP, Offsets, box_from, first_hit, span_in_box
from bamf.lighting.solids.table import BOX, ShapeTable

PACKET = 16  # the most rays in one, which must span less than half a turn
NO_BOX = -1


@helper
def escaping_rays(
    bvh: Records, shapes: ShapeTable | None, directions: Floats, x: float, y: float, skin: float, likeliest: int
) -> tuple[int, int]:
    """Return a bit for each direction along which light reaches a point, and the node of a box that stopped another.

    The directions are in order of angle. The box at `likeliest` is tried first, since indoors the one that stopped the
    last packet mostly stops this one.
    """
    rays, undecided, i = (1 << len(directions)) - 1, 0, 0
    if likeliest != NO_BOX:
        rays &= ~_rays_entering(box_from(bvh[likeliest], x, y, skin), directions, rays)
    while rays and i < len(bvh):
        node = bvh[i]
        if _is_outside_wedge(box_from(node, x, y, 2 * skin), directions):
            i = node.skip
            continue
        met = _rays_entering(box_from(node, x, y, skin), directions, rays) if node.skip == i + 1 else 0
        if met:
            rays &= ~met
            is_box = True
            if shapes is not None:
                is_box = shapes.of_node[i].kind == BOX
            if is_box:
                likeliest = i
            else:
                undecided |= met
        i += 1
    if shapes is not None:  # A ray that met the bounding box of another shape is cast again by itself.
        for index in range(len(directions) if undecided else 0):
            ray = x, y, -directions[index, 0], -directions[index, 1]
            if undecided >> index & 1 and first_hit(bvh, shapes, NO_LAMP, ray, math.inf, skin, False) == math.inf:
                rays |= 1 << index
    return rays, likeliest


@helper
def _rays_entering(box: Offsets, directions: Floats, rays: int) -> int:
    """Return the bits of those of some rays that enter a box. Each goes from the origin, against its direction."""
    met = 0
    for index in range(len(directions)):
        if rays >> index & 1:
            enters, leaves = span_in_box(box, -directions[index, 0], -directions[index, 1], math.inf)
            met |= 1 << index if enters < leaves else 0
    return met


@helper
def _is_outside_wedge(box: Offsets, directions: Floats) -> bool:
    """Return whether a box is wholly beside the first ray or the last, or wholly behind the origin."""
    first_x, first_y, last_x, last_y = directions[0, 0], directions[0, 1], directions[-1, 0], directions[-1, 1]
    inside = min(_farthest_along(box, -first_y, first_x), _farthest_along(box, last_y, -last_x))
    return min(inside, _farthest_along(box, -first_x - last_x, -first_y - last_y)) < 0


@helper
def _farthest_along(box: Offsets, x: float, y: float) -> float:
    return max(box[0] * x, box[2] * x) + max(box[1] * y, box[3] * y)
