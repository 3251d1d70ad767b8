"""The teleport's smoke: billows that burst out, unfurl into curls and thin away.

A wisp is a few billows and a spiral. Positions here are complex numbers, so a logarithmic spiral is one `exp`.
"""

import cmath
import math

import numpy as np

from bamf.geometry import Point
from bamf.geometry.masks import Mask
from bamf.lighting.jit import Records, helper, kernel
from bamf.render.draw.brush import Array, Brush, packed, put_vertex
from bamf.render.draw.draw_list import COLUMNS, OPACITY, RADIUS, X, Y
from bamf.render.draw.rays import Visibility, in_tiles

_EDGE, _CORE, _HAZE = map(packed, ((158, 98, 246), (24, 11, 46), (70, 30, 130)))
# A billow is three discs, each smaller and further down than the last: a colour, a size, and an offset in x and y.
_LAYERS = (_EDGE, 1.0, 0.0, 0.0), (packed((78, 38, 138)), 0.96, 0.05, 0.14), (_CORE, 0.76, 0.14, 0.3)
_BILLOW_PLACES, _BILLOW_SIZES = (0j, 0.55 + 0.5j, -0.2 - 0.65j), (1.0, 0.62, 0.72)
_BILLOWS, _CURL_POINTS = len(_BILLOW_SIZES), 14

_WISPS_PER_PUFF, _MAX_PUFFS = 9, 6
_TURNS, _TIGHTENS = 8.2, 1.75  # radians, and the logarithm of how much smaller the last turn is
_RISE_SPEED = 1.2  # tiles a second
_WISP = np.dtype(
    [(name, np.complex128) for name in ("root", "flight", "arm")]
    + [(name, np.float64) for name in ("born", "life", "spin", "radius")]
)


class Puffs:
    """Holds the live wisps of smoke in one structured array. Each wisp's shape is a function of its age."""

    def __init__(self) -> None:
        self._wisps = np.empty(0, _WISP)
        self._rng = np.random.default_rng(0)

    def depart(self, centre: Point, now: float) -> None:
        """Fill the place that the thief has left with smoke."""
        self._add(centre, now, girth=0.14, flight=0.55, size=0.46, life=0.9)

    def arrive(self, centre: Point, now: float) -> None:
        """Throw smoke outward from where the thief arrives, so that it does not hide him."""
        self._add(centre, now, girth=0.52, flight=0.6, size=0.4, life=0.6)

    def expire(self, now: float) -> None:
        if len(self._wisps):
            self._wisps = self._wisps[now - self._wisps["born"] < self._wisps["life"]]

    def draw(self, brush: Brush, sight: Visibility, now: float) -> None:
        if not len(self._wisps):
            return
        count = len(self._wisps)
        points, haze = np.empty((count, _BILLOWS + _CURL_POINTS, COLUMNS)), np.empty((count, COLUMNS))
        _place_wisps(self._wisps, float(now), complex(*sight.thief), points, haze)
        curls, billows = np.empty((2, count, _CURL_POINTS, COLUMNS)), np.empty((len(_LAYERS), count, _BILLOWS, COLUMNS))
        _layer_wisps(points, sight.sees(points), haze, curls, billows)
        brush.add_discs(haze, softness=1)
        # Each layer goes over all the wisps before the next, which makes one cloud of them.
        brush.add_lines(curls.reshape(-1, _CURL_POINTS, COLUMNS), capped=True)
        brush.add_discs(billows.reshape(-1, COLUMNS), softness=0.12)

    def _add(self, centre: Point, now: float, girth: float, flight: float, size: float, life: float) -> None:
        rng, count = self._rng, _WISPS_PER_PUFF
        wisps = np.empty(count, _WISP)
        directions = np.exp(2j * np.pi * (np.arange(count) + rng.uniform(0, 0.7, count)) / count)
        arms, lives, sizes = rng.uniform(0.65, 1, (3, count))
        # Like a ring of smoke cut through, each side mostly rolls outward and down.
        spins = np.where(directions.real > 0, 1, -1) * rng.choice([1, 1, -1], count)
        wisps["root"] = complex(*in_tiles(centre)) + directions.real * girth + 1j * directions.imag * (0.36 + girth)
        wisps["flight"] = directions * flight * rng.uniform(0.1, 1, count)
        wisps["arm"] = directions * np.exp(0.7j * spins) * 0.36 * arms
        wisps["born"] = now
        wisps["life"] = life * lives
        wisps["spin"] = spins
        wisps["radius"] = size * sizes
        self._wisps = np.concatenate([self._wisps, wisps])[-_MAX_PUFFS * _WISPS_PER_PUFF :]


@kernel
def _place_wisps(wisps: Records, now: float, thief: complex, points: Array, haze: Array) -> None:
    """Write the vertices of each wisp's billows and then of its curl, and a disc of haze behind every other wisp."""
    for index in range(len(wisps)):
        wisp = wisps[index]
        seconds = now - wisp.born
        age = seconds / wisp.life
        burst = 1 - (1 - age) ** 6
        root = wisp.root + wisp.flight * burst - 1j * _RISE_SPEED * seconds * (0.4 + age)
        swell, density = wisp.radius * min(0.6 + 5 * age, 1.0), min(max(1.45 - 2 * age, 0.0), 1.0) ** 2
        arm = wisp.arm * cmath.exp(2.5j * wisp.spin * age) * (0.6 + 0.5 * burst)
        for billow in range(_BILLOWS):
            place = root + arm * _BILLOW_PLACES[billow]
            radius = swell * _BILLOW_SIZES[billow] * (1 + 0.15 * age) * _clearance(place - thief)
            put_vertex(points[index, billow], place.real, place.imag, radius, density, _EDGE)
        # The tip unfurls at once and the tail follows it, so that a small curl is the last to go.
        tail, tip = 0.45 * age**3, 0.25 + 0.75 * (1 - (1 - age) ** 2.5)
        for step in range(_CURL_POINTS):
            along = step / (_CURL_POINTS - 1)
            spiral = 1 - cmath.exp((1j * wisp.spin * _TURNS - _TIGHTENS) * (tail + (tip - tail) * along))
            place = root + wisp.arm * spiral * (0.5 + burst)
            radius = swell * (1 - age) * (0.03 + 0.5 * (1 - along) ** 2) * _clearance(place - thief)
            put_vertex(points[index, _BILLOWS + step], place.real, place.imag, radius, 1.0, _EDGE)
        opacity = 0.0 if index % 2 else 0.6 * (1 - age) * _clearance(root - thief)
        put_vertex(haze[index], root.real, root.imag, swell * (1.9 + 0.6 * age), opacity, _HAZE)


@kernel
def _layer_wisps(points: Array, seen: Mask, haze: Array, curls: Array, billows: Array) -> None:
    """Write the layers of the curls and the billows where they are seen, and clear the haze of a wisp that is not."""
    for index in range(len(points)):
        shows = False
        for step in range(_BILLOWS + _CURL_POINTS):
            point = points[index, step]
            x, y, radius, opacity = point[X], point[Y], point[RADIUS] * seen[index, step], point[OPACITY]
            shows |= radius > 0
            if step < _BILLOWS:
                for layer, (color, share, right, down) in enumerate(_LAYERS):
                    billow = billows[layer, index, step]
                    put_vertex(billow, x + radius * right, y + radius * down, radius * share, opacity, color)
            else:
                edge, core = curls[0, index, step - _BILLOWS], curls[1, index, step - _BILLOWS]
                put_vertex(edge, x, y, radius, opacity, _EDGE)
                put_vertex(core, x + radius / 4, y + radius / 4, radius * 0.85 - 0.022, opacity, _CORE)
        haze[index, OPACITY] *= shows


@helper
def _clearance(offset: complex) -> float:
    """Return how clear of the thief a place is, from 0 to 1. Smoke parts round him, so that he is never lost."""
    return min(max(math.sqrt((offset.real / 0.4) ** 2 + (offset.imag / 0.62) ** 2) - 0.9, 0.0), 1.0)
