"""`Scenery` gathers all the art in a level that never moves."""

import numpy as np

from bamf.art.layout.building import analyse_building
from bamf.art.layout.wings import find_wings
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.autotile import choose_decor, choose_tiles
from bamf.art.scenery.backdrop import Backdrop
from bamf.art.scenery.background import Background
from bamf.art.scenery.lamp_fittings import LampFittings
from bamf.art.scenery.props import Props
from bamf.art.scenery.roof_slopes import RoofSlopes
from bamf.art.scenery.themes import THEMES
from bamf.art.scenery.tiling import DETAIL_SCALE, Tiling
from bamf.geometry import Cell
from bamf.geometry.masks import Mask, beside, mask_of, mask_of_cells, shifted
from bamf.level import Level
from bamf.lighting import Lamp


class Scenery:
    """A level's backdrop, tiles, props, background picture and lamp fittings."""

    def __init__(self, level: Level) -> None:
        layout = analyse_building(level)
        decors, decor_indices = choose_decor(layout, THEMES[level.theme])
        panelled = np.array([decor.panelled for decor in decors])[decor_indices]
        self.exterior = layout.exterior
        self.wings = find_wings(layout.exterior)
        self.backdrop = Backdrop(level, layout.exterior.horizon)
        self._tiling = Tiling(level.theme, decors, decor_indices, choose_tiles(layout, panelled))
        self._roof_slopes = RoofSlopes(level.theme, layout, self.wings)
        lamps = [light for light in level.lights if isinstance(light, Lamp)]
        self._lamp_fittings = LampFittings(level.theme, layout, lamps)
        reserved = _reserved_cells(level, self._lamp_fittings.cells())
        self._props = Props(level.theme, layout, decors, decor_indices, reserved)
        self._background = None
        if level.background:
            self._background = Background(level.background, mask_of(level.walls | level.glass))

    def paint_foreground(self, area: PaintArea) -> None:
        """Paint all but the backdrop, which shows wherever this leaves the surface clear."""
        self._tiling.paint(area)
        if area.scale >= DETAIL_SCALE:
            self._roof_slopes.paint(area)
            self._props.paint(area)
        if self._background:
            self._background.paint(area)
        if area.scale >= DETAIL_SCALE:
            self._lamp_fittings.paint(area)


def _reserved_cells(level: Level, fittings: list[Cell]) -> Mask:
    """Return the cells that no prop may cover, because something that matters to the player is in or near them."""
    places = [level.start, *level.exits, *level.checkpoints, *fittings]
    places += [switch.cell for switch in level.switches] + [camera.cell for camera in level.cameras]
    places += [objective.cell for objective in level.objectives]
    places += [placement.cell for placements in level.entities.values() for placement in placements]
    cells = mask_of_cells(places, level.height, level.width)
    cells |= shifted(cells, 0, 1)
    cells |= beside(cells)
    for grid in level.terrain.values():
        cells |= mask_of(grid)
    for x, y, width, height in (*(door.area for door in level.doors), *(lift.area for lift in level.lifts)):
        cells[int(y) : int(y + height), int(x) : int(x + width)] = True
    return cells | mask_of_cells(level.crumbles, level.height, level.width)
