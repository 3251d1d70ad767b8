"""Shortcuts go by the letter on a key. If the layout lacks that letter, they go by its place on a US keyboard."""

import string

import pygame

from bamf.input.keys import scancodes_by_keycode

_US_LETTERS = {getattr(pygame, f"KSCAN_{each.upper()}"): each for each in string.ascii_lowercase + string.digits}
_US_SCANCODES = {letter: scancode for scancode, letter in _US_LETTERS.items()}


def with_latin_key(event: pygame.Event) -> pygame.Event:
    """Return a key press with the key code that shortcuts know it by, such as S for a Russian layout's key there."""
    letter = _US_LETTERS.get(event.scancode)
    if letter and event.key not in map(ord, _US_SCANCODES) and not _scancode_in_layout(letter):
        return pygame.Event(event.type, event.dict | {"key": ord(letter)})
    return event


def shortcut_name(event: pygame.Event) -> str:
    """Return a key press's name, such as "b" or "ctrl+shift+z". Command counts as Ctrl, and Shift only with Ctrl."""
    name = pygame.key.name(event.key)
    if not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return name
    return f"ctrl+shift+{name}" if event.mod & pygame.KMOD_SHIFT else f"ctrl+{name}"


def scancode_of(letter: str) -> int:
    """Return the scancode of the key that a shortcut's letter is on."""
    return _scancode_in_layout(letter) or _US_SCANCODES[letter]


def _scancode_in_layout(letter: str) -> int:
    """Return the scancode of a letter in the keyboard layout, or 0 if the layout lacks it."""
    return int(scancodes_by_keycode()[ord(letter)])
