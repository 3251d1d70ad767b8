"""A playtest tries out a level from the editor. Nothing is saved, and there is no menu between the two."""

import pygame

from bamf.app.app import App, LoopState
from bamf.app.run_kind import RunKind
from bamf.app.scenes.play import PlayCallbacks, PlayScene
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.hud import clock_time
from bamf.render.view import Pixel, View
from bamf.replay.timeline import Run
from bamf.saves.bindings import Action, action_of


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


def playtest(app: App, run: Run, p_scancode: int) -> None:
    """Play a run until the player goes back. `p_scancode` is where the keyboard's layout has the letter P."""
    scene = _PlaytestScene(app, run, RunKind.STANDALONE, PlayCallbacks(on_pause=app.quit))
    control = f"key {p_scancode}"
    if action_of(app.settings.bindings, control) in (None, Action.PAUSE):
        scene.back_control = control
    app.show(scene)
    app.run()
    app.scene = None
    pygame.mouse.set_visible(True)
    if app.state is LoopState.WINDOW_CLOSED:
        pygame.event.post(pygame.Event(pygame.QUIT))  # The editor may have to ask about unsaved work.
