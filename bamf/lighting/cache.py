"""The tile cache, which decides which tiles of the light map must be painted again.

The light map is a little larger than the view and has toroidal addressing: it wraps round as the view scrolls, like a
clipmap. Each tile has a signature, which is a hash of its position and of all that lights it. A tile is painted only
when its signature changes, so the caller never has to say what changed.

The light map has two layers. STATIC holds the daylight and the lamps that have not changed lately. FINAL is STATIC plus
the ambient light and the other lamps, so a moving torch repaints its own light and nothing else, and a fading ambient
repaints no shadow. A lamp flickers if only its colour or brightness has changed lately. The back ends keep its shadows.

A caller may say which tiles are shown. A hidden tile in which only the lamps have changed is put off until it is shown.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.daylight.refinement import refined_daylights
from bamf.lighting.grid import SKIN, TILE_SIDE, TexelGrid, TexelRect, TileMask, texel_at, texel_centre, tiles_under
from bamf.lighting.jit import Ints, Record, Records, helper, kernel, record
from bamf.lighting.lamps.horizon import may_see_box
from bamf.lighting.lamps.shadows import ShadowFinder, Shadows
from bamf.lighting.lamps.signatures import mix_bits
from bamf.lighting.lights import Color, Daylight
from bamf.lighting.optics import Mirrors, Panes
from bamf.lighting.scene import Scene
from bamf.lighting.solids.collection import Solids

STATIC, FINAL = 0, 1
_UNLIT = 2  # Besides one for each layer, a tile has the signature that it would have with no lamps.
# A lamp is static once it has stayed the same through this many changes. With only one, a torch would count as static
# between the ticks that move it. A flicker can pause for far longer.
_STATIC_AFTER, _STEADY_AFTER = 8, 120
# More changing emitters than this leave hardly a tile to spare, so their bounding boxes alone say what they may light.
_MANY_CHANGING = 64
_AGE = record(signature=np.uint64, wait=np.int64, is_flickering=np.bool_)


class PaintJob(NamedTuple):
    """An order to paint some tiles of one layer with what lies under it, plus some daylights and emitters."""

    layer: int  # STATIC or FINAL
    grid: TexelGrid
    tiles: Ints  # the column and row of each, counted in tiles from the grid's origin
    ambient: Color  # goes into FINAL, and is black for STATIC
    daylights: tuple[Daylight, ...]
    solids: Solids  # with the mirrors, which block light too
    glass: Panes
    mirrors: Mirrors
    shadows: Shadows
    emitter_ids: Ints  # the indices in `shadows.emitters` of those to add
    is_flickering: NDArray[np.bool_]  # for each of `shadows.emitters`
    view: TexelRect  # all the tiles in view, in texels
    region: TexelRect  # the smallest rectangle of texels that holds all the tiles
    is_over_black: bool  # whether no light lies under the tiles, as is always so for STATIC


def light_map_size(size: tuple[int, int]) -> tuple[int, int]:
    """Return the size in texels of a light map that holds every tile that a view of `size` can touch."""
    width, height = (((side + TILE_SIDE - 2) // TILE_SIDE + 1) * TILE_SIDE for side in size)
    return width, height


class _EmitterHistory:
    """The emitters of the last scene, and how long each must still stay the same before it is static."""

    def __init__(self) -> None:
        self._is_first = True
        self._ages, self._shades = np.zeros(1, _AGE), np.zeros(1, np.uint64)

    def update(self, emitters: Records) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Take the next scene's emitters, and return which are static, and which are flickering."""
        slots, flags = 2 << len(emitters).bit_length(), np.empty((2, len(emitters)), np.bool_)
        last, self._ages, self._shades = (self._ages, self._shades), np.zeros(slots, _AGE), np.zeros(slots, np.uint64)
        _age_emitters(emitters, 0 if self._is_first else _STATIC_AFTER, *last, self._ages, self._shades, flags)
        self._is_first = False
        return flags[0], flags[1]


class TileCache:
    """The signatures of the tiles that a light map holds now. The light itself is kept by the back end."""

    def __init__(self, size: tuple[int, int]) -> None:
        width, height = light_map_size(size)
        self._painted = np.zeros((3, height // TILE_SIDE, width // TILE_SIDE), np.uint64)
        self._finder = ShadowFinder()
        self._history = _EmitterHistory()
        self._scene = Scene()
        self._last_view: tuple[TexelGrid, TexelRect] | None = None
        self._daylight_version = self._ambient_version = 0
        self._put_off: TileMask | None = None  # the tiles of the last view that were left out of date, if any were
        self._wanted = np.zeros((3, 0, 0), np.uint64)  # the signatures of its tiles

    def clear(self) -> None:
        self._painted[:] = 0
        self._history = _EmitterHistory()
        self._last_view = None

    def lit_tiles(self) -> TileMask | None:
        """Return which tiles of the last view may have any light, or None if the light is not from lamps alone."""
        if self._scene.daylights or any(self._scene.ambient):
            return None
        is_lit: TileMask = self._wanted[FINAL] - np.uint64(self._ambient_version) != self._wanted[_UNLIT]
        return is_lit

    def plan(self, scene: Scene, grid: TexelGrid, view: TexelRect, shown: TileMask | None = None) -> list[PaintJob]:
        """Return the jobs that bring the view, or its `shown` tiles, up to date, STATIC first. They count as done."""
        left, top, width, height = tiles = tiles_under(view)
        if self._last_view and self._last_view[0] != grid:
            self.clear()
        if not self._set_scene(scene) and self._last_view == (grid, tiles) and not self._owes_any(shown):
            return []
        self._last_view = grid, tiles

        tile_w, tile_h = TILE_SIDE * grid.texel_w, TILE_SIDE * grid.texel_h
        bounds = (left * tile_w, top * tile_h, (left + width + 1) * tile_w, (top + height + 1) * tile_h)
        shadows = self._finder.find(scene, bounds, SKIN * min(grid.texel_w, grid.texel_h))
        static, is_flickering = self._history.update(shadows.emitters)

        wanted = self._wanted = np.empty((3, height, width), np.uint64)
        stale, put_off = np.empty((2, height * width, 2), np.int64), np.zeros((height, width), np.bool_)
        _sign_tiles(shadows.emitters, static, grid, tiles, self._daylight_version, self._ambient_version, wanted)
        if shown is not None:
            np.logical_not(shown, out=put_off)
        counts = _find_stale(wanted, self._painted, tiles, put_off, stale)
        self._put_off = put_off if counts[-1] else None
        contents = ((STATIC, (0.0, 0.0, 0.0), refined_daylights(scene), static), (FINAL, scene.ambient, (), ~static))
        return [
            PaintJob(
                layer,
                grid,
                stale[layer, : counts[layer]],
                ambient,
                suns,
                scene.occluders,
                scene.glass,
                scene.mirrors,
                shadows,
                mask.nonzero()[0],
                is_flickering,
                TexelRect(left * TILE_SIDE, top * TILE_SIDE, width * TILE_SIDE, height * TILE_SIDE),
                TexelRect(*_bounds_of(stale[layer, : counts[layer]])),
                layer == STATIC or not (scene.daylights or static.any()),
            )
            for layer, ambient, suns, mask in contents
            if counts[layer]
        ]

    def _owes_any(self, shown: TileMask | None) -> bool:
        """Return whether any of the last view's tiles that were put off is now shown."""
        return self._put_off is not None and (shown is None or bool((self._put_off & shown).any()))

    def _set_scene(self, scene: Scene) -> bool:
        """Make `scene` the current one, and return whether it differs from the last."""
        last, self._scene = self._scene, scene
        if scene is last:
            return False
        same_geometry = scene.share_geometry_with(last)
        self._ambient_version += scene.ambient != last.ambient
        if scene.daylights != last.daylights or (scene.daylights and not same_geometry):
            self._daylight_version += 1
            return True
        same_lamps = scene.lamps.tobytes() == last.lamps.tobytes() and scene.ignores == last.ignores
        return not (same_geometry and same_lamps and scene.ambient == last.ambient)


@kernel
def _age_emitters(
    emitters: Records,
    first_wait: int,
    last_ages: Records,
    last_shades: NDArray[np.uint64],
    ages: Records,
    shades: NDArray[np.uint64],
    flags: NDArray[np.bool_],
) -> None:
    """Look each emitter up in the last scene's hash tables and enter it in the next. Flag the static and flickering."""
    for index in range(len(emitters)):
        signature, shade = emitters[index].signature, emitters[index].shade_signature
        last = last_ages[_slot_of(last_ages["signature"], signature)]
        if last.signature == signature:
            wait, is_flickering = last.wait - 1, last.is_flickering and last.wait > 1
        else:
            is_flickering = last_shades[_slot_of(last_shades, shade)] == shade
            wait = _STEADY_AFTER if is_flickering else first_wait
        age = ages[_slot_of(ages["signature"], signature)]
        age.signature, age.wait, age.is_flickering = signature, wait, is_flickering
        shades[_slot_of(shades, shade)] = shade
        flags[0, index], flags[1, index] = wait <= 0, is_flickering


@helper
def _slot_of(keys: NDArray[np.uint64], key: np.uint64) -> int:
    """Return the slot of a hash, or else an empty one, which holds 0. The number of slots is a power of two."""
    slot = np.int64(key) & len(keys) - 1
    while keys[slot] != 0 and keys[slot] != key:
        slot = slot + 1 & len(keys) - 1
    return int(slot)


@kernel
def _bounds_of(tiles: Ints) -> tuple[int, int, int, int]:
    """Return the left, top, width and height of the texels that hold some tiles, which are listed row by row."""
    left = right = tiles[0, 0]
    for index in range(len(tiles)):
        left, right = min(left, tiles[index, 0]), max(right, tiles[index, 0])
    top, bottom = tiles[0, 1], tiles[-1, 1]
    return left * TILE_SIDE, top * TILE_SIDE, (right + 1 - left) * TILE_SIDE, (bottom + 1 - top) * TILE_SIDE


@helper
def may_light_tile(emitter: Record, grid: TexelGrid, column: int, row: int) -> bool:
    """Return whether a tile overlaps the emitter's bounding box and its visibility polygon."""
    left, top = texel_centre(grid, column * TILE_SIDE, row * TILE_SIDE)
    right, bottom = left + (TILE_SIDE - 1) * grid.texel_w, top + (TILE_SIDE - 1) * grid.texel_h
    if right < emitter.left or left > emitter.right or bottom < emitter.top or top > emitter.bottom:
        return False
    left, right = (left - emitter.x) / emitter.half_w, (right - emitter.x) / emitter.half_w
    top, bottom = (top - emitter.y) / emitter.half_h, (bottom - emitter.y) / emitter.half_h
    return may_see_box(emitter.visibility, left, top, right, bottom)


@helper
def lit_texel_bounds(emitter: Record, grid: TexelGrid, region: TexelRect) -> tuple[int, int, int, int]:
    """Return the emitter's bounding box as (left, top, right, bottom) in whole texels, clipped to a region."""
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
    emitters: Records,
    static: NDArray[np.bool_],
    grid: TexelGrid,
    tiles: TexelRect,
    version: int,
    ambient_version: int,
    wanted: NDArray[np.uint64],
) -> None:
    """Write into `wanted` the signature that each tile should have in each layer.

    A signature is a hash of the tile's position and the daylight's version, plus the signature of every emitter that
    may light the tile. A sum does not depend on the order of the lamps.
    """
    for row in range(tiles.height):
        for column in range(tiles.width):
            seed = mix_bits(
                mix_bits(mix_bits(np.uint64(version + 1)) + np.uint64(tiles.left + column)) + np.uint64(tiles.top + row)
            )
            wanted[STATIC, row, column] = wanted[_UNLIT, row, column] = seed
            wanted[FINAL, row, column] = seed + np.uint64(ambient_version)
    region = TexelRect(tiles.left * TILE_SIDE, tiles.top * TILE_SIDE, tiles.width * TILE_SIDE, tiles.height * TILE_SIDE)
    has_many_changing = len(static) - static.sum() > _MANY_CHANGING
    for i in range(len(emitters)):
        emitter, is_coarse = emitters[i], has_many_changing and not static[i]
        left, top, right, bottom = lit_texel_bounds(emitter, grid, region)
        for row in range(top // TILE_SIDE, (bottom + TILE_SIDE - 1) // TILE_SIDE):
            for column in range(left // TILE_SIDE, (right + TILE_SIDE - 1) // TILE_SIDE):
                if is_coarse or may_light_tile(emitter, grid, column, row):
                    for layer in range(STATIC if static[i] else FINAL, FINAL + 1):
                        wanted[layer, row - tiles.top, column - tiles.left] += emitter.signature


@kernel
def _find_stale(
    wanted: NDArray[np.uint64], painted: NDArray[np.uint64], tiles: TexelRect, put_off: TileMask, stale: Ints
) -> tuple[int, int, int]:
    """List each layer's stale tiles in `stale`, and mark them as painted. Return how many, and how many were put off.

    `put_off` starts as the hidden tiles. A STATIC tile is left out of date for as long as the FINAL above it is right.
    """
    static_count = final_count = put_off_count = 0
    for row in range(tiles.top, tiles.top + tiles.height):
        for column in range(tiles.left, tiles.left + tiles.width):
            slot_y, slot_x = row % painted.shape[1], column % painted.shape[2]
            y, x = row - tiles.top, column - tiles.left
            # Tiles that need new daylight are painted together, since each job has to find the daylight's edges.
            put_off[y, x] &= painted[_UNLIT, slot_y, slot_x] == wanted[_UNLIT, y, x]
            put_off[y, x] &= painted[FINAL, slot_y, slot_x] != wanted[FINAL, y, x]
            if put_off[y, x]:
                put_off_count += 1
                continue
            painted[_UNLIT, slot_y, slot_x] = wanted[_UNLIT, y, x]
            for layer in (FINAL, STATIC):
                signature = wanted[layer, y, x]
                if painted[layer, slot_y, slot_x] == signature:
                    break
                painted[layer, slot_y, slot_x] = signature
                if layer == FINAL:
                    stale[FINAL, final_count, 0], stale[FINAL, final_count, 1] = column, row
                    final_count += 1
                else:
                    stale[STATIC, static_count, 0], stale[STATIC, static_count, 1] = column, row
                    static_count += 1
    return static_count, final_count, put_off_count
