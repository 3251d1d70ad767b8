"""The player's folder. Changes hold at once in memory, and are written in turn on a thread, so no frame waits."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from bamf.saves.migration import upgrade_progress, upgrade_run
from bamf.saves.progress import Progress
from bamf.saves.runs import SavedRun
from bamf.saves.settings import Settings, without_unknown_actions
from bamf.saves.shelf import Shelf


class Saves:
    def __init__(self, folder: Path) -> None:
        self._runs_folder, self._disk = folder / "unfinished", ThreadPoolExecutor(1)
        self._problems, self._reported = SimpleQueue[str](), set[str]()
        self._settings_file = Shelf(folder / "settings.json", Settings, self._problems.put, without_unknown_actions)
        self._progress_file = Shelf(folder / "progress.json", Progress, self._problems.put, upgrade_progress)
        self.settings = self._settings_file.read() or Settings()
        self.progress = self._progress_file.read() or Progress()
        self._runs: dict[str, SavedRun] | None = None
        self._only_in_memory: set[str] = set()  # the runs whose last change could not be written

    def refresh(self) -> None:
        """Take in the wins and runs that another window has saved."""
        self._disk.submit(lambda: None).result()
        self.progress = self._progress_file.read() or self.progress
        self._runs = self._read_runs()

    def change_settings(self, **fields: Any) -> None:
        change = partial(Settings.with_changes, before=self.settings, fields=fields)
        if (settings := change(self.settings)) != self.settings:
            self.settings = settings
            self._later(partial(self._settings_file.write, settings, change))

    def change_progress(self, change: Callable[[Progress], Progress]) -> None:
        self.progress = change(self.progress)
        self._later(partial(self._progress_file.write, self.progress, change))

    @property
    def runs(self) -> dict[str, SavedRun]:
        """Every unfinished run, by its id."""
        if self._runs is None:
            self._runs = self._read_runs()
        return self._runs

    def runs_of(self, name: str, ironman: bool = False) -> dict[str, SavedRun]:
        return {key: run for key, run in self.runs.items() if (run.name, run.is_ironman) == (name, ironman)}

    def run_to_continue(self, name: str, ironman: bool = False) -> str | None:
        """Return the id of the level's latest run that has not been set aside."""
        runs = {key: run for key, run in self.runs_of(name, ironman).items() if not run.is_set_aside}
        return max(runs, key=lambda key: runs[key].saved, default=None)

    def write_run(self, key: str, run: SavedRun) -> None:
        self.runs[key] = run
        self._later(lambda: self._note_outcome(key, self._run_file(key).write(run)))

    def change_run(self, key: str, change: Callable[[SavedRun], SavedRun | None], after: str | None = None) -> None:
        """Change a run, or remove it if `change` returns None.

        With `after`, the file is left alone unless the run of that id, which takes its place, is safely on the disk.
        """
        if key in self.runs and (changed := change(self.runs.pop(key))):
            self.runs[key] = changed
        self._later(
            lambda: self._note_outcome(key, after not in self._only_in_memory and self._run_file(key).update(change))
        )

    def set_aside_damaged_run(self, key: str, fault: str) -> None:
        """Set aside a run that is sound as JSON, but cannot be played."""
        del self.runs[key]
        self._later(lambda: self._run_file(key).set_aside(fault))

    def new_problems(self) -> list[str]:
        """Return what has gone wrong since the last call. Each problem is given once, however often it happens."""
        problems = dict.fromkeys(self._problems.get() for _ in range(self._problems.qsize()))
        fresh = [problem for problem in problems if problem not in self._reported]
        self._reported.update(fresh)
        return fresh

    def close(self) -> None:
        self._disk.shutdown()

    def _read_runs(self) -> dict[str, SavedRun]:
        on_disk = {path.stem for path in self._runs_folder.glob("*.json")} - self._only_in_memory
        runs = {key: run for key in sorted(on_disk) if (run := self._run_file(key).read())}
        return runs | {key: run for key, run in (self._runs or {}).items() if key in self._only_in_memory}

    def _run_file(self, key: str) -> Shelf[SavedRun]:
        return Shelf(self._runs_folder / f"{key}.json", SavedRun, self._problems.put, partial(upgrade_run, key))

    def _note_outcome(self, key: str, was_written: bool) -> None:
        (self._only_in_memory.discard if was_written else self._only_in_memory.add)(key)

    def _later(self, work: Callable[[], object]) -> None:
        self._disk.submit(work).add_done_callback(
            lambda done: self._problems.put(f"Saving failed: {done.exception()}") if done.exception() else None
        )
