"""A grid of filled and empty cells, with exact integer sweeps and sight lines."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import NamedTuple

from bamf.geometry.rect import Rect

# Units to a tile. It divides evenly by 1,000 and by 60 x 60, so thousandths of a tile,
# speeds per tick and accelerations per tick are all whole numbers.
TILE = 36_000

Point = tuple[int, int]


class Cell(NamedTuple):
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
    """A box in units. Boxes that only touch do not overlap."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def from_rect(cls, tiles: Rect) -> "Box":
        left, top, width, height = (round(length * TILE) for length in tiles)
        return cls(left, top, left + width, top + height)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def grown(self, dx: int, dy: int) -> "Box":
        return Box(self.left - dx, self.top - dy, self.right + dx, self.bottom + dy)

    def union(self, other: "Box") -> "Box":
        """The smallest box that holds both."""
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def cells(self) -> Iterator[Cell]:
        for row in _covered(self.top, self.bottom):
            for column in _covered(self.left, self.right):
                yield Cell(column, row)


@dataclass(frozen=True)
class CellGrid:
    """Bit c of `rows[r]` says whether cell (c, r) is filled. Everything outside the grid is empty."""

    rows: tuple[int, ...]
    columns: tuple[int, ...] = field(repr=False)  # the same cells, as bit r of `columns[c]`

    @classmethod
    def from_rows(cls, width: int, rows: Sequence[int]) -> "CellGrid":
        if not any(rows):
            return cls(tuple(rows), (0,) * width)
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
        rows, columns = list(self.rows), list(self.columns)
        for box in boxes:
            for column, row in box.cells():
                rows[row] |= 1 << column
                columns[column] |= 1 << row
        return CellGrid(tuple(rows), tuple(columns))

    def overlaps(self, box: Box) -> bool:
        filled = reduce(or_, self.rows[max(box.top // TILE, 0) : max(-(-box.bottom // TILE), 0)], 0)
        return bool(filled and filled & _mask(_covered(box.left, box.right)))

    def is_uniform(self, box: Box, sideways: bool) -> bool:
        """Whether each column is the same from the box's top to its bottom, and with `sideways` whether all match."""
        rows = _mask(_covered(box.top, box.bottom))
        found = {self.columns[column] & rows for column in _within(_covered(box.left, box.right), self.columns)}
        return found <= {0, rows} and not (sideways and len(found) > 1)

    def sweep_x(self, box: Box, distance: int) -> int:
        """How much of `distance` the box can move sideways before it touches a cell."""
        return _sweep(self.columns, box.left, box.right, _covered(box.top, box.bottom), distance)

    def sweep_y(self, box: Box, distance: int) -> int:
        """How much of `distance` the box can move up or down before it touches a cell."""
        return _sweep(self.rows, box.top, box.bottom, _covered(box.left, box.right), distance)

    def line_is_clear(self, start: Point, end: Point) -> bool:
        """Whether the segment touches no cell. Grazing counts, so cells that meet at a corner are sealed."""
        (x0, y0), (x1, y1) = sorted((start, end))
        run, rise = x1 - x0, y1 - y0
        for column in _within(_touched(x0, x1, TILE), self.columns):
            if run:
                # Heights are kept multiplied by the run, so that nothing is rounded.
                enters = y0 * run + (max(x0, column * TILE) - x0) * rise
                leaves = y0 * run + (min(x1, (column + 1) * TILE) - x0) * rise
                rows = _touched(min(enters, leaves), max(enters, leaves), TILE * run)
            else:
                rows = _touched(y0, y1, TILE)
            if self.columns[column] & _mask(_within(rows, self.rows)):
                return False
        return True

    def rectangles(self) -> Iterator[Rect]:
        """Cover the filled cells with few rectangles, in tiles: each run of a row grows down as far as it can."""
        uncovered = list(self.rows)
        for top in range(len(uncovered)):
            while bits := uncovered[top]:
                lowest = bits & -bits
                run = bits & ~(bits + lowest)
                bottom = top
                while bottom < len(uncovered) and uncovered[bottom] & run == run:
                    uncovered[bottom] ^= run
                    bottom += 1
                yield Rect(lowest.bit_length() - 1, top, run.bit_count(), bottom - top)


def _covered(low: int, high: int) -> range:
    return range(low // TILE, -(-high // TILE))


def _touched(low: int, high: int, size: int) -> range:
    return range((low - 1) // size, high // size + 1)


def _within(indices: range, lines: Sequence[int]) -> range:
    return range(max(indices.start, 0), min(indices.stop, len(lines)))


def _mask(indices: range) -> int:
    start = max(indices.start, 0)
    return (1 << max(indices.stop - start, 0)) - 1 << start


def _sweep(lines: Sequence[int], low: int, high: int, across: range, distance: int) -> int:
    """Cells that the box already overlaps do not stop it, which is what makes a platform one-way."""
    if distance > 0:
        for index in range(max(-(-high // TILE), 0), min(-(-(high + distance) // TILE), len(lines))):
            if lines[index] & _mask(across):
                return index * TILE - high
    elif distance < 0:
        for index in range(min(low // TILE, len(lines)) - 1, max((low + distance) // TILE, 0) - 1, -1):
            if lines[index] & _mask(across):
                return (index + 1) * TILE - low
    return distance
