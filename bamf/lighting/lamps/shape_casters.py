"""Shadow casters for the solids that are not boxes, in emitter space and in the terms of casters.py.

There are three kinds:

- A chain is up to four edges in a row that each face the whole emitter. No ray from the emitter can cross it twice, so
  behind it only its two ends matter, whether it is convex or not.
- A grazed edge lies on a line through the emitter. Its shadow is the penumbra of its nearer end, and it has no umbra.
- An ellipse is a circle, which emitter space may stretch.

Panes of glass have those kinds too, and one more: a pane that is around the emitter, and so meets every ray.

Every edge of a shadow is tangent to the unit disc, so its direction alone says where it is. Each caster lies between
two parallel planes, `front` and `back` along its normal, which points away from the emitter.
"""

import math

import numpy as np

from bamf.lighting.jit import Floats, Record, helper, record
from bamf.lighting.lamps.casters import CASTER, disc_tangents

CHAIN, GRAZED, ELLIPSE, LIT_ELLIPSE, AROUND = range(5)
MAX_EDGES = 4

SHAPE_CASTER = record(
    **{name: CASTER[name] for name in CASTER.names[4:]},  # type: ignore[index]  # all but a box's sides
    **dict.fromkeys(("normal_x", "normal_y", "front", "back"), np.float64),
    skin=np.float64,  # a texel this far in front of a chain counts as behind it, so that rounding leaves no specks
    kind=np.int64,
    edges=np.int64,
    points=(np.float64, (MAX_EDGES + 1, 2)),  # the corners from a to b, or an ellipse's centre and half axes
    pane=np.int64,  # for glass only, a number that one pane's casters on one leg share
    color=(np.float64, 3),
)

_BISECTIONS = 48


@helper
def line_through(p_x: float, p_y: float, q_x: float, q_y: float) -> tuple[float, float, float]:
    """Return the unit normal that points behind an edge, and how far in front of the edge the origin is."""
    per_length = 1 / math.sqrt((q_x - p_x) * (q_x - p_x) + (q_y - p_y) * (q_y - p_y))
    normal_x, normal_y = (q_y - p_y) * per_length, (p_x - q_x) * per_length
    return normal_x, normal_y, normal_x * p_x + normal_y * p_y


@helper
def nearest_on_edge(p_x: float, p_y: float, q_x: float, q_y: float) -> tuple[float, float]:
    """Return the point of an edge that is nearest the origin."""
    dx, dy = q_x - p_x, q_y - p_y
    along = min(max(-(p_x * dx + p_y * dy) / (dx * dx + dy * dy + 1e-300), 0.0), 1.0)
    return p_x + along * dx, p_y + along * dy


@helper
def can_extend_chain(points: Floats, edges: int, x: float, y: float) -> bool:
    """Return whether a chain may go on to (x, y). It must stay clear of the emitter, and within 60 degrees."""
    a_x, a_y = points[0, 0], points[0, 1]
    ahead = a_x * x + a_y * y
    if edges == MAX_EDGES or ahead <= 0 or 4 * ahead * ahead < (a_x * a_x + a_y * a_y) * (x * x + y * y):
        return False
    normal_x, normal_y, front = line_through(a_x, a_y, x, y)
    for i in range(1, edges + 1):
        front = min(front, normal_x * points[i, 0] + normal_y * points[i, 1])
    return front > 1


@helper
def init_chain(caster: Record) -> None:
    """Fill in a chain or a grazed edge from its `points` and `edges`, which must not touch the unit disc."""
    c, points = caster, caster.points
    c.a_x, c.a_y, c.b_x, c.b_y = points[0, 0], points[0, 1], points[c.edges, 0], points[c.edges, 1]
    c.normal_x, c.normal_y, c.front = line_through(c.a_x, c.a_y, c.b_x, c.b_y)
    c.back, c.kind = c.front, CHAIN
    c.near_x, c.near_y = nearest_on_edge(c.a_x, c.a_y, points[1, 0], points[1, 1])
    for i in range(1, c.edges):
        depth = c.normal_x * points[i, 0] + c.normal_y * points[i, 1]
        c.front, c.back = min(c.front, depth), max(c.back, depth)
        x, y = nearest_on_edge(points[i, 0], points[i, 1], points[i + 1, 0], points[i + 1, 1])
        if x * x + y * y < c.near_x * c.near_x + c.near_y * c.near_y:
            c.near_x, c.near_y = x, y
    if c.edges == 1 and c.front <= 1:
        c.kind, c.front, c.back = GRAZED, math.sqrt(c.near_x * c.near_x + c.near_y * c.near_y), math.inf
        c.normal_x, c.normal_y = c.near_x / c.front, c.near_y / c.front
        c.a_x = c.b_x = c.near_x
        c.a_y = c.b_y = c.near_y
    c.outer_a_x, c.outer_a_y, c.inner_a_x, c.inner_a_y = disc_tangents(c.a_x, c.a_y)
    c.inner_b_x, c.inner_b_y, c.outer_b_x, c.outer_b_y = disc_tangents(c.b_x, c.b_y)


@helper
def init_ellipse(caster: Record, x: float, y: float, half_w: float, half_h: float, is_lit: bool) -> None:
    """Fill in an ellipse, which must not touch the unit disc. Its a and b are on its front plane."""
    c = caster
    c.kind, c.edges, c.skin = LIT_ELLIPSE if is_lit else ELLIPSE, 1, 0.0
    c.points[0, 0], c.points[0, 1], c.points[1, 0], c.points[1, 1] = x, y, half_w, half_h
    c.near_x, c.near_y = _nearest_on_ellipse(x, y, half_w, half_h)
    c.front = math.sqrt(c.near_x * c.near_x + c.near_y * c.near_y)
    c.normal_x, c.normal_y = c.near_x / c.front, c.near_y / c.front
    c.back = 2 * (c.normal_x * x + c.normal_y * y) - c.front
    c.outer_a_x, c.outer_a_y = _common_tangent(c, 1.0, 1.0)
    c.inner_a_x, c.inner_a_y = _common_tangent(c, 1.0, -1.0)
    c.outer_b_x, c.outer_b_y = _common_tangent(c, -1.0, 1.0)
    c.inner_b_x, c.inner_b_y = _common_tangent(c, -1.0, -1.0)
    c.a_x, c.a_y, c.b_x, c.b_y = front_corners(c)


@helper
def front_corners(caster: Record) -> tuple[float, float, float, float]:
    """Return the two points at which the outer edges of a caster's shadow cross its front plane."""
    c = caster
    x, y = c.normal_x, c.normal_y
    a = (1 - c.front * (c.outer_a_x * y - c.outer_a_y * x)) / max(c.outer_a_x * x + c.outer_a_y * y, 1e-9)
    b = (-1 - c.front * (c.outer_b_x * y - c.outer_b_y * x)) / max(c.outer_b_x * x + c.outer_b_y * y, 1e-9)
    return x * c.front - y * a, y * c.front + x * a, x * c.front - y * b, y * c.front + x * b


@helper
def _nearest_on_ellipse(x: float, y: float, half_w: float, half_h: float) -> tuple[float, float]:
    """Return an ellipse's point nearest the origin, by bisection on a Lagrange multiplier unless it is a circle."""
    distance, square_w, square_h = math.sqrt(x * x + y * y), half_w * half_w, half_h * half_h
    if half_w == half_h:
        return x * (1 - half_w / distance), y * (1 - half_w / distance)
    low, high = 0.0, max(half_w, half_h) * distance
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        u, v = half_w * x / (middle + square_w), half_h * y / (middle + square_h)
        low, high = (middle, high) if u * u + v * v > 1 else (low, middle)
    return x * high / (high + square_w), y * high / (high + square_h)


@helper
def _common_tangent(caster: Record, side: float, level: float) -> tuple[float, float]:
    """Return the direction of a line that grazes both the unit disc and an ellipse.

    `side` is 1 for the side of a and -1 for that of b, and `level` is 1 for an outer edge and -1 for an inner one. The
    line's normal m points into the ellipse, over which the least value of m . point is `level`.
    """
    x, y, half_w, half_h = caster.points[0, 0], caster.points[0, 1], caster.points[1, 0], caster.points[1, 1]
    if half_w == half_h:
        square, ahead = x * x + y * y, half_w + level
        aside = side * math.sqrt(max(square - ahead * ahead, 0.0))
        m_x, m_y = (ahead * x - aside * y) / square, (ahead * y + aside * x) / square
    else:
        low, high, m_x, m_y = -1.0, 1.0, 0.0, 0.0
        for _ in range(_BISECTIONS):
            ahead = (low + high) / 2
            aside = side * math.sqrt(1 - ahead * ahead)
            m_x, m_y = (
                ahead * caster.normal_x - aside * caster.normal_y,
                ahead * caster.normal_y + aside * caster.normal_x,
            )
            least = m_x * x + m_y * y - math.sqrt(m_x * half_w * m_x * half_w + m_y * half_h * m_y * half_h)
            low, high = (low, ahead) if least > level else (ahead, high)
    return side * m_y, -side * m_x


@helper
def is_narrow(caster: Record) -> bool:
    """Return whether the umbra ends within reach, so that past its tip the caster hides a span in the middle."""
    c = caster
    closing = c.inner_a_y * c.inner_b_x - c.inner_a_x * c.inner_b_y
    sum_x, sum_y = c.inner_a_x + c.inner_b_x, c.inner_a_y + c.inner_b_y
    return bool(closing > 0 and sum_x * sum_x + sum_y * sum_y < c.far * c.far * closing * closing)
