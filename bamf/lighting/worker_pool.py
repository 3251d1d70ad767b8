"""A fork-join thread pool for kernels. Numba's own `parallel` aborts the process when two threads use it at once."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from bamf.lighting.jit import thread_count

_Result = TypeVar("_Result")

# Handing work to a thread costs tens of microseconds, which more threads than this do not win back.
_MAX_THREADS = 8


class WorkerPool:
    """A pool of `size` workers, whose threads start on first use."""

    def __init__(self) -> None:
        self.size = min(thread_count(), _MAX_THREADS)
        self._executor: ThreadPoolExecutor | None = None
        self._pid = 0

    def run(self, work: Callable[[int], _Result]) -> list[_Result]:
        """Call `work` with each worker's index, in parallel, and wait for all. The calling thread is worker 0."""
        if self._executor is None or self._pid != os.getpid():  # Threads do not survive a fork.
            self._executor, self._pid = ThreadPoolExecutor(self.size, "bamf-light"), os.getpid()
        others = [self._executor.submit(work, worker) for worker in range(1, self.size)]
        try:
            return [work(0), *(other.result() for other in others)]
        finally:
            wait(others)

    def shutdown(self) -> None:
        """End the threads, until the next `run`."""
        if self._executor:
            self._executor.shutdown()
            self._executor = None
