"""The shadows of chains, grazed edges and ellipses on the GPU, which go into the same masks as those of boxes."""

import numpy as np

from bamf.lighting.cache import lit_texel_bounds
from bamf.lighting.gl.atlas import put
from bamf.lighting.grid import TexelGrid, TexelRect, texel_at
from bamf.lighting.jit import Ints, Record, Records, Singles, helper, kernel
from bamf.lighting.lamps.shadows import Shadows
from bamf.lighting.lamps.shape_casters import CHAIN, GRAZED, LIT_ELLIPSE, MAX_EDGES, front_corners, nearest_on_edge

# These are the instance attributes of casters/penumbra.vert, in order, with the number of floats in each.
_SHADOW_COLUMNS = {"corners": 4, "edges": 4, "near_far": 3, "plane": 4, "emitter": 4, "mask": 4, "band": 2}
ELLIPSE_COLUMNS = _SHADOW_COLUMNS | {"ends": 4}
EDGE_COLUMNS = ELLIPSE_COLUMNS | {"joints": 4, "last_joint": 2}


def shape_tables(
    shadows: Shadows, masks: Ints, mask_table: Singles, grid: TexelGrid, region: TexelRect
) -> tuple[Singles, Singles]:
    """Return the instance tables of the edges and of the ellipses that shadow some masks, which have been packed."""
    assert shadows.shape_casters is not None
    counts = (shadows.emitters["end_shape"] - shadows.emitters["first_shape"])[masks[:, 1]]
    table = np.empty((counts.sum(), sum(EDGE_COLUMNS.values())), np.float32)
    edges = _fill_table(shadows.emitters, shadows.shape_casters, masks, mask_table, grid, region, table)
    return table[:edges], table[edges:, : sum(ELLIPSE_COLUMNS.values())].copy()


@kernel
def _fill_table(
    emitters: Records,
    casters: Records,
    masks: Ints,
    mask_table: Singles,
    grid: TexelGrid,
    region: TexelRect,
    table: Singles,
) -> int:
    """Fill the table with edges from its start and with ellipses from its end, and return the number of edges."""
    edges = ellipses = 0
    for index in range(len(masks)):
        emitter = emitters[masks[index, 1]]
        left, top, right, bottom = lit_texel_bounds(emitter, grid, region)
        x, y = mask_table[index, -2] + left - region.left, mask_table[index, -1] + top - region.top
        centre_x, centre_y = texel_at(grid, emitter.x, emitter.y)
        for i in range(emitter.first_shape, emitter.end_shape):
            c = casters[i]
            is_edge = c.kind == CHAIN or c.kind == GRAZED
            row = table[edges if is_edge else -1 - ellipses]
            edges, ellipses = edges + is_edge, ellipses + (not is_edge)
            a_x, a_y, b_x, b_y = front_corners(c) if c.edges > 1 else (c.a_x, c.a_y, c.b_x, c.b_y)
            near_x, near_y = nearest_on_edge(a_x, a_y, b_x, b_y)
            variant = 1.0 if c.kind == GRAZED or c.kind == LIT_ELLIPSE else 0.0
            put(row, 0, (a_x, a_y, b_x, b_y, c.outer_a_x, c.outer_a_y, c.outer_b_x, c.outer_b_y))
            put(row, 8, (near_x, near_y, c.far, c.normal_x, c.normal_y, c.front, variant))
            put(
                row, 15, (centre_x - left, centre_y - top, emitter.half_w / grid.texel_w, emitter.half_h / grid.texel_h)
            )
            put(
                row,
                19,
                (x, y, float(right - left), float(bottom - top), float(masks[index, 2]), float(masks[index, 3])),
            )
            put(row, 25, (c.points[0, 0], c.points[0, 1], c.points[c.edges, 0], c.points[c.edges, 1]))
            _put_joints(row, 29, c)
    return edges


@helper
def _put_joints(row: Singles, start: int, caster: Record) -> None:
    """Write the corners between a chain's ends. Its last edge is divided, so that it has as many as any chain."""
    last = caster.edges - 1
    for joint in range(1, MAX_EDGES):
        corner, along = min(joint, last), max(joint - last, 0) / (MAX_EDGES - last)
        for axis in range(2):
            origin = caster.points[corner, axis]
            row[start + 2 * joint - 2 + axis] = origin + along * (caster.points[corner + 1, axis] - origin)
