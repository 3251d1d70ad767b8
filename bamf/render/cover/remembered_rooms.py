"""This module paints the rooms that have been seen, drained of colour, in the holes that are cut in the facades."""

import numpy as np
import pygame

from bamf.art.facades.palette import CoverPalette
from bamf.art.facades.styles import chance
from bamf.art.layout.exterior import find_barriers
from bamf.art.layout.slopes import triangles
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import (
    blank_like,
    cut_to,
    draw_markup,
    fill_pattern,
    paste,
    pixels_of,
    runs_in,
    stencil_of,
    window_of,
)
from bamf.art.scenery.themes import find_drawing
from bamf.art.scenery.tiling import DETAIL_SCALE
from bamf.geometry.masks import Mask, mask_of
from bamf.level import Level
from bamf.render.cover.cutaway import Cutaway
from bamf.render.world.world_layer import WorldLayer

# These lengths are in tiles.
_EDGE_WIDTH, _INK_WIDTH = 0.07, 0.05
_SHADOW = 0.3, 0.42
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
        self._walls = walls | doors | screens & ~mask_of(level.solid)
        self._hatching = find_drawing(level.theme, "facade/hatching")
        self.cutaway = Cutaway(self._outline, self._walls)

    def paint(self, area: PaintArea) -> None:
        seen_around = window_of(self.cutaway.seen, area, margin=1)
        seen = seen_around[1:-1, 1:-1]
        if not seen_around.any():
            return
        free_glass = window_of(self._glass, area) & ~window_of(self._outline, area)
        shown = window_of(self.cutaway.is_open, area) | seen & free_glass
        if shown.any():
            self._paint_rooms(area, shown)
        materials = seen & window_of(self._world.tiled_cells, area) & ~window_of(self._smoke, area)
        if materials.any() and area.scale >= DETAIL_SCALE / 2:
            layer = blank_like(area)
            self._world.paint_materials(layer)
            self._palette.things.apply(layer.surface)
            cut_to(layer, stencil_of(layer, materials))
            paste(layer, area)
        if area.scale >= DETAIL_SCALE / 2:
            draw_markup(area, self._puffs(area, seen_around & window_of(self._smoke, area, margin=1)))

    def _paint_rooms(self, area: PaintArea, shown: Mask) -> None:
        is_open = window_of(self.cutaway.is_open, area, margin=1)
        walls = is_open & window_of(self._walls, area, margin=1)
        wedges = triangles(area, self.cutaway.wedges.near(area))
        wall_path = _cells_path(area, walls)
        facade_path = _cells_path(area, window_of(self._outline, area, margin=1) & ~is_open) + wedges

        for run in runs_in(is_open[1:-1, 1:-1], area):
            area.surface.fill(_SKY, pixels_of(area, run).clip(area.surface.get_rect()))
        self._world.scenery.paint_foreground(area)
        self._palette.rooms.apply(area.surface)
        panes = self._panes(area, is_open & window_of(self._glass, area, margin=1))
        draw_markup(area, _shadow(area, wall_path + facade_path) + panes + self._edge(area, wall_path))
        for run in runs_in(walls[1:-1, 1:-1], area):
            area.surface.fill(self._palette.section, pixels_of(area, run).clip(area.surface.get_rect()))
            fill_pattern(area, self._hatching, run)
        draw_markup(area, self._edge(area, facade_path))
        if wedges or not shown.all():
            hole = stencil_of(area, ~shown, wedges).surface
            hole.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
            area.surface.blit(hole, special_flags=pygame.BLEND_RGBA_SUB)

    def _puffs(self, area: PaintArea, smoke: Mask) -> str:
        """Return markup for a cloud over those cells, which include one more on every side of the area."""
        first = area.rows(margin=1).start, area.columns(margin=1).start
        discs = [
            (area.x(column + 0.5), area.y(row + 0.5), (0.62 + 0.24 * chance(column, row)) * area.scale)
            for row, column in np.add(np.argwhere(smoke), first).tolist()
        ]
        return "".join(
            f'<circle cx="{x}" cy="{y}" r="{radius + grow * area.scale:f}" fill="rgb{color}"/>'
            for color, grow in ((self._palette.edge, _INK_WIDTH), (self._palette.section, 0))
            for x, y, radius in discs
        )

    def _panes(self, area: PaintArea, glass: Mask) -> str:
        """Return markup for a pale frame round each run of glass, which has no colour left to be told by."""
        path, color = _cells_path(area, glass), self._palette.things.lightest
        width = _EDGE_WIDTH * area.scale
        return path and f'<path d="{path}" fill="none" stroke="rgb{color}" stroke-width="{width:f}"/>'

    def _edge(self, area: PaintArea, path: str) -> str:
        """Return markup for a pale edge with a dark line outside it. The half inside the path is hidden later."""
        strokes = (self._palette.facade.darkest, _EDGE_WIDTH + _INK_WIDTH), (self._palette.edge, _EDGE_WIDTH)
        return path and "".join(
            f'<path d="{path}" fill="none" stroke="rgb{color}" stroke-width="{2 * width * area.scale:f}" '
            'stroke-miterlimit="1.5"/>'
            for color, width in strokes
        )


def _cells_path(area: PaintArea, cells: Mask) -> str:
    """Return an SVG path round each run of cells. They include one more cell on every side of the area."""
    return "".join(
        f"M{area.x(left)} {area.y(top)}H{area.x(right)}V{area.y(bottom)}H{area.x(left)}Z"
        for left, top, right, bottom in runs_in(cells, area, margin=1)
    )


def _shadow(area: PaintArea, path: str) -> str:
    """Return markup for the shadow that the cut casts on the back wall."""
    right, down = (round(offset * area.scale) for offset in _SHADOW)
    return path and f'<path d="{path}" transform="translate({right} {down})" fill="#0e0f12" opacity="0.34"/>'
