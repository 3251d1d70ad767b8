"""A level being played: the player's input goes in, and what he needs to know is drawn on top."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from bamf.app.app import App
from bamf.app.autosave import Autosave
from bamf.app.hot_reload import WatchedLevel
from bamf.app.scenes.ghost import Ghost
from bamf.app.scenes.scene import AppScene
from bamf.app.session import Session
from bamf.audio import UiSound
from bamf.input.buffer import InputBuffer
from bamf.input.pointer import aim_under
from bamf.level.files import CAMPAIGN, level_id
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.map_view import draw_map
from bamf.render.view import Pixel, View
from bamf.replay.format import Replay
from bamf.replay.timeline import RetryMode, Run
from bamf.saves.bindings import Action
from bamf.saves.settings import SlowAim
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Stance, Status
from bamf.ui.hints import Hints
from bamf.ui.notices import Briefing, draw_errors, draw_notices, draw_suspended, draw_undo

_SLOW_MOTION = {SlowAim.HELD: 0.2, SlowAim.AIRBORNE: 0.45}
_SAVE_EVERY = 10  # seconds
# Later than this the key would do more harm than good, and the pause menu lists the earlier runs.
_UNDO_OFFERED_FOR = tuning.ticks(10)


class PlayCallbacks(NamedTuple):
    """What the game does about a play's turning points."""

    pause: Callable[["PlayScene"], None]
    end: Callable[["PlayScene"], None] = lambda _: None  # on a win or a death
    resume: Callable[["PlayScene", str], object] = lambda *_: None  # takes up the saved run with that id
    allows_restart: bool = True


class PlayScene(AppScene):
    def __init__(
        self,
        app: App,
        run: Run,
        source: WatchedLevel | None,
        callbacks: PlayCallbacks,
        autosave: Autosave | None = None,
    ) -> None:
        """It follows changes to its `source`."""
        self._app, self.source, self.callbacks, self.autosave = app, source, callbacks, autosave
        self.session = Session(run, app.audio.hear)
        self.ghost: Ghost | None = None
        self._briefing: Briefing | None = None
        self._is_waiting = self._awaits_first_move = False
        self._input, self._hints = InputBuffer(), self._new_hints()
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
        name = level_id(self.source.path) if self.source else ""
        return replay._replace(shipped_name=name if name in CAMPAIGN else "")

    def brief(self, title: str, story: str) -> None:
        """The clock waits while the story is read."""
        self._briefing, self._awaits_first_move = Briefing(title, story), True

    def go_back(self, to_the_start: bool) -> None:
        """Retry or restart. A run that is back at the start plays the level as its file is now."""
        self._keep_run()
        self.session.go_back(to_the_start)
        if self.source and not self.run.state.tick and self.run.runtime.level is not self.source.level:
            self._take_up(Run(LevelRuntime(self.source.level), self.run.mode))
        self.save()
        self._input.drop_pending()
        self._map_is_up = self._is_waiting = False
        self._briefing, self._awaits_first_move = None, not (self.run.state.tick or self._input.take().held)

    def resume(self, run: Run, seen: bytes) -> None:
        """Take up a saved run, and wait for the player."""
        self._take_up(run)
        self.session.explored.unpack(seen)
        self._briefing, self._awaits_first_move, self._map_is_up = None, False, False
        self._is_waiting = run.state.status == Status.PLAYING

    def save(self) -> None:
        self._unsaved_for = 0
        if self.autosave:
            self.autosave.save(self.run, self.session.explored)

    def press(self, control: str, action: Action | None, pixel: Pixel) -> None:
        # The click that brings the window back is not a teleport.
        was_waiting, self._is_waiting = self._is_waiting, False
        if action is None or (was_waiting and action == Action.TELEPORT):
            return
        self._input.press(control, action)
        self._awaits_first_move &= action in (Action.PAUSE, Action.MAP, Action.LOOK, Action.UNDO_RESTART)
        if action == Action.MAP or (action == Action.PAUSE and self._map_is_up):
            self._map_is_up = not self._map_is_up
        elif action == Action.PAUSE:
            self.save()
            self.callbacks.pause(self)
        elif action == Action.TELEPORT and self._app.settings.slow_aim != SlowAim.HELD:
            self._click(pixel)
        elif action in (Action.RESTART, Action.RETRY) and self.callbacks.allows_restart:
            to_the_start = action == Action.RESTART or self.run.state.won
            if to_the_start or self.run.mode != RetryMode.REWIND:
                self.go_back(to_the_start)
        elif action == Action.UNDO_RESTART and (key := self._run_to_undo_to):
            self.callbacks.resume(self, key)

    def release(self, control: str, pixel: Pixel) -> None:
        if self._input.release(control) == Action.TELEPORT and self._app.settings.slow_aim == SlowAim.HELD:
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
            self._input.drop_pending()
            self.session.painter.effects.update(seconds)
            return
        if self._briefing and not self._awaits_first_move:
            self._briefing.update(seconds)
        self._hints.update(seconds, self.session.frame())
        self.session.speed = self._speed
        self._let_time_pass(0 if self._awaits_first_move else seconds)
        (x, y), (width, height) = self._app.cursor, self._app.window.viewport.size
        looking = self._input.is_down(Action.LOOK)
        self.session.camera.look((2 * x / width - 1, 2 * y / height - 1) if looking else None, seconds)

    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, under_a_menu: bool) -> None:
        app, painter = self._app, self.session.painter
        if under_a_menu:
            return
        if self._map_is_up:
            draw_map(ui, frame, self.session.explored)
            return
        if self.ghost:
            self.ghost.draw(ui, view, frame)
        aiming = pygame.mouse.get_focused() and not self._is_waiting
        aim = aim_under(app.cursor, view, frame) if aiming else None
        painter.draw_player_ui(ui, view, frame, aim, app.key_for(Action.USE))
        if app.settings.hints and not frame.state.death:
            self._hints.draw(ui, view.pixel(frame.thief.centre), app.key_for)
        if self._briefing and not frame.state.death:
            self._briefing.draw(ui, view.pixel(frame.thief.centre))
        draw_notices(ui, self.run, self._is_rewinding, app.key_for(Action.RETRY))
        if self._is_waiting:
            draw_suspended(ui)
        if key := self._run_to_undo_to:
            draw_undo(ui, app.key_for(Action.UNDO_RESTART), app.saves.runs[key].ticks)
        draw_errors(ui, self.source.errors if self.source else [])

    @property
    def _is_recordable(self) -> bool:
        return self.run.is_from_the_start and self.run.has_input

    @property
    def _run_to_undo_to(self) -> str | None:
        return self.autosave.previous_run() if self.autosave and self.run.state.tick < _UNDO_OFFERED_FOR else None

    @property
    def _is_rewinding(self) -> bool:
        return self._input.is_down(Action.RETRY) and self.run.mode == RetryMode.REWIND

    @property
    def _speed(self) -> float:
        settings = self._app.settings
        is_aiming = {
            SlowAim.OFF: False,
            SlowAim.HELD: self._input.is_down(Action.TELEPORT),
            SlowAim.AIRBORNE: self.run.state.thief.stance == Stance.AIRBORNE,
        }
        return settings.game_speed * (_SLOW_MOTION[settings.slow_aim] if is_aiming[settings.slow_aim] else 1)

    def _keep_run(self) -> None:
        """Save and record the run before it is cut back or left."""
        self._earlier_recording = self.recording
        self.save()

    def _take_up(self, run: Run) -> None:
        if run.runtime.level.fingerprint != self.run.runtime.level.fingerprint:
            self.ghost = None
        self.session.change_run(run)
        self.session.cut()
        self._hints = self._new_hints()

    def _click(self, pixel: Pixel) -> None:
        """A click means what was under it in the frame that the player was looking at."""
        if self._app.on_screen:
            self._input.click(aim_under(pixel, *self._app.on_screen))

    def _let_time_pass(self, seconds: float) -> None:
        run = self.run
        was_playing, checkpoint = run.state.status == Status.PLAYING, run.checkpoint_tick
        if self._is_rewinding:
            self._input.drop_pending()
            self.session.rewind(seconds)
        else:
            self.session.play(seconds, self._input.take)
        if run.checkpoint_tick > checkpoint and run.mode == RetryMode.CHECKPOINTS:
            self._app.audio.play_ui(UiSound.CHECKPOINT)
        self._unsaved_for += seconds
        if was_playing and run.state.status != Status.PLAYING:
            self.callbacks.end(self)
        elif self._unsaved_for > _SAVE_EVERY:
            self.save()

    def _follow_source(self, seconds: float) -> None:
        """Show a change to the level's file. Only one that changes how the level plays interrupts the run."""
        if not self.source:
            return
        before = self.source.level
        if not self.source.reload_if_changed(seconds):
            return
        level = self.source.level
        if level.fingerprint == self.run.runtime.level.fingerprint:
            self.session.change_scenery(LevelRuntime(level))
        elif level.fingerprint != before.fingerprint:
            if self.run.state.won:
                self._app.show(self)
            self._keep_run()
            self.ghost = None
            self.session.change_level(LevelRuntime(level))
            self.save()
        self._hints = self._new_hints()

    def _new_hints(self) -> Hints:
        return Hints(self.run.runtime.level, is_newcomer=bool(self.source) and not self._app.saves.progress.records)
