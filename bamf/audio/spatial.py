"""How a place in the level sounds from where the thief is."""

import math
from typing import NamedTuple

from bamf.geometry import TILE, Point, short_of
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State

EARSHOT = 30 * TILE

_FULLY_ASIDE = 8 * TILE
_WIDEST_PAN = 0.85  # a sound in one ear alone is unpleasant on headphones
_THROUGH_A_WALL = 0.5
# A door, being solid, must not muffle itself.
_SOURCE_RADIUS = 0.75 * TILE


class Gain(NamedTuple):
    left: float
    right: float

    def times(self, factor: float) -> "Gain":
        return Gain(self.left * factor, self.right * factor)


SILENT, FULL = Gain(0, 0), Gain(1, 1)


class Ear:
    def __init__(self, runtime: LevelRuntime, state: State) -> None:
        self.place = state.thief.eye
        self._runtime, self._devices = runtime, state.devices

    def distance(self, source: Point) -> float:
        return math.dist(source, self.place)

    def listen(self, source: Point, carries: int = EARSHOT) -> tuple[Gain, bool]:
        """The gain of a sound that dies away in that distance, and whether it is muffled."""
        distance = self.distance(source)
        if distance >= carries:
            return SILENT, False
        muffled = distance > _SOURCE_RADIUS and self._is_walled_off(source, distance)
        loudness = (1 - (distance / carries) ** 2) / (1 + 2 * distance / carries)
        pan = _WIDEST_PAN * max(-1, min((source[0] - self.place[0]) / _FULLY_ASIDE, 1))
        gain = Gain(min(1 - pan, 1), min(1 + pan, 1))
        return gain.times(loudness * (_THROUGH_A_WALL if muffled else 1)), muffled

    def _is_walled_off(self, source: Point, distance: float) -> bool:
        """Walls, shut doors and glass muffle. Smoke stops only sight, and mesh only bodies."""
        (x, y), (ear_x, ear_y), share = source, self.place, _SOURCE_RADIUS / distance
        edge = short_of((round(x + (ear_x - x) * share), round(y + (ear_y - y) * share)), self.place)
        terrain = self._runtime.terrain(self._devices)
        if terrain.solid.line_is_clear(self.place, edge):
            return False
        return not (
            terrain.opaque.line_is_clear(self.place, edge) and terrain.level.glass.line_is_clear(self.place, edge)
        )
