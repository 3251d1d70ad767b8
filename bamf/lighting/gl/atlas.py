"""Gives each emitter a surface in the atlas, and writes the tables that the lamp shaders draw from."""

import numpy as np

from bamf.lighting.cache import texels_lit
from bamf.lighting.grid import Grid, Region, texel_at
from bamf.lighting.jit import Ints, Record, Records, Singles, helper, kernel
from bamf.lighting.lamps.emitters import SECTORS
from bamf.lighting.lamps.shadows import Shadows

# The columns of the two tables, as penumbra.vert and lamp.vert name them.
SHADOW_COLUMNS = {"box": 4, "near": 2, "corners": 4, "edges": 4, "far": 1, "placing": 4, "surface": 4, "band": 2}
SURFACE_COLUMNS = {"placing": 4, "lamp": 4, "color": 4, "cone": 3, "shift": 2}

_MOST_BANDS = 16
# So few seldom hide the same band from the same texel.
_NARROW_PER_BAND = 4


@kernel
def list_masks(shadows: Shadows, chosen: Ints, grid: Grid, region: Region, surfaces: Ints) -> int:
    """Write a row of (height, emitter, band, bands) for each surface that is needed, and give their number."""
    count = 0
    for i in range(len(chosen)):
        emitter = shadows.emitters[chosen[i]]
        left, top, right, bottom = texels_lit(emitter, grid, region)
        if left < right and top < bottom:
            bands = _bands_needed(emitter, shadows.casters)
            for band in range(bands):
                _put(surfaces[count], 0, (bottom - top, chosen[i], band, bands))
                count += 1
    return count


def empty_mask_list(emitters: int) -> Ints:
    return np.empty((emitters * _MOST_BANDS, 4), np.int64)


@helper
def _bands_needed(emitter: Record, casters: Records) -> int:
    """More for each caster whose umbra ends within reach, since past that it hides a span in the middle."""
    narrow = 0
    for i in range(emitter.first, emitter.last):
        c = casters[i]
        closing = c.inner_a_y * c.inner_b_x - c.inner_a_x * c.inner_b_y
        if closing > 0:
            to_tip = ((c.b_y - c.a_y) * c.inner_b_x - (c.b_x - c.a_x) * c.inner_b_y) / closing
            tip_x, tip_y = c.a_x + to_tip * c.inner_a_x, c.a_y + to_tip * c.inner_a_y
            narrow += tip_x * tip_x + tip_y * tip_y < c.far * c.far
    return min(1 + narrow // _NARROW_PER_BAND, _MOST_BANDS)


@kernel
def pack(
    shadows: Shadows,
    surfaces: Ints,
    grid: Grid,
    region: Region,
    atlas_size: tuple[int, int],
    shadow_table: Singles,
    surface_table: Singles,
    rims: Singles,
) -> tuple[int, int, int]:
    """Shelve surfaces, tallest first, until the atlas or a table is full.

    Give the number of surfaces, the number of shadows, and the height of atlas that they take.
    """
    x = y = shelf = shadow_count = count = 0
    while count < min(len(surfaces), len(surface_table)):
        emitter, band, bands = shadows.emitters[surfaces[count, 1]], surfaces[count, 2], surfaces[count, 3]
        lamp = shadows.lamps[emitter.lamp]
        left, top, right, bottom = texels_lit(emitter, grid, region)
        width, height = right - left, bottom - top
        if x + width > atlas_size[0]:
            x, y = 0, shelf
        if y + height > atlas_size[1] or shadow_count + emitter.last - emitter.first > len(shadow_table):
            break
        centre_x, centre_y = texel_at(grid, emitter.x, emitter.y)
        half_w, half_h = emitter.half_w / grid.texel_w, emitter.half_h / grid.texel_h
        for i in range(emitter.first, emitter.last):
            c, row = shadows.casters[i], shadow_table[shadow_count]
            _put(row, 0, (c.left, c.top, c.right, c.bottom, c.near_x, c.near_y, c.a_x, c.a_y, c.b_x, c.b_y))
            _put(row, 10, (c.outer_a_x, c.outer_a_y, c.outer_b_x, c.outer_b_y, c.far))
            _put(row, 15, (centre_x - left, centre_y - top, half_w, half_h))
            _put(row, 19, (x, y, width, height, band, bands))
            shadow_count += 1

        row, share = surface_table[count], emitter.weight / bands
        lamp_x, lamp_y = texel_at(grid, lamp.x, lamp.y)
        _put(row, 0, (centre_x - region.left, centre_y - region.top, half_w, half_h))
        _put(
            row, 4, (lamp_x - region.left, lamp_y - region.top, grid.texel_w / lamp.radius, grid.texel_h / lamp.radius)
        )
        _put(row, 8, (lamp.red * share, lamp.green * share, lamp.blue * share, lamp.falloff))
        _put(row, 12, (lamp.aim_x, lamp.aim_y, lamp.cone_cosine))
        _put(row, 15, (x - left + region.left, y - top + region.top))
        for sector in range(SECTORS):
            rims[count, sector] = emitter.rim[sector]
        x, shelf, count = x + width, max(shelf, y + height), count + 1
    return count, shadow_count, shelf


@helper
def _put(row: Records, start: int, values: tuple[float, ...]) -> None:
    for i in range(len(values)):
        row[start + i] = values[i]
