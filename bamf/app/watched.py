"""Notices when a level's file is saved."""

from pathlib import Path

from bamf.level import Level, parse_level
from bamf.textfile import BadFileError, read_text

_LOOK_EVERY = 0.1  # seconds


class FileWatch:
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

    def __init__(self, path: Path, text: str | None = None) -> None:
        """`text` stands for what the file holds, until the file next changes."""
        self.path, self._watch = path, FileWatch(path)
        self.errors: list[str] = []
        self._take(read_text(path) if text is None else text)

    @property
    def is_current(self) -> bool:
        """It is not, if it came from a save and the file has changed since."""
        try:
            return read_text(self.path) == self.text
        except BadFileError:
            return False

    def reloaded(self, seconds: float) -> bool:
        has_new_picture = self._background.has_changed(seconds)
        if not (self._watch.has_changed(seconds) or has_new_picture):
            return False
        try:
            before = self.text
            self._take(read_text(self.path))
        except BadFileError as error:
            self.errors = [problem.describe(self.path.name) for problem in error.problems]
            return False
        return has_new_picture or self.text != before

    def _take(self, text: str) -> None:
        self.level: Level = parse_level(text, str(self.path), self.path.parent)
        self.text: str = text
        self.errors = []
        self._background: FileWatch = FileWatch(*filter(None, [self.level.background]))
