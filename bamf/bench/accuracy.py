"""The error of a picture against the brute-force reference, on a seeded sample of its texels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting import Glass, Light, Mirror, Rect, Scene, Segment
from bamf.lighting.solids.shapes import Shape

_TEXELS = 3000
_POOL = 10  # Glass and mirrors may affect few texels, so this many times more are kept to choose from.
_NOTICEABLE = 0.5 / 255


class LightError(NamedTuple):
    """The mean and 99th percentile of an error, in 255ths of full light, over every channel of texels in air."""

    mean: float
    p99: float

    @classmethod
    def of(cls, differences: NDArray[np.float64]) -> "LightError":
        errors = 255 * abs(differences)
        return cls(float(errors.mean()), float(np.percentile(errors, 99)))


class AccuracySample:
    """A few texels of a picture, kept so that the slow comparison can wait until all timing is done."""

    def __init__(
        self,
        picture: NDArray[np.float32],
        view: Rect,
        solids: Sequence[Shape],
        lights: Sequence[Light],
        glass: Sequence[Glass] = (),
        mirrors: Sequence[Mirror] = (),
        count: int | None = None,
    ) -> None:
        height, width, _ = picture.shape
        self._count = count or _TEXELS
        kept = self._count * (_POOL if glass or mirrors else 1)
        texels = np.random.default_rng(0).integers((width, height), size=(kept, 2))
        self._light = picture[texels[:, 1], texels[:, 0]]
        self._points = (texels + 0.5) * (view.w / width, view.h / height) + (view.x, view.y)
        self._solids, self._lights, self._glass, self._mirrors = solids, lights, glass, mirrors

    def error(self) -> LightError:
        """Return the error on the texels whose light glass or a reflection changes, or on all if there are none."""
        from bamf.lighting import reference  # By now a renderer has loaded numba, or said clearly why it cannot.

        chosen = self._choose_texels()
        air = chosen[reference.in_air(self._solids, self._points[chosen])]
        expected = reference.light_at(self._solids, self._lights, self._points[air], self._glass, self._mirrors)
        errors = self._light[air] - expected
        if self._glass or self._mirrors:
            walls = [*self._solids, *(Segment(*mirror[:4]) for mirror in self._mirrors)]
            change = abs(expected - reference.light_at(walls, self._lights, self._points[air])).max(axis=1)
            errors = errors[change > _NOTICEABLE] if change.max() > _NOTICEABLE else errors
        return LightError.of(errors)

    def _choose_texels(self) -> NDArray[np.int64]:
        """Return the texels to check. Among glass or mirrors, half are ones that the probe finds affected.

        The other half are taken as they come, so that light which is missing altogether still counts.
        """
        if not (self._glass or self._mirrors):
            return np.arange(self._count)
        half, scene = self._count // 2, Scene(self._solids, self._lights, self._glass, self._mirrors)
        rest = self._points[half:]
        change = abs(scene.light_at(rest) - Scene(scene.occluders, self._lights).light_at(rest)).max(axis=1)
        return np.concatenate([np.arange(half), half + np.flatnonzero(change > _NOTICEABLE)[:half]])
