"""Puffs, dust and rings. They are drawn unlit and cast no light, so they never mislead about what guards see."""

import math
import random
from collections.abc import Iterable

from bamf.geometry import TILE, Point
from bamf.render import ink as colors
from bamf.render.ink import Ink, Rgb
from bamf.render.moment import Moment
from bamf.render.rays import Earshot
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.events import Cushioned, Event, Footstep, Landed, Noise, Refused, Teleported, Took
from bamf.sim.terrain import within

_LIFETIME = 0.55  # seconds
_FOOTSTEPS_CARRY = 14 * TILE
_DUST: Rgb = (190, 180, 170)


class Effects:
    def __init__(self) -> None:
        self._clock = 0.0
        self._live: list[tuple[float, Event, Earshot | None]] = []

    def clear(self) -> None:
        self._live.clear()

    def add(self, events: Iterable[Event], moment: Moment) -> None:
        for event in events:
            if isinstance(event, Footstep):
                # Only the steps of a guard who cannot be seen are worth showing.
                chest = event.place[0], event.place[1] - TILE
                if not within(chest, moment.thief.centre, _FOOTSTEPS_CARRY) or moment.sees(chest):
                    continue
            heard = Earshot(moment, event) if isinstance(event, Noise) else None
            self._live.append((self._clock, event, heard))

    def age(self, seconds: float) -> None:
        self._clock += seconds
        self._live = [effect for effect in self._live if self._clock - effect[0] < _LIFETIME]

    def draw(self, ink: Ink, view: View) -> None:
        for born, event, heard in self._live:
            age = (self._clock - born) / _LIFETIME
            match event:
                case Noise(urgent=urgent) if heard:
                    ring, color = heard.ring(view, min(1, 0.25 + 2.2 * age)), colors.AMBER if urgent else colors.PAPER
                    dashed(ink, color, ring, 1 - max(age - 0.35, 0) / 0.65)
                case Teleported(start, end):
                    if age < 0.3:
                        tail = (
                            round(start[0] + (end[0] - start[0]) * age / 0.3),
                            round(start[1] + (end[1] - start[1]) * age / 0.3),
                        )
                        ink.line(colors.MAGIC, [view.pixel(tail), view.pixel(end)], 2)
                    _burst(ink, view, start, colors.MAGIC, age, 0.8, 0.42)
                    _burst(ink, view, end, colors.MAGIC, age, 1.3, 0.26)
                case Landed(place, speed) if speed > tuning.SPRING_LEAST:
                    _burst(ink, view, place, _DUST, age, 1.2 * speed / tuning.LOUD, 0.14, flat=True)
                case Cushioned(place):
                    _burst(ink, view, place, colors.GOLD, age, 1.2, 0.12, flat=True)
                case Took(place):
                    _burst(ink, view, place, colors.GOLD, age, 1.6, 0.12)
                case Footstep(place):
                    ink.dot(colors.FAINT, view.pixel(place), (0.2 + 0.6 * age) * view.scale / ink.unit, 1)
                case Refused(aim) if age < 0.5:
                    ink.dot(colors.DANGER, view.pixel(aim), 8 + 16 * age, 2)


def dashed(ink: Ink, color: Rgb, points: list[tuple[float, float]], solid: float) -> None:
    """A line through many points, of which that share is drawn."""
    period = 6
    length = math.ceil(solid * period)
    for start in range(0, len(points) - 1, period) if length > 0 else ():
        ink.line(color, points[start : start + length + 1])


def _burst(
    ink: Ink, view: View, place: Point, color: Rgb, age: float, reach: float, size: float, flat: bool = False
) -> None:
    (x, y), dice = view.pixel(place), random.Random(place[0] ^ place[1])
    spread = (1 - (1 - age) ** 3) * reach * view.scale
    for _ in range(9):
        angle, distance = dice.uniform(0, math.tau), dice.uniform(0.3, 1) * spread
        rise = -abs(math.sin(angle)) * 0.25 if flat else math.sin(angle) - 0.4 * age
        radius = size * view.scale * dice.uniform(0.7, 1.3) * (1 - 0.5 * age)
        ink.puff(color, 0.7 * (1 - age), (x + math.cos(angle) * distance, y + rise * distance), radius)
