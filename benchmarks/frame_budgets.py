"""The budgets of whole frames, which are 1280 x 720 and on the CPU back end unless a name says GL."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import islice

from bamf.app.window.loading import freeze_heap
from bamf.bench.frames import Playthrough, shipped_run
from bamf.bench.lighting import SIZE
from bamf.bench.timing import Timing, memory_mb, milliseconds
from bamf.level import Level, load_level, parse_level
from bamf.render.screenshot import open_compositor
from bamf.replay.format import parse_replay
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command
from benchmarks.live_frames import HEAVIEST
from benchmarks.towns import town, town_text

_WALK = "0 +right\n20 +jump\n50 -jump\n300 -right\n300 +left\n310 +jump\n340 -jump\n600 end"
_FIRST_FRAME = """
import bamf.cli, os
from bamf.app.window.window import Window
assert Window.frames  # After a rename, the game would otherwise run for ever.
Window.frames = lambda window: os._exit(0)
bamf.cli.app(["play", "house"])
"""


def _frame_times(game: Playthrough) -> list[float]:
    game.compositor.is_live = True
    freeze_heap()
    return [milliseconds(partial(game.frame, command)) for command in game.commands()]


def _play(level: Level, actions: str) -> list[float]:
    return _frame_times(Playthrough(level, parse_replay(f"bamf-replay 1\n{actions}"), open_compositor("cpu", SIZE)))


def ten_times_the_area() -> str:
    _play(town(64, 32), _WALK)
    small, large = (Timing.of(_play(town(*size), _WALK)[1:]).mean_ms for size in ((128, 64), (512, 160)))
    return f"128 x 64 {small:.2f} ms, 512 x 160 {large:.2f} ms: {large / small:.2f}x"


def largest_level() -> str:
    _play(town(64, 32), "5 end")
    text, start = town_text(1024, 1024, guards=50), time.perf_counter()
    game = Playthrough(parse_level(text), parse_replay(f"bamf-replay 1\n{_WALK}"), open_compositor("cpu", SIZE))
    game.frame(next(game.commands()))
    loaded, timing = time.perf_counter() - start, Timing.of(_frame_times(game))
    frames = f"median {timing.median_ms:.1f} ms, 99% {timing.p99_ms:.1f} ms"
    return f"1,024 x 1,024 loads in {loaded:.1f} s; {frames}; {memory_mb():.0f} MB"


def hitches() -> str:
    """Report the worst frame in the second after each costly event, on the largest level."""
    level = town(1024, 1024)
    events = {
        "a long teleport": "10 teleport 25.5 13.5\n11 teleport 930.5 13.5",
        "a door to the sun": "0 +left\n10 +use",
        "a circuit of 4,000 lamps": "10 +use",
    }
    _play(town(64, 32), "5 end")
    worst = {name: max(_play(level, f"{actions}\n70 end")[10:]) for name, actions in events.items()}
    return "; ".join(f"{name} {ms:.1f} ms" for name, ms in worst.items())


def reloading() -> str:
    """Time a hot reload from noticing the save, which takes up to 0.1 s, until the first frame has shown it."""

    def reload(game: Playthrough, name: str) -> None:
        game.session.change_level(LevelRuntime(load_level(name)))
        game.frame(Command())

    figures = []
    for name in ("house", "gasworks"):
        game = Playthrough(*shipped_run(name), open_compositor("cpu", SIZE))
        game.frame(Command())
        figures.append(f"{name} {max(milliseconds(partial(reload, game, name)) for _ in range(5)):.0f} ms")
    return ", ".join(figures)


def launch() -> str:
    """Time from starting Python to the first frame of play, first with no compiled kernels and then with them."""
    with tempfile.TemporaryDirectory() as cache:
        settings = {"SDL_VIDEODRIVER": "x11" if "DISPLAY" in os.environ else "offscreen", "NUMBA_CACHE_DIR": cache}
        command = [sys.executable, "-c", _FIRST_FRAME]
        run = partial(subprocess.run, command, env=os.environ | settings, check=True, stderr=subprocess.DEVNULL)
        return f"first {milliseconds(run) / 1000:.1f} s, second {milliseconds(run) / 1000:.1f} s"


def memory_on_the_cpu() -> str:
    return _memory("cpu", SIZE)


def memory_on_gl() -> str:
    return _memory("gl", SIZE)


def _memory(backend: str, size: tuple[int, int]) -> str:
    """Report the memory in use while the heaviest level's replay plays over and over for 10,000 frames."""
    game = Playthrough(*shipped_run(HEAVIEST[0]), open_compositor(backend, size))
    game.compositor.is_live = True
    readings: list[float] = []
    while len(readings) < 10_000:
        for command in islice(game.commands(), 10_000 - len(readings)):
            game.frame(command)
            readings.append(memory_mb())
        game.session.go_back(to_the_start=True)
    return ", ".join(f"{readings[frame - 1]:.0f} MB at frame {frame:,}" for frame in (2_000, 6_000, 10_000))
