"""All the art in a level that never moves, worked out from its map alone."""

import numpy as np
import pygame

from bamf.art.backdrop import paint_backdrop
from bamf.art.finishes import choose_decor, choose_finishes
from bamf.art.fittings import Fittings
from bamf.art.masks import Mask, beside, shifted
from bamf.art.props import Props
from bamf.art.survey import survey
from bamf.art.themes import TOWNHOUSE, Theme
from bamf.art.tiling import DETAIL_SCALE, Tiling
from bamf.art.window import Window
from bamf.level import Level
from bamf.lighting import Lamp


class Scenery:
    def __init__(self, level: Level, theme: Theme = TOWNHOUSE) -> None:
        plan = survey(level)
        decors, choice = choose_decor(plan, theme)
        panelled = np.array([decor.panelled for decor in decors])[choice]
        self._theme, self._horizon = theme, plan.horizon
        self._tiling = Tiling(theme.folder, decors, choice, choose_finishes(plan, panelled))
        self._fittings = Fittings(theme.folder, plan, [light for light in level.lights if isinstance(light, Lamp)])
        reserved = _around_objectives(level)
        self._fittings.reserve(reserved)
        self._props = Props(theme.folder, plan, decors, choice, reserved)

    def paint(self, surface: pygame.Surface, left: int, top: int, scale: float) -> None:
        """Cover the surface with the world's pixels from (left, top), where tile edge c is at `round(c * scale)`."""
        window = Window(surface, left, top, scale)
        paint_backdrop(window, self._theme, self._horizon)
        self._tiling.paint(window)
        if scale >= DETAIL_SCALE:
            self._props.paint(window)
        self._fittings.paint(window)


def _around_objectives(level: Level) -> Mask:
    cells = np.zeros((level.height, level.width), np.bool_)
    for column, row in level.loot | level.exits:
        cells[row, column] = True
    cells |= shifted(cells, 0, 1)
    return cells | beside(cells)
