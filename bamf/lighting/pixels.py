"""The light map's format in main memory, and the multiply blend that applies it to a picture."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.jit import helper, kernel

if TYPE_CHECKING:
    import pygame

# A light map is shaped (3, height, width), in 16-bit fixed point. Integers add up the same in any order, so cached
# light equals fresh light.
LightMap = NDArray[np.uint16]
FULL_LIGHT = 65535

Pixels = NDArray[np.uint32]


class PixelView(NamedTuple):
    """The pixels of a surface in flat memory, which serves a subsurface too, and with no second compilation."""

    pixels: Pixels
    width: int
    height: int
    pitch: int  # the number of pixels from one row to the next
    highest: int  # the light's channel for a pixel's third byte

    @classmethod
    def of(cls, surface: "pygame.Surface") -> "PixelView":
        """Return a view of a surface that has 32 bits a pixel, with green in the second byte."""
        (width, height), pitch = surface.get_size(), surface.get_pitch() // 4
        length = pitch * (height - 1) + width
        memory = np.lib.stride_tricks.as_strided(np.asarray(surface.get_view("2")), (length,), (4,))
        return cls(memory, width, height, pitch, 0 if surface.get_shifts()[0] else 2)


@helper
def lit_pixel(pixel: np.uint32, high: np.uint16, middle: np.uint16, low: np.uint16) -> np.uint32:
    """Scale a pixel's three low bytes by 16-bit light, with rounding, and keep the fourth byte."""
    # Each cast undoes numba's widening to 64 bits, which would halve the vector width.
    u32 = np.uint32
    third = u32(u32(u32(pixel >> 16 & 255) * u32(high) + 0x8000) & 0xFF0000)
    second = u32(u32(u32(pixel >> 8 & 255) * u32(middle) + 0x8000) >> 8 & 0xFF00)
    first = u32(u32(u32(pixel & 255) * u32(low) + 0x8000) >> 16)
    return u32(pixel & 0xFF000000 | third | second | first)


@kernel
def multiply(view: PixelView, light_map: LightMap, origin: tuple[int, int]) -> None:
    """Multiply pixels in place by the light map, from the texel `origin`. Each row is two runs, since the map wraps."""
    pixels, width, height, pitch, highest = view
    unwrapped = min(width, light_map.shape[2] - origin[0])
    for y in range(height):
        row = (origin[1] + y) % light_map.shape[1]
        for start, end, column in ((0, unwrapped, origin[0]), (unwrapped, width, 0)):
            run = pixels[y * pitch + start : y * pitch + end]
            high, middle, low = (
                light_map[highest, row, column:],
                light_map[1, row, column:],
                light_map[2 - highest, row, column:],
            )
            for x in range(len(run)):
                run[x] = lit_pixel(run[x], high[x], middle[x], low[x])
