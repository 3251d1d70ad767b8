"""This module lists the parallax backdrop. Each of its drawings has a chunk cache, which all its repeats share."""

import math

import pygame

from bamf.art.scenery.backdrop import Backdrop, ParallaxLayer
from bamf.render.draw.chunks import ChunkCache
from bamf.render.draw.draw_list import DrawList, Item
from bamf.render.draw.paint_budget import PaintBudget
from bamf.render.view import View


class BackdropLayer:
    """Lists one backdrop. It may be drawn on several layers of a frame, which then share its pictures."""

    def __init__(self, backdrop: Backdrop, budget: PaintBudget | None = None) -> None:
        self._backdrop, self._budget = backdrop, budget or PaintBudget()
        self._chunks: dict[ParallaxLayer, ChunkCache] = {}
        self._listed: tuple[object, list[Item]] = None, []  # the latest list, with all that decides it
        self._good_until: float = 0  # the last frame that may use it, which is its own if it has stand-ins

    def draw(self, layer: DrawList, view: View, pinned: bool) -> None:
        """Cover the whole layer. `pinned` turns parallax off."""
        key = view, pinned, layer.origin, layer.size, self._budget.shrink
        if key == self._listed[0] and self._budget.frames <= self._good_until:
            layer.items += self._listed[1]
            return
        first, missing = len(layer.items), len(self._budget.missing)
        self._list(layer, view, pinned)
        self._listed = key, layer.items[first:]
        self._good_until = math.inf if len(self._budget.missing) == missing else self._budget.frames

    def _list(self, layer: DrawList, view: View, pinned: bool) -> None:
        screen = layer.rect
        for art, place in self._backdrop.lay_out(screen.move(view.left, view.top), view.scale, pinned):
            if isinstance(art, pygame.Surface):
                layer.picture(art, place)
            elif not isinstance(art, ParallaxLayer):
                layer.rectangle(art, place)
            elif shown := place.clip(screen):
                if art not in self._chunks:
                    self._chunks[art] = ChunkCache(art.paint, self._budget, can_wait=True)
                part = View(shown.x - place.x, shown.y - place.y, shown.size, view.scale)
                self._chunks[art].draw(layer.within(shown), part)
