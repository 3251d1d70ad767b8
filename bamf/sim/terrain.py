"""What stands in the way just now: the level's own cells, its shut doors and its floors that still hold."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Box, Point, short_of
from bamf.level import Level
from bamf.lighting.scene import Solids


class Terrain:
    def __init__(self, level: Level, fixed_occluders: NDArray[np.float64], gates: Sequence[Box]) -> None:
        self.level = level
        self.solid = level.solid.with_filled(gates)
        self.opaque = level.opaque.with_filled(gates)
        self.barrier = self.opaque | level.terrain["mesh"]  # stops the teleport
        self._fixed_occluders, self._gates = fixed_occluders, gates
        self._right = level.width * TILE

    @cached_property
    def occluders(self) -> Solids:
        """The opaque cells as rectangles, for the lighting."""
        gates = [(box.left, box.top, box.right - box.left, box.bottom - box.top) for box in self._gates]
        return Solids(np.concatenate([self._fixed_occluders, np.reshape(gates, (-1, 4)) / TILE]))

    @cached_property
    def barriers(self) -> Solids:
        """Likewise, the cells that stop the teleport."""
        return Solids([*self.occluders, *self.level.terrain["mesh"].rectangles()])

    def fits(self, box: Box) -> bool:
        return box.left >= 0 and box.right <= self._right and box.top >= 0 and not self.solid.overlaps(box)

    def sweep_x(self, box: Box, distance: int) -> int:
        return self.solid.sweep_x(box, max(-box.left, min(distance, self._right - box.right)))

    def sweep_y(self, box: Box, distance: int) -> int:
        # A body that starts in the top row already pokes out of the map.
        return self.solid.sweep_y(box, max(min(-box.top, 0), distance))

    def drop(self, box: Box, distance: int, lifts: Sequence[Box]) -> int:
        """How much of `distance` a box can fall before a floor, a platform or a lift holds it."""
        distance = self.level.one_way.sweep_y(box, self.solid.sweep_y(box, distance))
        for lift in lifts:
            if 0 <= lift.top - box.bottom < distance and lift.left < box.right and box.left < lift.right:
                distance = lift.top - box.bottom
        return distance

    def is_uniform(self, box: Box, dx: int, dy: int) -> bool:
        """Whether a box that falls by (dx, dy) has the same things around it all the way, and stays inside the map."""
        swept, level = box.union(box.moved(dx, dy)).grown(1, 1), self.level
        if (
            swept.top < 0
            or swept.bottom > level.height * TILE
            or (dx and not 0 <= swept.left <= swept.right <= self._right)
        ):
            return False
        grids = self.solid, level.one_way, level.terrain["pile"], level.terrain["ladder"]
        return all(grid.is_uniform(swept, sideways=dx != 0) for grid in grids)

    def can_see(self, eye: Point, point: Point) -> bool:
        return self.opaque.line_is_clear(eye, short_of(point, eye))
