"""This module draws entities into the world layer, as their rows of `ENTITY_STYLES` say, and what spans cells."""

from bamf.art.sprites import sprite_picture
from bamf.art.tilted_sprites import tilted_picture
from bamf.geometry import TILE
from bamf.render.draw.draw_list import DrawList
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.actors import tied_captive
from bamf.render.world.entities import Entity
from bamf.render.world.entity_styles import is_untaken_objective, style_of
from bamf.sim.world.lifts import lift_boxes

_BARREL_STEP = 3  # degrees, which moves its muzzle by about a pixel


def draw_entity(layer: DrawList, view: View, frame: RenderFrame, entity: Entity) -> None:
    style = style_of(entity.kind)
    foot = view.pixel(entity.cell.foot)
    if (angle := style.barrel(frame, entity)) is not None:
        layer.picture(*tilted_picture("barrel", 90 - angle, view.pixel(entity.cell.centre), view.scale, _BARREL_STEP))
    if sprite := style.sprite(frame, entity):
        layer.picture(*sprite_picture(sprite, foot, view.scale))
    if is_untaken_objective(frame, entity):
        if style.is_character:
            tied_captive(frame.level, entity.target, frame.seconds).draw(layer, view)
        if frame.state.alarm:
            layer.picture(*sprite_picture("bars", foot, view.scale))


def draw_lifts(layer: DrawList, view: View, frame: RenderFrame) -> None:
    """Draw each lift as a row of sprites, interpolated between ticks."""
    before = lift_boxes(frame.runtime, frame.before.devices)
    for was, now in zip(before, lift_boxes(frame.runtime, frame.state.devices), strict=True):
        left, top = frame.interpolate((was.left, was.top), (now.left, now.top))
        for x in range(left + TILE // 2, left + now.right - now.left, TILE):
            layer.picture(*sprite_picture("lift", view.pixel((x, top + TILE)), view.scale))
