"""The budgets of the lighting: its cost when it is cached, and its cost to the processor when it runs on GL."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any
from unittest.mock import patch

import moderngl
import numpy as np

from bamf.bench.lighting import SIZE, cases, run_case, uncached
from bamf.bench.scenes import VIEW, house
from bamf.bench.timing import milliseconds, time_frames
from bamf.lighting import Ambient, Scene, cache, open_renderer
from bamf.lighting.gl import lamps
from bamf.lighting.lamps import shadows
from bamf.lighting.solids import bvh
from bamf.render.compose.compositor import Layers
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.surfaces import opaque_surface
from bamf.render.screenshot import open_compositor
from bamf.render.view import View


def cached_on_the_cpu() -> str:
    with open_renderer("cpu", SIZE) as renderer:
        buffer, surface = renderer.render(house().build()), opaque_surface(SIZE)
        composite = time_frames(lambda _: buffer.apply(surface), count(), 1).median_ms
    return _cached("cpu", composite)


def cached_on_gl() -> str:
    compositor, view, lit = open_compositor("gl", SIZE), View(0, 0, SIZE, 20), Scene((), [Ambient()])
    layers = Layers(view, DrawList(SIZE), lit, lit, DrawList(SIZE), np.zeros((0, 8), int), DrawList(SIZE))

    def compose(_: int) -> None:
        compositor.compose(layers)
        compositor.light.finish()

    # That is two full-screen passes: the layers, and the overlay.
    composite = time_frames(compose, count(), 1).median_ms / 2
    compositor.close()
    return _cached("gl", composite)


def _cached(backend: str, composite: float) -> str:
    """Report each cached case's mean time, also as a multiple of `composite`, the time of one full-screen pass."""
    with open_renderer(backend, SIZE) as renderer:
        means = {case.name: run_case(renderer, case, 2)[0].mean_ms for case in cases() if case.cached}
    ratios = "; ".join(f"{name} {ms:.2f} ms, {ms / composite:.2f}x" for name, ms in means.items())
    return f"one composite {composite:.2f} ms; {ratios}"


def host_time_on_gl() -> str:
    """Report the processor's time for a GL frame, split into Python and compiled kernels.

    Software GL draws on the calling thread, so the calls that draw are switched off for this.
    """
    in_kernels = [0.0]

    def timed(kernel: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any) -> Any:
            start = time.perf_counter()
            result = kernel(*arguments)
            in_kernels[0] += (time.perf_counter() - start) * 1000
            return result

        return wrapper

    patch.object(moderngl.VertexArray, "render", lambda *_, **__: None).start()
    patch.object(moderngl.Framebuffer, "clear", lambda *_, **__: None).start()
    for module in (cache, lamps, shadows, bvh):
        for name, value in list(vars(module).items()):
            if getattr(value, "targetoptions", {}).get("nogil"):  # Only kernels have this option.
                patch.object(module, name, timed(value)).start()
    totals, kernels = [], []
    with open_renderer("gl", SIZE) as renderer:
        for frame in map(house(lamps=256).at_frame, range(100)):
            in_kernels[0] = 0
            totals.append(milliseconds(lambda: renderer.render(frame.build(), VIEW)))  # noqa: B023
            kernels.append(in_kernels[0])
    python, compiled = np.median(np.subtract(totals, kernels)), np.median(kernels)
    return f"256 moving soft lamps: {python:.2f} ms of Python and uploads, {compiled:.2f} ms of compiled geometry"


def heavy_scene_on_gl() -> str:
    with open_renderer("gl", (1920, 1080)) as renderer:
        if renderer.is_software_gl:
            return f"not measured: {renderer.device} is software GL"
        timing, _ = run_case(renderer, uncached("", house(lamps=256, solids=4096)), 2)
        return f"{timing.median_ms:.2f} ms for 256 lamps and 4,096 solids at 1080p on {renderer.device}"
