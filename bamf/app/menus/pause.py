"""The pause page comes up over a level that is being played."""

from collections.abc import Sequence

import pygame

from bamf.app.app import App
from bamf.app.menus.options import OptionsPage
from bamf.app.run_kind import RunKind
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.replay.timeline import Run
from bamf.saves.bindings import Action
from bamf.ui.dialog import MenuItem
from bamf.ui.hints import keycap
from bamf.ui.page import Page
from bamf.ui.style import draw_heading, draw_paragraph, draw_scrim, draw_text
from bamf.ui.widgets import Button, Widget, column

_CONTROLS_HELP = {
    (Action.TELEPORT,): "Teleport to anywhere you can see. You keep your speed",
    (Action.LOOK,): "Look far, and pan with the cursor. The wheel zooms",
    (Action.LEFT, Action.RIGHT): "Run",
    (Action.JUMP,): "Jump. Push at a ledge to climb it",
    (Action.UP, Action.DOWN): "Climb and crouch. Crouch and jump to drop through",
    (Action.SNEAK,): "Sneak, without a sound",
    (Action.USE,): "Use. Hold it behind a guard to take him down",
    (Action.CARRY,): "Pick up, or let go at your own speed",
    (Action.MAP,): "Map",
}
_RETRY_HELP = {
    (Action.RETRY,): "Go back to the last checkpoint, or rewind",
    (Action.RESTART, Action.UNDO_RESTART): "Start again, and undo that",
}


class PausePage(Page):
    """The pause page shows the level's story and a list of the controls beside its buttons."""

    def __init__(self, app: App, run: Run, kind: RunKind, restarts: list[MenuItem], exits: list[MenuItem]) -> None:
        self._app = app
        self._level = run.runtime.level
        self._controls_help = _CONTROLS_HELP | ({} if kind.is_ironman else _RETRY_HELP)
        # The mode of an ironman run cannot be changed.
        settings = MenuItem("Settings", lambda: app.push_page(OptionsPage(app, run, offers_mode=not kind.is_ironman)))
        self._choices = [MenuItem("Carry on", app.pop_page), *restarts, settings, *exits]

    def widgets(self) -> Sequence[Widget]:
        box = column(270, 340, 270, 54)
        return [Button(box(), label, callback) for label, callback in self._choices]

    def draw_background(self, ui: UiCanvas) -> None:
        draw_scrim(ui)
        draw_heading(ui, self._level.title or "Paused")
        draw_paragraph(ui, self._level.intro, pygame.Rect(190, 112, 900, 130), 18, colors.PAPER, Typeface.STORY)
        for index, (actions, text) in enumerate(self._controls_help.items()):
            y = 286 + 38 * index
            right = 660 * ui.unit
            for action in reversed(actions):
                cap = keycap(self._app.key_for(action), ui.font_size(16))
                right = ui.layer.picture(cap, cap.get_rect(midright=(right, y * ui.unit))).left - 5 * ui.unit
            draw_text(ui, text, (672, y), 16, colors.PAPER, "midleft", Typeface.PLAIN, within=580)
