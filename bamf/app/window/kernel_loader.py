"""The kernel loader gets the kernels ready in the background, so that none compiles in mid-frame.

Numba holds the GIL while it compiles, and compiles one kernel at a time. So worker processes fill the disk cache, and a
thread loads from it. The thread itself compiles only what is still missing, as when a worker dies or the disk is full.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import IO

from bamf.app.window import warm_up_steps
from bamf.app.window.warm_up_steps import SHARES, STEPS
from bamf.lighting.jit import before_each_pass


class _CompilingRefused(BaseException):
    """This unwinds numba's compiler, which would wrap an ordinary exception in one of its own."""


def load_stored(steps: Iterable[Callable[[], object]]) -> bool:
    """Run some steps on this thread, but stop and return False as soon as one needs a kernel that the cache lacks."""

    def refuse() -> None:
        raise _CompilingRefused

    with suppress(_CompilingRefused), before_each_pass(refuse):
        for step in steps:
            step()
        return True
    return False


def start_worker(arguments: list[str], output: IO[bytes] | int) -> subprocess.Popen[bytes]:
    """Start a process that compiles the named steps into the disk cache. Raise `OSError` if that cannot be done."""
    if getattr(sys, "frozen", False):
        raise OSError("the executable is the game itself, and not Python")
    command = [sys.executable, "-P", "-m", warm_up_steps.__name__, *arguments]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    quiet = subprocess.DEVNULL  # Whatever stops a worker is reported when this process meets it too.
    return subprocess.Popen(command, stdin=quiet, stdout=output, stderr=quiet, env=environment)


class KernelLoader:
    """A kernel loader starts work at once. Nothing else may call a kernel until it is ready, and it must be closed."""

    def __init__(self, for_gl: bool, optics_steps: Mapping[str, Callable[[], object]] | None = None) -> None:
        """Load the kernels that every level needs or, once that has been done, those of some `optics_steps`."""
        self.is_compiling = False
        self._steps = optics_steps or {name: step for name, step in STEPS.items() if for_gl or name != "gl"}
        self._shares: Iterable[Iterable[str]] = SHARES
        if optics_steps:  # Bounce by itself has no kernel in common with the others.
            self._shares = [name for name in optics_steps if name != "bounce"], ["bounce"]
        self._done: set[str] = set()
        self._outcome: Future[None] = Future()
        self._has_tried_cache = Event()
        self._workers: list[subprocess.Popen[bytes]] = []
        self._is_closed = False
        self._lock = Lock()  # No worker starts once the loader is closed.
        self._thread = Thread(target=self._run, name="bamf-kernels", daemon=True)
        self._thread.start()

    @property
    def progress(self) -> float:
        """Return the share of the steps that are done. Those under way count as half a step."""
        return min((len(self._done) + 0.5) / len(self._steps), 1)

    def is_ready(self, timeout: float = 0) -> bool:
        """Wait up to `timeout` seconds, and return whether every kernel is loaded. Raise whatever has stopped that."""
        self._thread.join(timeout)
        if self._outcome.done():
            self._outcome.result()
        return self._outcome.done()

    def loads_from_cache(self, timeout: float) -> bool:
        """Return whether the kernels are ready within `timeout` seconds. This does not wait for any to compile."""
        return self._has_tried_cache.wait(timeout) and not self.is_compiling and self.is_ready(timeout)

    def close(self) -> None:
        """Stop compiling. What has been compiled stays in the cache for the next launch."""
        with self._lock:
            self._is_closed = True
            for worker in self._workers:
                worker.kill()
        self._thread.join()

    def _run(self) -> None:
        try:
            self.is_compiling = not self._load()
            self._has_tried_cache.set()
            if self.is_compiling:
                with suppress(OSError):
                    self._run_workers()
                self._load()
        except Exception as error:
            self._outcome.set_exception(error)
        else:
            self._outcome.set_result(None)
        self._has_tried_cache.set()

    def _load(self) -> bool:
        """Run the steps in this process. Return False if that was cut short."""

        def check() -> None:
            if self._is_closed or not self.is_compiling:
                raise _CompilingRefused

        with suppress(_CompilingRefused), before_each_pass(check):
            for name, step in self._steps.items():
                if self._is_closed:
                    return False
                step()
                self._done.add(name)
            return True
        return False

    def _run_workers(self) -> None:
        """Start a worker for each share of the steps, and follow their progress until they have all ended."""
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb") as lines:
            with os.fdopen(writing, "wb") as pipe, self._lock:
                for share in () if self._is_closed else self._shares:
                    if names := [name for name in share if name in self._steps]:
                        self._workers.append(start_worker(names, pipe))
            for line in lines:
                self._done |= {line.strip().decode(errors="replace")} & self._steps.keys()
        for worker in self._workers:
            worker.wait()
