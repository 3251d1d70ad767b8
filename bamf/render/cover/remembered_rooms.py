"""This module paints the rooms that have been seen, drained of colour, in the holes that are cut in the facades."""

import math

import numpy as np
import pygame

from bamf.art.facades.palette import CoverPalette
from bamf.art.facades.styles import chance
from bamf.art.layout.exterior import find_barriers
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import (
    blank_like,
    cut_to,
    draw_markup,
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
            draw_markup(area, self._puffs(area, seen_around & window_of(self._smoke, area, margin=1)))

    def _paint_rooms(self, area: PaintArea, is_open: Mask, walls: Mask, shown: Mask) -> None:
        for run in runs_in(is_open[1:-1, 1:-1], area):
            area.surface.fill(_SKY, pixels_of(area, run).clip(area.surface.get_rect()))
        self._world.scenery.paint_foreground(area)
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
            cut_to(layer, cells)
            paste(layer, area)

    def _puffs(self, area: PaintArea, smoke: Mask) -> str:
        """Return markup for billows over those cells, which include one more on every side of the area."""
        first = area.rows(margin=1).start, area.columns(margin=1).start
        cells = np.add(np.argwhere(smoke), first).tolist()
        markup = ""
        for layer, color in enumerate(self._palette.smoke):
            for row, column in cells:
                x, y = (0.5 + layer * _BILLOW_DRIFT * (chance(column, row, layer, axis) - 0.5) for axis in (0, 1))
                radius = (0.6 + 0.3 * chance(column, row, layer)) * _BILLOW_SHRINK**layer * area.scale
                place = f'cx="{area.x(column + x)}" cy="{area.y(row + y)}"'
                markup += f'<circle {place} r="{radius:f}" fill="rgb{color}" opacity="{0.45 if layer else 1}"/>'
        return markup

    def _paint_panes(self, area: PaintArea, glass: Mask) -> None:
        """Paint a pale frame round each run of glass, which has no colour left to be told by."""
        bounds, width = area.surface.get_rect(), math.ceil(_EDGE_WIDTH * area.scale)
        for run in runs_in(glass, area, margin=1):
            x, y, w, h = pixels_of(area, run).move(-(width // 2), -(width // 2))
            for side in ((x, y, w, width), (x, y + h, w + width, width), (x, y, width, h), (x + w, y, width, h)):
                area.surface.fill(self._palette.things.lightest, pygame.Rect(side).clip(bounds))


def _paint_shadow(area: PaintArea, walls: Mask) -> None:
    """Paint the shadow that the cut casts on the back wall. The walls include one more cell on every side."""
    right, down = _SHADOW
    for left, top, end, bottom in runs_in(walls, area, margin=1):
        bounds = left + right, top + down, end + right, bottom + down
        shade(area, bounds, _SHADOW_OPACITY)
        if part := pixels_of(area, bounds).clip(area.surface.get_rect()):
            area.surface.fill(_SHADOW_GLOW, part, pygame.BLEND_RGB_ADD)
