"""This module limits how long a frame spends on painting chunks, so that a new place or scale causes no hitch.

A live frame paints last of all, when it is known how much of its time is left. Until then, stand-ins show.
"""

from collections.abc import Callable, Iterator
from time import perf_counter

# Each step of such an iterator paints one chunk.
Work = Iterator[Callable[[], object]]

# A chunk is begun only while the frame has so far taken less than this. The rest of a 60th of a second is for the chunk
# itself, the tick and presenting.
_BUSY_SECONDS = 0.0105
# However busy frames are, work is put off for only so many of them. Chunks that are missing then get this long.
_MAX_FRAMES_PUT_OFF, _OVERDUE_SECONDS = 3, 0.001
# Where frames are late anyway, missing chunks get this long in each.
_LATE_SECONDS, _SECONDS_WHEN_LATE = 1 / 60, 0.006
_STAND_IN_SECONDS = 0.003  # Beyond this, only the stand-ins that the picture cannot do without are painted.


class PaintBudget:
    """The time that all the chunk caches together may spend on painting in one frame. A new budget has no limit."""

    def __init__(self) -> None:
        self.missing: list[Work] = []  # chunks that are in view, and have a stand-in
        self.outdated: list[Work] = []  # chunks that are in view, and show an earlier picture
        self.ahead: list[Work] = []  # chunks that are just out of view
        self._was_late = False
        self._frames_put_off = self.frames = 0
        self.start_frame()

    def start_frame(self, is_limited: bool = False, shrink: int = 1) -> None:
        """Begin a frame. Chunks are painted at the view's scale divided by `shrink`, and stretched."""
        self.frames += 1
        self.is_limited, self.shrink = is_limited, shrink
        self._started, self._on_stand_ins = perf_counter(), 0.0

    @property
    def has_time_for_stand_ins(self) -> bool:
        return self._on_stand_ins < _STAND_IN_SECONDS

    def paint_stand_in(self, paint: Callable[[], object]) -> None:
        started = perf_counter()
        paint()
        self._on_stand_ins += perf_counter() - started

    def end_frame(self) -> None:
        """Spend the frame's spare time on the chunks that are missing, then those that are out of date or ahead."""
        now, deadline = perf_counter(), self._started + _BUSY_SECONDS
        is_late = self.is_limited and now - self._started - self._on_stand_ins > _LATE_SECONDS
        least = _SECONDS_WHEN_LATE if is_late and self._was_late else 0
        if self._frames_put_off >= _MAX_FRAMES_PUT_OFF:
            least = max(least, _OVERDUE_SECONDS)
        in_view, has_work = [*self.missing, *self.outdated], bool(self.missing or self.outdated)
        has_painted = _work_through(in_view, max(deadline, now + least), must_start=least > 0)
        _work_through(self.ahead, deadline)
        self._frames_put_off = self._frames_put_off + 1 if has_work and not has_painted else 0
        self._was_late, self.missing, self.outdated, self.ahead = is_late, [], [], []


def _work_through(queues: list[Work], deadline: float, must_start: bool = False) -> bool:
    """Paint chunks until the deadline, and return whether any was painted."""
    has_painted = False
    for queue in queues:
        while ((must_start and not has_painted) or perf_counter() < deadline) and (paint := next(queue, None)):
            paint()
            has_painted = True
    return has_painted
