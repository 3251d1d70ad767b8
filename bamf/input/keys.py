"""Between the window's events, the controls that bindings name, and what is printed on the player's keyboard."""

from functools import cache

import pygame

from bamf.saves.bindings import Action, Bindings

PRESSES = pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN
RELEASES = pygame.KEYUP, pygame.MOUSEBUTTONUP

_BUTTONS = {1: "Left click", 2: "Middle click", 3: "Right click", 4: "Wheel up", 5: "Wheel down"}
_SCANCODES = 512
# SDL gives a key that types nothing a code of its position with this bit set.
_UNTYPED = 1 << 30
# Latin, Greek, Cyrillic, Hebrew, Arabic and Thai keys all type something below this.
_LAST_TYPED = 0xE80


def control_of(event: pygame.Event) -> str | None:
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        return f"key {event.scancode}" if event.scancode else None
    return f"button {event.button}" if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) else None


def name_of_control(control: str) -> str:
    device, number = control.split()
    if device == "button":
        return _BUTTONS.get(int(number), f"Mouse {int(number) - 2}")
    return key_names().get(int(number), f"Key {number}")


def name_of_action(bindings: Bindings, action: Action) -> str:
    names = [name_of_control(control) for control in bindings[action]]
    return "Shift" if names == ["Left Shift", "Right Shift"] else names[0]


@cache
def key_names() -> dict[int, str]:
    """By position, in the layout that is in use. Clear the cache when that changes."""
    # pygame has no call that asks what is at a position, but this wrapper looks up where a key is.
    position_of = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    keys = (*range(_UNTYPED + 1, _UNTYPED + _SCANCODES), *range(_LAST_TYPED, 0, -1))
    names = {int(position_of[key]): pygame.key.name(key, use_compat=False) for key in keys if position_of[key]}
    return {position: name.upper() if len(name) == 1 else name for position, name in names.items() if name}
