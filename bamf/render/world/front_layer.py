"""This module lists the props and pictures that a level puts in front of the action.

All that matters in play shows through them, always, so that they neither hide a danger nor react to a hidden one.
"""

from collections.abc import Callable, Iterator
from functools import partial

import pygame

from bamf.art.paint_area import PaintArea
from bamf.art.patterns import paste, stencil_of, window_of
from bamf.art.scenery.decals import Decals
from bamf.geometry.masks import Mask
from bamf.render.draw.chunks import ChunkCache
from bamf.render.draw.draw_list import DrawList, Item, Picture, PlacedMosaic
from bamf.render.draw.paint_budget import PaintBudget
from bamf.render.view import View

_SHOWS_THROUGH = 0.6


class FrontLayer:
    """Lists a level's decals that are in front. It is part of the world layer, so it is lit and covered."""

    def __init__(
        self, decals: Decals, walls: Mask, paint_materials: Callable[[PaintArea], None], budget: PaintBudget | None
    ) -> None:
        self._decals = decals
        self._chunks = ChunkCache(partial(_paint, decals, walls, paint_materials), budget)

    def draw(self, layer: DrawList, view: View, things: list[Item]) -> None:
        """List the decals, and over them a faint copy of each of `things` that is behind one."""
        x, y, width, height = view.tiles
        if not (in_view := list(self._decals.within((x, y, x + width, y + height)))):
            return
        self._chunks.draw(layer, view)
        boxes = [_pixels(view, *decal.bounds) for decal in in_view]
        for thing in _pictures_among(things):
            over = thing.clip.collideobjectsall(boxes)
            if over and (clip := thing.clip.clip(over[0].unionall(over[1:])).clip(layer.rect)):
                layer.items.append(thing._replace(clip=clip, opacity=thing.opacity * _SHOWS_THROUGH))


def _pictures_among(items: list[Item]) -> Iterator[Picture]:
    for item in items:
        if isinstance(item, Picture):
            yield item
        elif isinstance(item, PlacedMosaic):
            yield from item.pictures()


def _pixels(view: View, left: float, top: float, right: float, bottom: float) -> pygame.Rect:
    scale = view.scale
    box = pygame.Rect(left * scale - view.left, top * scale - view.top, (right - left) * scale, (bottom - top) * scale)
    return box.inflate(4, 4)


def _paint(decals: Decals, walls: Mask, paint_materials: Callable[[PaintArea], None], area: PaintArea) -> None:
    """Paint the decals, thinned wherever there is terrain behind them."""
    if not (layer := decals.painted(area)):
        return
    terrain = stencil_of(area, window_of(walls, area))
    paint_materials(terrain)
    alpha = pygame.surfarray.pixels_alpha(layer.surface)
    alpha[:] = alpha * (1 - _SHOWS_THROUGH / 255 * pygame.surfarray.array_alpha(terrain.surface))
    del alpha  # This unlocks the surface.
    paste(layer, area)
