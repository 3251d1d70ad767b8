"""The shading of one block of texels by one emitter, which the CPU back end and the probe share."""

import numpy as np

from bamf.lighting.jit import Record, Records, Singles, helper
from bamf.lighting.lamps.blocks import COLUMNS, TexelBlock, to_emitter_space
from bamf.lighting.lamps.box_spans import box_corners, hide_box
from bamf.lighting.lamps.casters import UMBRA, UNSHADOWED
from bamf.lighting.lamps.culling import Selection, cull_casters, order_casters
from bamf.lighting.lamps.emitters import is_image, is_tinted
from bamf.lighting.lamps.lanes import Lanes, absolute, load, maximum, root, store, where
from bamf.lighting.lamps.shadows import Shadows
from bamf.lighting.lamps.shape_spans import hide_shape, shape_corners
from bamf.lighting.lamps.spans import LIGHT, SPANS, TINT, hide_between, open_windows, trim_dark_rows, visible_fraction
from bamf.lighting.lamps.tints import tint_block

_SQUARE, _BANDED = 1, 2
_OUTER_BAND = 0.4
# Beyond this many radii from a lamp, no rounding can leave it any light.
_OUT_OF_REACH = 1.001


@helper
def shade_point(
    emitter: Record,
    shadows: Shadows,
    shape_casters: Records | None,
    x: float,
    y: float,
    selection: Selection,
    work: Singles,
) -> tuple[float, float, float]:
    """Return the red, green and blue that an emitter gives a point, with the same bits on every machine.

    The light comes from the direction of (emitter.x, emitter.y), even if it is reflected.
    """
    lamp, block = shadows.lamps[emitter.lamp], TexelBlock(x, y, 0.0, 0.0, True)
    dx, dy, reach = x - lamp.x, y - lamp.y, lamp.radius * _OUT_OF_REACH
    if dx * dx + dy * dy > reach * reach:
        return 0.0, 0.0, 0.0
    store(selection.greatest, UNSHADOWED)
    count = cull_casters(emitter, shadows, shape_casters, to_emitter_space(emitter, block), selection)
    if selection.greatest[0] == UMBRA:
        return 0.0, 0.0, 0.0
    rows = shade_block(lamp, emitter, shadows.casters, shape_casters, selection, count, 0, block, range(1), work)
    if rows.start == rows.stop:
        return 0.0, 0.0, 0.0
    light, weight = work[LIGHT, 0, 0], emitter.weight
    red, green, blue = light * lamp.red * weight, light * lamp.green * weight, light * lamp.blue * weight
    if shape_casters is not None and is_tinted(emitter):
        return red * work[TINT, 0, 0], green * work[TINT + 1, 0, 0], blue * work[TINT + 2, 0, 0]
    return red, green, blue


@helper
def shade_block(
    lamp: Record,
    emitter: Record,
    casters: Records,
    shape_casters: Records | None,
    selection: Selection,
    count: int,
    lane: int,
    block: TexelBlock,
    rows: range,
    work: Singles,
) -> range:
    """Write into `work[LIGHT]` the visible fraction times the cone and the falloff, for a block in world space.

    The block is at `lane` in a patch that `count` casters cross. Return the rows written, since the others are dark.
    If the emitter is tinted, also write the planes from TINT on.
    """
    end_plane = SPANS
    if count:
        crossing, part = order_casters(count, lane, selection), to_emitter_space(emitter, block)
        rows, end_plane = _hide_spans(casters, shape_casters, selection, crossing, lane, part, rows, work)
    # From here on, positions are relative to the lamp's centre, in multiples of its radius.
    per_radius = 1 / lamp.radius
    x = (block.x - lamp.x) * per_radius + load(COLUMNS) * (block.step_x * per_radius)
    first_y, step_y = np.float32((block.y - lamp.y) * per_radius), np.float32(block.step_y * per_radius)
    for row in rows:
        light = _unshadowed_light(lamp, x, first_y + np.float32(row) * step_y)
        if count:
            light = light * visible_fraction(work, end_plane, row)
        store(work[LIGHT, row], light)
    if shape_casters is not None and is_image(emitter):
        _clip_to_mirror(emitter, block, rows, work)
    if shape_casters is not None and is_tinted(emitter):
        if not count:
            open_windows(rows, work)
        tint_block(shape_casters, selection, lane, to_emitter_space(emitter, block), rows, work, end_plane)
    return rows


@helper
def _clip_to_mirror(emitter: Record, block: TexelBlock, rows: range, work: Singles) -> None:
    """Darken the texels that are behind an image's mirror."""
    first = block.x * emitter.clip_x + block.y * emitter.clip_y - emitter.clip_level
    across = load(COLUMNS) * (block.step_x * emitter.clip_x)
    for row in rows:
        is_in_front = across + (first + row * block.step_y * emitter.clip_y) > 0
        store(work[LIGHT, row], where(is_in_front, load(work[LIGHT, row]), 0))


@helper
def _hide_spans(
    casters: Records,
    shape_casters: Records | None,
    selection: Selection,
    count: int,
    lane: int,
    block: TexelBlock,
    rows: range,
    work: Singles,
) -> tuple[range, int]:
    """Hide the selected casters' spans from a block in emitter space. Return the rows left and the first free plane."""
    open_windows(rows, work)
    plane = SPANS
    for turn in range(count):
        place = selection.in_block[turn]
        index, coverage = selection.in_patch[place], int(selection.coverages[place, lane])
        if shape_casters is not None and index < 0:
            a, b, serve_all = shape_corners(shape_casters[~index], coverage, block, rows, work[plane])
        else:
            a, b, serve_all = box_corners(casters[index], coverage, block, rows, work[plane])
        if serve_all:
            is_stored = hide_between(a, b, coverage, block, rows, work, plane)
        elif shape_casters is not None and index < 0:
            is_stored = hide_shape(shape_casters[~index], a, b, block, rows, work, plane)
        else:
            is_stored = hide_box(casters[index], block, rows, work, plane)
        plane += 2 * is_stored
        rows = trim_dark_rows(rows, work)
        if rows.start == rows.stop:
            break
    return rows, plane


@helper
def _unshadowed_light(lamp: Record, x: Lanes, y: np.float32) -> Lanes:
    """Return the falloff times the cone, at positions that are in radii from the lamp."""
    square = x * x + y * y
    distance = root(square)
    light = maximum(1 - distance, 0)
    if lamp.falloff == _SQUARE:
        light = light * light
    elif lamp.falloff == _BANDED:
        light = where(distance <= 2 / 3, 1, where(distance < 1, _OUTER_BAND, 0))
    if lamp.cone_cosine > -1:
        # Both sides of the cone test are squared with their signs kept.
        ahead = x * lamp.aim_x + y * np.float32(lamp.aim_y)
        light = where(ahead * absolute(ahead) >= lamp.cone_cosine * abs(lamp.cone_cosine) * square, light, 0)
    return light
