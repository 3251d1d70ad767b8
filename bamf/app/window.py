"""The game's window, on GL if that is the faster way and otherwise on the CPU."""

import os
import sys
import time
from collections.abc import Iterator

import pygame

from bamf.lighting import BackendError
from bamf.lighting.backends import on_backend
from bamf.render.compose_cpu import CpuCompositor
from bamf.render.compositor import Compositor
from bamf.render.view import TILES_ACROSS, TILES_DOWN

_FIRST_SIZE = 1280, 720
_SMALLEST = 640, 360
_SLOWEST_RATE = 60


class Window:
    """Draws on the CPU. The picture keeps its shape, with black bars where the window's differs."""

    def __init__(self, title: str, opengl: bool = False) -> None:
        self._window = pygame.Window(title, _FIRST_SIZE, resizable=True, hidden=True, opengl=opengl)
        self._window.minimum_size = _SMALLEST
        if not opengl:
            self._window.get_surface()  # This gives pygame a format to convert surfaces to, as pygame_gui does.
        self._compositor: Compositor | None = None
        self.keeps_shape = True
        self.is_stopping = False

    def stop(self) -> None:
        """End every loop over `frames`. This is safe to call from a signal handler."""
        self.is_stopping = True

    def frames(self) -> Iterator[tuple[float, list[pygame.Event]]]:
        """The seconds since the last frame and its events, as often as the display shows one."""
        # pygame's clock counts whole milliseconds, which makes 60 frames a second 62.5 and 144 of them 167.
        period = 1 / max(_SLOWEST_RATE, *pygame.display.get_desktop_refresh_rates())
        self.show()
        last = due = time.perf_counter()
        while not self.is_stopping:
            due = max(due + period, time.perf_counter())
            time.sleep(max(due - time.perf_counter(), 0))
            seconds, last = due - last, due
            yield seconds, pygame.event.get()

    @property
    def is_closing(self) -> bool:
        """For long work between two frames, which leaves the events where they are."""
        return self.is_stopping or bool(pygame.event.peek(pygame.QUIT))

    def fill_screen(self, wanted: bool) -> None:
        if wanted:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    @property
    def viewport(self) -> pygame.Rect:
        width, height = self._window.size
        if not self.keeps_shape:
            return pygame.Rect(0, 0, width, height)
        scale = min(width / TILES_ACROSS, height / TILES_DOWN)
        size = max(round(TILES_ACROSS * scale), 1), max(round(TILES_DOWN * scale), 1)
        return pygame.Rect(((width - size[0]) // 2, (height - size[1]) // 2), size)

    def compositor(self) -> Compositor:
        size = self.viewport.size
        if self._compositor is None or self._compositor.size != size:
            self._close_compositor()
            self._compositor = self._open_compositor(size)
        return self._compositor

    def require(self, smallest: tuple[int, int]) -> None:
        self._window.minimum_size = smallest

    def show(self) -> None:
        self._window.show()

    def present(self) -> None:
        surface = self._window.get_surface()
        if surface.get_size() != self.viewport.size:
            surface.fill("black")
        surface.blit(self.compositor().picture(), self.viewport)
        self._window.flip()

    def close(self) -> None:
        self._close_compositor()
        self._window.destroy()

    def _open_compositor(self, size: tuple[int, int]) -> Compositor:
        return CpuCompositor(size)

    def _close_compositor(self) -> None:
        if self._compositor:
            self._compositor.close()
            self._compositor = None


def open_window(title: str, backend: str) -> Window:
    """Raise BackendError if there is no display, or if "gl" is asked for and cannot be had."""
    # Through GLX, a driver that will not load kills the process. Through EGL it is an error that can be caught.
    os.environ.setdefault("SDL_VIDEO_X11_FORCE_EGL", "1")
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
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # Or SDL would go through GL even so.

    def on_gl(allow_software: bool) -> Window:
        from bamf.app.gl_window import open_gl_window

        return open_gl_window(title, allow_software)

    def explain(error: BackendError) -> None:
        print(f"bamf: {error}; playing on the CPU", file=sys.stderr)

    return on_backend(backend, on_gl, lambda: Window(title), explain)
