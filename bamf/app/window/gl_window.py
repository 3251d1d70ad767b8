"""This module opens a window with an OpenGL context. It is imported only when GL is wanted."""

import moderngl
import pygame

from bamf.app.window import native, sdl
from bamf.lighting import BackendError
from bamf.lighting.gl.context import Gpu, gl_failures
from bamf.render.compose.gl.compositor import card_errors
from bamf.render.gl_check import CheckedCompositor, check_sample


class GlWindow:
    """A GL window is drawn in by the graphics card. Each of its methods raises BackendError if the card fails."""

    def __init__(self, title: str) -> None:
        with gl_failures():
            self.native = native.open_opengl_window(title, native.default_size(on_gl=True))
        with gl_failures(self.native.destroy):
            moderngl.init_context()
            self.gpu = Gpu(moderngl.get_context(), allow_software=True)
        self.has_vsync = sdl.request_vsync()

    def open_compositor(self, size: tuple[int, int]) -> CheckedCompositor:
        self._compositor = CheckedCompositor(size, self.gpu.share())
        return self._compositor

    def check(self) -> None:
        """Compare a test picture from the card with the CPU's."""
        check_sample(self.gpu.share())

    def present(self, area: pygame.Rect) -> None:
        """Show the last frame of the latest compositor in an area of the window, which is given in pixels."""
        if self._compositor.failure:
            raise self._compositor.failure
        with card_errors(self.gpu):
            self._compositor.present(self.gpu.gl.screen, sdl.size_in_pixels(self.native), area)
            self.native.flip()
            # These say nothing about the card: macOS flags every draw to a window that is not on screen yet.
            self.gpu.gl.clear_errors()


def open_gl_window(title: str) -> GlWindow:
    """Open a GL window. On X11, try EGL and then GLX, since NVIDIA's driver gives SDL a context only through GLX."""
    try:
        return GlWindow(title)
    except BackendError:
        if pygame.display.get_driver() != "x11" or not native.glx_works():
            raise
    native.start_video(glx=True)
    return GlWindow(title)
