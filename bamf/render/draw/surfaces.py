"""This module makes surfaces in the pixel format that the kernels and shaders read, and views them as arrays."""

import numpy as np
import pygame
from numpy.typing import NDArray

_XRGB_MASKS = 0xFF0000, 0xFF00, 0xFF, 0


def opaque_surface(size: tuple[int, int]) -> pygame.Surface:
    """Return a black surface in the byte order that both compositors read."""
    return pygame.Surface(size, 0, 32, _XRGB_MASKS)


def is_xrgb(surface: pygame.Surface) -> bool:
    """Return whether a surface has the byte order of `opaque_surface`, with or without alpha."""
    return surface.get_bytesize() == 4 and surface.get_masks()[:3] == _XRGB_MASKS[:3]


def pixel_rows(surface: pygame.Surface) -> NDArray[np.uint32]:
    """Return a writable view of the pixels, indexed [y, x]. The surface stays locked while the view lives."""
    return np.asarray(surface.get_view("2")).T


def flat_pixels(surface: pygame.Surface) -> NDArray[np.uint32]:
    """Return a writable view of all the pixels, row after row. It must not be a subsurface."""
    return np.asarray(surface.get_view("1"))
