"""The colours that a level gives to the back walls of its rooms, and to its masonry."""

import numpy as np
import pygame

from bamf.art.paint_area import PaintArea
from bamf.art.patterns import pixels_of, runs_in, window_of
from bamf.art.scenery.themes import Decor
from bamf.art.vector import Rgb
from bamf.geometry import CellGrid
from bamf.geometry.masks import Numbers, mask_of
from bamf.level.dressing import RoomTint
from bamf.lighting.lights import Color


def in_bytes(color: Color) -> Rgb:
    red, green, blue = (round(255 * channel) for channel in color)
    return red, green, blue


def tint_rooms(
    decors: tuple[Decor, ...], decor_indices: Numbers, rooms: Numbers, tints: tuple[RoomTint, ...]
) -> tuple[tuple[Decor, ...], Numbers]:
    """Return the decors and each cell's index among them, with a recoloured decor for each room that has a tint."""
    by_room = {int(rooms[tint.cell.row, tint.cell.column]): tint for tint in tints}
    by_room.pop(0, None)  # Room 0 is the outdoors and the walls.
    if not by_room:
        return decors, decor_indices
    tinted = np.zeros(rooms.max() + 1, np.int32)
    for room, ((column, row), color) in by_room.items():
        tinted[room] = len(decors)
        decors = (*decors, decors[decor_indices[row, column]]._replace(color=in_bytes(color)))
    return decors, np.where(tinted[rooms], tinted[rooms], decor_indices).astype(np.int32)


class MasonryTints:
    """Recolours the wall cells that have a tint. They keep their pattern of light and dark."""

    def __init__(self, tints: dict[Color, CellGrid], shape: tuple[int, ...]) -> None:
        self._colors = [in_bytes(color) for color in tints]
        self._cells = np.zeros(shape if tints else (0, 0), np.int32)  # 1 more than an index into the colours
        for number, grid in enumerate(tints.values(), 1):
            self._cells[mask_of(grid)] = number

    def paint(self, area: PaintArea) -> None:
        if not (self._colors and (window := window_of(self._cells, area)).any()):
            return
        surface = area.surface
        grey = pygame.transform.grayscale(surface)
        # Masonry is about half as bright as white, so doubling it brings it near to the colour that was asked for.
        grey.blit(grey.copy(), special_flags=pygame.BLEND_RGB_ADD)
        for number in np.unique(window[window > 0]).tolist():
            for run in runs_in(window == number, area):
                if box := pixels_of(area, run).clip(surface.get_rect()):
                    grey.fill(self._colors[number - 1], box, pygame.BLEND_RGB_MULT)
                    surface.blit(grey, box, box)
