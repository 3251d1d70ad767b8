"""Where each choice leads: from the title to a level, and from its end to the next."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from bamf.app import ledger
from bamf.app.ghost import Ghost
from bamf.app.loading import draw_progress
from bamf.app.notices import cause_of_death
from bamf.app.pages.levels import LevelsPage, open_level_page
from bamf.app.pages.pause import PausePage
from bamf.app.pages.results import EndingPage, ResultsPage
from bamf.app.pages.title import TitlePage
from bamf.app.pages.watching import WatchingPage
from bamf.app.play import Play, Referee
from bamf.app.screening import Screening, TitleScene
from bamf.app.shell import Shell
from bamf.app.ui.dialog import Choice, Dialog
from bamf.app.watched import WatchedLevel
from bamf.audio import Jingle
from bamf.level import parse_level
from bamf.level.files import CAMPAIGN, name_of, path_of
from bamf.saves.progress import Unfinished
from bamf.sim.playback import mismatches, outcome_digest
from bamf.sim.replay import Replay, parse_replay
from bamf.sim.run import Mode, Run
from bamf.sim.stage import Stage
from bamf.sim.state import Status
from bamf.textfile import BadFileError


class Game:
    def __init__(self, shell: Shell, has_title: bool, mode: Mode | None = None) -> None:
        """With no title to continue from, unfinished runs are not kept. A `mode` overrules the settings."""
        self.shell, self.saves, self._has_title, self._mode = shell, shell.saves, has_title, mode
        shell.on_drop = self._open_file

    def to_title(self) -> None:
        self._leave_scene()
        self.shell.show(TitleScene(self.shell), TitlePage(self))

    def play(self, source: WatchedLevel) -> Play:
        """At once, with no story first."""
        play = self._new_play(source, name_of(source.path))
        self.shell.show(play)
        return play

    def start(self, name: str, resume: bool = True, race: bool = False, ironman: bool = False) -> None:
        self._leave_scene()
        slot = ledger.IRONMAN if ironman else name
        unfinished = self.saves.unfinished(slot) if resume else None
        play = self._resumed(unfinished, slot) if unfinished and unfinished.name == name else self._afresh(name, slot)
        if play:
            self.shell.show(play)
            if race:
                self._race(play)
            if self._has_title and not ironman:
                ledger.note_last_played(self.saves, name)

    def load(self, name: str, text: str | None = None) -> WatchedLevel | None:
        try:
            return WatchedLevel(path_of(name), text)
        except BadFileError as error:
            more = f" (and {len(error.problems) - 1} more)" if error.problems[1:] else ""
            self.shell.toasts.add(error.problems[0].describe(path_of(name).name) + more)
            return None

    def watch(self, source: WatchedLevel, replay: Replay) -> None:
        """And then come back to whatever is on screen now."""
        shell = self.shell
        assert shell.scene
        screening = Screening(shell, source.level, source.text, replay, partial(shell.show, shell.scene, *shell.pages))
        shell.show(screening, WatchingPage(screening))

    def _open_file(self, path: Path) -> None:
        self._leave_scene()
        if self._has_title and self.saves.unfinished(name_of(path)):
            open_level_page(self, name_of(path))
        else:
            self.start(name_of(path), resume=False)

    def _leave_scene(self) -> None:
        if self.shell.scene:
            self.shell.scene.leave()

    def _new_play(self, source: WatchedLevel, slot: str) -> Play:
        def save(play: Play) -> None:
            if self._has_title and not (ironman and play.run.state.death):
                blueprint = play.session.painter.blueprint
                ledger.keep_unfinished(self.saves, slot, name_of(source.path), play.level_text, play.run, blueprint)

        ironman = slot == ledger.IRONMAN
        run = Run(Stage(source.level), Mode.IRONMAN if ironman else self._mode or self.shell.settings.mode)
        return Play(self.shell, run, source, Referee(self._pause, partial(self._end, slot), save, not ironman))

    def _afresh(self, name: str, slot: str) -> Play | None:
        if not (source := self.load(name)):
            return None
        play = self._new_play(source, slot)
        play.brief(source.level.title, source.level.intro)
        return play

    def _resumed(self, unfinished: Unfinished, slot: str) -> Play | None:
        try:
            replay, _ = parse_replay(unfinished.replay), parse_level(unfinished.level)
        except BadFileError as error:
            self.saves.set_aside_unfinished(slot, error.problems[0].message)
            return self._afresh(unfinished.name, slot)
        if not (source := self.load(unfinished.name, unfinished.level)):
            return None  # Its background is missing, which is no fault of the save's.
        play = self._new_play(source, slot)
        run, report = play.run, partial(draw_progress, self.shell.window, "Retracing your steps")
        if not ledger.retrace(run, replay, unfinished.shortcut, report):
            return None
        if mismatches(replay, outcome_digest(run.state)):
            self.shell.toasts.add("The rules have changed since this run was saved, so it may have gone differently.")
            if run.state.status != Status.PLAYING:
                run.retry()
        play.session.cut()
        play.session.painter.blueprint.unpack(unfinished.seen)
        play.hold()
        return play

    def _pause(self, play: Play) -> None:
        again = [Choice("Start again", partial(self._again, play))] if play.referee.allows_restart else []
        levels = [Choice("Levels", lambda: self.shell.open(LevelsPage(self)))] if self._has_title else []
        self.shell.open(PausePage(self.shell, play, again, levels + self._ways_out()))

    def _end(self, slot: str, play: Play) -> None:
        assert play.source
        saves, run, name = self.saves, play.run, name_of(play.source.path)
        ironman, won_before = slot == ledger.IRONMAN, saves.progress.ironman
        # The win is written before the unfinished run is removed, so a kill between the two loses nothing.
        win = ledger.keep_win(saves, name, run, play.source.is_current) if run.state.won else None
        if ironman:
            saves.change_progress(lambda progress: progress.with_ironman(won_before + 1 if win else 0))
        if self._has_title and (win or ironman):
            saves.keep_unfinished(slot, None)
        if win:
            self.shell.audio.jingle(Jingle.MEDAL)
            self.shell.open(ResultsPage(run, win, self._after_a_win(play, name, ironman)))
        elif ironman:
            words = f"{cause_of_death(run.state)} You won {won_before} of the {len(CAMPAIGN)} levels."
            anew = Choice("Begin a new run", partial(self.start, CAMPAIGN[0], ironman=True))
            self.shell.open(Dialog("The run is over", words, [anew, *self._ways_out()], can_be_closed=False))

    def _after_a_win(self, play: Play, name: str, ironman: bool) -> list[Choice]:
        assert play.source
        watch = partial(self.watch, play.source, play.run.replay()) if play.run.is_from_the_start else None
        can_race = not ironman and ledger.best_replay(self.saves, name, play.run.stage.level)
        choices: dict[str, Callable[[], None] | None] = {
            "Play again": None if ironman else partial(self._again, play),
            "Race your best": partial(self._again, play, race=True) if can_race else None,
            "Watch": watch,
        }
        onward = self._onward(name, ironman) if self._has_title and name in CAMPAIGN else []
        return [*onward, *(Choice(label, act) for label, act in choices.items() if act), self._ways_out()[0]]

    def _onward(self, name: str, ironman: bool) -> list[Choice]:
        if name == CAMPAIGN[-1]:
            return [Choice("The end", lambda: self.shell.show(TitleScene(self.shell), EndingPage(self)))]
        return [Choice("Next level", partial(self.start, CAMPAIGN[CAMPAIGN.index(name) + 1], ironman=ironman))]

    def _ways_out(self) -> list[Choice]:
        return [*([Choice("Title screen", self.to_title)] if self._has_title else []), Choice("Quit", self.shell.quit)]

    def _again(self, play: Play, race: bool = False) -> None:
        assert play.source
        if self._has_title and not (play.source.is_current or play.source.errors):
            self.start(name_of(play.source.path), resume=False, race=race)
            return
        play.ghost = None
        play.go_back(to_the_start=True)
        self.shell.show(play)
        if race:
            self._race(play)

    def _race(self, play: Play) -> None:
        assert play.source
        best = ledger.best_replay(self.saves, name_of(play.source.path), play.run.stage.level)
        play.ghost = best and Ghost(play.run.stage, best)
        play.brief("Racing your best", "The clock starts when you move.")
