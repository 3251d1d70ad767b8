"""Key bindings map each action to its controls, which are keys and mouse buttons.

Every action always has at least one control, and no two actions share one.
"""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta


class Action(StrEnum):
    """An action is something that the player can bind a control to."""

    TELEPORT = auto()
    LOOK = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    JUMP = auto()
    SNEAK = auto()
    USE = auto()
    CARRY = auto()
    SLOW_AIM = auto()
    MAP = auto()
    POINT = auto()
    RETRY = auto()
    RESTART = auto()
    UNDO_RESTART = auto()
    PAUSE = auto()
    FULLSCREEN = auto()


SLOTS = 2  # the most controls that an action can have

# A key is named by its scancode (USB usage number), which goes by position and not by layout.
Control = Annotated[str, Meta(pattern=r"^(key|button) [1-9][0-9]{0,2}\Z")]
Bindings = dict[Action, Annotated[tuple[Control, ...], Meta(min_length=1, max_length=SLOTS)]]

ESCAPE = "key 41"
WHEEL = "button 4", "button 5"
DEFAULT_BINDINGS: Bindings = {
    Action.TELEPORT: ("button 1",),
    Action.LOOK: ("button 3",),
    Action.LEFT: ("key 4", "key 80"),  # A and the arrow
    Action.RIGHT: ("key 7", "key 79"),  # D
    Action.UP: ("key 26", "key 82"),  # W
    Action.DOWN: ("key 22", "key 81"),  # S
    Action.JUMP: ("key 44",),  # Space
    Action.SNEAK: ("key 225", "key 229"),  # the Shift keys
    Action.USE: ("key 8",),  # E
    Action.CARRY: ("key 9",),  # F
    Action.SLOW_AIM: ("key 23",),  # T
    Action.MAP: ("key 43",),  # Tab
    Action.POINT: ("key 10",),  # G
    Action.RETRY: ("key 21",),  # R
    Action.RESTART: ("key 42",),  # Backspace
    Action.UNDO_RESTART: ("key 24",),  # U
    Action.PAUSE: (ESCAPE,),
    Action.FULLSCREEN: ("key 68",),  # F11
}
# A new action gets one of these if its default keys are taken. They are the digits, F1 to F10, and the letters.
_SPARE_KEYS = tuple(f"key {number}" for number in (*range(30, 40), *range(58, 68), *range(4, 30)))


def missing_bindings(bindings: Bindings) -> Bindings:
    """Return controls for the actions that have none: their defaults where those are free, or else a spare key."""
    taken = {control for controls in bindings.values() for control in controls}
    defaults = {control for controls in DEFAULT_BINDINGS.values() for control in controls}
    spare = (key for key in _SPARE_KEYS if key not in taken and key not in defaults)
    return {
        action: tuple(control for control in controls if control not in taken) or (next(spare),)
        for action, controls in DEFAULT_BINDINGS.items()
        if action not in bindings
    }


def check_bindings(bindings: Bindings) -> None:
    """Raise ValueError if an action has no control, a control is bound twice, or Escape does anything but pause."""
    controls = [control for action in bindings for control in bindings[action]]
    if missing := [action for action in Action if not bindings.get(action)]:
        raise ValueError(f"nothing is bound to {missing[0]}")
    if twice := [control for control in controls if controls.count(control) > 1]:
        raise ValueError(f"{twice[0]} is bound twice")
    if ESCAPE in controls and ESCAPE not in bindings[Action.PAUSE]:
        raise ValueError(f"{ESCAPE} is Escape, which can only pause")


def action_of(bindings: Bindings, control: str | None) -> Action | None:
    """Return the action that a control is bound to. Escape always pauses, so the settings can always be reached."""
    bound = (action for action, controls in bindings.items() if control in controls)
    return Action.PAUSE if control == ESCAPE else next(bound, None)


def wheel_zooms(bindings: Bindings) -> bool:
    """Return whether the wheel is free to zoom, which it is unless either direction is bound to an action."""
    return not any(action_of(bindings, control) for control in WHEEL)


def with_binding(bindings: Bindings, action: Action, slot: int, control: str) -> Bindings:
    """Return the bindings with a control in one of an action's slots. Raise ValueError if they would be invalid.

    Another action that loses its only control this way gets the one that was replaced.
    """
    current = bindings[action]
    replaced = current[slot : slot + 1]
    if control in current:
        swaps_slots = replaced not in ((control,), ())
        return bindings | {action: current[::-1] if swaps_slots else current}
    changed = bindings | {action: (*current[:slot], control, *current[slot + 1 :])}
    for other, controls in bindings.items():
        if control in controls:
            changed[other] = tuple(each for each in controls if each != control) or replaced
    check_bindings(changed)
    return changed


def without_binding(bindings: Bindings, action: Action, slot: int) -> Bindings:
    """Return the bindings with one of an action's slots emptied, unless it holds the action's last control."""
    controls = bindings[action]
    return bindings | {action: (controls[:slot] + controls[slot + 1 :]) or controls}
