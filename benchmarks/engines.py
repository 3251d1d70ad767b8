"""One interface for measuring Bamf's two back ends and the other engines, which are called peers."""

import statistics
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.bench.accuracy import AccuracySample, LightError
from bamf.bench.scenes import VIEW, BenchScene
from bamf.bench.timing import milliseconds
from bamf.lighting import BackendError, open_renderer
from benchmarks.isolated import isolated
from benchmarks.peers import godot, light2d, plain
from benchmarks.peers.result import EngineRun, PeerUnavailableError

CPU, GL, GODOT, LIGHT2D, PLAIN = "Bamf CPU", "Bamf GL", "Godot", "pygame-light2d", "Plain GL"


def run_bamf(backend: str, frames: Sequence[BenchScene], size: tuple[int, int]) -> EngineRun:
    with open_renderer(backend, size) as renderer:

        def draw(scene: BenchScene) -> None:
            renderer.render(scene.build(), VIEW)
            renderer.finish()

        times = [milliseconds(partial(draw, scene)) for scene in frames]
        return EngineRun(renderer.device, times[1:], renderer.render(frames[-1].build(), VIEW).to_array())


# Each engine comes with the number of frames to time, which is smaller for the slow ones.
_ENGINES: dict[str, tuple[Callable[[Sequence[BenchScene], tuple[int, int]], EngineRun], int]] = {
    CPU: (partial(run_bamf, "cpu"), 45),
    GL: (partial(run_bamf, "gl"), 15),
    GODOT: (godot.run, 9),
    PLAIN: (plain.run, 3),
    LIGHT2D: (light2d.run, 1),
}


class Measurement(NamedTuple):
    """An engine's median time for a scene, with its picture of the last frame."""

    device: str
    median_ms: float
    picture: NDArray[np.float32]
    scene: BenchScene

    def error(self) -> LightError:
        return AccuracySample(self.picture, VIEW, *self.scene).error()


def measure(
    engine: str, scene: BenchScene, size: tuple[int, int] = (1280, 720), brief: bool = False
) -> Measurement | None:
    """Time frames in which everything moves. If the engine cannot draw them, print why and return None."""
    run, count = _ENGINES[engine]
    # Counting down makes every engine end on the same frame, so that their pictures can be compared.
    frames = [scene.at_frame(frame) for frame in range(max(count // 3, 1) if brief else count, -1, -1)]
    try:
        device, times, picture = isolated(run, frames, size, limit=120 if brief else 600)
    except (PeerUnavailableError, BackendError, TimeoutError) as error:
        print(f"{engine}: {error}", file=sys.stderr)
        return None
    return Measurement(device, statistics.median(times), picture, frames[-1])
