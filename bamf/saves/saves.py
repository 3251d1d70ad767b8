"""`Saves` is the game's one way to read and change what is stored in the player's folder."""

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
    """Saves holds the settings, progress and unfinished runs, as a write-behind cache.

    A change holds in memory at once. Changes are written in order on a thread, so no frame waits for the disk.
    """

    def __init__(self, folder: Path) -> None:
        self._runs_folder = folder / "unfinished"
        self._writer = ThreadPoolExecutor(1)
        self._problems = SimpleQueue[str]()
        self._reported = set[str]()
        self._settings_file = JsonFile(folder / "settings.json", Settings, self._problems.put, without_unknown_actions)
        self._progress_file = JsonFile(folder / "progress.json", Progress, self._problems.put, upgrade_progress)
        self.settings = self._settings_file.read() or Settings()
        self.progress = self._progress_file.read() or Progress()
        self._runs: dict[str, SavedRun] | None = None
        # For each run's id, these are the writes to its file that have yet to succeed, in order.
        self._pending: dict[str, list[Callable[[], bool]]] = {}

    def refresh(self) -> None:
        """Retry whatever failed to save, and then load the wins and runs that another window has saved."""
        wait([self._submit(self._try_again)])
        self.progress = self._progress_file.read() or self.progress
        self._runs = self._read_runs()

    def change_settings(self, **fields: Any) -> None:
        change = partial(Settings.with_changes, before=self.settings, fields=fields)
        settings = change(self.settings)
        if settings != self.settings:
            self.settings = settings
            self._submit(partial(self._settings_file.write, settings, change))

    def change_progress(self, change: Callable[[Progress], Progress]) -> None:
        self.progress = change(self.progress)
        self._submit(partial(self._progress_file.write, self.progress, change))

    @property
    def runs(self) -> dict[str, SavedRun]:
        """Return every unfinished run, by its id. The files are read on first use."""
        if self._runs is None:
            self._runs = self._read_runs()
        return self._runs

    def runs_of(self, name: str, ironman: bool = False) -> dict[str, SavedRun]:
        """Return one level's unfinished runs, by id: either its ironman runs or its ordinary ones."""
        return {run_id: run for run_id, run in self.runs.items() if (run.name, run.is_ironman) == (name, ironman)}

    def played_in(self, pack: str) -> set[str]:
        """Return the names of the levels in a known pack that have a record or an unfinished run."""
        names = {*self.progress.records, *(run.name for run in self.runs.values())}
        return {name for name in names if name.startswith(pack) and self.progress.pack_of(name) == pack}

    def run_to_continue(self, name: str, ironman: bool = False) -> str | None:
        """Return the id of the level's latest run that has not been set aside."""
        runs = {run_id: run for run_id, run in self.runs_of(name, ironman).items() if not run.is_set_aside}
        return max(runs, key=lambda run_id: runs[run_id].saved, default=None)

    def write_run(self, run_id: str, run: SavedRun) -> None:
        def write() -> None:
            self._pending[run_id] = [partial(self._run_file(run_id).write, run)]
            self._flush_run(run_id)

        self.runs[run_id] = run
        self._submit(write)

    def change_run(
        self, run_id: str, change: Callable[[SavedRun], SavedRun | None], is_safe: Callable[[], bool] = lambda: True
    ) -> None:
        """Change a run, or remove it if `change` returns None.

        The file is left alone until `is_safe` says that whatever takes the run's place is on the disk.
        """

        def write() -> None:
            self._pending.setdefault(run_id, []).append(lambda: is_safe() and self._run_file(run_id).update(change))
            self._flush_run(run_id)

        if run_id in self.runs and (changed := change(self.runs.pop(run_id))):
            self.runs[run_id] = changed
        self._submit(write)

    def is_run_written(self, run_id: str) -> bool:
        return run_id not in self._pending

    def is_progress_written(self) -> bool:
        return not self._progress_file.has_unwritten_changes

    def set_aside_damaged_run(self, run_id: str, fault: str) -> None:
        """Rename as damaged the file of a run that is valid JSON but cannot be played."""
        del self.runs[run_id]
        self._submit(lambda: self._run_file(run_id).set_aside(fault))

    def new_problems(self) -> list[str]:
        """Return what has gone wrong since the last call. Each problem is given once, however often it happens."""
        problems = dict.fromkeys(self._problems.get() for _ in range(self._problems.qsize()))
        fresh = [problem for problem in problems if problem not in self._reported]
        self._reported.update(fresh)
        return fresh

    def close(self) -> None:
        """Retry whatever failed to save, and wait for every write to end."""
        self._submit(self._try_again)
        self._writer.shutdown()

    def _read_runs(self) -> dict[str, SavedRun]:
        """Return the runs on the disk, except that a run with pending writes stays as it is in memory."""
        on_disk = {path.stem for path in self._runs_folder.glob("*.json")} - self._pending.keys()
        runs = {run_id: run for run_id in sorted(on_disk) if (run := self._run_file(run_id).read())}
        return runs | {run_id: run for run_id, run in (self._runs or {}).items() if run_id in self._pending}

    def _run_file(self, run_id: str) -> JsonFile[SavedRun]:
        return JsonFile(
            self._runs_folder / f"{run_id}.json", SavedRun, self._problems.put, partial(upgrade_run, run_id)
        )

    def _flush_run(self, run_id: str) -> None:
        """Make a run's pending writes in order, and stop at the first that fails."""
        changes = self._pending[run_id]
        while changes and changes[0]():
            del changes[0]
        if not changes:
            del self._pending[run_id]

    def _try_again(self) -> None:
        """Write what the disk refused, since the player may have made room."""
        self._settings_file.try_again(self.settings)
        self._progress_file.try_again(self.progress)
        # A change that waits for another run can come before it, and so needs a second pass.
        for _ in range(2):
            for run_id in list(self._pending):
                self._flush_run(run_id)

    def _submit(self, work: Callable[[], object]) -> Future[object]:
        """Queue work for the writer thread. An exception in the work is reported as a problem."""
        future = self._writer.submit(work)
        future.add_done_callback(
            lambda done: self._problems.put(f"Saving failed: {done.exception()}") if done.exception() else None
        )
        return future
