"""The shapes that a solid can have, apart from `Rect`, and the options that any of them can be given."""

import reprlib
from collections.abc import Collection, Hashable, Sequence, Sized
from numbers import Integral
from typing import Any, NamedTuple

from bamf.lighting.checks import fractions_fault, point_fault, range_fault, rect_fault

Albedo = tuple[float, float, float]
Tag = str | int
Tags = Tag | tuple[Tag, ...] | frozenset[Tag]  # A list or a set will do too.


class Polygon(NamedTuple):
    """A simple polygon, convex or not, whose corners may go round in either direction."""

    points: Sequence[Collection[float]]


class Hole(Polygon):
    """The outline of a hole in the union of a solid's pieces. Only the library makes these."""


class Circle(NamedTuple):
    """A filled circle."""

    x: float
    y: float
    radius: float


class Segment(NamedTuple):
    """A wall of no thickness between two points, which blocks light from both sides."""

    x1: float
    y1: float
    x2: float
    y2: float


Shape = Polygon | Circle | Segment | Sequence[float]  # Any other four numbers are a rectangle.


class Solid(NamedTuple):
    """A shape with options. Light enters a `lit` solid but does not leave it, and a lamp can ignore a `tag`.

    The shape can also be a list of pieces, which are lit as one. `color` is the share of each channel that the solid
    gives back as bounced light, in place of the colour of the scene's `Bounce`.
    """

    shape: Shape | Sequence[Shape]
    lit: bool = False
    tag: Tag | None = None
    color: Albedo | None = None


def is_list_of_pieces(shape: Any) -> bool:
    """Return whether a solid's shape is a list, a tuple or an array of shapes, and not one shape's numbers."""
    is_list = type(shape) in (list, tuple) or getattr(shape, "ndim", 0) == 2
    return is_list and (not len(shape) or (isinstance(shape[0], Sized) and len(shape[0]) != 2))


def is_flag(value: Any) -> bool:
    return isinstance(value, Hashable) and value in (True, False)  # Comparing an array would raise.


def is_tag(value: Any) -> bool:
    return isinstance(value, str | Integral)


def tag_set(tags: Any) -> frozenset[Tag]:
    """Return one tag, or a collection of them, as a set."""
    return frozenset([tags] if is_tag(tags) else tags)


def tags_fault(name: str, tags: Any) -> str | None:
    """Return a message that says what is wrong with the tags that something ignores, or None if nothing is."""
    # A shape is a tuple too, and one of whole numbers must not pass for a list of tags.
    if is_tag(tags) or (type(tags) in (tuple, list, set, frozenset) and all(map(is_tag, tags))):
        return None
    return f"{name} has ignore={reprlib.repr(tags)}; give the tag of a Solid(shape, tag=...), or a list of tags"


def solid_fault(index: int, solid: Any) -> str | None:
    """Return a message that says what is wrong with a solid's fields, or None if nothing is."""
    shape, lit, tag, color = solid if isinstance(solid, Solid) else Solid(solid)
    name = f"solid {index}"
    if not is_flag(lit):
        return f"{name} has lit={lit!r}; give True or False"
    if tag is not None and not is_tag(tag):
        return f"{name} has tag={reprlib.repr(tag)}; give a string or a whole number"
    if color is not None and (fault := fractions_fault(name, color)):
        return fault
    if isinstance(shape, Circle | Segment):
        return range_fault(f"{name} ({type(shape).__name__})", shape._asdict().items())
    if isinstance(shape, Polygon):
        return _corners_fault(f"{name} (Polygon)", shape.points)
    if isinstance(shape, Collection) and len(shape) > 2 and not any(point_fault("", part) for part in shape):
        return f"{name} is {reprlib.repr(shape)}, a list of points; give a Polygon(points)"
    if not isinstance(shape, Collection) or len(shape) != 4 or all(isinstance(part, Sized) for part in shape):
        return f"{name} is {reprlib.repr(shape)}; give a Rect(x, y, w, h), a Polygon, a Circle or a Segment"
    return rect_fault(name, shape)


def _corners_fault(name: str, points: Any) -> str | None:
    if not isinstance(points, Collection) or len(points) < 3:
        return f"{name} has points={reprlib.repr(points)}; give a list of three or more points (x, y)"
    return next(filter(None, (point_fault(f"point {i} of {name}", point) for i, point in enumerate(points))), None)
