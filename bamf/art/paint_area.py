"""A surface together with the part of the world that it shows."""

import math
from typing import NamedTuple

import pygame

from bamf.art.sprites import stamp
from bamf.art.vector import Tint


class PaintArea(NamedTuple):
    """A surface whose top left corner is the world's pixel (`left`, `top`), at `scale` pixels a tile.

    Everything is rounded to whole world pixels before `left` and `top` are taken off, so that areas join exactly.
    """

    surface: pygame.Surface
    left: int
    top: int
    scale: float

    def x(self, tiles: float) -> int:
        """Convert an x in tiles to a pixel column of the surface."""
        return round(tiles * self.scale) - self.left

    def y(self, tiles: float) -> int:
        """Convert a y in tiles to a pixel row of the surface."""
        return round(tiles * self.scale) - self.top

    def columns(self, margin: float = 0.0) -> range:
        return self._span(self.left, self.surface.get_width(), margin)

    def rows(self, margin: float = 0.0) -> range:
        return self._span(self.top, self.surface.get_height(), margin)

    def cells(self, shape: tuple[int, ...], margin: float = 0.0) -> tuple[slice, slice]:
        """Return the rows and columns of a map of this shape that are in the area, or within `margin` tiles of it."""
        return _clipped(self.rows(margin), shape[0]), _clipped(self.columns(margin), shape[1])

    def stamp(self, name: str, x: float, y: float, tint: Tint) -> None:
        """Draw a file in `assets/art` with its origin at a point in tiles."""
        stamp(self.surface, name, (self.x(x), self.y(y)), self.scale, tint)

    def _span(self, start: int, length: int, margin: float) -> range:
        return range(math.floor(start / self.scale - margin), math.ceil((start + length) / self.scale + margin))


def _clipped(span: range, length: int) -> slice:
    return slice(min(max(span.start, 0), length), min(max(span.stop, 0), length))
