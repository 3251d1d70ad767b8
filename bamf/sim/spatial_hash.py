"""Finds the things that are within a guard's range of sight."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from bamf.geometry import Point, square_distance, within
from bamf.sim import tuning

_Item = TypeVar("_Item")


class SpatialHash(Generic[_Item]):
    """Things in squares as wide as a guard's sight, so that he need not think about every one in the level."""

    def __init__(self, things: Iterable[tuple[Point, _Item]]) -> None:
        self._squares: defaultdict[Point, list[tuple[Point, _Item]]] = defaultdict(list)
        for place, thing in things:
            self._squares[place[0] // tuning.SIGHT, place[1] // tuning.SIGHT].append((place, thing))

    def around(self, eye: Point) -> list[tuple[Point, _Item]]:
        """Those within sight's range, nearest first."""
        if not self._squares:
            return []
        column, row = eye[0] // tuning.SIGHT, eye[1] // tuning.SIGHT
        squares = (self._squares.get((column + dx, row + dy), ()) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        found = (thing for square in squares for thing in square if within(eye, thing[0], tuning.SIGHT))
        return sorted(found, key=lambda thing: square_distance(eye, thing[0]))
