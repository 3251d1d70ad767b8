"""Line segments between integer points, with exact tests for crossing one and for reflecting in one."""

from typing import NamedTuple

from bamf.geometry.cells import TILE, Box, Point


class Segment(NamedTuple):
    """A straight line from (x1, y1) to (x2, y2), in units."""

    x1: int
    y1: int
    x2: int
    y2: int

    @property
    def in_tiles(self) -> tuple[float, float, float, float]:
        return self.x1 / TILE, self.y1 / TILE, self.x2 / TILE, self.y2 / TILE

    @property
    def bounds(self) -> Box:
        x1, y1, x2, y2 = self
        return Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))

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

    def could_reflect(self, one: Box, other: Box) -> bool:
        """Return False if two boxes are on opposite sides of the whole line, or both past one end of the segment."""
        corners = [[(x, y) for x in (box.left, box.right) for y in (box.top, box.bottom)] for box in (one, other)]
        first, second = ({self.side(corner) > 0 for corner in each} for each in corners)
        alongs = [self.along(corner) for each in corners for corner in each]
        return bool(first & second) and max(alongs) >= 0 and min(alongs) <= self.along(self[2:])

    def reflection(self, eye: Point, point: Point) -> tuple[int, Point] | None:
        """Return the length squared of the ray that the segment reflects from an eye to a point, and where it bends.

        The place is rounded to just off the segment, on the eye's side, and alike in a mirror image. There is none if
        the two are on opposite sides, or if the ray would miss the segment.
        """
        # This is the inner loop of every look in a mirror, so `side` and `along` are written out.
        x1, y1, x2, y2 = self
        dx, dy, eye_x, eye_y, point_x, point_y = (
            x2 - x1,
            y2 - y1,
            eye[0] - x1,
            eye[1] - y1,
            point[0] - x1,
            point[1] - y1,
        )
        near, far = dx * eye_y - dy * eye_x, dx * point_y - dy * point_x
        if near * far <= 0:
            return None
        square, depth = dx * dx + dy * dy, abs(near + far)
        first, last = dx * eye_x + dy * eye_y, dx * point_x + dy * point_y
        # The share of the way along the segment is `share / whole`.
        share, whole = first * abs(far) + last * abs(near), depth * square
        if not 0 <= share <= whole:
            return None
        normal_x, normal_y = (-dy, dx) if near > 0 else (dy, -dx)
        x = _rounded(x1 * whole + dx * share, whole, normal_x, eye[0])
        y = _rounded(y1 * whole + dy * share, whole, normal_y, eye[1])
        return ((last - first) * (last - first) + depth * depth) // square, (x, y)


def _rounded(numerator: int, denominator: int, way: int, otherwise_towards: int) -> int:
    """Return the next integer past a fraction in the direction of `way`, or if that is 0 round it towards a number."""
    down, up = numerator // denominator, -(-numerator // denominator)
    if way:
        return down + 1 if way > 0 else up - 1
    return up if otherwise_towards >= up else down
