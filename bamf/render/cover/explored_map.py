"""This module records which cells the player has seen, and how things looked. This is only data."""

import math
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Box, Cell
from bamf.geometry.masks import Mask, mask_of, mask_of_cells
from bamf.level import Level
from bamf.lighting.jit import kernel
from bamf.render.cover.last_seen import LastSeen
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.sim.runtime import LevelRuntime

# Cells within this many tiles of the eye are known by touch, even in smoke.
_TOUCH_RADIUS = 1.6

# What the map shows in a cell.
MapTile = IntEnum("MapTile", "UNKNOWN AIR WALL GLASS MESH DOOR CRUMBLE SPRING LADDER PLATFORM PILE SMOKE", start=0)
_WALL, _SMOKE = MapTile.WALL.value, MapTile.SMOKE.value  # numpy is slow to compare with a member
_STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)


class ExploredMap:
    """The cells of a level that have been seen. The session owns it, outside the state, so a retry forgets nothing."""

    def __init__(self, runtime: LevelRuntime) -> None:
        self._runtime = runtime
        level = runtime.level
        self._tiles = np.full((level.height, level.width), MapTile.AIR, np.uint8)
        for kind, grid in level.terrain.items():
            self._tiles[mask_of(grid)] = MapTile[kind.upper()]
        boards = (each.cell for each in level.entities["boards"])
        for tile, cells in ((MapTile.DOOR, runtime.door_at), (MapTile.CRUMBLE, (*level.crumbles, *boards))):
            self._tiles[mask_of_cells(cells, level.height, level.width)] = tile
        # Doors, boards and crumbling floors count even while they are open or gone.
        self._blocks_sight = mask_of(level.opaque) | np.isin(self._tiles, (MapTile.DOOR, MapTile.CRUMBLE))
        # A cell whose centre is on a reflector's mirror is known, as a wall is, by the air beside it.
        self._blocks_sight |= mask_of_cells(_cells_on_reflectors(level), level.height, level.width)
        self.seen = np.zeros(self._tiles.shape, np.bool_)
        self._looked_from: object = None
        self.last_seen = LastSeen(level)
        self._lacks_looks = False
        self.revision = 0  # rises whenever more has been seen

    def __contains__(self, cell: Cell) -> bool:
        return bool(self.seen[cell.row, cell.column])

    def copy_from(self, other: "ExploredMap") -> None:
        """Take over what was seen in another version of the level, as far as the two maps overlap."""
        height, width = np.minimum(self.seen.shape, other.seen.shape)
        self.seen[:height, :width] = other.seen[:height, :width]
        is_same_level = self._runtime.level.fingerprint == other._runtime.level.fingerprint
        self._lacks_looks = other._lacks_looks or not (is_same_level and self.last_seen.unpack(other.last_seen.pack()))
        self.revision += 1

    def pack(self) -> bytes:
        """Return a bit for each cell, in reading order, for a save."""
        return np.packbits(self.seen).tobytes()

    def unpack(self, packed: bytes, looks: str = "") -> None:
        """Add the cells that `pack` recorded. Without usable `looks`, what is in them is remembered as it is now."""
        self._lacks_looks = not self.last_seen.unpack(looks)
        bits = np.unpackbits(np.frombuffer(packed.ljust(self.seen.size, b"\0"), np.uint8), count=self.seen.size)
        self.seen |= bits.reshape(self.seen.shape) > 0
        self.revision += 1

    def explore(self, frame: RenderFrame, view: View) -> None:
        """Add the cells on screen whose centres are in sight, the walls beside them, and the things in sight."""
        if self._lacks_looks:
            self._lacks_looks = False
            self.last_seen.assume(frame, self.seen)
        self.last_seen.observe(frame, view)
        eye, occluders = frame.thief.eye, frame.sight.occluders
        columns, rows = view.cells()
        looking_from = eye[0] * 2 // TILE, eye[1] * 2 // TILE, columns, rows, occluders
        if looking_from == self._looked_from:
            return
        self._looked_from = looking_from
        height, width = self.seen.shape
        left, right = (min(max(column, 0), width) for column in (columns.start, columns.stop))
        top, bottom = (min(max(row, 0), height) for row in (rows.start, rows.stop))
        seen = self.seen[top:bottom, left:right]
        is_new = ~seen
        centres = np.add(np.argwhere(is_new)[:, ::-1], (left + 0.5, top + 0.5), dtype=np.float64)
        seen[is_new] = Visibility(frame).sees(centres)
        has_touched = self._touch(eye[0] / TILE, eye[1] / TILE)
        _add_walls(self.seen, self._blocks_sight, self._tiles, left, top, right, bottom)
        if has_touched or seen[is_new].any():
            self.revision += 1

    def _touch(self, x: float, y: float) -> bool:
        """Add the cells that are within reach of an eye through air or smoke, and return whether any is new."""
        height, width = self.seen.shape

        def in_reach(cells: Iterable[tuple[int, int]]) -> set[tuple[int, int]]:
            on_the_map = ((row, column) for row, column in cells if 0 <= row < height and 0 <= column < width)
            return {cell for cell in on_the_map if math.hypot(cell[1] + 0.5 - x, cell[0] + 0.5 - y) < _TOUCH_RADIUS}

        # An eye on the line between two cells is in both.
        reached = passable = in_reach(product((math.ceil(y) - 1, math.floor(y)), (math.ceil(x) - 1, math.floor(x))))
        for _ in range(math.ceil(_TOUCH_RADIUS)):
            beside = in_reach({(row + down, column + across) for row, column in passable for across, down in _STEPS})
            passable = {cell for cell in beside if not self._blocks_sight[cell] or self._tiles[cell] == _SMOKE}
            reached = reached | beside
        new = [cell for cell in reached if not self.seen[cell]]
        for cell in new:
            self.seen[cell] = True
        return bool(new)

    def tiles(self, columns: range, rows: range) -> NDArray[np.uint8]:
        """Return the `MapTile` of each of those cells. Cells that are unseen or outside the map are UNKNOWN."""
        height, width = self.seen.shape
        inside = np.ix_(np.clip(rows, 0, height - 1), np.clip(columns, 0, width - 1))
        on_map = np.equal(rows, inside[0][:, 0])[:, None] & np.equal(columns, inside[1][0])
        tiles: NDArray[np.uint8] = self._tiles[inside] * (self.seen[inside] & on_map)
        return tiles


@kernel
def _add_walls(
    seen: Mask, blocks: Mask, tiles: NDArray[np.uint8], left: int, top: int, right: int, bottom: int
) -> None:
    """Within a window, mark what blocks sight beside the air that has been seen, and the walls round its corners."""
    for row in range(top, bottom):
        for column in range(left, right):
            if blocks[row, column] or not seen[row, column]:
                continue
            for y in range(max(row - 1, top), min(row + 2, bottom)):
                for x in range(max(column - 1, left), min(column + 2, right)):
                    if y == row or x == column:
                        seen[y, x] |= blocks[y, x]
                    # A cell that touches the air only at a point may be in another room. See `hidden_corners`.
                    elif tiles[y, x] == _WALL and not (blocks[row, x] and blocks[y, column]):
                        seen[y, x] = True


def _cells_on_reflectors(level: Level) -> Iterator[Cell]:
    """Yield the cells whose centres are on a reflector's mirror, whether it is turned or not."""
    for reflector in level.reflectors:
        lines = reflector.line(False), reflector.line(True)
        for cell in map(Cell._make, Box.from_rect(reflector.area).cells()):
            if not all(line.side(cell.centre) for line in lines):
                yield cell
