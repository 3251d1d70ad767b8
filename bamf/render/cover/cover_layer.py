"""This module lists the cover: the veiled sky, the facades, the rooms that have been seen, and the things in them."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.characters.figures import OutlineStyle
from bamf.art.facades.facades import Facades
from bamf.art.facades.palette import COVER_PALETTES, Grade
from bamf.art.paint_area import PaintArea
from bamf.art.sprites import sprite_picture
from bamf.geometry import Cell
from bamf.level import Level
from bamf.render.cover.cutaway import FOG_REACH
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.cover.fog import paint_fog
from bamf.render.cover.grading import apply_grade
from bamf.render.cover.last_seen import Look
from bamf.render.cover.remembered_reflectors import remembered_reflectors
from bamf.render.cover.remembered_rooms import RememberedRooms
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.brush import Brush
from bamf.render.draw.chunks import ChunkCache
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.paint_budget import PaintBudget
from bamf.render.draw.picture_group import PictureGroup
from bamf.render.view import View
from bamf.render.world.actors import tied_captive
from bamf.render.world.entities import Entity
from bamf.render.world.world_layer import WorldLayer

# In play the rooms are brought up to date only this often. What has just been seen is still in sight, and not covered.
_FRAMES_BETWEEN_UPDATES = 15
_REFLECTOR_RADIUS = 0.09  # tiles


class CoverLayer:
    """Lists one level's cover. The facades never change, and a room is painted again only where more has been seen."""

    def __init__(self, level: Level, world: WorldLayer, explored: ExploredMap, budget: PaintBudget) -> None:
        self._level, self._world, self._explored = level, world, explored
        self._palette = COVER_PALETTES[level.hour]
        scenery = world.scenery
        facades = Facades(level.theme, scenery.exterior, scenery.wings, level.dressing, scenery.decals_outside)
        self._rooms = RememberedRooms(level, world, self._palette)
        self._facade_chunks = ChunkCache(partial(_paint_facades, facades, self._palette.facade), budget)
        self._room_chunks = ChunkCache(self._rooms.paint, budget, self._rooms.cutaway.version)
        self._budget, self._revision, self._frames_to_wait = budget, 0, 0
        self._things = PictureGroup()
        self._reflectors = np.empty((0, 2, 2))  # the two ends of each remembered mirror
        self._reflectors_key: object = None

    def draw(self, layer: DrawList, view: View, display: DisplaySettings) -> None:
        """Cover the whole layer."""
        if display.plain_cover:
            layer.fill((0, 0, 0))
            return
        if self._shows_sky(view):
            self._world.backdrop.draw(layer, view, display.reduced_motion)
            layer.fill(self._palette.veil, self._palette.veil_opacity)
        self._facade_chunks.draw(layer, view)
        self._frames_to_wait = self._frames_to_wait - 1 if self._budget.is_limited else 0
        last_seen = self._explored.last_seen
        revision = self._explored.revision + last_seen.revision
        if self._revision != revision and self._frames_to_wait <= 0:
            self._revision, self._frames_to_wait = revision, _FRAMES_BETWEEN_UPDATES
            self._rooms.cutaway.update(self._explored.seen, last_seen.broken_boards() | last_seen.open_doorways())
        self._room_chunks.draw(layer, view, self._revision)
        items = [look for look in last_seen.item_looks() if view.shows(look.foot, margin=2)]
        entities = self._world.entities.in_view(view)
        self._things.draw(layer, view, (entities, items, revision), partial(self._draw_things, entities, items))
        if (key := (view.cells(), revision)) != self._reflectors_key:
            ends = [points[[0, -1]] for points in remembered_reflectors(self._level, self._explored, view)]
            self._reflectors, self._reflectors_key = np.array(ends), key
        if len(self._reflectors):
            Brush(layer, view).line(self._palette.things.lightest, self._reflectors, _REFLECTOR_RADIUS)

    def hides(self, cell: Cell) -> bool:
        """Return whether a cell is behind a facade or in the earth, and has never been seen."""
        return bool(self._world.scenery.exterior.outline[cell.row, cell.column]) and cell not in self._explored

    def _shows_sky(self, view: View) -> bool:
        columns, rows = view.cells()
        if min(rows.start, columns.start) < 0:
            return True
        covered = self._world.scenery.exterior.outline[rows.start : rows.stop, columns.start : columns.stop]
        return int(np.count_nonzero(covered)) < len(rows) * len(columns)

    def _draw_things(self, entities: Sequence[Entity], items: list[Look], layer: DrawList, view: View) -> None:
        last_seen = self._explored.last_seen
        for entity in entities:
            if (look := last_seen.look_of(entity)) and entity.cell in self._explored:
                self._draw_sprite(layer, view, look)
                if look.has_character:
                    outline = OutlineStyle(self._palette.things.lightest, fill=0.4)
                    tied_captive(self._level, entity.target, 0).draw(layer, view, outline)
        for look in items:
            self._draw_sprite(layer, view, look)

    def _draw_sprite(self, layer: DrawList, view: View, look: Look) -> None:
        if look.sprite:
            _, place = sprite_picture(look.sprite, view.pixel(look.foot), view.scale)
            layer.picture(_graded_sprite(look.sprite, view.scale, self._palette.things), place)


def prepare_cover() -> None:
    """Compile the kernels that paint the cover, before the first frame."""
    area, palette = PaintArea(pygame.Surface((2, 2), pygame.SRCALPHA), 0, 0, 1), COVER_PALETTES["night"]
    apply_grade(palette.rooms, area.surface)
    paint_fog(area, np.ones((2 + 2 * FOG_REACH,) * 2, np.bool_), np.ones((2, 2), np.bool_), palette.fog)


def _paint_facades(facades: Facades, grade: Grade, area: PaintArea) -> None:
    facades.paint(area)
    apply_grade(grade, area.surface)


@cached_picture
def _graded_sprite(name: str, scale: float, grade: Grade) -> pygame.Surface:
    picture = sprite_picture(name, (0, 0), scale)[0].copy()
    apply_grade(grade, picture)
    return picture
