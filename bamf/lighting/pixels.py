"""Light as it is stored, and its product with a picture's pixels."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.jit import helper, kernel

if TYPE_CHECKING:
    import pygame

# A sheet is shaped (3, height, width). Whole numbers add up the same in any order, so cached light equals fresh.
Sheet = NDArray[np.uint16]
FULL = 65535

Pixels = NDArray[np.uint32]
Shifts = tuple[int, int, int]


def pixel_rows(surface: "pygame.Surface") -> tuple[Pixels, tuple[int, int, int], Shifts]:
    """A 32-bit surface's memory, its width, height and pitch in pixels, and where red, green and blue are in one."""
    (width, height), pitch = surface.get_size(), surface.get_pitch() // 4
    view = np.asarray(surface.get_view("2"))
    memory = np.lib.stride_tricks.as_strided(view, (pitch * (height - 1) + width,), (4,))
    red, green, blue, _ = surface.get_shifts()
    return memory, (width, height, pitch), (red, green, blue)


@helper
def lit_pixel(pixel: np.uint32, red: np.uint16, green: np.uint16, blue: np.uint16, shifts: Shifts) -> np.uint32:
    return _scale(_scale(_scale(pixel, red, shifts[0]), green, shifts[1]), blue, shifts[2])


@helper
def _scale(pixel: np.uint32, light: np.uint16, shift: int) -> np.uint32:
    # Each cast undoes numba's widening to 64 bits, which would halve the vector width.
    u32 = np.uint32
    channel = u32(u32(pixel >> u32(shift & 31)) & u32(255))
    scaled = u32(u32(u32(channel * u32(light)) + u32(32768)) >> u32(16))
    return u32(pixel ^ u32(u32(channel ^ scaled) << u32(shift & 31)))


@kernel
def multiply_pixels(
    sheet: Sheet, origin: tuple[int, int], pixels: Pixels, shape: tuple[int, int, int], shifts: Shifts
) -> None:
    width, height, pitch = shape
    unwrapped = min(width, sheet.shape[2] - origin[0])
    for y in range(height):
        row = (origin[1] + y) % sheet.shape[1]
        for start, end, column in ((0, unwrapped, origin[0]), (unwrapped, width, 0)):
            run = pixels[y * pitch + start : y * pitch + end]
            red, green, blue = sheet[0, row, column:], sheet[1, row, column:], sheet[2, row, column:]
            for x in range(len(run)):
                run[x] = lit_pixel(run[x], red[x], green[x], blue[x], shifts)
