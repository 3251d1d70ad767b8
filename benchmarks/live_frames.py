"""The budgets of the heaviest levels, played as a window plays them: with stand-ins, and the CPU's render scale."""

import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any
from unittest.mock import patch

import moderngl
import numpy as np

from bamf.app.session import Session
from bamf.app.window import native
from bamf.app.window.loading import freeze_heap, warm_up
from bamf.app.window.pacing import Pacer
from bamf.app.window.warm_up_steps import run_steps
from bamf.app.window.window import Window, open_window
from bamf.audio import Audio, Volumes
from bamf.bench.frames import Playthrough, shipped_run
from bamf.bench.timing import Timing, memory_mb, milliseconds
from bamf.lighting.gl.context import Gpu
from bamf.render import gl_check
from bamf.sim.state import Command

HEAVIEST = "observatory", "mint"
_SOUND_SYNTHESIS_WAIT = 3  # seconds, which is ample
# Every second the player does the next of these: turn the wheel by some steps, or look far for that second (None).
_CAMERA_MOVES = 1, 1, 0, None, -1, -1, -1, -1, None, None, 0, 1, 1, 0
_FRAMES_PER_MOVE = 60


def in_a_window(names: Iterable[str], size: tuple[int, int] = (1280, 720), zooms: bool = False) -> str:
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
    lines = [f"\n  {name}: {_play_in(window, name, audio, zooms)}" for name in names]
    audio.close()
    return "".join(lines)


def on_gl(size: tuple[int, int], zooms: bool = False) -> str:
    """Report the processor's time and the uploads of GL frames.

    Software GL draws on the processor, so the calls that draw are switched off, and so is the check of what they drew.
    """
    uploads: list[int] = []
    patch.object(moderngl.VertexArray, "render", lambda *_, **__: None).start()
    patch.object(moderngl.Framebuffer, "clear", lambda *_, **__: None).start()
    patch.object(gl_check, "_compare", lambda *_: None).start()
    for resource in (moderngl.Texture, moderngl.Buffer):
        patch.object(resource, "write", _counting(resource.write, uploads)).start()
    run_steps()
    # The context is on this thread, as a window's is.
    settings: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    gpu = Gpu(moderngl.create_context(require=330, standalone=True, **settings), allow_software=True)
    compositor, lines = gl_check.CheckedCompositor(size, gpu), []
    compositor.is_live = True
    for name in HEAVIEST:
        game, times, megabytes = _loaded(Playthrough(*shipped_run(name), compositor)), [], []
        for number, command in enumerate(game.commands()):
            uploads.clear()
            started = time.process_time()
            _frame(game, number, command, zooms)
            times.append(1000 * (time.process_time() - started))
            megabytes.append(sum(uploads) / 2**20)
        if compositor.failure:
            raise compositor.failure
        uploaded = "uploads median {:.2f} MB, 99% {:.1f} MB, worst {:.1f} MB".format(
            *np.percentile(megabytes, (50, 99, 100))
        )
        lines.append(f"\n  {name}: {_summary(times)}; {uploaded}; {memory_mb():.0f} MB")
    return "".join(lines)


def _play_in(window: Window, name: str, audio: Audio, zooms: bool) -> str:
    game = _loaded(Playthrough(*shipped_run(name), window.compositor(), window.present, audio))
    times, heights = [], Counter[int]()
    for number, (command, _) in enumerate(zip(game.commands(), window.frames(), strict=False)):
        game.compositor = window.compositor()
        times.append(milliseconds(partial(_frame, game, number, command, zooms)))
        heights[game.compositor.light.size[1]] += 1
    late = sum(ms > 1000 / 60 for ms in times) / len(times)
    rate = f"{1000 / Timing.of(times).mean_ms:.0f} frames a second, {late:.1%} over a 60th"
    scales = ", ".join(f"{frames / len(times):.0%} at {height} rows" for height, frames in heights.most_common())
    return f"{_summary(times)}; {rate}; {scales}; {memory_mb():.0f} MB"


def _loaded(game: Playthrough) -> Playthrough:
    """Do what the app does before a level's second frame."""
    game.draw()
    freeze_heap()
    return game


def _frame(game: Playthrough, number: int, command: Command, zooms: bool) -> None:
    if zooms:
        _move_camera(game.session, number)
    game.frame(command)


def _move_camera(session: Session, frame: int) -> None:
    move, frames_since = divmod(frame, _FRAMES_PER_MOVE)
    steps = _CAMERA_MOVES[move % len(_CAMERA_MOVES)]
    if steps is None:
        session.look((move % 2, 0.5), 1 / 60)
    elif not frames_since:
        session.camera.stop_looking()
        session.camera.zoom(steps)


def _counting(write: Callable[..., None], uploads: list[int]) -> Callable[..., None]:
    def counted(resource: object, data: Any, *arguments: Any, **options: Any) -> None:
        uploads.append(memoryview(data).nbytes)
        write(resource, data, *arguments, **options)

    return counted


def _summary(times: list[float]) -> str:
    figures = "{frames} frames, median {median_ms:.1f} ms, 99% {p99_ms:.1f} ms, worst {worst_ms:.1f} ms"
    return figures.format(**Timing.of(times)._asdict())
