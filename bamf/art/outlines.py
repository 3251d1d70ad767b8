"""Outlines and silhouettes of pictures, by which the player finds things in the dark."""

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.vector import Rgb

_WIDTH = 0.04  # tiles


def line_width(scale: float) -> int:
    """Return the width of an outline in pixels, at a scale in pixels a tile."""
    return max(1, round(_WIDTH * scale))


def outline_of(picture: pygame.Surface, color: Rgb, width: int, opacity: float = 1) -> pygame.Surface:
    """Return a line round the picture.

    Dilating the alpha channel, and not a mask of it, keeps the line anti-aliased.
    """
    body = pygame.surfarray.array_alpha(picture)
    return _filled(color, (_dilated(body, width) - body) * opacity)


def silhouette_of(picture: pygame.Surface, color: Rgb) -> pygame.Surface:
    return _filled(color, pygame.surfarray.array_alpha(picture))


def faded(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    """Return a copy of the picture with its alpha multiplied by `opacity`."""
    copy = picture.copy()
    copy.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def _dilated(alpha: NDArray[np.uint8], width: int) -> NDArray[np.uint8]:
    """Grow the opaque area by `width` pixels (greyscale dilation with a cross-shaped kernel)."""
    for _ in range(width):
        before = alpha
        alpha = before.copy()
        for shifted, source in (
            (alpha[1:], before[:-1]),
            (alpha[:-1], before[1:]),
            (alpha[:, 1:], before[:, :-1]),
            (alpha[:, :-1], before[:, 1:]),
        ):
            np.maximum(shifted, source, out=shifted)
    return alpha


def _filled(color: Rgb, alpha: NDArray[np.number]) -> pygame.Surface:
    picture = pygame.Surface(alpha.shape, pygame.SRCALPHA)
    picture.fill(color)
    pygame.surfarray.pixels_alpha(picture)[:] = alpha
    return picture
