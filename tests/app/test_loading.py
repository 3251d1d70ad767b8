"""The title screen works while the kernels compile, a level waits for them, and none is left to compile in play."""

import json
import subprocess
import sys
import threading
import weakref
from contextlib import closing
from itertools import islice
from pathlib import Path

import numba
import psutil
import pygame
import pytest
from helpers.driver import TIMEOUT, menu_is_up, play_the_yard, running

from bamf.app import launch
from bamf.app.scenes.play import PlayScene
from bamf.app.scenes.title import TitleScene
from bamf.app.window import kernel_loader, loading, optics_kernels
from bamf.app.window.kernel_loader import KernelLoader
from bamf.app.window.loading import draw_progress
from bamf.app.window.optics_kernels import OpticsKernels
from bamf.app.window.window import Window
from bamf.bench.frames import Playthrough, shipped_run
from bamf.level import parse_level
from bamf.render.screenshot import open_compositor

WORKER = sys.executable, "-m", "bamf.app.window.warm_up_steps"


def shows_progress(screen):
    return tuple(screen[365, 443]) == (186, 142, 255) and screen[365, 830].max() < 40


def test_a_first_launch_has_working_menus_and_leaves_no_process_behind(display, tmp_path):
    with running(display, "-m", "bamf", "--backend", "cpu", NUMBA_CACHE_DIR=str(tmp_path / "empty")) as game:
        game.wait_until(menu_is_up)
        game.xdotool("key", "Return")
        game.wait_until(lambda screen: shows_progress(screen) and len(psutil.Process(game.process.pid).children()) == 2)
        workers = psutil.Process(game.process.pid).children()
        game.xdotool("key", "Escape")
        game.wait_until(menu_is_up)
        game.xdotool("key", "Up", "Return")
        assert (game.process.wait(TIMEOUT), game.process.stderr.read()) == (0, "")
        assert not any(worker.is_running() for worker in workers)


def test_a_worker_whose_game_was_killed_compiles_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with subprocess.Popen([*WORKER, "paths"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as worker:
        worker.stdout.close()
        assert "OSError" in (errors := worker.stderr.read()) or "BrokenPipeError" in errors
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_worker_gives_up_once_the_cache_refuses_a_kernel(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    result = subprocess.run([*WORKER, "paths", "solids"], capture_output=True, text=True)
    assert (result.returncode, result.stdout.split(), result.stderr) == (1, ["paths"], "")


@pytest.fixture
def only_step(monkeypatch):
    """Return a function that gives the loader one step in place of the real ones, and workers that die at once."""
    monkeypatch.setattr(kernel_loader, "SHARES", ({"step": None},))
    monkeypatch.setattr(kernel_loader.warm_up_steps, "__name__", "no_such_module")
    monkeypatch.setattr("gc.freeze", lambda: None)
    return lambda step: monkeypatch.setattr(kernel_loader, "STEPS", {"step": step})


@pytest.mark.parametrize("workers", ["die", "cannot start"])
def test_the_game_compiles_what_its_workers_did_not(only_step, monkeypatch, workers):
    if workers == "cannot start":
        monkeypatch.setattr(sys, "executable", "/no/such/python")
    results = []
    only_step(lambda: results.append(numba.njit(lambda: 7)()))
    with closing(KernelLoader(for_gl=False)) as kernels:
        assert not kernels.loads_from_cache(TIMEOUT)
        assert kernels.is_ready(TIMEOUT)
    assert (results, kernels.progress, loading.loading_caption(kernels).split()[0]) == ([7], 1, "Compiling")


def test_a_warm_launch_starts_no_worker_and_does_not_speak_of_compiling(only_step, monkeypatch):
    only_step(lambda: None)
    monkeypatch.setattr(subprocess, "Popen", None)
    with closing(KernelLoader(for_gl=False)) as kernels:
        assert kernels.loads_from_cache(TIMEOUT)
    assert loading.loading_caption(kernels) == "Loading"


def test_closing_stops_the_games_own_compiler(only_step):
    is_compiling = threading.Event()

    def endless_step():
        while True:
            numba.njit(lambda: 0)()
            is_compiling.set()

    only_step(endless_step)
    with closing(KernelLoader(for_gl=False)):
        assert is_compiling.wait(TIMEOUT)
    assert "bamf-kernels" not in [thread.name for thread in threading.enumerate()]


def test_an_error_in_a_step_reaches_the_game(only_step):
    only_step(lambda: 1 / 0)
    with closing(KernelLoader(for_gl=False)) as kernels, pytest.raises(ZeroDivisionError):
        kernels.is_ready(TIMEOUT)


PLAIN, MIRRORED = (parse_level(f"bamf 1\n[map]\n...\n@.m\n###\n[legend]\nm = {kind}") for kind in ("wall", "mirror"))


@pytest.fixture
def optics(only_step, monkeypatch):
    """Return kernels for which each feature's step has to compile, and the list of the steps that have finished."""
    kernels, finished = OpticsKernels(), []

    def steps_for(features, for_gl):
        return {name: lambda name=name: finished.append(numba.njit(lambda: 0)() or name) for name in features}

    monkeypatch.setattr(optics_kernels, "steps_for", steps_for)
    monkeypatch.setattr(loading, "OPTICS_KERNELS", kernels)
    yield kernels, finished
    kernels.stop_compiling()


def test_only_a_level_with_a_mirror_waits_for_its_kernels_and_only_once(no_display, optics, monkeypatch):
    (_, finished), captions = optics, []
    monkeypatch.setattr(loading, "draw_progress", lambda _, text, *__: captions.append(text) or True)
    with launch.opened("cpu") as app:
        assert loading.warm_up_for(app.window, PLAIN)
        assert (finished, captions) == ([], [])
        assert all(loading.warm_up_for(app.window, MIRRORED) for _ in range(2))
    assert (finished, set(captions)) == (["mirror"], {"Compiling the lighting for this machine"})


def test_a_first_launch_goes_on_to_compile_the_rest_in_the_background(no_display, only_step, optics):
    only_step(lambda: numba.njit(lambda: 7)())
    with launch.opened("cpu") as app:
        before = set(psutil.Process().children())
        assert loading.warm_up(app.window)
        assert len(set(psutil.Process().children()) - before) == 1


def test_a_thumbnail_never_compiles_but_has_a_worker_do_so(optics):
    (kernels, finished), before = optics, set(psutil.Process().children())
    assert (kernels.load_without_waiting(PLAIN), kernels.load_without_waiting(MIRRORED)) == (True, False)
    (worker,) = set(psutil.Process().children()) - before
    kernels.stop_compiling()
    assert (finished, worker.is_running()) == ([], False)


def key(name):
    return pygame.Event(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{name}"))


@pytest.mark.parametrize(("keys", "scene", "pages"), [("RETURN", PlayScene, 0), ("DOWN RETURN", TitleScene, 2)])
def test_the_player_carries_on_from_where_the_kernels_found_him(no_display, only_step, monkeypatch, keys, scene, pages):
    may_finish, shown = threading.Event(), []
    only_step(lambda: may_finish.wait(TIMEOUT))

    def frames(window):
        yield 0, [key(name) for name in keys.split()]
        may_finish.set()
        while True:
            yield 0, []

    def click_while_waiting(*_):
        if not may_finish.is_set():
            pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(9, 9), button=1))
        may_finish.set()
        return True

    monkeypatch.setattr(Window, "frames", frames)
    monkeypatch.setattr(loading, "draw_progress", click_while_waiting)
    monkeypatch.setattr(launch, "PROGRESS_DELAY", 0)
    monkeypatch.setattr(
        launch.App,
        "run",
        lambda app: shown.extend([type(app.scene), len(app.pages), pygame.event.get(pygame.MOUSEBUTTONDOWN)]),
    )
    launch.play_from_title("cpu")
    assert shown == [scene, pages, []]


def test_no_kernel_is_first_called_outside_the_loader(no_display, gl):
    """This runs in a new process, since other tests have loaded the kernels here."""
    command = [sys.executable, "-m", "helpers.kernel_tour"]
    result = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("[]\n", "")


def test_the_driver_does_not_take_the_progress_bar_for_a_menu(no_display):
    with launch.opened("cpu") as app:
        draw_progress(app.window, "", 1)
        assert not menu_is_up(pygame.surfarray.array3d(app.window.compositor().picture()).swapaxes(0, 1))


# The progress bar shows at once, as it does when the kernels have to be compiled.
WITH_A_PROGRESS_BAR = """
import time
from bamf.app.window import loading, warm_up_steps
from bamf.cli import app
loading.PROGRESS_DELAY, warm_up_steps.STEPS["wait"] = 0, lambda: time.sleep(0.6)
app()
"""


def test_a_first_launch_in_full_screen_on_gl(managed_display, gl, home, tmp_path):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, "fullscreen": True}))
    with running(managed_display, "-c", WITH_A_PROGRESS_BAR, *play_the_yard(tmp_path), "--backend", "gl") as game:
        # 1600 x 900 of picture, with bars of 50 above and below.
        game.wait_for_thief(1.5, 28 + 2, scale=25)
        assert (game.close(), game.process.stderr.read()) == (0, "")


@pytest.mark.parametrize("name", ["belfry", "tower"])
def test_a_level_that_has_been_left_is_freed_when_the_next_has_loaded(name):
    with closing(open_compositor("cpu", (160, 90))) as compositor:
        game = Playthrough(*shipped_run(name), compositor)
        for command in islice(game.commands(), 5):
            game.frame(command)
        runtime = weakref.ref(game.session.run.runtime)
        del game
        loading.freeze_heap()
        assert runtime() is None
