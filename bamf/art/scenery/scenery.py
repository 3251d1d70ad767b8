"""All the art in a level that never moves, worked out from its map alone."""

import numpy as np
import pygame

from bamf.art.paint_area import PaintArea
from bamf.art.scenery.autotile import choose_decor, choose_finishes
from bamf.art.scenery.backdrop import Backdrop
from bamf.art.scenery.background import Background
from bamf.art.scenery.building import building
from bamf.art.scenery.lamp_fittings import LampFittings
from bamf.art.scenery.props import Props
from bamf.art.scenery.themes import THEMES
from bamf.art.scenery.tiling import DETAIL_SCALE, Tiling
from bamf.geometry import Cell
from bamf.geometry.masks import Mask, beside, mask_of, mask_of_cells, shifted
from bamf.level import Level
from bamf.lighting import Lamp


class Scenery:
    def __init__(self, level: Level) -> None:
        plan, theme = building(level), THEMES[level.theme]
        decors, choice = choose_decor(plan, theme)
        panelled = np.array([decor.panelled for decor in decors])[choice]
        self.backdrop = Backdrop(level, plan.horizon)
        self._tiling = Tiling(theme.folder, decors, choice, choose_finishes(plan, panelled))
        self._fittings = LampFittings(theme.folder, plan, [light for light in level.lights if isinstance(light, Lamp)])
        reserved = _kept_clear(level, self._fittings.cells())
        self._props = Props(theme.folder, plan, decors, choice, reserved)
        self._mural = Background(level.background, mask_of(level.walls | level.glass)) if level.background else None

    def paint(self, surface: pygame.Surface, left: int, top: int, scale: float) -> None:
        """Cover the surface with the world's pixels from (left, top), where tile edge c is at `round(c * scale)`."""
        area = PaintArea(surface, left, top, scale)
        self.backdrop.paint(area, pinned=True)
        self.paint_foreground(area)

    def paint_foreground(self, area: PaintArea) -> None:
        """All but the backdrop, which shows wherever this leaves the surface clear."""
        self._tiling.paint(area)
        if area.scale >= DETAIL_SCALE:
            self._props.paint(area)
        if self._mural:
            self._mural.paint(area)
        if area.scale >= DETAIL_SCALE:
            self._fittings.paint(area)

    def paint_props_and_lamps(self, area: PaintArea) -> None:
        """Only what is stamped: the props, unless a mural hides them, and the lamps."""
        if not self._mural:
            self._props.paint(area)
        self._fittings.paint(area)


def _kept_clear(level: Level, fittings: list[Cell]) -> Mask:
    """The cells that no prop may cover, because something that matters to the player is in or near them."""
    places = [level.start, *level.exits, *level.checkpoints, *fittings]
    places += [switch.cell for switch in level.switches] + [camera.cell for camera in level.cameras]
    places += [objective.cell for objective in level.objectives]
    cells = mask_of_cells(places, level.height, level.width)
    cells |= shifted(cells, 0, 1)
    cells |= beside(cells)
    for grid in level.terrain.values():
        cells |= mask_of(grid)
    for x, y, width, height in (*(door.area for door in level.doors), *(lift.area for lift in level.lifts)):
        cells[int(y) : int(y + height), int(x) : int(x + width)] = True
    return cells | mask_of_cells(level.crumbles, level.height, level.width)
