"""A stepped roof is given a straight slope, which is drawn behind the steps so that nobody takes it for a floor."""

import numpy as np

from bamf.art.layout.building import BuildingLayout
from bamf.art.layout.slopes import Wedge, Wedges, find_steps, in_flights, pixels_around, slope_lines, triangles
from bamf.art.layout.wings import Wings
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import blank_like, cut_to, draw_markup, fill_pattern, paste, shade, whole
from bamf.art.scenery.themes import find_drawing


class RoofSlopes:
    """The slopes over a level's stepped roofs, and under its stepped ceilings and arches."""

    def __init__(self, theme_name: str, layout: BuildingLayout, wings: Wings) -> None:
        self._roof = find_drawing(theme_name, "tiles/roof")
        self._slopes = Wedges(wings.slopes)
        # A canopy of glass or mesh is no part of the outline, and has nothing behind it.
        ceilings = (layout.solid | layout.doors) & layout.exterior.outline
        self._soffits = Wedges(in_flights(find_steps(ceilings, down=1)))

    def paint(self, area: PaintArea) -> None:
        if slopes := self._slopes.near(area):
            self._paint_slopes(area, slopes)
        if soffits := self._soffits.near(area):
            shadow = f'<path d="{triangles(area, soffits)}" fill="#2a2030" opacity="0.72"/>'
            draw_markup(area, shadow + slope_lines(area, soffits, "#6c6068", 0.12, -0.06), pixels_around(area, soffits))

    def _paint_slopes(self, area: PaintArea, slopes: list[Wedge]) -> None:
        part = pixels_around(area, slopes)
        if not part:
            return
        layer = blank_like(area, part)
        fill_pattern(layer, self._roof, whole(layer))
        shade(layer, whole(layer), 0.24)
        draw_markup(layer, slope_lines(layer, slopes, "#2a2030", 0.34) + slope_lines(layer, slopes, "#807888", 0.2))
        no_cells = np.zeros((0, 0), np.bool_)
        cut_to(layer, no_cells, triangles(layer, slopes))
        paste(layer, area)
