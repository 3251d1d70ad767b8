"""Markers show entities in the dark, faintly and with an outline, because darkness does not block sight."""

import math
from functools import partial

import numpy as np

from bamf.art.characters.figures import OutlineStyle
from bamf.art.sprites import marker_picture
from bamf.art.vector import Rgb
from bamf.geometry import Cell
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.picture_group import PictureGroup
from bamf.render.draw.rays import Visibility, in_tiles
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.actors import tied_captive
from bamf.render.world.entities import Entity, EntityIndex
from bamf.render.world.entity_styles import is_untaken_objective, style_of
from bamf.render.world.items import item_sprites
from bamf.sim import tuning

_TWINKLE_PERIOD, _TWINKLE_SECONDS = 2.2, 0.5
_ITEM_OUTLINE = 120, 206, 236
_UPRIGHT_WITHIN = 6  # degrees

# A marker's cell, its sprite, the colour of any outline, and whether it is hollow.
_Marker = tuple[Cell, str, Rgb | None, bool]


class MarkerPainter:
    """Marks the entities of one level."""

    def __init__(self, entities: EntityIndex, explored: ExploredMap) -> None:
        self._entities, self._explored = entities, explored
        self._markers = PictureGroup()
        self._remembered: list[_Marker | None] = []  # of the entities that are out of sight
        self._remembered_key: object = None

    def draw(self, ui: UiCanvas, brush: Brush, sight: Visibility, frame: RenderFrame) -> None:
        """Mark the entities in sight, outline those that are remembered, and show the timers of switches."""
        markers = self._markers_of(brush.view, sight, frame)
        self._markers.draw(brush.layer, brush.view, markers, partial(_draw_markers, markers))
        for entity in self._entities.in_sight(brush.view, sight):
            _draw_signs(ui, brush, frame, entity)
        _draw_item_markers(brush, sight, frame)
        for index, ticks_left in frame.state.devices.springing_back:
            switch = frame.level.switches[index]
            # A guard can set off a plate anywhere.
            if switch.cell in self._explored or sight.sees_any(switch.cell.centre):
                box = ui.box(-13, -20, 26, 4, brush.view.pixel(switch.cell.centre))
                ui.bar(box, ticks_left / tuning.ticks(switch.time + 0.01), colors.SAFE)

    def _markers_of(self, view: View, sight: Visibility, frame: RenderFrame) -> list[_Marker]:
        in_sight, last_seen = self._entities.in_sight(view, sight), self._explored.last_seen
        if (key := (self._entities.in_view(view), in_sight, last_seen.revision)) != self._remembered_key:
            seen = set(in_sight)
            unseen = (each for each in key[0] if style_of(each.kind).remembered and each not in seen)
            looks = ((entity, last_seen.look_of(entity)) for entity in unseen)
            self._remembered = [_marker(entity, look.sprite, is_hollow=True) for entity, look in looks if look]
            self._remembered_key = key
        # A marker is drawn over the characters, so it is hollow while one of them stands in front.
        bodies = frame.thief.box, *(frame.state.guards[index].box for index in sight.guards)
        covered = {cell for body in bodies for cell in body.cells()}
        now = [_marker(each, style_of(each.kind).sprite(frame, each), each.cell in covered) for each in in_sight]
        return [*filter(None, self._remembered + now)]


def _marker(entity: Entity, sprite: str | None, is_hollow: bool) -> _Marker | None:
    if sprite and (marker := style_of(entity.kind).marker_for(sprite)):
        return entity.cell, sprite, marker.outline, is_hollow
    return None


def _draw_markers(markers: list[_Marker], layer: DrawList, view: View) -> None:
    for cell, sprite, outline, is_hollow in markers:
        layer.picture(*marker_picture(sprite, view.pixel(cell.foot), view.scale, outline, is_hollow))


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


def _draw_signs(ui: UiCanvas, brush: Brush, frame: RenderFrame, entity: Entity) -> None:
    """Draw what goes over the marker of an entity in sight: a captive, bars, a twinkle or a label."""
    view, style = brush.view, style_of(entity.kind)
    if is_untaken_objective(frame, entity):
        if style.is_character:
            actor = tied_captive(frame.level, entity.target, frame.seconds)
            actor.draw_unlit(brush, None, 0.4)
            actor.draw_unlit(brush, OutlineStyle(colors.GOLD))
        if frame.state.alarm:
            brush.picture(*marker_picture("bars", view.pixel(entity.cell.foot), view.scale, None, False))
        else:
            _draw_twinkle(brush, frame, entity)
    if label := style.label(frame, entity):
        x, y = view.pixel(entity.cell.foot)
        ui.label(label, (x, y - 2.8 * view.scale), colors.SAFE, "midbottom")


def _draw_twinkle(brush: Brush, frame: RenderFrame, entity: Entity) -> None:
    age = (frame.seconds + entity.target * 0.37) % _TWINKLE_PERIOD / _TWINKLE_SECONDS
    if age < 1:
        arms = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * 0.42 * math.sin(math.pi * age)
        corner = np.add(in_tiles(entity.cell.centre), (0.27, -0.32))
        brush.line(colors.PAPER, arms[:, None] * [[0], [1]] + corner, [0.06, 0])
