"""The player's folder. Changes hold at once in memory, and are written in turn on a thread, so no frame waits."""

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from msgspec.structs import replace

from bamf.saves.progress import Progress, Unfinished
from bamf.saves.settings import Settings
from bamf.saves.shelf import Shelf


class Saves:
    def __init__(self, folder: Path) -> None:
        self._folder, self._disk = folder, ThreadPoolExecutor(1)
        self._problems, self._reported = SimpleQueue[str](), set[str]()
        self._settings_file = Shelf(folder / "settings.json", Settings, self._problems.put)
        self._progress_file = Shelf(folder / "progress.json", Progress, self._problems.put)
        self.settings = self._settings_file.read() or Settings()
        self.progress = self._progress_file.read() or Progress()
        self._runs: dict[str, Unfinished | None] = {}

    def change_settings(self, **fields: object) -> None:
        if (settings := replace(self.settings, **fields)) != self.settings:
            self.settings = settings
            self._later(partial(self._settings_file.write, settings, partial(replace, **fields)))

    def change_progress(self, change: Callable[[Progress], Progress]) -> None:
        self.progress = change(self.progress)
        self._later(partial(self._progress_file.write, self.progress, change))

    def unfinished(self, name: str) -> Unfinished | None:
        if name not in self._runs:
            self._runs[name] = self._run_file(name).read()
        return self._runs[name]

    def keep_unfinished(self, name: str, run: Unfinished | None) -> None:
        self._runs[name], file = run, self._run_file(name)
        self._later(lambda: file.write(run) if run else file.clear())

    def set_aside_unfinished(self, name: str, fault: str) -> None:
        """For a run that is sound as JSON, but cannot be played."""
        self._runs[name] = None
        self._later(lambda: self._run_file(name).set_aside(fault))

    def new_problems(self) -> list[str]:
        """Each is given once, however often it happens."""
        problems = dict.fromkeys(self._problems.get() for _ in range(self._problems.qsize()))
        fresh = [problem for problem in problems if problem not in self._reported]
        self._reported.update(fresh)
        return fresh

    def close(self) -> None:
        self._disk.shutdown()

    def _run_file(self, name: str) -> Shelf[Unfinished]:
        stem = name if name.isalnum() else hashlib.sha256(name.encode()).hexdigest()[:16]
        return Shelf(self._folder / "unfinished" / f"{stem}.json", Unfinished, self._problems.put)

    def _later(self, work: Callable[[], object]) -> None:
        self._disk.submit(work).add_done_callback(
            lambda done: self._problems.put(f"Saving failed: {done.exception()}") if done.exception() else None
        )
