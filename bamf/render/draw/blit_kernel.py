"""A blit table lists pictures and rectangles for one kernel to draw, which unlike pygame's blits needs no GIL.

A row holds the address of its picture's pixels, so whoever keeps a table must keep those surfaces alive.
"""

from typing import Any

import numpy as np
import pygame
from numba import types
from numba.extending import intrinsic

from bamf.art.vector import with_alpha
from bamf.lighting.jit import Ints, helper, kernel
from bamf.lighting.pixels import Pixels
from bamf.render.draw.brush import packed
from bamf.render.draw.draw_list import Picture, Rectangle
from bamf.render.draw.surfaces import is_xrgb

# A row has the box to draw in, and the box that the picture is stretched over. A rectangle has no address.
LEFT, TOP, RIGHT, BOTTOM, X, Y, W, H, ADDRESS, PITCH, COLUMNS, ROWS, IS_OPAQUE, OPACITY, COLOR, ROW_LENGTH = range(16)
_FULL = 256  # an opacity
_ALPHA = 0xFF000000


def picture_row(picture: Picture, sources: list[pygame.Surface]) -> tuple[int, ...]:
    """Return the row that draws a picture, and add the surface that it points into to `sources`."""
    surface, place, clip, opacity = picture
    if not is_xrgb(surface):
        surface = with_alpha(surface)
    sources.append(surface)
    texels = surface._pixels_address, surface.get_pitch(), *surface.size, not surface.get_masks()[3]
    return *clip.topleft, *clip.bottomright, *place, *texels, round(_FULL * opacity), 0


def rectangle_row(rectangle: Rectangle) -> tuple[int, ...]:
    place, color, opacity = rectangle
    return *place.topleft, *place.bottomright, *place, 0, 0, 0, 0, True, round(_FULL * opacity), packed(color)


@kernel
def blit_table(pixels: Pixels, table: Ints) -> None:
    """Draw the rows in order. A stretched picture gives each pixel its nearest texel."""
    for index in range(len(table)):
        row = table[index]
        left, right = max(row[LEFT], row[X], 0), min(row[RIGHT], row[X] + row[W], pixels.shape[1])
        top, bottom = max(row[TOP], row[Y], 0), min(row[BOTTOM], row[Y] + row[H], len(pixels))
        if left >= right or (row[ADDRESS] and not row[COLUMNS] * row[ROWS]):
            continue
        opaque, opacity = np.uint32(_ALPHA if row[IS_OPAQUE] else 0), np.uint32(max(row[OPACITY], 0))
        # Positions across the picture are in 16.16 fixed point.
        step = (row[COLUMNS] << 16) // row[W]
        start = (left - row[X]) * step + step // 2
        for y in range(top, bottom):
            run = pixels[y, left:right]
            if not row[ADDRESS]:
                _fill_run(run, np.uint32(row[COLOR] | _ALPHA), opacity)
                continue
            down = y - row[Y] if row[ROWS] == row[H] else (2 * (y - row[Y]) + 1) * row[ROWS] // (2 * row[H])
            address = row[ADDRESS] + down * row[PITCH]
            texels = _pixels_at(address)
            if row[COLUMNS] == row[W]:
                _blit_run(run, _pixels_at(address + 4 * (left - row[X])), opaque, opacity)
            elif row[COLUMNS] == 1:
                _fill_run(run, np.uint32(texels[0] | opaque), opacity)
            else:
                for x in range(len(run)):
                    texel = np.uint32(texels[start + x * step >> 16] | opaque)
                    run[x] = texel if texel >= _ALPHA and opacity == _FULL else _texel_over(run[x], texel, opacity)


@kernel
def premultiply(pixels: Pixels) -> None:
    """Multiply the colours of a flat array of pixels by their alphas, several times faster than pygame does."""
    for x in range(len(pixels)):
        pixels[x] = _texel_over(np.uint32(0), pixels[x], np.uint32(_FULL)) & ~_ALPHA | pixels[x] & _ALPHA


@helper
def _fill_run(run: Pixels, texel: np.uint32, opacity: np.uint32) -> None:
    if texel >= _ALPHA and opacity == _FULL:
        for x in range(len(run)):
            run[x] = texel
    else:
        for x in range(len(run)):
            run[x] = _texel_over(run[x], texel, opacity)


@helper
def _blit_run(run: Pixels, texels: Pixels, opaque: np.uint32, opacity: np.uint32) -> None:
    if opaque and opacity == _FULL:
        for x in range(len(run)):
            run[x] = texels[x] | opaque
    else:
        for x in range(len(run)):
            run[x] = _texel_over(run[x], np.uint32(texels[x] | opaque), opacity)


@helper
def _texel_over(under: np.uint32, texel: np.uint32, opacity: np.uint32) -> np.uint32:
    """Return a texel alpha-blended over `under`. The casts keep numba from widening, which would halve the SIMD."""
    u32 = np.uint32
    alpha = u32(u32(u32(u32(texel >> 24) + u32(texel >> 31)) * opacity + u32(128)) >> 8)
    rest, own_alpha_green = u32(_FULL - alpha), u32(texel >> 8 & 0xFF | 0xFF0000)
    red_blue = u32(u32(u32(under & 0xFF00FF) * rest) + u32(u32(texel & 0xFF00FF) * alpha) + u32(0x800080))
    alpha_green = u32(u32(u32(under >> 8 & 0xFF00FF) * rest) + u32(own_alpha_green * alpha) + u32(0x800080))
    return u32(alpha_green & 0xFF00FF00 | red_blue >> 8 & 0xFF00FF)


@intrinsic  # type: ignore[untyped-decorator]
def _pixels_at(_: Any, address: Any) -> Any:
    """Turn an address into a pointer to pixels, for which numba has no function of its own."""
    pointer = types.CPointer(types.uint32)
    return pointer(address), lambda context, builder, _, given: builder.inttoptr(
        given[0], context.get_value_type(pointer)
    )
