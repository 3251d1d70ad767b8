"""This module draws entities into the world layer, as their rows of `ENTITY_STYLES` say, and what spans cells."""

from collections.abc import Sequence
from functools import partial

from bamf.art.sprites import PlacedPicture, sprite_picture
from bamf.art.tilted_sprites import tilted_picture
from bamf.geometry import TILE, Cell
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.picture_group import PictureGroup
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.actors import tied_captive
from bamf.render.world.confinement import confine
from bamf.render.world.entities import Entity
from bamf.render.world.entity_styles import is_untaken_objective, style_of
from bamf.sim.world.lifts import lift_boxes

_BARREL_STEP = 3  # degrees, which moves its muzzle by about a pixel


class EntityPainter:
    """Lists the entities in view. Their sprites seldom change, and are one group between the parts that move."""

    def __init__(self) -> None:
        self._sprites = PictureGroup()

    def draw(self, layer: DrawList, view: View, frame: RenderFrame, entities: Sequence[Entity]) -> None:
        sprites, objectives = [], []
        for entity in entities:
            style = style_of(entity.kind)
            if style.barrel and (angle := style.barrel(frame, entity)) is not None:
                barrel = tilted_picture("barrel", 90 - angle, view.pixel(entity.cell.centre), view.scale, _BARREL_STEP)
                _draw_in_cell(layer, view, frame, entity.cell, barrel)
            if sprite := style.sprite(frame, entity):
                sprites.append((entity.cell, sprite))
            if (style.is_character or frame.state.alarm) and is_untaken_objective(frame, entity):
                objectives.append(entity)
        self._sprites.draw(layer, view, (sprites, frame.terrain), partial(_draw_sprites, frame, sprites))
        for entity in objectives:
            if style_of(entity.kind).is_character:
                captive = tied_captive(frame.level, entity.target, frame.seconds)
                _draw_in_cell(layer, view, frame, entity.cell, captive.picture(view))
            if frame.state.alarm:
                _draw_sprites(frame, [(entity.cell, "bars")], layer, view)


def _draw_sprites(frame: RenderFrame, sprites: list[tuple[Cell, str]], layer: DrawList, view: View) -> None:
    for cell, sprite in sprites:
        _draw_in_cell(layer, view, frame, cell, sprite_picture(sprite, view.pixel(cell.foot), view.scale))


def _draw_in_cell(layer: DrawList, view: View, frame: RenderFrame, cell: Cell, picture: PlacedPicture) -> None:
    first = len(layer.items)
    layer.picture(*picture)
    if cell not in frame.terrain.opaque:
        confine(layer, first, view, frame, cell.centre)


def draw_lifts(layer: DrawList, view: View, frame: RenderFrame) -> None:
    """Draw each lift as a row of sprites, interpolated between ticks."""
    before = lift_boxes(frame.runtime, frame.before.devices)
    for was, now in zip(before, lift_boxes(frame.runtime, frame.state.devices), strict=True):
        left, top = frame.interpolate((was.left, was.top), (now.left, now.top))
        for x in range(left + TILE // 2, left + now.right - now.left, TILE):
            if view.shows((x, top), margin=2):
                layer.picture(*sprite_picture("lift", view.pixel((x, top + TILE)), view.scale))
