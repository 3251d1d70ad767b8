"""The play scene feeds the player's input to a run, and draws what the player needs to know on top."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import pygame

from bamf.app.app import App
from bamf.app.autosave import Autosave
from bamf.app.hot_reload import WatchedLevel
from bamf.app.run_kind import RunKind
from bamf.app.scene import AppScene
from bamf.app.scenes.ghost import Ghost
from bamf.app.session import Session
from bamf.app.window.loading import warm_up_for
from bamf.audio import UiSound
from bamf.input.buffer import InputBuffer
from bamf.input.pointer import aim_under
from bamf.level.files import campaign_names, level_id
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.framing import TilePoint
from bamf.render.view import Pixel, View
from bamf.replay.format import Replay
from bamf.replay.timeline import RetryMode, Run
from bamf.saves.bindings import Action
from bamf.saves.settings import SlowAim
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Stance, Status
from bamf.ui.hints import Hints
from bamf.ui.notices import Briefing, draw_errors, draw_notices, draw_slow_aim, draw_suspended, draw_undo
from bamf.ui.rule_hints import RULE_HINTS, SLOW_AIM

_SLOW_MOTION = {SlowAim.HELD: 0.2, SlowAim.AIRBORNE: 0.45}
# A held button is already slow only on request, and a stray key must not lose that choice.
_TOGGLED_SLOW_AIM = {SlowAim.OFF: SlowAim.AIRBORNE, SlowAim.AIRBORNE: SlowAim.OFF, SlowAim.HELD: SlowAim.HELD}
_AUTOSAVE_INTERVAL = 10  # seconds
_SLOW_AIM_NOTICE = 2.5  # seconds
# Later than this, the key that undoes a restart would do more harm than good. The pause menu lists earlier runs.
_UNDO_WINDOW = tuning.ticks(10)
# These actions do not count as a first move, and so do not start the clock.
_NOT_MOVES = Action.PAUSE, Action.MAP, Action.LOOK, Action.SLOW_AIM, Action.UNDO_RESTART


class PlayState(Enum):
    """The play state says whether the run's clock is waiting for the player. A menu or the map stops it in any state.

    READY --a move--> ACTIVE --the window loses focus--> SUSPENDED --any press--> ACTIVE

    A briefing or a restart leads to READY, and resuming a saved run leads to SUSPENDED.
    """

    READY = auto()  # The player can look around, and the first move starts the clock.
    ACTIVE = auto()
    SUSPENDED = auto()  # Everything is frozen, and the click that ends this is not a teleport.


class PlayCallbacks(NamedTuple):
    """A play scene calls these for whatever is not its own to decide."""

    on_pause: Callable[[], None]
    on_end: Callable[[], None] = lambda: None  # after a win or a death
    on_undo_restart: Callable[[str], object] = lambda _: None  # with the id of the saved run to go back to


class PlayScene(AppScene):
    """A play scene is a level being played. It hot-reloads its `source`, and saves through its `autosave`."""

    def __init__(
        self,
        app: App,
        run: Run,
        kind: RunKind,
        callbacks: PlayCallbacks,
        source: WatchedLevel | None = None,
        autosave: Autosave | None = None,
    ) -> None:
        self._app, self._kind, self._callbacks = app, kind, callbacks
        self._source, self._autosave = source, autosave
        self.session = Session(run, app.audio.hear)
        self.ghost: Ghost | None = None
        self._briefing: Briefing | None = None
        self._state = PlayState.ACTIVE
        self._input = InputBuffer()
        self._hints = self._new_hints()
        self._is_map_open = False
        self._unsaved_for = self._slow_aim_notice_left = 0.0
        self._earlier_recording: Replay | None = None

    @property
    def run(self) -> Run:
        return self.session.run

    @property
    def recording(self) -> Replay:
        """Return the latest run that began at the start and was played. No reload or restart discards it."""
        replay = self.run.replay() if self._is_recordable else self._earlier_recording or self.run.replay()
        name = level_id(self._source.path) if self._source else ""
        return replay._replace(shipped_name=name if name in campaign_names() else "")

    @property
    def hides_level(self) -> bool:
        return self._is_map_open

    def show_briefing(self, title: str, story: str) -> None:
        """Show a title and a story, and hold the clock until the first move so that they can be read."""
        self._briefing = Briefing(title, story)
        self._state = PlayState.READY

    def go_back(self, to_the_start: bool) -> None:
        """Retry or restart. A run that is back at the start plays the level as its file is now."""
        if to_the_start:
            self._earlier_recording = self.recording
        self.save()
        self.session.go_back(to_the_start)
        self._app.last_drawn = None  # What the cursor was on is no longer there.
        if self._source and not self.run.state.tick and self.run.runtime.level is not self._source.level:
            self._switch_run(Run(LevelRuntime(self._source.level), self.run.mode))
        self.save()
        self._input.drop_pending()
        self._is_map_open = False
        self._briefing = None
        is_under_way = self.run.state.tick or self._input.take().held
        self._state = PlayState.ACTIVE if is_under_way else PlayState.READY

    def resume(self, run: Run, seen: bytes, looks: str) -> None:
        """Switch to a saved run with its packed explored map, and wait for the player."""
        self._switch_run(run)
        self.session.explored.unpack(seen, looks)
        self._is_map_open = False
        self._briefing = None
        self._suspend()

    def save(self) -> None:
        self._unsaved_for = 0
        if self._autosave:
            self._autosave.save(self.run, self.session.explored)

    def press(self, control: str, action: Action | None, pixel: Pixel) -> None:
        if self._state is PlayState.SUSPENDED:
            self._state = PlayState.ACTIVE
            if action == Action.TELEPORT:
                return  # The click that brings the window back is not a teleport.
        wayfinder = self.session.painter.wayfinder
        if action is None or wayfinder.press(action, pixel, self.session.frame(), self._is_map_open):
            return
        self._input.press(control, action)
        if action not in _NOT_MOVES:
            self._state = PlayState.ACTIVE
        if action == Action.MAP or (action == Action.PAUSE and self._is_map_open):
            self._is_map_open = not self._is_map_open
            wayfinder.map_zoom.recentre()
        elif action == Action.PAUSE:
            self.save()
            self._callbacks.on_pause()
        elif action == Action.TELEPORT and self._app.settings.slow_aim != SlowAim.HELD:
            self._queue_teleport(pixel)
        elif action in (Action.RESTART, Action.RETRY) and not self._kind.is_ironman:
            to_the_start = action == Action.RESTART or self.run.state.won
            if to_the_start or self.run.mode != RetryMode.REWIND:
                self.go_back(to_the_start)
        elif action == Action.SLOW_AIM:
            self._app.change_settings(slow_aim=_TOGGLED_SLOW_AIM[self._app.settings.slow_aim])
            self._slow_aim_notice_left = _SLOW_AIM_NOTICE
        elif action == Action.UNDO_RESTART and (run_id := self._run_to_undo_to):
            self._callbacks.on_undo_restart(run_id)

    def release(self, control: str, pixel: Pixel) -> None:
        if self._is_map_open and control in self._app.settings.bindings[Action.TELEPORT]:
            self.session.painter.wayfinder.release(pixel, self.session.frame())
        if self._input.release(control) == Action.TELEPORT and self._app.settings.slow_aim == SlowAim.HELD:
            self._queue_teleport(pixel)

    def zoom(self, steps: int) -> None:
        if self._is_map_open:
            self.session.painter.wayfinder.map_zoom.zoom(steps, self._app.cursor_pixel)
        elif self.is_running:
            self.session.camera.cursor = self._cursor_place
            self.session.camera.zoom(steps)

    def on_focus_lost(self) -> None:
        if self._state is not PlayState.READY:
            self._suspend()
        self.save()

    def leave(self) -> None:
        self.save()

    def update(self, seconds: float, is_menu_open: bool) -> None:
        self._hot_reload(seconds)
        self._slow_aim_notice_left -= seconds
        is_stopped = is_menu_open or self._is_map_open or self._state is PlayState.SUSPENDED
        self.reveals_all = self.run.state.won and is_menu_open
        self.is_running = not is_stopped
        self.draws_cursor = not (is_stopped or self.run.state.death)
        if is_stopped:
            self._input.drop_pending()
            self.session.painter.wayfinder.map_zoom.drag_to(self._app.cursor_pixel)
            self.session.painter.effects.update(seconds)
            return
        if self._briefing and self._state is PlayState.ACTIVE:
            self._briefing.update(seconds)
        if self._app.settings.slow_aim != SlowAim.OFF:
            self._hints.mark_told(SLOW_AIM)
        if self._shows_hints:  # Otherwise a rule would count as told.
            self._hints.update(seconds, self.session.frame())
        self.session.speed = self._speed
        self._aim_camera(seconds)
        self._advance(0 if self._state is PlayState.READY else seconds)

    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, is_menu_open: bool) -> None:
        app, painter = self._app, self.session.painter
        if is_menu_open:
            return
        if self._is_map_open:
            painter.wayfinder.draw_map(ui, frame, app.key_for)
            return
        if self.ghost:
            self.ghost.draw(ui, view, frame)
        aiming = pygame.mouse.get_focused() and self._state is not PlayState.SUSPENDED
        aim = aim_under(app.cursor_pixel, *app.last_drawn) if aiming and app.last_drawn else None
        painter.draw_player_ui(ui, view, frame, aim, app.key_for(Action.USE), app.key_for(Action.CARRY))
        if self._shows_hints:
            with ui.giving_way("hint"):
                self._hints.draw(ui, view, frame, app.key_for)
        if self._briefing and not frame.state.death:
            self._briefing.draw(ui)
        draw_notices(ui, self.run, self._is_rewinding, app.key_for(Action.RETRY))
        if self._state is PlayState.SUSPENDED:
            draw_suspended(ui)
        if run_id := self._run_to_undo_to:
            draw_undo(ui, app.key_for(Action.UNDO_RESTART), app.saves.runs[run_id].ticks)
        if self._slow_aim_notice_left > 0:
            draw_slow_aim(ui, app.settings.slow_aim)
        draw_errors(ui, self._source.errors if self._source else [])
        painter.wayfinder.draw_pointer(ui, view, frame)

    @property
    def _cursor_place(self) -> TilePoint | None:
        """Return the place that the player is aiming at, in tiles."""
        app = self._app
        is_aiming = self.draws_cursor and app.cursor.is_aimed
        return app.cursor.place_in(app.last_drawn[0]) if is_aiming and app.last_drawn else None

    @property
    def _shows_hints(self) -> bool:
        return self._app.settings.hints and not self.run.state.death

    @property
    def _is_recordable(self) -> bool:
        return self.run.is_from_the_start and self.run.has_input

    @property
    def _run_to_undo_to(self) -> str | None:
        """Return the id of the saved run that undoing a restart goes back to, while that is on offer."""
        return self._autosave.previous_run() if self._autosave and self.run.state.tick < _UNDO_WINDOW else None

    @property
    def _is_rewinding(self) -> bool:
        return self._input.is_down(Action.RETRY) and self.run.mode == RetryMode.REWIND

    @property
    def _speed(self) -> float:
        """Return how fast time passes, from the game speed and any slow motion for aiming."""
        settings = self._app.settings
        is_aiming = {
            SlowAim.OFF: False,
            SlowAim.HELD: self._input.is_down(Action.TELEPORT),
            SlowAim.AIRBORNE: self.run.state.thief.stance == Stance.AIRBORNE,
        }
        return settings.game_speed * (_SLOW_MOTION[settings.slow_aim] if is_aiming[settings.slow_aim] else 1)

    def _suspend(self) -> None:
        """Wait for a press, unless the run is over and so has no clock to stop."""
        self._state = PlayState.SUSPENDED if self.run.state.status == Status.PLAYING else PlayState.ACTIVE

    def _switch_run(self, run: Run) -> None:
        if run.runtime.level.fingerprint != self.run.runtime.level.fingerprint:
            self.ghost = None
        self.session.change_run(run)
        self.session.cut()
        self._app.last_drawn = None
        self._hints = self._new_hints()

    def _aim_camera(self, seconds: float) -> None:
        """Tell the camera where the cursor is, and whether the player is looking far."""
        camera, settings = self.session.camera, self._app.settings
        camera.is_steady = settings.reduced_motion or settings.pen_input
        camera.cursor = self._cursor_place
        if self._input.is_down(Action.LOOK):
            self.session.look(self._app.cursor.position, seconds)
        else:
            camera.stop_looking()

    def _queue_teleport(self, pixel: Pixel) -> None:
        """Queue a teleport to what was under a pixel in the frame that the player was looking at."""
        if self._app.last_drawn:
            self._input.click(aim_under(pixel, *self._app.last_drawn))

    def _advance(self, seconds: float) -> None:
        """Play or rewind for `seconds`, and then respond to a checkpoint, the run's end or a due autosave."""
        run = self.run
        was_playing = run.state.status == Status.PLAYING
        checkpoint = run.checkpoint_tick
        if self._is_rewinding:
            self._input.drop_pending()
            self.session.rewind(seconds)
        else:
            self.session.play(seconds, self._input.take)
        if run.checkpoint_tick > checkpoint and run.mode == RetryMode.CHECKPOINTS:
            self._app.audio.play_ui(UiSound.CHECKPOINT)
        self._unsaved_for += seconds
        if was_playing and run.state.status != Status.PLAYING:
            self._callbacks.on_end()
        elif self._unsaved_for > _AUTOSAVE_INTERVAL:
            self.save()

    def _hot_reload(self, seconds: float) -> None:
        """Show a change to the level's file. Only one that changes how the level plays interrupts the run."""
        if not self._source:
            return
        before = self._source.level
        if not self._source.reload_if_changed(seconds):
            return
        level = self._source.level
        if not warm_up_for(self._app.window, level):
            return
        if level.fingerprint == self.run.runtime.level.fingerprint:
            self.session.change_scenery(LevelRuntime(level))
        elif level.fingerprint != before.fingerprint:
            if self.run.state.won:
                self._app.show(self)  # This closes the results page.
            self._earlier_recording = self.recording
            self.save()
            self.ghost = None
            self.session.change_level(LevelRuntime(level))
            self.save()
        self._hints = self._new_hints()

    def _new_hints(self) -> Hints:
        level, saves = self.run.runtime.level, self._app.saves
        if not self._source:
            return Hints(level)
        return Hints(
            level,
            is_newcomer=not saves.progress.records,
            untold=RULE_HINTS.keys() - saves.progress.rules_told,
            on_told=lambda rule: saves.change_progress(lambda progress: progress.with_rule_told(rule)),
        )
