"""Smooth strokes in the overlay, placed and sized in tiles. They look the same on a frame as on a clear sheet."""

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from bamf.render.draw.brush_kernel import COLOR, COLUMNS, OPACITY, RADIUS, X, Y, blend_discs, blend_lines
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.colors import Rgb
from bamf.render.view import View

Array = NDArray[np.float64]

HAIRLINE = 0.025  # the radius of a line that is a pixel wide at 720p
_SHADOW = 1.7 * HAIRLINE
# One colour, or one for each point, as `packed` gives.
Colors = Rgb | Array


def packed(color: Rgb) -> int:
    return color[0] << 16 | color[1] << 8 | color[2]


def prepare_brush() -> None:
    """Compiling in mid-frame would keep the callers' views of surfaces alive, and so leave the surfaces locked."""
    pixels, sheet = np.empty((1, 1), np.uint32), (0.0, 0.0, 1.0)
    blend_lines(pixels, sheet, np.empty((0, 2, COLUMNS)), False, 0.0, 0.0)
    blend_discs(pixels, sheet, np.empty((0, COLUMNS)), 0.0)


class Brush:
    """Radii and opacities are one number, or one for each point."""

    def __init__(self, surface: pygame.Surface, view: View) -> None:
        self.surface, self.view = surface, view
        self._sheet = float(view.left), float(view.top), float(view.scale)

    def line(
        self,
        color: Colors,
        points: ArrayLike,
        radius: ArrayLike = HAIRLINE,
        opacity: ArrayLike = 1,
        capped: bool = False,
        softness: float = 0,
        shaded: bool = False,
    ) -> None:
        """Through the points, shaped (points, 2), or (lines, points, 2) for several.

        Caps suit thick, opaque lines. Shade keeps a fine one legible against the sky and pale walls.
        """
        table = _table(color, points, radius, opacity)
        lines = table[None] if table.ndim == 2 else table
        blend_lines(_pixels_of(self.surface), self._sheet, lines, capped, float(softness), _SHADOW * shaded)

    def discs(
        self, color: Colors, centres: ArrayLike, radius: ArrayLike, opacity: ArrayLike = 1, softness: float = 0
    ) -> None:
        discs = _table(color, centres, radius, opacity).reshape(-1, COLUMNS)
        blend_discs(_pixels_of(self.surface), self._sheet, discs, float(softness))

    def picture(self, picture: pygame.Surface, place: pygame.Rect, opacity: float = 1) -> None:
        UiCanvas(self.surface).fade_in(picture, place, opacity)


def _table(color: Colors, points: ArrayLike, radius: ArrayLike, opacity: ArrayLike) -> Array:
    places = np.asarray(points)
    table = np.empty((*places.shape[:-1], COLUMNS))
    table[..., X : Y + 1], table[..., RADIUS], table[..., OPACITY] = places, radius, opacity
    table[..., COLOR] = packed(color) if isinstance(color, tuple) else color
    return table


def _pixels_of(surface: pygame.Surface) -> NDArray[np.uint32]:
    return np.asarray(surface.get_view("2")).T
