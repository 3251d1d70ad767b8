"""This module draws entities into the world layer, as their rows of `ENTITY_STYLES` say, and draws the lifts."""

import pygame

from bamf.art.characters.figures import draw_figure
from bamf.art.sprites import draw_sprite
from bamf.geometry import TILE, Cell, sin_cos
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.entities import Entity
from bamf.render.world.entity_styles import is_untaken_objective, style_of
from bamf.sim.world.lifts import lift_boxes

_BARREL_COLOR = (46, 50, 62)
_BARREL_CORNERS = (0, 0.16), (0.7, 0.24), (0.7, -0.24), (0, -0.16)  # tiles forward and to the side


def draw_entity(surface: pygame.Surface, view: View, frame: RenderFrame, entity: Entity) -> None:
    style = style_of(entity.kind)
    foot = view.pixel(entity.cell.foot)
    if (angle := style.barrel(frame, entity)) is not None:
        _draw_barrel(surface, view, entity.cell, angle)
    if sprite := style.sprite(frame, entity):
        draw_sprite(surface, sprite, foot, view.scale)
    if is_untaken_objective(frame, entity):
        if style.character:
            draw_figure(surface, style.character, "idle", frame.seconds / 2, 1, foot, view.scale)
        if frame.state.alarm:
            draw_sprite(surface, "bars", foot, view.scale)


def draw_lifts(surface: pygame.Surface, view: View, frame: RenderFrame) -> None:
    """Draw each lift as a row of sprites, interpolated between ticks."""
    before = lift_boxes(frame.runtime, frame.before.devices)
    for was, now in zip(before, lift_boxes(frame.runtime, frame.state.devices), strict=True):
        left, top = frame.interpolate((was.left, was.top), (now.left, now.top))
        for x in range(left + TILE // 2, left + now.right - now.left, TILE):
            draw_sprite(surface, "lift", view.pixel((x, top + TILE)), view.scale)


def _draw_barrel(surface: pygame.Surface, view: View, cell: Cell, angle: float) -> None:
    centre = pygame.Vector2(view.pixel(cell.centre))
    forward = pygame.Vector2(sin_cos(angle)) * view.scale
    side = forward.rotate(90)
    corners = [centre + forward * along + side * across for along, across in _BARREL_CORNERS]
    pygame.draw.polygon(surface, _BARREL_COLOR, corners)
