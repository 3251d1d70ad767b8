"""The loading screen shows progress, can be closed, and leaves no kernel to compile in play."""

import json
import subprocess
import sys
import threading

import numba
import pygame
import pytest
from helpers.driver import TIMEOUT, menu_is_up, play_the_yard, running

from bamf.app import launch
from bamf.app.window import loading
from bamf.app.window.loading import draw_progress


def test_a_first_launch_shows_its_progress_and_can_be_closed(display, tmp_path):
    with running(display, "-m", "bamf", NUMBA_CACHE_DIR=str(tmp_path / "empty")) as game:
        game.wait_until(lambda screen: tuple(screen[365, 450]) == (186, 142, 255) and screen[365, 830].max() < 40)
        assert game.close() == 0


# This runs in a new process, since other tests have loaded the kernels here. The walk has 4,000 cells to search.
AFTER_THE_PROGRESS_BAR = """
from numba.core import event
from bamf.app.window import loading
from bamf.geometry import Cell
from bamf.level import parse_level
from bamf.lighting.gl.context import headless_gpu
from bamf.render.gl_check import check_sample
from bamf.sim.navigation.pathfinding import Pathfinder

for step in (*loading.WARM_UP_STEPS, loading.compile_gl_kernels):
    step()
level = parse_level("bamf 1\\n[map]\\n" + ("=." * 150 + "\\n") * 30 + "=@" + "=." * 149 + "\\n" + "#" * 300)
with event.install_recorder("numba:compiler_lock") as compiled:
    check_sample(headless_gpu(allow_software=True))
    print(Pathfinder(level).steps(Cell(1, 30), Cell(299, 30)), len(compiled.buffer))
"""


def test_the_progress_bar_covers_the_kernels_of_the_card_and_of_a_long_walk(gl):
    result = subprocess.run([sys.executable, "-c", AFTER_THE_PROGRESS_BAR], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("298 0\n", "")


def test_the_driver_does_not_take_the_progress_bar_for_a_menu(no_display):
    with launch.opened("cpu") as app:
        draw_progress(app.window, "", 1)
        assert not menu_is_up(pygame.surfarray.array3d(app.window.compositor().picture()).swapaxes(0, 1))


# The progress bar shows at once, as it does when the kernels have to be compiled.
WITH_A_PROGRESS_BAR = """
import time
from bamf.app.window import loading
from bamf.cli import app
loading._PROGRESS_DELAY, loading.WARM_UP_STEPS = 0, (lambda: time.sleep(0.6), *loading.WARM_UP_STEPS)
app()
"""


def test_a_first_launch_in_full_screen_on_gl(managed_display, gl, home, tmp_path):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, "fullscreen": True}))
    with running(managed_display, "-c", WITH_A_PROGRESS_BAR, *play_the_yard(tmp_path), "--backend", "gl") as game:
        # 1600 x 900 of picture, with bars of 50 above and below.
        game.wait_for_thief(1.5, 28 + 2, scale=25)
        assert (game.close(), game.process.stderr.read()) == (0, "")


@pytest.mark.parametrize("compiles", [False, True])
def test_a_slow_launch_speaks_of_compiling_only_if_it_compiles(no_display, monkeypatch, compiles):
    captions, was_drawn = [], threading.Event()

    def slow_step():
        if compiles:
            numba.njit(lambda: 0)()
        was_drawn.clear()
        assert was_drawn.wait(TIMEOUT)

    def draw_progress(window, text, fraction):
        captions.append(text)
        was_drawn.set()

    monkeypatch.setattr(loading, "WARM_UP_STEPS", (slow_step,))
    monkeypatch.setattr(loading, "draw_progress", draw_progress)
    monkeypatch.setattr(loading, "_PROGRESS_DELAY", 0)
    monkeypatch.setattr("gc.freeze", lambda: None)
    with launch.opened("cpu") as app:
        assert loading.warm_up(app.window)
    assert captions[-1].startswith("Compiling" if compiles else "Loading")
