"""Dust, straw, rubble and sparks. Each mote's path is a formula of its age, so none needs stepping."""

from typing import NamedTuple

import numpy as np

from bamf.geometry import Point
from bamf.render.draw.brush import Array, Brush, packed
from bamf.render.draw.colors import GOLD, MAGIC, PAPER, Rgb
from bamf.render.draw.rays import Visibility, in_tiles

_MOST_MOTES = 256
_MOTE = np.dtype(
    [(name, np.float64, 2) for name in ("start", "velocity")]
    + [(name, np.float64) for name in ("born", "life", "size", "growth", "opacity", "drag", "gravity", "lag", "color")]
)


class Spray(NamedTuple):
    """A kind of burst, in tiles and seconds. Speeds, lives and sizes vary from half of these up."""

    color: Rgb
    motes: int
    speed: float
    spread: float  # degrees either side of where it is aimed
    life: float
    size: float
    growth: float = -0.7  # of its size, by the end
    opacity: float = 1
    drag: float = 5
    gravity: float = 0
    lag: float = 0  # how long a tail it leaves; with none it is a soft cloud
    scatter: float = 0.1
    glows: bool = False


DUST = Spray((214, 204, 196), 3, 2.4, 22, 0.45, 0.15, growth=1.2, opacity=0.5, gravity=-3)
GRIT = Spray((190, 180, 170), 7, 9, 60, 0.4, 0.05, drag=1, gravity=34, lag=0.012)
STRAW = Spray((214, 164, 56), 22, 11, 55, 0.8, 0.05, growth=0, drag=3.5, gravity=16, lag=0.045, scatter=0.4)
BOUNCE = Spray((255, 150, 196), 9, 15, 38, 0.3, 0.06, drag=7, lag=0.05, scatter=0.3, glows=True)
RUBBLE = Spray((132, 88, 62), 9, 2.5, 100, 0.7, 0.18, growth=-0.4, drag=0.3, gravity=26, lag=0.008, scatter=0.4)
SHARDS = Spray((200, 214, 230), 10, 5, 180, 0.6, 0.05, drag=1, gravity=24, lag=0.02)
SPARKLE = Spray(GOLD, 16, 13, 180, 0.6, 0.085, drag=6, gravity=3, lag=0.04, glows=True)
EMBERS = Spray(MAGIC, 9, 9, 180, 0.7, 0.05, drag=5, gravity=-5, lag=0.03, scatter=0.3, glows=True)
IMPACT = Spray(PAPER, 8, 13, 180, 0.22, 0.06, drag=9, lag=0.05, glows=True)


class Particles:
    def __init__(self) -> None:
        self._motes, self._dice = np.empty(0, _MOTE), np.random.default_rng(0)

    def spray(self, spray: Spray, place: Point, now: float, aim: float = 0, force: float = 1, light: float = 1) -> None:
        """`aim` is in degrees clockwise from up. What does not glow is as dull as the `light`, from 0 to 1."""
        motes, dice, count = np.empty(spray.motes, _MOTE), self._dice, spray.motes
        angles = np.radians(aim + dice.uniform(-spray.spread, spray.spread, count))
        speeds, lives, sizes = dice.uniform(0.5, 1, (3, count))
        motes["start"] = dice.uniform(-spray.scatter, spray.scatter, (count, 2)) + in_tiles(place)
        motes["velocity"] = (np.array([np.sin(angles), -np.cos(angles)]) * speeds * spray.speed * force).T
        motes["born"], motes["life"], motes["size"] = now, lives * spray.life, sizes * spray.size * force**0.35
        for name in ("growth", "opacity", "drag", "gravity", "lag"):
            motes[name] = getattr(spray, name)
        shade = 1 if spray.glows else 0.45 + 0.55 * min(light, 1)
        red, green, blue = (round(channel * shade) for channel in spray.color)
        motes["color"] = packed((red, green, blue))
        self._motes = np.concatenate([self._motes, motes])[-_MOST_MOTES:]

    def expire(self, now: float) -> None:
        if len(self._motes):
            self._motes = self._motes[now - self._motes["born"] < self._motes["life"]]

    def draw(self, brush: Brush, sight: Visibility, now: float) -> None:
        motes = self._motes
        if len(motes):
            seconds = now - motes["born"]
            age = seconds / motes["life"]
            heads, tails = self._places(seconds), self._places(np.maximum(seconds - motes["lag"], 0))
            opacity = motes["opacity"] * np.minimum(1.6 * (1 - age), 1) * sight.sees(heads)
            radii = motes["size"] * (1 + motes["growth"] * age)
            is_solid = motes["lag"] > 0
            brush.discs(motes["color"], heads, radii, opacity * ~is_solid, softness=0.4)
            streaks, tapers = np.stack([heads, tails], axis=1), np.outer(radii * is_solid, (1, 0.35))
            brush.line(motes["color"][:, None], streaks, tapers, opacity[:, None], capped=True)

    def _places(self, seconds: Array) -> Array:
        motes = self._motes
        coasted = -np.expm1(-motes["drag"] * seconds) / motes["drag"]
        places: Array = motes["start"] + motes["velocity"] * coasted[:, None]
        places[:, 1] += motes["gravity"] * (seconds - coasted) / motes["drag"]
        return places
