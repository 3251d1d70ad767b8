"""Which tiles of a light map need their bounced light painted again, and the trapezoids that cover each."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.bounce.field import BounceField, groups_within
from bamf.lighting.bounce.layout import FILL, MAX_SPAN, Scale, Tables, chunk_slot
from bamf.lighting.contents import SceneContents
from bamf.lighting.grid import TILE_SIDE, TexelGrid, TexelRect, TileMask, texel_at, texel_centre, tiles_under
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
_NO_TILE = np.iinfo(np.int64).min

_TEXELS = np.indices((TILE_SIDE, TILE_SIDE)).T.reshape(-1, 2)  # the column and row of each in a tile

Signatures = NDArray[np.uint64]


class BounceJob(NamedTuple):
    """An order to paint some tiles with their direct light and their fill."""

    tiles: Ints  # the column and row of each, counted in tiles from the grid's origin
    quads: Singles
    first_quads: Ints  # Tile i has quads[first_quads[i]:first_quads[i + 1]].


class BounceTiles:
    """The signatures of the bounced light that each tile of a light map holds now."""

    def __init__(self, light_map_size: tuple[int, int], field: BounceField) -> None:
        self.field = field
        self._painted = np.zeros((light_map_size[1] // TILE_SIDE, light_map_size[0] // TILE_SIDE), np.uint64)
        self._quads = np.empty((8192, QUAD_SIZE), np.float32)
        self._scene: SceneContents | None = None
        self._view: tuple[TexelGrid, TexelRect, bytes] | None = None  # with the mask of the tiles that were shown
        self._tiles = np.empty((0, 2), np.int64)  # those tiles
        self._holds = np.full((*self._painted.shape, 2), _NO_TILE)  # and each again, at its place in the light map
        self._groups: list[tuple[Ints, Ints]] = []
        self._has_forgotten = False

    def forget(self, tiles: Ints) -> None:
        """Note that the direct light of some tiles has changed."""
        self._painted[self._slots_of(tiles)], self._has_forgotten = _UNPAINTED, True

    def plan(
        self, scene: SceneContents, grid: TexelGrid, view: TexelRect, shown: TileMask | None
    ) -> Iterator[BounceJob]:
        """Yield the jobs that bring the view, or its `shown` tiles, up to date.

        Each job counts as done, and is valid only until the next.
        """
        in_tiles, last_view = tiles_under(view), self._view
        self._view = grid, in_tiles, b"" if shown is None else shown.tobytes()
        if scene is self._scene and self._view == last_view and not self._has_forgotten:
            return
        is_far = self.field.scale.reach < _FEWEST_TEXELS * max(grid.texel_w, grid.texel_h)
        if self._view != last_view:
            self._show(_tiles_of(in_tiles, shown), is_same_grid=bool(last_view and grid == last_view[0]))
            self._groups = self._grouped(grid, self._tiles) if len(self._tiles) and not is_far else []
        groups, tiles = self._groups, self._tiles
        if len(groups) != 1:  # The field cannot hold such a view, so scrolling must not ask for all of it again.
            if scene is self._scene:
                tiles = tiles[self._painted[self._slots_of(tiles)] == _UNPAINTED]
            groups = self._grouped(grid, tiles) if len(tiles) and not is_far else []
            if is_far:
                yield from (self._job_by_texels(scene, grid, tile[None]) for tile in tiles)
        for tiles, wanted in groups:
            yield from self._jobs_by_trapezoids(scene, grid, tiles, wanted)
        self._scene, self._has_forgotten = scene, False

    def _show(self, tiles: Ints, *, is_same_grid: bool) -> None:
        """Choose the tiles to keep up to date. Those that were not kept so until now count as unpainted."""
        slots = self._slots_of(tiles)
        is_new = (self._holds[slots] != tiles).any(axis=1) | (not is_same_grid)
        self._painted[slots[0][is_new], slots[1][is_new]] = _UNPAINTED
        self._holds.fill(_NO_TILE)
        self._holds[slots], self._tiles = tiles, tiles

    def _slots_of(self, tiles: Ints) -> tuple[Ints, Ints]:
        rows, columns = self._painted.shape
        return tiles[:, 1] % rows, tiles[:, 0] % columns

    def _grouped(self, grid: TexelGrid, tiles: Ints) -> list[tuple[Ints, Ints]]:
        """Return some tiles in groups that the field can hold, each with the chunks under it."""
        scale, groups = self.field.scale, []
        self.field.check_range(tiles * TILE_SIDE * np.array(grid[:2]))
        for group in groups_within(tiles, int((MAX_SPAN - 1) * scale.chunk / (TILE_SIDE * max(grid[:2])))):
            some, wanted = tiles[group], np.empty((MAX_SPAN * MAX_SPAN, 2), np.int64)
            count = _list_chunks(scale, grid, some, np.zeros((MAX_SPAN, MAX_SPAN), np.bool_), wanted)
            groups.append((some, wanted[:count]))
        return groups

    def _jobs_by_trapezoids(
        self, scene: SceneContents, grid: TexelGrid, tiles: Ints, wanted: Ints
    ) -> Iterator[BounceJob]:
        """Yield a job for those of some tiles that are stale, if any are."""
        self.field.fill_chunks(scene, wanted)
        field, stale = (self.field.tables, self.field.scale, grid), np.empty_like(tiles)
        stale = stale[: _find_stale(*field, tiles, self._painted, stale)]
        if len(stale):
            firsts = np.empty(len(stale) + 1, np.int64)
            while _list_quads(*field, stale, self._painted.shape, self._quads, firsts) == BUFFER_FULL:
                self._quads = doubled(self._quads)
            yield BounceJob(stale, self._quads[: firsts[-1]], firsts)

    def _job_by_texels(self, scene: SceneContents, grid: TexelGrid, tile: Ints) -> BounceJob:
        """Return a job for one tile, with a quad for each texel that has some fill."""
        fills = self.field.fill_at(scene, (tile * TILE_SIDE + _TEXELS + grid[2:] + 0.5) * grid[:2])
        lit, (row, column) = np.flatnonzero(fills.any(axis=1)), self._slots_of(tile)
        texels, quads = _TEXELS[lit], np.zeros((len(lit), QUAD_SIZE), np.float32)
        quads[:, SLOT], quads[:, SLOT + 1] = column * TILE_SIDE, row * TILE_SIDE
        quads[:, BOX:HEIGHT], quads[:, FILLS:] = np.hstack([texels, texels + 1]), np.tile(fills[lit], 4)
        quads[:, SIDES : SIDES + 2] = texels[:, :1] + (-0.5, 0.5)
        self._painted[row, column] = _PAINTED_BY_TEXELS
        return BounceJob(tile, quads, np.array([0, len(quads)]))


def _tiles_of(view: TexelRect, shown: TileMask | None) -> Ints:
    """Return the column and row of each tile of a view, or of each that is shown, row by row."""
    rows, columns = (np.ones((view.height, view.width), np.bool_) if shown is None else shown).nonzero()
    return np.stack([columns + view.left, rows + view.top], axis=1)


@helper
def _chunks_of_tile(scale: Scale, grid: TexelGrid, column: int, row: int) -> tuple[range, range]:
    left, top = texel_centre(grid, column * TILE_SIDE, row * TILE_SIDE)
    right, bottom = texel_centre(grid, column * TILE_SIDE + TILE_SIDE - 1, row * TILE_SIDE + TILE_SIDE - 1)
    columns = range(math.floor(left / scale.chunk), math.floor(right / scale.chunk) + 1)
    return columns, range(math.floor(top / scale.chunk), math.floor(bottom / scale.chunk) + 1)


@kernel
def _list_chunks(scale: Scale, grid: TexelGrid, tiles: Ints, is_listed: NDArray[np.bool_], chunks: Ints) -> int:
    """List each chunk under some tiles once, and return their number. They must span at most MAX_SPAN."""
    count = 0
    for index in range(len(tiles)):
        columns, rows = _chunks_of_tile(scale, grid, tiles[index, 0], tiles[index, 1])
        for row in rows:
            for column in columns:
                if not is_listed[row % MAX_SPAN, column % MAX_SPAN]:
                    is_listed[row % MAX_SPAN, column % MAX_SPAN] = True
                    chunks[count, 0], chunks[count, 1], count = column, row, count + 1
    return count


@kernel
def _find_stale(tables: Tables, scale: Scale, grid: TexelGrid, tiles: Ints, painted: Signatures, stale: Ints) -> int:
    """List the tiles whose geometry or fills have changed, mark them as painted, and return their number."""
    count = 0
    for index in range(len(tiles)):
        column, row = tiles[index, 0], tiles[index, 1]
        signature = hash_floats(np.uint64(1), float(column), float(row), 0.0, 0.0)
        columns, rows = _chunks_of_tile(scale, grid, column, row)
        for down in rows:
            for across in columns:
                signature = mix_bits(signature ^ tables.chunks[chunk_slot(across, down)].fill_signature)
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
