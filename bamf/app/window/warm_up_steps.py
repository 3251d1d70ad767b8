"""These steps call every kernel that any level needs, which compiles it or loads it from the disk cache.

Run as a program, this module is a worker that fills the cache. It takes the names of steps, and prints each when done.
"""

import ctypes
import gc
import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import closing

from bamf.app.window.optics_steps import FEATURES, steps_for
from bamf.level import parse_level
from bamf.lighting import Lamp, Scene, open_renderer
from bamf.lighting.cache import PaintJob, TileCache
from bamf.lighting.cpu.renderer import CpuRenderer
from bamf.lighting.grid import place_view
from bamf.lighting.jit import before_each_pass
from bamf.lighting.kernel_cache import KernelCache
from bamf.lighting.precompile import warm_up_gl
from bamf.render.compose.cpu.compositor import CpuCompositor, prepare_compositor
from bamf.render.compose.gl.shape_table import prepare_shape_table
from bamf.render.cover.cover_layer import prepare_cover
from bamf.render.draw.brush import Brush
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.rays import Visibility, resample
from bamf.render.draw.software import prepare_kernels
from bamf.render.frame import RenderFrame
from bamf.render.fx.particles import DUST, ParticleSystem
from bamf.render.fx.puffs import Puffs
from bamf.render.overlay.guards.cones import prepare_cones
from bamf.render.overlay.hatching import draw_hatching
from bamf.render.overlay.smoke import draw_smoke
from bamf.render.painter import paint_still
from bamf.render.view import View
from bamf.sim.navigation.kernel import distances
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state, unlit_first_state

_SAMPLE_LEVEL = "bamf 1\nsky:\n[map]\n.*..\n@..G\n####"
_OVERLAY_LEVEL = "bamf 1\n[map]\n.m.%\n@m..\n####\n[legend]\nm = mesh"
IN_THE_BACKGROUND = "--background"  # as a worker's first argument, this has it give way to the game
_SIZE = 8, 8
_SOLIDS = [(1, 1, 1, 1)]


def _render_a_lamp() -> None:
    with open_renderer("cpu", _SIZE) as renderer:
        renderer.render(Scene(_SOLIDS, [Lamp(4, 4)]))


def _plan_a_lamp() -> None:
    TileCache(_SIZE).plan(Scene(_SOLIDS, [Lamp(4, 4)]), *place_view((0, 0, *_SIZE), _SIZE))


def _prepare_gl_kernels() -> None:
    warm_up_gl(Scene(_SOLIDS, [Lamp(4, 4)]))
    prepare_shape_table()


class _UnlitRenderer(CpuRenderer):
    """This renderer stops short of painting, so that one worker need not wait for the other's slowest kernel."""

    def _paint(self, job: PaintJob) -> None:
        self._count_daylight(job)


def _paint_unlit(text: str) -> None:
    runtime = LevelRuntime(parse_level(text))
    with closing(CpuCompositor(_SIZE)) as compositor:
        compositor.close()
        compositor.light, compositor.sight = _UnlitRenderer(_SIZE), _UnlitRenderer(_SIZE)
        paint_still(compositor, View(0, 0, _SIZE, 2), RenderFrame(runtime, unlit_first_state(runtime)), lambda _: None)


def _prepare_overlay() -> None:
    """Draw the things that only some frames have: cones, hatching, smoke, a puff, particles and a dashed line."""
    runtime = LevelRuntime(parse_level(_OVERLAY_LEVEL))
    frame = RenderFrame(runtime, unlit_first_state(runtime))
    brush, sight, place = Brush(DrawList(_SIZE), View(0, 0, _SIZE, 2)), Visibility(frame), frame.thief.centre
    prepare_cones()
    draw_hatching(brush, frame)
    draw_smoke(brush, frame, True, 0)
    resample([(0, 0), (1, 1)])
    puffs, particles = Puffs(), ParticleSystem()
    puffs.arrive(place, 0)
    particles.emit(DUST, place, 0)
    for effect in (puffs, particles):
        effect.draw(brush, sight, 0)


# Each share is for one worker. They take about as long, and each needs the other's kernels only once those are stored.
SHARES: tuple[dict[str, Callable[[], object]], ...] = (
    {
        "solids": lambda: Scene(_SOLIDS).solids.bvh,
        "shadows": _plan_a_lamp,
        "probe": lambda: first_state(LevelRuntime(parse_level(_SAMPLE_LEVEL))),
        "lamps": _render_a_lamp,
    },
    {
        "brush": prepare_kernels,
        "compositor": prepare_compositor,
        "cover": prepare_cover,
        "overlay": _prepare_overlay,
        "paths": lambda: distances(bytes(1), [0], 0, 0),
        "frame": lambda: _paint_unlit(_SAMPLE_LEVEL.replace("G", ".")),
        "guard": lambda: _paint_unlit(_SAMPLE_LEVEL),
        "gl": _prepare_gl_kernels,
    },
)
STEPS = {name: step for share in SHARES for name, step in share.items()}


def run_steps(names: Iterable[str] = STEPS) -> None:
    for name in names:
        STEPS[name]()


def _work(names: list[str]) -> None:
    steps, parent = STEPS | steps_for(FEATURES, for_gl=True), os.getppid()
    if is_in_background := names[0] == IN_THE_BACKGROUND:
        _lower_priority()

    def stop_if_useless() -> None:
        if not is_in_background:
            os.write(1, b" ")  # This fails once the game has gone, even if it was killed.
        elif os.getppid() != parent:  # Nobody reads a background worker's pipe, which so many writes would fill.
            sys.exit(1)
        if KernelCache.has_failed_to_save:
            sys.exit(1)

    with before_each_pass(stop_if_useless):
        for name in names[is_in_background:]:
            gc.freeze()  # Compiling makes much garbage, and each collection would walk all of numba.
            steps[name]()
            os.write(1, f"{name}\n".encode())


def _lower_priority() -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), subprocess.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)


if __name__ == "__main__":
    _work(sys.argv[1:])
    os._exit(0)  # The game waits for this process, and numba takes a while to be torn down.
