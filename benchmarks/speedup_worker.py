"""One side of speedups.py, which times the version of Bamf that PYTHONPATH names. It uses only what 0.2 already had.

Given a back end and a scene, it draws a frame for each line of its input, and prints the frame's cost. Given `launch`,
it starts the game, and ends after the title screen's first frame.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import bamf
from bamf.bench import scenes
from bamf.bench.scenes import VIEW, house, rubble
from bamf.lighting import Ambient, Scene, Sky, Sun, open_renderer

_DAYLIGHT = Sun(50, 4, intensity=0.3), Sky(intensity=0.3)

# Every lamp and solid of these moves on every frame, so nothing can be cached.
_UNCACHED: dict[str, Callable[[], Any]] = {
    "house": house,
    "rubble": rubble,
    "sky": lambda: house()._replace(lights=[Sky()]),
    "4096 solids": lambda: house(solids=4096),
    "256 lamps": lambda: house(lamps=256),
    "triangles": lambda: scenes.shaped_rubble("triangles"),
    "rubble, sky": lambda: rubble()._replace(lights=[Sky()]),
    "triangles, sky": lambda: scenes.shaped_rubble("triangles")._replace(lights=[Sky()]),
}


def _cached_frame(change: str, still: Any, frame: int) -> tuple[Any, Any]:
    """Return a frame of the house under all its lights, in which only the one thing named changes."""
    lamps, ambient, view = still.lights, Ambient(intensity=0.05), VIEW
    if change == "scrolling":
        view = VIEW._replace(x=abs(frame * 2.37 % 640 - 320) - 160)
    elif change == "flickering":
        lamps = [lamp._replace(intensity=0.4 + (frame + index) % 5 / 50) for index, lamp in enumerate(lamps)]
    elif change == "fading":
        ambient = Ambient(intensity=frame % 100 / 1000)
    return still._replace(lights=[*lamps, *_DAYLIGHT, ambient]), view


def _serve_frames(backend: str, name: str) -> None:
    if backend == "gl without drawing":  # Software GL draws on the CPU, which a graphics card would spare.
        patch("moderngl.VertexArray.render", lambda *_, **__: None).start()
        patch("moderngl.Framebuffer.clear", lambda *_, **__: None).start()
    still = _UNCACHED[name]() if name in _UNCACHED else house()
    with open_renderer(backend.split()[0], (1280, 720)) as renderer:
        for frame, _ in enumerate(sys.stdin):
            scene, view = (still.at_frame(frame), VIEW) if name in _UNCACHED else _cached_frame(name, still, frame)
            clock, cpu = time.perf_counter(), time.process_time()
            renderer.render(Scene(scene.solids, scene.lights), view)
            renderer.finish()
            print(json.dumps([1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - cpu)]), flush=True)


def _launch() -> None:
    from bamf.cli import app

    module = import_module("bamf.app.window")
    window = getattr(module, "Window", None) or import_module("bamf.app.window.window").Window
    frames = window.frames

    def first_frame(self: Any) -> Iterator[Any]:
        yield from islice(frames(self), 1)
        os._exit(0)

    window.frames = first_frame
    app([])


if __name__ == "__main__":
    assert Path(bamf.__file__).is_relative_to(os.environ["PYTHONPATH"]), f"the wrong Bamf was found: {bamf.__file__}"
    if sys.argv[1] == "launch":
        _launch()
    else:
        _serve_frames(*sys.argv[1:])
