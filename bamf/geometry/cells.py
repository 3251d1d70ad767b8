"""A grid of filled and empty cells, with exact integer sweeps and sight lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bamf.geometry.rect import Rect

# Units to a tile. It divides evenly by 1,000 and by 60 x 60, so thousandths of a tile,
# speeds per tick and accelerations per tick are all whole numbers.
TILE = 36_000


class Cell(NamedTuple):
    column: int
    row: int


class Box(NamedTuple):
    """A box in units. Boxes that only touch do not overlap."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, cell: Cell) -> "Box":
        return cls(cell.column * TILE, cell.row * TILE, (cell.column + 1) * TILE, (cell.row + 1) * TILE)

    def cells(self) -> Iterator[Cell]:
        for row in _covered(self.top, self.bottom):
            for column in _covered(self.left, self.right):
                yield Cell(column, row)


@dataclass(frozen=True)
class CellGrid:
    """Bit c of `rows[r]` says whether cell (c, r) is filled. Everything outside the grid is empty."""

    width: int
    rows: tuple[int, ...]

    @cached_property
    def columns(self) -> tuple[int, ...]:
        digits = (f"{row:0{self.width}b}" for row in reversed(self.rows))
        return tuple(int("".join(column), 2) for column in zip(*digits, strict=True))[::-1]

    def __contains__(self, cell: tuple[int, int]) -> bool:
        column, row = cell
        return column >= 0 and 0 <= row < len(self.rows) and bool(self.rows[row] >> column & 1)

    def __or__(self, other: "CellGrid") -> "CellGrid":
        return CellGrid(self.width, tuple(a | b for a, b in zip(self.rows, other.rows, strict=True)))

    def overlaps(self, box: Box) -> bool:
        mask = _mask(_covered(box.left, box.right))
        return any(self.rows[row] & mask for row in _within(_covered(box.top, box.bottom), self.rows))

    def sweep_x(self, box: Box, distance: int) -> int:
        """How much of `distance` the box can move sideways before it touches a cell."""
        return _sweep(self.columns, box.left, box.right, _covered(box.top, box.bottom), distance)

    def sweep_y(self, box: Box, distance: int) -> int:
        """How much of `distance` the box can move up or down before it touches a cell."""
        return _sweep(self.rows, box.top, box.bottom, _covered(box.left, box.right), distance)

    def line_is_clear(self, start: tuple[int, int], end: tuple[int, int]) -> bool:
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
    mask = _mask(across)
    if distance > 0:
        for index in _within(_covered(high, high + distance), lines):
            if lines[index] & mask:
                return index * TILE - high
    elif distance < 0:
        for index in reversed(_within(_covered(low + distance, low), lines)):
            if lines[index] & mask:
                return (index + 1) * TILE - low
    return distance
