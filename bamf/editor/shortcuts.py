"""Shortcuts go by the letter on a key. One whose letter the layout lacks is where a US keyboard has it."""

import string

import pygame

_AT_US_POSITION = {getattr(pygame, f"KSCAN_{each.upper()}"): each for each in string.ascii_lowercase + string.digits}
_US_POSITIONS = {letter: position for position, letter in _AT_US_POSITION.items()}
_SCANCODES = 512


def with_latin_key(event: pygame.Event) -> pygame.Event:
    """Return a key press with the key code that shortcuts know it by, such as S for a Russian layout's key there."""
    letter = _AT_US_POSITION.get(event.scancode)
    if letter and event.key not in map(ord, _US_POSITIONS) and not _position_in_layout(letter):
        return pygame.Event(event.type, event.dict | {"key": ord(letter)})
    return event


def position_of(letter: str) -> int:
    """Return the scancode of the key that a shortcut's letter is on."""
    return _position_in_layout(letter) or _US_POSITIONS[letter]


def _position_in_layout(letter: str) -> int:
    # pygame has no call for this, but the wrapper looks a key code up in the layout that is in use.
    return int(pygame.key.ScancodeWrapper(range(_SCANCODES))[ord(letter)])  # type: ignore[arg-type]
