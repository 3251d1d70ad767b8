"""Frame pacing decides when each frame begins."""

import time

_MIN_RATE = 60
# SDL rounds a display's rate to whole hertz. Under vsync the timer must run faster than the true rate, or it would
# miss refreshes. It is then only a limit, for a hidden window or a driver that does not wait after all.
_VSYNC_MARGIN = 2  # hertz


class Pacer:
    """A pacer limits the frame rate to the display's refresh rate.

    It replaces pygame's clock, which counts whole milliseconds: asked for 60 frames a second it gives 62.5, and asked
    for 144 it gives 167.
    """

    def __init__(self) -> None:
        self._due = time.perf_counter()

    def wait(self, refresh_rate: int, has_vsync: bool) -> float:
        """Sleep until the next frame is due, and return the seconds since the last one."""
        rate = max(refresh_rate, _MIN_RATE) + (_VSYNC_MARGIN if has_vsync else 0)
        last, now = self._due, time.perf_counter()
        self._due = max(last + 1 / rate, now)
        time.sleep(self._due - now)
        return self._due - last
