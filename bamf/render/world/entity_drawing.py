"""This module draws entities into the world layer, as their rows of `ENTITY_STYLES` say, and draws the lifts."""

import pygame

from bamf.art.characters.figures import pose_figure
from bamf.art.sprites import sprite_picture
from bamf.geometry import TILE, Cell, sin_cos
from bamf.render.draw.brush import Brush
from bamf.render.draw.draw_list import DrawList
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.actors import Actor
from bamf.render.world.entities import Entity
from bamf.render.world.entity_styles import is_untaken_objective, style_of
from bamf.sim.world.lifts import lift_boxes

_BARREL_COLOR = (46, 50, 62)
_BARREL_CORNERS = (0, 0.16), (0.7, 0.24), (0.7, -0.24), (0, -0.16)  # tiles forward and to the side


def draw_entity(layer: DrawList, view: View, frame: RenderFrame, entity: Entity) -> None:
    style = style_of(entity.kind)
    foot = view.pixel(entity.cell.foot)
    if (angle := style.barrel(frame, entity)) is not None:
        _draw_barrel(layer, view, entity.cell, angle)
    if sprite := style.sprite(frame, entity):
        layer.picture(*sprite_picture(sprite, foot, view.scale))
    if is_untaken_objective(frame, entity):
        if style.character:
            Actor(pose_figure(style.character, "idle", frame.seconds / 2), 1, entity.cell.foot).draw(layer, view)
        if frame.state.alarm:
            layer.picture(*sprite_picture("bars", foot, view.scale))


def draw_lifts(layer: DrawList, view: View, frame: RenderFrame) -> None:
    """Draw each lift as a row of sprites, interpolated between ticks."""
    before = lift_boxes(frame.runtime, frame.before.devices)
    for was, now in zip(before, lift_boxes(frame.runtime, frame.state.devices), strict=True):
        left, top = frame.interpolate((was.left, was.top), (now.left, now.top))
        for x in range(left + TILE // 2, left + now.right - now.left, TILE):
            layer.picture(*sprite_picture("lift", view.pixel((x, top + TILE)), view.scale))


def _draw_barrel(layer: DrawList, view: View, cell: Cell, angle: float) -> None:
    centre = pygame.Vector2(cell.centre) / TILE
    forward = pygame.Vector2(sin_cos(angle))
    side = forward.rotate(90)
    corners = [centre + forward * along + side * across for along, across in _BARREL_CORNERS]
    Brush(layer, view).fan(_BARREL_COLOR, [(corner.x, corner.y) for corner in corners])
