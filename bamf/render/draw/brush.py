"""A brush adds antialiased lines and discs, and filled shapes, to a draw list. They are placed and sized in tiles."""

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from bamf.art.vector import Rgb
from bamf.lighting.jit import helper
from bamf.render.draw.draw_list import COLOR, COLUMNS, OPACITY, RADIUS, Discs, DrawList, Strokes, Triangles, X, Y
from bamf.render.view import View

Array = NDArray[np.float64]

HAIRLINE = 0.025  # the radius of a line that is a pixel wide at 720p
_SHADOW_WIDTH = 1.7 * HAIRLINE
# One RGB colour, or a `packed` colour for each point.
Colors = Rgb | Array


def packed(color: Rgb) -> int:
    """Return the colour as one 0xRRGGBB integer."""
    return color[0] << 16 | color[1] << 8 | color[2]


class Brush:
    """Draws shapes on a layer through a view. Each radius and opacity is one number, or one for each point."""

    def __init__(self, layer: DrawList, view: View) -> None:
        self.layer, self.view = layer, view
        self._transform = float(view.left - layer.origin[0]), float(view.top - layer.origin[1]), float(view.scale)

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
        self.add_lines(vertices[None] if vertices.ndim == 2 else vertices, capped, softness, shaded)

    def discs(
        self,
        color: Colors,
        centres: ArrayLike,
        radius: ArrayLike,
        opacity: ArrayLike = 1,
        softness: float = 0,
        hole: float = 0,
    ) -> None:
        """Draw discs, or rings that leave the share `hole` of their radius clear."""
        self.add_discs(_vertices(color, centres, radius, opacity).reshape(-1, COLUMNS), softness, hole)

    def fan(self, color: Rgb, points: ArrayLike, opacity: ArrayLike = 1) -> None:
        """Fill a polygon, all of which can be seen from its first point. Its edge is not antialiased."""
        vertices = _vertices(color, points, 0, opacity)
        triangles = np.empty((len(vertices) - 2, 3, COLUMNS))
        triangles[:, 0], triangles[:, 1], triangles[:, 2] = vertices[0], vertices[1:-1], vertices[2:]
        self.add_triangles(triangles)

    def triangles(self, color: Colors, corners: ArrayLike, opacity: ArrayLike = 1) -> None:
        """Fill triangles whose corners are shaped (..., 3, 2). Their edges are not antialiased."""
        self.add_triangles(_vertices(color, corners, 0, opacity).reshape(-1, 3, COLUMNS))

    def add_lines(self, vertices: Array, capped: bool = False, softness: float = 0, shaded: bool = False) -> None:
        """Draw polylines whose vertices are ready, as a kernel leaves them, and shaped (lines, points, COLUMNS)."""
        if len(vertices):
            self.layer.items.append(Strokes(vertices, self._transform, capped, float(softness), _SHADOW_WIDTH * shaded))

    def add_discs(self, vertices: Array, softness: float = 0, hole: float = 0) -> None:
        """Draw discs whose vertices are ready, and shaped (discs, COLUMNS)."""
        if len(vertices):
            self.layer.items.append(Discs(vertices, self._transform, float(softness), float(hole)))

    def add_triangles(self, vertices: Array) -> None:
        """Fill triangles whose vertices are ready, and shaped (triangles, 3, COLUMNS). They are not antialiased."""
        if len(vertices):
            self.layer.items.append(Triangles(vertices, self._transform))

    def picture(self, picture: pygame.Surface, place: pygame.Rect, opacity: float = 1) -> None:
        self.layer.picture(picture, place, opacity)


@helper
def put_vertex(vertex: Array, x: float, y: float, radius: float, opacity: float, color: float) -> None:
    """Fill one vertex, in a kernel."""
    vertex[X], vertex[Y], vertex[RADIUS], vertex[OPACITY], vertex[COLOR] = x, y, radius, opacity, color


def _vertices(color: Colors, points: ArrayLike, radius: ArrayLike, opacity: ArrayLike) -> Array:
    """Return the kernels' input: a row of position, radius, opacity and colour for each point."""
    places = np.asarray(points)
    vertices = np.empty((*places.shape[:-1], COLUMNS))
    vertices[..., X : Y + 1], vertices[..., RADIUS], vertices[..., OPACITY] = places, radius, opacity
    vertices[..., COLOR] = packed(color) if isinstance(color, tuple) else color
    return vertices
