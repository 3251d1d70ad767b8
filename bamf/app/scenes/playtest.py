"""A level tried out from the editor: nothing is saved, and there is no menu between the two."""

import pygame

from bamf.app.app import App
from bamf.app.scenes.play import PlayCallbacks, PlayScene
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.hud import clock_time
from bamf.render.view import Pixel, View
from bamf.replay.timeline import Run
from bamf.saves.bindings import Action, action_of


class _PlaytestScene(PlayScene):
    back_control: str | None = None  # the P key, unless the player has an action on it

    def press(self, control: str, action: Action | None, pixel: Pixel) -> None:
        super().press(control, action or (Action.PAUSE if control == self.back_control else None), pixel)

    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, under_a_menu: bool) -> None:
        super().draw_interface(ui, view, frame, under_a_menu)
        keys = "P or Esc" if self.back_control else "Esc"
        ui.label(f"{keys}: back to the editor", (ui.width / 2, 14 * ui.unit), anchor="midtop")
        if frame.state.won:
            ui.label(f"Won in {clock_time(frame.state.tick)}", (ui.width / 2, 64 * ui.unit), colors.SAFE, size=24)


def playtest(app: App, run: Run, p_scancode: int) -> None:
    """Return when the player goes back. `p_scancode` is where the keyboard's layout has the letter P."""
    trial = _PlaytestScene(app, run, None, PlayCallbacks(pause=lambda _: app.quit()))
    if action_of(app.settings.bindings, control := f"key {p_scancode}") in (None, Action.PAUSE):
        trial.back_control = control
    app.show(trial)
    app.loop()
    app.scene = None
    pygame.mouse.set_visible(True)
    if app.was_closed:
        pygame.event.post(pygame.Event(pygame.QUIT))  # The editor has its own say in that.
