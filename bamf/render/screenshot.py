"""This module renders a whole level at tick 0, with no window."""

import math
from collections.abc import Collection

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.level import Level
from bamf.lighting import open_renderer
from bamf.lighting.backends import checked_size, on_backend
from bamf.render.compose.compositor import Compositor
from bamf.render.compose.cpu.compositor import CpuCompositor
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.debug import draw_debug_overlays
from bamf.render.painter import paint_still
from bamf.render.sight import sight_scene
from bamf.render.view import View
from bamf.sim.light import scene_of
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state

_DEFAULT_SCALE = 20
_DEFAULT_MAX_PIXELS = 4096 * 4096
_DEFAULT_MAX_SIDE = 8192


def default_scale(level: Level) -> int:
    """Return the game's own scale in pixels to a tile, or less where that would make a huge picture."""
    by_area = math.isqrt(_DEFAULT_MAX_PIXELS // (level.width * level.height))
    return min(_DEFAULT_SCALE, by_area, _DEFAULT_MAX_SIDE // max(level.width, level.height))


def render_level(
    level: Level, layer: str, scale: float, backend: str, reveal: bool = False, overlays: Collection[str] = ()
) -> NDArray[np.float32]:
    """Return the "frame", "light" or "sight" layer as RGB from 0 to 1, shaped (height, width, 3)."""
    size = checked_size((max(round(level.width * scale), 1), max(round(level.height * scale), 1)))
    runtime, view = LevelRuntime(level), View(0, 0, size, scale)
    frame = RenderFrame(runtime, first_state(runtime))
    if layer != "frame":
        scene = scene_of(runtime, frame.state) if layer == "light" else sight_scene(frame, view)
        with open_renderer(backend, size) as renderer:
            return renderer.render(scene, view.tiles).to_array()

    def draw_overlays(ui: UiCanvas) -> None:
        if overlays:
            draw_debug_overlays(ui.layer, view, frame, overlays, level.start)

    compositor = open_compositor(backend, size)
    try:
        paint_still(compositor, view, frame, draw_overlays, reveal)
        pixels = pygame.surfarray.array3d(compositor.picture()).swapaxes(0, 1)
        return np.ascontiguousarray(pixels, np.float32) / np.float32(255)
    finally:
        compositor.close()


def open_compositor(backend: str, size: tuple[int, int]) -> Compositor:
    """Return a compositor that needs no window, on the back end that `open_renderer` would choose."""

    def on_gl(allow_software: bool) -> Compositor:
        from bamf.lighting.gl.context import headless_gpu
        from bamf.render.compose.gl.compositor import GlCompositor

        return GlCompositor(size, headless_gpu(allow_software=allow_software))

    return on_backend(backend, on_gl, lambda: CpuCompositor(size))
