"""The thief's outline lets the player find him in the dark. It also shows his light and his speed."""

import numpy as np

from bamf.art.characters.figures import OutlineStyle
from bamf.art.vector import Rgb
from bamf.geometry import TILE
from bamf.render.draw import colors
from bamf.render.draw.brush import Array, Brush
from bamf.render.draw.rays import in_tiles
from bamf.render.frame import RenderFrame
from bamf.render.overlay.hud import BAND_COLORS
from bamf.render.world.actors import Actor
from bamf.sim import tuning
from bamf.sim.light import LightBand
from bamf.sim.state import Thief

_RAYS_FROM = 0.47  # tiles from the middle of the head


def _fan_of_rays(degrees: tuple[int, ...], length: float) -> Array:
    """Return short lines that point away from the head, at those angles from straight up."""
    directions = np.array([np.sin(np.radians(degrees)), -np.cos(np.radians(degrees))]).T
    rays: Array = directions[:, None] * [[_RAYS_FROM], [_RAYS_FROM + length]]
    return rays


# The more light, the more and the longer the rays round the thief's head.
_RAYS = {LightBand.DIM: _fan_of_rays((-34, 0, 34), 0.07), LightBand.BRIGHT: _fan_of_rays((-76, -38, 0, 38, 76), 0.2)}
_BOW_WAVE = np.array([(-0.85, -0.9), (-0.62, -0.2), (0, 0.35), (0.62, -0.2), (0.85, -0.9)])


def draw_thief_outline(brush: Brush, actor: Actor, frame: RenderFrame, reduced_motion: bool) -> None:
    thief, band = frame.thief, LightBand.of(frame.state.light)
    is_fatal = _speed_of(thief) >= (tuning.FATAL if thief.captive is None else tuning.LOUD)
    color = colors.DANGER if is_fatal else BAND_COLORS[band]
    fill = 0.0
    if is_fatal:
        fill = 0.5
    elif band == LightBand.DARK:
        fill = 0.16
    actor.draw_unlit(brush, OutlineStyle(color, fill=fill, keyline=band != LightBand.DARK, accents=True))
    if not frame.state.death:
        draw_light_rays(brush, actor, band)
        if _speed_of(thief) >= tuning.LOUD:
            _draw_speed(brush, thief, is_fatal, 0 if reduced_motion else frame.seconds)


def draw_light_rays(brush: Brush, actor: Actor, band: LightBand) -> None:
    """Draw rays round the actor's head, so that the light band shows by shape as well as by colour."""
    if band in _RAYS:
        brush.line(BAND_COLORS[band], _RAYS[band] + in_tiles(actor.head), 0.03, capped=True, shaded=True)


def _speed_of(thief: Thief) -> int:
    """Return the speed at which the thief would hit something. A rise counts only out of a chute."""
    return max(abs(thief.vx), abs(thief.vy) if thief.launched else thief.vy)


def _draw_speed(brush: Brush, thief: Thief, is_fatal: bool, seconds: float) -> None:
    """Draw speed lines behind the thief at loud speed, and a bow wave before him as well at fatal speed."""
    color: Rgb = colors.DANGER if is_fatal else colors.AMBER
    ahead = np.array([thief.vx, thief.vy]) / np.hypot(thief.vx, thief.vy)
    # This turns a shape that is drawn for a fall to the way that he is going.
    turned, centre = np.array([(ahead[1], -ahead[0]), ahead]), in_tiles(thief.centre)
    half_length = float(np.abs(ahead) @ (0.6, thief.height / TILE / 2))
    sides = np.array([-0.6, -0.22, 0.22, 0.6] if is_fatal else [-0.4, 0.4])
    lengths = (2.4 if is_fatal else 1.5) * (1 + 0.25 * np.sin(19 * seconds + 9 * sides))
    heads = np.stack([sides, np.abs(sides) - half_length - 0.6], axis=1)
    lines = np.stack([heads, heads - np.outer(lengths, (0, 1))], axis=1)
    brush.line(color, lines @ turned + centre, [0.07, 0.01], [0.95, 0.3], shaded=True)
    if is_fatal:
        wave = (_BOW_WAVE + np.array([0, half_length])) @ turned + centre
        brush.line(color, wave, [0.01, 0.06, 0.11, 0.06, 0.01], capped=True)
