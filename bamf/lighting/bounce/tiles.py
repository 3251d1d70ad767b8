"""Which tiles of a light map need their bounced light painted again, and the trapezoids that cover each."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.bounce.field import BounceField, groups_within
from bamf.lighting.bounce.layout import FILL, MAX_SPAN, Scale, Tables, Workers, chunk_slot
from bamf.lighting.contents import SceneContents
from bamf.lighting.grid import TILE_SIDE, TexelGrid, TexelRect, texel_at, texel_centre
from bamf.lighting.jit import BUFFER_FULL, Ints, Record, Singles, doubled, helper, kernel
from bamf.lighting.lamps.signatures import hash_floats, mix_bits

# A quad is the part of a trapezoid in one tile, as a row of floats. Its positions are in texels from the centre of the
# tile's first, and its fills go top left, top right, bottom left, bottom right.
SLOT = 0  # the tile's corner in the light map: x and y
BOX = 2  # the texels that it may cover: the first column and row, and those after the last
HEIGHT = 6  # the top, and one over the height
SIDES = 8  # the left and the right at the top, and how far each moves on the way to the bottom
FILLS = 12
QUAD_SIZE = 24

# With a shorter reach than this many texels, cells are about as small as texels, and each texel is read by itself.
_FEWEST_TEXELS = 24
# These stand in for the signature of a tile that has none.
_UNPAINTED, _PAINTED_BY_TEXELS = 0, 1

_TEXELS = np.indices((TILE_SIDE, TILE_SIDE)).T.reshape(-1, 2)  # the column and row of each in a tile

Signatures = NDArray[np.uint64]


class BounceJob(NamedTuple):
    """An order to paint some tiles with their direct light and their fill."""

    tiles: Ints  # the column and row of each, counted in tiles from the grid's origin
    quads: Singles
    first_quads: Ints  # Tile i has quads[first_quads[i]:first_quads[i + 1]].


class BounceTiles:
    """The signatures of the bounced light that each tile of a light map holds now."""

    def __init__(self, light_map_size: tuple[int, int], reach: float, workers: Workers) -> None:
        self.reach, self._field = reach, BounceField(reach, workers)
        self._painted = np.zeros((light_map_size[1] // TILE_SIDE, light_map_size[0] // TILE_SIDE), np.uint64)
        self._quads = np.empty((8192, QUAD_SIZE), np.float32)
        self._scene: SceneContents | None = None
        self._view: tuple[TexelGrid, TexelRect] | None = None
        self._groups: list[tuple[Ints, Ints]] = []
        self._has_forgotten = False

    def forget(self, tiles: Ints) -> None:
        """Note that the direct light of some tiles has changed."""
        self._painted[self._slots_of(tiles)], self._has_forgotten = _UNPAINTED, True

    def plan(self, scene: SceneContents, grid: TexelGrid, view: TexelRect) -> Iterator[BounceJob]:
        """Yield the jobs that bring the view up to date. Each counts as done, and is valid only until the next."""
        left, top = view.left // TILE_SIDE, view.top // TILE_SIDE
        right, bottom = (view.left + view.width - 1) // TILE_SIDE + 1, (view.top + view.height - 1) // TILE_SIDE + 1
        in_tiles, last_view = TexelRect(left, top, right - left, bottom - top), self._view
        if scene is self._scene and (grid, in_tiles) == last_view and not self._has_forgotten:
            return
        if last_view and grid != last_view[0]:
            self._painted[:] = _UNPAINTED
        is_far = self.reach < _FEWEST_TEXELS * max(grid.texel_w, grid.texel_h)
        if (grid, in_tiles) != last_view:
            self._view, self._groups = (grid, in_tiles), [] if is_far else self._grouped(grid, _tiles_of(in_tiles))
        groups = self._groups
        if len(groups) != 1:  # The field cannot hold such a view, so scrolling must not ask for all of it again.
            tiles = _tiles_of(in_tiles)
            if scene is self._scene and last_view:
                seen = last_view[1]
                was_in_view = ((tiles >= seen[:2]) & (tiles < np.add(seen[:2], seen[2:]))).all(axis=1)
                tiles = tiles[~was_in_view | (self._painted[self._slots_of(tiles)] == _UNPAINTED)]
            groups = self._grouped(grid, tiles) if len(tiles) and not is_far else []
            if is_far:
                yield from (self._job_by_texels(scene, grid, tile[None]) for tile in tiles)
        for tiles, wanted in groups:
            yield from self._jobs_by_trapezoids(scene, grid, tiles, wanted)
        self._scene, self._has_forgotten = scene, False

    def _slots_of(self, tiles: Ints) -> tuple[Ints, Ints]:
        rows, columns = self._painted.shape
        return tiles[:, 1] % rows, tiles[:, 0] % columns

    def _grouped(self, grid: TexelGrid, tiles: Ints) -> list[tuple[Ints, Ints]]:
        """Return some tiles in groups that the field can hold, each with the rectangle of chunks under it."""
        texel, phase, groups = np.array(grid[:2]), np.array(grid[2:]), []
        for group in groups_within(tiles, int((MAX_SPAN - 1) * self._field.scale.chunk / (TILE_SIDE * texel.max()))):
            first, last = tiles[group].min(axis=0) * TILE_SIDE, tiles[group].max(axis=0) * TILE_SIDE + TILE_SIDE - 1
            corners = self._field.chunks_under((np.array([first, last]) + phase + 0.5) * texel)
            groups.append((tiles[group], _rectangle(*corners.ravel().tolist())))
        return groups

    def _jobs_by_trapezoids(
        self, scene: SceneContents, grid: TexelGrid, tiles: Ints, wanted: Ints
    ) -> Iterator[BounceJob]:
        """Yield a job for those of some tiles that are stale, if any are."""
        self._field.update(scene, wanted)
        field, stale = (self._field.tables, self._field.scale, grid), np.empty_like(tiles)
        stale = stale[: _find_stale(*field, tiles, wanted, np.empty(len(wanted), np.uint64), self._painted, stale)]
        if len(stale):
            firsts = np.empty(len(stale) + 1, np.int64)
            while _list_quads(*field, stale, self._painted.shape, self._quads, firsts) == BUFFER_FULL:
                self._quads = doubled(self._quads)
            yield BounceJob(stale, self._quads[: firsts[-1]], firsts)

    def _job_by_texels(self, scene: SceneContents, grid: TexelGrid, tile: Ints) -> BounceJob:
        """Return a job for one tile, with a quad for each texel that has some fill."""
        fills = self._field.fill_at(scene, (tile * TILE_SIDE + _TEXELS + grid[2:] + 0.5) * grid[:2])
        lit, (row, column) = np.flatnonzero(fills.any(axis=1)), self._slots_of(tile)
        texels, quads = _TEXELS[lit], np.zeros((len(lit), QUAD_SIZE), np.float32)
        quads[:, SLOT], quads[:, SLOT + 1] = column * TILE_SIDE, row * TILE_SIDE
        quads[:, BOX:HEIGHT], quads[:, FILLS:] = np.hstack([texels, texels + 1]), np.tile(fills[lit], 4)
        quads[:, SIDES : SIDES + 2] = texels[:, :1] + (-0.5, 0.5)
        self._painted[row, column] = _PAINTED_BY_TEXELS
        return BounceJob(tile, quads, np.array([0, len(quads)]))


def _tiles_of(view: TexelRect) -> Ints:
    return _rectangle(view.left, view.top, view.left + view.width - 1, view.top + view.height - 1)


def _rectangle(left: int, top: int, right: int, bottom: int) -> Ints:
    """Return each (column, row) from one corner to the other, row by row."""
    return np.stack(np.meshgrid(np.arange(left, right + 1), np.arange(top, bottom + 1)), axis=-1).reshape(-1, 2)


@helper
def _chunks_of_tile(scale: Scale, grid: TexelGrid, column: int, row: int) -> tuple[range, range]:
    left, top = texel_centre(grid, column * TILE_SIDE, row * TILE_SIDE)
    right, bottom = texel_centre(grid, column * TILE_SIDE + TILE_SIDE - 1, row * TILE_SIDE + TILE_SIDE - 1)
    columns = range(math.floor(left / scale.chunk), math.floor(right / scale.chunk) + 1)
    return columns, range(math.floor(top / scale.chunk), math.floor(bottom / scale.chunk) + 1)


@kernel
def _find_stale(
    tables: Tables,
    scale: Scale,
    grid: TexelGrid,
    tiles: Ints,
    wanted: Ints,
    of_chunk: Signatures,
    painted: Signatures,
    stale: Ints,
) -> int:
    """List the tiles whose geometry or fills have changed, mark them as painted, and return their number."""
    fills = tables.colors[FILL].view(np.uint32)
    for index in range(len(wanted)):
        chunk = tables.chunks[chunk_slot(wanted[index, 0], wanted[index, 1])]
        signature = chunk.signature
        for at in range(chunk.first_trapezoid, chunk.end_trapezoid):
            of_corners = np.uint64(0)
            for node in tables.trapezoids[at].nodes:
                packed = np.uint64(fills[node, 0]) << 32 ^ np.uint64(fills[node, 1]) << 12 ^ fills[node, 2] >> 8
                of_corners = of_corners * np.uint64(0x9E3779B97F4A7C15) + np.uint64(packed)
            signature = mix_bits(signature ^ of_corners)
        of_chunk[index] = signature
    width, count = wanted[-1, 0] - wanted[0, 0] + 1, 0
    for index in range(len(tiles)):
        column, row = tiles[index, 0], tiles[index, 1]
        signature = hash_floats(np.uint64(1), float(column), float(row), 0.0, 0.0)
        columns, rows = _chunks_of_tile(scale, grid, column, row)
        for down in rows:
            for across in columns:
                signature = mix_bits(signature ^ of_chunk[(down - wanted[0, 1]) * width + across - wanted[0, 0]])
        if painted[row % painted.shape[0], column % painted.shape[1]] != signature:
            painted[row % painted.shape[0], column % painted.shape[1]] = signature
            stale[count, 0], stale[count, 1], count = column, row, count + 1
    return count


@kernel
def _list_quads(
    tables: Tables, scale: Scale, grid: TexelGrid, tiles: Ints, slots: tuple[int, int], quads: Singles, firsts: Ints
) -> int:
    """Write the quads of each tile in turn, and return their number, or BUFFER_FULL."""
    count = firsts[0] = 0
    for index in range(len(tiles)):
        column, row = tiles[index, 0], tiles[index, 1]
        slot = column % slots[1] * TILE_SIDE, row % slots[0] * TILE_SIDE
        columns, rows = _chunks_of_tile(scale, grid, column, row)
        for down in rows:
            for across in columns:
                chunk = tables.chunks[chunk_slot(across, down)]
                if count + chunk.end_trapezoid - chunk.first_trapezoid > len(quads):
                    return BUFFER_FULL
                for at in range(chunk.first_trapezoid, chunk.end_trapezoid):
                    quad = quads[count]
                    quad[SLOT], quad[SLOT + 1] = slot
                    count += _set_quad(tables, tables.trapezoids[at], grid, column * TILE_SIDE, row * TILE_SIDE, quad)
        firsts[index + 1] = count
    return count


@helper
def _set_quad(tables: Tables, trapezoid: Record, grid: TexelGrid, column: int, row: int, quad: Singles) -> bool:
    """Describe a trapezoid from the texel at (column, row). Return whether it adds any light to that tile."""
    top_left, top = texel_at(grid, trapezoid.x[0], trapezoid.top)
    bottom_right, bottom = texel_at(grid, trapezoid.x[3], trapezoid.bottom)
    top_right, bottom_left = texel_at(grid, trapezoid.x[1], 0.0)[0], texel_at(grid, trapezoid.x[2], 0.0)[0]
    x, y = column + 0.5, row + 0.5
    left, right = np.float32(min(top_left, bottom_left) - x), np.float32(max(top_right, bottom_right) - x)
    quad[BOX], quad[BOX + 1] = max(np.ceil(left), 0), max(np.ceil(top - y), 0)
    quad[BOX + 2], quad[BOX + 3] = min(np.ceil(right), TILE_SIDE), min(np.ceil(bottom - y), TILE_SIDE)
    if quad[BOX] >= quad[BOX + 2] or quad[BOX + 1] >= quad[BOX + 3]:
        return False
    quad[HEIGHT], quad[HEIGHT + 1] = top - y, 1 / (bottom - top)
    quad[SIDES], quad[SIDES + 1] = top_left - x, top_right - x
    quad[SIDES + 2], quad[SIDES + 3] = bottom_left - top_left, bottom_right - top_right
    total = np.float32(0)
    for corner in range(4):
        for channel in range(3):
            fill = quad[FILLS + 3 * corner + channel] = tables.colors[FILL, trapezoid.nodes[corner], channel]
            total += fill
    return bool(total > 0)
