"""A level being played: the player's input goes in, and what he needs to know is drawn on top."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from bamf.app.controls import Controls, aim_under
from bamf.app.ghost import Ghost
from bamf.app.hints import Hints
from bamf.app.notices import Briefing, draw_errors, draw_notices, draw_waiting
from bamf.app.scene import Scene
from bamf.app.session import Session
from bamf.app.shell import Shell
from bamf.app.watched import WatchedLevel
from bamf.audio import Jingle
from bamf.render.ink import Ink
from bamf.render.map_view import draw_map
from bamf.render.moment import Moment
from bamf.render.view import Pixel, View
from bamf.saves.bindings import Action
from bamf.saves.settings import SlowAim
from bamf.sim.replay import Replay
from bamf.sim.run import Mode, Run
from bamf.sim.stage import Stage
from bamf.sim.state import Stance, Status

_SLOW_MOTION = {SlowAim.HELD: 0.2, SlowAim.AIRBORNE: 0.45}
_SAVE_EVERY = 10  # seconds


class Referee(NamedTuple):
    """What the game does about a play's turning points."""

    pause: Callable[["Play"], None]
    end: Callable[["Play"], None] = lambda _: None  # on a win or a death
    save: Callable[["Play"], None] = lambda _: None
    allows_restart: bool = True


class Play(Scene):
    def __init__(self, shell: Shell, run: Run, source: WatchedLevel | None, referee: Referee) -> None:
        """It follows changes to its `source`."""
        self._shell, self.source, self.referee = shell, source, referee
        self.session = Session(run, shell.audio.hear)
        self.level_text = source.text if source else ""
        self.ghost: Ghost | None = None
        self._briefing: Briefing | None = None
        self._is_waiting = self._awaits_first_move = False
        self._controls, self._hints = Controls(), self._new_hints()
        self._map_is_up = self._was_played = False
        self._unsaved_for = 0.0
        self._earlier_recording: Replay | None = None

    @property
    def run(self) -> Run:
        return self.session.run

    @property
    def recording(self) -> Replay:
        """The latest run that began at the start and was played. Neither a reload nor playing again discards it."""
        return self.run.replay() if self._is_recordable else self._earlier_recording or self.run.replay()

    def brief(self, title: str, story: str) -> None:
        """The clock waits while the story is read."""
        self._briefing, self._awaits_first_move = Briefing(title, story), True

    def go_back(self, to_the_start: bool) -> None:
        if self.run.state.won:
            self._earlier_recording = self.recording
        self.session.go_back(to_the_start)
        self._controls.drop_pending()
        self._map_is_up = self._is_waiting = False
        self._briefing, self._awaits_first_move = None, not (self.run.state.tick or self._controls.take().held)

    def press(self, control: str, action: Action | None, pixel: Pixel) -> None:
        # The click that brings the window back is not a teleport.
        was_waiting, self._is_waiting = self._is_waiting, False
        if action is None or (was_waiting and action == Action.TELEPORT):
            return
        self._controls.press(control, action)
        self._awaits_first_move &= action in (Action.PAUSE, Action.MAP, Action.LOOK)
        if action == Action.MAP or (action == Action.PAUSE and self._map_is_up):
            self._map_is_up = not self._map_is_up
        elif action == Action.PAUSE:
            self._save()
            self.referee.pause(self)
        elif action == Action.TELEPORT and self._shell.settings.slow_aim != SlowAim.HELD:
            self._click(pixel)
        elif action in (Action.RESTART, Action.RETRY) and self.referee.allows_restart:
            to_the_start = action == Action.RESTART or self.run.state.won
            if to_the_start or self.run.mode != Mode.REWIND:
                self.go_back(to_the_start)

    def release(self, control: str, pixel: Pixel) -> None:
        if self._controls.release(control) == Action.TELEPORT and self._shell.settings.slow_aim == SlowAim.HELD:
            self._click(pixel)

    def hold(self) -> None:
        self._is_waiting = self.run.state.status == Status.PLAYING and not self._awaits_first_move
        self._save()

    def leave(self) -> None:
        self._save()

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
        draw_errors(ink, self.source.errors if self.source else [])

    @property
    def _is_recordable(self) -> bool:
        return self.run.is_from_the_start and self.run.has_input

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

    def _save(self) -> None:
        self._unsaved_for = 0
        if self._was_played:
            self.referee.save(self)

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
        self._was_played |= run.has_input
        if was_playing and run.state.status != Status.PLAYING:
            self.referee.end(self)
        elif self._unsaved_for > _SAVE_EVERY:
            self._save()

    def _follow_source(self, seconds: float) -> None:
        if self.source and self.source.reloaded(seconds):
            if self.run.state.won:
                self._shell.show(self)
            self._earlier_recording, self.ghost, self.level_text = self.recording, None, self.source.text
            self.session.change_level(Stage(self.source.level))
            self._hints = self._new_hints()

    def _new_hints(self) -> Hints:
        return Hints(self.run.stage.level, is_newcomer=bool(self.source) and not self._shell.saves.progress.records)
