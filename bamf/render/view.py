import math
from typing import NamedTuple

from bamf.geometry import TILE, Point, Rect

# Every window shows this many tiles, whatever its size.
TILES_ACROSS, TILES_DOWN = 64, 36

Pixel = tuple[float, float]


class View(NamedTuple):
    """A window on the world, `scale` pixels to a tile. Its corner is a whole pixel, so cached light and art line up."""

    left: int
    top: int
    size: tuple[int, int]
    scale: float

    @classmethod
    def around(cls, centre: tuple[float, float], size: tuple[int, int], scale: float) -> "View":
        return cls(round(centre[0] * scale - size[0] / 2), round(centre[1] * scale - size[1] / 2), size, scale)

    @property
    def tiles(self) -> Rect:
        return Rect(*(pixels / self.scale for pixels in (self.left, self.top, *self.size)))

    def cells(self, margin: int = 0) -> tuple[range, range]:
        """The columns and the rows that show."""
        x, y, w, h = self.tiles
        return range(math.floor(x) - margin, math.ceil(x + w) + margin), range(
            math.floor(y) - margin, math.ceil(y + h) + margin
        )

    def pixel(self, point: Point) -> Pixel:
        return point[0] * self.scale / TILE - self.left, point[1] * self.scale / TILE - self.top

    def pixels(self, units: float) -> float:
        return units * self.scale / TILE

    def tile_under(self, pixel: Pixel) -> tuple[float, float]:
        return (pixel[0] + 0.5 + self.left) / self.scale, (pixel[1] + 0.5 + self.top) / self.scale

    def shows(self, point: Point, margin: float = 0) -> bool:
        (x, y), spare = self.pixel(point), margin * self.scale
        return -spare <= x < self.size[0] + spare and -spare <= y < self.size[1] + spare
