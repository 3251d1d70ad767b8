"""Pathfinding for guards. Every move can be walked back, so no guard can strand himself or step off a ledge."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

from bamf.geometry import TILE, Box, Cell, Point, sign, square_distance
from bamf.level import Level
from bamf.sim.guard_types import GuardType
from bamf.sim.navigation.grid import NavGrid

# A search caches only this many cells of its route, so memory follows the number of guards and not the map's area.
_CELLS_KEPT = 256


class Pathfinder:
    """Finds and caches shortest routes on a level's navigation grid, on which doors and shutters count as open.

    The `boards` count as walls, so breaking some takes a new pathfinder.
    An answer never depends on what was asked, and so cached, before.
    """

    def __init__(self, level: Level, boards: Sequence[Box] = (), joins_ladders_midway: bool = False) -> None:
        self._joins_ladders_midway = joins_ladders_midway
        self._level = level
        solid = level.solid.with_filled(boards)
        self._blocked = solid.with_filled(cell.box for cell in level.crumbles)
        self._floor = solid | level.one_way
        # For each goal, this maps a cell and a facing there to the moves left and the next cell.
        self._routes_to: Callable[[Cell], dict[tuple[Cell, int], tuple[int, Cell]]] = lru_cache(2048)(lambda goal: {})
        self.end_of_route = lru_cache(512)(self._end_of_route)
        self.range_from = lru_cache(1024)(self._range_from)

    @cached_property
    def _nav_grid(self) -> NavGrid:
        return NavGrid(self._floor, self._blocked, self._level.climbable, self._joins_ladders_midway)

    def ground_under(self, cell: Cell) -> Cell:
        """Return the first cell from this one down that has a floor, or this one if none has."""
        floors = (self._floor.columns[cell.column] | self._blocked.columns[cell.column]) >> cell.row + 1
        lowest_bit = floors & -floors
        return Cell(cell.column, cell.row + max(lowest_bit.bit_length() - 1, 0))

    def has_floor(self, cell: Cell) -> bool:
        """Return whether the cell below is a solid or a one-way floor."""
        return (cell.column, cell.row + 1) in self._floor

    def can_stand_in(self, cell: Cell) -> bool:
        """Return whether a cell has a floor, and room for a guard that no crumbling floor will take back."""
        return self.has_floor(cell) and not self._blocked.overlaps(cell.box.union(cell.box.moved(0, -TILE)))

    def joins(self, start: Cell, goal: Cell) -> bool:
        """Return whether a guard can walk from one cell to the other."""
        return self._nav_grid.joins(start, goal)

    def steps(self, start: Cell, goal: Cell) -> int | None:
        """Return the number of moves in the shortest route, or None if there is no route."""
        routes = self._routes_to(goal)
        found = routes.get((start, 1)) or routes.get((start, -1)) or self._look_up(start, goal, 1)
        return found[0] if found else None

    def next_cell(self, start: Cell, goal: Cell, facing: int) -> Cell:
        """Return the first move towards a goal, or `start` if there is none. Ties go to the move straight ahead."""
        found = self._look_up(start, goal, facing)
        return found[1] if found else start

    def route(self, start: Cell, goal: Cell, facing: int) -> Iterator[tuple[Cell, int]]:
        """Yield each cell after `start` on the way to a goal, with the guard's facing there."""
        for to_cell in self._nav_grid.route(start, goal, facing)[1:]:
            facing = sign(to_cell.column - start.column) or facing
            yield to_cell, facing
            start = to_cell

    def nearest(self, start: Cell, spot: Point, facing: int, guard_type: GuardType) -> Cell:
        """Return the place to stand that is nearest to a spot, of those within a short walk of `start`."""
        near = self._nav_grid.within(start, guard_type.farthest_errand)
        feet = spot[0], spot[1] + guard_type.height // 2
        return min(
            filter(self.has_floor, near),
            key=lambda cell: (square_distance(cell.foot, feet), near[cell], -cell.column * facing, cell.row),
            default=start,
        )

    def floor_ahead(self, start: Cell, facing: int, most_cells: int) -> list[Cell]:
        """Return `start` and the cells of level floor that follow it in one direction, in order."""
        ahead = (Cell(start.column + facing * step, start.row) for step in range(1, most_cells + 1))
        return [start, *takewhile(self.can_stand_in, ahead)]

    def _range_from(self, start: Cell, moves: int) -> Box:
        """Return the bounds of everywhere that a guard's feet can be within some moves of a cell."""
        xs, ys = zip(*(cell.foot for cell in self._nav_grid.within(start, moves)), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    def _end_of_route(self, start: Cell, goal: Cell, facing: int) -> tuple[Cell, int]:
        """Return the cell in which a walk towards a goal ends, and the guard's facing there."""
        return [(start, facing), *self.route(start, goal, facing)][-1]

    def _look_up(self, start: Cell, goal: Cell, facing: int) -> tuple[int, Cell] | None:
        """Return the moves left and the next cell. On a cache miss, search and store the first part of the route."""
        routes = self._routes_to(goal)
        key = start, facing
        if key not in routes and (route := self._nav_grid.route(start, goal, facing)):
            if len(routes) > 2 * _CELLS_KEPT:
                routes.clear()
            for walked, (cell, to_cell) in enumerate(pairwise([*route, goal][: _CELLS_KEPT + 1]), start=1):
                routes[cell, facing] = len(route) - walked, to_cell
                facing = sign(to_cell.column - cell.column) or facing
        return routes.get(key)


def cells_crossed(from_cell: Cell, to_cell: Cell) -> list[Cell]:
    """Return the cells that a guard's body passes through in one move."""
    top = min(from_cell.row, to_cell.row) - 1
    return [Cell(column, row) for column, bottom in (from_cell, to_cell) for row in range(top, bottom + 1)]
