"""The guards' navigation grid, and breadth-first search (BFS) over it."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial

import numpy as np

from bamf.geometry import Cell, CellGrid
from bamf.geometry.masks import Numbers, label_groups, mask_of, shifted
from bamf.sim.bitset import indices

# Each move is (right, down). The second four are the first four walked back.
_MOVES = (1, 0), (1, -1), (1, 1), (0, 1), (-1, 0), (-1, 1), (-1, -1), (0, -1)
# Python searches this many cells in about the time that the compiled search takes to cover the largest map.
_MOST_CELLS_IN_PYTHON = 2048


@lru_cache(maxsize=8)
def _move_tables(width: int) -> tuple[list[int], list[list[int]], dict[int, list[list[tuple[int, int, int]]]]]:
    """Return each move's offset, and for each byte of flags its moves' offsets and each facing's order of them."""
    offsets = [right + down * width for right, down in _MOVES]
    sets = [[(*_MOVES[bit], offsets[bit]) for bit in indices(moves)] for moves in range(256)]
    choices = {way: [sorted(moves, key=partial(_rank, way)) for moves in sets] for way in (-1, 1)}
    return offsets, [[offset for _, _, offset in moves] for moves in sets], choices


class NavGrid:
    """The moves that a guard can make from each cell of a map, stored as one byte of flags for each cell.

    Cells are numbered row by row, starting with the row above the map, where a guard on its top stands.
    With `midway_exits`, a guard can step sideways on and off any rung of a ladder, and not only at its two ends.
    """

    def __init__(self, floors: CellGrid, obstacles: CellGrid, ladders: CellGrid, midway_exits: bool) -> None:
        floor, blocked, ladder = (np.pad(mask_of(grid), ((1, 0), (0, 0))) for grid in (floors, obstacles, ladders))
        room = ~(blocked | shifted(blocked, 0, -1))
        stand = room & shifted(floor, 0, 1)
        # A step of one cell needs headroom over the lower place, and no platform there to pass through.
        under_a_step = stand & shifted(room, 0, -1) & ~floor
        footing = stand | room & (ladder | shifted(ladder, 0, 1)) if midway_exits else stand
        onward = [
            footing & shifted(footing, 1, 0),
            under_a_step & shifted(stand, 1, -1),
            stand & shifted(under_a_step, 1, 1),
            room & shifted(room & ladder, 0, 1),
        ]
        back = [shifted(mask, right, down) for mask, (right, down) in zip(onward, _MOVES[4:], strict=True)]
        self._moves = np.packbits(onward + back, axis=0, bitorder="little").tobytes()
        self._width = floors.width
        self._offsets, self._offsets_of, self._choices = _move_tables(self._width)

    def joins(self, start: Cell, goal: Cell) -> bool:
        """Return whether two cells are in the same connected region."""
        return bool(self._regions[self._number(start)] == self._regions[self._number(goal)])

    def within(self, origin: Cell, radius: int) -> dict[Cell, int]:
        """Return the cells that are at most `radius` moves away, each with its distance."""
        found = self._bfs(self._number(origin), lambda _, steps: steps == radius)
        return {self._cell(number): steps for number, steps in found.items()}

    def route(self, start: Cell, goal: Cell, facing: int) -> list[Cell]:
        """Return the shortest route with both its ends, or an empty list. Ties go ahead first, and then up."""
        if not self.joins(start, goal):
            return []
        route = [start]
        at = self._number(start)
        column, row = start
        steps_from = self._search(self._number(goal), at)
        for moves_left in reversed(range(steps_from(at) or 0)):
            for right, down, offset in self._choices[facing][self._moves[at]]:
                if steps_from(at + offset) == moves_left:
                    at += offset
                    column, row = column + right, row + down
                    facing = right or facing
                    break
            route.append(Cell(column, row))
        return route

    def _search(self, origin: int, target: int) -> Callable[[int], int | None]:
        """Return a look-up of distances from the origin, which holds every cell that is nearer than the target."""
        found = self._bfs(origin, lambda found, _: target in found or len(found) > _MOST_CELLS_IN_PYTHON)
        if target in found:
            return found.get
        from bamf.sim.navigation.kernel import distances  # It loads numba, which a small level should not wait for.

        return distances(self._moves, self._offsets, origin, target).data.__getitem__

    @cached_property
    def _regions(self) -> Numbers:
        """The label of each cell's connected component."""
        moves = np.frombuffer(self._moves, np.uint8)
        starts = [np.flatnonzero(moves >> bit & 1) for bit in range(4)]
        ends = [numbers + offset for numbers, offset in zip(starts, self._offsets, strict=False)]
        return label_groups(len(moves), np.concatenate(starts), np.concatenate(ends))

    def _bfs(self, origin: int, is_done: Callable[[dict[int, int], int], bool]) -> dict[int, int]:
        """Return distances from a cell by BFS, ring by ring, until `is_done(distances so far, the ring's radius)`."""
        moves, offsets_of = self._moves, self._offsets_of
        found = {origin: 0}
        ring = {origin: 0}
        steps = 0
        while ring and not is_done(found, steps):
            steps += 1
            ring = {
                near: steps for at in ring for offset in offsets_of[moves[at]] if (near := at + offset) not in found
            }
            found.update(ring)
        return found

    def _number(self, cell: Cell) -> int:
        return (cell.row + 1) * self._width + cell.column

    def _cell(self, number: int) -> Cell:
        return Cell(number % self._width, number // self._width - 1)


def _rank(facing: int, move: tuple[int, int, int]) -> tuple[int, int]:
    """Return a sort key that puts the move ahead first, and then the higher one."""
    return -move[0] * facing, move[1]
