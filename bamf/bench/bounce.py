"""The benchmark's scenes that have bounced light, and their error against the path tracer."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.bench.accuracy import AccuracySample, LightError
from bamf.bench.scenes import VIEW, BenchScene, house
from bamf.lighting import Bounce, Light, Rect, Scene

BOUNCE = Bounce(reach=250)
_DOOR = Rect(640, 404, 12, 72)
_TEXELS, _PATHS, _STEP = 1000, 1024, 3


class BounceScene(NamedTuple):
    """A `BenchScene` with bounced light."""

    solids: list[Rect]
    lights: list[Light]

    def build(self) -> Scene:
        return Scene(self.solids, self.lights, bounce=BOUNCE)


def changes() -> dict[str, Callable[[int], BenchScene]]:
    """Return the house at each frame of some kinds of change. Each starts from the house as it stands."""
    still, dim = house(), BenchScene(house().solids, [lamp._replace(intensity=0.15) for lamp in house(6).lights])

    def moving(scene: BenchScene, lamps: int) -> Callable[[int], BenchScene]:
        return lambda frame: scene.at_frame(frame, solids_move=False, moving_lamps=lamps) if frame else scene

    return {
        "32 moving": moving(still, 32),
        "one moving": moving(still, 1),
        "6 dim moving": moving(dim, 6),
        "door": lambda frame: BenchScene(still.solids + [_DOOR] * (frame % 2), still.lights),
        "cold": lambda _: still,
    }


class BounceSample(AccuracySample):
    """A picture of the benchmark's view. Path tracing is slow, so pictures of one scene share their reference."""

    def __init__(self, picture: NDArray[np.float32], solids: Sequence[Rect], lights: Sequence[Light]) -> None:
        super().__init__(picture, VIEW, solids, lights, count=_TEXELS)

    def error(self) -> LightError:
        air, expected = _path_traced(tuple(self._solids), tuple(self._lights), self._points.tobytes())
        return LightError.of(self._light[air] - expected)


@lru_cache(maxsize=2)
def _path_traced(
    solids: tuple[Rect, ...], lights: tuple[Light, ...], packed_points: bytes
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Return which points are in air, and the light at those."""
    from bamf.lighting import reference  # By now a renderer has loaded numba, or said clearly why it cannot.

    points = np.frombuffer(packed_points).reshape(-1, 2).copy()
    air = reference.in_air(solids, points)
    return air, reference.PathTracer(solids, lights, BOUNCE, step=_STEP).light_at(points[air], _PATHS)
