"""Every lamp gets a fitting to shine from, and a support for it: a cord, a post or a bracket."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.layout.building import BuildingLayout
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import draw_markup
from bamf.art.scenery.themes import find_drawing
from bamf.art.vector import Tint, load_drawing, rasterise
from bamf.geometry import Cell
from bamf.geometry.masks import Mask
from bamf.level.model import LampDef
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
_WIRE_RISE, _WIRE_WIDTH = 0.46, 0.05  # of the wire that a lamp on a path runs along, in tiles
_TILT_STEP = 2  # degrees; each angle is a picture of its own
CORD_COLOR = 44, 38, 56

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
    """The fittings of all the lamps in a level. A lamp that moves has only its rose or its wire here."""

    def __init__(self, theme_name: str, layout: BuildingLayout, lamps: Sequence[LampDef]) -> None:
        supports = layout.solid | layout.platforms
        self._parts = [part for lamp in lamps for part in _fixed_parts(theme_name, lamp, layout, supports)]
        self._wires = [lamp.motion.route for lamp in lamps if lamp.motion and lamp.motion.route]
        self._xs = np.array([part.x for part in self._parts])
        self._ys = np.array([part.y for part in self._parts])

    def cells(self) -> list[Cell]:
        """Return the cells that the fittings occupy."""
        return [Cell(math.floor(part.x), math.floor(part.y)) for part in self._parts]

    def paint(self, area: PaintArea) -> None:
        draw_markup(area, "".join(_wire_markup(area, route) for route in self._wires))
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


def moving_fitting(theme_name: str, lamp: Lamp, tilt: float, is_on_a_wire: bool, scale: float) -> list[pygame.Surface]:
    """Return the pictures of a lamp that moves, each centred on its bulb. `tilt` is the angle of its cord."""
    parts = [("pendant", _bulb_tint(lamp), tilt)]
    if lamp.cone < 360:
        parts = [("stem-up", Tint(), tilt), (_spot_head(lamp), _bulb_tint(lamp), lamp.direction)]
    if is_on_a_wire:
        parts.append(("pulley", Tint(), 0))
    return [
        _rotated(find_drawing(theme_name, f"lamps/{name}"), scale, tint, round(angle / _TILT_STEP) * _TILT_STEP)
        for name, tint, angle in parts
    ]


def _wire_markup(area: PaintArea, route: tuple[tuple[float, float], ...]) -> str:
    """Return markup for the wire along a route, with a boss at each corner, or none if it is far from the area."""
    points = [(area.x(x), area.y(y - _WIRE_RISE)) for x, y in route]
    box = pygame.Rect(np.min(points, axis=0).tolist(), np.ptp(points, axis=0).tolist())
    if not box.inflate(area.scale, area.scale).colliderect(area.surface.get_rect()):
        return ""
    width, path = _WIRE_WIDTH * area.scale, "L".join(f"{x} {y}" for x, y in points)
    bosses = "".join(f'<circle cx="{x}" cy="{y}" r="{2.6 * width:f}" fill="rgb{CORD_COLOR}"/>' for x, y in points)
    return f'<path d="M{path}" fill="none" stroke="rgb{CORD_COLOR}" stroke-width="{width:f}"/>{bosses}'


@cached_picture
def _rotated(name: str, scale: float, tint: Tint, direction: float) -> pygame.Surface:
    """Rasterise a drawing that points down, rotated about its origin, which becomes the picture's centre."""
    markup, (x, y, width, height) = load_drawing(name)
    reach = math.ceil(math.hypot(max(-x, x + width), max(-y, y + height)) * scale)
    pixels = pygame.Rect(-reach, -reach, 2 * reach, 2 * reach)
    return rasterise(f'<g transform="rotate({-direction:f})">{tint.apply(markup)}</g>', pixels, scale, scale)


def _fixed_parts(theme_name: str, lamp: LampDef, layout: BuildingLayout, supports: Mask) -> Iterator[_PlacedPart]:
    light, motion = lamp.light, lamp.motion
    if not (motion and motion.moves):
        yield from _placed_parts(theme_name, light, layout, supports)
    elif motion.swing:
        yield _PlacedPart(find_drawing(theme_name, "lamps/rose"), light.x, light.y - motion.cord + 0.5, Tint())


def _placed_parts(theme_name: str, lamp: Lamp, layout: BuildingLayout, supports: Mask) -> Iterator[_PlacedPart]:
    """Yield the drawings of a lamp's fitting, with the bulb last."""
    spot = lamp.cone < 360
    bulb, parts = (_spot_fitting if spot else _point_fitting)(lamp, layout, supports)
    for name, right, down in parts:
        yield _PlacedPart(find_drawing(theme_name, f"lamps/{name}"), lamp.x + right, lamp.y + down, Tint())
    tint = _bulb_tint(lamp)
    yield _PlacedPart(find_drawing(theme_name, f"lamps/{bulb}"), lamp.x, lamp.y, tint, lamp.direction if spot else 0)


def _bulb_tint(lamp: Lamp) -> Tint:
    red, green, blue = (round(255 * channel / (max(lamp.color) or 1)) for channel in lamp.color)
    return Tint((red, green, blue))


def _spot_head(lamp: Lamp) -> str:
    return "spot" if lamp.cone <= _WIDEST_BARREL else "flood"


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
    head = _spot_head(lamp)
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
