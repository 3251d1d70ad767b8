"""This is the tab of the options page on which keys and buttons are rebound."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from bamf.app.app import App
from bamf.audio import UiSound
from bamf.input.keys import PRESSES, control_of, name_of_control
from bamf.render.draw.canvas import UiCanvas
from bamf.saves.bindings import DEFAULT_BINDINGS, ESCAPE, SLOTS, Action, action_of, with_binding, without_binding
from bamf.ui.style import draw_text
from bamf.ui.widgets import Button, Widget, row

_NAMES = {action: action.capitalize() for action in Action} | {
    Action.UP: "Climb",
    Action.DOWN: "Crouch",
    Action.SLOW_AIM: "Slow motion",
    Action.POINT: "Point the way",
    Action.RETRY: "Retry, rewind",
    Action.RESTART: "Start again",
    Action.UNDO_RESTART: "Undo restart",
    Action.FULLSCREEN: "Full screen",
}
_ROWS = math.ceil(len(Action) / 2)
_HELP = "Choose a box, and press a key or a mouse button. Delete empties a box. Escape always pauses."


@dataclass
class _SlotButton(Button):
    """A slot button shows one of an action's bindings. Its `place` is the action and the slot's number."""

    place: tuple[Action, int] | None = None


class RebindingTab:
    """The tab shows every action's slots. Once a slot is chosen, the tab listens for the control to put in it."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._message = ""  # what the last change did
        self._listening: tuple[Action, int] | None = None

    @property
    def is_listening(self) -> bool:
        return self._listening is not None

    def widgets(self) -> Sequence[Widget]:
        slots = [self._slot(action, slot) for action in Action for slot in range(SLOTS)]
        return [*slots, Button(row(590, 1, 320)(), "Back to the usual keys", self._reset, help=self._message)]

    def draw_background(self, ui: UiCanvas) -> None:
        for action, name in _NAMES.items():
            box = _slot_box(action, 0)
            draw_text(ui, name, (box.left - 10, box.centery), 17, anchor="midright", within=170)

    def capture(self, event: pygame.Event) -> UiSound | None:
        """Bind the control that an event presses to the chosen slot, and return the sound to play."""
        control = control_of(event)
        if not (self._listening and control and event.type in PRESSES):
            return None
        action, slot = self._listening
        self._listening = None
        if control == ESCAPE and action != Action.PAUSE:
            return UiSound.BACK
        bindings = self._app.settings.bindings
        key = name_of_control(control)
        displaced = action_of(bindings, control)
        try:
            self._app.change_settings(bindings=with_binding(bindings, action, slot, control))
            if displaced and displaced != action:
                self._message = f"{key} was {_NAMES[displaced]}, which is now {self._app.key_for(displaced)}."
        except ValueError:
            assert displaced
            self._message = f"{key} is the only way to {_NAMES[displaced]}. Give that another first."
        return UiSound.CHOOSE

    def clear(self, widget: Widget) -> UiSound | None:
        """Empty a slot if `widget` is one, and return the sound to play."""
        if not (isinstance(widget, _SlotButton) and widget.place):
            return None
        bindings = self._app.settings.bindings
        self._app.change_settings(bindings=without_binding(bindings, *widget.place))
        self._message = "Every action keeps at least one." if len(bindings[widget.place[0]]) == 1 else ""
        return UiSound.BACK

    def _slot(self, action: Action, slot: int) -> _SlotButton:
        controls = self._app.settings.bindings[action]
        place = action, slot
        label = name_of_control(controls[slot]) if slot < len(controls) else ""
        text = self._message or _HELP
        if self._listening == place:
            label, text = "Press one", f"Press a key or a mouse button for {_NAMES[action]}."
        return _SlotButton(_slot_box(action, slot), label, partial(self._listen, place), place=place, help=text)

    def _listen(self, place: tuple[Action, int]) -> None:
        self._listening = place
        self._message = ""

    def _reset(self) -> None:
        self._app.change_settings(bindings=DEFAULT_BINDINGS)
        self._message = ""


def _slot_box(action: Action, slot: int) -> pygame.Rect:
    across, down = divmod(list(Action).index(action), _ROWS)
    return pygame.Rect(230 + 590 * across + 180 * slot, 184 + 400 // _ROWS * down, 178, 400 // _ROWS - 8)
