"""Line segments between integer points, with exact tests for crossing one and for reflecting in one."""

from typing import NamedTuple

from bamf.geometry.cells import TILE, Point


class Segment(NamedTuple):
    """A straight line from (x1, y1) to (x2, y2), in units."""

    x1: int
    y1: int
    x2: int
    y2: int

    @property
    def in_tiles(self) -> tuple[float, float, float, float]:
        return self.x1 / TILE, self.y1 / TILE, self.x2 / TILE, self.y2 / TILE

    def side(self, point: Point) -> int:
        """Return a point's distance from the whole line, times the segment's length. Its sign tells the sides apart."""
        x1, y1, x2, y2 = self
        return (x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)

    def along(self, point: Point) -> int:
        """Return how far along the segment a point is, times the segment's length."""
        x1, y1, x2, y2 = self
        return (x2 - x1) * (point[0] - x1) + (y2 - y1) * (point[1] - y1)

    def blocks(self, start: Point, end: Point) -> bool:
        """Return whether a line between two points crosses or touches the segment, and does not just run along it."""
        before, after = self.side(start), self.side(end)
        if before * after > 0 or before == after:
            return False
        line = Segment(*start, *end)
        return line.side(self[:2]) * line.side(self[2:]) <= 0

    def reflection(self, eye: Point, point: Point) -> tuple[Point, int] | None:
        """Return where a ray from an eye must meet the segment to be reflected to a point, and its length squared.

        The place is rounded to just off the segment, on the eye's side, and alike in a mirror image. There is none if
        the two are on opposite sides, or if the ray would miss the segment.
        """
        near, far = self.side(eye), self.side(point)
        if near * far <= 0:
            return None
        x1, y1, x2, y2 = self
        dx, dy = x2 - x1, y2 - y1
        square, depth = dx * dx + dy * dy, abs(near + far)
        first, last = self.along(eye), self.along(point)
        # The share of the way along the segment is `share / whole`.
        share, whole = first * abs(far) + last * abs(near), depth * square
        if not 0 <= share <= whole:
            return None
        normal_x, normal_y = (-dy, dx) if near > 0 else (dy, -dx)
        x = _rounded(x1 * whole + dx * share, whole, normal_x, eye[0])
        y = _rounded(y1 * whole + dy * share, whole, normal_y, eye[1])
        return (x, y), ((last - first) * (last - first) + depth * depth) // square


def _rounded(numerator: int, denominator: int, way: int, otherwise_towards: int) -> int:
    """Return the next integer past a fraction in the direction of `way`, or if that is 0 round it towards a number."""
    down, up = numerator // denominator, -(-numerator // denominator)
    if way:
        return down + 1 if way > 0 else up - 1
    return up if otherwise_towards >= up else down
