"""The kernels that only some levels need are loaded when such a level is opened, and not at every launch.

After a first launch, a worker compiles them at low priority, so that such a level seldom has long to wait.
"""

import subprocess
from collections.abc import Callable
from contextlib import closing, suppress

from bamf.app.window.kernel_loader import KernelLoader, load_stored, start_worker
from bamf.app.window.optics_steps import FEATURES, features_of, steps_for
from bamf.app.window.warm_up_steps import IN_THE_BACKGROUND
from bamf.level import Level


class OpticsKernels:
    """Knows which of these kernels this process has loaded, and owns the background worker. Use `OPTICS_KERNELS`."""

    def __init__(self) -> None:
        self._loaded: set[str] = set()
        self._not_stored: set[str] = set()  # the steps that the cache lacked, while the worker has yet to finish
        self._worker: subprocess.Popen[bytes] | None = None

    def compile_in_background(self, for_gl: bool) -> None:
        """Start to fill the disk cache for every level. Nothing is loaded, so no frame is held up."""
        if not self._worker:
            with suppress(OSError):
                self._worker = start_worker([IN_THE_BACKGROUND, *steps_for(FEATURES, for_gl)], subprocess.PIPE)

    def stop_compiling(self) -> bool:
        """End the background worker, and return whether it had more to do. What it has compiled stays in the cache."""
        worker, self._worker = self._worker, None
        if not worker:
            return False
        with worker:
            was_running = worker.poll() is None
            worker.kill()
        return was_running

    def load_without_waiting(self, level: Level) -> bool:
        """Load what the CPU needs for a level if it is all in the cache. If not, have it compiled, and return False."""
        steps = {name: step for name, step in steps_for(features_of(level), False).items() if name not in self._loaded}
        if self._not_stored and self._worker and self._worker.poll() == 0:
            self._not_stored.clear()
        if not self._not_stored.isdisjoint(steps):
            return False
        if steps and not load_stored(steps.values()):
            self._not_stored.update(steps)
            self.compile_in_background(for_gl=False)
            return False
        self._loaded.update(steps)
        return True

    def load(self, level: Level, for_gl: bool, wait: Callable[[KernelLoader], bool]) -> bool:
        """Load what a level needs, compiling it if need be. `wait` waits for a loader, or returns False."""
        steps = {name: step for name, step in steps_for(features_of(level), for_gl).items() if name not in self._loaded}
        if not steps:
            return True
        was_compiling = self.stop_compiling()  # The loader's own workers put this level first, at full priority.
        with closing(KernelLoader(for_gl, steps)) as kernels:
            is_ready = wait(kernels)
        if is_ready:
            self._loaded.update(steps)
        self._not_stored.clear()
        if was_compiling:
            self.compile_in_background(for_gl)
        return is_ready


OPTICS_KERNELS = OpticsKernels()  # A kernel is loaded for the whole process.
