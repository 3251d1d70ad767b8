"""The navigator is the interface through which a menu sends the player somewhere else."""

from collections.abc import Callable
from typing import Protocol

from bamf.app.app import App
from bamf.app.level_loader import LevelLoader
from bamf.app.library import Library
from bamf.app.run_kind import RunKind
from bamf.level import Level
from bamf.replay.format import Replay
from bamf.saves.progress import Record


class Navigator(Protocol):
    """A navigator changes the scene. `Game` is the one implementation, and documents each method."""

    app: App
    loader: LevelLoader
    library: Library
    editor: Callable[[App], None] | None

    def to_title(self) -> None: ...

    def open_editor(self) -> None: ...

    def start(self, name: str, resume: bool = True, race: bool = False, kind: RunKind | None = None) -> None: ...

    def start_from(self, name: str, run_id: str | None) -> None: ...

    def watch(self, level: Level, replay: Replay) -> None: ...

    def watch_record(self, name: str, level: Level, record: Record) -> None: ...
