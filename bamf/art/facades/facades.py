"""`Facades` paints a level from outside. It is given only the exterior, so it cannot give a room away."""

import numpy as np

from bamf.art.facades.ground import earth_in, paint_ground
from bamf.art.facades.roofs import paint_roof
from bamf.art.facades.walls import paint_wall
from bamf.art.facades.wing import Wing, WingTable
from bamf.art.layout.exterior import Exterior
from bamf.art.layout.slopes import Wedge, Wedges, find_steps, in_flights, pixels_around, slope_lines, triangles
from bamf.art.layout.wings import Wings
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import (
    blank_like,
    cut_to,
    draw_markup,
    fill_band,
    fill_pattern,
    paste,
    pixels_of,
    runs_in,
    shade,
    whole,
    window_of,
)
from bamf.art.scenery.decals import Decals
from bamf.art.scenery.themes import find_drawing
from bamf.geometry.masks import Mask, runs_holding
from bamf.level.dressing import Dressing

# Below this many pixels a tile, the buildings and the ground are each one flat colour.
_DETAIL_SCALE = 5.0
_FLAT_BUILDING, _FLAT_EARTH = (120, 116, 112), (80, 68, 60)
_INK, _VERGE = "#14161c", "#b8b4a8"
_INK_WIDTH = 0.07  # tiles


class Facades:
    """The outside of a level's buildings and its ground, in their own colours."""

    def __init__(self, theme: str, exterior: Exterior, wings: Wings, dressing: Dressing, decals: Decals) -> None:
        self._theme, self._exterior, self._labels, self._decals = theme, exterior, wings.labels, decals
        self._built = wings.labels > 0
        self._wings = WingTable(theme, exterior, wings, dressing, decals)
        self._iron = _ironwork(self._built, exterior.blocks["iron"])
        self._slopes = Wedges(wings.slopes)
        self._soffits = Wedges(in_flights(find_steps(self._built, down=1)))

    def paint(self, area: PaintArea) -> None:
        """Paint a clear area, and leave the open air clear but for the decals that stand in it."""
        earth = earth_in(self._exterior.earth, area)
        if area.scale < _DETAIL_SCALE:
            for color, cells in ((_FLAT_EARTH, earth), (_FLAT_BUILDING, window_of(self._built, area))):
                for run in runs_in(cells, area):
                    area.surface.fill(color, pixels_of(area, run).clip(area.surface.get_rect()))
            return
        if earth.any():
            paint_ground(area, self._theme, self._exterior.earth, self._built)
            cut_to(area, earth)
        slopes, soffits = self._slopes.near(area), self._soffits.near(area)
        wedges: dict[int, list[Wedge]] = {}
        for wedge in (*slopes, *soffits):
            wedges.setdefault(int(self._labels[_leans_on(wedge)]), []).append(wedge)
        for label in sorted({*np.unique(window_of(self._labels, area)).tolist(), *wedges} - {0}):
            self._paint_wing(area, self._wings[label], wedges.get(label, []))
        self._paint_edges(area, slopes, soffits)
        self._decals.paint(area)

    def _paint_wing(self, area: PaintArea, wing: Wing, wedges: list[Wedge]) -> None:
        corners = [wing.left, wing.right, *(wedge.x + wedge.across for wedge in wedges)]
        part = pixels_of(area, (min(corners), wing.top, max(corners), wing.bottom)).clip(area.surface.get_rect())
        if not part:
            return
        layer = blank_like(area, part)
        paint_wall(layer, wing)
        if wing.is_pitched:
            paint_roof(layer, wing)
        if wing.look != "iron":
            self._paint_ironwork(layer, wing, wedges)
        cells = window_of(self._labels, layer) == wing.label
        if not cells.all():
            cut_to(layer, cells, triangles(layer, wedges))
        paste(layer, area)

    def _paint_ironwork(self, area: PaintArea, wing: Wing, wedges: list[Wedge]) -> None:
        cells, wedges = window_of(self._iron, area), [wedge for wedge in wedges if self._iron[_leans_on(wedge)]]
        if wedges or cells.any():
            plates = blank_like(area)
            fill_pattern(plates, wing.drawing("iron"), whole(plates))
            cut_to(plates, cells, triangles(plates, wedges))
            paste(plates, area)

    def _paint_edges(self, area: PaintArea, slopes: list[Wedge], soffits: list[Wedge]) -> None:
        """Cap whatever can be stood on, and draw a line round the rest, so that the outline reads against any sky."""
        outline = window_of(self._exterior.outline, area, margin=1) | earth_in(self._exterior.earth, area, margin=1)
        if outline.all():
            return
        inside = outline[1:-1, 1:-1]
        bare: Mask = ~outline
        left, top = area.columns(margin=1).start, area.rows(margin=1).start
        for x, y, across, down in (*slopes, *soffits):
            rows = sorted(max(each - top, 0) for each in (y, y + down))
            columns = sorted(max(each - left, 0) for each in (x, x + across))
            bare[slice(*rows), slice(*columns)] = False
        for x0, y0, x1, _ in runs_in(window_of(self._built, area) & bare[:-2, 1:-1], area):
            fill_band(area, find_drawing(self._theme, "facade/coping"), x0, x1, y0)
        for x0, _, x1, y1 in runs_in(inside & bare[2:, 1:-1], area):
            shade(area, (x0, y1 - _INK_WIDTH, x1, y1), 0.75)
        for x0, y0, _, y1 in runs_in(inside & bare[1:-1, :-2], area):
            shade(area, (x0, y0, x0 + _INK_WIDTH, y1), 0.75)
        for _, y0, x1, y1 in runs_in(inside & bare[1:-1, 2:], area):
            shade(area, (x1 - _INK_WIDTH, y0, x1, y1), 0.75)
        verges = slope_lines(area, slopes, _INK, 0.36, 0.14) + slope_lines(area, slopes, _VERGE, 0.22, 0.11)
        ribs = slope_lines(area, soffits, _INK, 0.24) + slope_lines(area, soffits, "#8c8880", 0.12)
        draw_markup(area, verges + ribs, pixels_around(area, [*slopes, *soffits]))


def _leans_on(wedge: Wedge) -> tuple[int, int]:
    """Return the row and the column of the cell that a wedge leans on."""
    return wedge.y - (wedge.down < 0), wedge.x - (wedge.across > 0)


def _ironwork(built: Mask, faced: Mask) -> Mask:
    """Return the machines that stick out of a building: the cells whose row and column both end in iron."""
    return runs_holding(built, faced) & runs_holding(built.T, faced.T).T if faced.any() else faced
