"""Bamf's two back ends and the peers, behind one call."""

import statistics
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.bench.accuracy import Error, Sample
from bamf.bench.scenes import VIEW, Layout
from bamf.bench.timing import milliseconds
from bamf.lighting import BackendError, open_renderer
from benchmarks.isolated import isolated
from benchmarks.peers import godot, light2d, plain
from benchmarks.peers.result import PeerUnavailableError, Run

CPU, GL, GODOT, LIGHT2D, PLAIN = "Bamf CPU", "Bamf GL", "Godot", "pygame-light2d", "Plain GL"


def run_bamf(backend: str, frames: Sequence[Layout], size: tuple[int, int]) -> Run:
    with open_renderer(backend, size) as renderer:

        def draw(layout: Layout) -> None:
            renderer.render(layout.scene(), VIEW)
            renderer.finish()

        times = [milliseconds(partial(draw, layout)) for layout in frames]
        return Run(renderer.device, times[1:], renderer.render(frames[-1].scene(), VIEW).to_array())


# Each engine, and the frames to time: the slower it is, the fewer.
_ENGINES: dict[str, tuple[Callable[[Sequence[Layout], tuple[int, int]], Run], int]] = {
    CPU: (partial(run_bamf, "cpu"), 45),
    GL: (partial(run_bamf, "gl"), 15),
    GODOT: (godot.run, 9),
    PLAIN: (plain.run, 3),
    LIGHT2D: (light2d.run, 1),
}


class Result(NamedTuple):
    device: str
    median_ms: float
    picture: NDArray[np.float32]
    layout: Layout

    def error(self) -> Error:
        return Sample(self.picture, VIEW, *self.layout).error()


def measure(engine: str, layout: Layout, size: tuple[int, int] = (1280, 720), brief: bool = False) -> Result | None:
    """Time frames in which everything moves. Give None, and say why, if the engine cannot."""
    run, count = _ENGINES[engine]
    # Counting down makes every engine end on the same frame, so that their pictures can be compared.
    frames = [layout.at_frame(frame) for frame in range(max(count // 3, 1) if brief else count, -1, -1)]
    try:
        device, times, picture = isolated(run, frames, size, limit=120 if brief else 600)
    except (PeerUnavailableError, BackendError, TimeoutError) as error:
        print(f"{engine}: {error}", file=sys.stderr)
        return None
    return Result(device, statistics.median(times), picture, frames[-1])
