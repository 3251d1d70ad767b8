"""Darkness does not block sight, so whatever matters shows even there: faintly, with a line round its shape."""

import math

import numpy as np

from bamf.art.figures import Rim, posed
from bamf.art.sprites import draw_marker
from bamf.geometry import Box
from bamf.level.kinds import HOLDOUT_LOOKS, LOOT_LOOKS, SAFE_LOOKS
from bamf.render import ink as colors
from bamf.render.actors import Actor
from bamf.render.blueprint import Blueprint
from bamf.render.brush import Brush
from bamf.render.ink import Ink, Rgb
from bamf.render.moment import Moment
from bamf.render.rays import Sight, in_tiles
from bamf.render.things import Thing, Things, is_waiting, sprite_of
from bamf.sim import tuning
from bamf.sim.objectives import exit_is_open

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


def draw_markers(ink: Ink, brush: Brush, sight: Sight, moment: Moment, things: Things, blueprint: Blueprint) -> None:
    if nearby := list(things.in_view(brush.view)):
        centres = np.array([in_tiles(thing.cell.centre) for thing in nearby])
        is_door = np.array([thing.kind in ("door", "shutter") for thing in nearby])
        seen = sight.of(centres[:, None] + _FACES * is_door[:, None, None]).any(axis=1)
        bodies = [moment.thief.box, *(guard.box for guard in moment.state.guards if brush.view.shows(guard.centre))]
        for thing, is_seen in zip(nearby, np.ravel(seen), strict=True):
            if is_seen:
                _draw_marker(ink, brush, moment, thing, bodies)
            elif (
                thing.kind in _REMEMBERED and thing.cell in blueprint and (name := sprite_of(thing, moment)) in _COLORS
            ):
                draw_marker(ink.surface, name, brush.view.pixel(thing.cell.foot), brush.view.scale, _COLORS[name], True)
    for index, left in moment.state.machines.springing_back:
        switch = moment.level.switches[index]
        box = ink.box(-13, -20, 26, 4, brush.view.pixel(switch.cell.centre))
        ink.bar(box, left / tuning.ticks(switch.time + 0.01), colors.SAFE)


def _draw_marker(ink: Ink, brush: Brush, moment: Moment, thing: Thing, bodies: list[Box]) -> None:
    view, name, waiting = brush.view, sprite_of(thing, moment), is_waiting(thing, moment)
    foot = view.pixel(thing.cell.foot)
    if name in _COLORS:
        # It is drawn over the figures, so it gives way to one who stands in front.
        hollow = any(map(thing.cell.box.overlaps, bodies))
        draw_marker(ink.surface, name, foot, view.scale, _COLORS[name], hollow)
    elif waiting and thing.kind == "captive":
        captive = Actor(posed("captive", "idle", moment.seconds / 2), 1, thing.cell.foot)
        captive.trace(brush, None, 0.4)
        captive.trace(brush, Rim(colors.GOLD))
    if waiting and moment.state.alarm:
        draw_marker(ink.surface, "bars", foot, view.scale, None, False)
    elif waiting:
        _draw_twinkle(brush, moment, thing)
    elif thing.kind == "exit" and exit_is_open(moment.stage, moment.state):
        ink.label("EXIT", (foot[0], foot[1] - 2.8 * view.scale), colors.SAFE, "midbottom")


def _draw_twinkle(brush: Brush, moment: Moment, thing: Thing) -> None:
    age = (moment.seconds + thing.target * 0.37) % _TWINKLES_EVERY / _TWINKLE_LASTS
    if age < 1:
        arms = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * 0.42 * math.sin(math.pi * age)
        corner = np.add(in_tiles(thing.cell.centre), (0.27, -0.32))
        brush.line(colors.PAPER, arms[:, None] * [[0], [1]] + corner, [0.06, 0])
