"""This module limits how long a frame spends on painting chunks, so that a new place or scale causes no hitch."""

import math
from collections.abc import Callable, Iterator
from time import perf_counter

# Each step of such an iterator paints one chunk.
Work = Iterator[Callable[[], object]]

# A chunk is begun only if the frame, with it, would so far take less than this. The rest of a 60th of a second is for
# the chunk itself, the tick and presenting.
_BUSY_SECONDS = 0.0105
# However busy frames are, chunks that are missing from the view get this long, or twice that if frames are late anyway.
_MIN_SECONDS, _LATE_SECONDS = 0.003, 1 / 60
_MAX_FRAMES_PUT_OFF = 3  # before a chunk that is out of date is painted all the same
_STAND_IN_SECONDS = 0.008  # Beyond this, only the stand-ins that the picture cannot do without are painted.
_ONE_CHUNK = 0.0005  # seconds, which is less than most take


class PaintBudget:
    """The time that all the chunk caches together may spend on painting in one frame. A new budget has no limit."""

    def __init__(self) -> None:
        self.waiting: list[Work] = []  # chunks that are missing from the view, but matter less than the rest
        self.outdated: list[Work] = []  # chunks that are in view, and show an earlier picture
        self.ahead: list[Work] = []  # chunks that are just out of view
        self._usual_seconds = 0.0  # what the last live frame took, apart from painting
        self._frames_put_off = self.frames = 0
        self.start_frame()

    def start_frame(self, is_limited: bool = False, shrink: int = 1) -> None:
        """Begin a frame. Chunks are painted at the view's scale divided by `shrink`, and stretched."""
        self.frames += 1
        self.is_limited, self.shrink = is_limited, shrink
        self._started, self._spent = perf_counter(), 0.0
        least = _MIN_SECONDS * (2 if self._usual_seconds > _LATE_SECONDS else 1)
        self._allowed = max(_BUSY_SECONDS - self._usual_seconds, least) if is_limited else math.inf

    @property
    def has_time(self) -> bool:
        return self._spent < self._allowed

    @property
    def has_time_for_stand_ins(self) -> bool:
        return self._spent < _STAND_IN_SECONDS

    def spend(self, paint: Callable[[], object]) -> None:
        """Paint a chunk, and count its time."""
        started = perf_counter()
        paint()
        self._spent += perf_counter() - started

    def end_frame(self) -> None:
        """Spend the frame's spare time on the chunks that wait, then those that are out of date, and one ahead."""
        if self.is_limited:
            self._usual_seconds = perf_counter() - self._started - self._spent
        spare = _BUSY_SECONDS - self._usual_seconds
        self._work_through(self.waiting, max(spare, _MIN_SECONDS))
        is_overdue, spent = self._frames_put_off >= _MAX_FRAMES_PUT_OFF, self._spent
        self._work_through(self.outdated, max(spare, spent + _ONE_CHUNK) if is_overdue else spare)
        self._frames_put_off = 0 if self._spent > spent else self._frames_put_off + 1
        self._work_through(self.ahead, min(spare, self._spent + _ONE_CHUNK))

    def _work_through(self, queues: list[Work], allowed: float) -> None:
        for queue in queues:
            while self._spent < allowed and (paint := next(queue, None)):
                self.spend(paint)
        queues.clear()
