"""The input buffer collects key presses and clicks between ticks, and gives one command for each tick."""

from collections import deque

from bamf.saves.bindings import Action
from bamf.sim.preview.aim import OFF_A_LADDER, Aim
from bamf.sim.state import Command, Held

_HELD_FLAGS = {Action[str(key.name)]: key for key in Held}


class InputBuffer:
    """An input buffer keeps every tap and click until a tick takes it, however short it was.

    A control is a physical key or button, such as "key 4". An action is what the player has bound it to.
    """

    def __init__(self) -> None:
        self._down: dict[str, Action] = {}
        self._tapped = Held.NOTHING
        self._clicks: deque[Aim] = deque()
        self._follow_up = Held.NOTHING  # the key that a click on a ladder presses on the next tick

    def is_down(self, action: Action) -> bool:
        return action in self._down.values()

    def press(self, control: str, action: Action) -> None:
        self._down[control] = action
        self._tapped |= _HELD_FLAGS.get(action, Held.NOTHING)

    def release(self, control: str) -> Action | None:
        """Let go of a control, and return the action that it was holding down."""
        return self._down.pop(control, None)

    def click(self, aim: Aim) -> None:
        """Queue a teleport. Each tick takes at most one."""
        self._clicks.append(aim)

    def drop_pending(self) -> None:
        """Forget the taps and clicks that no tick has taken. Keys that are down stay down."""
        self._tapped = self._follow_up = Held.NOTHING
        self._clicks.clear()

    def take(self) -> Command:
        """Return the command for the next tick."""
        held, self._tapped = self._tapped, Held.NOTHING
        for action in self._down.values():
            held |= _HELD_FLAGS.get(action, Held.NOTHING)
        follow_up, self._follow_up = self._follow_up, Held.NOTHING
        if not self._clicks:
            return Command(held | follow_up)
        aim = self._clicks.popleft()
        teleport, *rest = aim.commands(held)
        if aim.holds_ladder:
            self._follow_up = rest[0].held & Held.UP
            # Keys that were already down would take the thief off the ladder, so they wait to be pressed again.
            self._down = {
                control: action
                for control, action in self._down.items()
                if not _HELD_FLAGS.get(action, 0) & OFF_A_LADDER
            }
        return teleport
