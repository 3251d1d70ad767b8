"""This module limits how long a frame spends on painting chunks, so that a new place or scale causes no hitch."""

import math
from collections.abc import Callable, Iterator
from time import perf_counter

# Each step of such an iterator paints one chunk.
Work = Iterator[Callable[[], object]]


class PaintBudget:
    """The time that all the chunk caches together may spend on painting in one frame. A new budget has no limit."""

    def __init__(self) -> None:
        self.waiting: list[Work] = []  # chunks that are in view, but matter less than the rest
        self.ahead: list[Work] = []  # chunks that are just out of view
        self.start_frame()

    def start_frame(self, seconds: float = math.inf, shrink: int = 1) -> None:
        """Allow `seconds` of painting. Chunks are painted at the view's scale divided by `shrink`, and stretched."""
        self.seconds_left, self.shrink = seconds, shrink

    @property
    def is_limited(self) -> bool:
        return self.seconds_left < math.inf

    def spend(self, paint: Callable[[], object]) -> None:
        """Paint a chunk, and take its time off what is left."""
        started = perf_counter()
        paint()
        self.seconds_left -= perf_counter() - started

    def end_frame(self, spare_seconds: float) -> None:
        """Spend what is left on the chunks that wait, and then up to `spare_seconds` of it on those ahead."""
        self._work_through(self.waiting)
        self.seconds_left = min(self.seconds_left, spare_seconds)
        self._work_through(self.ahead)

    def _work_through(self, queues: list[Work]) -> None:
        for queue in queues:
            while self.seconds_left > 0 and (paint := next(queue, None)):
                self.spend(paint)
        queues.clear()
