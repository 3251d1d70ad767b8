"""The teleport's smoke: billows that burst out, unfurl into curls and thin away.

A wisp is a few billows and a spiral. Positions here are complex numbers, so a logarithmic spiral is one `exp`.
"""

import numpy as np
from numpy.typing import NDArray

from bamf.art.vector import Rgb
from bamf.geometry import Point
from bamf.render.draw.brush import Array, Brush
from bamf.render.draw.rays import Visibility, in_tiles

_EDGE: Rgb = (158, 98, 246)
_CORE: Rgb = (24, 11, 46)
_HAZE: Rgb = (70, 30, 130)
# A billow is three discs, each smaller and further down than the last: a colour, a size and an offset.
_LAYERS = ((_EDGE, 1, (0, 0)), ((78, 38, 138), 0.96, (0.05, 0.14)), (_CORE, 0.76, (0.14, 0.3)))
_BILLOW_PLACES, _BILLOW_SIZES = np.array([0, 0.55 + 0.5j, -0.2 - 0.65j]), np.array([1, 0.62, 0.72])

_WISPS_PER_PUFF, _MAX_PUFFS = 9, 6
_ALONG = np.linspace(0, 1, 14)
_TURNS, _TIGHTENS = 8.2, 1.75  # radians, and the logarithm of how much smaller the last turn is
_RISE_SPEED = 1.2  # tiles a second
_WISP = np.dtype(
    [(name, np.complex128) for name in ("root", "flight", "arm")]
    + [(name, np.float64) for name in ("born", "life", "spin", "size")]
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
        wisps = self._wisps[:, None]
        seconds = now - wisps["born"]
        age = seconds / wisps["life"]
        burst = 1 - (1 - age) ** 6
        roots = wisps["root"] + wisps["flight"] * burst - 1j * _RISE_SPEED * seconds * (0.4 + age)
        # The tip unfurls at once and the tail follows it, so that a small curl is the last to go.
        tail, tip = 0.45 * age**3, 0.25 + 0.75 * (1 - (1 - age) ** 2.5)
        spirals = 1 - np.exp((1j * wisps["spin"] * _TURNS - _TIGHTENS) * (tail + (tip - tail) * _ALONG))
        curls = roots + wisps["arm"] * spirals * (0.5 + burst)
        billows = roots + wisps["arm"] * _BILLOW_PLACES * np.exp(2.5j * wisps["spin"] * age) * (0.6 + 0.5 * burst)
        swell = wisps["size"] * np.minimum(0.6 + 5 * age, 1)
        billow_radii = swell * _BILLOW_SIZES * (1 + 0.15 * age)
        curl_radii = swell * (1 - age) * (0.03 + 0.5 * (1 - _ALONG) ** 2)

        places = np.concatenate([billows, curls], axis=1)
        points = _as_points(places)
        clearance = _clearance(sight.thief, places)
        radii = np.concatenate([billow_radii, curl_radii], axis=1) * (clearance * sight.sees(points))
        count = len(_BILLOW_SIZES)
        haze = 0.6 * (1 - age[:, 0]) * clearance[:, 0] * (radii.max(axis=1) > 0)
        brush.discs(_HAZE, points[::2, 0], (swell * (1.9 + 0.6 * age))[::2, 0], haze[::2], softness=1)
        # Each layer goes over all the wisps before the next, which makes one cloud of them.
        tendrils, widths = points[:, count:], radii[:, count:]
        centres, sizes = points[:, :count], radii[:, :count]
        density = np.clip(1.45 - 2 * age, 0, 1) ** 2
        brush.line(_EDGE, tendrils, widths, capped=True)
        brush.line(_CORE, tendrils + widths[..., None] * 0.25, widths * 0.85 - 0.022, capped=True)
        for color, share, offset in _LAYERS:
            brush.discs(color, centres + sizes[..., None] * offset, sizes * share, density, softness=0.12)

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
        wisps["size"] = size * sizes
        self._wisps = np.concatenate([self._wisps, wisps])[-_MAX_PUFFS * _WISPS_PER_PUFF :]


def _clearance(thief: tuple[float, float], places: NDArray[np.complex128]) -> Array:
    """Return how clear of the thief each place is, from 0 to 1. Smoke parts round him, so that he is never lost."""
    directions = places - complex(*thief)
    clearance: Array = np.clip(np.hypot(directions.real / 0.4, directions.imag / 0.62) - 0.9, 0, 1)
    return clearance


def _as_points(places: NDArray[np.complex128]) -> Array:
    return places.view(np.float64).reshape(*places.shape, 2)
