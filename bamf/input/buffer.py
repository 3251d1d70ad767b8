"""Turns key and mouse events into one command for each tick."""

from collections import deque

from bamf.saves.bindings import Action
from bamf.sim.preview.aim import OFF_A_LADDER, Aim
from bamf.sim.state import Command, Held

_HELD = {Action[str(key.name)]: key for key in Held}


class InputBuffer:
    def __init__(self) -> None:
        self._down: dict[str, Action] = {}
        self._tapped = Held.NOTHING
        self._clicks: deque[Aim] = deque()
        self._follow_up = Held.NOTHING  # what the last click still has to press

    def is_down(self, action: Action) -> bool:
        return action in self._down.values()

    def press(self, control: str, action: Action) -> None:
        self._down[control] = action
        self._tapped |= _HELD.get(action, Held.NOTHING)

    def release(self, control: str) -> Action | None:
        """Give the action that it was holding down."""
        return self._down.pop(control, None)

    def click(self, aim: Aim) -> None:
        self._clicks.append(aim)

    def drop_pending(self) -> None:
        self._tapped = self._follow_up = Held.NOTHING
        self._clicks.clear()

    def take(self) -> Command:
        """A tap or a click is kept until a tick takes it, however short it was."""
        held, self._tapped = self._tapped, Held.NOTHING
        for action in self._down.values():
            held |= _HELD.get(action, Held.NOTHING)
        follow_up, self._follow_up = self._follow_up, Held.NOTHING
        if not self._clicks:
            return Command(held | follow_up)
        aim = self._clicks.popleft()
        teleport, *rest = aim.commands(held)
        if aim.holds_ladder:
            self._follow_up = rest[0].held & Held.UP
            # Keys that were down before the click would take him off the ladder, so they wait to be pressed again.
            self._down = {key: does for key, does in self._down.items() if not _HELD.get(does, 0) & OFF_A_LADDER}
        return teleport
