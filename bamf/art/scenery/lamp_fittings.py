"""Every lamp gets a fitting to shine from, and a support for it: a cord, a post or a bracket."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.layout.building import BuildingLayout
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.themes import find_drawing
from bamf.art.vector import Tint, load_drawing, rasterise
from bamf.geometry import Cell
from bamf.geometry.masks import Mask
from bamf.lighting import Lamp

# These lengths count the cells between a lamp and its support.
_SHORT_CORD = 4
_LONG_CORD = 9
_SHORT_POST = 6
_SPOT_STAND = 2
_LONGEST_ARM = 1  # any longer would pass for a ledge
_FARTHEST_SUPPORT = 24

_WIDEST_BARREL = 90  # degrees; a wider spot gets a dish
_ARM_DROP = 0.36  # how far below a sconce's bulb its arm is drawn
_PLATFORM_DEPTH = 0.25
_PLAIN_STYLES = ("works", "store", "cells", "cellar", "bare")  # get no chandeliers

# A part is a drawing, and how many tiles it is to the right of the bulb and below it.
_Part = tuple[str, float, float]


class _PlacedPart(NamedTuple):
    """One drawing of a fitting, at a point of the map in tiles."""

    name: str
    x: float
    y: float
    tint: Tint
    direction: float = 0.0


class LampFittings:
    """The fittings of all the lamps in a level."""

    def __init__(self, theme_name: str, layout: BuildingLayout, lamps: list[Lamp]) -> None:
        supports = layout.solid | layout.platforms
        self._parts = [part for lamp in lamps for part in _placed_parts(theme_name, lamp, layout, supports)]
        self._xs = np.array([part.x for part in self._parts])
        self._ys = np.array([part.y for part in self._parts])

    def cells(self) -> list[Cell]:
        """Return the cells that the fittings occupy."""
        return [Cell(math.floor(part.x), math.floor(part.y)) for part in self._parts]

    def paint(self, area: PaintArea) -> None:
        columns, rows = area.columns(margin=2), area.rows(margin=2)
        xs, ys = self._xs, self._ys
        near = (xs >= columns.start) & (xs < columns.stop) & (ys >= rows.start) & (ys < rows.stop)
        for index in np.flatnonzero(near).tolist():
            name, x, y, tint, direction = self._parts[index]
            if direction:
                picture = _rotated(name, area.scale, tint, direction)
                area.surface.blit(picture, picture.get_rect(center=(area.x(x), area.y(y))))
            else:
                area.stamp(name, x, y, tint)


@cached_picture
def _rotated(name: str, scale: float, tint: Tint, direction: float) -> pygame.Surface:
    """Rasterise a drawing that points down, rotated about its origin, which becomes the picture's centre."""
    markup, (x, y, width, height) = load_drawing(name)
    reach = math.ceil(math.hypot(max(-x, x + width), max(-y, y + height)) * scale)
    pixels = pygame.Rect(-reach, -reach, 2 * reach, 2 * reach)
    return rasterise(f'<g transform="rotate({-direction:f})">{tint.apply(markup)}</g>', pixels, scale, scale)


def _placed_parts(theme_name: str, lamp: Lamp, layout: BuildingLayout, supports: Mask) -> Iterator[_PlacedPart]:
    """Yield the drawings of a lamp's fitting, with the bulb last."""
    spot = lamp.cone < 360
    bulb, parts = (_spot_fitting if spot else _point_fitting)(lamp, layout, supports)
    for name, right, down in parts:
        yield _PlacedPart(find_drawing(theme_name, f"lamps/{name}"), lamp.x + right, lamp.y + down, Tint())
    red, green, blue = (round(255 * channel / (max(lamp.color) or 1)) for channel in lamp.color)
    tint = Tint((red, green, blue))
    yield _PlacedPart(find_drawing(theme_name, f"lamps/{bulb}"), lamp.x, lamp.y, tint, lamp.direction if spot else 0)


def _point_fitting(lamp: Lamp, layout: BuildingLayout, supports: Mask) -> tuple[str, list[_Part]]:
    """Choose the drawing and the support for a lamp that shines all round."""
    column, row = math.floor(lamp.x), math.floor(lamp.y)
    above, below = _gap(supports[:row, column][::-1]), _gap(supports[row + 1 :, column])
    if layout.indoors[row, column]:
        # A lamp far from the ceiling and near the floor is better on the wall.
        if above > _SHORT_CORD and (above > _LONG_CORD or below < _SHORT_CORD):
            return "sconce", []
        roomy = layout.halls[row, max(column - 1, 0) : column + 2].all() and not _is_plain_room(layout, column, row)
        grand = roomy and above > 0 and layout.solid[row - above - 1, column]
        return "chandelier" if grand else "pendant", _cord(above, layout.solid[:row, column])
    if above > _SHORT_CORD and below > _SHORT_POST and (arm := _arm(layout.solid[row], column, 0)):
        return "sconce", arm
    if above <= _SHORT_CORD or below > max(above, _SHORT_POST):
        return "pendant", _cord(above, layout.solid[:row, column])
    return ("lantern", _post(below)) if below < _FARTHEST_SUPPORT else ("sconce", [])


def _is_plain_room(layout: BuildingLayout, column: int, row: int) -> bool:
    mark = layout.marks.get(layout.rooms[row, column])
    return mark.style in _PLAIN_STYLES if mark else bool(layout.cellars[row, column])


def _spot_fitting(lamp: Lamp, layout: BuildingLayout, supports: Mask) -> tuple[str, list[_Part]]:
    """Choose the drawing and the support for a spotlight."""
    column, row = math.floor(lamp.x), math.floor(lamp.y)
    above, below = _gap(supports[:row, column][::-1]), _gap(supports[row + 1 :, column])
    head = "spot" if lamp.cone <= _WIDEST_BARREL else "flood"
    if min(above, below) > _SPOT_STAND and (arm := _arm(layout.solid[row], column, -_ARM_DROP)):
        return head, arm
    # Indoors there is always the back wall to fall back on.
    if layout.indoors[row, column]:
        longest_cord, tallest_post = _SHORT_CORD, _SPOT_STAND
    else:
        longest_cord = tallest_post = _FARTHEST_SUPPORT - 1
    if above <= longest_cord and (above <= max(below, _SPOT_STAND) or below > tallest_post):
        return head, [("stem-up", 0, 0), *_cord(above, layout.solid[:row, column])]
    if below <= tallest_post:
        return head, [("stem-down", 0, 0), *_post(below)]
    return head, [("boss", 0, 0)]


def _cord(length: int, solid_above: Mask) -> list[_Part]:
    links: list[_Part] = [("cord", 0, -step) for step in range(1, length + 1)]
    if solid_above[-length - 1]:
        return [*links, ("rose", 0, -length)]
    # A platform fills only the top of its cell.
    top = -length - 1 + _PLATFORM_DEPTH
    return [*links, ("cord", 0, top), ("rose", 0, top)]


def _post(length: int) -> list[_Part]:
    return [*(("post", 0, step) for step in range(1, length + 1)), ("plinth", 0, length)]


def _arm(solid: Mask, column: int, down: float) -> list[_Part]:
    """Return a bracket along the lamp's row to a wall, or no parts if no wall is near."""
    for side, name, cells in ((-1, "bracket-left", solid[:column][::-1]), (1, "bracket-right", solid[column + 1 :])):
        if (gap := _gap(cells)) <= _LONGEST_ARM:
            return [*(("arm", side * (step - 0.5), down) for step in range(1, gap + 1)), (name, side * gap, down)]
    return []


def _gap(solid: Mask) -> int:
    """Count the empty cells before the first solid one, up to `_FARTHEST_SUPPORT`."""
    near = solid[:_FARTHEST_SUPPORT].tolist()
    return near.index(True) if True in near else _FARTHEST_SUPPORT
