"""The kernels that paint tiles of the light map.

Each tile is summed block by block, in an array small enough to stay in the processor's cache.

The STATIC layer is stored in that same swizzled order, tile by tile and block by block, since nothing else reads it.
The FINAL layer is stored row by row.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.cache import may_light_tile
from bamf.lighting.cpu.daylight import count_scale, light_of_count
from bamf.lighting.cpu.lamps import BLOCKS_ACROSS, BLOCKS_PER_TILE, Sums, add_emitter, add_kept_emitter
from bamf.lighting.grid import TILE_SIDE, TexelGrid, TexelRect, texel_centre
from bamf.lighting.jit import Ints, Singles, helper, kernel
from bamf.lighting.lamps.blocks import BLOCK_H, BLOCK_W, TexelBlock
from bamf.lighting.lamps.culling import Selection
from bamf.lighting.lamps.emitters import is_tinted
from bamf.lighting.lamps.shadows import Shadows
from bamf.lighting.lamps.signatures import hash_floats
from bamf.lighting.lamps.spans import work_array
from bamf.lighting.lights import Color
from bamf.lighting.pixels import FULL_LIGHT

_FULL, _HALF = np.float32(FULL_LIGHT), np.float32(0.5)

TILE_SHAPE = 3, TILE_SIDE * TILE_SIDE
# Viewing memory as complex128 copies sixteen bytes at a time. A block's row is one chunk of counts, or two of light.
Chunks = NDArray[np.complex128]


class Scratch(NamedTuple):
    """The scratch arrays of one worker."""

    sums: Sums
    black: Sums
    counts: NDArray[np.uint8]
    selection: Selection
    work: Singles

    @classmethod
    def for_casters(cls, max_casters: int) -> "Scratch":
        sums, counts = np.empty(TILE_SHAPE, np.uint16), np.empty(TILE_SIDE * TILE_SIDE, np.uint8)
        return cls(sums, np.zeros_like(sums), counts, Selection.for_casters(max_casters), work_array(max_casters))


class KeptShading(NamedTuple):
    """The shading of the flickering emitters in each tile of the light map, so that a flicker only colours it again.

    Each array is indexed by the tile's row and column, and then by a slot for each such emitter in turn. One that
    shines through glass takes three, for its red, green and blue.
    """

    keys: NDArray[np.uint64]  # a hash of the emitter's shade signature and the tile's place and size
    lit_blocks: Ints  # a bit for each block that the emitter lights
    factors: Singles  # the visible fraction times the cone and the falloff, for each texel of each block

    @classmethod
    def with_slots(cls, tiles: tuple[int, ...], slots: int) -> "KeptShading":
        shape = *tiles, slots
        factors = np.empty((*shape, BLOCKS_PER_TILE, BLOCK_H, BLOCK_W), np.float32)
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
                for x in range(BLOCKS_ACROSS):
                    chunks[block_row(x, y)] = daylight.counts[sun, top + y, left + x]
            for channel in range(3):
                scale = count_scale(daylight.colors[sun, channel])
                for k in range(TILE_SIDE * TILE_SIDE):
                    light = light_of_count(counts[k], scale)
                    sums[channel, k] = saturating_add(sums[channel, k], light) if sun else light


@kernel
def add_lamps(
    static: Sums,
    final: Chunks,
    to_final: bool,
    is_over_black: bool,
    ambient: Color,
    grid: TexelGrid,
    tiles: Ints,
    shadows: Shadows,
    emitter_ids: Ints,
    is_flickering: NDArray[np.bool_],
    kept: KeptShading,
    scratch: Scratch,
) -> None:
    """Add emitters to tiles of the STATIC layer in place or, with `to_final`, store the sum in the FINAL layer.

    If that `is_over_black`, the STATIC layer is not read, which saves a third of the trips to main memory.
    """
    shape_casters, selection, work = shadows.shape_casters, scratch.selection, scratch.work
    for index in range(len(tiles)):
        column, row = tiles[index, 0], tiles[index, 1]
        slot_x, slot_y = column % static.shape[1], row % static.shape[0]
        sums = scratch.black if to_final and is_over_black else static[slot_y, slot_x]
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
            lamp, tile = shadows.lamps[emitter.lamp], TexelBlock(x, y, grid.texel_w, grid.texel_h, False)
            at, end = (slot_y, slot_x, slot), slot + (3 if is_tinted(emitter) else 1)
            end = end if is_flickering[emitter_ids[i]] and end <= kept.keys.shape[2] else slot
            factors, keys, slot = kept.factors[slot_y, slot_x, slot:end], kept.keys[slot_y, slot_x, slot:end], end
            if len(keys) and _claim(keys, hash_floats(emitter.shade_signature, x, y, grid.texel_w, grid.texel_h)):
                add_kept_emitter(lamp, emitter, sums, factors, kept.lit_blocks[at])
                continue
            lit_blocks = add_emitter(lamp, emitter, shadows, shape_casters, tile, sums, factors, selection, work)
            if len(factors):
                kept.lit_blocks[at] = lit_blocks
        if not may_change and ambient[0] + ambient[1] + ambient[2] > 0:
            _copy_adding(sums, ambient, scratch.sums)
            sums = scratch.sums
        if to_final:
            _store_tile(sums.view(np.complex128), final, slot_x * 2 * BLOCKS_ACROSS, slot_y * TILE_SIDE)


@helper
def _claim(keys: NDArray[np.uint64], key: np.uint64) -> bool:
    """Mark some slots as holding the planes of one emitter's shading, and return whether they all did already."""
    were_held = True
    for plane in range(len(keys)):
        were_held &= keys[plane] == key + np.uint64(plane)
        keys[plane] = key + np.uint64(plane)
    return were_held


@helper
def _copy_adding(source: Sums, ambient: Color, target: Sums) -> None:
    for channel in range(3):
        more = _quantize(np.float32(ambient[channel] * FULL_LIGHT))
        for k in range(TILE_SIDE * TILE_SIDE):
            target[channel, k] = saturating_add(source[channel, k], more)


@helper
def _store_tile(sums: Chunks, final: Chunks, left: int, top: int) -> None:
    """Copy a swizzled tile into the FINAL layer. `left` is counted in chunks, and `top` in texels."""
    for channel in range(3):
        for y in range(TILE_SIDE):
            out = final[channel, top + y, left:]
            for x in range(BLOCKS_ACROSS):
                at = 2 * block_row(x, y)
                out[2 * x], out[2 * x + 1] = sums[channel, at], sums[channel, at + 1]


@helper
def block_row(x: int, y: int) -> int:
    """Return where in a swizzled tile the row `y` of the `x`th column of blocks is, counted in rows of one block."""
    return (y // BLOCK_H * BLOCKS_ACROSS + x) * BLOCK_H + y % BLOCK_H


@helper
def _quantize(light: np.float32) -> np.uint16:
    """Round light to 16 bits, and clamp it to FULL_LIGHT."""
    return np.uint16(np.int32((light if light < _FULL else _FULL) + _HALF))


@helper
def saturating_add(light: np.uint16, more: np.uint16) -> np.uint16:
    """Add, and stop at FULL_LIGHT. This form compiles to one saturating instruction."""
    total = np.uint16(light + more)
    return np.uint16(FULL_LIGHT) if total < light else total
