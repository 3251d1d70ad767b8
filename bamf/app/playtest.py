"""A playtest tries out a level from the editor. No record is kept, and there is no menu between the two."""

import pygame

from bamf.app.app import App, LoopState
from bamf.app.menus.replay_controls import ReplayControlsPage
from bamf.app.run_kind import RunKind
from bamf.app.scene import AppScene
from bamf.app.scenes.play import PlayCallbacks, PlayScene
from bamf.app.scenes.replay import ReplayScene
from bamf.level import Level
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.hud import clock_time
from bamf.render.view import Pixel, View
from bamf.replay.format import Replay
from bamf.replay.timeline import Run
from bamf.saves.bindings import Action, action_of
from bamf.ui.page import Page


class _PlaytestScene(PlayScene):
    """This play scene goes back to the editor where another would pause."""

    back_control: str | None = None  # the P key, unless the player has an action on it

    def press(self, control: str, action: Action | None, pixel: Pixel) -> None:
        super().press(control, action or (Action.PAUSE if control == self.back_control else None), pixel)

    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, is_menu_open: bool) -> None:
        super().draw_interface(ui, view, frame, is_menu_open)
        keys = "P or Esc" if self.back_control else "Esc"
        ui.label(f"{keys}: back to the editor", (ui.width / 2, 14 * ui.unit), anchor="midtop")
        if frame.state.won:
            ui.label(f"Won in {clock_time(frame.state.tick)}", (ui.width / 2, 64 * ui.unit), colors.SAFE, size=24)
            if self.run.is_from_the_start:
                ui.label("Going back makes this the level's proof", (ui.width / 2, 100 * ui.unit))


def playtest(app: App, run: Run, p_scancode: int) -> Replay | None:
    """Play a run until the player goes back, and return the last win from the level's start, if there was one.

    `p_scancode` is where the keyboard's layout has the letter P.
    """
    win = None

    def keep_win() -> None:
        nonlocal win
        if run.state.won and run.is_from_the_start:
            win = run.replay()

    scene = _PlaytestScene(app, run, RunKind.STANDALONE, PlayCallbacks(on_pause=app.quit, on_end=keep_win))
    control = f"key {p_scancode}"
    if action_of(app.settings.bindings, control) in (None, Action.PAUSE):
        scene.back_control = control
    _run_and_return(app, scene)
    return win


def watch_and_return(app: App, level: Level, replay: Replay) -> None:
    """Show a replay until it ends or the player goes back."""
    scene = ReplayScene(app, level, replay, on_done=app.quit)
    _run_and_return(app, scene, ReplayControlsPage(scene))


def _run_and_return(app: App, scene: AppScene, *pages: Page) -> None:
    app.show(scene, *pages)
    app.run()
    app.scene, app.pages = None, []
    pygame.mouse.set_visible(True)
    if app.state is LoopState.WINDOW_CLOSED:
        pygame.event.post(pygame.Event(pygame.QUIT))  # The editor may have to ask about unsaved work.
