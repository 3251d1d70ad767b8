"""Bounced light by path tracing. Every ray is tested against every face, and the direct light is read where it lands.

Paths start at a point in evenly spread directions, and turn at each face by a low-discrepancy sequence.
"""

import math
from collections.abc import Iterable, Sized
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from bamf.lighting.bounce_settings import Bounce
from bamf.lighting.lights import Ambient, Light
from bamf.lighting.optics import Glass, Mirror
from bamf.lighting.reference.blocking import in_air
from bamf.lighting.reference.direct import light_at, light_on_surfaces, transmittance
from bamf.lighting.solids.shapes import Circle, Polygon, Segment, Shape, Solid

_Floats = NDArray[np.float64]

_BOUNCES = 3
_TURNS = 0.7548776662466927, 0.5698402909980532  # the steps of Roberts' R2 sequence
_POINTS_AT_ONCE = 64


class PathTracer:
    """A path tracer for one scene. It reads the direct light once for each `step` of length that a path lands on."""

    def __init__(
        self,
        solids: Iterable[Shape | Solid],
        lights: Iterable[Light],
        bounce: Bounce,
        glass: Iterable[Glass] = (),
        mirrors: Iterable[Mirror] = (),
        step: float = 1.0,
    ) -> None:
        self._solids, self._lights, self._glass, self._mirrors = list(solids), list(lights), list(glass), list(mirrors)
        self._bounce, self._step = bounce, step
        # A mirror comes first, so that it hides a face that it lies on.
        surfaces = [*(Solid(Segment(*mirror[:4]), color=(0, 0, 0)) for mirror in self._mirrors), *self._solids]
        rows = [row for solid in surfaces for row in _faces(solid, bounce.color)]
        self._faces, self._albedos = np.hsplit(np.array(rows, float).reshape(-1, 8), [5])
        self._faces = self._faces.copy()
        spans = np.hypot(*(self._faces[:, 2:4] - self._faces[:, :2]).T) + math.tau * self._faces[:, 4]
        self._steps = np.ceil(spans / step).astype(int)
        self._first_step = self._steps.cumsum() - self._steps
        self._direct = np.full((self._steps.sum(), 3), np.nan)

    def light_at(self, points: _Floats, paths: int = 2048) -> _Floats:
        """Return the red, green and blue light at each point, direct and bounced, from 0 to 1."""
        direct = light_at(self._solids, self._lights, points, self._glass, self._mirrors)
        batches = np.split(points, range(_POINTS_AT_ONCE, len(points), _POINTS_AT_ONCE))
        gathered = np.concatenate([self._gather(batch, paths) for batch in batches])
        gathered *= in_air([solid for solid in self._solids if not getattr(solid, "lit", False)], points)[:, None]
        most = gathered.max(axis=1, keepdims=True)
        fill = self._bounce.strength * 0.3 * gathered / np.sqrt((most + 0.004) * (most + 0.12))
        return np.asarray(direct + (1 - direct) ** 2 * fill)

    def _gather(self, points: _Floats, paths: int) -> _Floats:
        """Return the bounced light from all round each point, over pi."""
        total, owner = np.zeros((len(points), 3)), np.arange(len(points)).repeat(paths)
        number = np.tile(np.arange(paths), len(points))
        places, aims = (points @ (1, 1j))[owner], np.exp(1j * math.tau * (number + 0.5) / paths)
        carried = np.full((len(places), 3), 2 / paths)
        for bounce in range(_BOUNCES):
            face, length = _first_hits(self._faces, places, aims, self._bounce.reach)
            live = face >= 0
            owner, number, places, aims, face, length = (
                each[live] for each in (owner, number, places, aims, face, length)
            )
            hits = places + aims * length * (1 - 1e-9)
            carried = carried[live] * (1 - length / self._bounce.reach)[:, None] * self._albedos[face]
            if self._glass and len(hits):
                carried *= transmittance(self._glass, _pairs(places), _pairs(hits)[:, None])[:, 0]
            start, stop, radius = self._parts(face)
            with np.errstate(invalid="ignore", divide="ignore"):
                along = np.where(radius, np.angle(hits - start) / math.tau % 1, ((hits - start) / (stop - start)).real)
            np.add.at(total, owner, carried * self._direct_on(face, along))
            normals = self._on_face(face, along)[1]
            sines = 2 * ((number * _TURNS[bounce % 2] + 0.5) % 1) - 1
            places, aims = hits + normals * 1e-7 * self._step, normals * (np.sqrt(1 - sines**2) + 1j * sines)
        return total

    def _direct_on(self, face: NDArray[Any], along: _Floats) -> _Floats:
        step = (along * self._steps[face]).astype(int).clip(0, self._steps[face] - 1)
        rows = self._first_step[face] + step
        new, at = np.unique(rows, return_index=True)
        new, at = (each[np.isnan(self._direct[new, 0])] for each in (new, at))
        if len(new):
            places, normals = self._on_face(face[at], (step[at] + 0.5) / self._steps[face[at]])
            lights = [light for light in self._lights if not isinstance(light, Ambient)]
            optics = self._glass, self._mirrors
            self._direct[new] = light_on_surfaces(self._solids, lights, _pairs(places), _pairs(normals), *optics)
        return np.asarray(self._direct[rows])

    def _parts(self, face: NDArray[Any]) -> tuple[Any, Any, Any]:
        return self._faces[face, :2] @ (1, 1j), self._faces[face, 2:4] @ (1, 1j), self._faces[face, 4]

    def _on_face(self, face: NDArray[Any], along: _Floats) -> tuple[Any, Any]:
        """Return the places that are some fraction of the way along faces, and the normals there."""
        (start, stop, radius), turned = self._parts(face), np.exp(1j * math.tau * along)
        normals = np.where(radius, turned, np.exp(1j * np.angle(1j * (stop - start))))
        return start + (stop - start) * along + radius * turned, normals


def _faces(solid: Any, default: Any) -> list[tuple[float, ...]]:
    """Return (x1, y1, x2, y2, radius, red, green, blue) for each edge or circle. An edge faces a quarter turn on."""
    shape: Any
    shape, color = (solid.shape, solid.color or default) if isinstance(solid, Solid) else (solid, default)
    if isinstance(shape, Circle):
        return [(shape.x, shape.y, shape.x, shape.y, shape.radius, *color)] if shape.radius else []
    if isinstance(shape, Polygon):
        corners = [complex(*point) for point in shape.points]
    elif isinstance(shape, Segment):
        corners = [complex(*shape[:2]), complex(*shape[2:])]
    elif all(isinstance(piece, Sized) for piece in shape):
        return [row for piece in shape for row in _faces(piece, color)]
    else:
        x, y, w, h = shape
        corners = [complex(x, y), complex(x + w, y), complex(x + w, y + h), complex(x, y + h)]
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
    if sum((p.conjugate() * q).imag for p, q in edges) > 0:
        edges = [(q, p) for p, q in edges]
    return [(p.real, p.imag, q.real, q.imag, 0, *color) for p, q in edges if p != q]


def _pairs(places: Any) -> _Floats:
    return np.stack([places.real, places.imag], axis=-1)


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _first_hits(faces: _Floats, places: Any, aims: Any, reach: float) -> tuple[NDArray[np.int64], _Floats]:
    """Return the face whose front each ray meets first within reach, or -1, and how far away that is."""
    found, lengths = np.empty(len(places), np.int64), np.empty(len(places))
    for ray in range(len(places)):
        x, y, dx, dy, best, least = places[ray].real, places[ray].imag, aims[ray].real, aims[ray].imag, -1, reach
        for face in range(len(faces)):
            x1, y1, x2, y2 = faces[face, 0] - x, faces[face, 1] - y, faces[face, 2] - x, faces[face, 3] - y
            aside_1, aside_2, radius = dx * y1 - dy * x1, dx * y2 - dy * x2, faces[face, 4]
            if abs(aside_1) < radius:
                length = dx * x1 + dy * y1 - math.sqrt(radius * radius - aside_1 * aside_1)
            elif aside_1 * aside_2 <= 0 and aside_1 < aside_2:
                length = (x1 * y2 - y1 * x2) / (aside_2 - aside_1)
            else:
                continue
            if 0 < length < least * (1 - 1e-12):
                best, least = face, length
        found[ray], lengths[ray] = best, least
    return found, lengths
