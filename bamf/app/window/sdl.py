"""The few calls into SDL that pygame does not wrap. They go to the copy of SDL that pygame has loaded."""

import ctypes
import sys
from pathlib import Path

import pygame

# Outside Windows, a symbol is also looked up in the libraries that a module links to.
_SDL = ctypes.CDLL(
    str(Path(pygame.__file__).with_name("SDL2.dll")) if sys.platform == "win32" else pygame.window.__file__
)
_SDL.SDL_GetWindowFromID.restype = ctypes.c_void_p


def set_hint(name: str, value: bool) -> None:
    """An environment variable of the same name overrides the hint."""
    _SDL.SDL_SetHint(name.encode(), b"1" if value else b"0")


def ask_for_vsync() -> bool:
    """Say whether the driver agreed to make the current GL context wait for the display."""
    return bool(_SDL.SDL_GL_SetSwapInterval(1) == 0)


def reset_gl_attributes() -> None:
    _SDL.SDL_GL_ResetAttributes()


def size_in_pixels(window: pygame.Window) -> tuple[int, int]:
    """On a high-DPI screen this can be more than `window.size`, which is in the mouse's units."""
    width, height = ctypes.c_int(), ctypes.c_int()
    _SDL.SDL_GetWindowSizeInPixels(_pointer(window), ctypes.byref(width), ctypes.byref(height))
    return width.value, height.value


def refresh_rate(window: pygame.Window) -> int:
    """The rate of the display that the window is on, in hertz, or 0 if it is not known."""
    rates = dict(enumerate(pygame.display.get_desktop_refresh_rates()))
    return rates.get(_SDL.SDL_GetWindowDisplayIndex(_pointer(window)), 0)


def _pointer(window: pygame.Window) -> ctypes.c_void_p:
    return ctypes.c_void_p(_SDL.SDL_GetWindowFromID(window.id))
