"""The timing loop, and the statistics of frame times."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import psutil

_Frame = TypeVar("_Frame")

_WARM_UP_FRAMES = 2
_MIN_FRAMES = 5


class Timing(NamedTuple):
    frames: int
    median_ms: float
    p99_ms: float
    mean_ms: float
    worst_ms: float

    @classmethod
    def of(cls, milliseconds: Sequence[float]) -> "Timing":
        median, p99, worst = np.percentile(milliseconds, (50, 99, 100)).tolist()
        return cls(len(milliseconds), median, p99, float(np.mean(milliseconds)), worst)


def milliseconds(work: Callable[[], object]) -> float:
    """Call `work`, and return the wall-clock time that it took."""
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def time_frames(draw: Callable[[_Frame], object], frames: Iterable[_Frame], seconds: float) -> Timing:
    """Time `draw` on frames for about `seconds`. Making each frame is not timed, nor are the first two frames."""
    times: list[float] = []
    deadline = float("inf")
    for frame in frames:
        start = time.perf_counter()
        draw(frame)
        now = time.perf_counter()
        times.append((now - start) * 1000)
        if len(times) == _WARM_UP_FRAMES:
            deadline = now + seconds
        if now >= deadline and len(times) >= _WARM_UP_FRAMES + _MIN_FRAMES:
            break
    return Timing.of(times[_WARM_UP_FRAMES:])


def memory_mb() -> float:
    """Return the process's resident set size, in megabytes."""
    return psutil.Process().memory_info().rss / 2**20
