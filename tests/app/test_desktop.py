"""The window behaves on a real desktop: focus, the pointer, text input, Wayland and high-DPI screens."""

import subprocess
import sys

import pygame
import pytest
from helpers.driver import TIMEOUT, YARD, environment_with, menu_is_up, play_the_yard, recorded, running
from pytest import approx

from bamf.app import launch
from bamf.app.playtest import playtest
from bamf.app.window import sdl
from bamf.level import parse_level
from bamf.replay.format import parse_replay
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


def test_the_real_pointer_follows_its_place_while_the_camera_recentres(display, tmp_path):
    arguments = play_the_yard(tmp_path)
    wide = YARD.replace("#" * 64, "#" * 128).replace("........#", "." * 9)
    (tmp_path / "yard.bamf").write_text(wide)
    with running(display, "-m", "bamf", *arguments, "--backend", "cpu") as game:
        game.wait_for_thief(1.5, 28)
        game.click(60, 28)
        game.wait_until(lambda _: int(game.xdotool("getmouselocation").split()[0][2:]) < 650)
        game.xdotool("mousemove_relative", 100, 0, "click", 1)
        clock = game.screen()[14:40, 1200:1266]
        game.wait_until(lambda screen: (screen[14:40, 1200:1266] != clock).any())
        game.xdotool("key", "Escape")
        game.wait_until(menu_is_up)
        assert game.close() == 0
    clicks = [command.teleport for command in parse_replay((tmp_path / "run.replay").read_text()).commands()]
    assert [x / 36000 for x, _ in filter(None, clicks)] == approx([60, 65], abs=0.1)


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


def test_text_input_is_off_from_the_start_and_in_a_playtest(no_display):
    is_on = sdl._SDL.SDL_IsTextInputActive
    with launch.opened("cpu") as app:
        assert not is_on()
        pygame.key.start_text_input()
        assert is_on()
        pygame.event.post(pygame.Event(pygame.QUIT))
        playtest(app, Run(LevelRuntime(parse_level(YARD))), pygame.KSCAN_P)
        assert not is_on()


# In place of SDL, ctypes opens the library that the first argument names, which is missing or has none of SDL.
WITHOUT_SDLS_LIBRARY = """
import ctypes, sys, pygame
from bamf.cli import app

class Library(ctypes.CDLL):
    stand_in = sys.argv.pop(1)

    def __init__(self, name, *rest, **options):
        super().__init__(self.stand_in if name == pygame.window.__file__ else name, *rest, **options)

ctypes.CDLL = Library
from bamf.app.window import sdl
assert not sdl.is_available()
app()
"""


@pytest.mark.parametrize(("library", "backend"), [("/nonexistent.so", "cpu"), ("libc.so.6", "gl")])
def test_the_game_plays_if_ctypes_cannot_find_sdl(display, gl, tmp_path, library, backend):
    with running(display, "-c", WITHOUT_SDLS_LIBRARY, library, *play_the_yard(tmp_path), "--backend", backend) as game:
        game.wait_for_thief(1.5, 28)
        game.click(6, 28)
        game.wait_for_thief(6, 28)
        assert (game.close(), game.process.stderr.read()) == (0, "")
