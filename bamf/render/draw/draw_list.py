"""A layer of a frame is a list of things to draw, from back to front, which either back end can consume."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame.typing import Point, RectLike

from bamf.art.vector import Rgb
from bamf.lighting.jit import Floats

# The columns of a vertex. Its colour is one 0xRRGGBB number.
X, Y, RADIUS, OPACITY, COLOR, COLUMNS = range(6)
# A left, a top and a scale. A vertex's x is at the pixel `x * scale - left`, and its radius is scaled too.
Transform = tuple[float, float, float]
# A mosaic records how opaque it is in square blocks of this many pixels a side.
BLOCK = 32
CLEAR, MIXED, SOLID = range(3)


class Picture(NamedTuple):
    """A picture that is stretched over `place`, and shows only inside `clip`."""

    surface: pygame.Surface
    place: pygame.Rect
    clip: pygame.Rect
    opacity: float


class Mosaic:
    """Pictures, from back to front, that are listed together in frame after frame, at one offset or another.

    A back end prepares a mosaic once, so that a frame's cost does not grow with the number of its pictures. `blocks`
    is a grid that starts at `corner` and covers them all. A block may be called MIXED when it is CLEAR or SOLID.
    """

    def __init__(self, pictures: list[Picture], corner: tuple[int, int], blocks: NDArray[np.uint8]) -> None:
        self.pictures, self.corner, self.blocks = pictures, corner, blocks


class PlacedMosaic(NamedTuple):
    """A mosaic whose pictures are all moved by `offset`."""

    mosaic: Mosaic
    offset: tuple[int, int]

    def pictures(self) -> Iterator[Picture]:
        """Yield the pictures where they are drawn. Their clips may reach beyond the layer."""
        for surface, place, clip, opacity in self.mosaic.pictures:
            yield Picture(surface, place.move(self.offset), clip.move(self.offset), opacity)


class Rectangle(NamedTuple):
    """A rectangle of one colour."""

    place: pygame.Rect
    color: Rgb
    opacity: float


class Strokes(NamedTuple):
    """Antialiased polylines that taper and fade. Without round caps, a line's segments do not overlap."""

    vertices: Floats  # shaped (lines, points, COLUMNS)
    transform: Transform
    capped: bool
    softness: float  # the share of the width that is blurred
    shadow: float  # how far a dark edge reaches beyond the width


class Discs(NamedTuple):
    """Antialiased discs or rings."""

    vertices: Floats  # shaped (discs, COLUMNS)
    transform: Transform
    softness: float
    hole: float  # the share of the radius that is left clear


class Triangles(NamedTuple):
    """Triangles whose opacity is interpolated between their corners. Each has its first corner's colour.

    They are not antialiased, so those that share an edge neither overlap nor leave a gap.
    """

    vertices: Floats  # shaped (triangles, 3, COLUMNS)
    transform: Transform


Item = Picture | PlacedMosaic | Rectangle | Strokes | Discs | Triangles


class DrawList:
    """The things to draw on one layer, placed in pixels. A `Brush` adds the strokes, discs and triangles.

    The graphics card keeps each picture for as long as its surface lives. So a surface must never be drawn on once it
    has been listed, and should come from a cache.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        self.items: list[Item] = []
        self.size = size
        self.origin = 0, 0  # the pixel of the layer that positions are measured from
        self._bounds = pygame.Rect((0, 0), size)

    @property
    def rect(self) -> pygame.Rect:
        return pygame.Rect((0, 0), self.size)

    def within(self, area: pygame.Rect) -> "DrawList":
        """Return a list that adds to this one, but has the origin and the size of `area`. It does not clip."""
        part = DrawList(area.size)
        part.items, part.origin, part._bounds = self.items, area.move(self.origin).topleft, self._bounds
        return part

    def picture(self, surface: pygame.Surface, place: pygame.Rect | Point = (0, 0), opacity: float = 1) -> pygame.Rect:
        """Add a picture with its corner at a point, or stretched over a rectangle, and return where it goes."""
        box = place if isinstance(place, pygame.Rect) else surface.get_rect(topleft=place)
        moved = box.move(self.origin)
        shown = moved.clip(self._bounds)
        if shown and opacity > 0:
            self.items.append(Picture(surface, moved, shown, min(opacity, 1)))
        return box

    def mosaic(self, mosaic: Mosaic, offset: tuple[int, int]) -> None:
        if mosaic.pictures:
            self.items.append(PlacedMosaic(mosaic, (offset[0] + self.origin[0], offset[1] + self.origin[1])))

    def rectangle(self, color: Rgb, place: RectLike, opacity: float = 1) -> None:
        box = pygame.Rect(place)
        if box.w > 0 and box.h > 0 and (shown := box.move(self.origin).clip(self._bounds)):
            self.items.append(Rectangle(shown, color, min(opacity, 1)))

    def fill(self, color: Rgb, opacity: float = 1) -> None:
        """Cover the whole layer, even from a list that is `within` a part of it."""
        self.items.append(Rectangle(self._bounds, color, opacity))
