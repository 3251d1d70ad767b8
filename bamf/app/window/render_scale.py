"""Dynamic resolution: in a large window the CPU draws the world with fewer pixels, for as long as frames are late."""

from collections import deque
from statistics import median

# The world is drawn at one of these shares of the picture's width and height.
_SHARES = 1, 5 / 6, 2 / 3, 1 / 2, 3 / 8, 1 / 4
_FULL_UP_TO, _MIN_HEIGHT = 720, 540  # pixels
_FRAME_SECONDS = 1 / 60
# The scale falls once this many of so many frames have been late.
_MAX_LATE, _FRAMES_JUDGED = 8, 600
# A frame this slow was a load or a stall, which fewer pixels would not cure, unless the one before was as slow.
_STALL_SECONDS = 0.1
# The scale rises only if frames would then take at most this share of their time.
_HEADROOM = 0.8


class RenderScale:
    """Chooses the render scale for a picture of one height, from how long its frames take.

    It has hysteresis: each fall that undoes a rise doubles the wait for the next one.
    """

    def __init__(self, height: int) -> None:
        fits = (share for share in _SHARES if height > _FULL_UP_TO and share * height >= _MIN_HEIGHT)
        self._shares = list(fits) or [1]
        self._step = 0
        self._times: deque[float] = deque(maxlen=_FRAMES_JUDGED)
        self._frames = 0  # since the last change
        self._frames_before_rising = _FRAMES_JUDGED
        self._has_risen = self._was_stalled = False

    @property
    def share(self) -> float:
        return self._shares[self._step]

    def add_frame(self, seconds: float) -> None:
        """Note how long a frame's work took, and change the scale if it is time to."""
        is_stall = seconds > _STALL_SECONDS and not self._was_stalled
        self._was_stalled = seconds > _STALL_SECONDS
        if is_stall:
            return
        self._frames += 1
        self._times.append(seconds)
        if seconds > _FRAME_SECONDS:
            late = [each for each in self._times if each > _FRAME_SECONDS]
            if len(late) >= _MAX_LATE:
                self._fall(median(late))
        elif self._step and self._frames >= self._frames_before_rising and self._frames % 60 == 0:
            slow = sorted(self._times)[-_MAX_LATE // 2]
            if slow * (self._shares[self._step - 1] / self.share) ** 2 < _HEADROOM * _FRAME_SECONDS:
                self._change_to(self._step - 1)

    def _fall(self, slow: float) -> None:
        """Go straight to the scale at which a frame that took `slow` would fit. About half its cost is in pixels."""
        steps = range(self._step + 1, len(self._shares))
        if steps:
            fitting = (step for step in steps if slow * self._shares[step] / self.share < _HEADROOM * _FRAME_SECONDS)
            self._frames_before_rising *= 2 if self._has_risen else 1
            self._change_to(next(fitting, steps[-1]))

    def _change_to(self, step: int) -> None:
        self._has_risen = step < self._step
        self._step, self._frames = step, 0
        self._times.clear()
