"""A level tried out from the editor: nothing is saved, and there is no menu between the two."""

import pygame

from bamf.app.play import Play, Referee
from bamf.app.shell import Shell
from bamf.render import ink as colors
from bamf.render.hud import clock_time
from bamf.render.ink import Ink
from bamf.render.moment import Moment
from bamf.render.view import Pixel, View
from bamf.saves.bindings import Action, action_of
from bamf.sim.run import Run


class _Trial(Play):
    back_control: str | None = None  # the P key, unless the player has an action on it

    def press(self, control: str, action: Action | None, pixel: Pixel) -> None:
        super().press(control, action or (Action.PAUSE if control == self.back_control else None), pixel)

    def draw_interface(self, ink: Ink, view: View, moment: Moment, under_a_menu: bool) -> None:
        super().draw_interface(ink, view, moment, under_a_menu)
        keys = "P or Esc" if self.back_control else "Esc"
        ink.label(f"{keys}: back to the editor", (ink.width / 2, 14 * ink.unit), anchor="midtop")
        if moment.state.won:
            ink.label(f"Won in {clock_time(moment.state.tick)}", (ink.width / 2, 64 * ink.unit), colors.SAFE, size=24)


def try_out(shell: Shell, run: Run, level_text: str, p_scancode: int) -> None:
    """Return when the player goes back. `p_scancode` is where the keyboard's layout has the letter P."""
    trial = _Trial(shell, run, None, Referee(pause=lambda _: shell.quit()))
    trial.level_text = level_text
    if action_of(shell.settings.bindings, control := f"key {p_scancode}") in (None, Action.PAUSE):
        trial.back_control = control
    shell.show(trial)
    shell.loop()
    shell.scene = None
    pygame.mouse.set_visible(True)
    if shell.was_closed:
        pygame.event.post(pygame.Event(pygame.QUIT))  # The editor has its own say in that.
