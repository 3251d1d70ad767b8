"""These handlers turn the ways in which the system ends a process into an orderly stop, so that the run is saved."""

import ctypes
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]

_CTRL_CLOSE_EVENT = 2
_WINDOWS_GRACE_PERIOD = 5  # seconds
# Windows may call these until the process ends. Removing one while it runs would block.
_console_handlers: list[object] = []


@contextmanager
def stopping_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Call `stop`, in place of ending the process, on any signal to end that arrives within the block."""
    handlers = {number: signal.signal(number, lambda *_: stop()) for number in ENDING_SIGNALS}
    _stop_when_the_console_closes(stop)
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _stop_when_the_console_closes(stop: Callable[[], None]) -> None:
    """Call `stop` when a Windows console is closed, and hold the process open while it saves.

    Windows ends the process as soon as the handler returns, which for SIGBREAK is before Python has saved.
    """
    if sys.platform == "win32":

        def handle(event: int) -> bool:
            if event == _CTRL_CLOSE_EVENT:
                stop()
                time.sleep(_WINDOWS_GRACE_PERIOD)  # The main thread saves and exits meanwhile.
            return False

        _console_handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)
