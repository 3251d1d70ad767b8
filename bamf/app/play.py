"""A level being played: the player's input goes in, and what he needs to know is drawn on top."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from bamf.app.autosave import Autosave
from bamf.app.controls import Controls, aim_under
from bamf.app.ghost import Ghost
from bamf.app.hints import Hints
from bamf.app.notices import Briefing, draw_errors, draw_notices, draw_undo, draw_waiting
from bamf.app.scene import Scene
from bamf.app.session import Session
from bamf.app.shell import Shell
from bamf.app.watched import WatchedLevel
from bamf.audio import Jingle
from bamf.level.files import CAMPAIGN, name_of
from bamf.render.ink import Ink
from bamf.render.map_view import draw_map
from bamf.render.moment import Moment
from bamf.render.view import Pixel, View
from bamf.saves.bindings import Action
from bamf.saves.settings import SlowAim
from bamf.sim import tuning
from bamf.sim.replay import Replay
from bamf.sim.run import Mode, Run
from bamf.sim.stage import Stage
from bamf.sim.state import Stance, Status

_SLOW_MOTION = {SlowAim.HELD: 0.2, SlowAim.AIRBORNE: 0.45}
_SAVE_EVERY = 10  # seconds
# Later than this the key would do more harm than good, and the pause menu lists the earlier runs.
_UNDO_OFFERED_FOR = tuning.ticks(10)


class Referee(NamedTuple):
    """What the game does about a play's turning points."""

    pause: Callable[["Play"], None]
    end: Callable[["Play"], None] = lambda _: None  # on a win or a death
    resume: Callable[["Play", str], object] = lambda *_: None  # takes up the saved run with that id
    allows_restart: bool = True


class Play(Scene):
    def __init__(
        self, shell: Shell, run: Run, source: WatchedLevel | None, referee: Referee, autosave: Autosave | None = None
    ) -> None:
        """It follows changes to its `source`."""
        self._shell, self.source, self.referee, self.autosave = shell, source, referee, autosave
        self.session = Session(run, shell.audio.hear)
        self.level_text = run.stage.level.text
        self.ghost: Ghost | None = None
        self._briefing: Briefing | None = None
        self._is_waiting = self._awaits_first_move = False
        self._controls, self._hints = Controls(), self._new_hints()
        self._map_is_up = False
        self._unsaved_for = 0.0
        self._earlier_recording: Replay | None = None

    @property
    def run(self) -> Run:
        return self.session.run

    @property
    def recording(self) -> Replay:
        """The latest run that began at the start and was played. Neither a reload nor a restart discards it."""
        replay = self.run.replay() if self._is_recordable else self._earlier_recording or self.run.replay()
        name = name_of(self.source.path) if self.source else ""
        return replay._replace(shipped_name=name if name in CAMPAIGN else "")

    def brief(self, title: str, story: str) -> None:
        """The clock waits while the story is read."""
        self._briefing, self._awaits_first_move = Briefing(title, story), True

    def go_back(self, to_the_start: bool) -> None:
        """Retry or restart. A run that is back at the start plays the level as its file is now."""
        self._keep_run()
        self.session.go_back(to_the_start)
        if self.source and not self.run.state.tick and self.run.stage.level is not self.source.level:
            self._take_up(Run(Stage(self.source.level), self.run.mode))
        self.save()
        self._controls.drop_pending()
        self._map_is_up = self._is_waiting = False
        self._briefing, self._awaits_first_move = None, not (self.run.state.tick or self._controls.take().held)

    def resume(self, run: Run, seen: bytes) -> None:
        """Take up a saved run, and wait for the player."""
        self._take_up(run)
        self.session.painter.blueprint.unpack(seen)
        self._briefing, self._awaits_first_move, self._map_is_up = None, False, False
        self._is_waiting = run.state.status == Status.PLAYING

    def save(self) -> None:
        self._unsaved_for = 0
        if self.autosave:
            self.autosave.save(self.run, self.session.painter.blueprint)

    def press(self, control: str, action: Action | None, pixel: Pixel) -> None:
        # The click that brings the window back is not a teleport.
        was_waiting, self._is_waiting = self._is_waiting, False
        if action is None or (was_waiting and action == Action.TELEPORT):
            return
        self._controls.press(control, action)
        self._awaits_first_move &= action in (Action.PAUSE, Action.MAP, Action.LOOK, Action.UNDO_RESTART)
        if action == Action.MAP or (action == Action.PAUSE and self._map_is_up):
            self._map_is_up = not self._map_is_up
        elif action == Action.PAUSE:
            self.save()
            self.referee.pause(self)
        elif action == Action.TELEPORT and self._shell.settings.slow_aim != SlowAim.HELD:
            self._click(pixel)
        elif action in (Action.RESTART, Action.RETRY) and self.referee.allows_restart:
            to_the_start = action == Action.RESTART or self.run.state.won
            if to_the_start or self.run.mode != Mode.REWIND:
                self.go_back(to_the_start)
        elif action == Action.UNDO_RESTART and (key := self._run_to_undo_to):
            self.referee.resume(self, key)

    def release(self, control: str, pixel: Pixel) -> None:
        if self._controls.release(control) == Action.TELEPORT and self._shell.settings.slow_aim == SlowAim.HELD:
            self._click(pixel)

    def hold(self) -> None:
        self._is_waiting = self.run.state.status == Status.PLAYING and not self._awaits_first_move
        self.save()

    def leave(self) -> None:
        self.save()

    def update(self, seconds: float, under_a_menu: bool) -> None:
        self._follow_source(seconds)
        stopped = under_a_menu or self._map_is_up or self._is_waiting
        self.reveals = self.run.state.won and under_a_menu
        self.is_running, self.draws_its_own_cursor = not stopped, not (stopped or self.run.state.death)
        if stopped:
            self._controls.drop_pending()
            self.session.painter.effects.age(seconds)
            return
        if self._briefing and not self._awaits_first_move:
            self._briefing.age(seconds)
        self._hints.update(seconds, self.session.moment())
        self.session.speed = self._speed
        self._let_time_pass(0 if self._awaits_first_move else seconds)
        (x, y), (width, height) = self._shell.cursor, self._shell.window.viewport.size
        looking = self._controls.is_down(Action.LOOK)
        self.session.camera.look((2 * x / width - 1, 2 * y / height - 1) if looking else None, seconds)

    def draw_interface(self, ink: Ink, view: View, moment: Moment, under_a_menu: bool) -> None:
        shell, painter = self._shell, self.session.painter
        if under_a_menu:
            return
        if self._map_is_up:
            draw_map(ink, moment, painter.blueprint)
            return
        if self.ghost:
            self.ghost.draw(ink, view, moment)
        aiming = pygame.mouse.get_focused() and not self._is_waiting
        aim = aim_under(shell.cursor, view, moment) if aiming else None
        painter.draw_controls(ink, view, moment, aim, shell.key_for(Action.USE))
        if shell.settings.hints and not moment.state.death:
            self._hints.draw(ink, view.pixel(moment.thief.centre), shell.key_for)
        if self._briefing and not moment.state.death:
            self._briefing.draw(ink, view.pixel(moment.thief.centre))
        draw_notices(ink, self.run, self._is_rewinding, shell.key_for(Action.RETRY))
        if self._is_waiting:
            draw_waiting(ink)
        if key := self._run_to_undo_to:
            draw_undo(ink, shell.key_for(Action.UNDO_RESTART), shell.saves.runs[key].ticks)
        draw_errors(ink, self.source.errors if self.source else [])

    @property
    def _is_recordable(self) -> bool:
        return self.run.is_from_the_start and self.run.has_input

    @property
    def _run_to_undo_to(self) -> str | None:
        return self.autosave.previous_run() if self.autosave and self.run.state.tick < _UNDO_OFFERED_FOR else None

    @property
    def _is_rewinding(self) -> bool:
        return self._controls.is_down(Action.RETRY) and self.run.mode == Mode.REWIND

    @property
    def _speed(self) -> float:
        settings = self._shell.settings
        is_aiming = {
            SlowAim.OFF: False,
            SlowAim.HELD: self._controls.is_down(Action.TELEPORT),
            SlowAim.AIRBORNE: self.run.state.thief.stance == Stance.AIRBORNE,
        }
        return settings.game_speed * (_SLOW_MOTION[settings.slow_aim] if is_aiming[settings.slow_aim] else 1)

    def _keep_run(self) -> None:
        """Save and record the run before it is cut back or left."""
        self._earlier_recording = self.recording
        self.save()

    def _take_up(self, run: Run) -> None:
        if run.stage.level.fingerprint != self.run.stage.level.fingerprint:
            self.ghost = None
        self.session.change_run(run)
        self.session.cut()
        self._hints, self.level_text = self._new_hints(), run.stage.level.text

    def _click(self, pixel: Pixel) -> None:
        """A click means what was under it in the frame that the player was looking at."""
        if self._shell.on_screen:
            self._controls.click(aim_under(pixel, *self._shell.on_screen))

    def _let_time_pass(self, seconds: float) -> None:
        run = self.run
        was_playing, checkpoint = run.state.status == Status.PLAYING, run.checkpoint_tick
        if self._is_rewinding:
            self._controls.drop_pending()
            self.session.rewind(seconds)
        else:
            self.session.play(seconds, self._controls.take)
        if run.checkpoint_tick > checkpoint and run.mode == Mode.CHECKPOINTS:
            self._shell.audio.jingle(Jingle.CHECKPOINT)
        self._unsaved_for += seconds
        if was_playing and run.state.status != Status.PLAYING:
            self.referee.end(self)
        elif self._unsaved_for > _SAVE_EVERY:
            self.save()

    def _follow_source(self, seconds: float) -> None:
        """Show a change to the level's file. Only one that changes how the level plays interrupts the run."""
        if not self.source:
            return
        before = self.source.level
        if not self.source.reloaded(seconds):
            return
        level = self.source.level
        if level.fingerprint == self.run.stage.level.fingerprint:
            self.session.change_scenery(Stage(level))
        elif level.fingerprint != before.fingerprint:
            if self.run.state.won:
                self._shell.show(self)
            self._keep_run()
            self.ghost = None
            self.session.change_level(Stage(level))
            self.save()
        self._hints, self.level_text = self._new_hints(), self.run.stage.level.text

    def _new_hints(self) -> Hints:
        return Hints(self.run.stage.level, is_newcomer=bool(self.source) and not self._shell.saves.progress.records)
