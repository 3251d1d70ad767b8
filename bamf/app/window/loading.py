"""The loading screen shows a progress bar while the player waits for the kernels, or for other long work."""

import gc
from contextlib import closing

import pygame

from bamf.app.window.kernel_loader import KernelLoader
from bamf.app.window.optics_kernels import OPTICS_KERNELS
from bamf.app.window.optics_steps import prepare_shaders
from bamf.app.window.window import Window
from bamf.level import Level
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.plain import plain_picture
from bamf.sim.runtime_cache import clear_runtime_caches
from bamf.ui.style import CENTRE_X, draw_emblem, draw_text

# A launch that is over sooner than this shows no progress bar.
PROGRESS_DELAY = 1.5  # seconds
_PRESSES_AND_WHEEL = pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL


def warm_up(window: Window) -> bool:
    """Load the kernels and check the card, showing any slow progress. Return False if the player closed the window."""
    with closing(KernelLoader(window.is_on_gl)) as kernels:
        kernels.loads_from_cache(PROGRESS_DELAY)
        return wait_for_kernels(window, kernels, can_cancel=False)


def warm_up_for(window: Window, level: Level, can_cancel: bool = False) -> bool:
    """Load the kernels for a level's mirrors, glass and bounce, if it has any. Return False if the player gave up."""

    def wait(kernels: KernelLoader) -> bool:
        kernels.loads_from_cache(PROGRESS_DELAY)
        is_ready = _show_progress(window, kernels, can_cancel)
        if is_ready and window.is_on_gl:
            prepare_shaders(window.compositor(), level)
        return is_ready

    return OPTICS_KERNELS.load(level, window.is_on_gl, wait)


def wait_for_kernels(window: Window, kernels: KernelLoader, can_cancel: bool) -> bool:
    """Show progress until the kernels are ready, and check the card. Return False if the player would not wait."""
    if not _show_progress(window, kernels, can_cancel):
        return False
    if kernels.is_compiling:
        OPTICS_KERNELS.compile_in_background(window.is_on_gl)
    window.check_gpu()
    gc.freeze()  # The editor loads no level through the app, and needs numba's objects hidden too.
    return not window.is_stopping


def _show_progress(window: Window, kernels: KernelLoader, can_cancel: bool) -> bool:
    is_ready = kernels.is_ready()
    while not is_ready:
        if not draw_progress(
            window, loading_caption(kernels), kernels.progress, "Esc to go back" if can_cancel else ""
        ):
            return False
        is_ready = kernels.is_ready(0.1)
        # An impatient click must not become the level's first teleport.
        keys = [event.scancode for event in pygame.event.get(_PRESSES_AND_WHEEL) if event.type == pygame.KEYDOWN]
        if can_cancel and pygame.KSCAN_ESCAPE in keys:
            return False
    return True


def loading_caption(kernels: KernelLoader) -> str:
    return "Compiling the lighting for this machine" if kernels.is_compiling else "Loading"


def freeze_heap() -> None:
    """Free all garbage, the last level too, and hide what is left from later collections. Call it on loading a level.

    A full collection would otherwise walk all of the level's objects and numba's, and drop several frames.
    """
    clear_runtime_caches()
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def draw_progress(window: Window, text: str, fraction: float, hint: str = "") -> bool:
    """Show a progress bar that is filled to `fraction`. Return False if the player has closed the window."""
    window.show()  # This may resize the window, so it comes first.
    ui = UiCanvas(DrawList(window.compositor().size))
    ui.layer.fill(colors.NIGHT)
    draw_emblem(ui, "logo", (CENTRE_X, 240), 420, colors.MAGIC)
    ui.outline(colors.FAINT, ui.box(CENTRE_X - 203, 357, 406, 16), 1)
    ui.bar(ui.box(CENTRE_X - 200, 360, 400, 10), fraction, colors.MAGIC)
    draw_text(ui, text, (CENTRE_X, 400), 15)
    if hint:
        draw_text(ui, hint, (CENTRE_X, 680), 15, colors.FAINT)
    show_picture(window, plain_picture(ui.layer))
    return not window.is_closing


def show_picture(window: Window, picture: pygame.Surface) -> None:
    """Fill the window with a picture that has its compositor's size. This needs no kernel."""
    compositor, layer = window.compositor(), DrawList(picture.size)
    layer.picture(picture)
    compositor.show_only(layer)
    window.present()
