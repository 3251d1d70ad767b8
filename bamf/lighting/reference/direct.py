"""The light that reaches a point straight from its source or by way of one mirror, tinted by the glass on its way.

A position here is a complex number, x + iy, except in the public functions.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.lights import Ambient, Lamp, Light, Sky, Sun
from bamf.lighting.optics import Glass, Mirror
from bamf.lighting.reference.blocking import clear_rays
from bamf.lighting.solids.shapes import Segment, Shape, Solid

_Floats = NDArray[np.float64]
_Places = NDArray[np.complex128]
_Solids = Iterable[Shape | Solid]

FALLOFFS: dict[str, Callable[[_Floats], Any]] = {
    "linear": lambda t: 1 - t,
    "square": lambda t: (1 - t) ** 2,
    "banded": lambda t: np.where(t <= 2 / 3, 1, 0.4),
}
DISC_SAMPLES = 1024
DIRECTIONS = 720
_POINTS_AT_ONCE = 512  # This bounds the memory that their rays take.
_CLEARANCE = 1e-9  # A ray leaves a surface from this far off it, as a fraction of the distance from the origin.


def light_at(
    solids: _Solids,
    lights: Iterable[Light],
    points: _Floats,
    glass: Iterable[Glass] = (),
    mirrors: Iterable[Mirror] = (),
) -> _Floats:
    """Return the red, green and blue light at each point, from 0 to 1."""
    return np.minimum(_total(list(solids), lights, _places(points), None, list(glass), list(mirrors)), 1)


def light_on_surfaces(
    solids: _Solids,
    lights: Iterable[Light],
    points: _Floats,
    normals: _Floats,
    glass: Iterable[Glass] = (),
    mirrors: Iterable[Mirror] = (),
) -> _Floats:
    """Return the light on points of surfaces, with each ray weighted by max(0, cos) of its angle to the unit normal.

    A point may lie exactly on a solid's face. The result is not limited to 1, and ambient light counts in full.
    """
    places, outwards = _places(points), _places(normals)
    places = places + outwards * _CLEARANCE * abs(places).max(initial=1e-9)
    return _total(list(solids), lights, places, outwards, list(glass), list(mirrors))


def visible_fraction(solids: _Solids, light: Lamp | Sun | Sky, points: _Floats) -> _Floats:
    """Return the fraction of a light's source that each point can see."""
    fractions: _Floats = clear_rays(_not_ignored(solids, light), points, _pairs(_source(light))[None]).mean(axis=1)
    return fractions


def transmittance(glass: Iterable[Glass], points: _Floats, ends: _Floats) -> _Floats:
    """Return the product of the colours of the panes that each ray meets, shaped (points, rays, 3).

    `ends` is shaped (points, rays, 2), or (1, rays, 2) if all the points share them.
    """
    tints = np.ones((len(points), ends.shape[1], 3))
    for pane in glass:
        tints[~clear_rays([pane.shape], points, ends)] *= pane.color
    return tints


def texel_centres(view: Sequence[float], size: tuple[int, int]) -> _Floats:
    """Return the centre of each texel in world space, row by row."""
    x, y = (view[axis] + (np.arange(size[axis]) + 0.5) * view[axis + 2] / size[axis] for axis in (0, 1))
    return np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)


def _total(
    solids: list[Shape | Solid],
    lights: Iterable[Light],
    places: _Places,
    normals: _Places | None,
    glass: list[Glass],
    mirrors: list[Mirror],
) -> _Floats:
    """Return the sum of the lights at each place, with no upper limit."""
    total = np.zeros((len(places), 3))
    for light in lights:
        color = np.array(light.color) * light.intensity
        if isinstance(light, Ambient):
            total += color
            continue
        occluders = [*_not_ignored(solids, light), *(Segment(*mirror[:4]) for mirror in mirrors)]
        reflecting = [] if isinstance(light, Sky) else [mirror for mirror in mirrors if mirror[:2] != mirror[2:4]]
        for mirror in (None, *reflecting):
            # A place lies as far along the whole path, and as far off the aim, as its image does in a straight line.
            strength = _strength(light, places if mirror is None else _image(mirror, places))
            reached = np.flatnonzero(strength)
            for first in range(0, len(reached), _POINTS_AT_ONCE):
                some = reached[first : first + _POINTS_AT_ONCE]
                facing = None if normals is None else normals[some]
                if mirror is None:
                    share = _direct_share(occluders, glass, _source(light), places[some], facing)
                else:
                    share = _reflected_share(occluders, glass, mirror, _source(light), places[some], facing)
                total[some] += share * strength[some, None] * color
    return total


def _direct_share(
    occluders: _Solids, glass: list[Glass], source: _Places, places: _Places, normals: _Places | None
) -> _Floats:
    """Return the mean of what each straight ray from the source brings to each place."""
    points, ends = _pairs(places), _pairs(source)[None]
    weights: NDArray[Any] = clear_rays(occluders, points, ends)[..., None]
    if normals is not None:
        weights = weights * _cosines(normals[:, None], source - places[:, None])[..., None]
    share: _Floats = (weights * transmittance(glass, points, ends) if glass else weights).mean(axis=1)
    return share


def _reflected_share(
    occluders: _Solids, glass: list[Glass], mirror: Mirror, source: _Places, places: _Places, normals: _Places | None
) -> _Floats:
    """Return the mean of what each ray from the source brings to each place by way of the mirror."""
    start, stop = complex(*mirror[:2]), complex(*mirror[2:4])
    # In these coordinates the mirror runs from 0 to 1 along the real axis.
    here, there = (places[:, None] - start) / (stop - start), (source - start) / (stop - start)
    # A place whose rays to all four corners of a box round the source pass one end of the mirror needs no more.
    corners = np.add.outer([there.real.min(), there.real.max()], [1j * there.imag.min(), 1j * there.imag.max()]).ravel()
    outermost = _meeting(here, corners.real + 1j * np.where(here.imag * corners.imag > 0, corners.imag, 0))
    is_facing = (here.imag * corners.imag > 0).any(axis=1)
    near = np.flatnonzero(is_facing & (outermost.max(axis=1) >= 0) & (outermost.min(axis=1) <= 1))
    along = _meeting(here[near], there)
    row, ray = ((here.imag[near] * there.imag > 0) & (along >= 0) & (along < 1)).nonzero()
    place = near[row]
    # Turning just short of the mirror keeps the ray off it, and off a solid whose face it lies on.
    clearance = _CLEARANCE * max(abs(start), abs(stop)) / abs(stop - start)
    turns = start + (along[row, ray] + 1j * clearance * np.sign(here.imag[place, 0])) * (stop - start)
    tints = np.tile(np.array(mirror.color, float), (len(turns), 1))
    for points, ends in ((places[place], turns), (turns, source[ray])):
        live = np.flatnonzero(tints.any(axis=1))
        leg = _pairs(points[live]), _pairs(ends[live])[:, None]
        tints[live] *= clear_rays(occluders, *leg) * transmittance(glass, *leg)[:, 0]
    if normals is not None:
        tints *= _cosines(normals[place], _image(mirror, source[ray]) - places[place])[:, None]
    return np.stack([np.bincount(place, channel, len(places)) for channel in tints.T], axis=1) / len(source)


def _meeting(here: _Places, there: _Places) -> _Floats:
    """Return where a ray from one place turns on the real axis to reach another on the same side."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.asarray(here.real + (there.real - here.real) * (here.imag / (here.imag + there.imag)))


def _source(light: Lamp | Sun | Sky) -> _Places:
    """Return places that cover a light's source evenly."""
    if isinstance(light, Lamp):
        n = np.arange(DISC_SAMPLES if light.size else 1)
        # Vogel's golden-angle spiral covers the disc evenly.
        turns = np.exp(1j * n * math.pi * (3 - math.sqrt(5)))
        return np.asarray(complex(light.x, light.y) + light.size * np.sqrt((n + 0.5) / len(n)) * turns)
    angle, spread = (0, 180) if isinstance(light, Sky) else (light.angle, light.spread)
    count = DIRECTIONS if spread else 1
    angles = np.radians(angle + spread * ((np.arange(count) + 0.5) / count - 0.5))
    return np.asarray(-1e12 * (np.sin(angles) + 1j * np.cos(angles)))


def _strength(light: Lamp | Sun | Sky, places: _Places) -> _Floats:
    """Return a light's falloff times its cone at each place."""
    if not isinstance(light, Lamp):
        return np.ones(len(places))
    offsets = places - complex(light.x, light.y)
    with np.errstate(invalid="ignore", divide="ignore"):
        t = np.hypot(offsets.real, offsets.imag) / light.radius
    off_aim = (np.degrees(np.arctan2(offsets.real, offsets.imag)) - light.direction + 180) % 360 - 180
    return np.where((t < 1) & (abs(off_aim) <= light.cone / 2), FALLOFFS[light.falloff](t), 0.0)


def _not_ignored(solids: _Solids, light: Lamp | Sun | Sky) -> list[Shape | Solid]:
    tags = light.ignore if isinstance(light, Lamp) else ()
    ignored = [tags] if isinstance(tags, str | int) else list(tags)
    return [solid for solid in solids if not (isinstance(solid, Solid) and solid.tag in ignored)]


def _image(mirror: Mirror, places: _Places) -> _Places:
    start, stop = complex(*mirror[:2]), complex(*mirror[2:4])
    return np.asarray(start + ((places - start) / (stop - start)).conj() * (stop - start))


def _cosines(normals: _Places, offsets: _Places) -> _Floats:
    """Return the cosine of the angle between each normal and each offset, or 0 where that is negative."""
    return np.asarray(np.maximum((offsets * normals.conj()).real, 0) / (abs(offsets) + 1e-300))


def _places(points: _Floats) -> _Places:
    return np.ascontiguousarray(points, float).reshape(-1, 2).view(complex)[:, 0]


def _pairs(places: _Places) -> _Floats:
    return np.stack([places.real, places.imag], axis=-1)
