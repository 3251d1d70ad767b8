"""This module paints the map's plan: the outline of the buildings, and inside it what has been explored.

Whatever has not been seen is drawn from the level's `Exterior` alone, so the plan gives away no room.
"""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.layout.exterior import Exterior
from bamf.geometry import Cell
from bamf.geometry.masks import Mask, mask_of_cells
from bamf.level import Level
from bamf.level.entity_types import ENTITY_TYPES
from bamf.render.cover.blueprint_tiles import FAINT_INK, PAPER, ROOM, cell_picture, color_of, thing_picture
from bamf.render.cover.explored_map import ExploredMap, MapTile
from bamf.render.world.entities import Entity

# The plan's palette. Where a pixel covers several cells, the last of these wins.
_SKY, _EARTH, _BUILDING, _ROOM, _WALL, _EARTH_HATCHING, _HATCHING, _OUTLINE = range(8)
_PALETTE = PAPER, (17, 36, 62), (29, 60, 104), ROOM, color_of("wall"), (36, 62, 98), (41, 78, 128), FAINT_INK
_HATCHING_PITCH = 7  # line widths
_SYMBOL_SIZE = 12  # line widths, unless a cell is larger


class Plan(NamedTuple):
    """A painted plan, whose sky is clear, with the kinds of terrain and of thing that it shows."""

    picture: pygame.Surface
    terrain: list[str]
    things: list[str]


def paint_plan(level: Level, exterior: Exterior, explored: ExploredMap, scale: float, line: int) -> Plan:
    """Paint a whole level at `scale` pixels a tile, with lines that are `line` pixels wide."""
    tiles = explored.tiles(range(level.width), range(level.height))
    terrain = {tile.name.lower(): tiles == tile for tile in MapTile if tile > MapTile.WALL}
    things: defaultdict[str, list[Cell]] = defaultdict(list)
    for kind, cell in _things_seen(level, explored):
        things[kind].append(cell)
    for kind, placements in level.entities.items():
        if ENTITY_TYPES[kind].material:  # It fills its cell, as boards do, until it is seen to be broken.
            cells = mask_of_cells((each.cell for each in placements), *tiles.shape)
            terrain = {name: mask & ~cells for name, mask in terrain.items()}
            terrain[kind] = mask_of_cells(things.pop(kind, ()), *tiles.shape)

    picture = _paint_masses(exterior, tiles, scale, line)
    terrain = {kind: mask for kind, mask in terrain.items() if mask.any()}
    for kind, mask in terrain.items():
        _paint_cells(picture, kind, mask, scale)
    side = round(max(scale, min(_SYMBOL_SIZE * line, 3 * scale), 3))
    for kind, places in things.items():
        for column, row in places:
            symbol = thing_picture(kind, side, color_of(kind))
            if (chute := level.chute_at.get(Cell(column, row))) and chute.facing < 0:
                symbol = pygame.transform.flip(symbol, True, False)
            picture.blit(symbol, symbol.get_rect(midbottom=((column + 0.5) * scale, (row + 1) * scale)))
    return Plan(picture, list(terrain), sorted(things))


def _things_seen(level: Level, explored: ExploredMap) -> list[tuple[str, Cell]]:
    """Return the kind and the cell of each fixed thing that has been seen, but for those seen to be broken."""
    things = [(each.kind, cell) for each in level.switches for cell in each.cells]
    things += [("camera", each.cell) for each in level.cameras]
    carried = {"sandbag", "lantern"}
    for kind in sorted(level.entities.keys() - carried):
        for index, each in enumerate(level.entities[kind]):
            look = explored.last_seen.look_of(Entity(kind, index, each.cell))
            if not (kind == "boards" and look and look.sprite != kind):
                things.append((kind, each.cell))
    return [(kind, cell) for kind, cell in things if cell in explored]


def _paint_masses(exterior: Exterior, tiles: NDArray[np.uint8], scale: float, line: int) -> pygame.Surface:
    """Paint the hatched buildings and earth with a line round them, and the rooms and walls that have been seen."""
    is_seen = tiles != MapTile.UNKNOWN
    layers = [tiles == MapTile.WALL, exterior.outline & is_seen, exterior.earth, exterior.outline]
    pixels = _resampled(np.select(layers, [_WALL, _ROOM, _EARTH, _BUILDING], _SKY).astype(np.uint8), scale)
    height, width = pixels.shape
    pitch = _HATCHING_PITCH * line
    strokes = np.lib.stride_tricks.sliding_window_view(np.arange(width + height - 1) % pitch < line, width)
    is_sky, is_earth, is_building = pixels == _SKY, pixels == _EARTH, pixels == _BUILDING
    pixels[is_building & strokes] = _HATCHING
    pixels[is_earth & strokes[::-1]] = _EARTH_HATCHING
    pixels[is_building & _grown(is_sky, line) | is_earth & _grown(is_sky | is_building, line)] = _OUTLINE
    indexed = pygame.image.frombuffer(pixels.tobytes(), (width, height), "P")
    indexed.set_palette(_PALETTE)
    indexed.set_colorkey(_SKY)
    picture = pygame.Surface((width, height), pygame.SRCALPHA)
    picture.blit(indexed)
    return picture


def _paint_cells(picture: pygame.Surface, kind: str, cells: Mask, scale: float) -> None:
    if scale >= 1:
        cell = cell_picture(kind, math.ceil(scale))
        corners = np.ceil(np.argwhere(cells)[:, ::-1] * scale).astype(int).tolist()
        picture.fblits((cell, corner) for corner in corners)
    else:
        pixels = pygame.surfarray.pixels2d(picture).T
        pixels[_resampled(cells.view(np.uint8), scale) > 0] = picture.map_rgb(color_of(kind)) & 0xFFFFFFFF


def _resampled(cells: NDArray[np.uint8], scale: float) -> NDArray[np.uint8]:
    """Return a value for each pixel. One that covers several cells takes their greatest, so thin walls survive."""
    for axis in (1, 0):
        count = cells.shape[axis]
        firsts = np.minimum(np.arange(math.ceil(count * scale)) / scale, count - 1).astype(np.intp)
        cells = cells.take(firsts, axis) if scale >= 1 else np.maximum.reduceat(cells, firsts, axis)
    return cells


def _grown(mask: Mask, pixels: int) -> Mask:
    """Return a mask dilated by a square."""
    grown = mask.copy()
    for side in (grown, grown.T):
        for _ in range(pixels):
            side[1:] |= side[:-1].copy("K")
            side[:-1] |= side[1:].copy("K")
    return grown
