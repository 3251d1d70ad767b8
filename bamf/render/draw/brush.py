"""Antialiased lines and discs for the overlay, placed and sized in tiles.

They look the same drawn straight on the frame (CPU) as on a transparent layer that is blended over it (GL).
"""

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from bamf.art.vector import Rgb
from bamf.render.draw.brush_kernel import COLOR, COLUMNS, OPACITY, RADIUS, X, Y, blend_discs, blend_lines
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.surfaces import pixel_rows
from bamf.render.view import View

Array = NDArray[np.float64]

HAIRLINE = 0.025  # the radius of a line that is a pixel wide at 720p
_SHADOW_WIDTH = 1.7 * HAIRLINE
# One RGB colour, or a `packed` colour for each point.
Colors = Rgb | Array


def packed(color: Rgb) -> int:
    """Return the colour as one 0xRRGGBB integer."""
    return color[0] << 16 | color[1] << 8 | color[2]


def prepare_brush() -> None:
    """Compile the brush's kernels before the first frame.

    Compiling in mid-frame would keep the callers' views of surfaces alive, and so leave the surfaces locked.
    """
    pixels, transform = np.empty((1, 1), np.uint32), (0.0, 0.0, 1.0)
    blend_lines(pixels, transform, np.empty((0, 2, COLUMNS)), False, 0.0, 0.0)
    blend_discs(pixels, transform, np.empty((0, COLUMNS)), 0.0)


class Brush:
    """Draws strokes on a surface through a view. Each radius and opacity is one number, or one for each point."""

    def __init__(self, surface: pygame.Surface, view: View) -> None:
        self.surface, self.view = surface, view
        self._transform = float(view.left), float(view.top), float(view.scale)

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
        """Draw a polyline through points shaped (points, 2), or several, shaped (lines, points, 2).

        Round caps suit thick, opaque lines. `shaded` adds a dark edge, which keeps a fine line legible against the sky
        and pale walls.
        """
        vertices = _vertices(color, points, radius, opacity)
        lines = vertices[None] if vertices.ndim == 2 else vertices
        blend_lines(pixel_rows(self.surface), self._transform, lines, capped, float(softness), _SHADOW_WIDTH * shaded)

    def discs(
        self, color: Colors, centres: ArrayLike, radius: ArrayLike, opacity: ArrayLike = 1, softness: float = 0
    ) -> None:
        discs = _vertices(color, centres, radius, opacity).reshape(-1, COLUMNS)
        blend_discs(pixel_rows(self.surface), self._transform, discs, float(softness))

    def picture(self, picture: pygame.Surface, place: pygame.Rect, opacity: float = 1) -> None:
        UiCanvas(self.surface).fade_in(picture, place, opacity)


def _vertices(color: Colors, points: ArrayLike, radius: ArrayLike, opacity: ArrayLike) -> Array:
    """Return the kernels' input: a row of position, radius, opacity and colour for each point."""
    places = np.asarray(points)
    vertices = np.empty((*places.shape[:-1], COLUMNS))
    vertices[..., X : Y + 1], vertices[..., RADIUS], vertices[..., OPACITY] = places, radius, opacity
    vertices[..., COLOR] = packed(color) if isinstance(color, tuple) else color
    return vertices
