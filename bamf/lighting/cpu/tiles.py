"""The kernels that paint tiles of the light map, in the manner of a hierarchical tile-based rasteriser.

Casters are culled for a whole tile and again for each block in it, so only blocks that a penumbra crosses work out any
shadow. Each tile is summed block by block, in an array small enough to stay in the processor's cache.

The STATIC layer is stored in that same swizzled order, tile by tile and block by block, since only this file reads it.
The FINAL layer is stored row by row.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.cache import may_light_tile
from bamf.lighting.cpu.daylight import count_scale, light_of_count
from bamf.lighting.grid import TILE_SIDE, TexelGrid, TexelRect, texel_centre
from bamf.lighting.jit import Ints, Record, Records, Singles, helper, kernel
from bamf.lighting.lamps.casters import nearest_to_zero
from bamf.lighting.lamps.shading import IN_UMBRA, cull_casters, list_casters, shade_block, to_emitter_space
from bamf.lighting.lamps.shadows import Shadows, hash_floats
from bamf.lighting.lamps.spans import BLOCK_AREA, BLOCK_H, BLOCK_W, LIGHT, TexelBlock, work_array
from bamf.lighting.lights import Color
from bamf.lighting.pixels import FULL_LIGHT

_BLOCKS_ACROSS, _BLOCKS_PER_TILE = TILE_SIDE // BLOCK_W, TILE_SIDE * TILE_SIDE // BLOCK_AREA
_FULL, _HALF = np.float32(FULL_LIGHT), np.float32(0.5)
_UNKNOWN = -1

TILE_SHAPE = 3, TILE_SIDE * TILE_SIDE
Sums = NDArray[np.uint16]
# Viewing memory as complex128 copies sixteen bytes at a time. A block's row is one chunk of counts, or two of light.
Chunks = NDArray[np.complex128]


class Scratch(NamedTuple):
    """The scratch arrays of one worker."""

    sums: Sums
    counts: NDArray[np.uint8]
    in_tile: Ints  # the selection of casters for the current tile
    in_block: Ints  # the selection for the current block
    work: Singles

    @classmethod
    def for_casters(cls, max_casters: int) -> "Scratch":
        in_tile, in_block = np.empty((2, max_casters, 2), np.int64)
        return cls(
            np.empty(TILE_SHAPE, np.uint16),
            np.empty(TILE_SIDE * TILE_SIDE, np.uint8),
            in_tile,
            in_block,
            work_array(max_casters),
        )


class KeptShading(NamedTuple):
    """The shading of the flickering emitters in each tile of the light map, so that a flicker only colours it again.

    Each array is indexed by the tile's row and column, and then by a slot for each such emitter in turn.
    """

    keys: NDArray[np.uint64]  # a hash of the emitter's shade signature and the tile's place and size
    lit_blocks: Ints  # a bit for each block that the emitter lights
    factors: Singles  # the visible fraction times the cone and the falloff, for each texel of each block

    @classmethod
    def with_slots(cls, tiles: tuple[int, ...], slots: int) -> "KeptShading":
        shape = *tiles, slots
        factors = np.empty((*shape, _BLOCKS_PER_TILE, BLOCK_AREA), np.float32)
        return cls(np.zeros(shape, np.uint64), np.zeros(shape, np.int64), factors)


class DaylightCounts(NamedTuple):
    """The number of each daylight's directions that reach every texel of `region`, and the colour that each adds."""

    counts: Chunks
    colors: Singles
    region: TexelRect


@kernel
def fill_static_tiles(static: Sums, tiles: Ints, daylight: DaylightCounts, scratch: Scratch) -> None:
    """Set tiles of the STATIC layer to the sum of the daylights."""
    counts, chunks = scratch.counts, scratch.counts.view(np.complex128)
    for index in range(len(tiles)):
        column, row = tiles[index, 0], tiles[index, 1]
        sums = static[row % static.shape[0], column % static.shape[1]]
        if not len(daylight.colors):
            for channel in range(3):
                for k in range(TILE_SIDE * TILE_SIDE):
                    sums[channel, k] = 0
        for sun in range(len(daylight.colors)):
            top = row * TILE_SIDE - daylight.region.top
            left = (column * TILE_SIDE - daylight.region.left) // BLOCK_W
            for y in range(TILE_SIDE):
                for x in range(_BLOCKS_ACROSS):
                    chunks[_block_row(x, y)] = daylight.counts[sun, top + y, left + x]
            for channel in range(3):
                scale = count_scale(daylight.colors[sun, channel])
                for k in range(TILE_SIDE * TILE_SIDE):
                    light = light_of_count(counts[k], scale)
                    sums[channel, k] = _saturating_add(sums[channel, k], light) if sun else light


@kernel
def add_lamps(
    static: Sums,
    final: Chunks,
    to_final: bool,
    ambient: Color,
    grid: TexelGrid,
    tiles: Ints,
    shadows: Shadows,
    emitter_ids: Ints,
    is_flickering: NDArray[np.bool_],
    kept: KeptShading,
    scratch: Scratch,
) -> None:
    """Add emitters to tiles of the STATIC layer in place or, with `to_final`, store the sum in the FINAL layer."""
    for index in range(len(tiles)):
        column, row = tiles[index, 0], tiles[index, 1]
        slot_x, slot_y = column % static.shape[1], row % static.shape[0]
        sums = static[slot_y, slot_x]
        # For the FINAL layer the STATIC tile is copied on write, so a tile that gains nothing is only stored.
        may_change = not to_final
        slot = 0
        for i in range(len(emitter_ids)):
            emitter = shadows.emitters[emitter_ids[i]]
            if not may_light_tile(emitter, grid, column, row):
                continue
            if not may_change:
                _copy_adding(sums, ambient, scratch.sums)
                sums, may_change = scratch.sums, True
            x, y = texel_centre(grid, column * TILE_SIDE, row * TILE_SIDE)
            tile, factors, lit_blocks = TexelBlock(x, y, grid.texel_w, grid.texel_h), scratch.work[:0], _UNKNOWN
            if is_flickering[emitter_ids[i]] and slot < kept.keys.shape[2]:
                key = hash_floats(emitter.shade_signature, x, y, grid.texel_w, grid.texel_h)
                if kept.keys[slot_y, slot_x, slot] == key:
                    lit_blocks = kept.lit_blocks[slot_y, slot_x, slot]
                kept.keys[slot_y, slot_x, slot], factors = key, kept.factors[slot_y, slot_x, slot]
            lit_blocks = _add_emitter(emitter, shadows, shadows.shape_casters, tile, sums, factors, lit_blocks, scratch)
            if len(factors):
                kept.lit_blocks[slot_y, slot_x, slot] = lit_blocks
                slot += 1
        if not may_change and ambient[0] + ambient[1] + ambient[2] > 0:
            _copy_adding(sums, ambient, scratch.sums)
            sums = scratch.sums
        if to_final:
            _store_tile(sums.view(np.complex128), final, slot_x * 2 * _BLOCKS_ACROSS, slot_y * TILE_SIDE)


@helper
def _add_emitter(
    emitter: Record,
    shadows: Shadows,
    shape_casters: Records | None,
    tile: TexelBlock,
    sums: Sums,
    kept: Singles,
    lit_blocks: int,
    scratch: Scratch,
) -> int:
    """Add one emitter's light to a tile, and return a bit for each block that it lights.

    Unless `lit_blocks` is _UNKNOWN, their shading is read from `kept`. Otherwise it is written there, if that has room.
    Blocks that are out of reach, outside the cone or in an umbra are skipped.
    """
    lamp, casters, work = shadows.lamps[emitter.lamp], shadows.casters, scratch.work
    is_known, count = lit_blocks != _UNKNOWN, 0
    if not is_known:
        if _misses_cone(lamp, tile, TILE_SIDE, TILE_SIDE):
            return 0
        count, whole = list_casters(emitter, scratch.in_tile), to_emitter_space(emitter, tile)
        count = cull_casters(
            casters, shape_casters, scratch.in_tile, count, whole, TILE_SIDE, TILE_SIDE, scratch.in_tile
        )
        if count == IN_UMBRA:
            return 0
        lit_blocks = 0
    full = emitter.weight * FULL_LIGHT
    red, green, blue = np.float32(lamp.red * full), np.float32(lamp.green * full), np.float32(lamp.blue * full)
    for index in range(_BLOCKS_PER_TILE):
        if is_known:
            if not lit_blocks >> index & 1:
                continue
            for k in range(BLOCK_AREA):
                work[LIGHT, k] = kept[index, k]
        else:
            x = tile.x + index % _BLOCKS_ACROSS * BLOCK_W * tile.step_x
            y = tile.y + index // _BLOCKS_ACROSS * BLOCK_H * tile.step_y
            dx = nearest_to_zero(x - lamp.x, x - lamp.x + (BLOCK_W - 1) * tile.step_x)
            dy = nearest_to_zero(y - lamp.y, y - lamp.y + (BLOCK_H - 1) * tile.step_y)
            block = TexelBlock(x, y, tile.step_x, tile.step_y)
            if dx * dx + dy * dy >= lamp.radius * lamp.radius or _misses_cone(lamp, block, BLOCK_W, BLOCK_H):
                continue
            part = to_emitter_space(emitter, block)
            crossing = cull_casters(
                casters, shape_casters, scratch.in_tile, count, part, BLOCK_W, BLOCK_H, scratch.in_block
            )
            if crossing == IN_UMBRA:
                continue
            shade_block(lamp, emitter, casters, shape_casters, scratch.in_block, crossing, block, work)
            lit_blocks |= 1 << index
            if len(kept):
                for k in range(BLOCK_AREA):
                    kept[index, k] = work[LIGHT, k]
        for k in range(BLOCK_AREA):
            factor = work[LIGHT, k]
            at = index * BLOCK_AREA + k
            sums[0, at] = _saturating_add(sums[0, at], _quantize(factor * red))
            sums[1, at] = _saturating_add(sums[1, at], _quantize(factor * green))
            sums[2, at] = _saturating_add(sums[2, at], _quantize(factor * blue))
    return lit_blocks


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


@helper
def _copy_adding(source: Sums, ambient: Color, target: Sums) -> None:
    for channel in range(3):
        more = _quantize(np.float32(ambient[channel] * FULL_LIGHT))
        for k in range(TILE_SIDE * TILE_SIDE):
            target[channel, k] = _saturating_add(source[channel, k], more)


@helper
def _store_tile(sums: Chunks, final: Chunks, left: int, top: int) -> None:
    """Copy a swizzled tile into the FINAL layer. `left` is counted in chunks, and `top` in texels."""
    for channel in range(3):
        for y in range(TILE_SIDE):
            out = final[channel, top + y, left:]
            for x in range(_BLOCKS_ACROSS):
                at = 2 * _block_row(x, y)
                out[2 * x], out[2 * x + 1] = sums[channel, at], sums[channel, at + 1]


@helper
def _block_row(x: int, y: int) -> int:
    """Return where in a swizzled tile the row `y` of the `x`th column of blocks is, counted in rows of one block."""
    return (y // BLOCK_H * _BLOCKS_ACROSS + x) * BLOCK_H + y % BLOCK_H


@helper
def _quantize(light: np.float32) -> np.uint16:
    """Round light to 16 bits, and clamp it to FULL_LIGHT."""
    return np.uint16(np.int32((light if light < _FULL else _FULL) + _HALF))


@helper
def _saturating_add(light: np.uint16, more: np.uint16) -> np.uint16:
    """Add, and stop at FULL_LIGHT. This form compiles to one saturating instruction."""
    total = np.uint16(light + more)
    return np.uint16(FULL_LIGHT) if total < light else total
