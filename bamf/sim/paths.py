"""Where guards can walk. Every move can be walked back, so no guard can strand himself or step off a ledge."""

from collections.abc import Iterator
from functools import lru_cache

from bamf.geometry import Cell, Point
from bamf.level import Level
from bamf.sim import tuning
from bamf.sim.terrain import sign, square_distance


class Paths:
    """Doors and shutters count as open. Answers never depend on what has been asked, and so cached, before."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._blocked = level.solid.with_filled(cell.box for cell in level.crumbles)
        self._floor = level.solid | level.one_way
        self._ladders = level.terrain["ladder"]
        self.neighbours = lru_cache(maxsize=65_536)(self._neighbours)
        self._flood_from = lru_cache(maxsize=2048)(lambda origin: _Flood(self, origin))

    def ground_under(self, cell: Cell) -> Cell:
        """The first cell from this one down that has a floor, or this one if none has."""
        floors = (self._floor.columns[cell.column] | self._blocked.columns[cell.column]) >> cell.row + 1
        return Cell(cell.column, cell.row + max((floors & -floors).bit_length() - 1, 0))

    def has_floor(self, cell: Cell) -> bool:
        return (cell.column, cell.row + 1) in self._floor

    def steps(self, start: Cell, goal: Cell) -> int | None:
        """The length of the shortest walk, if there is one."""
        return self._flood_from(goal).reach(start)

    def next_cell(self, start: Cell, goal: Cell, facing: int) -> Cell:
        """The first move towards a goal that can be reached. Of equal ones he takes the one ahead."""
        flood = self._flood_from(goal)
        steps = flood.reach(start)
        nearer = [cell for cell in self.neighbours(start) if steps and flood.steps.get(cell) == steps - 1]
        return min(nearer, key=lambda cell: (-cell.column * facing, cell.row), default=start)

    def route(self, start: Cell, goal: Cell, facing: int) -> Iterator[tuple[Cell, int]]:
        """Each cell on the way to a goal that can be reached, and the way that he faces there."""
        while (going := self.next_cell(start, goal, facing)) != start:
            start, facing = going, sign(going.column - start.column) or facing
            yield start, facing

    def nearest(self, start: Cell, spot: Point, facing: int) -> Cell:
        """Of the places to stand within a short walk, the nearest to a spot."""
        near = self._flood_from(start).within(tuning.FARTHEST_ERRAND)
        feet = spot[0], spot[1] + tuning.HEIGHT // 2
        return min(
            filter(self.has_floor, near),
            key=lambda cell: (square_distance(cell.foot, feet), near[cell], -cell.column * facing, cell.row),
            default=start,
        )

    def _has_room(self, column: int, row: int) -> bool:
        inside = 0 <= column < self._level.width and row < self._level.height
        return inside and (column, row) not in self._blocked and (column, row - 1) not in self._blocked

    def _can_stand(self, cell: Cell) -> bool:
        return self.has_floor(cell) and self._has_room(*cell)

    def _neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        column, row = cell
        found = []
        if self._can_stand(cell):
            for side in (column - 1, column + 1):
                found += [Cell(side, row)] if self._can_stand(Cell(side, row)) else []
                for upper, lower in ((Cell(side, row - 1), cell), (cell, Cell(side, row + 1))):
                    if self._is_stair(upper, lower):
                        found.append(upper if lower == cell else lower)
        for other, lower in ((Cell(column, row - 1), cell), (Cell(column, row + 1),) * 2):
            if lower in self._ladders and self._has_room(*other) and self._has_room(*cell):
                found.append(other)
        return tuple(found)

    def _is_stair(self, upper: Cell, lower: Cell) -> bool:
        """A step of one cell, with headroom over the lower one and no platform there to pass through."""
        open_above = self._has_room(lower.column, upper.row) and lower not in self._floor
        return open_above and self._can_stand(upper) and self._can_stand(lower)


class _Flood:
    """The walking distance from one cell, worked out ring by ring and only as far as is asked."""

    def __init__(self, paths: Paths, origin: Cell) -> None:
        self._paths = paths
        self.steps = {origin: 0}
        self._ring, self._radius = [origin], 0

    def reach(self, cell: Cell) -> int | None:
        while cell not in self.steps and self._ring:
            self._grow()
        return self.steps.get(cell)

    def within(self, radius: int) -> dict[Cell, int]:
        while self._radius < radius and self._ring:
            self._grow()
        return {cell: steps for cell, steps in self.steps.items() if steps <= radius}

    def _grow(self) -> None:
        self._radius += 1
        ring = {
            near: self._radius for cell in self._ring for near in self._paths.neighbours(cell) if near not in self.steps
        }
        self.steps.update(ring)
        self._ring = list(ring)
