"""What the search works out about a level in advance: its teleport targets, and a heuristic for distance."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Cell
from bamf.geometry.masks import Mask, beside, mask_of, mask_of_cells, shifted
from bamf.lighting.jit import kernel
from bamf.sim import tuning
from bamf.sim.bitset import indices
from bamf.sim.player.interaction import is_locked
from bamf.sim.preview.reach import clear_bent_lines, clear_lines
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State
from bamf.sim.world.lifts import lift_timing, lift_track

Distances = NDArray[np.int32]
UNREACHABLE = 1 << 30

# Open air is sampled on a lattice this many cells apart, since one point of it is much like the next.
_AIR_SPACING = 3
# A fall from this many cells above a chute or boards is as fast as a fall can be.
_LONGEST_DROP = tuning.TERMINAL**2 // (2 * tuning.GRAVITY * TILE)


class Navigation:
    """A level's teleport targets and distance fields.

    A teleport target is called an aim, and the `aim` arrays have one element for each. A cell's index counts row by
    row from the top left.
    """

    def __init__(self, runtime: LevelRuntime) -> None:
        level = runtime.level
        self._level = level
        self._runtime = runtime
        solid = mask_of(level.solid)
        cushions = mask_of(level.cushions)
        on_spring = shifted(mask_of(level.bouncy), 0, 1)
        self._barriers = mask_of(level.teleport_barriers)
        self._passable = ~(solid & self._barriers)  # by body or by teleport

        # A fast fall onto one of these cells gets the thief somewhere.
        fall_targets = self._mask_of_cells([*level.chute_at, *level.board_group_at])
        over_a_target = _air_above(fall_targets, solid)
        on_floor, in_air = self._choose_aims(solid, over_a_target)
        row, column = np.nonzero(on_floor | in_air)
        self.aim_cells = row * level.width + column
        self.aim_on_floor = on_floor[row, column]
        self.aim_on_spring = on_spring[row, column]
        self.aim_cushioned = (on_spring | cushions | shifted(cushions, 0, 1) | over_a_target)[row, column]
        self.aim_over_a_target = over_a_target[row, column]
        # In a crawl space only a crouched body fits, and its centre is lower.
        height = np.where(shifted(solid, 0, -1)[row, column], tuning.CROUCHED_HEIGHT, tuning.HEIGHT) / TILE
        self.aims = np.stack([column + 0.5, row + np.where(self.aim_on_floor, 1 - height / 2, 0.5)], axis=1)

        # Each lift has the area around its track, and the ticks of its round trip.
        self.lift_tracks = [
            (lift_track(lift).grown(2 * TILE, 2 * TILE), 2 * sum(lift_timing(lift))) for lift in level.lifts
        ]
        self.distance_field = lru_cache(maxsize=max(16, 50_000_000 // solid.size))(self._distance_field)

    def cell_index(self, cell: Cell) -> int:
        """Return the index of a cell, or of the nearest one if it is outside the map."""
        level = self._level
        return min(max(cell.row, 0), level.height - 1) * level.width + min(max(cell.column, 0), level.width - 1)

    def reachable_aims(self, state: State, tried: Mask) -> NDArray[np.intp]:
        """Return the numbers of the aims that are not yet tried and to which the thief has a line, straight or bent."""
        eye, terrain = state.thief.eye, self._runtime.terrain(state.devices)
        candidates = ~tried
        # Exact rays are costly, and in a large level nearly all of them end in the nearest wall.
        _cull_blocked_aims(self._barriers, eye[0] / TILE, eye[1] / TILE, self.aims, candidates)
        survivors = np.flatnonzero(candidates)
        straight = survivors[clear_lines(self._runtime, terrain, eye, self.aims[survivors])]
        if not terrain.mirrors.lines:
            return straight
        others = np.setdiff1d(np.flatnonzero(~tried), straight, assume_unique=True)
        return np.union1d(straight, others[clear_bent_lines(terrain, eye, self.aims[others])])

    def _distance_field(self, sources: tuple[Cell, ...], doors: int) -> Distances:
        """Return each cell's distance in steps from the nearest source, going round walls, mesh and those doors.

        This is the search's heuristic. It ignores gravity, so it is only a guide, and the simulation decides.
        """
        door_cells = [cell for door in indices(doors) for cell in self._runtime.door_boxes[door].cells()]
        passable = self._passable & ~self._mask_of_cells(door_cells)
        distances = np.full(passable.size, UNREACHABLE, np.int32)
        queue = np.empty(passable.size, np.int32)
        queue[: len(sources)] = [self.cell_index(cell) for cell in sources]
        _breadth_first_fill(passable.reshape(-1), self._level.width, queue, len(sources), distances)
        return distances

    def _choose_aims(self, solid: Mask, over_a_target: Mask) -> tuple[Mask, Mask]:
        """Return the cells worth teleporting to: those on a floor, and those in the air.

        Every floor counts. In the air only a lattice does, and the places where new things come into sight or reach.
        """
        level = self._level
        free = ~solid & ~self._barriers
        floors = (
            solid
            | mask_of(level.one_way | level.cushions)
            | self._mask_of_cells([*level.crumbles, *level.board_group_at])
        )
        on_floor = free & shifted(floors, 0, 1)
        rows, columns = np.indices(solid.shape)
        by_a_wall = beside(~free)
        lattice = (rows % _AIR_SPACING == 0) & ((columns % _AIR_SPACING == 0) | by_a_wall)
        at_a_corner = by_a_wall & ~(shifted(by_a_wall, 0, 1) & shifted(by_a_wall, 0, -1))
        # A floor that faces away can only be reached by appearing above it.
        over_a_floor = shifted(on_floor, 0, 1) & ((columns % 2 == 0) | beside(~shifted(on_floor, 0, 1)))
        runtime = self._runtime
        things = self._mask_of_cells([*runtime.objective_at, *runtime.tasks_at, *runtime.trigger_at])
        useful = lattice | at_a_corner | over_a_floor | over_a_target | things | shifted(things, 0, -1)
        return on_floor, free & ~on_floor & useful

    def _mask_of_cells(self, cells: Iterable[Cell]) -> Mask:
        return mask_of_cells(cells, self._level.height, self._level.width)


def impassable_doors(runtime: LevelRuntime, state: State) -> int:
    """Return the bitset of the shut doors that the thief cannot open by hand. One that is ajar will soon shut."""
    shut = state.devices.shut | sum(1 << door for door, _ in state.devices.ajar)
    doors = runtime.level.doors
    return sum(1 << each for each in indices(shut) if not doors[each].opens_by_hand or is_locked(runtime, state, each))


def _air_above(targets: Mask, solid: Mask) -> Mask:
    """Return the cells from which a body falls straight onto a target, up to the height that gives full speed."""
    air = targets
    for _ in range(_LONGEST_DROP if targets.any() else 0):
        air = air | shifted(air, 0, 1) & ~solid
    return air


@kernel
def _cull_blocked_aims(barriers: Mask, x: float, y: float, aims: NDArray[np.float64], candidates: Mask) -> None:
    """Clear the candidates whose line from (x, y) runs into a barrier.

    This broad phase samples each line about once a cell, so it keeps some lines that clip a corner.
    """
    for i in range(len(aims)):
        dx, dy = aims[i, 0] - x, aims[i, 1] - y
        steps = int(max(abs(dx), abs(dy))) + 1
        step = 1
        while candidates[i] and step < steps:
            row, column = int(y + dy * step / steps), int(x + dx * step / steps)
            candidates[i] = not (0 <= row < len(barriers) and barriers[row, column])
            step += 1


@kernel
def _breadth_first_fill(passable: Mask, width: int, queue: Distances, length: int, distances: Distances) -> None:
    """Fill `distances` by a breadth-first search (BFS) from the first `length` cells of the queue."""
    for i in range(length):
        distances[queue[i]] = 0
    head = 0
    while head < length:
        cell = queue[head]
        head += 1
        left = cell - 1 if cell % width else -1
        right = cell + 1 if (cell + 1) % width else -1
        for near in (left, right, cell - width, cell + width):
            if 0 <= near < len(passable) and passable[near] and distances[near] == UNREACHABLE:
                distances[near] = distances[cell] + 1
                queue[length] = near
                length += 1
