"""The budgets of the heaviest levels, played as a window plays them: with stand-ins, and the CPU's render scale.

Each figure that has a target is followed by whether it meets it. A `restless` player zooms, looks and opens the map.
A `quick` run times only a sample of the frames. Each stretch starts with cold caches, so trust only its median.
"""

import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import Any
from unittest.mock import patch

import moderngl
import numpy as np

from bamf.app.window import native
from bamf.app.window.loading import freeze_heap, warm_up
from bamf.app.window.optics_steps import features_of, steps_for
from bamf.app.window.pacing import Pacer
from bamf.app.window.warm_up_steps import run_steps
from bamf.app.window.window import Window, open_window
from bamf.audio import Audio, Volumes
from bamf.bench.frames import Playthrough, shipped_run
from bamf.bench.timing import Timing, memory_mb, milliseconds
from bamf.lighting.gl.context import Gpu
from bamf.render import gl_check
from bamf.sim.state import Command

HEAVIEST = "gaol", "museum"
_SOUND_SYNTHESIS_WAIT = 3  # seconds, which is ample
# Every second a restless player does the next of these. A number is a turn of the wheel by that many steps.
_MOVES: tuple[int | str, ...] = 1, 1, "map", "look", -1, -1, -1, -1, "look", "look", "map", 1, 1, 0
_FRAMES_PER_MOVE = 60
_CYCLE, _SAMPLED = 900, 180  # frames; a quick run draws only the start of each cycle
_MAX_FRAME_MS, _MAX_99_MS, _MAX_MEDIAN_MS_ON_GL = 50, 1000 / 60, 6
_MAX_MEDIAN_UPLOAD_MB, _MAX_MEMORY_MB = 2, 500


def in_a_window(
    names: Iterable[str], size: tuple[int, int] = (1280, 720), restless: bool = False, quick: bool = False
) -> str:
    """Time each level's replay on the CPU, with sound if there is a device, such as SDL_AUDIODRIVER=dummy."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return "not measured: there is no display; run this under xvfb-run"
    patch.object(native, "default_size", lambda on_gl: size).start()
    patch.object(Pacer, "wait", lambda *_: 0).start()
    window = open_window("Bamf", "cpu")
    warm_up(window)
    window.show()
    audio = Audio(Volumes(1, 1, 1, 1))
    time.sleep(_SOUND_SYNTHESIS_WAIT)
    lines = [f"\n  {name}: {_play_in(window, name, audio, restless, quick)}" for name in names]
    audio.close()
    return "".join(lines)


def on_gl(names: Iterable[str], size: tuple[int, int], restless: bool = False, quick: bool = False) -> str:
    """Report the processor's time and the uploads of GL frames.

    Software GL draws on the processor, so the calls that draw are switched off, and so is the check of what they drew.
    The time that the driver spends on uploading and allocating is left out. So are the textures that a card holds.
    """
    driver = _Driver()
    patch.object(moderngl.VertexArray, "render", lambda *_, **__: None).start()
    patch.object(moderngl.Framebuffer, "clear", lambda *_, **__: None).start()
    patch.object(gl_check, "_compare", lambda *_: None).start()
    for resource in (moderngl.Texture, moderngl.Buffer):
        patch.object(resource, "write", driver.counting(resource.write)).start()
    for kind, maker in ((moderngl.Texture, "texture"), (moderngl.Renderbuffer, "depth_renderbuffer")):
        patch.object(moderngl.Context, maker, driver.weighing(getattr(moderngl.Context, maker))).start()
        patch.object(kind, "release", driver.weighing(kind.release)).start()
    run_steps()
    # The context is on this thread, as a window's is.
    settings: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    gpu = Gpu(moderngl.create_context(require=330, standalone=True, **settings), allow_software=True)
    compositor, lines = gl_check.CheckedCompositor(size, gpu), []
    for name in names:
        game, times, megabytes = _loaded(Playthrough(*shipped_run(name), compositor)), [], []
        for number, command in _commands(game, quick):
            driver.uploaded, driver.seconds, started = 0, 0.0, time.process_time()
            _frame(game, number, command, restless)
            times.append(1000 * (time.process_time() - started - driver.seconds))
            megabytes.append(driver.uploaded / 2**20)
        if compositor.failure:
            raise compositor.failure
        median, p99, worst = np.percentile(megabytes, (50, 99, 100))
        uploaded = f"uploads median {_judged(median, 'MB', _MAX_MEDIAN_UPLOAD_MB, 2)}, 99% {p99:.1f}, worst {worst:.1f}"
        timing = _summary(times, max_median=None if restless else _MAX_MEDIAN_MS_ON_GL)
        memory = f"{_memory(driver.texture_mb)}, and {driver.texture_mb:.0f} MB of textures"
        lines.append(f"\n  {name}: {timing}; {uploaded}; {memory}")
    return "".join(lines)


def _play_in(window: Window, name: str, audio: Audio, restless: bool, quick: bool) -> str:
    game = _loaded(Playthrough(*shipped_run(name), window.compositor(), window.present, audio))
    times, heights = [], Counter[int]()
    for (number, command), _ in zip(_commands(game, quick), window.frames(), strict=False):
        game.compositor = window.compositor()
        times.append(milliseconds(partial(_frame, game, number, command, restless)))
        heights[game.compositor.light.size[1]] += 1
    late = sum(ms > 1000 / 60 for ms in times) / len(times)
    rate = f"{1000 / Timing.of(times).mean_ms:.0f} frames a second, {late:.1%} over a 60th"
    scales = ", ".join(f"{frames / len(times):.0%} at {height} rows" for height, frames in heights.most_common())
    return f"{_summary(times, max_99=None if restless else _MAX_99_MS)}; {rate}; {scales}; {_memory()}"


def _loaded(game: Playthrough) -> Playthrough:
    """Do what the app does before the second frame of a level that is chosen from its menus."""
    features = features_of(game.session.run.runtime.level)
    for load_kernels in steps_for(features, for_gl=isinstance(game.compositor, gl_check.CheckedCompositor)).values():
        load_kernels()
    game.compositor.is_live = True
    game.draw()
    freeze_heap()
    return game


def _commands(game: Playthrough, quick: bool) -> Iterator[tuple[int, Command]]:
    """Yield the number and the command of each frame to time, and play the others."""
    session = game.session
    for number, command in enumerate(game.commands()):
        if not quick or number % _CYCLE < _SAMPLED:
            yield number, command
        else:
            session.play(1 / 60, repeat(command).__next__)
            if not number % 10:
                session.explored.explore(session.frame(), session.view(game.compositor.size))


def _frame(game: Playthrough, number: int, command: Command, restless: bool) -> None:
    if restless:
        _fidget(game, number)
    game.frame(command)


def _fidget(game: Playthrough, frame: int) -> None:
    """Make a restless player's move. He shuts the map at once, since only its first frame paints the plan."""
    count, frames_since = divmod(frame, _FRAMES_PER_MOVE)
    move, camera = _MOVES[count % len(_MOVES)], game.session.camera
    game.is_map_open = move == "map" and not frames_since
    if move == "look":
        game.session.look((count % 2, 0.5), 1 / 60)
    elif not frames_since:
        camera.stop_looking()
        camera.zoom(move if isinstance(move, int) else 0)


@dataclass
class _Driver:
    """The bytes that a GL driver has been sent, the time that it took over them, and its textures' memory."""

    uploaded: int = 0
    seconds: float = 0
    texture_mb: float = 0

    def weighing(self, allocate_or_free: Callable[..., object]) -> Callable[..., object]:
        def weighed(*arguments: Any, **options: Any) -> object:
            started, before, resource = time.thread_time(), memory_mb(), allocate_or_free(*arguments, **options)
            self.seconds += time.thread_time() - started
            self.texture_mb += memory_mb() - before
            return resource

        return weighed

    def counting(self, write: Callable[..., None]) -> Callable[..., None]:
        def counted(resource: object, data: Any, *arguments: Any, **options: Any) -> None:
            started = time.thread_time()
            write(resource, data, *arguments, **options)
            self.seconds += time.thread_time() - started
            self.uploaded += memoryview(data).nbytes

        return counted


def _summary(times: list[float], max_median: float | None = None, max_99: float | None = None) -> str:
    timing = Timing.of(times)
    median, p99 = _judged(timing.median_ms, "ms", max_median), _judged(timing.p99_ms, "ms", max_99)
    return f"{timing.frames} frames, median {median}, 99% {p99}, worst {_judged(timing.worst_ms, 'ms', _MAX_FRAME_MS)}"


def _memory(left_out: float = 0) -> str:
    return _judged(memory_mb() - left_out, "MB", _MAX_MEMORY_MB, digits=0)


def _judged(figure: float, unit: str, limit: float | None, digits: int = 1) -> str:
    verdict = "" if limit is None else f" ({'within' if figure <= limit else 'OVER'} {limit:.3g})"
    return f"{figure:.{digits}f} {unit}{verdict}"
