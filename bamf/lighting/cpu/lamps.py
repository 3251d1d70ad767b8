"""The light of one emitter in one tile, in the manner of a hierarchical rasteriser.

Casters are culled for a patch of blocks and then for each block, so only blocks that a penumbra crosses work out any
shadow. Blocks that are out of reach, outside the cone or in an umbra are skipped.
"""

import math

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.grid import TILE_SIDE
from bamf.lighting.jit import Record, Records, Single, Singles, helper
from bamf.lighting.lamps.blocks import (
    BLOCK_H,
    BLOCK_W,
    CENTRE_COLUMNS,
    CENTRE_ROWS,
    TexelBlock,
    block_half_size,
    to_emitter_space,
)
from bamf.lighting.lamps.casters import UMBRA, UNSHADOWED
from bamf.lighting.lamps.culling import Selection, cull_casters
from bamf.lighting.lamps.emitters import is_tinted
from bamf.lighting.lamps.lanes import (
    LANES,
    Lanes,
    Mask,
    absolute,
    add_low_bits,
    load,
    maximum,
    minimum,
    multiply_add,
    store,
    where,
)
from bamf.lighting.lamps.shading import shade_block
from bamf.lighting.lamps.shadows import Shadows
from bamf.lighting.lamps.spans import LIGHT, TINT
from bamf.lighting.pixels import FULL_LIGHT

BLOCKS_ACROSS, BLOCKS_PER_TILE = TILE_SIDE // BLOCK_W, TILE_SIDE * TILE_SIDE // (BLOCK_W * BLOCK_H)
# Adding this to a float32 rounds it to a whole number, and leaves that in its low bits.
_ROUNDER = 2**23

Sums = NDArray[np.uint16]  # a tile's light, by channel and then block by block
_Color = tuple[Single, Single, Single]


@helper
def add_emitter(
    lamp: Record,
    emitter: Record,
    shadows: Shadows,
    shape_casters: Records | None,
    tile: TexelBlock,
    sums: Sums,
    kept: Singles,
    selection: Selection,
    work: Singles,
) -> int:
    """Add an emitter's light to a tile. Write its shading into any planes of `kept`. Return a bit for each block."""
    if _misses_cone(lamp, tile, TILE_SIDE, TILE_SIDE):
        return 0
    color, casters = _full_color(lamp, emitter), shadows.casters
    kept_blocks = in_patch = 0
    for index in range(BLOCKS_PER_TILE):
        x = tile.x + index % BLOCKS_ACROSS * BLOCK_W * tile.step_x
        y = tile.y + index // BLOCKS_ACROSS * BLOCK_H * tile.step_y
        block, lane = TexelBlock(x, y, tile.step_x, tile.step_y, False), index % LANES
        if lane == 0:  # A patch is as wide as a tile, so one starts here.
            store(selection.greatest, where(_is_in_reach(lamp, block), UNSHADOWED, UMBRA))
            in_patch = cull_casters(emitter, shadows, shape_casters, to_emitter_space(emitter, block), selection)
        if selection.greatest[lane] == UMBRA or _misses_cone(lamp, block, BLOCK_W, BLOCK_H):
            continue
        count = 0 if selection.greatest[lane] == UNSHADOWED else in_patch
        rows = shade_block(lamp, emitter, casters, shape_casters, selection, count, lane, block, range(BLOCK_H), work)
        if shape_casters is not None and is_tinted(emitter):
            shading = work[TINT : TINT + 3]
            for channel in range(3):
                for row in rows:
                    store(shading[channel, row], load(work[LIGHT, row]) * load(shading[channel, row]))
                _add_channel(shading[channel], rows, color[channel], sums[channel], index)
        else:
            shading = work[LIGHT : LIGHT + 1]
            _add_block(work[LIGHT], rows, color, sums, index)
        for plane in range(len(kept) if rows.start < rows.stop else 0):
            kept_blocks |= 1 << index
            for row in range(BLOCK_H):
                store(kept[plane, index, row], 0)
            for row in rows:
                store(kept[plane, index, row], load(shading[plane, row]))
    return kept_blocks


@helper
def add_kept_emitter(lamp: Record, emitter: Record, sums: Sums, kept: Singles, kept_blocks: int) -> None:
    """Add an emitter's light to a tile, from the shading that `add_emitter` kept."""
    color = _full_color(lamp, emitter)
    for index in range(BLOCKS_PER_TILE):
        if not kept_blocks >> index & 1:
            continue
        if is_tinted(emitter):
            for channel in range(3):
                _add_channel(kept[channel, index], range(BLOCK_H), color[channel], sums[channel], index)
        else:
            _add_block(kept[0, index], range(BLOCK_H), color, sums, index)


@helper
def _full_color(lamp: Record, emitter: Record) -> _Color:
    full = emitter.weight * FULL_LIGHT
    return np.float32(lamp.red * full), np.float32(lamp.green * full), np.float32(lamp.blue * full)


@helper
def _add_block(shading: Singles, rows: range, color: _Color, sums: Sums, index: int) -> None:
    """Add a colour times some rows of shading to the block at `index` in a tile, and stop at FULL_LIGHT."""
    for row in rows:
        factors = load(shading[row])
        for channel in range(3):
            _add_row(factors, color[channel], sums[channel], index, row)


@helper
def _add_channel(shading: Singles, rows: range, strength: Single, sums: Sums, index: int) -> None:
    for row in rows:
        _add_row(load(shading[row]), strength, sums, index, row)


@helper
def _add_row(factors: Lanes, strength: Single, sums: Sums, index: int, row: int) -> None:
    light = minimum(multiply_add(factors, strength, _ROUNDER), _ROUNDER + FULL_LIGHT)
    add_low_bits(sums[np.uint64((index * BLOCK_H + row) * BLOCK_W) :], light)


@helper
def _is_in_reach(lamp: Record, patch: TexelBlock) -> Mask:
    """Return which blocks of a patch have a texel within the lamp's radius."""
    per_radius, (half_w, half_h) = 1 / lamp.radius, block_half_size(patch)
    x = (patch.x - lamp.x) * per_radius + load(CENTRE_COLUMNS) * (patch.step_x * per_radius)
    y = (patch.y - lamp.y) * per_radius + load(CENTRE_ROWS) * (patch.step_y * per_radius)
    dx, dy = maximum(absolute(x) - half_w * per_radius, 0), maximum(absolute(y) - half_h * per_radius, 0)
    return dx * dx + dy * dy < 1


@helper
def _misses_cone(lamp: Record, block: TexelBlock, columns: int, rows: int) -> bool:
    """Return whether the block's bounding circle, with a texel to spare, lies outside a spot of at most 180 degrees."""
    cosine = lamp.cone_cosine
    if not 0 <= cosine <= 1:
        return False
    half_w, half_h = (columns + 1) * block.step_x / 2, (rows + 1) * block.step_y / 2
    dx, dy = block.x - block.step_x + half_w - lamp.x, block.y - block.step_y + half_h - lamp.y
    ahead, aside = dx * lamp.aim_x + dy * lamp.aim_y, abs(dx * lamp.aim_y - dy * lamp.aim_x)
    outside = aside * cosine - ahead * math.sqrt(1 - cosine * cosine)
    return bool(outside > 0 and outside * outside > half_w * half_w + half_h * half_h)
