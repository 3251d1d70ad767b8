"""A decal is a drawing or a picture that a level's maker has put at a place of his own choosing."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import Bounds, blank_like, paste, pixels_of, runs_in, whole, window_of
from bamf.art.scenery.own_pictures import load_picture
from bamf.art.scenery.props import HANGING_HAZE, PROP_HAZE
from bamf.art.scenery.tiling import DETAIL_SCALE
from bamf.art.sprites import art_picture
from bamf.art.vector import Rgb, Tint, load_drawing, rasterise
from bamf.geometry.masks import Mask
from bamf.level.dressing import OwnPicture, Prop
from bamf.level.prop_names import PROP_DRAWINGS

# A prop fades towards the wall behind it as the automatic ones do, but one in front fades towards a shadow.
_IN_FRONT = Tint((70, 62, 92), 0.3)
_MOST_CACHED_PIXELS = 512**2  # A larger prop would take whole frames to draw all at once.
_TALLEST = 4096  # tiles; the pixels of a taller picture could not be counted


class Decal(NamedTuple):
    """The tiles that a decal covers, a function that paints it, and whether it is on the outside of the buildings."""

    bounds: Bounds
    paint: Callable[[PaintArea], None]
    is_outside: bool

    @property
    def cells(self) -> tuple[slice, slice]:
        """The rows and the columns that it reaches into."""
        left, top, right, bottom = self.bounds
        return slice(max(math.floor(top), 0), math.ceil(bottom)), slice(max(math.floor(left), 0), math.ceil(right))


class Decals:
    """Some decals, from back to front."""

    def __init__(self, decals: Sequence[Decal]) -> None:
        self._decals = decals
        self._bounds = np.reshape([decal.bounds for decal in decals], (-1, 4))

    def __len__(self) -> int:
        return len(self._decals)

    def within(self, bounds: Bounds) -> Iterator[Decal]:
        """Yield those that overlap some bounds."""
        overlaps = (self._bounds[:, :2] < bounds[2:]) & (self._bounds[:, 2:] > bounds[:2])
        return (self._decals[index] for index in np.flatnonzero(overlaps.all(axis=1)).tolist())

    def painted(self, area: PaintArea) -> PaintArea | None:
        """Return a picture of the decals alone in an area, or None if it has none."""
        if not (self._decals and any(self.within(whole(area)))):
            return None
        layer = blank_like(area)
        self.paint(layer)
        return layer

    def paint(self, area: PaintArea) -> None:
        for decal in self.within(whole(area)):
            decal.paint(area)

    def paint_behind(self, area: PaintArea, walls: Mask) -> None:
        """Paint the decals everywhere but on `walls`."""
        if layer := self.painted(area):
            for run in runs_in(window_of(walls, area), area):
                layer.surface.fill(0, pixels_of(area, run).clip(layer.surface.get_rect()))
            paste(layer, area)


def prop_decal(prop: Prop, wall_color: Rgb) -> Decal:
    drawing = PROP_DRAWINGS[prop.look]
    x, y = prop.cell.column + 0.5, prop.cell.row + 1
    left, top, width, height = load_drawing(drawing).box
    left = -left - width if prop.flip else left
    haze = Tint(wall_color, HANGING_HAZE if "/hangings/" in drawing else PROP_HAZE)
    tint = Tint() if prop.outside else _IN_FRONT if prop.front else haze

    def paint(area: PaintArea) -> None:
        if width * height * area.scale**2 > _MOST_CACHED_PIXELS:
            _paint_part(area, drawing, tint, prop.flip, (area.x(x), area.y(y)))
        elif area.scale >= DETAIL_SCALE or drawing.startswith("set-pieces/"):  # A ship keeps its sails from afar.
            picture, place = art_picture(drawing, (0, 0), area.scale, tint)
            if prop.flip:
                picture, place.right = _flipped(drawing, area.scale, tint), -place.left
            area.surface.blit(picture, place.move(area.x(x), area.y(y)))

    return Decal((x + left, y + top, x + left + width, y + top + height), paint, prop.outside)


def picture_decal(placed: OwnPicture) -> Decal:
    picture = load_picture(placed.path)
    left, top = placed.cell
    bounds = left, top, left + placed.width, top + (placed.height or min(placed.width / picture.aspect, _TALLEST))
    return Decal(bounds, partial(picture.paint, bounds=bounds, flip=placed.flip), placed.outside)


def _paint_part(area: PaintArea, drawing: str, tint: Tint, flip: bool, origin: tuple[int, int]) -> None:
    """Paint only as much of a drawing as is in an area."""
    box = load_drawing(drawing).pixel_box(area.scale)
    box.left = -box.right if flip else box.left
    if part := box.clip(area.surface.get_rect().move(-origin[0], -origin[1])):
        picture = rasterise(_tinted_markup(drawing, tint), part, -area.scale if flip else area.scale, area.scale)
        area.surface.blit(picture, part.move(origin))


@lru_cache(maxsize=32)
def _tinted_markup(drawing: str, tint: Tint) -> str:
    return tint.apply(load_drawing(drawing).markup)


@cached_picture
def _flipped(drawing: str, scale: float, tint: Tint) -> pygame.Surface:
    return pygame.transform.flip(art_picture(drawing, (0, 0), scale, tint)[0], True, False)
