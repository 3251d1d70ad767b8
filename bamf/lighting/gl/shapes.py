"""The shadows of chains, grazed edges and ellipses on the GPU, which go into the same masks as those of boxes."""

import numpy as np

from bamf.lighting.cache import lit_texel_bounds
from bamf.lighting.gl.atlas import PLACE_COLUMNS, put
from bamf.lighting.grid import TexelGrid, TexelRect, texel_at
from bamf.lighting.jit import Ints, Record, Records, Singles, helper, kernel
from bamf.lighting.lamps.shadows import Shadows
from bamf.lighting.lamps.shape_casters import CHAIN, GRAZED, LIT_ELLIPSE, MAX_EDGES, front_corners, nearest_on_edge

# These are the instance attributes of the vertex shaders in casters/, in order, with the number of floats in each.
UMBRA_COLUMNS = PLACE_COLUMNS | {"corners": 4, "edges": 4}
ELLIPSE_COLUMNS = UMBRA_COLUMNS | {"near": 2, "plane": 4, "ends": 4}
EDGE_COLUMNS = ELLIPSE_COLUMNS | {"joints": 4, "last_joint": 2}

_MIN_CROSSING = 1e-3  # An edge at a smaller angle to a plane crosses it too far away to be placed precisely.


def shape_tables(
    shadows: Shadows, masks: Ints, mask_table: Singles, grid: TexelGrid, region: TexelRect
) -> tuple[Singles, Singles, Singles]:
    """Return the instance tables of the umbras, the edges and the ellipses that shadow some packed masks."""
    assert shadows.shape_casters is not None
    count = (shadows.emitters["end_shape"] - shadows.emitters["first_shape"])[masks[:, 1]].sum()
    umbras, table = (np.empty((count, sum(each.values())), np.float32) for each in (UMBRA_COLUMNS, EDGE_COLUMNS))
    umbra_count, edges = _fill_tables(
        shadows.emitters, shadows.shape_casters, masks, mask_table, grid, region, umbras, table
    )
    return umbras[:umbra_count], table[:edges], table[edges:, : sum(ELLIPSE_COLUMNS.values())].copy()


@kernel
def _fill_tables(
    emitters: Records,
    casters: Records,
    masks: Ints,
    mask_table: Singles,
    grid: TexelGrid,
    region: TexelRect,
    umbras: Singles,
    table: Singles,
) -> tuple[int, int]:
    """Fill `umbras`, and `table` with edges from its start and ellipses from its end. Count the umbras and edges."""
    umbra_count = edges = ellipses = 0
    for index in range(len(masks)):
        emitter, band, bands = emitters[masks[index, 1]], float(masks[index, 2]), float(masks[index, 3])
        left, top, right, bottom = lit_texel_bounds(emitter, grid, region)
        x, y = mask_table[index, -2] + left - region.left, mask_table[index, -1] + top - region.top
        centre_x, centre_y = texel_at(grid, emitter.x, emitter.y)
        in_mask = centre_x - left, centre_y - top, emitter.half_w / grid.texel_w, emitter.half_h / grid.texel_h
        for i in range(emitter.first_shape, emitter.end_shape):
            c = casters[i]
            place = (*in_mask, x, y, float(right - left), float(bottom - top), c.far, band, bands)
            is_edge = c.kind == CHAIN or c.kind == GRAZED
            row = table[edges if is_edge else -1 - ellipses]
            edges, ellipses = edges + is_edge, ellipses + (not is_edge)
            a_x, a_y, b_x, b_y = front_corners(c) if c.edges > 1 else (c.a_x, c.a_y, c.b_x, c.b_y)
            near_x, near_y = nearest_on_edge(a_x, a_y, b_x, b_y)
            variant = 1.0 if c.kind == GRAZED or c.kind == LIT_ELLIPSE else 0.0
            put(row, 0, place)
            put(row, 11, (a_x, a_y, b_x, b_y, c.outer_a_x, c.outer_a_y, c.outer_b_x, c.outer_b_y))
            put(row, 19, (near_x, near_y, c.normal_x, c.normal_y, c.front, variant))
            put(row, 25, (c.points[0, 0], c.points[0, 1], c.points[c.edges, 0], c.points[c.edges, 1]))
            put_joints(row, 29, c)
            put(umbras[umbra_count], 0, place)
            umbra_count += _put_umbra(umbras[umbra_count], 11, c)
    return umbra_count, edges


@helper
def _put_umbra(row: Singles, start: int, caster: Record) -> bool:
    """Write where the umbra's edges cross the caster's back plane, and their directions. Return whether they do."""
    c, x, y = caster, caster.normal_x, caster.normal_y
    ahead_a, ahead_b = c.inner_a_x * x + c.inner_a_y * y, c.inner_b_x * x + c.inner_b_y * y
    if c.kind == GRAZED or min(ahead_a, ahead_b) < _MIN_CROSSING:
        return False
    a = (-1 - c.back * (c.inner_a_x * y - c.inner_a_y * x)) / ahead_a
    b = (1 - c.back * (c.inner_b_x * y - c.inner_b_y * x)) / ahead_b
    x_back, y_back = x * c.back, y * c.back
    corners = x_back - y * a, y_back + x * a, x_back - y * b, y_back + x * b
    put(row, start, (*corners, c.inner_a_x, c.inner_a_y, c.inner_b_x, c.inner_b_y))
    return bool(a < b)


@helper
def put_joints(row: Singles, start: int, caster: Record) -> None:
    """Write the corners between a chain's ends. Its last edge is divided, so that it has as many as any chain."""
    last = caster.edges - 1
    for joint in range(1, MAX_EDGES):
        corner, along = min(joint, last), max(joint - last, 0) / (MAX_EDGES - last)
        for axis in range(2):
            origin = caster.points[corner, axis]
            row[start + 2 * joint - 2 + axis] = origin + along * (caster.points[corner + 1, axis] - origin)
