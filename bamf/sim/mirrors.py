"""A level's mirrors as they stand in one state, and the geometry of the lines of sight that they bend."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from bamf.geometry import TILE, Box, Point, square_distance
from bamf.geometry.segments import Segment
from bamf.level import Level
from bamf.lighting import Mirror
from bamf.lighting.optics import NO_MIRRORS, Mirrors
from bamf.sim.bitset import has

_BUCKET = 4 * TILE  # Points in one square of this size share a list of the mirrors near them.


class SightLine(NamedTuple):
    """A line from an eye to a point, which is straight or has one bend, just in front of a mirror."""

    square_length: int  # of the whole path
    bend: Point | None = None

    @classmethod
    def straight(cls, eye: Point, point: Point) -> "SightLine":
        return cls(square_distance(eye, point))

    def is_within(self, reach: int) -> bool:
        return self.square_length <= reach * reach


class Reflection(NamedTuple):
    """A line from an eye to a point by way of a mirror, which walls may yet block."""

    square_length: int
    bend: Point


class LevelMirrors:
    """`lines` has every mirror: the faces of the mirror walls, and then `reflectors`, as in `Level.reflectors`."""

    def __init__(self, level: Level, turned: int) -> None:
        self.reflectors = tuple(each.line(has(turned, index)) for index, each in enumerate(level.reflectors))
        self.lines = (*level.mirror_faces, *self.reflectors)
        self._cases = [(*line.bounds, line) for line in self.reflectors]

    @cached_property
    def for_lighting(self) -> Mirrors:
        """The mirrors in tiles, as a lighting scene takes them."""
        return Mirrors(Mirror(*line.in_tiles) for line in self.lines) if self.lines else NO_MIRRORS

    def block(self, start: Point, end: Point) -> bool:
        """Return whether a reflector is in the way of a straight line. The other mirrors are the faces of walls."""
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        return any(
            line.blocks(start, end)
            for x1, y1, x2, y2, line in self._cases
            if x1 <= right and left <= x2 and y1 <= bottom and top <= y2
        )

    def reflections(self, eye: Point, point: Point, reach: int | None = None, facing: int = 1) -> list[Reflection]:
        """Return the ways within a reach by which a mirror would show a point to an eye, if nothing were between.

        The shortest is first. Of two as short, the one towards `facing` is, so a mirrored level plays mirrored.
        """
        lines = self.lines
        if not lines:
            return []
        if reach is not None:
            if square_distance(eye, point) > reach * reach:
                return []
            lines = _lines_between(self, _bucket_of(eye), _bucket_of(point), reach)
        found = (Reflection(*each) for line in lines if (each := line.reflection(eye, point)))
        in_reach = (each for each in found if reach is None or each.square_length <= reach * reach)
        return sorted(in_reach, key=lambda each: (each.square_length, each.bend[1], -each.bend[0] * facing))


def _bucket_of(point: Point) -> Point:
    return point[0] // _BUCKET, point[1] // _BUCKET


def _box_of(bucket: Point) -> Box:
    x, y = bucket
    return Box(x * _BUCKET, y * _BUCKET, (x + 1) * _BUCKET, (y + 1) * _BUCKET)


@lru_cache(maxsize=4096)
def _lines_between(mirrors: LevelMirrors, first: Point, second: Point, reach: int) -> tuple[Segment, ...]:
    """Return the mirrors that could reflect a point of one bucket to a point of another, by a path within a reach."""
    one, other = _box_of(first), _box_of(second)
    near = (line for line, bounds, gap in _lines_near(mirrors, first, reach) if gap + bounds.gap_to(other) <= reach)
    return tuple(line for line in near if line.could_reflect(one, other))


@lru_cache(maxsize=1024)  # A watcher stays in his bucket while the thief passes through many.
def _lines_near(mirrors: LevelMirrors, bucket: Point, reach: int) -> list[tuple[Segment, Box, int]]:
    """Return each mirror within a reach of a bucket, with its bounds and their distance from the bucket."""
    box = _box_of(bucket)
    return [(line, bounds, gap) for line in mirrors.lines if (gap := (bounds := line.bounds).gap_to(box)) <= reach]
