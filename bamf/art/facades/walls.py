"""This module paints the wall of a wing: masonry, then storeys of bays, then whatever stands in front of those."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bamf.art.facades.styles import FACADE_STYLES, WallStyle, chance, pick
from bamf.art.facades.wing import Wing
from bamf.art.layout.wings import WIDEST_CHIMNEY
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import fill_band, fill_column, fill_pattern, pixels_of, shade
from bamf.art.vector import load_drawing

# These lengths are in tiles.
_WIDEST_FRONT = 36
_GROUND_FLOOR = 6.0
_LOWEST_GARRET = 2.1
_LOWEST_ROOM = 4.2
_CORNER = 0.6
_NARROWEST_WITH_TRIM = 5
_TALLEST_IVY = 9
_REACH = 3  # of any drawing beyond its own bay

_FEATURE_EVERY = 3  # storeys
_STAIN_CHANCE = 0.2


class _Storey(NamedTuple):
    """One storey of a front. They are counted from 0 at the bottom."""

    number: int
    top: float
    floor: float

    @property
    def is_garret(self) -> bool:
        return self.floor - self.top < _LOWEST_ROOM


def paint_wall(area: PaintArea, wing: Wing) -> None:
    """Paint the wing below its eaves. A long wall is divided into fronts, like a terrace, each in its own style."""
    columns = area.columns()
    under_eaves = np.flatnonzero(wing.cells(wing.eaves + 2, wing.eaves + 3).any(axis=0)) + wing.left
    left, right = (int(under_eaves[0]), int(under_eaves[-1]) + 1) if len(under_eaves) else (wing.left, wing.right)
    count = 1 if wing.look else math.ceil((right - left) / _WIDEST_FRONT)
    is_symmetrical = FACADE_STYLES[wing.theme].is_symmetrical
    count |= is_symmetrical
    edges = [left + round((right - left) * index / count) for index in range(count + 1)]
    for index, (start, stop) in enumerate(pairwise(edges)):
        # The eaves may reach beyond the wall.
        outer = wing.left if index == 0 else start, wing.right if index == count - 1 else stop
        if outer[0] < columns.stop and outer[1] > columns.start:
            area.surface.set_clip(pixels_of(area, (outer[0], area.rows().start, outer[1], area.rows().stop)))
            style = wing.style_of(min(index, count - 1 - index) if is_symmetrical else index)
            _Front(area, wing, style, start, stop).paint()
    area.surface.set_clip(None)


class _Front:
    """A stretch of a wing's wall that is all in one style."""

    def __init__(self, area: PaintArea, wing: Wing, style: WallStyle, left: int, right: int) -> None:
        self._area, self._wing, self._left, self._right = area, wing, left, right
        self._style = style
        cornice = load_drawing(wing.drawing(self._style.cornice)).box
        self._cornice_y = wing.eaves - cornice.y
        self._top = wing.eaves + cornice.h * 0.7
        self._has_street = wing.is_on_the_ground and bool(self._style.street_level)

    def paint(self) -> None:
        area, wing, style = self._area, self._wing, self._style
        fill_pattern(area, wing.drawing(style.masonry), (wing.left, wing.top - 1, wing.right, wing.bottom + 1))
        rows = area.rows(margin=1)
        storeys = [each for each in self._storeys() if each.top < rows.stop and each.floor > rows.start]
        for storey in storeys:
            if self._is_street(storey) and style.base and storey.top > self._top:
                fill_pattern(area, wing.drawing(style.base), (wing.left, storey.top, wing.right, wing.bottom))
        if self._has_street:
            fill_band(area, wing.drawing("plinth"), wing.left, wing.right, wing.bottom)
        for storey in storeys:
            for left, right in self._stretches(storey):
                self._paint_storey(storey, left, right)
        for storey in storeys:
            if storey.number:
                fill_band(area, wing.drawing(style.course), wing.left, wing.right, storey.floor)
        self._paint_pipe_and_ivy()
        fill_band(area, wing.drawing(style.cornice), wing.left, wing.right, self._cornice_y)

    def _storeys(self) -> list[_Storey]:
        """Stack the storeys from the bottom. What is left over makes a garret, or else is shared among them."""
        room = self._wing.bottom - self._top
        heights = [min(_GROUND_FLOOR, room)] if self._has_street else []
        count, spare = divmod(max(room - sum(heights), 0), self._style.storey)
        heights += [self._style.storey] * int(count)
        if spare >= _LOWEST_GARRET or not heights:
            heights.append(spare)
        else:
            heights = [height + spare / len(heights) for height in heights]
        floors = (self._wing.bottom - np.cumsum([0, *heights])).tolist()
        return [_Storey(number, top, floor) for number, (floor, top) in enumerate(pairwise(floors))]

    def _is_street(self, storey: _Storey) -> bool:
        return self._has_street and storey.number == 0

    def _stretches(self, storey: _Storey) -> Iterator[tuple[int, int]]:
        """Yield the ends of each stretch of the front in which the storey is whole."""
        wing = self._wing
        cells = wing.cells(storey.top + 0.5, storey.floor - 0.9)
        is_whole = cells[:, self._left - wing.left : self._right - wing.left].all(axis=0)
        ends = (np.flatnonzero(np.diff(is_whole, prepend=False, append=False)) + self._left).tolist()
        return zip(ends[::2], ends[1::2], strict=True)

    def _bays(self, left: int, right: int) -> list[float]:
        """Return the edges of the bays in a stretch."""
        inner = right - left - 2 * _CORNER
        count = max(int(inner / self._style.bay + 0.15), 1)
        return [left + _CORNER + inner * index / count for index in range(count + 1)]

    def _paint_storey(self, storey: _Storey, left: int, right: int) -> None:
        area, wing, style = self._area, self._wing, self._style
        if right - left <= WIDEST_CHIMNEY:
            return
        edges, columns = self._bays(left, right), area.columns(margin=_REACH)
        for index, (start, stop) in enumerate(pairwise(edges)):
            if start < columns.stop and stop > columns.start:
                self._paint_bay(storey, (start + stop) / 2, index, len(edges) - 1)
        if right - left < _NARROWEST_WITH_TRIM:
            return
        if style.pier and not (style.base and self._is_street(storey)):
            for x in edges:
                if columns.start < x < columns.stop:
                    top = wing.eaves if storey.top < self._top + 0.01 else storey.top
                    fill_column(area, wing.drawing(style.pier), x, top, storey.floor)
                    if style.capital and not storey.is_garret:
                        wing.stamp(area, style.capital, x, storey.top + 0.25)
        if style.has_quoins:
            fill_column(area, wing.drawing("quoins"), left, max(storey.top - 1, wing.eaves), storey.floor)
            fill_column(area, wing.drawing("quoins-right"), right, max(storey.top - 1, wing.eaves), storey.floor)

    def _paint_bay(self, storey: _Storey, x: float, index: int, count: int) -> None:
        area, wing, style = self._area, self._wing, self._style
        if style.stains and chance(x, storey.floor, 1) < _STAIN_CHANCE:
            wing.stamp(area, pick(style.stains, x, storey.floor, 2), x + 1.5, storey.floor - 0.4)
        for name in self._choices(storey, x, index, count):
            if not name:
                return
            box = load_drawing(wing.drawing(name)).box
            if name == style.door or name.startswith("shop"):
                y = storey.floor
            elif name == style.garret:
                y = (storey.top + storey.floor - box.y) / 2
            else:
                y = storey.floor - style.sill - (0.4 if self._is_street(storey) else 0)
            if y + box.y >= storey.top - 0.2 and wing.fits(name, x, y):
                wing.stamp(area, name, x, y)
                return

    def _choices(self, storey: _Storey, x: float, index: int, count: int) -> Iterator[str]:
        """Yield what a bay might hold, best first. An empty name leaves it bare."""
        style, from_an_end = self._style, min(index, count - 1 - index)
        if self._is_street(storey):
            if index == count // 2 and style.door:
                yield style.door
            yield self._at_street_level(index)
        else:
            # Features are placed by their distance from the ends, so that a front is symmetrical.
            is_due = (storey.number + self._left) % _FEATURE_EVERY == 0
            twin = 2 * index > count and not FACADE_STYLES[self._wing.theme].is_symmetrical
            is_middle = 2 * index + 1 == count
            if style.features and is_due and (is_middle or (count % 2 == 0 and count > 4 and from_an_end == 1)):
                yield style.features[(storey.number // _FEATURE_EVERY + self._left + twin) % len(style.features)]
            windows = style.storeys[(storey.number - self._has_street) % len(style.storeys)]
            yield pick(windows, x, storey.floor)
        yield style.garret
        yield "slit"

    def _at_street_level(self, bay: int) -> str:
        choices = self._style.street_level
        return choices[(bay + self._left) % len(choices)] if choices else ""

    def _is_by_a_door(self, edge: int, count: int) -> bool:
        """Return whether an edge between some bays has the front door or a shop beside it."""
        bays = [bay for bay in (edge - 1, edge) if 0 <= bay < count]
        return any(bay == count // 2 or self._at_street_level(bay).startswith("shop") for bay in bays)

    def _paint_pipe_and_ivy(self) -> None:
        area, wing, style = self._area, self._wing, self._style
        if self._right - self._left < _NARROWEST_WITH_TRIM or wing.bottom - self._top < _LOWEST_ROOM:
            return
        edges = self._bays(self._left, self._right)
        if style.has_pipes and len(edges) > 3:
            x = pick((edges[1], edges[-2]), self._left, wing.eaves) + (0.52 if style.pier else 0)
            fill_column(area, wing.drawing("pipe"), x, self._top, wing.bottom)
            wing.stamp(area, "hopper", x, self._top + 0.1)
        shade(area, (self._left, wing.eaves, self._left + 0.06, wing.bottom), 0.5)
        if wing.is_on_the_ground and area.rows().stop > wing.bottom - _TALLEST_IVY:
            for index, x in enumerate(edges):
                name = pick(("ivy", "ivy-tall"), x, 4)
                x += (index == 0) * 1.6 - (index == len(edges) - 1) * 1.6
                if (
                    not self._is_by_a_door(index, len(edges) - 1)
                    and chance(x, wing.bottom, 3) < style.ivy
                    and wing.fits(name, x, wing.bottom)
                ):
                    wing.stamp(area, name, x, wing.bottom)
