"""This module lists the world layer: backdrop, scenery, entities and characters, all as if fully lit."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import compress
from operator import or_

import numpy as np

from bamf.art.paint_area import PaintArea
from bamf.art.patterns import pixels_of, window_of
from bamf.art.scenery.scenery import Scenery
from bamf.art.scenery.tiling import DETAIL_SCALE
from bamf.art.sprites import sprite_picture
from bamf.geometry import TILE, Cell, CellGrid
from bamf.geometry.masks import Mask, mask_of
from bamf.level import Level
from bamf.render.draw.brush import Brush
from bamf.render.draw.chunks import ChunkCache
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.paint_budget import PaintBudget
from bamf.render.draw.rays import Visibility, in_tiles
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.render.world.backdrop_layer import BackdropLayer
from bamf.render.world.bystanders import bystanders_in_view
from bamf.render.world.confinement import confine
from bamf.render.world.entities import EntityIndex
from bamf.render.world.entity_drawing import EntityPainter, draw_lifts
from bamf.render.world.front_layer import FrontLayer
from bamf.render.world.items import draw_items
from bamf.render.world.moving_lamps import MovingLamps
from bamf.render.world.reflectors import draw_reflectors
from bamf.render.world.signs import sign_decal
from bamf.sim.changing_lamps import can_be_shown_calm
from bamf.sim.state import AlertState

# The scenery paints walls and glass. These materials are drawn as a sprite in each cell, in this order.
TILED_MATERIALS = ("ladder", "platform", "mesh", "spring", "pile", "smoke")
# Sight must cross this ring, in tiles from a guard's feet, to reach his figure from any farther than `_CLOSE_BY`.
_ROUND_A_FIGURE = np.array([(2 * np.cos(turn), 1.7 * np.sin(turn) - 1) for turn in np.linspace(0, 2 * np.pi, 160)])
_CLOSE_BY = 4


class WorldLayer:
    """Lists one level's world layer. The backdrop and the scenery are painted in cached chunks."""

    def __init__(self, level: Level, budget: PaintBudget | None = None, scenery: Scenery | None = None) -> None:
        """`scenery` is slow to work out, so that of an earlier version of the level may be given to stand in for it."""
        self.scenery = scenery or Scenery(level, [sign_decal(sign) for sign in level.dressing.signs])
        self.entities = EntityIndex(level)
        self.backdrop = BackdropLayer(self.scenery.backdrop, budget)
        tiled = {kind: mask_of(level.terrain[kind]) for kind in TILED_MATERIALS if any(level.terrain[kind].rows)}
        # A bound method would make a reference cycle, and keep the chunks alive until a full garbage collection.
        self.paint_materials = partial(_paint_materials, tiled, level.walls)
        self.paint_static = partial(_paint_static, self.scenery, self.paint_materials)
        self.tiled_cells = mask_of(reduce(or_, (level.terrain[kind] for kind in TILED_MATERIALS)))
        self.chunks = ChunkCache(self.paint_static, budget)
        self._entity_painter, self._moving_lamps = EntityPainter(), MovingLamps(level)
        self._front = None
        if decals := self.scenery.decals_in_front:
            self._front = FrontLayer(decals, mask_of(level.walls | level.glass), self.paint_materials, budget)

    def inherit(self, earlier: "WorldLayer") -> None:
        """Reuse the art of an earlier version of the level. `chunks.catch_up` then brings the scenery up to date."""
        self.chunks.inherit(earlier.chunks)
        self.inherit_backdrop(earlier)

    def inherit_backdrop(self, earlier: "WorldLayer") -> None:
        """Reuse the backdrop of an earlier version of the level, if it looks the same. The two must share a budget."""
        if self.scenery.backdrop.looks_like(earlier.scenery.backdrop):
            self.backdrop = earlier.backdrop

    def paint_scenery(self, area: PaintArea) -> None:
        """Paint the scenery alone. It is copied from the layer's own chunk, if no material in that can be made out."""
        has_materials = area.scale >= DETAIL_SCALE / 2 and window_of(self.tiled_cells, area, margin=1).any()
        if has_materials or not self.chunks.copy_to(area):
            self.scenery.paint_foreground(area)

    def draw(
        self,
        layer: DrawList,
        view: View,
        frame: RenderFrame,
        animator: Animator,
        reduced_motion: bool,
        sight: Visibility | None = None,
    ) -> None:
        """List the layer. Given the thief's `sight`, guards who are wholly under the cover are left out."""
        self.backdrop.draw(layer, view, reduced_motion)
        self.chunks.draw(layer, view)
        first_thing = len(layer.items)
        self._moving_lamps.draw(layer, view, frame, reduced_motion and can_be_shown_calm(frame.level))
        for bystander, actor in bystanders_in_view(frame, view, animator.speaking):
            first = len(layer.items)
            actor.draw(layer, view)
            if bystander.cell not in frame.terrain.opaque:
                confine(layer, first, view, frame, bystander.cell.centre)
        self._entity_painter.draw(layer, view, frame, self.entities.in_view(view))
        if not sight:  # With one, the overlay draws as much of each reflector as is seen.
            draw_reflectors(Brush(layer, view), frame, animator, self.scenery.optics.metal)
        draw_lifts(layer, view, frame)
        _draw_guards(layer, view, frame, animator, sight)
        draw_items(layer, view, frame, animator.shattered)
        animator.thief(frame).draw(layer, view)
        if self._front:
            self._front.draw(layer, view, layer.items[first_thing:])


def _draw_guards(layer: DrawList, view: View, frame: RenderFrame, animator: Animator, sight: Visibility | None) -> None:
    guards = frame.state.guards
    shown = [
        index
        for index, guard in enumerate(guards)
        if view.shows(guard.centre, margin=2) and guard.alert_state != AlertState.RESERVE
    ]
    if shown and sight:  # Each new pose takes a millisecond or two to rasterise.
        feet, (x, y) = [in_tiles(frame.guard_feet(index)) for index in shown], sight.thief
        is_near_sight = sight.sees_groups(np.array(feet)[:, None] + _ROUND_A_FIGURE).tolist()
        is_close = [abs(foot_x - x) < _CLOSE_BY and abs(foot_y - y) < _CLOSE_BY for foot_x, foot_y in feet]
        shown = list(compress(shown, map(or_, is_near_sight, is_close)))
    for index in shown:
        first = len(layer.items)
        animator.guard(frame, index).draw(layer, view)
        confine(layer, first, view, frame, (guards[index].x, guards[index].y - TILE // 2))


def _paint_static(scenery: Scenery, paint_materials: Callable[[PaintArea], None], area: PaintArea) -> None:
    """Paint the scenery and the materials that are drawn as sprites, but not the backdrop."""
    scenery.paint_foreground(area)
    paint_materials(area)


def _paint_materials(tiled: dict[str, Mask], walls: CellGrid, area: PaintArea) -> None:
    view = View(area.left, area.top, area.surface.size, area.scale)
    for kind, cells in tiled.items():
        rows, columns = area.cells(cells.shape, margin=1)
        for row, column in np.add(np.argwhere(cells[rows, columns]), (rows.start, columns.start)).tolist():
            name = "pile-top" if kind == "pile" and not (row and cells[row - 1, column]) else kind
            picture, place = sprite_picture(name, view.pixel(Cell(column, row).foot), area.scale)
            # A sprite may spill out of its cell, but not into a wall at its side, and so not round that wall's corner.
            left, right = column - ((column - 1, row) not in walls), column + 1 + ((column + 1, row) not in walls)
            shown = place.clip(pixels_of(area, (left, row - 1, right, row + 2)))
            area.surface.blit(picture, shown, shown.move(-place.x, -place.y))
