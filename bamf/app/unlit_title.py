"""Until the kernels are ready, the title screen's menus work over a picture of its level with the lights off."""

import time
from functools import lru_cache

import pygame

from bamf.app.app import App, LoopState
from bamf.app.scenes.title import TitleScene, title_runtime
from bamf.app.window.kernel_loader import KernelLoader
from bamf.app.window.loading import loading_caption, show_picture, wait_for_kernels
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.plain import plain_picture
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.render.world.world_layer import WorldLayer
from bamf.sim.step import unlit_first_state
from bamf.ui.style import WIDTH, draw_text

_DUSK = 92, 92, 150
_IDLE_FRAME_SECONDS = 0.25  # Nothing moves unless the player does, and the compilers need the processor.


def run_unlit_title(app: App, kernels: KernelLoader) -> bool:
    """Run the app's menus until the kernels are ready, and leave it with a scene. Return False if the player left."""
    window, unlit_level = app.window, lru_cache(maxsize=1)(_unlit_level)
    app.wait_for_kernels = lambda: wait_for_kernels(window, kernels, can_cancel=True)
    next_idle_frame, backdrop = 0.0, None
    for seconds, events in () if kernels.is_ready() else window.frames():
        for event in events:
            app.handle(event)
        if app.state is not LoopState.RUNNING or app.scene or kernels.is_ready():
            break
        app.audio.update(seconds, None)
        window.set_focus_click_through(True)
        app.update_notices(seconds)
        if events or time.monotonic() > next_idle_frame:
            next_idle_frame = time.monotonic() + _IDLE_FRAME_SECONDS
            backdrop = unlit_level(window.compositor().size)
            _draw(app, backdrop, kernels)
    app.wait_for_kernels = None
    if app.state is not LoopState.RUNNING or window.is_stopping:
        return False
    if not app.scene:
        if not wait_for_kernels(window, kernels, can_cancel=False):
            return False
        app.show(TitleScene(app, fades_from=backdrop), *app.pages)
    return True


def _draw(app: App, backdrop: pygame.Surface, kernels: KernelLoader) -> None:
    ui = UiCanvas(DrawList(backdrop.size), text_size=app.settings.text_size)
    ui.layer.picture(backdrop)
    app.draw_menus(ui)
    if len(app.pages) == 1:  # The other pages use this corner.
        draw_text(ui, loading_caption(kernels), (WIDTH - 30, 28), 14, colors.PAPER, "midright")
        ui.bar(ui.box(WIDTH - 230, 46, 200, 4), kernels.progress, colors.MAGIC)
    show_picture(app.window, plain_picture(ui.layer))


def _unlit_level(size: tuple[int, int]) -> pygame.Surface:
    runtime, layer = title_runtime(), DrawList(size)
    view, frame = View(0, 0, size, size[0] / runtime.level.width), RenderFrame(runtime, unlit_first_state(runtime))
    WorldLayer(runtime.level).draw(layer, view, frame, Animator(), reduced_motion=False)
    picture = plain_picture(layer)
    picture.fill(_DUSK, special_flags=pygame.BLEND_RGB_MULT)
    return picture
