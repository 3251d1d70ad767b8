"""Collision and line-of-sight queries against the level as it stands in one state."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Box, CellGrid, Point, short_of
from bamf.level import Level
from bamf.lighting import Segment
from bamf.lighting.solids.collection import Solids
from bamf.sim.mirrors import LevelMirrors, Reflection, SightLine


class Terrain:
    """The level's own cells plus its dynamic walls: the shut doors, and the boards and crumbling floors that hold.

    `solid` blocks bodies, `opaque` blocks sight and light, and `barrier` blocks the teleport. The table in
    level/materials.py decides which cells are in each. A reflector blocks all but bodies, which its case stops.
    """

    def __init__(
        self,
        level: Level,
        static_occluders: NDArray[np.float64],
        dynamic_walls: Sequence[Box],
        mirrors: LevelMirrors,
        keyhole_doors: Sequence[Box] = (),
    ) -> None:
        self.level = level
        self.mirrors = mirrors
        self.keyhole_doors = keyhole_doors  # the dynamic walls that have a keyhole
        self.solid = level.solid.with_filled(dynamic_walls)
        self.opaque = level.opaque.with_filled(dynamic_walls)
        self.barrier = self.opaque | level.teleport_barriers  # The thief never teleports to what he cannot see.
        self._static_occluders = static_occluders
        self._dynamic_walls = dynamic_walls
        self._right = level.width * TILE

    @cached_property
    def walls(self) -> Solids:
        """The opaque cells as rectangles, which are the solids of a lighting scene."""
        return self.walls_with(())

    @cached_property
    def occluders(self) -> Solids:
        """All that stops a straight line of sight, for ray casts: the walls and the reflectors."""
        return self.with_reflectors(self.walls)

    def with_reflectors(self, walls: Solids) -> Solids:
        """Return some walls and a segment for each reflector."""
        lines = [Segment(*line.in_tiles) for line in self.mirrors.reflectors]
        return Solids([*walls, *lines]) if lines else walls

    def walls_with(self, extra: Sequence[Box]) -> Solids:
        """Return the walls and some more boxes, which need not be whole cells."""
        boxes = *self._dynamic_walls, *extra
        walls = [(box.left, box.top, box.right - box.left, box.bottom - box.top) for box in boxes]
        return Solids(np.concatenate([self._static_occluders, np.reshape(walls, (-1, 4)) / TILE]))

    @cached_property
    def barrier_rects(self) -> Solids:
        """All that stops a straight teleport, for ray casts."""
        see_through = self.level.cells_where(lambda material: material.blocks_teleport and not material.blocks_sight)
        return Solids([*self.occluders, *see_through.rectangles()])

    def without(self, wall: Box) -> "Terrain":
        """Return this terrain with one of its dynamic walls taken out."""
        others = [each for each in self._dynamic_walls if each != wall]
        return Terrain(self.level, self._static_occluders, others, self.mirrors)

    @cached_property
    def _obstacles(self) -> CellGrid:
        level = self.level
        return self.solid | level.one_way | level.cushions | level.chutes

    def is_open_air(self, box: Box) -> bool:
        """Return whether a box is below the map's top and between its sides, with no cell that could stop a body."""
        return box.left >= 0 and box.right <= self._right and box.top >= 0 and not self._obstacles.overlaps(box)

    def fits(self, box: Box) -> bool:
        """Return whether a box overlaps no solid, and is neither beside nor above the map."""
        return box.left >= 0 and box.right <= self._right and box.top >= 0 and not self.solid.overlaps(box)

    def sweep_x(self, box: Box, distance: int) -> int:
        """Return how much of `distance` a box can move sideways before it meets a solid or the map's edge."""
        return self.solid.sweep_x(box, max(-box.left, min(distance, self._right - box.right)))

    def sweep_y(self, box: Box, distance: int) -> int:
        """Return how much of `distance` a box can move up or down before it meets a solid or the map's top."""
        # A body that starts in the top row already pokes out of the map.
        return self.solid.sweep_y(box, max(min(-box.top, 0), distance))

    def drop(self, box: Box, distance: int, lifts: Sequence[Box]) -> int:
        """Return how much of `distance` a box can fall before a solid, a one-way floor or a lift holds it."""
        distance = self.level.one_way.sweep_y(box, self.solid.sweep_y(box, distance))
        for lift in lifts:
            if 0 <= lift.top - box.bottom < distance and lift.left < box.right and box.left < lift.right:
                distance = lift.top - box.bottom
        return distance

    def boards_in(self, box: Box) -> set[int]:
        """Return the index of each unbroken group of boards that a box overlaps."""
        group_at = self.level.board_group_at
        return {group_at[cell] for cell in box.cells() if cell in group_at and cell in self.solid}

    def is_uniform(self, box: Box, dx: int, dy: int) -> bool:
        """Return whether a box that falls by (dx, dy) stays in the map, with the same surroundings all the way."""
        level = self.level
        swept = box.union(box.moved(dx, dy)).grown(1, 1)
        if swept.top < 0 or swept.bottom > level.height * TILE:
            return False
        if dx and (swept.left < 0 or swept.right > self._right):
            return False
        if level.chute_at and level.chutes.overlaps(swept):
            return False
        grids = self.solid, level.one_way, level.cushions, level.climbable
        return all(grid.is_uniform(swept, sideways=dx != 0) for grid in grids)

    def is_level(self, box: Box, dx: int) -> bool:
        """Return whether a box that slides by `dx` stays in the map, on the same floor, and meets nothing."""
        level = self.level
        swept = box.union(box.moved(dx, 0)).grown(1, 0)
        if not self.fits(swept) or level.chutes.overlaps(swept) or level.cushions.overlaps(swept):
            return False
        row, ground = box.bottom // TILE, range(swept.left // TILE, -(-swept.right // TILE))
        is_floored = all((column, row) in self.solid or (column, row) in level.one_way for column in ground)
        return is_floored and not box.bottom % TILE and not level.climbable.overlaps(swept.grown(0, 1))

    def can_see(self, eye: Point, point: Point) -> bool:
        """Return whether there is a straight line of sight from an eye to a point, which may lie on a wall's face."""
        return self.is_clear(self.opaque, eye, short_of(point, eye))

    def sight_line(self, eye: Point, point: Point, facing: int = 1) -> SightLine | None:
        """Return the line by which an eye sees a point: straight if it can, or else the shortest by way of a mirror."""
        if self.can_see(eye, point):
            return SightLine.straight(eye, point)
        bent = self.bent_line(self.opaque, eye, point, facing)
        return SightLine(*bent) if bent else None

    def bent_line(self, cells: CellGrid, eye: Point, point: Point, facing: int = 1) -> Reflection | None:
        """Return the shortest line by way of a mirror that meets neither these cells nor another reflector."""
        reflections = self.mirrors.reflections(eye, point, facing=facing)
        return next((each for each in reflections if self.are_legs_clear(cells, eye, each.bend, point)), None)

    def are_legs_clear(self, cells: CellGrid, eye: Point, bend: Point, point: Point) -> bool:
        """Return whether a bent line meets neither these cells nor a reflector. The point may lie on a cell's face."""
        return self.is_clear(cells, eye, bend) and self.is_clear(cells, bend, short_of(point, bend))

    def is_clear(self, cells: CellGrid, start: Point, end: Point) -> bool:
        """Return whether a straight line touches neither these cells nor a reflector."""
        return cells.line_is_clear(start, end) and not (self.mirrors.reflectors and self.mirrors.block(start, end))
