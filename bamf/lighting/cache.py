"""Decides which tiles of light must be worked out again.

Light is kept on a sheet a little larger than the view, which wraps round as the view scrolls. Each tile of the sheet
has a signature: a hash of its place and of all that lights it. A tile is painted only when its signature changes.

There are two sheets. STEADY holds the daylight and the lamps that have not changed lately. SHOWN is STEADY plus the
restless lamps, so a moving torch repaints its own light and nothing else.
"""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.grid import TILE, Grid, Region, texel_at, texel_centre
from bamf.lighting.jit import Ints, Record, Records, helper, kernel
from bamf.lighting.lamps.horizon import reaches
from bamf.lighting.lamps.shadows import SEAL, ShadowFinder, Shadows, stir
from bamf.lighting.lights import Color, Sun
from bamf.lighting.scene import Scene, Solids

STEADY, SHOWN = 0, 1
# A lamp is steady if it was the same this many changes ago. Looking back only one would count a torch as steady
# between the ticks that move it.
_PATIENCE = 8


class Job(NamedTuple):
    """Paint some tiles of one sheet: what lies under it, plus daylights and the chosen emitters."""

    light_map: int
    grid: Grid
    tiles: Ints  # the column and row of each, counted in tiles from the grid's origin
    ambient: Color  # lies under STEADY, as STEADY lies under SHOWN
    daylights: tuple[Sun, ...]
    solids: Solids
    shadows: Shadows
    emitter_ids: Ints

    def region(self) -> Region:
        """The texels of the smallest rectangle that holds all the tiles."""
        (left, top), (right, bottom) = self.tiles.min(axis=0).tolist(), (self.tiles.max(axis=0) + 1).tolist()
        return Region(left * TILE, top * TILE, (right - left) * TILE, (bottom - top) * TILE)


def light_map_size(size: tuple[int, int]) -> tuple[int, int]:
    """Room for every tile that a view of `size` can touch."""
    width, height = (((side + TILE - 2) // TILE + 1) * TILE for side in size)
    return width, height


class TileCache:
    def __init__(self, size: tuple[int, int]) -> None:
        width, height = light_map_size(size)
        self._painted = np.zeros((2, height // TILE, width // TILE), np.uint64)
        self._finder = ShadowFinder()
        self._history: deque[NDArray[np.uint64]] = deque(maxlen=_PATIENCE)
        self._scene = Scene()
        self._place: tuple[Grid, Region] | None = None
        self._daylight_version = 0

    def clear_cache(self) -> None:
        self._painted[:] = 0
        self._history.clear()
        self._place = None

    def plan(self, scene: Scene, grid: Grid, view: Region) -> list[Job]:
        """The jobs that bring the view up to date. They count as done from now on."""
        left, top = view.left // TILE, view.top // TILE
        right, bottom = (view.left + view.width - 1) // TILE + 1, (view.top + view.height - 1) // TILE + 1
        tiles = Region(left, top, right - left, bottom - top)
        if self._place and self._place[0] != grid:
            self.clear_cache()
        if not self._take(scene) and self._place == (grid, tiles):
            return []
        self._place = grid, tiles

        tile_w, tile_h = TILE * grid.texel_w, TILE * grid.texel_h
        bounds = (left * tile_w, top * tile_h, (right + 1) * tile_w, (bottom + 1) * tile_h)
        shadows = self._finder.find(scene, bounds, SEAL * min(grid.texel_w, grid.texel_h))
        signatures = shadows.emitters["signature"]
        self._history.append(np.sort(signatures))
        steady = np.searchsorted(self._history[0], signatures, "right") > np.searchsorted(self._history[0], signatures)

        wanted = np.empty((2, tiles.height, tiles.width), np.uint64)
        stale = np.empty((2, tiles.height * tiles.width, 2), np.int64)
        _sign_tiles(shadows.emitters, steady, grid, tiles, self._daylight_version, wanted)
        counts = _find_stale(wanted, self._painted, tiles, stale)
        contents = ((STEADY, scene.daylights, steady), (SHOWN, (), ~steady))
        return [
            Job(
                light_map,
                grid,
                stale[light_map, : counts[light_map]],
                scene.ambient,
                suns,
                scene.solids,
                shadows,
                mask.nonzero()[0],
            )
            for light_map, suns, mask in contents
            if counts[light_map]
        ]

    def _take(self, scene: Scene) -> bool:
        """Make `scene` the current one, and say whether it differs from the last."""
        last, self._scene = self._scene, scene
        if scene is last:
            return False
        same_solids = scene.solids.same_as(last.solids)
        if same_solids:
            scene.solids = last.solids  # Theirs are already indexed.
        if (scene.ambient, scene.daylights) != (last.ambient, last.daylights) or (scene.daylights and not same_solids):
            self._daylight_version += 1
            return True
        return not same_solids or scene.lamps.tobytes() != last.lamps.tobytes()


@helper
def lights_tile(emitter: Record, grid: Grid, column: int, row: int) -> bool:
    left, top = texel_centre(grid, column * TILE, row * TILE)
    right, bottom = left + (TILE - 1) * grid.texel_w, top + (TILE - 1) * grid.texel_h
    if right < emitter.left or left > emitter.right or bottom < emitter.top or top > emitter.bottom:
        return False
    left, right = (left - emitter.x) / emitter.half_w, (right - emitter.x) / emitter.half_w
    top, bottom = (top - emitter.y) / emitter.half_h, (bottom - emitter.y) / emitter.half_h
    return reaches(emitter.rim, left, top, right, bottom)


@helper
def texels_lit(emitter: Record, grid: Grid, region: Region) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of the texels in a region that the emitter may light."""
    left, top = texel_at(grid, emitter.left, emitter.top)
    right, bottom = texel_at(grid, emitter.right, emitter.bottom)
    last_x, last_y = region.left + region.width, region.top + region.height
    return (
        int(np.floor(min(max(left, region.left), last_x))),
        int(np.floor(min(max(top, region.top), last_y))),
        int(np.ceil(min(max(right, region.left), last_x))),
        int(np.ceil(min(max(bottom, region.top), last_y))),
    )


@kernel
def _sign_tiles(
    emitters: Records, steady: NDArray[np.bool_], grid: Grid, tiles: Region, version: int, wanted: NDArray[np.uint64]
) -> None:
    for row in range(tiles.height):
        for column in range(tiles.width):
            place = stir(
                stir(stir(np.uint64(version + 1)) + np.uint64(tiles.left + column)) + np.uint64(tiles.top + row)
            )
            wanted[STEADY, row, column] = wanted[SHOWN, row, column] = place
    region = Region(tiles.left * TILE, tiles.top * TILE, tiles.width * TILE, tiles.height * TILE)
    for i in range(len(emitters)):
        emitter = emitters[i]
        left, top, right, bottom = texels_lit(emitter, grid, region)
        for row in range(top // TILE, (bottom + TILE - 1) // TILE):
            for column in range(left // TILE, (right + TILE - 1) // TILE):
                if lights_tile(emitter, grid, column, row):
                    for light_map in range(STEADY if steady[i] else SHOWN, SHOWN + 1):
                        wanted[light_map, row - tiles.top, column - tiles.left] += emitter.signature


@kernel
def _find_stale(wanted: NDArray[np.uint64], painted: NDArray[np.uint64], tiles: Region, stale: Ints) -> tuple[int, int]:
    """List each sheet's stale tiles. STEADY may lag for as long as SHOWN, above it, is right."""
    steady_count = shown_count = 0
    for row in range(tiles.top, tiles.top + tiles.height):
        for column in range(tiles.left, tiles.left + tiles.width):
            slot_y, slot_x = row % painted.shape[1], column % painted.shape[2]
            for light_map in (SHOWN, STEADY):
                signature = wanted[light_map, row - tiles.top, column - tiles.left]
                if painted[light_map, slot_y, slot_x] == signature:
                    break
                painted[light_map, slot_y, slot_x] = signature
                count = shown_count if light_map == SHOWN else steady_count
                stale[light_map, count, 0], stale[light_map, count, 1] = column, row
                shown_count, steady_count = shown_count + (light_map == SHOWN), steady_count + (light_map == STEADY)
    return steady_count, shown_count
