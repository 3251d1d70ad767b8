from collections.abc import Sequence

import pygame

from bamf.app.hints import keycap
from bamf.app.pages.options import OptionsPage
from bamf.app.play import Play
from bamf.app.shell import Shell
from bamf.app.ui.dialog import Choice
from bamf.app.ui.page import Page
from bamf.app.ui.style import heading, veil, write, write_in
from bamf.app.ui.widgets import Button, Widget, column
from bamf.render import ink as colors
from bamf.render.ink import Ink
from bamf.render.lettering import Face
from bamf.saves.bindings import Action

_REMINDERS = {
    (Action.TELEPORT,): "Teleport to anywhere you can see. You keep your speed",
    (Action.LOOK,): "Look far, and pan with the cursor",
    (Action.LEFT, Action.RIGHT): "Run",
    (Action.JUMP,): "Jump. Push at a ledge to climb it",
    (Action.UP, Action.DOWN): "Climb and crouch. Crouch and jump to drop through",
    (Action.SNEAK,): "Sneak, without a sound",
    (Action.USE,): "Use. Hold it behind a guard to take him down",
    (Action.MAP,): "Map",
}
_SECOND_CHANCES = {
    (Action.RETRY,): "Go back to the last checkpoint, or rewind",
    (Action.RESTART, Action.UNDO_RESTART): "Start again, and undo that",
}


class PausePage(Page):
    def __init__(self, shell: Shell, play: Play, again: list[Choice], ways_out: list[Choice]) -> None:
        # An ironman run cannot be made any other kind.
        settings = Choice("Settings", lambda: shell.open(OptionsPage(shell, play.run, play.referee.allows_restart)))
        self._shell, self._level = shell, play.run.stage.level
        self._reminders = _REMINDERS | (_SECOND_CHANCES if again else {})
        self._choices = [Choice("Carry on", shell.back), *again, settings, *ways_out]

    def widgets(self) -> Sequence[Widget]:
        box = column(270, 340, 270, 54)
        return [Button(box(), label, act) for label, act in self._choices]

    def decorate(self, ink: Ink) -> None:
        veil(ink)
        heading(ink, self._level.title or "Paused")
        write_in(ink, self._level.intro, pygame.Rect(190, 112, 900, 130), 18, colors.PAPER, Face.STORY)
        for index, (actions, words) in enumerate(self._reminders.items()):
            y = 286 + 38 * index
            right = 660 * ink.unit
            for action in reversed(actions):
                cap = keycap(self._shell.key_for(action), ink.type_size(16))
                right = ink.surface.blit(cap, cap.get_rect(midright=(right, y * ink.unit))).left - 5 * ink.unit
            write(ink, words, (672, y), 16, colors.PAPER, "midleft", Face.PLAIN, within=580)
