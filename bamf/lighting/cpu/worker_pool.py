"""Runs one kernel on several threads. Numba's own `parallel` aborts the process when two threads use it at once."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from bamf.lighting.jit import thread_count

_Result = TypeVar("_Result")

# Handing work to a thread costs tens of microseconds, which more threads than this do not win back.
_MOST_THREADS = 8


class Crew:
    def __init__(self) -> None:
        self.size = min(thread_count(), _MOST_THREADS)
        self._pool: ThreadPoolExecutor | None = None
        self._process = 0

    def run(self, work: Callable[[int], _Result]) -> list[_Result]:
        """Call `work` once for each member, with his number. The calling thread is member 0."""
        if self._pool is None or self._process != os.getpid():  # Threads do not survive a fork.
            self._pool, self._process = ThreadPoolExecutor(self.size, "bamf-light"), os.getpid()
        others = [self._pool.submit(work, member) for member in range(1, self.size)]
        try:
            return [work(0), *(other.result() for other in others)]
        finally:
            wait(others)

    def dismiss(self) -> None:
        if self._pool:
            self._pool.shutdown()
