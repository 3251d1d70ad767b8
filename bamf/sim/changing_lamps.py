"""Lamps that flicker, swing or follow a path. Each is a function of the tick alone."""

import math
from functools import lru_cache
from itertools import accumulate, pairwise

from bamf.geometry import sin_cos
from bamf.level import Level
from bamf.level.lamp_motion import LampMotion, Position
from bamf.level.model import LampDef
from bamf.lighting import Lamp
from bamf.sim import tuning

# A flicker glides from one level to the next in this many ticks, so it never flashes three times in a second.
_FLICKER_GLIDE = 12
_FLICKER_HOLD = 3  # ticks for which the intensity stays the same, so that most ticks reuse the last one's light


def lamp_at(lamp: LampDef, tick: int, calm: bool = False) -> Lamp:
    """Return a lamp's light on a tick. With `calm` it neither flickers nor swings, which guards never see."""
    light, motion = lamp.light, lamp.motion
    if motion is None:
        return light
    x, y, radius, size, color, intensity, falloff, direction, cone, ignore = light
    if motion.route:
        x, y = _along_route(motion, tick)
    if motion.swing and not calm:
        angle = swing_angle(motion, tick)
        x, y = motion.swung((x, y), angle)
        direction += angle if cone < 360 else 0
    if motion.flicker and not calm:
        intensity *= 1 - motion.flicker * _dimming(motion.seed, motion.period, tick - tick % _FLICKER_HOLD)
    return Lamp(x, y, radius, size, color, intensity, falloff, direction, cone, ignore)


def can_be_shown_calm(level: Level) -> bool:
    """Return whether nothing in a level judges the light, so that a steady picture of it would mislead nobody."""
    return not (level.guards or level.cameras)


def swing_angle(motion: LampMotion, tick: int) -> float:
    """Return how far a lamp's cord is from hanging straight down, in degrees to the right."""
    period = tuning.ticks(motion.period)
    return motion.swing * sin_cos(360 * (tick % period) / period)[0]


def _along_route(motion: LampMotion, tick: int) -> Position:
    ends = _leg_ends(motion.route)
    round_trip = max(tuning.ticks(ends[-1] / motion.speed), 1)
    distance = ends[-1] * (tick % round_trip) / round_trip
    leg = next(index for index, end in enumerate(ends) if distance < end)
    (x, y), (next_x, next_y) = motion.route[leg - 1 : leg + 1]
    share = (distance - ends[leg - 1]) / (ends[leg] - ends[leg - 1])
    return x + (next_x - x) * share, y + (next_y - y) * share


@lru_cache(maxsize=512)
def _leg_ends(route: tuple[Position, ...]) -> tuple[float, ...]:
    """Return how far along a route each of its places is."""
    steps = ((end[0] - start[0], end[1] - start[1]) for start, end in pairwise(route))
    return tuple(accumulate((math.sqrt(x * x + y * y) for x, y in steps), initial=0.0))


@lru_cache(maxsize=512)  # The cursor's preview plays the same ticks ahead in frame after frame.
def _dimming(seed: int, period: float, tick: int) -> float:
    """Return value noise from 0 to 1, which repeats with the period and reaches 1 once in each."""
    levels = max(round(tuning.ticks(period) / _FLICKER_GLIDE), 2)
    index, ticks_in = divmod(tick, _FLICKER_GLIDE)
    deepest = 1 + _hash(seed, 0) % (levels - 1)

    def level(index: int) -> float:
        share = 1.0 if index == deepest else _hash(seed, index) % 1024 / 1024 if index else 0.0
        return share * share * share  # A lamp is mostly near full, and dips now and then.

    start, end = level(index % levels), level((index + 1) % levels)
    return start + (end - start) * ticks_in / _FLICKER_GLIDE


def _hash(seed: int, index: int) -> int:
    bits = (seed * 0x9E3779B1 + index * 0x85EBCA77) & 0xFFFFFFFF
    for _ in range(2):
        bits = (bits ^ bits >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    return bits >> 12
