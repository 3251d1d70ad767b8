"""The error of a picture against the brute-force reference, on a seeded sample of its texels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting import Light, Rect
from bamf.lighting.solids.shapes import Shape

_TEXELS = 3000


class LightError(NamedTuple):
    """The mean and 99th percentile of an error, in 255ths of full light, over every channel of texels in air."""

    mean: float
    p99: float


class AccuracySample:
    """A few texels of a picture, kept so that the slow comparison can wait until all timing is done."""

    def __init__(
        self, picture: NDArray[np.float32], view: Rect, solids: Sequence[Shape], lights: Sequence[Light]
    ) -> None:
        height, width, _ = picture.shape
        texels = np.random.default_rng(0).integers((width, height), size=(_TEXELS, 2))
        self._light = picture[texels[:, 1], texels[:, 0]]
        self._points = (texels + 0.5) * (view.w / width, view.h / height) + (view.x, view.y)
        self._solids, self._lights = solids, lights

    def error(self) -> LightError:
        from bamf.lighting import reference  # By now a renderer has loaded numba, or said clearly why it cannot.

        air = reference.in_air(self._solids, self._points)
        errors = 255 * abs(self._light[air] - reference.light_at(self._solids, self._lights, self._points[air]))
        return LightError(float(errors.mean()), float(np.percentile(errors, 99)))
