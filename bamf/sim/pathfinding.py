"""Where guards can walk. Every move can be walked back, so no guard can strand himself or step off a ledge."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from bamf.geometry import TILE, Box, Cell, Point, sign, square_distance
from bamf.level import Level
from bamf.sim.guard_types import GuardType
from bamf.sim.nav_grid import NavGrid

# One search leaves this many cells of its route behind, so memory follows the number of guards and not the map's area.
_CELLS_KEPT = 256


class Pathfinder:
    """Doors and shutters count as open. Answers never depend on what has been asked, and so cached, before."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._blocked = level.solid.with_filled(cell.box for cell in level.crumbles)
        self._floor = level.solid | level.one_way
        # By goal, for a cell and a facing there: the steps left, and the next cell.
        self._known: Callable[[Cell], dict[tuple[Cell, int], tuple[int, Cell]]] = lru_cache(2048)(lambda goal: {})

    @cached_property
    def _nav_grid(self) -> NavGrid:
        return NavGrid(self._floor, self._blocked, self._level.terrain["ladder"])

    def ground_under(self, cell: Cell) -> Cell:
        """The first cell from this one down that has a floor, or this one if none has."""
        floors = (self._floor.columns[cell.column] | self._blocked.columns[cell.column]) >> cell.row + 1
        return Cell(cell.column, cell.row + max((floors & -floors).bit_length() - 1, 0))

    def has_floor(self, cell: Cell) -> bool:
        return (cell.column, cell.row + 1) in self._floor

    def joins(self, start: Cell, goal: Cell) -> bool:
        """Whether a guard can walk from one cell to the other."""
        return self._nav_grid.joins(start, goal)

    def steps(self, start: Cell, goal: Cell) -> int | None:
        """The length of the shortest walk, if there is one."""
        known = self._known(goal)
        found = known.get((start, 1)) or known.get((start, -1)) or self._look_up(start, goal, 1)
        return found[0] if found else None

    def next_cell(self, start: Cell, goal: Cell, facing: int) -> Cell:
        """The first move towards a goal that can be reached. Of equal ones he takes the one ahead."""
        found = self._look_up(start, goal, facing)
        return found[1] if found else start

    def route(self, start: Cell, goal: Cell, facing: int) -> Iterator[tuple[Cell, int]]:
        """Each cell on the way to a goal that can be reached, and the way that he faces there."""
        for to_cell in self._nav_grid.route(start, goal, facing)[1:]:
            start, facing = to_cell, sign(to_cell.column - start.column) or facing
            yield start, facing

    def nearest(self, start: Cell, spot: Point, facing: int, guard_type: GuardType) -> Cell:
        """Of the places to stand within a short walk, the nearest to a spot."""
        near = self._nav_grid.within(start, guard_type.farthest_errand)
        feet = spot[0], spot[1] + guard_type.height // 2
        return min(
            filter(self.has_floor, near),
            key=lambda cell: (square_distance(cell.foot, feet), near[cell], -cell.column * facing, cell.row),
            default=start,
        )

    def could_hold_a_guard(self, feet: Box) -> bool:
        """Whether a guard's feet could be in a box while he walks, which is within a cell of a floor or a ladder."""
        near = feet.grown(TILE, TILE + 1)
        return self._floor.overlaps(near) or self._level.terrain["ladder"].overlaps(near)

    def _look_up(self, start: Cell, goal: Cell, facing: int) -> tuple[int, Cell] | None:
        known, key = self._known(goal), (start, facing)
        if key not in known and (route := self._nav_grid.route(start, goal, facing)):
            if len(known) > 2 * _CELLS_KEPT:
                known.clear()
            for walked, (cell, to_cell) in enumerate(pairwise([*route, goal][: _CELLS_KEPT + 1]), start=1):
                known[cell, facing] = len(route) - walked, to_cell
                facing = sign(to_cell.column - cell.column) or facing
        return known.get(key)


def cells_crossed(from_cell: Cell, to_cell: Cell) -> list[Cell]:
    """The cells that a body passes through between two places to stand."""
    top = min(from_cell.row, to_cell.row) - 1
    return [Cell(column, row) for column, bottom in (from_cell, to_cell) for row in range(top, bottom + 1)]
