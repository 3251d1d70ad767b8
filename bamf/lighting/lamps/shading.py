"""The shading of one block of texels by one emitter, which the CPU back end and the probe share.

A selection is an array of casters that still matter to an area. Each row holds a caster's index and its coverage of the
area (see casters.py). Culling narrows the selection from the emitter to a tile, and from the tile to a block.

An index i from 0 up stands for the box `casters[i]`, and a negative one for `shape_casters[~i]`.
"""

import math

import numpy as np

from bamf.lighting.jit import Ints, Record, Records, Singles, helper
from bamf.lighting.lamps.casters import A_EDGE, PARTIAL, UMBRA, UNSHADOWED, classify_box
from bamf.lighting.lamps.shape_casters import classify_shape
from bamf.lighting.lamps.shape_spans import hide_shape
from bamf.lighting.lamps.spans import (
    BLOCK_AREA,
    COLUMN,
    LIGHT,
    ONE,
    ROW,
    SPANS,
    ZERO,
    TexelBlock,
    hide_one_end,
    hide_span,
    open_windows,
    sum_gaps,
)

IN_UMBRA = -1

_TWO_THIRDS, _OUTER_BAND = np.float32(2 / 3), np.float32(0.4)


@helper
def to_emitter_space(emitter: Record, block: TexelBlock) -> TexelBlock:
    """Convert a block from world space to emitter space."""
    per_x, per_y = 1 / emitter.half_w, 1 / emitter.half_h
    return TexelBlock(
        (block.x - emitter.x) * per_x, (block.y - emitter.y) * per_y, block.step_x * per_x, block.step_y * per_y
    )


@helper
def list_casters(emitter: Record, selection: Ints) -> int:
    """Select all of the emitter's casters, with no coverage yet, and return their number."""
    boxes, shapes = emitter.end_caster - emitter.first_caster, emitter.end_shape - emitter.first_shape
    for i in range(boxes + shapes):
        selection[i, 0] = emitter.first_caster + i if i < boxes else ~(emitter.first_shape + i - boxes)
    return int(boxes + shapes)


@helper
def cull_casters(
    casters: Records,
    shape_casters: Records | None,
    candidates: Ints,
    count: int,
    block: TexelBlock,
    columns: int,
    rows: int,
    selection: Ints,
) -> int:
    """Select the candidates whose penumbra may cross `columns` by `rows` texels of a block in emitter space.

    Return how many were selected, or IN_UMBRA if one caster leaves all the texels dark.
    """
    half_w, half_h = (columns - 1) / 2 * block.step_x, (rows - 1) / 2 * block.step_y
    kept = 0
    for i in range(count):
        index = candidates[i, 0]
        if shape_casters is not None and index < 0:
            coverage = classify_shape(shape_casters[~index], block.x + half_w, block.y + half_h, half_w, half_h)
        else:
            coverage = classify_box(casters[index], block.x + half_w, block.y + half_h, half_w, half_h)
        if coverage == UMBRA:
            return IN_UMBRA
        selection[kept, 0], selection[kept, 1] = index, coverage
        kept += coverage != UNSHADOWED
    return kept


@helper
def _find_visible_fraction(
    casters: Records, shape_casters: Records | None, selection: Ints, count: int, block: TexelBlock, work: Singles
) -> None:
    """Write into `work[LIGHT]` the fraction of the emitter that each texel of a block in emitter space sees."""
    open_windows(work)
    stored = 0
    for i in range(count):
        index, coverage = selection[i, 0], selection[i, 1]
        if shape_casters is not None and index < 0:
            stored += hide_shape(shape_casters[~index], coverage, block, work, SPANS + 2 * stored)
        elif coverage == PARTIAL or not hide_one_end(casters[index], coverage == A_EDGE, block, work):
            stored += hide_span(casters[index], block, work, SPANS + 2 * stored)
    sum_gaps(stored, work)


@helper
def shade_block(
    lamp: Record,
    emitter: Record,
    casters: Records,
    shape_casters: Records | None,
    selection: Ints,
    count: int,
    block: TexelBlock,
    work: Singles,
) -> None:
    """Write into `work[LIGHT]` the visible fraction times the cone and the falloff, for a block in world space."""
    if count:
        _find_visible_fraction(casters, shape_casters, selection, count, to_emitter_space(emitter, block), work)
    else:
        for k in range(BLOCK_AREA):
            work[LIGHT, k] = ONE
    # From here on, positions are relative to the lamp's centre, in multiples of its radius.
    per_radius = 1 / lamp.radius
    x0, y0 = np.float32((block.x - lamp.x) * per_radius), np.float32((block.y - lamp.y) * per_radius)
    step_x, step_y = np.float32(block.step_x * per_radius), np.float32(block.step_y * per_radius)
    if lamp.cone_cosine > -1:
        aim_x, aim_y = np.float32(lamp.aim_x), np.float32(lamp.aim_y)
        # Both sides of the cone test are squared with their signs kept, which saves a square root.
        cone = np.float32(lamp.cone_cosine * abs(lamp.cone_cosine))
        for k in range(BLOCK_AREA):
            dx, dy = x0 + COLUMN[k] * step_x, y0 + ROW[k] * step_y
            ahead = dx * aim_x + dy * aim_y
            visible = work[LIGHT, k]
            work[LIGHT, k] = visible if ahead * abs(ahead) >= cone * (dx * dx + dy * dy) else ZERO
    square, banded = lamp.falloff == 1, lamp.falloff == 2
    for k in range(BLOCK_AREA):
        dx, dy = x0 + COLUMN[k] * step_x, y0 + ROW[k] * step_y
        distance = np.float32(math.sqrt(dx * dx + dy * dy))
        falloff = max(ONE - distance, ZERO)
        if square:
            falloff *= falloff
        if banded:
            falloff = ONE if distance <= _TWO_THIRDS else _OUTER_BAND if distance < ONE else ZERO
        work[LIGHT, k] *= falloff
