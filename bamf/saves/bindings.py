"""Which keys and buttons do what. Every action always has at least one, and no two actions share one."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta


class Action(StrEnum):
    TELEPORT = auto()
    LOOK = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    JUMP = auto()
    SNEAK = auto()
    USE = auto()
    MAP = auto()
    RETRY = auto()
    RESTART = auto()
    UNDO_RESTART = auto()
    PAUSE = auto()
    FULLSCREEN = auto()


SLOTS = 2

# A key is named by its USB usage number, which goes by position and not by layout.
Control = Annotated[str, Meta(pattern=r"^(key|button) [1-9][0-9]{0,2}\Z")]
Bindings = dict[Action, Annotated[tuple[Control, ...], Meta(min_length=1, max_length=SLOTS)]]

ESCAPE = "key 41"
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
    Action.MAP: ("key 43",),  # Tab
    Action.RETRY: ("key 21",),  # R
    Action.RESTART: ("key 42",),  # Backspace
    Action.UNDO_RESTART: ("key 24",),  # U
    Action.PAUSE: (ESCAPE,),
    Action.FULLSCREEN: ("key 68",),  # F11
}
# For an action that is new to the player, who has put its usual keys to other uses: the digits, F1 to F10, the letters.
_SPARE_KEYS = tuple(f"key {number}" for number in (*range(30, 40), *range(58, 68), *range(4, 30)))


def missing_bindings(bindings: Bindings) -> Bindings:
    """Return controls for the actions that have none: their usual ones where those are free, or else a spare key."""
    taken = {control for controls in bindings.values() for control in controls}
    usual = {control for controls in DEFAULT_BINDINGS.values() for control in controls}
    spare = (key for key in _SPARE_KEYS if key not in taken and key not in usual)
    return {
        action: tuple(control for control in controls if control not in taken) or (next(spare),)
        for action, controls in DEFAULT_BINDINGS.items()
        if action not in bindings
    }


def check_bindings(bindings: Bindings) -> None:
    controls = [control for action in bindings for control in bindings[action]]
    if missing := [action for action in Action if not bindings.get(action)]:
        raise ValueError(f"nothing is bound to {missing[0]}")
    if twice := [control for control in controls if controls.count(control) > 1]:
        raise ValueError(f"{twice[0]} is bound twice")
    if ESCAPE in controls and ESCAPE not in bindings[Action.PAUSE]:
        raise ValueError(f"{ESCAPE} is Escape, which can only pause")


def action_of(bindings: Bindings, control: str | None) -> Action | None:
    """Escape pauses whatever the bindings say, so the settings can always be reached."""
    bound = (action for action, controls in bindings.items() if control in controls)
    return Action.PAUSE if control == ESCAPE else next(bound, None)


def with_binding(bindings: Bindings, action: Action, slot: int, control: str) -> Bindings:
    """An action that loses its only control gets the one that was replaced. Raise ValueError if that cannot be done."""
    mine = bindings[action]
    replaced = mine[slot : slot + 1]
    if control in mine:
        return bindings | {action: mine if replaced in ((control,), ()) else mine[::-1]}
    changed = bindings | {action: (*mine[:slot], control, *mine[slot + 1 :])}
    for other, controls in bindings.items():
        if control in controls:
            changed[other] = tuple(each for each in controls if each != control) or replaced
    check_bindings(changed)
    return changed


def without_binding(bindings: Bindings, action: Action, slot: int) -> Bindings:
    """The last control of an action stays."""
    controls = bindings[action]
    return bindings | {action: controls[:slot] + controls[slot + 1 :] or controls}
