"""Paints tiles. Each is summed in a small array that stays in the processor's cache, and stored once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.block import BLOCK, BLOCK_H, BLOCK_W, LIGHT, light_block, work_array
from bamf.lighting.cache import STEADY, lights_tile
from bamf.lighting.casters import DARK, PARTLY, nearest, shadow_on
from bamf.lighting.cpu.daylight import Counts
from bamf.lighting.grid import TILE, Grid, Region, texel_centre
from bamf.lighting.jit import Ints, Record, Records, Singles, helper, kernel
from bamf.lighting.lights import Color
from bamf.lighting.pixels import FULL
from bamf.lighting.shadows import Shadows

_ACROSS, _DOWN = TILE // BLOCK_W, TILE // BLOCK_H
_FULL, _ALL_DARK = np.float32(FULL), -1


class Room(NamedTuple):
    """One thread's scratch arrays."""

    sums: NDArray[np.uint16]
    in_tile: Ints
    in_block: Ints
    work: Singles

    @classmethod
    def for_casters(cls, most: int) -> "Room":
        sums = np.empty((_DOWN * _ACROSS, 3, BLOCK), np.uint16)
        return cls(sums, np.empty(most, np.int64), np.empty(most, np.int64), work_array(most))


class Daylight(NamedTuple):
    """For each daylight, its count of directions at every texel of `region` and its colour for each one."""

    counts: Counts
    colors: Singles
    region: Region


@kernel
def paint_tiles(
    sheets: NDArray[np.uint16],
    sheet: int,
    grid: Grid,
    tiles: Ints,
    ambient: Color,
    daylight: Daylight,
    shadows: Shadows,
    chosen: Ints,
    room: Room,
) -> None:
    for index in range(len(tiles)):
        column, row = tiles[index, 0], tiles[index, 1]
        sums = room.sums.reshape(-1)
        for k in range(len(sums)):
            sums[k] = 0
        for i in range(len(chosen)):
            emitter = shadows.emitters[chosen[i]]
            if lights_tile(emitter, grid, column, row):
                _add_emitter(shadows.lamps[emitter.lamp], emitter, shadows.casters, grid, column, row, room)
        _store(sheets, sheet, column, row, ambient, daylight, room.sums)


@helper
def _add_emitter(
    lamp: Record, emitter: Record, casters: Records, grid: Grid, column: int, row: int, room: Room
) -> None:
    for i in range(emitter.last - emitter.first):
        room.in_tile[i] = emitter.first + i
    count = emitter.last - emitter.first
    count = _choose(
        emitter, casters, room.in_tile, count, grid, Region(column * TILE, row * TILE, TILE, TILE), room.in_tile
    )
    if count == _ALL_DARK:
        return
    red, green, blue = np.float32(lamp.red * FULL), np.float32(lamp.green * FULL), np.float32(lamp.blue * FULL)
    for block in range(_DOWN * _ACROSS):
        texels = Region(
            column * TILE + block % _ACROSS * BLOCK_W, row * TILE + block // _ACROSS * BLOCK_H, BLOCK_W, BLOCK_H
        )
        x, y = texel_centre(grid, texels.left, texels.top)
        dx = nearest(x - lamp.x, x - lamp.x + (BLOCK_W - 1) * grid.texel_w)
        dy = nearest(y - lamp.y, y - lamp.y + (BLOCK_H - 1) * grid.texel_h)
        if dx * dx + dy * dy >= lamp.radius * lamp.radius:
            continue
        partly = _choose(emitter, casters, room.in_tile, count, grid, texels, room.in_block)
        if partly == _ALL_DARK:
            continue
        light_block(lamp, emitter, casters, room.in_block, partly, (x, y), (grid.texel_w, grid.texel_h), room.work)
        sums, work = room.sums, room.work
        for k in range(BLOCK):
            factor = work[LIGHT, k]
            sums[block, 0, k] = _add(sums[block, 0, k], _whole(factor * red))
            sums[block, 1, k] = _add(sums[block, 1, k], _whole(factor * green))
            sums[block, 2, k] = _add(sums[block, 2, k], _whole(factor * blue))


@helper
def _choose(
    emitter: Record, casters: Records, among: Ints, count: int, grid: Grid, texels: Region, chosen: Ints
) -> int:
    """Keep the casters whose penumbra may cross the texels. Give how many, or _ALL_DARK."""
    per_x, per_y = 1 / emitter.half_w, 1 / emitter.half_h
    x, y = texel_centre(grid, texels.left + (texels.width - 1) / 2, texels.top + (texels.height - 1) / 2)
    x, y = (x - emitter.x) * per_x, (y - emitter.y) * per_y
    half_w, half_h = (texels.width - 1) / 2 * grid.texel_w * per_x, (texels.height - 1) / 2 * grid.texel_h * per_y
    kept = 0
    for i in range(count):
        shadow = shadow_on(casters[among[i]], x, y, half_w, half_h)
        if shadow == DARK:
            return _ALL_DARK
        chosen[kept] = among[i]
        kept += shadow == PARTLY
    return kept


@helper
def _store(
    sheets: NDArray[np.uint16],
    sheet: int,
    column: int,
    row: int,
    ambient: Color,
    daylight: Daylight,
    sums: NDArray[np.uint16],
) -> None:
    left, top = column * TILE % sheets.shape[3], row * TILE % sheets.shape[2]
    for channel in range(3):
        floor = _whole(np.float32(ambient[channel] * FULL + 0.5))
        for y in range(TILE):
            out, under = sheets[sheet, channel, top + y, left:], sheets[STEADY, channel, top + y, left:]
            for block in range(_ACROSS):
                lamps = sums[y // BLOCK_H * _ACROSS + block, channel, y % BLOCK_H * BLOCK_W :]
                for x in range(BLOCK_W):
                    out[block * BLOCK_W + x] = lamps[x]
            if sheet != STEADY:
                for x in range(TILE):
                    out[x] = _add(out[x], under[x])
                continue
            for x in range(TILE):
                out[x] = _add(out[x], floor)
            for sun in range(len(daylight.colors)):
                counts = daylight.counts[
                    sun, row * TILE + y - daylight.region.top, column * TILE - daylight.region.left :
                ]
                color = daylight.colors[sun, channel]
                for x in range(TILE):
                    out[x] = _add(out[x], _whole(np.float32(counts[x]) * color))


@helper
def _whole(light: np.float32) -> np.uint16:
    return np.uint16(np.int32(light if light < _FULL else _FULL))


@helper
def _add(light: np.uint16, more: np.uint16) -> np.uint16:
    """Add, and stop at FULL. Written so that it becomes one saturating instruction."""
    total = np.uint16(light + more)
    return np.uint16(FULL) if total < light else total
