"""Notices when a level's file is saved."""

from pathlib import Path

from bamf.level import Level, load_level
from bamf.textfile import BadFileError

_LOOK_EVERY = 0.1  # seconds


class FileWatcher:
    """Goes by the path and not an open file, so it also sees an editor that saves by renaming."""

    def __init__(self, *paths: Path) -> None:
        self._paths, self._waited = paths, 0.0
        self._stamps = self._stamp()

    def has_changed(self, seconds: float) -> bool:
        self._waited += seconds
        if self._waited < _LOOK_EVERY:
            return False
        before, self._stamps, self._waited = self._stamps, self._stamp(), 0
        return self._stamps != before

    def _stamp(self) -> list[object]:
        stamps: list[object] = []
        for path in self._paths:
            try:
                status = path.stat()
                stamps.append((status.st_mtime_ns, status.st_size, status.st_ino))
            except OSError:
                stamps.append(None)
        return stamps


class WatchedLevel:
    """The last good level that a file held, and the errors of any broken save since."""

    def __init__(self, path: Path, fallback: Level | None = None) -> None:
        """Raise `BadFileError` if the file is missing or broken, unless there is a `fallback` to stand in for it."""
        self.path, self._watch = path, FileWatcher(path)
        try:
            self._take(load_level(path))
        except BadFileError as error:
            if not fallback:
                raise
            self._take(fallback)
            if path.exists():
                self._note(error)

    def reload_if_changed(self, seconds: float) -> bool:
        has_new_picture = self._background.has_changed(seconds)
        if not (self._watch.has_changed(seconds) or has_new_picture):
            return False
        try:
            before = self.level.text
            self._take(load_level(self.path))
        except BadFileError as error:
            self._note(error)
            return False
        return has_new_picture or self.level.text != before

    def _note(self, error: BadFileError) -> None:
        self.errors: list[str] = [problem.describe(self.path.name) for problem in error.problems]

    def _take(self, level: Level) -> None:
        self.level: Level = level
        self.errors = []
        self._background: FileWatcher = FileWatcher(*filter(None, [self.level.background]))
