"""This module paints the world layer: backdrop, scenery, entities and characters, all as if fully lit."""

from collections import OrderedDict

import numpy as np
import pygame

from bamf.art.paint_area import PaintArea
from bamf.art.scenery.scenery import Scenery
from bamf.art.sprites import draw_sprite
from bamf.art.vector import run_length_encoded
from bamf.geometry import Cell
from bamf.geometry.masks import mask_of
from bamf.level import Level
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.render.world.entities import EntityIndex
from bamf.render.world.entity_drawing import draw_entity, draw_lifts
from bamf.sim.state import AlertState

_CHUNK_PIXELS = 256
# This many screens' worth of chunks is enough for both zoom levels and for turning back.
_SCREENS_KEPT = 4
# The scenery paints walls and glass. These materials are drawn as a sprite in each cell, in this order.
_TILED = ("ladder", "platform", "mesh", "spring", "pile", "smoke")


class WorldLayer:
    """Paints one level's world layer. Scenery is painted in chunks, which an LRU cache keeps."""

    def __init__(self, level: Level) -> None:
        self.scenery = Scenery(level)
        self.entities = EntityIndex(level)
        self._tiled = {kind: mask_of(level.terrain[kind]) for kind in _TILED if any(level.terrain[kind].rows)}
        self._chunks: OrderedDict[tuple[int, int, float], pygame.Surface] = OrderedDict()
        self._painted: tuple[View, bool] | None = None
        self._static_copy: pygame.Surface | None = None

    def paint(
        self, surface: pygame.Surface, view: View, frame: RenderFrame, animator: Animator, reduced_motion: bool
    ) -> None:
        self._paint_static(surface, view, reduced_motion)
        for entity in self.entities.in_view(view):
            draw_entity(surface, view, frame, entity)
        draw_lifts(surface, view, frame)
        for index, guard in enumerate(frame.state.guards):
            if view.shows(guard.centre, margin=2) and guard.alert_state != AlertState.RESERVE:
                animator.guard(frame, index).draw(surface, view)
        animator.thief(frame).draw(surface, view)

    def _paint_static(self, surface: pygame.Surface, view: View, reduced_motion: bool) -> None:
        """Paint the backdrop and the scenery.

        A copy is kept only once the camera is at rest, so that it costs a moving camera nothing.
        """
        at_rest = self._painted == (view, reduced_motion)
        self._painted = view, reduced_motion
        if at_rest and self._static_copy:
            surface.blit(self._static_copy)
            return
        self.scenery.backdrop.paint(PaintArea(surface, view.left, view.top, view.scale), reduced_motion)
        self._paint_scenery(surface, view)
        self._static_copy = surface.copy() if at_rest else None

    def _paint_scenery(self, surface: pygame.Surface, view: View) -> None:
        lefts = range(view.left // _CHUNK_PIXELS * _CHUNK_PIXELS, view.left + view.size[0], _CHUNK_PIXELS)
        tops = range(view.top // _CHUNK_PIXELS * _CHUNK_PIXELS, view.top + view.size[1], _CHUNK_PIXELS)
        for top in tops:
            for left in lefts:
                key = left, top, view.scale
                self._chunks[key] = chunk = self._chunks.pop(key, None) or self._paint_chunk(*key)
                surface.blit(chunk, (left - view.left, top - view.top))
        while len(self._chunks) > _SCREENS_KEPT * len(lefts) * len(tops):
            self._chunks.popitem(last=False)

    def _paint_chunk(self, left: int, top: int, scale: float) -> pygame.Surface:
        size = _CHUNK_PIXELS, _CHUNK_PIXELS
        chunk = pygame.Surface(size, pygame.SRCALPHA)
        view = View(left, top, size, scale)
        area = PaintArea(chunk, left, top, scale)
        self.scenery.paint_foreground(area)
        for kind, cells in self._tiled.items():
            rows, columns = area.cells(cells.shape, margin=1)
            for row, column in np.add(np.argwhere(cells[rows, columns]), (rows.start, columns.start)).tolist():
                name = "pile-top" if kind == "pile" and not (row and cells[row - 1, column]) else kind
                draw_sprite(chunk, name, view.pixel(Cell(column, row).foot), scale)
        return run_length_encoded(chunk)
