"""This module converts between the world's coordinates and the screen's pixels."""

import math
from typing import NamedTuple

from bamf.geometry import TILE, Point, Rect

# Until the player zooms, every window shows this many tiles, whatever its size.
TILES_ACROSS, TILES_DOWN = 48, 27
# The wheel chooses from these widths. They are few because art is cached at each scale.
ZOOM_STEPS = 32, 40, 48, 56, 64
MAX_TILES_ACROSS = max(ZOOM_STEPS)  # Only looking shows more.

Pixel = tuple[float, float]


class View(NamedTuple):
    """The part of the world that is on screen, at `scale` pixels to a tile.

    `left` and `top` are in pixels from the world's origin. They are whole, so that cached light and art line up.
    """

    left: int
    top: int
    size: tuple[int, int]
    scale: float

    @classmethod
    def around(cls, centre: tuple[float, float], size: tuple[int, int], scale: float) -> "View":
        """Return the view whose middle is at `centre`, in tiles."""
        return cls(round(centre[0] * scale - size[0] / 2), round(centre[1] * scale - size[1] / 2), size, scale)

    @property
    def tiles(self) -> Rect:
        """Return the area in view, in tiles."""
        left, top, (width, height), scale = self
        return Rect(left / scale, top / scale, width / scale, height / scale)

    @property
    def is_looking_far(self) -> bool:
        """Whether this is wider than the wheel can zoom."""
        return round(self.tiles.w) > MAX_TILES_ACROSS

    def cells(self, margin: int = 0) -> tuple[range, range]:
        """Return the columns and the rows in view, with `margin` more on each side."""
        x, y, w, h = self.tiles
        columns = range(math.floor(x) - margin, math.ceil(x + w) + margin)
        rows = range(math.floor(y) - margin, math.ceil(y + h) + margin)
        return columns, rows

    def pixel(self, point: Point) -> Pixel:
        """Return the screen position of a point in the simulation's units."""
        return point[0] * self.scale / TILE - self.left, point[1] * self.scale / TILE - self.top

    def tile_under(self, pixel: Pixel) -> tuple[float, float]:
        """Return the position, in tiles, of the middle of a screen pixel."""
        return (pixel[0] + 0.5 + self.left) / self.scale, (pixel[1] + 0.5 + self.top) / self.scale

    def shows(self, point: Point, margin: float = 0) -> bool:
        """Return whether a point is on screen, or within `margin` tiles of it."""
        left, top, (width, height), scale = self
        x, y, spare = point[0] * scale / TILE - left, point[1] * scale / TILE - top, margin * scale
        return -spare <= x < width + spare and -spare <= y < height + spare
