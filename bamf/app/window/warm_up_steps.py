"""These steps call every kernel that play needs, which compiles it or loads it from the disk cache.

Run as a program, this module is a worker that fills the cache. It takes the names of steps, and prints each when done.
"""

import gc
import os
import sys
from collections.abc import Callable, Iterable

import numpy as np

from bamf.level import parse_level
from bamf.lighting import Lamp, Scene, Sky, open_renderer
from bamf.lighting.cache import TileCache
from bamf.lighting.gl import atlas
from bamf.lighting.grid import place_view
from bamf.lighting.jit import before_each_pass
from bamf.lighting.kernel_cache import KernelCache
from bamf.render.compose.cpu.compositor import prepare_compositor
from bamf.render.compose.gl.shape_table import prepare_shape_table
from bamf.render.draw.software import prepare_kernels
from bamf.render.screenshot import render_level
from bamf.sim.navigation.kernel import distances
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state

_SAMPLE_LEVEL = "bamf 1\nsky:\n[map]\n.*..\n@..G\n####"
_DAYLIT_LEVEL = _SAMPLE_LEVEL.replace("*", ".")
_SOLIDS = [(1, 1, 1, 1)]


def _render_light(*lights: Lamp | Sky) -> None:
    with open_renderer("cpu", (8, 8)) as renderer:
        renderer.render(Scene(_SOLIDS, lights))


def _prepare_gl_kernels() -> None:
    """Call the kernels that only the GL back end uses. This needs no context, so any thread may do it."""
    size, surfaces, table = (8, 8), atlas.empty_mask_list(1), np.empty((0, 0), np.float32)
    kind = next(iter(TileCache(size).plan(Scene([], [Lamp(4, 4)]), *place_view((0, 0, *size), size))))
    atlas.list_masks(kind.shadows, kind.emitter_ids[:0], kind.grid, kind.region(), surfaces)
    atlas.pack(kind.shadows, surfaces[:0], kind.grid, kind.region(), size, table, table, table)
    prepare_shape_table()


# Each share is for one worker. They take about as long, and each needs the other's kernels only once those are stored.
SHARES: tuple[dict[str, Callable[[], object]], ...] = (
    {
        "solids": lambda: Scene(_SOLIDS).solids.bvh,
        "probe": lambda: first_state(LevelRuntime(parse_level(_SAMPLE_LEVEL))),
        "lamps": lambda: _render_light(Lamp(4, 4)),
        "gl": _prepare_gl_kernels,
    },
    {
        "brush": prepare_kernels,
        "compositor": prepare_compositor,
        "sky": lambda: _render_light(Sky()),
        "paths": lambda: distances(bytes(1), [0], 0, 0),
        "daylit frame": lambda: render_level(parse_level(_DAYLIT_LEVEL), "frame", 1, "cpu", reveal=True),
        "frame": lambda: render_level(parse_level(_SAMPLE_LEVEL), "frame", 1, "cpu", reveal=False),
    },
)
STEPS = {name: step for share in SHARES for name, step in share.items()}


def run_steps(names: Iterable[str] = STEPS) -> None:
    for name in names:
        STEPS[name]()


def _work(names: list[str]) -> None:
    def stop_if_useless() -> None:
        os.write(1, b" ")  # This fails once the game has gone, even if it was killed.
        if KernelCache.has_failed_to_save:
            sys.exit(1)

    with before_each_pass(stop_if_useless):
        for name in names:
            gc.freeze()  # Compiling makes much garbage, and each collection would walk all of numba.
            STEPS[name]()
            os.write(1, f"{name}\n".encode())


if __name__ == "__main__":
    _work(sys.argv[1:])
    os._exit(0)  # The game waits for this process, and numba takes a while to be torn down.
