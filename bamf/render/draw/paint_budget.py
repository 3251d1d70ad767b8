"""This module limits how long a frame spends on painting chunks, so that a new place or scale causes no hitch.

A live frame paints last of all, when it is known how much of its time is left. Until then, stand-ins show.
"""

from collections.abc import Callable, Iterator
from time import perf_counter

# Each step of such an iterator paints one chunk.
Work = Iterator[Callable[[], object]]

# A chunk is begun only while the frame has so far taken less than this. The rest of a 60th of a second is for the chunk
# itself, the tick and presenting.
_BUSY_SECONDS = 0.0095
# However busy frames are, chunks are put off for only so many of them.
_MAX_FRAMES_PUT_OFF = 3
# For each further frame in which chunks are still missing, they get this much longer, up to a limit.
_SECONDS_PER_FRAME_OVERDUE, _MAX_OVERDUE_SECONDS = 0.0005, 0.006
_STAND_IN_SECONDS = 0.003  # Beyond this, only the stand-ins that the picture cannot do without are painted.


class PaintBudget:
    """The time that all the chunk caches together may spend on painting in one frame. A new budget has no limit."""

    def __init__(self) -> None:
        self.missing: list[Work] = []  # chunks that are in view, and have a stand-in
        self.outdated: list[Work] = []  # chunks that are in view, and show an earlier picture
        self.ahead: list[Work] = []  # chunks that are just out of view
        self._frames_put_off = self._frames_missing = self.frames = 0
        self.start_frame()

    def start_frame(self, is_limited: bool = False, shrink: int = 1, is_loading: bool = False) -> None:
        """Begin a frame. Chunks are painted at the view's scale divided by `shrink`, and stretched.

        A frame that `is_loading` has no limit, and paints the stand-ins that later frames will need.
        """
        self.frames += 1
        self.is_limited, self.shrink, self.is_loading = is_limited, shrink, is_loading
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
        deadline = self._started + _BUSY_SECONDS
        self._frames_missing = self._frames_missing + 1 if self.missing else 0
        overdue = min(_SECONDS_PER_FRAME_OVERDUE * (self._frames_missing - _MAX_FRAMES_PUT_OFF), _MAX_OVERDUE_SECONDS)
        in_view = [*self.missing, *self.outdated]
        must_start = overdue > 0 or self._frames_put_off >= _MAX_FRAMES_PUT_OFF
        has_painted = _work_through(in_view, max(deadline, perf_counter() + overdue), must_start)
        _work_through(self.ahead, deadline)
        self._frames_put_off = self._frames_put_off + 1 if in_view and not has_painted else 0
        self.missing, self.outdated, self.ahead = [], [], []


def _work_through(queues: list[Work], deadline: float, must_start: bool = False) -> bool:
    """Paint chunks until the deadline, and return whether any was painted."""
    has_painted = False
    for queue in queues:
        while ((must_start and not has_painted) or perf_counter() < deadline) and (paint := next(queue, None)):
            paint()
            has_painted = True
    return has_painted
