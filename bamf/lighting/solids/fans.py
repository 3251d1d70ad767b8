"""Casts many rays of sight from one point.

The rays are sorted into sectors by direction. Each solid near them is then tested only against the rays in the sectors
that it spans, which is several times quicker than walking the BVH for each ray.
"""

import numpy as np

from bamf.lighting.jit import Floats, Ints, Record, Records, helper, kernel
from bamf.lighting.solids.bvh import overlaps
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.rays import NO_LAMP, box_from, first_hit, span_in_box
from bamf.lighting.solids.table import BOX, ShapeTable

_SECTORS = 128
_NO_RAY = -1
# A ray with this length has met the bounding box of a solid that is not a box, and is cast again by itself.
_UNDECIDED = -1.0


def cast_rays(solids: Solids, x: float, y: float, directions: Floats, limit: float, skin: float) -> Floats:
    """Return each ray's length from (x, y) to the first solid, in multiples of its direction, or else `limit`."""
    lengths, links = np.empty(len(directions)), np.empty(_SECTORS + len(directions), np.int64)
    _cast_rays(solids.bvh, solids.shape_table(), float(x), float(y), directions, float(limit), skin, lengths, links)
    return lengths


@kernel
def _cast_rays(
    bvh: Records,
    shapes: ShapeTable | None,
    x: float,
    y: float,
    directions: Floats,
    limit: float,
    skin: float,
    lengths: Floats,
    links: Ints,
) -> None:
    """`links` is scratch for a linked list of the rays in each sector: the heads, and then each ray's successor."""
    for sector in range(_SECTORS):
        links[sector] = _NO_RAY
    left = top = right = bottom = 0.0
    for ray in range(len(directions)):
        dx, dy = directions[ray, 0], directions[ray, 1]
        sector = _sector_of(dx, dy)
        links[_SECTORS + ray], links[sector], lengths[ray] = links[sector], ray, limit
        left, top, right, bottom = min(left, dx), min(top, dy), max(right, dx), max(bottom, dy)
    margin, i = 2 * skin, 0
    left, top = x + left * limit - margin, y + top * limit - margin
    right, bottom = x + right * limit + margin, y + bottom * limit + margin
    while i < len(bvh):
        node = bvh[i]
        if not overlaps(node, left, top, right, bottom):
            i = node.skip
            continue
        if node.skip == i + 1:
            is_box = True
            if shapes is not None:
                is_box = shapes.of_node[i].kind == BOX
            _shorten_rays(node, is_box, x, y, directions, skin, lengths, links)
        i += 1
    if shapes is not None:
        for ray in range(len(directions)):
            if lengths[ray] == _UNDECIDED:
                line = x, y, directions[ray, 0], directions[ray, 1]
                lengths[ray] = first_hit(bvh, shapes, NO_LAMP, line, limit, skin, True)


@helper
def _shorten_rays(
    node: Record, is_box: bool, x: float, y: float, directions: Floats, skin: float, lengths: Floats, links: Ints
) -> None:
    """End at a solid's bounding box each ray that enters it."""
    box = left, top, right, bottom = box_from(node, x, y, skin)
    first, count = _sectors_spanned(left, top, right, bottom)
    for step in range(count):
        ray = links[(first + step) % _SECTORS]
        while ray != _NO_RAY:
            enters, leaves = span_in_box(box, directions[ray, 0], directions[ray, 1], lengths[ray])
            if enters < leaves:
                lengths[ray] = enters if is_box else _UNDECIDED
            ray = links[_SECTORS + ray]


@helper
def _sectors_spanned(left: float, top: float, right: float, bottom: float) -> tuple[int, int]:
    """Return the first sector that a box spans from the origin, and how many, with one to spare on each side."""
    if left <= 0 <= right and top <= 0 <= bottom:
        return 0, _SECTORS
    # The box spans at most half a turn, so its corners are within a half turn of its centre.
    centre, least, most = _sector_of(left + right, top + bottom), 0, 0
    for corner_x, corner_y in ((left, top), (right, top), (left, bottom), (right, bottom)):
        offset = (_sector_of(corner_x, corner_y) - centre + _SECTORS // 2) % _SECTORS - _SECTORS // 2
        if offset == -_SECTORS // 2:  # It could be on either side.
            return 0, _SECTORS
        least, most = min(least, offset), max(most, offset)
    return centre + least - 1 + _SECTORS, most - least + 3


@helper
def _sector_of(dx: float, dy: float) -> int:
    """Return the sector of a direction, by its diamond angle. Sectors count from +x towards +y."""
    share = dy / max(abs(dx) + abs(dy), 1e-300)
    angle = 2 - share if dx < 0 else share if dy >= 0 else 4 + share
    return int(angle * (_SECTORS / 4)) % _SECTORS
