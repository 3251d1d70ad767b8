"""Darkness does not block sight, so whatever matters shows even there: faintly, with a line round its shape."""

import math

import numpy as np

from bamf.art.characters.figures import OutlineStyle, pose_figure
from bamf.art.sprites import draw_marker
from bamf.geometry import Box
from bamf.level.entity_types import HOLDOUT_LOOKS, LOOT_LOOKS, SAFE_LOOKS
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.colors import Rgb
from bamf.render.draw.rays import Visibility, in_tiles
from bamf.render.fog.explored_map import ExploredMap
from bamf.render.frame import RenderFrame
from bamf.render.world.actors import Actor
from bamf.render.world.entities import Entity, EntityIndex, is_waiting, sprite_of
from bamf.sim import tuning
from bamf.sim.world.objectives import exit_is_open

_DULL: Rgb = (112, 118, 146)
_CHECKPOINT: Rgb = (120, 206, 236)
# By sprite. Those that are left out are spent, or are part of the terrain.
_COLORS: dict[str, Rgb | None] = {
    **dict.fromkeys(("key", *LOOT_LOOKS, *SAFE_LOOKS, *HOLDOUT_LOOKS), colors.GOLD),
    **dict.fromkeys(("switch-on", "switch-off", "timer-on", "timer-off", "exit-open"), colors.SAFE),
    **dict.fromkeys(("checkpoint", "checkpoint-on"), _CHECKPOINT),
    **dict.fromkeys(("exit-shut", "camera", "searchlight", "camera-off", "lamp-off", "lamp-broken"), _DULL),
    # A door is several cells, and a line round each would cut it up.
    **dict.fromkeys(("door-shut", "door-locked", "door-open", "shutter-shut", "shutter-open"), None),
}
# These stay on the blueprint. Guards can change none of them, so that gives nothing away.
_REMEMBERED = "loot", "secret", "safe", "key", "holdout", "exit", "checkpoint", "camera", "searchlight"
# A shut door hides its own middle, so it is looked for just outside its faces.
_FACES = np.array([(-0.51, 0), (0.51, 0), (0, -0.51), (0, 0.51)])
_TWINKLES_EVERY, _TWINKLE_LASTS = 2.2, 0.5  # seconds


def draw_markers(
    ui: UiCanvas, brush: Brush, sight: Visibility, frame: RenderFrame, entities: EntityIndex, explored: ExploredMap
) -> None:
    if nearby := list(entities.in_view(brush.view)):
        centres = np.array([in_tiles(entity.cell.centre) for entity in nearby])
        is_door = np.array([entity.kind in ("door", "shutter") for entity in nearby])
        seen = sight.sees(centres[:, None] + _FACES * is_door[:, None, None]).any(axis=1)
        bodies = [frame.thief.box, *(guard.box for guard in frame.state.guards if brush.view.shows(guard.centre))]
        for entity, is_seen in zip(nearby, np.ravel(seen), strict=True):
            if is_seen:
                _draw_marker(ui, brush, frame, entity, bodies)
            elif (
                entity.kind in _REMEMBERED and entity.cell in explored and (name := sprite_of(entity, frame)) in _COLORS
            ):
                draw_marker(ui.surface, name, brush.view.pixel(entity.cell.foot), brush.view.scale, _COLORS[name], True)
    for index, left in frame.state.devices.springing_back:
        switch = frame.level.switches[index]
        box = ui.box(-13, -20, 26, 4, brush.view.pixel(switch.cell.centre))
        ui.bar(box, left / tuning.ticks(switch.time + 0.01), colors.SAFE)


def _draw_marker(ui: UiCanvas, brush: Brush, frame: RenderFrame, entity: Entity, bodies: list[Box]) -> None:
    view, name, waiting = brush.view, sprite_of(entity, frame), is_waiting(entity, frame)
    foot = view.pixel(entity.cell.foot)
    if name in _COLORS:
        # It is drawn over the figures, so it gives way to one who stands in front.
        hollow = any(map(entity.cell.box.overlaps, bodies))
        draw_marker(ui.surface, name, foot, view.scale, _COLORS[name], hollow)
    elif waiting and entity.kind == "captive":
        captive = Actor(pose_figure("captive", "idle", frame.seconds / 2), 1, entity.cell.foot)
        captive.draw_unlit(brush, None, 0.4)
        captive.draw_unlit(brush, OutlineStyle(colors.GOLD))
    if waiting and frame.state.alarm:
        draw_marker(ui.surface, "bars", foot, view.scale, None, False)
    elif waiting:
        _draw_twinkle(brush, frame, entity)
    elif entity.kind == "exit" and exit_is_open(frame.runtime, frame.state):
        ui.label("EXIT", (foot[0], foot[1] - 2.8 * view.scale), colors.SAFE, "midbottom")


def _draw_twinkle(brush: Brush, frame: RenderFrame, entity: Entity) -> None:
    age = (frame.seconds + entity.target * 0.37) % _TWINKLES_EVERY / _TWINKLE_LASTS
    if age < 1:
        arms = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * 0.42 * math.sin(math.pi * age)
        corner = np.add(in_tiles(entity.cell.centre), (0.27, -0.32))
        brush.line(colors.PAPER, arms[:, None] * [[0], [1]] + corner, [0.06, 0])
