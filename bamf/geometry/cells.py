"""Cells, boxes and bitboard grids, with exact integer sweeps and sight lines.

Positions are fixed-point: they count in "units", of which `TILE` make one tile. The y axis points down.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import NamedTuple

from bamf.geometry.rect import Rect

# A tile is this many units. The number divides evenly by 1,000 and by 60 x 60, so thousandths of a tile,
# speeds per tick and accelerations per tick are all whole numbers.
TILE = 36_000

Point = tuple[int, int]  # x and y, in units


class Cell(NamedTuple):
    """One square of the map, counted from the map's top left."""

    column: int
    row: int

    @property
    def centre(self) -> Point:
        return self.column * TILE + TILE // 2, self.row * TILE + TILE // 2

    @property
    def foot(self) -> Point:
        """The middle of the bottom edge, where a body in this cell stands."""
        return self.column * TILE + TILE // 2, (self.row + 1) * TILE

    @property
    def box(self) -> "Box":
        return Box(self.column * TILE, self.row * TILE, (self.column + 1) * TILE, (self.row + 1) * TILE)


class Box(NamedTuple):
    """An axis-aligned bounding box (AABB) in units. Boxes that only touch do not overlap."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def from_rect(cls, tiles: Rect) -> "Box":
        """Convert a rectangle in tiles to a box in units."""
        left, top, width, height = (round(length * TILE) for length in tiles)
        return cls(left, top, left + width, top + height)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def grown(self, dx: int, dy: int) -> "Box":
        """Return the box widened by `dx` on each side, and by `dy` at the top and the bottom."""
        return Box(self.left - dx, self.top - dy, self.right + dx, self.bottom + dy)

    def union(self, other: "Box") -> "Box":
        """Return the smallest box that holds both boxes."""
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def gap_to(self, other: "Box") -> int:
        """Return the distance between the nearest points of two boxes, rounded down."""
        across = max(self.left - other.right, other.left - self.right, 0)
        down = max(self.top - other.bottom, other.top - self.bottom, 0)
        return math.isqrt(across * across + down * down)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def cells(self) -> Iterator[Cell]:
        """Yield the cells that the box overlaps, in reading order."""
        for row in _covered(self.top, self.bottom):
            for column in _covered(self.left, self.right):
                yield Cell(column, row)


@dataclass(frozen=True)
class CellGrid:
    """An immutable grid of filled and empty cells, kept as one integer bitset for each row and for each column.

    Bit c of `rows[r]` says whether cell (c, r) is filled. Everything outside the grid is empty.
    """

    rows: tuple[int, ...]
    columns: tuple[int, ...] = field(repr=False)  # the same cells, as bit r of `columns[c]`

    @classmethod
    def from_rows(cls, width: int, rows: Sequence[int]) -> "CellGrid":
        if not any(rows):
            return cls(tuple(rows), (0,) * width)
        # The columns are the rows transposed, which is fastest on strings of binary digits.
        digits = (f"{row:0{width}b}" for row in reversed(rows))
        return cls(tuple(rows), tuple(int("".join(column), 2) for column in zip(*digits, strict=True))[::-1])

    @property
    def width(self) -> int:
        return len(self.columns)

    def __contains__(self, cell: tuple[int, int]) -> bool:
        column, row = cell
        return column >= 0 and 0 <= row < len(self.rows) and bool(self.rows[row] >> column & 1)

    def __or__(self, other: "CellGrid") -> "CellGrid":
        return CellGrid(tuple(map(or_, self.rows, other.rows)), tuple(map(or_, self.columns, other.columns)))

    def with_filled(self, boxes: Iterable[Box]) -> "CellGrid":
        """Return a copy in which every cell that one of the boxes overlaps is filled."""
        rows, columns = list(self.rows), list(self.columns)
        for box in boxes:
            for column, row in box.cells():
                rows[row] |= 1 << column
                columns[column] |= 1 << row
        return CellGrid(tuple(rows), tuple(columns))

    def overlaps(self, box: Box) -> bool:
        left, top, right, bottom = box
        filled = bottom > 0 and reduce(or_, self.rows[top // TILE if top > 0 else 0 : -(-bottom // TILE)], 0)
        return bool(filled and filled & _covered_bits(left, right))

    def is_uniform(self, box: Box, sideways: bool) -> bool:
        """Say whether each column is the same from the box's top to its bottom, and with `sideways` all are alike."""
        rows = _covered_bits(box.top, box.bottom)
        found = {self.columns[column] & rows for column in _clipped(_covered(box.left, box.right), self.columns)}
        return found <= {0, rows} and not (sideways and len(found) > 1)

    def sweep_x(self, box: Box, distance: int) -> int:
        """Return how much of `distance` the box can move sideways before it touches a filled cell."""
        return _sweep(self.columns, box.left, box.right, box.top, box.bottom, distance)

    def sweep_y(self, box: Box, distance: int) -> int:
        """Return how much of `distance` the box can move up or down before it touches a filled cell."""
        return _sweep(self.rows, box.top, box.bottom, box.left, box.right, distance)

    def line_is_clear(self, start: Point, end: Point) -> bool:
        """Say whether a segment touches no filled cell, by an exact supercover traversal.

        Grazing counts as touching, so cells that meet at a corner are sealed.
        """
        (x0, y0), (x1, y1) = start, end
        # A row or a column is tested all at once, so the traversal goes by whichever the segment crosses fewer of.
        if abs(x1 - x0) <= abs(y1 - y0):
            return _is_clear(self.columns, len(self.rows), *sorted((start, end)))
        return _is_clear(self.rows, len(self.columns), *sorted(((y0, x0), (y1, x1))))

    def rectangles(self) -> Iterator[Rect]:
        """Cover the filled cells with few rectangles, in tiles, by greedy meshing: each run of a row grows down."""
        uncovered = list(self.rows)
        for top in range(len(uncovered)):
            while bits := uncovered[top]:
                lowest = bits & -bits
                run = bits & ~(bits + lowest)  # The carry clears exactly the lowest run of set bits.
                bottom = top
                while bottom < len(uncovered) and uncovered[bottom] & run == run:
                    uncovered[bottom] ^= run
                    bottom += 1
                yield Rect(lowest.bit_length() - 1, top, run.bit_count(), bottom - top)


def _covered(low: int, high: int) -> range:
    """Return the rows or columns that an interval in units overlaps."""
    return range(low // TILE, -(-high // TILE))


def _clipped(indices: range, lines: Sequence[int]) -> range:
    """Return the indices that exist in `lines`."""
    return range(max(indices.start, 0), min(indices.stop, len(lines)))


def _covered_bits(low: int, high: int) -> int:
    """Return the bitset of the rows or columns that an interval in units overlaps, leaving out negative ones."""
    start, stop = low // TILE if low > 0 else 0, -(-high // TILE)
    return (1 << stop) - (1 << start) if stop > start else 0


def _is_clear(lines: Sequence[int], length: int, start: Point, end: Point) -> bool:
    """Say whether a segment touches no filled cell in some lines of `length` cells. Its x counts lines, and rises."""
    (x0, y0), (x1, y1) = start, end
    run, rise = x1 - x0, y1 - y0
    # Heights are kept multiplied by the run, so that nothing is rounded.
    size, enters, leaves = TILE * run or TILE, y0, y1
    for index in range(max((x0 - 1) // TILE, 0), min(x1 // TILE + 1, len(lines))):
        if run:
            enters = y0 * run + max(index * TILE - x0, 0) * rise
            leaves = y0 * run + min((index + 1) * TILE - x0, run) * rise
        low, high = (enters, leaves) if rise > 0 else (leaves, enters)
        first, stop = max((low - 1) // size, 0), min(high // size + 1, length)
        if first < stop and lines[index] & (1 << stop) - (1 << first):
            return False
    return True


def _sweep(lines: Sequence[int], low: int, high: int, side: int, other_side: int, distance: int) -> int:
    """Sweep an AABB along one axis, and return how much of `distance` it covers before it hits a filled cell.

    The box spans `low` to `high` on that axis, and `side` to `other_side` on the other. Cells that it already overlaps
    do not stop it, which is what makes a platform one-way.
    """
    if distance > 0:
        for index in range(max(-(-high // TILE), 0), min(-(-(high + distance) // TILE), len(lines))):
            if lines[index] & _covered_bits(side, other_side):
                return index * TILE - high
    elif distance < 0:
        for index in range(min(low // TILE, len(lines)) - 1, max((low + distance) // TILE, 0) - 1, -1):
            if lines[index] & _covered_bits(side, other_side):
                return (index + 1) * TILE - low
    return distance
