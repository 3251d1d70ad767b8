"""The window among others: focus, the pointer, full screen, Wayland, dense and fast screens, and being told to end."""

import json
import signal
import subprocess
import sys
from itertools import islice

import pygame
import pytest
from helpers.driver import TIMEOUT, YARD, environment_with, menu_is_up, play_the_yard, recorded, running
from pytest import approx

from bamf.app import launch
from bamf.app.hot_reload import WatchedLevel
from bamf.app.scenes.playtest import playtest
from bamf.app.window import pacing, sdl
from bamf.app.window.loading import draw_progress
from bamf.app.window.window import Window
from bamf.level import parse_level
from bamf.replay.timeline import Run
from bamf.sim.runtime import LevelRuntime

A_SMALL_WINDOW = """
import pygame
window = pygame.Window("other", (100, 100), position=(1450, 800))
while pygame.event.wait().type != pygame.QUIT:
    pass
"""


def is_paused(screen):
    return (screen[95:150, 440:840] == (255, 208, 92)).all(axis=2).sum() > 200


def test_the_pointer_is_confined_only_in_play_and_one_click_brings_the_game_back(managed_display, tmp_path):
    def wait_for_pointer(is_free):
        game.wait_until(lambda _: (game.pointer_after_moving_to(1500, 500) == (1500, 500)) == is_free)

    with running(managed_display, "-m", "bamf", *play_the_yard(tmp_path), "--backend", "cpu") as game:
        wait_for_pointer(is_free=False)
        game.xdotool("key", "Escape")
        game.wait_until(menu_is_up)
        wait_for_pointer(is_free=True)
        game.xdotool("key", "Escape")
        wait_for_pointer(is_free=False)
        game.xdotool("key", "Shift_L")
        with running(managed_display, "-c", A_SMALL_WINDOW) as other:
            other.xdotool("windowmove", other.window, 1450, 800)
            game.wait_until(is_paused)
            wait_for_pointer(is_free=True)
            game.click(4, 28)
            game.wait_until(lambda screen: not is_paused(screen))
            wait_for_pointer(is_free=False)
        assert game.close() == 0
    assert recorded(tmp_path)[-1].tally.teleports == 0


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


A_FEW_FRAMES = """
import itertools, sys
from bamf.app.window.loading import draw_progress
from bamf.app.window.window import open_window
window = open_window("Bamf", sys.argv[1])
for _ in itertools.islice(window.frames(), 3):
    draw_progress(window, "", 0)
print(*window.compositor().size)
"""


def a_few_frames(backend, **settings):
    command = [sys.executable, "-c", A_FEW_FRAMES, backend]
    return subprocess.run(command, env=environment_with(**settings), capture_output=True, text=True, timeout=TIMEOUT)


def test_wayland_with_gl_refused_plays_on_the_cpu(weston, gl):
    with weston("--backend=headless-backend.so", "--width=1280", "--height=720") as wayland:
        result = a_few_frames("auto", MESA_GL_VERSION_OVERRIDE="2.1", **wayland)
    assert (result.returncode, result.stdout) == (0, "1280 720\n")
    assert result.stderr.endswith("; playing on the CPU\n")


def test_a_high_dpi_screen_gets_every_pixel_and_a_true_cursor(weston, display, gl, tmp_path):
    with (
        weston("--backend=x11-backend.so", "--width=640", "--height=360", "--scale=2", DISPLAY=display) as wayland,
        running(display, "-m", "bamf", *play_the_yard(tmp_path), "--backend", "gl", **wayland) as game,
    ):
        game.wait_for_thief(1.5, 28)
        picture = game.screen()[:720, :1280]
        assert (picture[:, ::2] != picture[:, 1::2]).any(axis=2).mean() > 0.02, "pixels are not doubled"
        game.click(6, 27)
        game.wait_for_thief(6, 28)
        assert game.close() == 0
    arrival = next(state for state in recorded(tmp_path) if state.tally.teleports)
    assert [units / 36000 for units in arrival.thief.centre] == approx([6, 27], abs=0.05)


@pytest.mark.parametrize(("backend", "size"), [("gl", "2560 1440\n"), ("cpu", "1920 1080\n")])
def test_the_first_window_suits_a_4k_screen(large_display, gl, backend, size):
    assert a_few_frames(backend, DISPLAY=large_display).stdout == size


class Clock:
    """Stands in for the time module."""

    now = 0.0

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        assert seconds >= 0
        self.now += seconds


@pytest.mark.parametrize(("rates", "expected"), [([75, 240], 75), ([144], 144), ([0], 60)])
def test_frames_follow_the_display_that_the_window_is_on(no_display, monkeypatch, rates, expected):
    monkeypatch.setattr(pacing, "time", Clock())
    monkeypatch.setattr(pygame.display, "get_desktop_refresh_rates", lambda: rates)
    with launch.opened("cpu") as app:
        assert [seconds for seconds, _ in islice(app.window.frames(), 3)] == approx([1 / expected] * 3)


def test_under_vsync_the_timer_misses_no_refresh_of_a_display_whose_rate_was_rounded_down(monkeypatch):
    monkeypatch.setattr(pacing, "time", clock := Clock())
    pacer, period, told = pacing.Pacer(), 1 / 143.9, 0
    for _ in range(1000):
        told += pacer.wait(143, has_vsync=True)
        clock.now = ((clock.now + 0.002) // period + 1) * period
    assert [clock.now / period, told / period] == approx([1001, 1000], abs=0.01)


def test_text_input_is_off_from_the_start_and_in_a_trial(no_display):
    is_on = sdl._SDL.SDL_IsTextInputActive
    with launch.opened("cpu") as app:
        assert not is_on()
        pygame.key.start_text_input()
        assert is_on()
        pygame.event.post(pygame.Event(pygame.QUIT))
        playtest(app, Run(LevelRuntime(parse_level(YARD))), pygame.KSCAN_P)
        assert not is_on()


@pytest.fixture
def record(no_display, tmp_path, monkeypatch):
    """Plays the yard in this process, with those keys down, until a signal ends it."""

    def play(*keys, ending=signal.SIGTERM):
        def frames(window):
            yield 0.1, [pygame.Event(pygame.KEYDOWN, scancode=key) for key in keys]
            signal.raise_signal(ending)
            assert window.is_stopping

        monkeypatch.setattr(Window, "frames", frames)
        monkeypatch.setattr("gc.freeze", lambda: None)
        _, level, _, path = play_the_yard(tmp_path)
        launch.play(WatchedLevel(level), "cpu", None, path)
        return path.read_text()

    return play


@pytest.mark.parametrize("name", [name for name in ("SIGINT", "SIGHUP", "SIGBREAK") if hasattr(signal, name)])
def test_the_run_is_recorded_however_the_game_is_told_to_end(record, name):
    assert "+right" in record(pygame.KSCAN_D, ending=getattr(signal, name))


def test_closing_with_nothing_played_never_replaces_a_replay(record, tmp_path, capsys):
    assert "\n5 end\n" in record()
    (tmp_path / "run.replay").write_text(good := "bamf-replay 1\n30 teleport 6 28\n60 end\n")
    assert record() == good
    assert "is left as it was" in capsys.readouterr().err
    assert "+right" in record(pygame.KSCAN_D)
