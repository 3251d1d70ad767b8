"""An emitter's horizon: for each sector around it, a distance beyond which all is in some umbra.

It lets both back ends skip hidden solids and dark texels. Like casters, it is in emitter space. Sectors divide the
perimeter of a diamond evenly, which orders directions as angles do but takes no trigonometry.
"""

import math

import numpy as np

from bamf.lighting.jit import Floats, Record, helper
from bamf.lighting.lamps.casters import nearest
from bamf.lighting.lamps.emitters import SECTORS


def _sector_starts() -> Floats:
    rise = np.arange(SECTORS // 4) / (SECTORS // 4)
    x, y = np.array([1 - rise, rise]) / np.sqrt((1 - rise) * (1 - rise) + rise * rise)
    return np.stack([np.concatenate([x, -y, -x, y]), np.concatenate([y, x, -y, -x])], axis=1)


SECTOR_STARTS = _sector_starts()
# The longest way, within each sector, to cross one unit of x and one unit of y.
_SLOWEST = 1 / np.maximum(np.minimum(abs(SECTOR_STARTS), abs(np.roll(SECTOR_STARTS, -1, axis=0))), 1e-30)
# A chord across a sector falls short of its arc by less than this.
_CHORD_SLACK = 1.003


@helper
def _sector(x: float, y: float) -> float:
    share = y / (abs(x) + abs(y))
    return (share if x >= 0 else 2 - share) * (SECTORS / 4) + SECTORS


@helper
def _sectors_between(a_x: float, a_y: float, b_x: float, b_y: float) -> tuple[float, float]:
    start, end = _sector(a_x, a_y), _sector(b_x, b_y)
    return start, end if end >= start - SECTORS / 4 else end + SECTORS


@helper
def open_horizon(horizon: Floats, reach: float, reach_x: float, reach_y: float) -> None:
    for sector in range(SECTORS):
        horizon[sector] = min(reach, reach_x * _SLOWEST[sector, 0], reach_y * _SLOWEST[sector, 1])


@helper
def draw_in(horizon: Floats, caster: Record) -> None:
    """Bring the horizon in to the caster's faces, in the sectors that its umbra covers whole."""
    c = caster
    if c.inner_a_x * c.inner_b_y <= c.inner_a_y * c.inner_b_x:
        return
    start, end = _sectors_between(c.inner_a_x, c.inner_a_y, c.inner_b_x, c.inner_b_y)
    for index in range(int(start) + 1, int(end)):
        sector = index & (SECTORS - 1)
        distance = max(abs(c.near_x) * _SLOWEST[sector, 0], abs(c.near_y) * _SLOWEST[sector, 1])
        horizon[sector] = min(horizon[sector], distance)


@helper
def farthest_in_shadow(horizon: Floats, caster: Record, spare: int) -> float:
    """The farthest horizon over the sectors of a caster's penumbra, and `spare` more on each side."""
    start, end = _sectors_between(caster.outer_a_x, caster.outer_a_y, caster.outer_b_x, caster.outer_b_y)
    return _farthest(horizon, int(start) - spare, int(end) + spare)


@helper
def is_hidden(horizon: Floats, caster: Record) -> bool:
    farthest = farthest_in_shadow(horizon, caster, 0) * _CHORD_SLACK
    return bool(farthest * farthest < caster.near_x * caster.near_x + caster.near_y * caster.near_y)


@helper
def trace_rim(horizon: Floats, rim: Floats) -> None:
    """Give each sector's start a distance, such that the polygon through those points holds the horizon."""
    for sector in range(SECTORS):
        rim[sector] = max(horizon[sector], horizon[(sector - 1) & (SECTORS - 1)]) * _CHORD_SLACK


@helper
def reaches(rim: Floats, left: float, top: float, right: float, bottom: float) -> bool:
    """Whether some of a box may lie inside the rim."""
    near_x, near_y = nearest(left, right), nearest(top, bottom)
    if near_x == 0 and near_y == 0:
        return True
    a_x = right if top > 0 else left if bottom < 0 else near_x
    a_y = top if left > 0 else bottom if right < 0 else near_y
    b_x = left if top > 0 else right if bottom < 0 else near_x
    b_y = bottom if left > 0 else top if right < 0 else near_y
    start, end = _sectors_between(a_x, a_y, b_x, b_y)
    return _farthest(rim, int(start), int(end)) > math.sqrt(near_x * near_x + near_y * near_y)


@helper
def _farthest(distances: Floats, first: int, last: int) -> float:
    farthest = 0.0
    for index in range(first, last + 1):
        farthest = max(farthest, distances[index & (SECTORS - 1)])
    return farthest
