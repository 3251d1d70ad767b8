"""The pause page comes up over a level that is being played."""

from collections.abc import Sequence

import pygame

from bamf.app.app import App
from bamf.app.menus.options import OptionsPage
from bamf.app.run_kind import RunKind
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.render.view import Pixel
from bamf.replay.timeline import Run
from bamf.saves.bindings import Action, wheel_zooms
from bamf.ui.dialog import MenuItem
from bamf.ui.hints import keycap
from bamf.ui.page import Page
from bamf.ui.style import PLATE, draw_heading, draw_paragraph, draw_scrim, draw_text
from bamf.ui.widgets import Button, Widget, column

_CONTROLS_BOX = pygame.Rect(470, 226, 740, 464)
_KEYS_WIDTH = 190
# The row with no action is the wheel's, and is left out if the wheel is bound to one.
_CONTROLS_HELP: dict[tuple[Action, ...], str] = {
    (Action.TELEPORT,): "Teleport to anywhere you can see. You keep your speed",
    (Action.LOOK,): "Look far, and pan with the cursor",
    (): "Zoom in and out",
    (Action.LEFT, Action.RIGHT): "Run",
    (Action.JUMP,): "Jump. Push at a ledge to climb it",
    (Action.UP, Action.DOWN): "Climb and crouch. Crouch and jump to drop through",
    (Action.SNEAK,): "Sneak, without a sound",
    (Action.USE,): "Use. Hold it behind a guard to take him down",
    (Action.CARRY,): "Pick up, or let go at your own speed",
    (Action.SLOW_AIM,): "Turn slow motion in mid-air on or off",
    (Action.MAP,): "Open the map",
    (Action.POINT,): "Point the way to the next objective",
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
        box = column(_CONTROLS_BOX.top, 340, 250, 54)
        return [Button(box(), label, callback) for label, callback in self._choices]

    def draw_background(self, ui: UiCanvas) -> None:
        draw_scrim(ui)
        draw_heading(ui, self._level.title or "Paused")
        draw_paragraph(ui, self._level.intro, pygame.Rect(120, 106, 1040, 108), 18, colors.PAPER, Typeface.STORY)
        self._draw_controls(ui)

    def _draw_controls(self, ui: UiCanvas) -> None:
        """Draw the list of controls, whose rows share its panel evenly."""
        ui.panel(ui.box(*_CONTROLS_BOX), 0.6, PLATE)
        box = _CONTROLS_BOX.inflate(-24, -20)
        zooms = wheel_zooms(self._app.settings.bindings)
        rows = [(actions, text) for actions, text in self._controls_help.items() if actions or zooms]
        pitch, divide = box.h / len(rows), box.left + _KEYS_WIDTH
        for index, (actions, text) in enumerate(rows):
            y = box.top + pitch * (index + 0.5)
            names = [self._app.key_for(action) for action in actions] or ["Wheel"]
            _draw_keys(ui, names, (divide * ui.unit, y * ui.unit))
            draw_text(ui, text, (divide + 8, y), 15, colors.PAPER, "midleft", Typeface.PLAIN, box.right - divide - 8)


def _draw_keys(ui: UiCanvas, names: list[str], midright: Pixel) -> None:
    """Draw a row of keys, smaller if their names are too long for the column."""
    gap, (right, y) = 5 * ui.unit, midright
    pixels = ui.font_size(15)
    width = sum(keycap(name, pixels).width + gap for name in names)
    pixels = max(int(pixels * min(_KEYS_WIDTH * ui.unit / width, 1)), 1)
    for name in reversed(names):
        cap = keycap(name, pixels)
        right = ui.layer.picture(cap, cap.get_rect(midright=(right, y))).left - gap
