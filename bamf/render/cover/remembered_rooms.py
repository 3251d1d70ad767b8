"""This module paints the rooms that have been seen, drained of colour, in the holes that are cut in the facades."""

import math
from functools import lru_cache

import numpy as np
import pygame

from bamf.art.facades.palette import CoverPalette
from bamf.art.facades.styles import chance
from bamf.art.layout.exterior import find_barriers
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import (
    blank_like,
    cut_to,
    fill_pattern,
    paste,
    pixels_of,
    runs_in,
    shade,
    window_of,
)
from bamf.art.scenery.optics import SIDES
from bamf.art.scenery.themes import find_drawing
from bamf.art.scenery.tiling import DETAIL_SCALE
from bamf.geometry.masks import Mask, mask_of, shifted
from bamf.level import Level
from bamf.render.cover.cutaway import FOG_REACH, Cutaway
from bamf.render.cover.fog import paint_fog
from bamf.render.cover.grading import apply_grade
from bamf.render.draw.brush import Brush
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import blit_items
from bamf.render.view import View
from bamf.render.world.world_layer import WorldLayer

# These lengths are in tiles.
_EDGE_WIDTH = 0.07
_SHADOW = 0.3, 0.42
# Each paler layer of smoke strays further from the middle of its cell, and is smaller.
_BILLOW_DRIFT, _BILLOW_SHRINK = 0.4, 0.8
_SHADOW_OPACITY, _SHADOW_GLOW = 0.34, (5, 5, 6)  # The glow keeps a shadow from being black.
_PANE_OPACITY, _SILVER_OPACITY = 0.22, 0.4
# The sky of a closed yard, before it is graded.
_SKY = 230, 230, 230


class RememberedRooms:
    """Paints what is left of a level's scenery in the thief's memory."""

    def __init__(self, level: Level, world: WorldLayer, palette: CoverPalette) -> None:
        self._world, self._palette = world, palette
        self._outline = world.scenery.exterior.outline
        self._glass, self._smoke = mask_of(level.glass), mask_of(level.terrain["smoke"])
        walls, screens, doors = find_barriers(level)
        # Whatever is painted behind a door or boards belongs to the room beyond, and so is left out.
        walls = walls | doors | screens & ~mask_of(level.solid)
        self._hatching = find_drawing(level.theme, "facade/hatching")
        self.cutaway = Cutaway(world.scenery.exterior, walls)

    def paint(self, area: PaintArea) -> None:
        seen_around = window_of(self.cutaway.seen, area, margin=1)
        seen = seen_around[1:-1, 1:-1]
        fog = window_of(self.cutaway.fog, area, FOG_REACH)
        if not (seen_around.any() or fog.any()):
            return
        outline, is_open = window_of(self._outline, area), window_of(self.cutaway.is_open, area, margin=1)
        walls = is_open & window_of(self.cutaway.walls, area, margin=1)
        shown = is_open[1:-1, 1:-1] | seen & window_of(self._glass, area) & ~outline
        if shown.any():
            self._paint_rooms(area, is_open, walls, shown)
        if fog.any():
            paint_fog(area, fog, outline, self._palette.fog)
        if walls.any():
            self._paint_walls(area, walls, is_open & ~walls)
        self._paint_optics(area, shown & seen, is_open & ~walls)
        if area.scale >= DETAIL_SCALE / 2:
            self._paint_materials(area, seen & window_of(self._world.tiled_cells, area) & ~window_of(self._smoke, area))
            self._paint_billows(area, seen_around & window_of(self._smoke, area, margin=1))

    def _paint_rooms(self, area: PaintArea, is_open: Mask, walls: Mask, shown: Mask) -> None:
        for run in runs_in(is_open[1:-1, 1:-1], area):
            area.surface.fill(_SKY, pixels_of(area, run).clip(area.surface.get_rect()))
        self._world.paint_scenery(area)
        apply_grade(self._palette.rooms, area.surface)
        if area.scale >= DETAIL_SCALE / 2:
            _paint_shadow(area, walls)
            self._paint_panes(area, is_open & ~walls & window_of(self._glass, area, margin=1))
        cut_to(area, shown)

    def _paint_walls(self, area: PaintArea, walls: Mask, air: Mask) -> None:
        """Paint the walls in section, with a pale edge on each side that has been seen to face a room."""
        bounds = area.surface.get_rect()
        for run in runs_in(walls[1:-1, 1:-1], area):
            area.surface.fill(self._palette.section, pixels_of(area, run).clip(bounds))
            if area.scale >= DETAIL_SCALE / 2:
                fill_pattern(area, self._hatching, run)
        for color, beyond in ((self._palette.fog[0], ~walls & ~air), (self._palette.edge, air)):
            width = max(round(_EDGE_WIDTH * area.scale), 1)
            for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                for run in runs_in((walls & shifted(beyond, across, down))[1:-1, 1:-1], area):
                    box = pixels_of(area, run)
                    side = box.clip(box.move(across * (box.w - width), down * (box.h - width)))
                    area.surface.fill(color, side.clip(bounds))

    def _paint_optics(self, area: PaintArea, shown: Mask, air: Mask) -> None:
        """Paint a hint of each pane's colour, and the faces of mirrors that have been seen to face a room."""
        optics = self._world.scenery.optics
        layers = [(optics.panes, shown, _PANE_OPACITY)]
        for faces, step in zip(optics.faces, SIDES, strict=True):
            layers.append((faces, shown & shifted(air, *step)[1:-1, 1:-1], _SILVER_OPACITY))
        for stacks, cells, opacity in layers:
            if stacks.within(area.columns(), area.rows()):
                layer = blank_like(area)
                stacks.paint(layer)
                cut_to(layer, cells)
                layer.surface.set_alpha(round(255 * opacity))
                paste(layer, area)

    def _paint_materials(self, area: PaintArea, cells: Mask) -> None:
        if cells.any():
            layer = blank_like(area)
            self._world.paint_materials(layer)
            apply_grade(self._palette.things, layer.surface)
            for run in runs_in(cells, area):
                part = pixels_of(area, run).clip(area.surface.get_rect())
                area.surface.blit(layer.surface, part, part)

    def _paint_billows(self, area: PaintArea, smoke: Mask) -> None:
        """Paint billows over those cells, which include one more on every side of the area."""
        if not smoke.any():
            return
        cells = np.add(np.argwhere(smoke)[:, ::-1], (area.columns(margin=1).start, area.rows(margin=1).start))
        billows = DrawList(area.surface.size)
        brush = Brush(billows, View(area.left, area.top, billows.size, area.scale))
        for layer, color in enumerate(self._palette.smoke):
            chances = np.array([_billow_chances(column, row, layer) for column, row in cells.tolist()])
            centres = cells + 0.5 + layer * _BILLOW_DRIFT * (chances[:, :2] - 0.5)
            brush.discs(color, centres, (0.6 + 0.3 * chances[:, 2]) * _BILLOW_SHRINK**layer, 0.45 if layer else 1)
        blit_items(area.surface, billows.items)

    def _paint_panes(self, area: PaintArea, glass: Mask) -> None:
        """Paint a pale frame round each run of glass, which has no colour left to be told by."""
        bounds, width = area.surface.get_rect(), math.ceil(_EDGE_WIDTH * area.scale)
        for run in runs_in(glass, area, margin=1):
            x, y, w, h = pixels_of(area, run).move(-(width // 2), -(width // 2))
            for side in ((x, y, w, width), (x, y + h, w + width, width), (x, y, width, h), (x + w, y, width, h)):
                area.surface.fill(self._palette.things.lightest, pygame.Rect(side).clip(bounds))


@lru_cache(maxsize=4096)
def _billow_chances(column: int, row: int, layer: int) -> tuple[float, float, float]:
    """Return the numbers that decide a billow's x, y and size."""
    return chance(column, row, layer, 0), chance(column, row, layer, 1), chance(column, row, layer)


def _paint_shadow(area: PaintArea, walls: Mask) -> None:
    """Paint the shadow that the cut casts on the back wall. The walls include one more cell on every side."""
    right, down = _SHADOW
    for left, top, end, bottom in runs_in(walls, area, margin=1):
        bounds = left + right, top + down, end + right, bottom + down
        shade(area, bounds, _SHADOW_OPACITY)
        if part := pixels_of(area, bounds).clip(area.surface.get_rect()):
            area.surface.fill(_SHADOW_GLOW, part, pygame.BLEND_RGB_ADD)
