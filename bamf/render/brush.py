"""Smooth strokes in the overlay, placed and sized in tiles. They look the same on a frame as on a clear sheet."""

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from bamf.render.brush_kernel import COLOR, COLUMNS, FAR_END, OPACITY, RADIUS, X, Y, blend_strokes
from bamf.render.ink import NIGHT, Rgb
from bamf.render.view import View

Array = NDArray[np.float64]

HAIRLINE = 0.025  # the radius of a line that is a pixel wide at 720p
# Or one for each stroke, as `packed` gives.
Colors = Rgb | Array


def packed(color: Rgb) -> int:
    return color[0] << 16 | color[1] << 8 | color[2]


def prepare_brush() -> None:
    """Compiling in mid-frame would keep the callers' views of surfaces alive, and so leave the surfaces locked."""
    blend_strokes(np.empty((1, 1), np.uint32), False, np.empty((0, COLUMNS)), False, 0.0)


class Brush:
    """Radii and opacities are one number, or one for each point."""

    def __init__(self, surface: pygame.Surface, view: View) -> None:
        self.surface, self.view = surface, view

    def line(
        self, color: Rgb, points: ArrayLike, radius: ArrayLike = HAIRLINE, opacity: ArrayLike = 1, capped: bool = False
    ) -> None:
        """Through the points, shaped (points, 2), or (lines, points, 2) for several. Caps suit thick, opaque lines."""
        ends = self._ends(points, radius, opacity)
        self._blend(color, ends[..., :-1, :], ends[..., 1:, :], capped)

    def shaded_line(self, color: Rgb, points: Array, radius: ArrayLike, opacity: ArrayLike) -> None:
        """A faint shadow keeps a fine line legible against the sky and pale walls."""
        self.line(NIGHT, points, np.add(radius, 1.7 * HAIRLINE), np.multiply(opacity, 0.55))
        self.line(color, points, radius, opacity)

    def discs(
        self, color: Colors, centres: ArrayLike, radius: ArrayLike, opacity: ArrayLike = 1, softness: float = 0
    ) -> None:
        ends = self._ends(centres, radius, opacity)
        self._blend(color, ends, ends, True, softness)

    def streaks(
        self, color: Colors, heads: Array, tails: Array, radius: Array, opacity: Array, softness: float
    ) -> None:
        """Each is round at its head and pointed at its tail."""
        self._blend(color, self._ends(heads, radius, opacity), self._ends(tails, radius / 3, opacity), True, softness)

    def _ends(self, points: ArrayLike, radius: ArrayLike, opacity: ArrayLike) -> Array:
        view, places = self.view, np.asarray(points, np.float64)
        ends = np.zeros((*places.shape[:-1], FAR_END))
        ends[..., X : Y + 1], ends[..., RADIUS] = places, radius
        ends *= view.scale
        ends[..., X] -= view.left
        ends[..., Y] -= view.top
        ends[..., OPACITY] = opacity
        return ends

    def _blend(self, color: Colors, near: Array, far: Array, capped: bool, softness: float = 0) -> None:
        strokes = np.empty((*near.shape[:-1], COLUMNS))
        strokes[..., :FAR_END], strokes[..., FAR_END:COLOR] = near, far
        strokes[..., COLOR] = packed(color) if isinstance(color, tuple) else color
        pixels, is_clear_sheet = np.asarray(self.surface.get_view("2")).T, bool(self.surface.get_masks()[3])
        blend_strokes(pixels, is_clear_sheet, strokes.reshape(-1, COLUMNS), capped, float(softness))
