"""The flow within one level decides what pausing, resuming, winning and dying lead to."""

from functools import partial

from bamf.app.autosave import Autosave
from bamf.app.hot_reload import WatchedLevel
from bamf.app.library import Playlist
from bamf.app.menus.ending import EndingPage
from bamf.app.menus.history import HistoryPage
from bamf.app.menus.level_select import PackPage
from bamf.app.menus.navigator import Navigator
from bamf.app.menus.pause import PausePage
from bamf.app.menus.results import ResultsPage
from bamf.app.records import read_recording, record_win
from bamf.app.restore import restore
from bamf.app.run_kind import RunKind
from bamf.app.scenes.ghost import Ghost
from bamf.app.scenes.play import PlayCallbacks, PlayScene
from bamf.app.scenes.title import TitleScene
from bamf.app.window.loading import draw_progress, warm_up_for
from bamf.audio import UiSound
from bamf.level.files import campaign_names
from bamf.replay.playback import mismatches, outcome_digest
from bamf.replay.timeline import RetryMode, Run
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Status
from bamf.textfile import BadFileError
from bamf.ui.dialog import Dialog, MenuItem
from bamf.ui.notices import cause_of_death


class LevelFlow:
    """A level flow builds a play scene, and answers its callbacks by saving results and opening menus."""

    def __init__(self, game: Navigator, name: str, source: WatchedLevel, kind: RunKind, mode: RetryMode | None) -> None:
        """Begin a run of the level called `name`. A `mode` overrules the settings, except in an ironman run."""
        self._game, self._app, self._saves = game, game.app, game.app.saves
        self._name, self._source, self._kind = name, source, kind
        game.loader.update_records(name, source.level)
        mode = RetryMode.IRONMAN if kind.is_ironman else mode or game.app.settings.mode
        run = Run(LevelRuntime(source.level), mode)
        self._autosave = Autosave(self._saves, name, kind)
        callbacks = PlayCallbacks(on_pause=self._pause, on_end=self._end, on_undo_restart=self.resume)
        self.scene = PlayScene(self._app, run, kind, callbacks, source, self._autosave)

    def resume(self, run_id: str) -> bool:
        """Swap the run being played for the saved one `run_id`. Return False if the player closed the window."""
        scene, saved = self.scene, self._saves.runs[run_id]
        try:
            replay, level = read_recording(saved.replay, saved.name, self._source.level)
        except BadFileError as error:
            self._saves.set_aside_damaged_run(run_id, error.problems[0].message)
            return True
        if not warm_up_for(self._app.window, level):
            return False
        runtime = scene.run.runtime
        run = Run(runtime if level is runtime.level else LevelRuntime(level), scene.run.mode)
        if not restore(run, replay, saved, partial(draw_progress, self._app.window, "Retracing your steps")):
            return False
        is_exact = not mismatches(replay, outcome_digest(run.state))
        if not is_exact:
            self._app.toasts.add("The rules have changed since this run was saved, so it may have gone differently.")
            if run.state.status != Status.PLAYING:
                run.retry()
        scene.save()
        self._autosave.resume(run_id, self._saves.runs.get(run_id, saved), run, is_exact)
        scene.resume(run, saved.seen, saved.looks)
        scene.save()
        return True

    def add_ghost(self) -> None:
        """Race the player's best run, if there is one on this version of the level."""
        runtime = self.scene.run.runtime
        best = self._saves.progress.best(self._name, runtime.level.fingerprint)
        if recording := best and self._game.loader.load_recording(self._name, runtime.level, best):
            self.scene.ghost = Ghost(runtime, recording[0])
            self.scene.show_briefing("Racing your best", "The clock starts when you move.")

    def _pause(self) -> None:
        restarts = [] if self._kind.is_ironman else [MenuItem("Start again", self._restart)]
        if self._autosave.other_runs():
            restarts.append(MenuItem("Earlier runs", self._list_earlier_runs))
        exits = self._exits()
        if not self._kind.is_standalone:
            playlist = self._game.library.playlist_of(self._name) or self._game.library.campaign
            exits.insert(0, MenuItem("Levels", lambda: self._app.push_page(PackPage(self._game, playlist))))
        self._app.push_page(PausePage(self._app, self.scene.run, self._kind, restarts, exits))

    def _list_earlier_runs(self) -> None:
        def resume(run_id: str) -> None:
            if self.resume(run_id):
                self._app.show(self.scene)

        self._app.push_page(HistoryPage(self._app, self._autosave.other_runs, resume))

    def _restart(self, race: bool = False) -> None:
        self.scene.ghost = None
        self.scene.go_back(to_the_start=True)
        self._app.show(self.scene)
        if race:
            self.add_ghost()

    def _end(self) -> None:
        if self.scene.run.state.won:
            self._win()
        elif self._kind.is_ironman:
            self._end_ironman_run()

    def _win(self) -> None:
        run, name = self.scene.run, self._name
        self._game.loader.update_records(name, run.runtime.level)
        # The win is written before the unfinished run is removed, so a kill between the two loses nothing.
        win = record_win(self._saves, name, run)
        if self._kind.is_ironman:
            self._saves.change_progress(lambda progress: progress.with_ironman_win(name))
        self._autosave.finish(run)
        self._app.audio.play_ui(UiSound.MEDAL)
        self._app.push_page(ResultsPage(run, win, self._choices_after_a_win()))

    def _end_ironman_run(self) -> None:
        run, name = self.scene.run, self._name
        self._saves.change_progress(lambda progress: progress.with_ironman_death(name))
        self._autosave.finish(run)
        names = campaign_names()
        text = f"{cause_of_death(run.state)} You won {names.index(name)} of the {len(names)} levels."
        choices = [self._ironman_choice(levels_won=0), *self._exits()]
        self._app.push_page(Dialog("The run is over", text, choices, can_be_closed=False))

    def _ironman_choice(self, levels_won: int) -> MenuItem:
        """Return the choice that plays the next level of an ironman run that has won so many."""
        label = "Next level" if levels_won else "Begin a new run"
        return MenuItem(label, partial(self._game.start, campaign_names()[levels_won], kind=RunKind.IRONMAN))

    def _choices_after_a_win(self) -> list[MenuItem]:
        run = self.scene.run
        choices = []
        if not self._kind.is_standalone and (playlist := self._game.library.playlist_of(self._name)):
            choices.append(self._next_in(playlist))
        if not self._kind.is_ironman:
            choices.append(MenuItem("Play again", self._restart))
            if self._saves.progress.best(self._name, self._source.level.fingerprint):
                choices.append(MenuItem("Race your best", partial(self._restart, race=True)))
        if run.is_from_the_start:
            choices.append(MenuItem("Watch", partial(self._game.watch, run.runtime.level, run.replay())))
        return [*choices, self._exits()[0]]

    def _next_in(self, playlist: Playlist) -> MenuItem:
        next_name = next(playlist.playable_after(self._name), None)
        if next_name is None:
            return MenuItem("The end", lambda: self._app.show(TitleScene(self._app), EndingPage(self._game, playlist)))
        if self._kind.is_ironman:
            self._saves.refresh()  # Another window may have ended the run, or taken it further.
            return self._ironman_choice(self._saves.progress.ironman)
        return MenuItem("Next level", partial(self._game.start, next_name, kind=self._kind))

    def _exits(self) -> list[MenuItem]:
        """Return the ways out of the level: to the title screen if there is one, and then out of the game."""
        title = [] if self._kind.is_standalone else [MenuItem("Title screen", self._game.to_title)]
        return [*title, MenuItem("Quit", self._app.quit)]
