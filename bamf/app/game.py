"""The game flow takes the player between the title screen, levels and replays."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from bamf.app.app import App, LoopState
from bamf.app.hot_reload import WatchedLevel
from bamf.app.level_flow import LevelFlow
from bamf.app.level_loader import LevelLoader
from bamf.app.library import Library
from bamf.app.menus.level_details import open_level_page
from bamf.app.menus.level_select import OwnLevelsPage, open_pack_page
from bamf.app.menus.replay_controls import ReplayControlsPage
from bamf.app.menus.title import TitlePage
from bamf.app.run_kind import RunKind
from bamf.app.scenes.play import PlayScene
from bamf.app.scenes.replay import ReplayScene
from bamf.app.scenes.title import TitleScene
from bamf.archive import zip_holding
from bamf.level import Level
from bamf.level.files import level_id, pack_at, user_levels_folder
from bamf.replay.format import Replay
from bamf.replay.timeline import RetryMode
from bamf.saves.progress import Record
from bamf.textfile import BadFileError


class Game:
    """The game decides which scene the app shows. What happens within a level is up to `LevelFlow`."""

    def __init__(self, app: App, has_title: bool, mode: RetryMode | None = None) -> None:
        """Take charge of an app. With no title screen, runs are standalone. A `mode` overrules the settings."""
        self.app = app
        self.loader = LevelLoader(app)
        self.library = Library(app.saves)
        self.editor: Callable[[App], None] | None = None  # The editor is built on this package, so it is handed in.
        self._default_kind = RunKind.REGULAR if has_title else RunKind.STANDALONE
        self._mode = mode
        app.on_drop = self._open_dropped_file

    def to_title(self) -> None:
        """Save the scene that is being left, and show the title screen."""
        self._leave_scene()
        self.app.saves.refresh()
        self.app.show(TitleScene(self.app), TitlePage(self))

    def open_editor(self) -> None:
        """Lend the window to the editor until it is closed, and then show the title screen."""
        app = self.app
        if not self.editor or (app.wait_for_kernels and not app.wait_for_kernels()):
            return
        app.wait_for_kernels = app.on_drop = None  # A file that is dropped on a playtest must not start a game.
        app.set_muted(True)
        self.editor(app)
        app.set_muted(False)
        app.state, app.on_drop = LoopState.RUNNING, self._open_dropped_file
        self.to_title()

    def play(self, source: WatchedLevel) -> PlayScene:
        """Play a level at once, with no briefing."""
        if archive := zip_holding(source.path):
            with suppress(BadFileError):
                self.library.open(archive)  # This brings the pack's records along if it has moved.
        scene = LevelFlow(self, level_id(source.path), source, self._default_kind, self._mode).scene
        self.app.show(scene)
        return scene

    def show_pack(self, path: Path) -> None:
        """List a pack's levels over whatever is on screen. From then on there is a title screen to go back to."""
        self._default_kind = RunKind.REGULAR
        if path.resolve() == user_levels_folder().resolve():
            self.app.push_page(OwnLevelsPage(self))
        else:
            open_pack_page(self, path)

    def start(self, name: str, resume: bool = True, race: bool = False, kind: RunKind | None = None) -> None:
        """Play a level, from the run that is there to continue unless `resume` is false.

        With `race`, the player's best run plays alongside as a ghost.
        """
        kind = kind or self._default_kind
        self._leave_scene()
        self.app.saves.refresh()
        run_id = self.app.saves.run_to_continue(name, kind.is_ironman) if resume else None
        self._enter_level(name, run_id, kind, race)

    def start_from(self, name: str, run_id: str | None) -> None:
        """Play a level from the saved run `run_id`, or from the start if that is None."""
        self._leave_scene()
        self._enter_level(name, run_id, self._default_kind)

    def watch(self, level: Level, replay: Replay) -> None:
        """Show a replay, and then come back to whatever is on screen now."""
        app = self.app
        assert app.scene
        scene = ReplayScene(app, level, replay, on_done=partial(app.show, app.scene, *app.pages))
        app.show(scene, ReplayControlsPage(scene))

    def watch_record(self, name: str, level: Level, record: Record) -> None:
        """Show the replay of one of a level's records."""
        if recording := self.loader.load_recording(name, level, record):
            replay, recorded_level = recording
            self.watch(recorded_level, replay)

    def _enter_level(self, name: str, run_id: str | None, kind: RunKind, race: bool = False) -> None:
        source = self.loader.load(name, run_id)
        if not source:
            return
        flow = LevelFlow(self, name, source, kind, self._mode)
        flow.scene.show_briefing(source.level.title, source.level.intro)
        if run_id and not flow.resume(run_id):
            return
        self.app.show(flow.scene)
        if race:
            flow.add_ghost()
        if kind is RunKind.REGULAR:
            self.app.saves.change_progress(lambda progress: replace(progress, last_played=name))

    def _open_dropped_file(self, path: Path) -> None:
        """List a pack's levels. Play a level's file, or open its page if it has a run to continue."""
        self._leave_scene()
        self.app.saves.refresh()
        if pack := pack_at(path):
            self.show_pack(pack)
            return
        name = level_id(path)
        if source := self.loader.load(name):
            self.loader.update_records(name, source.level)
            if not self._default_kind.is_standalone and self.app.saves.run_to_continue(name):
                open_level_page(self, name)
            else:
                self.start_from(name, None)

    def _leave_scene(self) -> None:
        if self.app.scene:
            self.app.scene.leave()
