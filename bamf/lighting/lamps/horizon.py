"""Occlusion culling with a coarse horizon, which is a conservative one-dimensional shadow map around an emitter.

For each sector of directions, the horizon holds a distance beyond which every point is in some umbra. It lets both back
ends skip hidden solids and dark texels. The finished horizon is kept as a visibility polygon, which has one vertex at
the start of each sector and contains all that the emitter can light.

Everything here is in emitter space. Sectors are equal steps of the diamond angle, a pseudo-angle that orders directions
as true angles do but takes no trigonometry.
"""

import math

import numpy as np

from bamf.lighting.jit import Floats, Record, Records, helper
from bamf.lighting.lamps.casters import nearest_to_zero
from bamf.lighting.lamps.emitters import SECTORS


def _sector_starts() -> Floats:
    rise = np.arange(SECTORS // 4) / (SECTORS // 4)
    x, y = np.array([1 - rise, rise]) / np.sqrt((1 - rise) * (1 - rise) + rise * rise)
    return np.stack([np.concatenate([x, -y, -x, y]), np.concatenate([y, x, -y, -x])], axis=1)


SECTOR_STARTS = _sector_starts()  # the unit direction in which each sector starts
# For each sector, this holds the longest distance that a ray in it travels to cross one unit of x, and one of y.
_MAX_STRETCH = 1 / np.maximum(np.minimum(abs(SECTOR_STARTS), abs(np.roll(SECTOR_STARTS, -1, axis=0))), 1e-30)
# A chord across a sector falls short of its arc by less than this.
_CHORD_SLACK = 1.003


@helper
def _sector(x: float, y: float) -> float:
    """Return a direction's diamond angle in sectors, plus one whole turn so that it is never negative."""
    ratio = y / (abs(x) + abs(y))
    return (ratio if x >= 0 else 2 - ratio) * (SECTORS / 4) + SECTORS


@helper
def _sectors_between(a_x: float, a_y: float, b_x: float, b_y: float) -> tuple[float, float]:
    """Return the diamond angles of directions a and b, with a turn added to b's if the arc wraps round."""
    start, end = _sector(a_x, a_y), _sector(b_x, b_y)
    return start, end if end >= start - SECTORS / 4 else end + SECTORS


@helper
def reset_horizon(horizon: Floats, reach: float, reach_x: float, reach_y: float) -> None:
    """Start the horizon at the emitter's reach, which is limited both as a distance and along each axis."""
    for sector in range(SECTORS):
        horizon[sector] = min(reach, reach_x * _MAX_STRETCH[sector, 0], reach_y * _MAX_STRETCH[sector, 1])


@helper
def occlude_horizon(horizon: Floats, caster: Record) -> None:
    """Bring the horizon in to the caster's faces, in the sectors that its umbra covers whole."""
    c = caster
    if c.inner_a_x * c.inner_b_y <= c.inner_a_y * c.inner_b_x:  # The umbra narrows to a tip, so it hides no sector.
        return
    start, end = _sectors_between(c.inner_a_x, c.inner_a_y, c.inner_b_x, c.inner_b_y)
    for index in range(int(start) + 1, int(end)):
        sector = index & (SECTORS - 1)
        distance = max(abs(c.near_x) * _MAX_STRETCH[sector, 0], abs(c.near_y) * _MAX_STRETCH[sector, 1])
        horizon[sector] = min(horizon[sector], distance)


@helper
def occlude_horizon_by_plane(horizon: Floats, caster: Record) -> None:
    """Bring the horizon in to the back plane of a SHAPE_CASTER, in the sectors that its umbra covers whole."""
    c = caster
    if c.inner_a_x * c.inner_b_y <= c.inner_a_y * c.inner_b_x:
        return
    start, end = _sectors_between(c.inner_a_x, c.inner_a_y, c.inner_b_x, c.inner_b_y)
    for index in range(int(start) + 1, int(end)):
        sector, after = index & (SECTORS - 1), (index + 1) & (SECTORS - 1)
        cosine = min(
            c.normal_x * SECTOR_STARTS[sector, 0] + c.normal_y * SECTOR_STARTS[sector, 1],
            c.normal_x * SECTOR_STARTS[after, 0] + c.normal_y * SECTOR_STARTS[after, 1],
        )
        if cosine > 0:
            horizon[sector] = min(horizon[sector], c.back / cosine)


@helper
def find_sectors(caster: Record) -> None:
    """Fill in the sectors that a caster's whole shadow touches."""
    start, end = _sectors_between(caster.outer_a_x, caster.outer_a_y, caster.outer_b_x, caster.outer_b_y)
    caster.first_sector, caster.last_sector = int(start), int(end)


@helper
def farthest_in_shadow(horizon: Floats, caster: Record, margin: int) -> float:
    """Return the farthest horizon over the sectors of a caster's whole shadow, and `margin` more on each side."""
    return _farthest(horizon, caster.first_sector - margin, caster.last_sector + margin)


@helper
def antumbra_sectors(caster: Record) -> int:
    """Return a bit for each sector that a narrow caster's antumbra touches. Its edges are the umbra's, crossed over."""
    return sector_bits(*_sectors_between(caster.inner_b_x, caster.inner_b_y, caster.inner_a_x, caster.inner_a_y))


@helper
def sectors_of_box(left: float, top: float, right: float, bottom: float) -> int:
    """Return a bit for each sector that a box touches."""
    if left <= 0 <= right and top <= 0 <= bottom:
        return -1
    return sector_bits(*_sectors_across(left, top, right, bottom))


@helper
def sector_bits(start: float, end: float) -> int:
    """Return a bit for each sector from one diamond angle to another, which is at most half a turn on."""
    run, first = (2 << max(int(end) - int(start), 0)) - 1, int(start) & (SECTORS - 1)
    return run << first | run >> 1 >> (SECTORS - 1 - first)


@helper
def is_hidden(horizon: Floats, caster: Record) -> bool:
    """Return whether a caster lies beyond the horizon in every sector that its shadow touches."""
    square = caster.near_x * caster.near_x + caster.near_y * caster.near_y
    for index in range(caster.first_sector, caster.last_sector + 1):
        distance = horizon[index & (SECTORS - 1)] * _CHORD_SLACK
        if distance * distance >= square:
            return False
    return True


@helper
def build_visibility_polygon(horizon: Floats, visibility: Floats) -> None:
    """Write a distance for each sector's start, such that the polygon through those points contains the horizon."""
    for sector in range(SECTORS):
        visibility[sector] = max(horizon[sector], horizon[(sector - 1) & (SECTORS - 1)]) * _CHORD_SLACK


@helper
def drop_hidden(emitter: Record, casters: Records, first: int, end: int, horizon: Floats) -> int:
    """Drop the casters that were met early and are hidden by later ones, and return the index after the last."""
    count = first
    for i in range(first, end):
        if not is_hidden(horizon, casters[i]):
            casters[i].far = farthest_in_shadow(emitter.visibility, casters[i], 2)
            casters[count] = casters[i]
            count += 1
    return count


@helper
def set_bounds(emitter: Record, lamp: Record) -> None:
    """Set the emitter's box in world space to that of its visibility polygon, clipped to its mirror and its reach."""
    e = emitter
    left = top = math.inf
    right = bottom = -math.inf
    level = e.clip_level - e.clip_x * e.x - e.clip_y * e.y
    last_x = last_y = last_depth = 0.0
    for index in range(SECTORS + 1):
        sector = index & (SECTORS - 1)
        x = SECTOR_STARTS[sector, 0] * e.visibility[sector] * e.half_w
        y = SECTOR_STARTS[sector, 1] * e.visibility[sector] * e.half_h
        depth = x * e.clip_x + y * e.clip_y - level
        if depth > 0:
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        if index and (depth > 0) != (last_depth > 0):
            back = depth / (depth - last_depth)
            on_x, on_y = x + (last_x - x) * back, y + (last_y - y) * back
            left, top, right, bottom = min(left, on_x), min(top, on_y), max(right, on_x), max(bottom, on_y)
        last_x, last_y, last_depth = x, y, depth
    if left > right:
        left = top = right = bottom = 0.0
    e.left, e.top = max(e.x + left, lamp.x - lamp.radius), max(e.y + top, lamp.y - lamp.radius)
    e.right, e.bottom = min(e.x + right, lamp.x + lamp.radius), min(e.y + bottom, lamp.y + lamp.radius)


@helper
def may_see_box(visibility: Floats, left: float, top: float, right: float, bottom: float) -> bool:
    """Return whether some of a box may lie inside a visibility polygon."""
    near_x, near_y = nearest_to_zero(left, right), nearest_to_zero(top, bottom)
    if near_x == 0 and near_y == 0:
        return True
    start, end = _sectors_across(left, top, right, bottom)
    return _farthest(visibility, int(start), int(end)) > math.sqrt(near_x * near_x + near_y * near_y)


@helper
def _sectors_across(left: float, top: float, right: float, bottom: float) -> tuple[float, float]:
    """Return the diamond angles between which a box lies. It must not hold the origin."""
    near_x, near_y = nearest_to_zero(left, right), nearest_to_zero(top, bottom)
    a_x = right if top > 0 else left if bottom < 0 else near_x
    a_y = top if left > 0 else bottom if right < 0 else near_y
    b_x = left if top > 0 else right if bottom < 0 else near_x
    b_y = bottom if left > 0 else top if right < 0 else near_y
    return _sectors_between(a_x, a_y, b_x, b_y)


@helper
def _farthest(distances: Floats, first: int, last: int) -> float:
    farthest = 0.0
    for index in range(first, last + 1):
        farthest = max(farthest, distances[index & (SECTORS - 1)])
    return farthest
