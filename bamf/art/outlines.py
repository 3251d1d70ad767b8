"""Lines round pictures, by which things are found in the dark."""

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.vector import Rgb

_WIDTH = 0.04  # tiles


def line_width(scale: float) -> int:
    return max(1, round(_WIDTH * scale))


def outline_of(picture: pygame.Surface, color: Rgb, width: int, opacity: float = 1) -> pygame.Surface:
    """Growing the alpha channel, and not a mask of it, keeps the line anti-aliased."""
    body = pygame.surfarray.array_alpha(picture)
    return _filled(color, (_grown(body, width) - body) * opacity)


def silhouette_of(picture: pygame.Surface, color: Rgb) -> pygame.Surface:
    return _filled(color, pygame.surfarray.array_alpha(picture))


def faded(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    copy = picture.copy()
    copy.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def _grown(alpha: NDArray[np.uint8], width: int) -> NDArray[np.uint8]:
    for _ in range(width):
        before, alpha = alpha, alpha.copy()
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
