"""Hot reloading loads a level again whenever its file is saved."""

from pathlib import Path

from bamf.archive import file_stamp, is_file
from bamf.level import Level, load_level
from bamf.textfile import BadFileError

_POLL_INTERVAL = 0.1  # seconds


class FileWatcher:
    """A file watcher polls paths, not open files, so it also notices a text editor that saves by renaming."""

    def __init__(self, *paths: Path) -> None:
        self._paths = paths
        self._waited = 0.0
        self._stamps = self._read_stamps()

    def has_changed(self, seconds: float) -> bool:
        """Let `seconds` pass, and return whether any file has changed since the last poll."""
        self._waited += seconds
        if self._waited < _POLL_INTERVAL:
            return False
        self._waited = 0
        before = self._stamps
        self._stamps = self._read_stamps()
        return self._stamps != before

    def _read_stamps(self) -> list[object]:
        return [file_stamp(path) for path in self._paths]


class WatchedLevel:
    """A watched level is the last good level that a file held, with the errors of any broken save since."""

    def __init__(self, path: Path, fallback: Level | None = None) -> None:
        """Load a level. Raise `BadFileError` if its file is unusable and there is no `fallback` to stand in for it."""
        self.path = path
        self._watcher = FileWatcher(path)
        try:
            self._set_level(load_level(path))
        except BadFileError as error:
            if not fallback:
                raise
            self._set_level(fallback)
            if is_file(path):
                self._set_errors(error)

    def reload_if_changed(self, seconds: float) -> bool:
        """Let `seconds` pass, and return whether the level or one of its pictures has been loaded anew."""
        has_new_picture = self._picture_watcher.has_changed(seconds)
        if not (self._watcher.has_changed(seconds) or has_new_picture):
            return False
        try:
            before = self.level.text
            self._set_level(load_level(self.path))
        except BadFileError as error:
            self._set_errors(error)
            return False
        return has_new_picture or self.level.text != before

    def _set_errors(self, error: BadFileError) -> None:
        self.errors: list[str] = [problem.describe(self.path.name) for problem in error.problems]

    def _set_level(self, level: Level) -> None:
        self.level: Level = level
        self.errors = []
        self._picture_watcher: FileWatcher = FileWatcher(*level.files)
