"""Gives every lamp something to shine from, and something to hold that: a cord, a post or a bracket."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.building import Building
from bamf.art.scenery.themes import find_drawing
from bamf.art.vector import Tint, load_drawing, rasterise
from bamf.geometry import Cell
from bamf.geometry.masks import Mask
from bamf.lighting import Lamp

# In cells between the lamp and what holds it.
_SHORT_CORD = 4
_LONG_CORD = 9
_SHORT_POST = 6
_SPOT_STAND = 2
_LONGEST_ARM = 1  # any longer would pass for a ledge
_FARTHEST_SUPPORT = 24

_WIDEST_BARREL = 90  # degrees; a wider spot gets a dish
_ARM_DROP = 0.36  # how far below a sconce's bulb its arm is drawn
_PLATFORM_DEPTH = 0.25
_HUMBLE_STYLES = ("works", "store", "cells", "cellar", "bare")  # get no chandeliers

# A drawing, and how many tiles it is to the right of the bulb and below it.
_Part = tuple[str, float, float]


class _Piece(NamedTuple):
    name: str
    x: float
    y: float
    tint: Tint
    direction: float = 0.0


class LampFittings:
    def __init__(self, folder: str, plan: Building, lamps: list[Lamp]) -> None:
        holds = plan.solid | plan.platforms
        self._pieces = [piece for lamp in lamps for piece in _pieces(folder, lamp, plan, holds)]
        self._xs = np.array([piece.x for piece in self._pieces])
        self._ys = np.array([piece.y for piece in self._pieces])

    def cells(self) -> list[Cell]:
        return [Cell(math.floor(piece.x), math.floor(piece.y)) for piece in self._pieces]

    def paint(self, area: PaintArea) -> None:
        columns, rows, xs, ys = area.columns(margin=2), area.rows(margin=2), self._xs, self._ys
        near = (xs >= columns.start) & (xs < columns.stop) & (ys >= rows.start) & (ys < rows.stop)
        for index in np.flatnonzero(near).tolist():
            name, x, y, tint, direction = self._pieces[index]
            if direction:
                picture = _turned(name, area.scale, tint, direction)
                area.surface.blit(picture, picture.get_rect(center=(area.x(x), area.y(y))))
            else:
                area.stamp(name, x, y, tint)


@cached_picture
def _turned(name: str, scale: float, tint: Tint, direction: float) -> pygame.Surface:
    """A drawing that points down, turned about its origin, which is the picture's centre."""
    markup, (x, y, width, height) = load_drawing(name)
    reach = math.ceil(math.hypot(max(-x, x + width), max(-y, y + height)) * scale)
    pixels = pygame.Rect(-reach, -reach, 2 * reach, 2 * reach)
    return rasterise(f'<g transform="rotate({-direction:f})">{tint.apply(markup)}</g>', pixels, scale, scale)


def _pieces(folder: str, lamp: Lamp, plan: Building, holds: Mask) -> Iterator[_Piece]:
    """A fitting's drawings, with the bulb last."""
    spot = lamp.cone < 360
    bulb, parts = (_spot if spot else _all_round)(lamp, plan, holds)
    for name, right, down in parts:
        yield _Piece(find_drawing(folder, f"lamps/{name}"), lamp.x + right, lamp.y + down, Tint())
    red, green, blue = (round(255 * channel / (max(lamp.color) or 1)) for channel in lamp.color)
    tint = Tint((red, green, blue))
    yield _Piece(find_drawing(folder, f"lamps/{bulb}"), lamp.x, lamp.y, tint, lamp.direction if spot else 0)


def _all_round(lamp: Lamp, plan: Building, holds: Mask) -> tuple[str, list[_Part]]:
    column, row = math.floor(lamp.x), math.floor(lamp.y)
    above, below = _gap(holds[:row, column][::-1]), _gap(holds[row + 1 :, column])
    if plan.indoors[row, column]:
        # A lamp far from the ceiling and near the floor is better on the wall.
        if above > _SHORT_CORD and (above > _LONG_CORD or below < _SHORT_CORD):
            return "sconce", []
        roomy = plan.halls[row, max(column - 1, 0) : column + 2].all() and not _is_humble(plan, column, row)
        grand = roomy and above > 0 and plan.solid[row - above - 1, column]
        return "chandelier" if grand else "pendant", _cord(above, plan.solid[:row, column])
    if above > _SHORT_CORD and below > _SHORT_POST and (arm := _arm(plan.solid[row], column, 0)):
        return "sconce", arm
    if above <= _SHORT_CORD or above < below > _SHORT_POST:
        return "pendant", _cord(above, plan.solid[:row, column])
    return ("lantern", _post(below)) if below < _FARTHEST_SUPPORT else ("sconce", [])


def _is_humble(plan: Building, column: int, row: int) -> bool:
    mark = plan.marks.get(plan.rooms[row, column])
    return mark.style in _HUMBLE_STYLES if mark else bool(plan.cellars[row, column])


def _spot(lamp: Lamp, plan: Building, holds: Mask) -> tuple[str, list[_Part]]:
    column, row = math.floor(lamp.x), math.floor(lamp.y)
    above, below = _gap(holds[:row, column][::-1]), _gap(holds[row + 1 :, column])
    head = "spot" if lamp.cone <= _WIDEST_BARREL else "flood"
    if min(above, below) > _SPOT_STAND and (arm := _arm(plan.solid[row], column, -_ARM_DROP)):
        return head, arm
    # Indoors there is always the back wall to fall back on.
    longest_cord, tallest_post = (
        (_SHORT_CORD, _SPOT_STAND) if plan.indoors[row, column] else (_FARTHEST_SUPPORT - 1,) * 2
    )
    if above <= longest_cord and (above <= max(below, _SPOT_STAND) or below > tallest_post):
        return head, [("stem-up", 0, 0), *_cord(above, plan.solid[:row, column])]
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
    """A reach along the lamp's row to a wall, or nothing if there is none near."""
    for side, name, cells in ((-1, "bracket-left", solid[:column][::-1]), (1, "bracket-right", solid[column + 1 :])):
        if (gap := _gap(cells)) <= _LONGEST_ARM:
            return [*(("arm", side * (step - 0.5), down) for step in range(1, gap + 1)), (name, side * gap, down)]
    return []


def _gap(solid: Mask) -> int:
    """How many empty cells come before the first solid one, or `_FARTHEST_SUPPORT` if none is nearer."""
    near = solid[:_FARTHEST_SUPPORT].tolist()
    return near.index(True) if True in near else _FARTHEST_SUPPORT
