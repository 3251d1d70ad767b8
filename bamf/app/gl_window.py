import moderngl
import pygame

from bamf.app.window import Window
from bamf.lighting.gl.context import Gpu, gl_failures
from bamf.render.compose_gl import GlCompositor
from bamf.render.compositor import Compositor

_GL_ATTRIBUTES = {
    pygame.GL_CONTEXT_MAJOR_VERSION: 3,
    pygame.GL_CONTEXT_MINOR_VERSION: 3,
    pygame.GL_CONTEXT_PROFILE_MASK: pygame.GL_CONTEXT_PROFILE_CORE,
    pygame.GL_CONTEXT_FLAGS: pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,  # macOS gives no 3.3 without it.
}


class GlWindow(Window):
    def __init__(self, title: str) -> None:
        # A GL window has no surface to take a format from, and making one later could unseat the GL context.
        Window(title).close()
        for attribute, value in _GL_ATTRIBUTES.items():
            pygame.display.gl_set_attribute(attribute, value)
        super().__init__(title, opengl=True)

    def connect(self, allow_software: bool) -> None:
        """Everything that a poor driver could fail at is tried here, while there is still time to fall back."""
        moderngl.init_context()
        self._gpu = Gpu(moderngl.get_context(), allow_software=allow_software)
        self.compositor()

    def present(self) -> None:
        compositor, viewport = self.compositor(), self.viewport
        assert isinstance(compositor, GlCompositor)
        compositor.present(self._window.size, (viewport.left, self._window.size[1] - viewport.bottom))
        self._window.flip()

    def _open_compositor(self, size: tuple[int, int]) -> Compositor:
        return GlCompositor(size, self._gpu.share())


def open_gl_window(title: str, allow_software: bool) -> Window:
    with gl_failures():
        window = GlWindow(title)
    with gl_failures(window.close):
        window.connect(allow_software)
    return window
