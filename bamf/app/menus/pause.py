from collections.abc import Sequence

import pygame

from bamf.app.app import App
from bamf.app.menus.options import OptionsPage
from bamf.app.scenes.play import PlayScene
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Face
from bamf.saves.bindings import Action
from bamf.ui.dialog import MenuItem
from bamf.ui.hints import keycap
from bamf.ui.page import Page
from bamf.ui.style import draw_heading, draw_paragraph, draw_scrim, draw_text
from bamf.ui.widgets import Button, Widget, column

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
    def __init__(self, app: App, play: PlayScene, again: list[MenuItem], ways_out: list[MenuItem]) -> None:
        # An ironman run cannot be made any other kind.
        settings = MenuItem("Settings", lambda: app.open(OptionsPage(app, play.run, play.callbacks.allows_restart)))
        self._app, self._level = app, play.run.runtime.level
        self._reminders = _REMINDERS | (_SECOND_CHANCES if again else {})
        self._choices = [MenuItem("Carry on", app.back), *again, settings, *ways_out]

    def widgets(self) -> Sequence[Widget]:
        box = column(270, 340, 270, 54)
        return [Button(box(), label, callback) for label, callback in self._choices]

    def draw_background(self, ui: UiCanvas) -> None:
        draw_scrim(ui)
        draw_heading(ui, self._level.title or "Paused")
        draw_paragraph(ui, self._level.intro, pygame.Rect(190, 112, 900, 130), 18, colors.PAPER, Face.STORY)
        for index, (actions, text) in enumerate(self._reminders.items()):
            y = 286 + 38 * index
            right = 660 * ui.unit
            for action in reversed(actions):
                cap = keycap(self._app.key_for(action), ui.font_size(16))
                right = ui.surface.blit(cap, cap.get_rect(midright=(right, y * ui.unit))).left - 5 * ui.unit
            draw_text(ui, text, (672, y), 16, colors.PAPER, "midleft", Face.PLAIN, within=580)
