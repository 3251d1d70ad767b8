"""These functions start SDL's video and open native windows, with or without a GL context."""

import os
import subprocess
import sys

import pygame

from bamf.app.window import sdl
from bamf.lighting import BackendError

_GL_ATTRIBUTES = {
    pygame.GL_CONTEXT_MAJOR_VERSION: 3,
    pygame.GL_CONTEXT_MINOR_VERSION: 3,
    pygame.GL_CONTEXT_PROFILE_MASK: pygame.GL_CONTEXT_PROFILE_CORE,
    pygame.GL_CONTEXT_FLAGS: pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,  # macOS gives no 3.3 without it.
}
# The default size of a window is a whole number of these steps.
_SIZE_STEP = 320, 180
_MIN_STEPS = 4
_MAX_CPU_STEPS = 6
_GLX_PROBE = f"""
from {__name__} import open_opengl_window, start_video
start_video(glx=True)
open_opengl_window("", (64, 64))
"""
_PROBE_TIMEOUT = 20  # seconds


def start_video(glx: bool = False) -> None:
    """Start SDL's video, or raise BackendError if there is no display. On X11, GL uses EGL unless `glx` is set."""
    pygame.display.quit()
    # Through GLX, a driver that will not load kills the process. Through EGL it is an error that can be caught.
    sdl.set_hint("SDL_VIDEO_X11_FORCE_EGL", not glx)
    sdl.set_hint("SDL_RENDER_VSYNC", True)  # On macOS and Wayland, SDL shows even a plain window through a renderer.
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "bamf"  # pygame has set it to the name of the script.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # Or Windows would stretch a small picture.
    try:
        pygame.display.init()
    except pygame.error as error:
        raise BackendError(f"no window can be opened ({error}); run this on a desktop") from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise BackendError("there is no display to open a window on; run this on a desktop")
    if driver == "x11":
        sdl.set_hint("SDL_FRAMEBUFFER_ACCELERATION", False)  # Or SDL would go through GL even so.


def default_size(on_gl: bool) -> tuple[int, int]:
    """Return about two thirds of the screen's size: at least 1280 x 720, and on the CPU at most 1920 x 1080."""
    width, height = pygame.display.get_desktop_sizes()[0]
    steps = max(min(2 * width // (3 * _SIZE_STEP[0]), 2 * height // (3 * _SIZE_STEP[1])), _MIN_STEPS)
    steps = steps if on_gl else min(steps, _MAX_CPU_STEPS)
    return steps * _SIZE_STEP[0], steps * _SIZE_STEP[1]


def open_software_window(
    title: str, size: tuple[int, int], position: tuple[int, int] | int = pygame.WINDOWPOS_UNDEFINED
) -> pygame.Window:
    """Open a hidden window with a surface. On a high-DPI screen the system enlarges it, which spares the CPU."""
    try:
        window = pygame.Window(title, size, position, resizable=True, hidden=True)
        window.get_surface()  # This gives pygame a format to convert surfaces to, as pygame_gui does.
    except pygame.error as error:
        raise BackendError(f"no window can be drawn in on {pygame.display.get_driver()} ({error})") from error
    return window


def open_opengl_window(title: str, size: tuple[int, int]) -> pygame.Window:
    """Open a hidden window whose GL 3.3 context is current."""
    # A GL window has no surface to take a format from, and making one later could unseat the GL context.
    open_software_window(title, size).destroy()
    for attribute, value in _GL_ATTRIBUTES.items():
        pygame.display.gl_set_attribute(attribute, value)
    try:
        # Only SDL's own library can tell the size in pixels of a high-DPI window.
        return pygame.Window(title, size, resizable=True, hidden=True, opengl=True, allow_high_dpi=sdl.is_available())
    finally:
        sdl.reset_gl_attributes()  # On Wayland a plain window needs GL too, and fails with these.


def glx_works() -> bool:
    """Return whether GLX gives a context. A child process tries it, because a bad driver kills whoever asks."""
    try:
        probe = subprocess.run([sys.executable, "-P", "-c", _GLX_PROBE], capture_output=True, timeout=_PROBE_TIMEOUT)
    except subprocess.TimeoutExpired:
        return False
    return probe.returncode == 0
