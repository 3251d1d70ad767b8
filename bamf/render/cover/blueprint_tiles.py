"""Each cell of the blueprint is drawn by bitmask autotiling, from the cell and its explored neighbours."""

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.cache import cached_picture
from bamf.art.sprites import stamp
from bamf.art.vector import Rgb, Tint
from bamf.render.cover.explored_map import MapTile

Codes = NDArray[np.uint32]

UNEXPLORED_COLOR: Rgb = (9, 16, 28)
BLUEPRINT_PAPER: Rgb = (15, 33, 52)
LINE_COLORS: dict[MapTile, Rgb] = {
    MapTile.WALL: (80, 134, 176),
    MapTile.GLASS: (84, 172, 184),
    MapTile.MESH: (124, 148, 170),
    MapTile.DOOR: (176, 136, 88),
    MapTile.CRUMBLE: (156, 118, 96),
    MapTile.SPRING: (190, 112, 154),
    MapTile.LADDER: (140, 168, 190),
    MapTile.PLATFORM: (150, 178, 200),
    MapTile.PILE: (156, 146, 96),
    MapTile.SMOKE: (74, 88, 104),
}
# Below this many pixels a tile, a cell is too small for lines.
MIN_LINE_SCALE = 5
FLAT_COLORS = {MapTile.UNKNOWN: UNEXPLORED_COLOR, MapTile.AIR: BLUEPRINT_PAPER, **LINE_COLORS}

_OUTLINED = MapTile.WALL, MapTile.GLASS, MapTile.MESH, MapTile.DOOR, MapTile.CRUMBLE
_MASONRY, _HATCHING = (20, 44, 70), (40, 76, 110)
_GRID_LINE, _MAJOR_GRID_LINE = (3, 6, 8), (6, 12, 16)
_MAJOR_GRID_EVERY = 4
_LINE_WIDTHS_PER_CELL = 20

_NEIGHBOURS = (-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)
_CORNERS = (-1, -1), (1, -1), (-1, 1), (1, 1)
# From its lowest bit, a code holds the `MapTile`, a bit for each major grid line, a bit for each corner whose four
# cells have all been seen, and a bit for each neighbour towards which the cell is outlined.
_GRID_SHIFT, _CORNERS_SHIFT, _SIDES_SHIFT = 4, 6, 10


def tile_codes(tiles: NDArray[np.uint8], columns: range, rows: range) -> Codes:
    """Return a code for each cell, which decides all of its picture. `tiles` has one more cell on every side."""

    def beside(right: int, down: int) -> NDArray[np.uint8]:
        return tiles[1 + down : len(rows) + 1 + down, 1 + right : len(columns) + 1 + right]

    own = beside(0, 0)
    major = (np.array(columns) % _MAJOR_GRID_EVERY == 0) + 2 * (np.array(rows)[:, None] % _MAJOR_GRID_EVERY == 0)
    codes: Codes = (own | major << _GRID_SHIFT).astype(np.uint32)
    for bit, (right, down) in enumerate(_CORNERS, _CORNERS_SHIFT):
        codes |= np.all([own, beside(right, 0), beside(0, down), beside(right, down)], axis=0) * np.uint32(1 << bit)
    outlined = np.isin(own, _OUTLINED)
    for bit, (right, down) in enumerate(_NEIGHBOURS, _SIDES_SHIFT):
        # Only towards a cell that has been seen, or the line would tell how thick a wall is.
        other = beside(right, down)
        lined = outlined & (other != own) & (other != MapTile.UNKNOWN.value)
        if right and down:  # A diagonal neighbour is outlined only to close an inner corner.
            lined &= (beside(right, 0) == own) & (beside(0, down) == own)
        codes |= lined * np.uint32(1 << bit)
    return codes


def legend_swatch(tile: MapTile, side: int, scale: float) -> pygame.Surface:
    """Return a lone cell for the map's legend, in the style that a map at `scale` uses."""
    tiles = np.pad(np.full((1, 1), tile, np.uint8), 1, constant_values=MapTile.AIR)
    cell = tile_picture(tile_codes(tiles, range(1, 2), range(1, 2)).item(), side, side).copy()
    if scale < MIN_LINE_SCALE:
        cell.fill(FLAT_COLORS[tile])
    return cell


@cached_picture
def tile_picture(code: int, width: int, height: int) -> pygame.Surface:
    """Return the picture of a cell with that code."""
    tile, size = MapTile(code % (1 << _GRID_SHIFT)), (width, height)
    cell = _background(tile == MapTile.WALL, code >> _CORNERS_SHIFT & 15, width, height).copy()
    line = max(round(width / _LINE_WIDTHS_PER_CELL), 1)
    if tile != MapTile.WALL:
        for bit, grid_line in enumerate(((0, 0, line, height), (line, 0, width, line)), _GRID_SHIFT):
            cell.fill(_MAJOR_GRID_LINE if code >> bit & 1 else _GRID_LINE, grid_line, pygame.BLEND_RGB_ADD)
    if tile > MapTile.WALL:
        stamp(cell, f"blueprint/{tile.name.lower()}", (0, 0), max(size), Tint(LINE_COLORS[tile]))
    for bit, (right, down) in enumerate(_NEIGHBOURS, _SIDES_SHIFT):
        if code >> bit & 1:
            corner = (width - line) * (right > 0), (height - line) * (down > 0)
            cell.fill(LINE_COLORS[tile], (corner, (line if right else width, line if down else height)))
    return cell


@cached_picture
def _background(hatched: bool, corners: int, width: int, height: int) -> pygame.Surface:
    """Return a cell's background, which fades bilinearly towards the corners that have not been seen."""
    x, y = (np.arange(width)[:, None] + 0.5) / width, (np.arange(height) + 0.5) / height
    weights = (1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y
    share = np.tensordot([corners >> bit & 1 for bit in range(4)], weights, 1)[..., None]
    color = np.array(BLUEPRINT_PAPER, float)
    if hatched:
        from_a_stroke = abs((x + y) * 3 % 1 - 0.5) * width / 3
        stroke = np.clip(max(width / _LINE_WIDTHS_PER_CELL, 1) * 0.6 + 0.5 - from_a_stroke, 0, 1)[..., None]
        color, share = _MASONRY + stroke * np.subtract(_HATCHING, _MASONRY), np.sqrt(share)
    cell = pygame.Surface((width, height), 0, 32)
    pygame.surfarray.blit_array(cell, np.rint(UNEXPLORED_COLOR + share * (color - UNEXPLORED_COLOR)).astype(np.uint8))
    return cell
