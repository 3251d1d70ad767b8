"""Integer arithmetic on points, which is exact and so gives the same result on every machine."""

from bamf.geometry.cells import Point


def sign(number: int) -> int:
    """Return -1, 0 or 1."""
    return (number > 0) - (number < 0)


def square_distance(a: Point, b: Point) -> int:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy


def within(a: Point, b: Point, distance: int) -> bool:
    """Return whether two points are at most `distance` apart."""
    return square_distance(a, b) <= distance * distance


def short_of(point: Point, eye: Point) -> Point:
    """Return the point moved one unit towards the eye, so that a point on a wall's face is not inside the wall."""
    return point[0] + sign(eye[0] - point[0]), point[1] + sign(eye[1] - point[1])
