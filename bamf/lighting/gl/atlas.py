"""The layout of the shadow atlas, and the instance tables that the lamp shaders draw from.

A shadow mask is a rectangle of the atlas that records how much of one emitter is hidden from each texel that it may
light. A mask is exact for one hidden span in the middle of the emitter (see shaders/spans.glsl). An emitter that may
have more is sliced into bands of equal area, with a mask for each band.
"""

import numpy as np

from bamf.lighting.cache import lit_texel_bounds
from bamf.lighting.grid import TexelGrid, TexelRect, texel_at, texel_centre
from bamf.lighting.jit import Ints, Record, Records, Singles, helper, kernel
from bamf.lighting.lamps.emitters import SECTORS
from bamf.lighting.lamps.shadows import Shadows

# These are the instance attributes of mask.glsl, of a box's shadow and of lamp.vert, in order, with the number of
# floats in each.
PLACE_COLUMNS = {"emitter": 4, "mask": 4, "far_band": 3}
BOX_COLUMNS = PLACE_COLUMNS | {"box": 4}
MASK_COLUMNS = {"emitter": 4, "lamp": 4, "color": 4, "cone": 3, "clip": 3, "shift": 2}

_MAX_BANDS = 16
# This few narrow casters seldom hide the same band from the same texel.
_NARROW_PER_BAND = 4


@kernel
def list_masks(shadows: Shadows, emitter_ids: Ints, grid: TexelGrid, region: TexelRect, masks: Ints) -> int:
    """Write a row of (height, emitter, band, bands) for each mask that is needed, and return their number."""
    count = 0
    for i in range(len(emitter_ids)):
        emitter = shadows.emitters[emitter_ids[i]]
        left, top, right, bottom = lit_texel_bounds(emitter, grid, region)
        if left < right and top < bottom:
            bands = _bands_needed(emitter, shadows.casters)
            for band in range(bands):
                put(masks[count], 0, (bottom - top, emitter_ids[i], band, bands))
                count += 1
    return count


def empty_mask_list(emitters: int) -> Ints:
    """Return an array that is long enough for `list_masks` to fill for that many emitters."""
    return np.empty((emitters * _MAX_BANDS, 4), np.int64)


@helper
def _bands_needed(emitter: Record, casters: Records) -> int:
    """Return how many bands an emitter needs, which grows with the number of its narrow casters.

    A caster is narrow if its umbra ends within reach. Past that tip, in the antumbra, it hides a span in the middle.
    """
    narrow = int(emitter.narrow_shapes)
    for i in range(emitter.first_caster, emitter.end_caster):
        c = casters[i]
        closing = c.inner_a_y * c.inner_b_x - c.inner_a_x * c.inner_b_y
        # If the umbra's edges converge, they cross at this tip. All is scaled by `closing`, to spare a division.
        to_tip = (c.b_y - c.a_y) * c.inner_b_x - (c.b_x - c.a_x) * c.inner_b_y
        tip_x, tip_y = c.a_x * closing + to_tip * c.inner_a_x, c.a_y * closing + to_tip * c.inner_a_y
        narrow += (closing > 0) & (tip_x * tip_x + tip_y * tip_y < (c.far * closing) ** 2)
    return min(1 + narrow // _NARROW_PER_BAND, _MAX_BANDS)


@kernel
def pack(
    shadows: Shadows,
    masks: Ints,
    grid: TexelGrid,
    region: TexelRect,
    atlas_size: tuple[int, int],
    shadow_table: Singles,
    mask_table: Singles,
    polygons: Singles,
) -> tuple[int, int, int]:
    """Place masks in the atlas by shelf packing, until the atlas or a table is full. They must come tallest first.

    Each mask gets a row of `mask_table` and of `polygons`, and a row of `shadow_table` for each caster. Return the
    number of masks, the number of shadows, and the height of atlas that they take.
    """
    x = y = shelf_bottom = shadow_count = count = 0
    while count < min(len(masks), len(mask_table)):
        emitter, band, bands = shadows.emitters[masks[count, 1]], masks[count, 2], masks[count, 3]
        lamp = shadows.lamps[emitter.lamp]
        left, top, right, bottom = lit_texel_bounds(emitter, grid, region)
        width, height = right - left, bottom - top
        if x + width > atlas_size[0]:
            x, y = 0, shelf_bottom
        if y + height > atlas_size[1] or shadow_count + emitter.end_caster - emitter.first_caster > len(shadow_table):
            break
        centre_x, centre_y = texel_at(grid, emitter.x, emitter.y)
        half_w, half_h = emitter.half_w / grid.texel_w, emitter.half_h / grid.texel_h
        for i in range(emitter.first_caster, emitter.end_caster):
            c, row = shadows.casters[i], shadow_table[shadow_count]
            put(row, 0, (centre_x - left, centre_y - top, half_w, half_h))
            put(row, 4, (x, y, width, height))
            put(row, 8, (c.far, float(band), float(bands), c.left, c.top, c.right, c.bottom))
            shadow_count += 1

        row = mask_table[count]
        share = emitter.weight / bands
        lamp_x, lamp_y = texel_at(grid, lamp.x, lamp.y)
        put(row, 0, (centre_x - region.left, centre_y - region.top, half_w, half_h))
        put(row, 4, (lamp_x - region.left, lamp_y - region.top, grid.texel_w / lamp.radius, grid.texel_h / lamp.radius))
        put(row, 8, (lamp.red * share, lamp.green * share, lamp.blue * share, lamp.falloff))
        put(row, 12, (lamp.aim_x, lamp.aim_y, lamp.cone_cosine))
        corner_x, corner_y = texel_centre(grid, region.left - 0.5, region.top - 0.5)
        level = emitter.clip_level - emitter.clip_x * corner_x - emitter.clip_y * corner_y
        put(row, 15, (emitter.clip_x * grid.texel_w, emitter.clip_y * grid.texel_h, level))
        put(row, 18, (x - left + region.left, y - top + region.top))
        for sector in range(SECTORS):
            polygons[count, sector] = emitter.visibility[sector]
        x += width
        shelf_bottom = max(shelf_bottom, y + height)
        count += 1
    return count, shadow_count, shelf_bottom


@helper
def put(row: Records, start: int, values: tuple[float, ...]) -> None:
    for i in range(len(values)):
        row[start + i] = values[i]
