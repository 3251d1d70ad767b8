"""These are the few calls into SDL that pygame does not wrap. They go to the copy of SDL that pygame has loaded.

All of them are extras. If ctypes cannot reach that copy, the game does without hints, vsync and high-DPI pixels, and
runs at 60 frames a second.
"""

import ctypes
import sys
from pathlib import Path

import pygame

_FUNCTIONS = (
    "SDL_GetWindowDisplayIndex",
    "SDL_GetWindowFromID",
    "SDL_GetWindowSizeInPixels",
    "SDL_GL_ResetAttributes",
    "SDL_GL_SetSwapInterval",
    "SDL_SetHint",
)


def _load() -> ctypes.CDLL | None:
    """Return SDL's library, or None if it cannot be found or lacks a function."""
    try:
        # Outside Windows, a symbol is also looked up in the libraries that a module links to.
        path = Path(pygame.__file__).with_name("SDL2.dll") if sys.platform == "win32" else pygame.window.__file__
        library = ctypes.CDLL(str(path))
    except (OSError, AttributeError):  # A module that is linked into the program has no file.
        return None
    if not all(hasattr(library, name) for name in _FUNCTIONS):
        return None
    library.SDL_GetWindowFromID.restype = ctypes.c_void_p
    return library


_SDL = _load()


def is_available() -> bool:
    return _SDL is not None


def set_hint(name: str, value: bool) -> None:
    """Set one of SDL's hints. An environment variable of the same name overrides it."""
    if _SDL:
        _SDL.SDL_SetHint(name.encode(), b"1" if value else b"0")


def request_vsync() -> bool:
    """Ask for the current GL context to wait for the display, and return whether the driver agreed."""
    return _SDL is not None and _SDL.SDL_GL_SetSwapInterval(1) == 0


def reset_gl_attributes() -> None:
    if _SDL:
        _SDL.SDL_GL_ResetAttributes()


def size_in_pixels(window: pygame.Window) -> tuple[int, int]:
    """Return a window's size in pixels. On a high-DPI screen that can exceed `window.size`, which is in mouse units."""
    if not _SDL:
        return window.size
    width, height = ctypes.c_int(), ctypes.c_int()
    _SDL.SDL_GetWindowSizeInPixels(_handle(_SDL, window), ctypes.byref(width), ctypes.byref(height))
    return width.value, height.value


def refresh_rate(window: pygame.Window) -> int:
    """Return the refresh rate of the display that a window is on, in hertz, or 0 if it is not known."""
    if not _SDL:
        return 0
    rates = dict(enumerate(pygame.display.get_desktop_refresh_rates()))
    return rates.get(_SDL.SDL_GetWindowDisplayIndex(_handle(_SDL, window)), 0)


def _handle(library: ctypes.CDLL, window: pygame.Window) -> ctypes.c_void_p:
    return ctypes.c_void_p(library.SDL_GetWindowFromID(window.id))
