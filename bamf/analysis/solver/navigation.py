"""What the search knows of a level before it starts: where it is worth aiming, and roughly how far things are."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Cell
from bamf.geometry.masks import Mask, beside, mask_of, mask_of_cells, shifted
from bamf.lighting.jit import kernel
from bamf.sim import tuning
from bamf.sim.bitset import indices
from bamf.sim.preview.reach import clear_lines
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State
from bamf.sim.world.lifts import lift_timing, lift_track

Distances = NDArray[np.int32]
UNREACHABLE = 1 << 30

# Open air is tried on a lattice this coarse, since one point of it is much like the next.
_AIR_SPACING = 3


class Navigation:
    def __init__(self, runtime: LevelRuntime) -> None:
        level = self._level = runtime.level
        self._runtime = runtime
        solid, piles = mask_of(level.solid), mask_of(level.terrain["pile"])
        on_spring = shifted(mask_of(level.terrain["spring"]), 0, 1)
        self._passable = ~solid | mask_of(level.glass)
        self._barriers = mask_of(level.opaque | level.terrain["mesh"])
        on_floor, in_air = self._places_to_aim(solid)
        row, column = np.nonzero(on_floor | in_air)
        self.aim_cells = row * level.width + column
        self.aim_on_floor, self.aim_on_spring = on_floor[row, column], on_spring[row, column]
        self.aim_cushioned = (on_spring | piles | shifted(piles, 0, 1))[row, column]
        # In a crawl space only a crouched body fits, and its centre is lower.
        height = np.where(shifted(solid, 0, -1)[row, column], tuning.CROUCHED_HEIGHT, tuning.HEIGHT) / TILE
        self.aims = np.stack([column + 0.5, row + np.where(self.aim_on_floor, 1 - height / 2, 0.5)], axis=1)
        moved = {each.glyph for each in level.doors} | {each.glyph for each in level.lifts}
        self.useful_switches = frozenset(i for i, switch in enumerate(level.switches) if moved & set(switch.wires))
        self.lift_tracks = [
            (lift_track(lift).grown(2 * TILE, 2 * TILE), 2 * sum(lift_timing(lift))) for lift in level.lifts
        ]
        self.distances = lru_cache(maxsize=max(16, 50_000_000 // solid.size))(self._distances)

    def index(self, cell: Cell) -> int:
        level = self._level
        return min(max(cell.row, 0), level.height - 1) * level.width + min(max(cell.column, 0), level.width - 1)

    def barred(self, state: State) -> int:
        """The shut doors that the thief cannot open by hand."""
        doors, keys = self._level.doors, self._runtime.keys
        return sum(
            1 << index
            for index in indices(state.devices.shut)
            if doors[index].kind == "shutter"
            or (doors[index].key and not any(keys[k] & state.done for k in doors[index].key))
        )

    def reachable(self, state: State, tried: Mask) -> NDArray[np.intp]:
        """The numbers of the aims not yet tried to which the thief has a clear line."""
        eye, hopeful = state.thief.eye, ~tried
        # Exact rays are dear, and in a large level nearly all of them end in the nearest wall.
        _strike_out_barred(self._barriers, eye[0] / TILE, eye[1] / TILE, self.aims, hopeful)
        left = np.flatnonzero(hopeful)
        return left[clear_lines(self._runtime, self._runtime.terrain(state.devices), eye, self.aims[left])]

    def _distances(self, sources: tuple[Cell, ...], barred: int) -> Distances:
        """Cells to go round walls and mesh, ignoring gravity. It is only a guide: the simulation decides."""
        passable = self._passable & ~self._marked(
            [c for i in indices(barred) for c in self._runtime.door_boxes[i].cells()]
        )
        distances = np.full(passable.size, UNREACHABLE, np.int32)
        queue = np.empty(passable.size, np.int32)
        queue[: len(sources)] = [self.index(cell) for cell in sources]
        _flood(passable.reshape(-1), self._level.width, queue, len(sources), distances)
        return distances

    def _places_to_aim(self, solid: Mask) -> tuple[Mask, Mask]:
        """Every floor; and of the air, a lattice and the places from which new things come into sight or reach."""
        level = self._level
        free = ~solid & ~mask_of(level.terrain["smoke"])
        floors = solid | mask_of(level.one_way | level.terrain["pile"]) | self._marked(level.crumbles)
        on_floor = free & shifted(floors, 0, 1)
        rows, columns = np.indices(solid.shape)
        by_a_wall = beside(~free)
        lattice = (rows % _AIR_SPACING == 0) & ((columns % _AIR_SPACING == 0) | by_a_wall)
        at_a_corner = by_a_wall & ~(shifted(by_a_wall, 0, 1) & shifted(by_a_wall, 0, -1))
        # A floor that faces away can only be reached by appearing above it.
        over_a_floor = shifted(on_floor, 0, 1) & ((columns % 2 == 0) | beside(~shifted(on_floor, 0, 1)))
        things = self._marked([*self._runtime.objective_at, *self._runtime.tasks_at])
        return on_floor, free & ~on_floor & (lattice | at_a_corner | over_a_floor | things | shifted(things, 0, -1))

    def _marked(self, cells: Iterable[Cell]) -> Mask:
        return mask_of_cells(cells, self._level.height, self._level.width)


@kernel
def _strike_out_barred(barriers: Mask, x: float, y: float, aims: NDArray[np.float64], hopeful: Mask) -> None:
    """Looks at each line about once a cell, so it spares some that clip a corner."""
    for i in range(len(aims)):
        dx, dy = aims[i, 0] - x, aims[i, 1] - y
        step, steps = 1, int(max(abs(dx), abs(dy))) + 1
        while hopeful[i] and step < steps:
            row, column = int(y + dy * step / steps), int(x + dx * step / steps)
            hopeful[i] = not (0 <= row < len(barriers) and barriers[row, column])
            step += 1


@kernel
def _flood(passable: Mask, width: int, queue: Distances, length: int, distances: Distances) -> None:
    for i in range(length):
        distances[queue[i]] = 0
    head = 0
    while head < length:
        cell = queue[head]
        head += 1
        left, right = cell - 1 if cell % width else -1, cell + 1 if (cell + 1) % width else -1
        for near in (left, right, cell - width, cell + width):
            if 0 <= near < len(passable) and passable[near] and distances[near] == UNREACHABLE:
                distances[near], queue[length] = distances[cell] + 1, near
                length += 1
