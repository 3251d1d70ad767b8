"""A spatial hash, which spares a guard from checking every thing in the level."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from bamf.geometry import Point, square_distance, within

_Item = TypeVar("_Item")


class SpatialHash(Generic[_Item]):
    """Items filed by their places in square buckets, which are as wide as the largest radius that will be searched."""

    def __init__(self, items: Iterable[tuple[Point, _Item]], largest_radius: int) -> None:
        self._size = largest_radius
        self._buckets: defaultdict[Point, list[tuple[Point, _Item]]] = defaultdict(list)
        for place, item in items:
            self._buckets[place[0] // self._size, place[1] // self._size].append((place, item))

    def around(self, centre: Point, radius: int) -> list[tuple[Point, _Item]]:
        """Return the items within a radius, each with its place, nearest first."""
        if not self._buckets:
            return []
        column, row = centre[0] // self._size, centre[1] // self._size
        buckets = (self._buckets.get((column + dx, row + dy), ()) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        found = (entry for bucket in buckets for entry in bucket if within(centre, entry[0], radius))
        return sorted(found, key=lambda entry: square_distance(centre, entry[0]))
