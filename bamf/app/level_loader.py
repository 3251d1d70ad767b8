"""The level loader opens levels and stored replays for the menus, and tells the player when one is unusable."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from bamf.app.app import App
from bamf.app.hot_reload import WatchedLevel
from bamf.app.records import adopt_records, read_recording, verify_records
from bamf.app.window.loading import draw_progress, warm_up_for
from bamf.level import Level
from bamf.level.files import level_path, pack_at
from bamf.replay.format import Replay
from bamf.saves.progress import Record
from bamf.textfile import BadFileError


def describe_error(error: BadFileError, count: int = 0) -> str:
    """Describe a file's first problem in one line, and say how many more it has, out of `count` if that is given."""
    more = (count or len(error.problems)) - 1
    first, path = error.problems[0], Path(error.source)
    text = f"{path.name}: {first.message}" if pack_at(path) == path else first.describe(path.name)
    return text + (f" (and {more} more)" if more else "")


class LevelLoader:
    """A level loader turns a level's name into the level, and brings the player's records for it up to date."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._verified: set[tuple[str, str]] = set()  # names and fingerprints

    def load(self, name: str, run_id: str | None = None) -> WatchedLevel | None:
        """Open a level's file, or show why not. The saved run `run_id` can stand in for an unusable file.

        Whatever is done with a level needs the kernels, so this first waits for them.
        """
        if self._app.wait_for_kernels and not self._app.wait_for_kernels():
            return None
        source = self._open(name, run_id)
        return source if source and warm_up_for(self._app.window, source.level, can_cancel=True) else None

    def _open(self, name: str, run_id: str | None) -> WatchedLevel | None:
        runs, path = self._app.saves.runs, level_path(name)
        try:
            return WatchedLevel(path)
        except BadFileError as error:
            if run_id in runs:
                with suppress(BadFileError):
                    _, saved_copy = read_recording(runs[run_id].replay, name, None)
                    return WatchedLevel(path, saved_copy)
            self._app.toasts.add(describe_error(error))
            return None

    def update_records(self, name: str, level: Level) -> None:
        """Bring up to date whatever the player has earned on a level under another name or other rules."""
        adopt_records(self._app.saves, name, level.fingerprint)
        if (name, level.fingerprint) not in self._verified:
            self._verified.add((name, level.fingerprint))
            on_progress = partial(draw_progress, self._app.window, "Checking your best run")
            verify_records(self._app.saves, name, level, on_progress)

    def load_recording(self, name: str, level: Level, record: Record) -> tuple[Replay, Level] | None:
        """Return a record's replay and the level to play it on, or show that the replay is damaged."""
        try:
            replay, recorded_level = read_recording(record.replay, name, level)
        except BadFileError as error:
            self._app.toasts.add(f"That run's replay is damaged ({error.problems[0].message}).")
            return None
        return (replay, recorded_level) if warm_up_for(self._app.window, recorded_level, can_cancel=True) else None
