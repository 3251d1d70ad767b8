"""Where each choice leads: from the title to a level, and from its end to the next."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from bamf.app import records
from bamf.app.app import App
from bamf.app.autosave import Autosave, restore
from bamf.app.hot_reload import WatchedLevel
from bamf.app.menus.history import HistoryPage
from bamf.app.menus.levels import LevelsPage, open_level_page
from bamf.app.menus.pause import PausePage
from bamf.app.menus.replay_controls import ReplayControlsPage
from bamf.app.menus.results import EndingPage, ResultsPage
from bamf.app.menus.title import TitlePage
from bamf.app.scenes.ghost import Ghost
from bamf.app.scenes.play import PlayCallbacks, PlayScene
from bamf.app.scenes.replay import ReplayScene, TitleScene
from bamf.app.window.loading import draw_progress
from bamf.audio import UiSound
from bamf.level import Level
from bamf.level.files import CAMPAIGN, level_id, level_path
from bamf.replay.format import Replay
from bamf.replay.playback import mismatches, outcome_digest
from bamf.replay.timeline import RetryMode, Run
from bamf.saves.progress import Record
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Status
from bamf.textfile import BadFileError
from bamf.ui.dialog import Dialog, MenuItem
from bamf.ui.notices import cause_of_death


class Game:
    def __init__(self, app: App, has_title: bool, mode: RetryMode | None = None) -> None:
        """With no title, what Continue offers is left alone. A `mode` overrules the settings."""
        self.app, self.saves, self._has_title, self._mode = app, app.saves, has_title, mode
        self._verified: set[tuple[str, str]] = set()
        app.on_drop = self._open_file

    def to_title(self) -> None:
        self._leave_scene()
        self.app.show(TitleScene(self.app), TitlePage(self))

    def play(self, source: WatchedLevel) -> PlayScene:
        """Play a level at once, with no story first."""
        play = self._new_play(source, level_id(source.path), ironman=False)
        self.app.show(play)
        return play

    def start(self, name: str, resume: bool = True, race: bool = False, ironman: bool = False) -> None:
        """Play a level, from the run that is there to continue unless `resume` is false."""
        self._leave_scene()
        self.take_up(name, self.saves.run_to_continue(name, ironman) if resume else None, race, ironman)

    def take_up(self, name: str, key: str | None, race: bool = False, ironman: bool = False) -> None:
        """Play a level from the saved run with that id, or with none from the start."""
        if self.app.scene:
            self.app.scene.leave()
        if not (source := self.load(name, key)):
            return
        play = self._new_play(source, name, ironman)
        play.brief(source.level.title, source.level.intro)
        if key and not self._resume(play, key):
            return
        self.app.show(play)
        if race:
            self._race(play)
        if self._has_title and not ironman:
            self.saves.change_progress(lambda progress: replace(progress, last_played=name))

    def load(self, name: str, key: str | None = None) -> WatchedLevel | None:
        """Open a level's file, or say why not. The saved run with that id can stand in for a file that is unusable."""
        try:
            return WatchedLevel(level_path(name))
        except BadFileError as error:
            if key in self.saves.runs:
                with suppress(BadFileError):
                    return WatchedLevel(
                        level_path(name), records.read_recording(self.saves.runs[key].replay, name, None)[1]
                    )
            more = f" (and {len(error.problems) - 1} more)" if error.problems[1:] else ""
            self.app.toasts.add(error.problems[0].describe(level_path(name).name) + more)
            return None

    def find_records(self, name: str, level: Level) -> None:
        """Bring up to date whatever the player has earned on a level under another name or other rules."""
        records.follow_level(self.saves, name, level.fingerprint)
        if (name, level.fingerprint) not in self._verified:
            self._verified.add((name, level.fingerprint))
            report = partial(draw_progress, self.app.window, "Checking your best run")
            records.verify_records(self.saves, name, level, report)

    def watch(self, level: Level, replay: Replay) -> None:
        """Show a replay, and then come back to whatever is on screen now."""
        app = self.app
        assert app.scene
        replay_scene = ReplayScene(app, level, replay, partial(app.show, app.scene, *app.pages))
        app.show(replay_scene, ReplayControlsPage(replay_scene))

    def watch_record(self, name: str, level: Level, record: Record) -> None:
        if recording := self._recording_of(name, level, record):
            self.watch(recording[1], recording[0])

    def _recording_of(self, name: str, level: Level, record: Record) -> tuple[Replay, Level] | None:
        try:
            return records.read_recording(record.replay, name, level)
        except BadFileError as error:
            self.app.toasts.add(f"That run's replay is damaged ({error.problems[0].message}).")
            return None

    def _open_file(self, path: Path) -> None:
        self._leave_scene()
        name = level_id(path)
        if source := self.load(name):
            self.find_records(name, source.level)
            if self._has_title and self.saves.run_to_continue(name):
                open_level_page(self, name)
            else:
                self.take_up(name, None)

    def _leave_scene(self) -> None:
        if self.app.scene:
            self.app.scene.leave()
        self.saves.refresh()

    def _new_play(self, source: WatchedLevel, name: str, ironman: bool) -> PlayScene:
        self.find_records(name, source.level)
        run = Run(LevelRuntime(source.level), RetryMode.IRONMAN if ironman else self._mode or self.app.settings.mode)
        callbacks = PlayCallbacks(self._pause, self._end, self._resume, allows_restart=not ironman)
        return PlayScene(self.app, run, source, callbacks, Autosave(self.saves, name, ironman, self._has_title))

    def _resume(self, play: PlayScene, key: str) -> bool:
        """Take up a saved run in place of the one being played. Say whether the player is still there."""
        assert play.autosave and play.source
        saved, runtime = self.saves.runs[key], play.run.runtime
        try:
            replay, level = records.read_recording(saved.replay, saved.name, play.source.level)
        except BadFileError as error:
            self.saves.set_aside_damaged_run(key, error.problems[0].message)
            return True
        run = Run(runtime if level is runtime.level else LevelRuntime(level), play.run.mode)
        if not restore(run, replay, saved, partial(draw_progress, self.app.window, "Retracing your steps")):
            return False
        if differs := mismatches(replay, outcome_digest(run.state)):
            self.app.toasts.add("The rules have changed since this run was saved, so it may have gone differently.")
            if run.state.status != Status.PLAYING:
                run.retry()
        play.save()
        play.autosave.resume(key, self.saves.runs.get(key, saved), run, is_exact=not differs)
        play.resume(run, saved.seen)
        play.save()
        return True

    def _pause(self, play: PlayScene) -> None:
        again = [MenuItem("Start again", partial(self._again, play))] if play.callbacks.allows_restart else []
        if play.autosave and play.autosave.other_runs():
            again.append(MenuItem("Earlier runs", partial(self._list_earlier_runs, play)))
        levels = [MenuItem("Levels", lambda: self.app.open(LevelsPage(self)))] if self._has_title else []
        self.app.open(PausePage(self.app, play, again, levels + self._ways_out()))

    def _list_earlier_runs(self, play: PlayScene) -> None:
        def resume(key: str) -> None:
            if self._resume(play, key):
                self.app.show(play)

        assert play.autosave
        self.app.open(HistoryPage(self.app, play.autosave.other_runs, resume))

    def _end(self, play: PlayScene) -> None:
        assert play.autosave
        saves, run, name, ironman = self.saves, play.run, play.autosave.name, play.autosave.is_ironman
        if run.state.won:
            self.find_records(name, run.runtime.level)
            # The win is written before the unfinished run is removed, so a kill between the two loses nothing.
            win = records.keep_win(saves, name, run)
            if ironman:
                saves.change_progress(lambda progress: progress.with_ironman_win(name))
            play.autosave.finish(run)
            self.app.audio.play_ui(UiSound.MEDAL)
            self.app.open(ResultsPage(run, win, self._after_a_win(play, name, ironman)))
        elif ironman:
            saves.change_progress(lambda progress: progress.with_ironman_death(name))
            play.autosave.finish(run)
            words = f"{cause_of_death(run.state)} You won {CAMPAIGN.index(name)} of the {len(CAMPAIGN)} levels."
            anew = MenuItem("Begin a new run", partial(self.start, CAMPAIGN[0], ironman=True))
            self.app.open(Dialog("The run is over", words, [anew, *self._ways_out()], can_be_closed=False))

    def _after_a_win(self, play: PlayScene, name: str, ironman: bool) -> list[MenuItem]:
        assert play.source
        run = play.run
        can_race = not ironman and self.saves.progress.best(name, play.source.level.fingerprint)
        choices: dict[str, Callable[[], None] | None] = {
            "Play again": None if ironman else partial(self._again, play),
            "Race your best": partial(self._again, play, race=True) if can_race else None,
            "Watch": partial(self.watch, run.runtime.level, run.replay()) if run.is_from_the_start else None,
        }
        onward = self._onward(name, ironman) if self._has_title and name in CAMPAIGN else []
        return [
            *onward,
            *(MenuItem(label, callback) for label, callback in choices.items() if callback),
            self._ways_out()[0],
        ]

    def _onward(self, name: str, ironman: bool) -> list[MenuItem]:
        if name == CAMPAIGN[-1]:
            return [MenuItem("The end", lambda: self.app.show(TitleScene(self.app), EndingPage(self)))]
        return [MenuItem("Next level", partial(self.start, CAMPAIGN[CAMPAIGN.index(name) + 1], ironman=ironman))]

    def _ways_out(self) -> list[MenuItem]:
        return [
            *([MenuItem("Title screen", self.to_title)] if self._has_title else []),
            MenuItem("Quit", self.app.quit),
        ]

    def _again(self, play: PlayScene, race: bool = False) -> None:
        play.ghost = None
        play.go_back(to_the_start=True)
        self.app.show(play)
        if race:
            self._race(play)

    def _race(self, play: PlayScene) -> None:
        assert play.autosave
        name, runtime = play.autosave.name, play.run.runtime
        best = self.saves.progress.best(name, runtime.level.fingerprint)
        if recording := best and self._recording_of(name, runtime.level, best):
            play.ghost = Ghost(runtime, recording[0])
            play.brief("Racing your best", "The clock starts when you move.")
