"""The loading screen compiles the numba kernels, or loads them from disk, so that none compiles in mid-frame."""

import gc
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread

import numpy as np
from numba.core.event import install_recorder

from bamf.app.window.window import Window
from bamf.level import parse_level
from bamf.lighting import Lamp, Scene, Sky, open_renderer
from bamf.lighting.cache import TileCache
from bamf.lighting.gl import atlas
from bamf.lighting.grid import place_view
from bamf.render.compose.gl.shape_table import prepare_shape_table
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.screenshot import render_level
from bamf.sim.navigation.kernel import distances
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state
from bamf.ui.style import CENTRE_X, draw_emblem, draw_text

_SAMPLE_LEVEL = "bamf 1\nsky:\n[map]\n.*..\n@..G\n####"
_COMPILING = "Compiling the lighting for this machine. This happens once."
_LOADING = "Loading"
# A launch that is over sooner than this shows no progress bar.
_PROGRESS_DELAY = 1.5  # seconds


def _render_light(*lights: Lamp | Sky) -> None:
    with open_renderer("cpu", (8, 8)) as renderer:
        renderer.render(Scene([(1, 1, 1, 1)], lights))


# Between them, these call every kernel that play on the CPU needs.
WARM_UP_STEPS: tuple[Callable[[], object], ...] = (
    lambda: Scene([(1, 1, 1, 1)]).solids.bvh,
    lambda: first_state(LevelRuntime(parse_level(_SAMPLE_LEVEL))),
    lambda: _render_light(Lamp(4, 4)),
    lambda: _render_light(Sky()),
    lambda: render_level(parse_level(_SAMPLE_LEVEL), "frame", 1, "cpu", reveal=False),
    lambda: distances(bytes(1), [0], 0, 0),
)


def compile_gl_kernels() -> None:
    """Compile the kernels that only the GL back end calls. This needs no context, so any thread may do it."""
    size, surfaces, table = (8, 8), atlas.empty_mask_list(1), np.empty((0, 0), np.float32)
    kind = next(iter(TileCache(size).plan(Scene([], [Lamp(4, 4)]), *place_view((0, 0, *size), size))))
    atlas.list_masks(kind.shadows, kind.emitter_ids[:0], kind.grid, kind.region(), surfaces)
    atlas.pack(kind.shadows, surfaces[:0], kind.grid, kind.region(), size, table, table, table)
    prepare_shape_table()


def warm_up(window: Window) -> bool:
    """Show progress while the kernels load and the card is checked. Return False if the player closed the window."""
    shows_from = time.monotonic() + _PROGRESS_DELAY
    steps = (*WARM_UP_STEPS, compile_gl_kernels) if window.is_on_gl else WARM_UP_STEPS
    # Numba raises this event only for a kernel that is not in the cache.
    with install_recorder("numba:compile") as compilations:
        for done, work in enumerate(steps):
            outcome: Future[object] = Future()
            worker = Thread(target=_run_into, args=(work, outcome), daemon=True)
            worker.start()
            worker.join(0.1)
            while worker.is_alive():
                if window.is_closing:
                    return False
                if time.monotonic() > shows_from:
                    draw_progress(window, _COMPILING if compilations.buffer else _LOADING, (done + 0.5) / len(steps))
                worker.join(0.1)
            outcome.result()
    window.check_gpu()
    gc.freeze()  # The editor loads no level through the app, and needs numba's objects hidden too.
    return not window.is_stopping


def freeze_heap() -> None:
    """Free all garbage, and hide what is left from later collections. Call this whenever a level has been loaded.

    A full collection would otherwise walk all of the level's objects and numba's, and drop several frames.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def _run_into(work: Callable[[], object], outcome: Future[object]) -> None:
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)


def draw_progress(window: Window, text: str, fraction: float) -> bool:
    """Show a progress bar that is filled to `fraction`. Return False if the player has closed the window."""
    window.show()  # This may resize the window, so it comes first.
    compositor = window.compositor()
    ui = UiCanvas(DrawList(compositor.size))
    ui.layer.fill(colors.NIGHT)
    draw_emblem(ui, "logo", (CENTRE_X, 240), 420, colors.MAGIC)
    ui.outline(colors.FAINT, ui.box(CENTRE_X - 203, 357, 406, 16), 1)
    ui.bar(ui.box(CENTRE_X - 200, 360, 400, 10), fraction, colors.MAGIC)
    draw_text(ui, text, (CENTRE_X, 400), 15)
    compositor.show_only(ui.layer)
    window.present()
    return not window.is_closing
