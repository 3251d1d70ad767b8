"""Shadow casters: the solids that shadow an emitter, and the umbra and penumbra of each.

Everything here is in emitter space, where the emitter is the unit disc at the origin. Angles grow from +x towards +y. A
caster has two silhouette corners: `a` is met first as the angle grows, and `b` last.

Two lines through each silhouette corner are tangent to the disc. The wedge between them is that corner's penumbra. The
outer tangents bound the whole shadow, and the inner ones bound the umbra, from which none of the emitter is visible.
"""

import math

import numpy as np

from bamf.lighting.jit import Record, helper, record

CASTER = record(
    **dict.fromkeys(("left", "top", "right", "bottom"), np.float64),
    **dict.fromkeys(("near_x", "near_y"), np.float64),  # its point nearest the emitter
    **dict.fromkeys(("a_x", "a_y", "b_x", "b_y"), np.float64),  # its silhouette corners
    **dict.fromkeys(("outer_a_x", "outer_a_y", "outer_b_x", "outer_b_y"), np.float64),  # the penumbra's edges
    **dict.fromkeys(("inner_a_x", "inner_a_y", "inner_b_x", "inner_b_y"), np.float64),  # the umbra's edges
    far=np.float64,  # beyond this distance its shadow falls where the emitter lights nothing anyway
    first_sector=np.int32,  # its shadow touches the sectors from this to the last (see horizon.py)
    last_sector=np.int32,
)

# The coverage of a block of texels is how one caster's shadow falls on it.
UNSHADOWED = 0  # The shadow misses the block.
PARTIAL = 1  # The shadow may cross the block in any way.
BOTH_EDGES = 2  # The block is behind the caster, and the penumbras of both corners may cross it.
A_EDGE = 3  # Only the penumbra of corner a crosses the block.
B_EDGE = 4  # Only the penumbra of corner b crosses the block.
UMBRA = 5  # The whole block is in the umbra.


@helper
def nearest_to_zero(low: float, high: float) -> float:
    """Return the value from `low` to `high` that is nearest zero."""
    return max(low, min(high, 0.0))


@helper
def init_caster(caster: Record, left: float, top: float, right: float, bottom: float) -> None:
    """Fill in a caster's silhouette corners and shadow edges from its box, which must not touch the unit disc."""
    caster.left, caster.top, caster.right, caster.bottom = left, top, right, bottom
    caster.near_x, caster.near_y = nearest_to_zero(left, right), nearest_to_zero(top, bottom)
    # A face lies between the two corners only if the whole emitter is in front of it.
    sees_left, sees_right, sees_top, sees_bottom = left >= 1, right <= -1, top >= 1, bottom <= -1
    a_x = right if sees_top else left if sees_bottom else caster.near_x
    a_y = top if sees_left else bottom if sees_right else caster.near_y
    b_x = left if sees_top else right if sees_bottom else caster.near_x
    b_y = bottom if sees_left else top if sees_right else caster.near_y
    caster.a_x, caster.a_y, caster.b_x, caster.b_y = a_x, a_y, b_x, b_y
    caster.outer_a_x, caster.outer_a_y, caster.inner_a_x, caster.inner_a_y = disc_tangents(a_x, a_y)
    caster.inner_b_x, caster.inner_b_y, caster.outer_b_x, caster.outer_b_y = disc_tangents(b_x, b_y)


@helper
def disc_tangents(x: float, y: float) -> tuple[float, float, float, float]:
    """Return the unit directions of the two rays that graze the unit disc and pass (x, y), smaller angle first."""
    square = x * x + y * y
    length, scale = math.sqrt(max(square - 1, 0.0)), 1 / square
    return (x * length + y) * scale, (y * length - x) * scale, (x * length - y) * scale, (y * length + x) * scale
