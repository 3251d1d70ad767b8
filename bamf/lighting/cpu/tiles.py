"""Paints tiles. Each is summed block by block in an array small enough to stay in the processor's cache.

The STEADY sheet is kept in that same order, tile by tile and block by block, since only this file reads it.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.cache import lights_tile
from bamf.lighting.grid import TILE, Grid, Region, texel_centre
from bamf.lighting.jit import Ints, Record, Singles, helper, kernel
from bamf.lighting.lamps.casters import nearest
from bamf.lighting.lamps.shading import ALL_DARK, choose, choose_all, in_emitter_space, light_block
from bamf.lighting.lamps.shadows import Shadows
from bamf.lighting.lamps.spans import BLOCK, BLOCK_H, BLOCK_W, LIGHT, Block, work_array
from bamf.lighting.lights import Color
from bamf.lighting.pixels import FULL_LIGHT

_ACROSS, _BLOCKS = TILE // BLOCK_W, TILE * TILE // BLOCK
_FULL, _HALF = np.float32(FULL_LIGHT), np.float32(0.5)

TILE_SHAPE = 3, TILE * TILE
Sums = NDArray[np.uint16]
# Sixteen bytes, moved as one. A block's row is one of these as counts, and two as light.
Chunks = NDArray[np.complex128]


class Room(NamedTuple):
    """One thread's scratch arrays."""

    sums: Sums
    counts: NDArray[np.uint8]
    in_tile: Ints
    in_block: Ints
    work: Singles

    @classmethod
    def for_casters(cls, most: int) -> "Room":
        in_tile, in_block = np.empty((2, most, 2), np.int64)
        return cls(
            np.empty(TILE_SHAPE, np.uint16), np.empty(TILE * TILE, np.uint8), in_tile, in_block, work_array(most)
        )


class Daylight(NamedTuple):
    """For each daylight, its count of directions at every texel of `region`, and the colour that each one adds."""

    counts: Chunks
    colors: Singles
    region: Region


@kernel
def start_steady(steady: Sums, tiles: Ints, ambient: Color, daylight: Daylight, room: Room) -> None:
    """Set the tiles to the ambient light and the daylights."""
    counts, chunks = room.counts, room.counts.view(np.complex128)
    for index in range(len(tiles)):
        column, row = tiles[index, 0], tiles[index, 1]
        sums = steady[row % steady.shape[0], column % steady.shape[1]]
        for channel in range(3):
            floor = _whole(np.float32(ambient[channel] * FULL_LIGHT))
            for k in range(TILE * TILE):
                sums[channel, k] = floor
        for sun in range(len(daylight.colors)):
            top, left = row * TILE - daylight.region.top, (column * TILE - daylight.region.left) // BLOCK_W
            for y in range(TILE):
                for x in range(_ACROSS):
                    chunks[_block_row(x, y)] = daylight.counts[sun, top + y, left + x]
            for channel in range(3):
                color = daylight.colors[sun, channel]
                for k in range(TILE * TILE):
                    sums[channel, k] = _add(sums[channel, k], _whole(np.float32(counts[k]) * color))


@kernel
def add_lamps(
    steady: Sums, shown: Chunks, show: bool, grid: Grid, tiles: Ints, shadows: Shadows, chosen: Ints, room: Room
) -> None:
    """Add the chosen emitters to the steady tiles: in place, or with `show` into the shown sheet."""
    for index in range(len(tiles)):
        column, row = tiles[index, 0], tiles[index, 1]
        slot_x, slot_y = column % steady.shape[1], row % steady.shape[0]
        sums, may_change = steady[slot_y, slot_x], not show
        for i in range(len(chosen)):
            emitter = shadows.emitters[chosen[i]]
            if lights_tile(emitter, grid, column, row):
                if not may_change:
                    _copy(sums, room.sums)
                    sums, may_change = room.sums, True
                x, y = texel_centre(grid, column * TILE, row * TILE)
                _add_emitter(emitter, shadows, Block(x, y, grid.texel_w, grid.texel_h), sums, room)
        if show:
            _store(sums.view(np.complex128), shown, slot_x * 2 * _ACROSS, slot_y * TILE)


@helper
def _add_emitter(emitter: Record, shadows: Shadows, tile: Block, sums: Sums, room: Room) -> None:
    lamp, casters, work = shadows.lamps[emitter.lamp], shadows.casters, room.work
    if _misses_cone(lamp, tile, TILE, TILE):
        return
    count = choose_all(emitter, room.in_tile)
    count = choose(casters, room.in_tile, count, in_emitter_space(emitter, tile), TILE, TILE, room.in_tile)
    if count == ALL_DARK:
        return
    full = emitter.weight * FULL_LIGHT
    red, green, blue = np.float32(lamp.red * full), np.float32(lamp.green * full), np.float32(lamp.blue * full)
    for index in range(_BLOCKS):
        x, y = tile.x + index % _ACROSS * BLOCK_W * tile.step_x, tile.y + index // _ACROSS * BLOCK_H * tile.step_y
        dx = nearest(x - lamp.x, x - lamp.x + (BLOCK_W - 1) * tile.step_x)
        dy = nearest(y - lamp.y, y - lamp.y + (BLOCK_H - 1) * tile.step_y)
        if dx * dx + dy * dy >= lamp.radius * lamp.radius:
            continue
        block = Block(x, y, tile.step_x, tile.step_y)
        if _misses_cone(lamp, block, BLOCK_W, BLOCK_H):
            continue
        crossing = choose(
            casters, room.in_tile, count, in_emitter_space(emitter, block), BLOCK_W, BLOCK_H, room.in_block
        )
        if crossing != ALL_DARK:
            light_block(lamp, emitter, casters, room.in_block, crossing, block, work)
            for k in range(BLOCK):
                factor, at = work[LIGHT, k], index * BLOCK + k
                sums[0, at] = _add(sums[0, at], _whole(factor * red))
                sums[1, at] = _add(sums[1, at], _whole(factor * green))
                sums[2, at] = _add(sums[2, at], _whole(factor * blue))


@helper
def _misses_cone(lamp: Record, block: Block, columns: int, rows: int) -> bool:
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
def _copy(source: Sums, target: Sums) -> None:
    for channel in range(3):
        for k in range(TILE * TILE):
            target[channel, k] = source[channel, k]


@helper
def _store(sums: Chunks, shown: Chunks, left: int, top: int) -> None:
    for channel in range(3):
        for y in range(TILE):
            out = shown[channel, top + y, left:]
            for x in range(_ACROSS):
                at = 2 * _block_row(x, y)
                out[2 * x], out[2 * x + 1] = sums[channel, at], sums[channel, at + 1]


@helper
def _block_row(x: int, y: int) -> int:
    """Where in a tile the row `y` of its `x`th column of blocks is, counted in rows of blocks."""
    return (y // BLOCK_H * _ACROSS + x) * BLOCK_H + y % BLOCK_H


@helper
def _whole(light: np.float32) -> np.uint16:
    return np.uint16(np.int32((light if light < _FULL else _FULL) + _HALF))


@helper
def _add(light: np.uint16, more: np.uint16) -> np.uint16:
    """Add, and stop at FULL. Written so that it becomes one saturating instruction."""
    total = np.uint16(light + more)
    return np.uint16(FULL_LIGHT) if total < light else total
