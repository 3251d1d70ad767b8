"""These functions map window events to controls, and controls to the names on the player's keyboard.

A control is how a binding names a physical key or button: "key SCANCODE" or "button NUMBER".
"""

from functools import cache

import pygame

from bamf.saves.bindings import Action, Bindings

PRESSES = pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN
RELEASES = pygame.KEYUP, pygame.MOUSEBUTTONUP
MOUSE_EVENTS = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP

_BUTTON_NAMES = {1: "Left click", 2: "Middle click", 3: "Right click", 4: "Wheel up", 5: "Wheel down"}
_SCANCODE_COUNT = 512
# SDL gives a key that types nothing a keycode that is its scancode with this bit set.
_SCANCODE_MASK = 1 << 30
# Latin, Greek, Cyrillic, Hebrew, Arabic and Thai keys all type something below this.
_MAX_KEYCODE = 0xE80


def control_of(event: pygame.Event) -> str | None:
    """Return the control that an event presses or releases, if there is one."""
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        return f"key {event.scancode}" if event.scancode else None
    return f"button {event.button}" if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) else None


def name_of_control(control: str) -> str:
    """Return what the player calls a control, such as "Space" or "Left click"."""
    device, number = control.split()
    if device == "button":
        return _BUTTON_NAMES.get(int(number), f"Mouse {int(number) - 2}")
    return key_names().get(int(number), f"Key {number}")


def name_of_action(bindings: Bindings, action: Action) -> str:
    """Return the name of the first control that is bound to an action."""
    names = [name_of_control(control) for control in bindings[action]]
    return "Shift" if names == ["Left Shift", "Right Shift"] else names[0]


def scancodes_by_keycode() -> pygame.key.ScancodeWrapper:
    """Return a table of each keycode's scancode in the current keyboard layout, with 0 for a key that it lacks."""
    # pygame has no call for this, but its wrapper turns a keycode into a scancode before it indexes the range.
    return pygame.key.ScancodeWrapper(range(_SCANCODE_COUNT))  # type: ignore[arg-type]


@cache
def key_names() -> dict[int, str]:
    """Return each key's name by scancode, in the current keyboard layout. Clear the cache when the layout changes."""
    scancode_of = scancodes_by_keycode()  # pygame has no call that goes the other way.
    keys = (*range(_SCANCODE_MASK + 1, _SCANCODE_MASK + _SCANCODE_COUNT), *range(_MAX_KEYCODE, 0, -1))
    names = {int(scancode_of[key]): pygame.key.name(key, use_compat=False) for key in keys if scancode_of[key]}
    return {scancode: name.upper() if len(name) == 1 else name for scancode, name in names.items() if name}
