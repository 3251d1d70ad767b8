"""The player's folder. Changes hold at once in memory, and are written in turn on a thread, so no frame waits."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from bamf.saves.json_file import JsonFile
from bamf.saves.migration import upgrade_progress, upgrade_run
from bamf.saves.progress import Progress
from bamf.saves.runs import SavedRun
from bamf.saves.settings import Settings, without_unknown_actions


class Saves:
    def __init__(self, folder: Path) -> None:
        self._runs_folder, self._disk = folder / "unfinished", ThreadPoolExecutor(1)
        self._problems, self._reported = SimpleQueue[str](), set[str]()
        self._settings_file = JsonFile(folder / "settings.json", Settings, self._problems.put, without_unknown_actions)
        self._progress_file = JsonFile(folder / "progress.json", Progress, self._problems.put, upgrade_progress)
        self.settings = self._settings_file.read() or Settings()
        self.progress = self._progress_file.read() or Progress()
        self._runs: dict[str, SavedRun] | None = None
        # By a run's id, the changes to its file that have yet to succeed, in order.
        self._unwritten: dict[str, list[Callable[[], bool]]] = {}

    def refresh(self) -> None:
        """Take in the wins and runs that another window has saved, after another try at whatever failed to save."""
        wait([self._later(self._try_again)])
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
        def write() -> None:
            self._unwritten[key] = [partial(self._run_file(key).write, run)]
            self._catch_up(key)

        self.runs[key] = run
        self._later(write)

    def change_run(
        self, key: str, change: Callable[[SavedRun], SavedRun | None], is_safe: Callable[[], bool] = lambda: True
    ) -> None:
        """Change a run, or remove it if `change` returns None.

        The file is left alone until `is_safe` says that whatever takes the run's place is on the disk.
        """

        def write() -> None:
            self._unwritten.setdefault(key, []).append(lambda: is_safe() and self._run_file(key).update(change))
            self._catch_up(key)

        if key in self.runs and (changed := change(self.runs.pop(key))):
            self.runs[key] = changed
        self._later(write)

    def is_run_written(self, key: str) -> bool:
        return key not in self._unwritten

    def is_progress_written(self) -> bool:
        return not self._progress_file.has_unwritten_changes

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
        self._later(self._try_again)
        self._disk.shutdown()

    def _read_runs(self) -> dict[str, SavedRun]:
        on_disk = {path.stem for path in self._runs_folder.glob("*.json")} - self._unwritten.keys()
        runs = {key: run for key in sorted(on_disk) if (run := self._run_file(key).read())}
        return runs | {key: run for key, run in (self._runs or {}).items() if key in self._unwritten}

    def _run_file(self, key: str) -> JsonFile[SavedRun]:
        return JsonFile(self._runs_folder / f"{key}.json", SavedRun, self._problems.put, partial(upgrade_run, key))

    def _catch_up(self, key: str) -> None:
        changes = self._unwritten[key]
        while changes and changes[0]():
            del changes[0]
        if not changes:
            del self._unwritten[key]

    def _try_again(self) -> None:
        """Write what the disk refused, since the player may have made room."""
        self._settings_file.try_again(self.settings)
        self._progress_file.try_again(self.progress)
        # A change that waits for another run can come before it, and so needs a second pass.
        for _ in range(2):
            for key in list(self._unwritten):
                self._catch_up(key)

    def _later(self, work: Callable[[], object]) -> Future[object]:
        outcome = self._disk.submit(work)
        outcome.add_done_callback(
            lambda done: self._problems.put(f"Saving failed: {done.exception()}") if done.exception() else None
        )
        return outcome
