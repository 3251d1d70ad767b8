"""This module paints the map's plan: the outline of the buildings, and inside it what has been explored.

Whatever has not been seen is drawn from the level's `Exterior` alone, so the plan gives away no room.
"""

import math
from collections import defaultdict
from itertools import chain
from typing import NamedTuple

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bamf.art.layout.exterior import Exterior
from bamf.art.scenery.optics import color_of_glass
from bamf.art.vector import Rgb
from bamf.geometry import Cell
from bamf.geometry.masks import Mask, mask_of_cells
from bamf.level import Level
from bamf.level.entity_types import ENTITY_TYPES
from bamf.render.cover.blueprint_tiles import FAINT_INK, PAPER, ROOM, cell_picture, color_of, thing_picture
from bamf.render.cover.cutaway import hidden_corners
from bamf.render.cover.explored_map import ExploredMap, MapTile
from bamf.render.cover.remembered_reflectors import remembered_reflectors
from bamf.render.view import View

# The plan's palette. Where a pixel covers several cells, the last of these wins.
_SKY, _EARTH, _BUILDING, _ROOM, _WALL, _OUTLINE = range(6)
_RISING, _FALLING = 8, 16  # the bits of a pixel that lies on a stroke of hatching
_PALETTE = {
    _EARTH: (17, 36, 62),
    _EARTH | _FALLING: (36, 62, 98),
    _BUILDING: (29, 60, 104),
    _BUILDING | _RISING: (41, 78, 128),
    _ROOM: ROOM,
    _WALL: color_of("wall"),
    _OUTLINE: FAINT_INK,
}
_HATCHING_PITCH = 7  # line widths
_STAINED_GLASS = "stained-glass"
_SYMBOL_SIZE = 12  # line widths, unless a cell is larger


class Plan(NamedTuple):
    """A painted plan, whose sky is clear, with the kinds of terrain and of thing that it shows."""

    picture: pygame.Surface
    terrain: list[str]
    things: list[str]


def paint_plan(level: Level, exterior: Exterior, explored: ExploredMap, view: View, line: int) -> Plan:
    """Paint the part of a level that is in a view, which lies within it, with lines that are `line` pixels wide."""
    scale = view.scale
    tiles = explored.tiles(range(level.width), range(level.height))
    is_side = np.isin(tiles, (MapTile.WALL, MapTile.DOOR, MapTile.CRUMBLE))
    tiles[hidden_corners(explored.seen, is_side, exterior.outline)] = MapTile.WALL
    terrain = {tile.name.lower(): tiles == tile for tile in MapTile if tile > MapTile.WALL}
    things: defaultdict[str, list[Cell]] = defaultdict(list)
    for kind, cell in _things_seen(level, explored):
        things[kind].append(cell)
    for kind, placements in level.entities.items():
        if ENTITY_TYPES[kind].material:  # It fills its cell, as boards do, until it is seen to be broken.
            cells = mask_of_cells((each.cell for each in placements), *tiles.shape)
            terrain = {name: mask & ~cells for name, mask in terrain.items()}
            terrain[kind] = mask_of_cells(things.pop(kind, ()), *tiles.shape)

    stained: defaultdict[Rgb, list[Cell]] = defaultdict(list)
    for pane in level.panes:
        stained[color_of_glass(pane.glass.color)] += (cell for cell in pane.cells if cell in explored)
    is_stained = mask_of_cells(chain(*stained.values()), *tiles.shape)
    terrain["glass"] &= ~is_stained

    picture = _paint_masses(exterior, tiles, view, line)
    terrain = {kind: mask for kind, mask in terrain.items() if mask.any()}
    for kind, mask in terrain.items():
        _paint_cells(picture, kind, np.argwhere(mask)[:, ::-1], view, color_of(kind))
    for color, places in stained.items():
        _paint_cells(picture, _STAINED_GLASS, np.array(places, np.intp).reshape(-1, 2), view, color)
    _paint_reflectors(picture, level, explored, view, line)
    side = round(max(scale, min(_SYMBOL_SIZE * line, 3 * scale), 3))
    for kind, places in things.items():
        for column, row in places:
            symbol = thing_picture(kind, side, color_of(kind))
            if (chute := level.chute_at.get(Cell(column, row))) and chute.facing < 0:
                symbol = pygame.transform.flip(symbol, True, False)
            picture.blit(
                symbol,
                symbol.get_rect(midbottom=((column + 0.5) * scale, (row + 1) * scale)).move(-view.left, -view.top),
            )
    return Plan(picture, [*terrain, *[_STAINED_GLASS] * bool(is_stained.any())], sorted(things))


def _things_seen(level: Level, explored: ExploredMap) -> list[tuple[str, Cell]]:
    """Return the kind and the cell of each fixed thing that has been seen, but for those seen to be broken."""
    things = [(each.kind, cell) for each in level.switches for cell in each.cells]
    things += [("camera", each.cell) for each in level.cameras]
    carried, broken = {"sandbag", "lantern"}, explored.last_seen.broken_boards()
    for kind in sorted(level.entities.keys() - carried):
        things += [(kind, each.cell) for each in level.entities[kind] if kind != "boards" or each.cell not in broken]
    return [(kind, cell) for kind, cell in things if cell in explored]


def _paint_masses(exterior: Exterior, tiles: NDArray[np.uint8], view: View, line: int) -> pygame.Surface:
    """Paint the hatched buildings and earth with a line round them, and the rooms and walls that have been seen."""
    is_seen = tiles != MapTile.UNKNOWN
    layers = [tiles == MapTile.WALL, exterior.outline & is_seen, exterior.earth, exterior.outline]
    pixels = _outlined(np.select(layers, [_WALL, _ROOM, _EARTH, _BUILDING], _SKY).astype(np.uint8), view, line)
    (width, height), pitch = view.size, _HATCHING_PITCH * line
    for bit, start, step in ((_RISING, view.left + view.top, 1), (_FALLING, view.left - view.top - height, -1)):
        kept = np.where((np.arange(width + height - 1) + start) % pitch < line, 255, 255 - bit).astype(np.uint8)
        pixels &= sliding_window_view(kept, width)[::step]
    indexed = pygame.image.frombuffer(pixels.data, view.size, "P")
    indexed.set_palette([_PALETTE.get(index, PAPER) for index in range(max(_PALETTE) + 1)])
    indexed.set_colorkey(_SKY)
    picture = pygame.Surface(view.size, pygame.SRCALPHA)
    picture.blit(indexed)
    return picture


def _outlined(cells: NDArray[np.uint8], view: View, line: int) -> NDArray[np.uint8]:
    """Return a value for each pixel, with a line inside the edge of the buildings and the earth, and hatching all over.

    Most rows and columns of pixels repeat the one before, so only the others are worked out.
    """
    if view.scale < 1:
        cells, view = _resampled(cells, view), View(0, 0, view.size, 1)
    down = _Bands.of(view.top, view.size[1], view.scale, cells.shape[0], line)
    across = _Bands.of(view.left, view.size[0], view.scale, cells.shape[1], line)

    def near(mask: Mask) -> Mask:
        return across.any_near(down.any_near(mask).T).T

    own, is_sky = cells[np.ix_(down.own, across.own)], cells == _SKY
    is_building, is_earth = own == _BUILDING, own == _EARTH
    own |= is_building * np.uint8(_RISING) | is_earth * np.uint8(_FALLING)
    own[is_building & near(is_sky) | is_earth & near(is_sky | (cells == _BUILDING))] = _OUTLINE
    return own.take(across.of_pixel, 1).take(down.of_pixel, 0)


class _Bands(NamedTuple):
    """The runs of pixels along one axis that are in the same cell, and have the same cells within a line's width."""

    first: NDArray[np.intp]
    own: NDArray[np.intp]
    last: NDArray[np.intp]
    of_pixel: NDArray[np.intp]

    @classmethod
    def of(cls, start: int, length: int, scale: float, cells: int, line: int) -> "_Bands":
        own = np.minimum((np.arange(length) + start) / scale, cells - 1).astype(np.intp)
        padded = np.pad(own, line, "edge")
        first, last = padded[:length], padded[2 * line :]
        _, starts, of_pixel = np.unique(first + own + last, return_index=True, return_inverse=True)
        return cls(first[starts], own[starts], last[starts], of_pixel)

    def any_near(self, rows: Mask) -> Mask:
        """Return a row for each band, which is set where any of its rows from the first to the last is."""
        near: Mask = rows[self.first]
        for step in range(1, (self.last - self.first).max() + 1):
            near |= rows[np.minimum(self.first + step, self.last)]
        return near


def _paint_cells(picture: pygame.Surface, kind: str, cells: NDArray[np.intp], view: View, color: Rgb) -> None:
    """Paint the cells whose columns and rows are given. Each takes at least a pixel, so that thin things survive."""
    if view.scale >= 1:
        cell = cell_picture(kind, math.ceil(view.scale), color)
        corners = np.ceil(cells * view.scale).astype(int) - (view.left, view.top)
        shown = corners[((corners > -cell.width) & (corners < view.size)).all(axis=1)]
        picture.fblits((cell, corner) for corner in shown.tolist())
    else:
        corners = np.ceil((cells + 1) * view.scale).astype(int) - 1 - (view.left, view.top)
        xs, ys = corners[((corners >= 0) & (corners < view.size)).all(axis=1)].T
        pygame.surfarray.pixels2d(picture)[xs, ys] = picture.map_rgb(color) & 0xFFFFFFFF


def _paint_reflectors(picture: pygame.Surface, level: Level, explored: ExploredMap, view: View, line: int) -> None:
    for points in remembered_reflectors(level, explored, view):
        start, end = (points[[0, -1]] * view.scale - (view.left, view.top)).tolist()
        pygame.draw.aaline(picture, color_of("mirror"), start, end, 2 * line)


def _resampled(cells: NDArray[np.uint8], view: View) -> NDArray[np.uint8]:
    """Return a value for each pixel. One that covers several cells takes their greatest, so thin walls survive."""
    for axis, start, length in ((1, view.left, view.size[0]), (0, view.top, view.size[1])):
        count, shown = cells.shape[axis], slice(start, start + length)
        firsts = np.minimum(np.arange(math.ceil(count * view.scale)) / view.scale, count - 1).astype(np.intp)
        if view.scale >= 1:
            cells = cells.take(firsts[shown], axis)
        else:
            cells = np.maximum.reduceat(cells, firsts, axis).take(np.arange(len(firsts))[shown], axis)
    return cells
