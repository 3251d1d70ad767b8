"""The game's window draws through GL where that is the faster way, and falls back to the CPU if the card fails."""

import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pygame

from bamf.app.window import native, sdl
from bamf.app.window.icon import window_icon
from bamf.app.window.pacing import Pacer
from bamf.app.window.render_scale import RenderScale
from bamf.lighting import BackendError
from bamf.render.compose.compositor import Compositor
from bamf.render.compose.cpu.compositor import CpuCompositor
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import blit_items
from bamf.render.view import TILES_ACROSS, TILES_DOWN, Pixel

if TYPE_CHECKING:
    from bamf.app.window.gl_window import GlWindow

_MIN_SIZE = 640, 360
_NOTICE_SECONDS = 12
# With these, even a plain window is shown through a renderer that waits for the display.
_DRIVERS_WITH_VSYNC = "cocoa", "wayland"


class Window:
    """A window gives out frames with their events, and shows the picture that its compositor draws.

    While `is_letterboxed` is set, the picture is 16:9, has black bars around it, and uses every pixel of the screen.
    Otherwise it fills the window and is measured in the mouse's units, as the editor's widgets need.
    """

    def __init__(self, title: str, backend: str, may_fall_back: bool) -> None:
        self.is_letterboxed = True
        self.is_stopping = False
        self._title, self._may_fall_back = title, may_fall_back
        self._is_shown = self._is_fullscreen = False
        self._compositor: Compositor | None = None
        self._render_scale = RenderScale(0)
        self._frame_started: float | None = None  # set only while a frame of `frames` is being drawn
        self._notice = ""  # why the game has moved to the CPU
        self._notice_seconds_left = 0.0
        self._gl = None if backend == "cpu" else self._open_gl(allow_software=backend == "gl")
        self._window = (
            self._gl.native if self._gl else native.open_software_window(title, native.default_size(on_gl=False))
        )
        self._window.minimum_size = _MIN_SIZE
        pygame.key.stop_text_input()  # Or an input method would swallow the keys.

    def stop(self) -> None:
        """End every loop over `frames`. This is safe to call from a signal handler."""
        self.is_stopping = True

    def frames(self) -> Iterator[tuple[float, list[pygame.Event]]]:
        """Yield the seconds since the last frame and the new events, once for each refresh of the display."""
        self.show()
        pacer = Pacer()
        while not self.is_stopping:
            has_vsync = self._gl.has_vsync if self._gl else pygame.display.get_driver() in _DRIVERS_WITH_VSYNC
            seconds = pacer.wait(sdl.refresh_rate(self._window), has_vsync)
            self._notice_seconds_left -= min(seconds, 0.1)
            self._frame_started = time.perf_counter()
            try:
                yield seconds, pygame.event.get()
            finally:
                self._frame_started = None

    @property
    def is_live(self) -> bool:
        """Return whether the frame that is being drawn is one of `frames`, and so is on the real clock."""
        return self._frame_started is not None

    @property
    def is_on_gl(self) -> bool:
        return self._gl is not None

    @property
    def is_closing(self) -> bool:
        """Return whether the game has been told to end. This takes no events, so long work between frames can ask."""
        return self.is_stopping or bool(pygame.event.peek(pygame.QUIT))

    def set_fullscreen(self, enabled: bool) -> None:
        self._is_fullscreen = enabled
        if enabled:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def confine_pointer(self, enabled: bool) -> None:
        if self._window.grab_mouse != enabled:
            self._window.grab_mouse = enabled

    def set_focus_click_through(self, enabled: bool) -> None:
        """Choose whether the click that brings the window to the front is also reported as a click."""
        sdl.set_hint("SDL_MOUSE_FOCUS_CLICKTHROUGH", enabled)

    @property
    def viewport(self) -> pygame.Rect:
        """Return the part of the window that the picture fills."""
        if not self.is_letterboxed:
            return pygame.Rect((0, 0), self._window.size)
        width, height = sdl.size_in_pixels(self._window)
        scale = min(width / TILES_ACROSS, height / TILES_DOWN)
        size = max(round(TILES_ACROSS * scale), 1), max(round(TILES_DOWN * scale), 1)
        return pygame.Rect(((width - size[0]) // 2, (height - size[1]) // 2), size)

    @property
    def picture_area(self) -> pygame.FRect:
        """Return the part of the window that the picture fills, in the mouse's units."""
        density = sdl.size_in_pixels(self._window)[0] / self._window.size[0] if self.is_letterboxed else 1
        return pygame.FRect([pixels / density for pixels in self.viewport])

    def to_picture(self, mouse: Pixel) -> Pixel:
        """Return the pixel of the picture that is under a position of the mouse."""
        if not self.is_letterboxed:
            return mouse
        density = sdl.size_in_pixels(self._window)[0] / self._window.size[0]
        viewport = self.viewport
        return mouse[0] * density - viewport.left, mouse[1] * density - viewport.top

    def compositor(self) -> Compositor:
        """Return the compositor to draw with. Ask in every frame, since a resize or a failing card replaces it."""
        size = self.viewport.size
        if self._compositor is None or self._compositor.size != size:
            try:
                self._close_compositor()
                self._compositor = self._gl.open_compositor(size) if self._gl else CpuCompositor(size)
            except BackendError as error:
                self._fall_back(error)
                return self.compositor()
            self._render_scale = RenderScale(size[1])
        self._compositor.is_live = self.is_live
        if isinstance(self._compositor, CpuCompositor):
            self._compositor.render_scale = self._render_scale.share if self.is_letterboxed else 1
        return self._compositor

    def check_gpu(self) -> None:
        """Compare the card with the CPU. This ends the launch, so from here on a failing card is never an error."""
        if self._gl:
            self.compositor()  # If this fails, it has fallen back already.
        if self._gl:
            try:
                self._gl.check()
            except BackendError as error:
                self._fall_back(error)
        self._may_fall_back = True

    def set_minimum_size(self, minimum_size: tuple[int, int] = _MIN_SIZE) -> None:
        self._window.minimum_size = minimum_size

    def show(self) -> None:
        self._is_shown = True
        self._window.set_icon(window_icon())
        self._window.show()

    def present(self) -> None:
        """Show what the compositor last drew."""
        if not self._compositor:
            return
        if not self._gl:
            self._present_in_software(self._compositor.picture())
            return
        area = self.viewport if self.is_letterboxed else pygame.Rect((0, 0), sdl.size_in_pixels(self._window))
        try:
            self._gl.present(area)
        except BackendError as error:
            self._fall_back(error)

    def close(self) -> None:
        if not self._gl:  # What a card holds goes with its context, and a failed one must be asked for nothing more.
            self._close_compositor()
        self._compositor = None
        self._window.destroy()

    def _open_gl(self, allow_software: bool) -> "GlWindow | None":
        """Open a GL window, or report why there is none and return None."""
        from bamf.app.window.gl_window import open_gl_window  # A game on the CPU never loads moderngl.

        try:
            gl = open_gl_window(self._title)
        except BackendError as error:
            self._report_failure(error)
            return None
        if gl.gpu.is_software and not allow_software:
            gl.native.destroy()
            self._report_failure(BackendError(f"the only OpenGL here is in software ({gl.gpu.name})"))
            self._notice_seconds_left = 0  # Having no card is not a fault to be reminded of on screen.
            return None
        return gl

    def _fall_back(self, error: BackendError) -> None:
        """Put a plain window in the GL window's place. SDL cannot turn one kind into the other."""
        self._report_failure(error)
        old = self._window
        size = native.default_size(on_gl=False) if self._is_fullscreen or not self._is_shown else old.size
        position = old.position if self._is_shown else pygame.WINDOWPOS_UNDEFINED
        minimum_size = old.minimum_size
        self.close()
        self._gl = None
        self._window = native.open_software_window(self._title, size, position)
        self._window.minimum_size = minimum_size
        if self._is_fullscreen:
            self.set_fullscreen(True)
        if self._is_shown:
            self.show()

    def _report_failure(self, error: BackendError) -> None:
        """Tell the player why the game is moving to the CPU, or raise the error if it may not move."""
        if not self._may_fall_back:
            raise error
        line = f"{error}; playing on the CPU"
        print(f"bamf: {line}", file=sys.stderr)
        self._notice = line[0].upper() + line[1:]
        self._notice_seconds_left = _NOTICE_SECONDS

    def _present_in_software(self, picture: pygame.Surface) -> None:
        if self._notice_seconds_left > 0:
            ui = UiCanvas(DrawList(picture.size))
            text = ui.paragraph(self._notice, 1100, 15, colors.AMBER)
            box = text.get_rect(midbottom=(ui.width / 2, ui.height - 64 * ui.unit))
            ui.panel(box.inflate(28 * ui.unit, 12 * ui.unit), 0.96)
            ui.layer.picture(text, box)
            blit_items(picture, ui.layer.items)
        surface, viewport = self._window.get_surface(), self.viewport
        if surface.get_size() != picture.get_size():
            surface.fill("black")
        surface.blit(picture, viewport)
        drawn = time.perf_counter()
        self._window.flip()
        if self._frame_started and isinstance(self._compositor, CpuCompositor) and self._compositor.shows_world:
            # A flip that waits for the display is not work.
            finished = drawn if pygame.display.get_driver() in _DRIVERS_WITH_VSYNC else time.perf_counter()
            self._render_scale.add_frame(finished - self._frame_started)

    def _close_compositor(self) -> None:
        compositor, self._compositor = self._compositor, None
        if compositor:
            compositor.close()


def open_window(title: str, backend: str, *, insist: bool = True) -> Window:
    """Open a window, or raise BackendError if there is no display.

    With `insist`, a "gl" back end that fails at launch raises that too, and does not fall back to the CPU.
    """
    native.start_video()
    return Window(title, backend, may_fall_back=not (insist and backend == "gl"))
