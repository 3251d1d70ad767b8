"""The settings' tab of keys and buttons."""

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
    Action.RETRY: "Retry, rewind",
    Action.RESTART: "Start again",
    Action.UNDO_RESTART: "Undo restart",
    Action.FULLSCREEN: "Full screen",
}
_DOWN = -(-len(Action) // 2)
_HELP = "Choose a box, and press a key or a mouse button. Delete empties a box. Escape always pauses."


@dataclass
class _Slot(Button):
    place: tuple[Action, int] | None = None


class Rebinding:
    def __init__(self, app: App) -> None:
        self._app, self._news = app, ""
        self._listening: tuple[Action, int] | None = None

    @property
    def is_listening(self) -> bool:
        return self._listening is not None

    def widgets(self) -> Sequence[Widget]:
        slots = [self._slot(action, slot) for action in Action for slot in range(SLOTS)]
        return [*slots, Button(row(590, 1, 320)(), "Back to the usual keys", self._reset, help=self._news)]

    def draw_background(self, ui: UiCanvas) -> None:
        for action, name in _NAMES.items():
            box = _box(action, 0)
            draw_text(ui, name, (box.left - 10, box.centery), 17, anchor="midright", within=170)

    def hear(self, event: pygame.Event) -> UiSound | None:
        control = control_of(event)
        if not (self._listening and control and event.type in PRESSES):
            return None
        (action, slot), self._listening = self._listening, None
        if control == ESCAPE and action != Action.PAUSE:
            return UiSound.BACK
        bindings, key = self._app.settings.bindings, name_of_control(control)
        loser = action_of(bindings, control)
        try:
            self._app.change(bindings=with_binding(bindings, action, slot, control))
            if loser and loser != action:
                self._news = f"{key} was {_NAMES[loser]}, which is now {self._app.key_for(loser)}."
        except ValueError:
            assert loser
            self._news = f"{key} is the only way to {_NAMES[loser]}. Give that another first."
        return UiSound.CHOOSE

    def clear(self, widget: Widget) -> UiSound | None:
        if not (isinstance(widget, _Slot) and widget.place):
            return None
        bindings = self._app.settings.bindings
        self._app.change(bindings=without_binding(bindings, *widget.place))
        self._news = "Every action keeps at least one." if len(bindings[widget.place[0]]) == 1 else ""
        return UiSound.BACK

    def _slot(self, action: Action, slot: int) -> _Slot:
        controls, place = self._app.settings.bindings[action], (action, slot)
        label, text = name_of_control(controls[slot]) if slot < len(controls) else "", self._news or _HELP
        if self._listening == place:
            label, text = "Press one", f"Press a key or a mouse button for {_NAMES[action]}."
        return _Slot(_box(action, slot), label, partial(self._listen, place), place=place, help=text)

    def _listen(self, place: tuple[Action, int]) -> None:
        self._listening, self._news = place, ""

    def _reset(self) -> None:
        self._app.change(bindings=DEFAULT_BINDINGS)
        self._news = ""


def _box(action: Action, slot: int) -> pygame.Rect:
    across, down = divmod(list(Action).index(action), _DOWN)
    return pygame.Rect(230 + 590 * across + 180 * slot, 184 + 400 // _DOWN * down, 178, 400 // _DOWN - 8)
