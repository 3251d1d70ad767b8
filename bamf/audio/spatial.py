"""Positional audio: distance attenuation, stereo panning and occlusion, as heard from the thief's head."""

import math
from typing import NamedTuple

from bamf.geometry import TILE, Point, short_of
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State

EARSHOT = 30 * TILE  # the distance in which most sounds die away
LIFT_RANGE = 16 * TILE

_FULLY_ASIDE = 8 * TILE  # the distance to one side at which the pan is widest
_WIDEST_PAN = 0.85  # a sound in one ear alone is unpleasant on headphones
_MUFFLED_GAIN = 0.5
# A door, being solid, must not muffle itself.
_SOURCE_RADIUS = 0.75 * TILE


class Gain(NamedTuple):
    """The volume in each ear, from 0 to 1."""

    left: float
    right: float

    def times(self, factor: float) -> "Gain":
        return Gain(self.left * factor, self.right * factor)


SILENT, FULL = Gain(0, 0), Gain(1, 1)


class Listener:
    """The thief's ears in one state of the game."""

    def __init__(self, runtime: LevelRuntime, state: State) -> None:
        self.place = state.thief.eye
        self._runtime = runtime
        self._devices = state.devices

    def distance(self, source: Point) -> float:
        return math.dist(source, self.place)

    def listen(self, source: Point, audible_range: int = EARSHOT) -> tuple[Gain, bool]:
        """Return the gain of a sound that dies away in `audible_range`, and whether the sound is muffled."""
        distance = self.distance(source)
        if distance >= audible_range:
            return SILENT, False
        muffled = distance > _SOURCE_RADIUS and self._is_occluded(source, distance)
        loudness = (1 - (distance / audible_range) ** 2) / (1 + 2 * distance / audible_range)
        pan = _WIDEST_PAN * max(-1, min((source[0] - self.place[0]) / _FULLY_ASIDE, 1))
        gain = Gain(min(1 - pan, 1), min(1 + pan, 1))
        return gain.times(loudness * (_MUFFLED_GAIN if muffled else 1)), muffled

    def _is_occluded(self, source: Point, distance: float) -> bool:
        """Say whether a wall, a shut door or glass is in the way. Smoke stops only sight, and mesh only bodies."""
        x, y = source
        listener_x, listener_y = self.place
        share = _SOURCE_RADIUS / distance
        edge = short_of((round(x + (listener_x - x) * share), round(y + (listener_y - y) * share)), self.place)
        terrain = self._runtime.terrain(self._devices)
        if terrain.solid.line_is_clear(self.place, edge):
            return False
        return not (
            terrain.opaque.line_is_clear(self.place, edge) and terrain.level.glass.line_is_clear(self.place, edge)
        )
