"""Markers show entities in the dark, faintly and with an outline, because darkness does not block sight."""

import math

import numpy as np

from bamf.art.characters.figures import OutlineStyle
from bamf.art.sprites import marker_picture
from bamf.geometry import Box
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import Visibility, in_tiles
from bamf.render.frame import RenderFrame
from bamf.render.world.actors import tied_captive
from bamf.render.world.entities import Entity, EntityIndex
from bamf.render.world.entity_styles import is_untaken_objective, style_of
from bamf.render.world.items import item_sprites
from bamf.sim import tuning
from bamf.sim.state import AlertState

_TWINKLE_PERIOD, _TWINKLE_SECONDS = 2.2, 0.5
_ITEM_OUTLINE = 120, 206, 236
_UPRIGHT_WITHIN = 6  # degrees


def draw_markers(
    ui: UiCanvas, brush: Brush, sight: Visibility, frame: RenderFrame, entities: EntityIndex, explored: ExploredMap
) -> None:
    """Mark the entities in sight, outline those that are remembered, and show the timers of switches."""
    if nearby := entities.in_view_and_sight(brush.view, sight):
        on_duty = (guard for guard in frame.state.guards if guard.alert_state != AlertState.RESERVE)
        bodies = [frame.thief.box, *(guard.box for guard in on_duty if brush.view.shows(guard.centre))]
        for entity, is_seen in nearby:
            if is_seen:
                _draw_in_sight(ui, brush, frame, entity, bodies)
            elif style_of(entity.kind).remembered and (look := explored.last_seen.look_of(entity)):
                _draw_sprite_marker(brush, entity, look.sprite, hollow=True)
    _draw_item_markers(brush, sight, frame)
    for index, ticks_left in frame.state.devices.springing_back:
        switch = frame.level.switches[index]
        if switch.cell in explored or sight.sees_any(switch.cell.centre):  # A guard can set off a plate anywhere.
            box = ui.box(-13, -20, 26, 4, brush.view.pixel(switch.cell.centre))
            ui.bar(box, ticks_left / tuning.ticks(switch.time + 0.01), colors.SAFE)


def _draw_item_markers(brush: Brush, sight: Visibility, frame: RenderFrame) -> None:
    """Mark each loose sandbag and lantern. One that is tilted in flight gets a ring, as its outline would not fit."""
    view = brush.view
    for name, (x, y), tilt in item_sprites(frame):
        centre = x, y - tuning.CROUCHED_HEIGHT // 2
        if view.shows(centre, margin=1) and sight.sees_any(centre):
            if abs(tilt) < _UPRIGHT_WITHIN:
                brush.picture(*marker_picture(name, view.pixel((x, y)), view.scale, _ITEM_OUTLINE, False))
            else:
                brush.discs(_ITEM_OUTLINE, [in_tiles(centre)], 0.55, hole=0.9)


def _draw_in_sight(ui: UiCanvas, brush: Brush, frame: RenderFrame, entity: Entity, bodies: list[Box]) -> None:
    view, style = brush.view, style_of(entity.kind)
    x, y = view.pixel(entity.cell.foot)
    # A marker is drawn over the characters, so it is hollow while one of them stands in front.
    _draw_sprite_marker(brush, entity, style.sprite(frame, entity), hollow=any(map(entity.cell.box.overlaps, bodies)))
    if is_untaken_objective(frame, entity):
        if style.is_character:
            actor = tied_captive(frame.level, entity.target, frame.seconds)
            actor.draw_unlit(brush, None, 0.4)
            actor.draw_unlit(brush, OutlineStyle(colors.GOLD))
        if frame.state.alarm:
            brush.picture(*marker_picture("bars", (x, y), view.scale, None, False))
        else:
            _draw_twinkle(brush, frame, entity)
    if label := style.label(frame, entity):
        ui.label(label, (x, y - 2.8 * view.scale), colors.SAFE, "midbottom")


def _draw_sprite_marker(brush: Brush, entity: Entity, sprite: str | None, hollow: bool) -> None:
    view, style = brush.view, style_of(entity.kind)
    if sprite and (marker := style.marker_for(sprite)):
        brush.picture(*marker_picture(sprite, view.pixel(entity.cell.foot), view.scale, marker.outline, hollow))


def _draw_twinkle(brush: Brush, frame: RenderFrame, entity: Entity) -> None:
    age = (frame.seconds + entity.target * 0.37) % _TWINKLE_PERIOD / _TWINKLE_SECONDS
    if age < 1:
        arms = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * 0.42 * math.sin(math.pi * age)
        corner = np.add(in_tiles(entity.cell.centre), (0.27, -0.32))
        brush.line(colors.PAPER, arms[:, None] * [[0], [1]] + corner, [0.06, 0])
