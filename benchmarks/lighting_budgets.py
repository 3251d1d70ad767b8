"""What the lighting costs when it is cached, and what it costs the processor when it runs on GL."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any
from unittest.mock import patch

import moderngl
import numpy as np

from bamf.bench.lighting import SIZE, Case, cases, run_case, uncached
from bamf.bench.scenes import VIEW, house
from bamf.bench.timing import milliseconds, time_frames
from bamf.lighting import Ambient, Scene, open_renderer
from bamf.render.compose_cpu import blank
from bamf.render.compositor import Layers
from bamf.render.still import open_compositor
from bamf.render.view import View

_DRIVER_CALLS = (
    (moderngl.VertexArray, "render"),
    (moderngl.Framebuffer, "clear"),
    (moderngl.Framebuffer, "use"),
    (moderngl.Buffer, "orphan"),
    (moderngl.Buffer, "write"),
    (moderngl.Texture, "write"),
    (moderngl.Texture, "use"),
    (moderngl.Context, "__enter__"),
    (moderngl.Context, "__exit__"),
)


def cached_on_the_cpu() -> str:
    with open_renderer("cpu", SIZE) as renderer:
        buffer, surface = renderer.render(house().scene()), blank(SIZE)
        composite = time_frames(lambda _: buffer.apply(surface), count(), 1).median_ms
    return _cached("cpu", composite)


def cached_on_gl() -> str:
    compositor, view, lit = open_compositor("gl", SIZE), View(0, 0, SIZE, 20), Scene((), [Ambient()])
    columns, rows = view.cells(margin=1)
    layers = Layers(
        view, blank(SIZE), lit, lit, np.zeros((len(rows), len(columns), 4), np.uint8), np.zeros((0, 8), int)
    )

    def compose(_: int) -> None:
        compositor.compose(layers, lambda overlay: None)
        compositor.light.finish()

    # That is two full-screen passes: the layers, and the overlay.
    composite = time_frames(compose, count(), 1).median_ms / 2
    compositor.close()
    return _cached("gl", composite)


def _cached(backend: str, composite: float) -> str:
    with open_renderer(backend, SIZE) as renderer:
        means = {case.name: run_case(renderer, case, 2)[0].mean_ms for case in cases() if case.cached}
    ratios = "; ".join(f"{name} {ms:.2f} ms, {ms / composite:.2f}x" for name, ms in means.items())
    return f"one composite {composite:.2f} ms; {ratios}"


def host_time_on_gl() -> str:
    """Software GL draws on the calling thread, so time inside the driver's calls is taken out."""
    in_driver = [0.0]

    def timed(call: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any, **options: Any) -> Any:
            start = time.perf_counter()
            result = call(*arguments, **options)
            arguments[0].finish() if isinstance(arguments[0], moderngl.Context) else arguments[0].ctx.finish()
            in_driver[0] += (time.perf_counter() - start) * 1000
            return result

        return wrapper

    for owner, name in _DRIVER_CALLS:
        patch.object(owner, name, timed(getattr(owner, name))).start()
    layout, times = house(lamps=256), []
    with open_renderer("gl", SIZE) as renderer:
        for frame in map(layout.at_frame, range(16)):
            in_driver[0] = 0
            times.append(milliseconds(lambda: renderer.render(frame.scene(), VIEW)) - in_driver[0])  # noqa: B023
    return f"{np.median(times[2:]):.2f} ms a frame outside the driver, with 256 moving soft lamps and 256 moving solids"


def heavy_scene_on_gl() -> str:
    with open_renderer("gl", (1920, 1080)) as renderer:
        if renderer.is_software_gl:
            return f"not measured: {renderer.device} is software GL"
        case: Case = uncached("", house(lamps=256, solids=4096))
        return f"{run_case(renderer, case, 2)[0].median_ms:.2f} ms for 256 lamps and 4,096 solids at 1080p on {renderer.device}"
