"""A graphics card that errs or disagrees with the CPU, at launch or later, costs the player nothing."""

import json
import re
import select
import shutil
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from helpers.driver import TIMEOUT, YARD, environment_with, play_the_yard, recorded, running

from bamf.bench.frames import Playthrough, shipped_run
from bamf.data import SHADERS
from bamf.level import parse_level
from bamf.lighting import BackendError
from bamf.render.draw.colors import AMBER
from bamf.render.frame import RenderFrame
from bamf.render.painter import paint_still
from bamf.render.view import View
from bamf.replay.format import parse_replay
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command
from bamf.sim.step import first_state


@pytest.fixture
def gpu(gl):
    from bamf.lighting.gl.context import headless_gpu

    gpu = headless_gpu(allow_software=True)
    yield gpu
    gpu.release()


def shaders_with_one_halved(folder, name):
    shutil.copytree(SHADERS, folder / "shaders")
    source = (SHADERS / name).read_text()
    output = re.search(r"^out vec4 (\w+)", source, re.MULTILINE)[1]
    (folder / "shaders" / name).write_text(f"{source.rstrip().removesuffix('}')}{output} *= 0.5; }}")
    return folder / "shaders"


def notice_is_up(screen):
    """Return whether an amber line is at the foot of the window, which is in the screen's corner or its middle."""
    return (screen[620:800] == AMBER).all(axis=2).sum() > 100


def shaders_named(*patterns):
    return {path.relative_to(SHADERS).as_posix() for pattern in patterns for path in SHADERS.glob(pattern)}


TINTED_SHADERS = shaders_named("daylight/tinted_*.frag")
SHADERS_OF_EVERY_LEVEL = shaders_named("*.frag", "boxes/*.frag", "daylight/*.frag") - TINTED_SHADERS


@pytest.mark.parametrize("name", sorted(SHADERS_OF_EVERY_LEVEL))
def test_the_launch_check_catches_a_fault_in_any_shader_that_every_level_needs(gpu, tmp_path, monkeypatch, name):
    from bamf.render.gl_check import check_sample

    monkeypatch.setattr("bamf.lighting.gl.context.SHADERS", shaders_with_one_halved(tmp_path, name))
    with pytest.raises(BackendError, match="of a test picture wrongly"):
        check_sample(gpu.share())


UNDER_STAINED_GLASS = """bamf 1
sky: intensity=0.6
sun: angle=80 intensity=0.4
[map]
gggggggg
g......g
g......g
g..@...g
g..#...g
gggggggg
[legend]
g = glass color=#ff8020
"""


@pytest.mark.parametrize("name", [None, *sorted(TINTED_SHADERS)])
def test_a_fault_in_a_shader_for_stained_glass_is_caught_in_play(gpu, tmp_path, monkeypatch, name):
    """The launch check has no glass, whose kernels only some levels load."""
    from bamf.render.gl_check import CheckedCompositor

    monkeypatch.setattr("bamf.render.gl_check._FRAMES_BETWEEN_PATCHES", 1)
    if name:
        monkeypatch.setattr("bamf.lighting.gl.context.SHADERS", shaders_with_one_halved(tmp_path, name))
    runtime = LevelRuntime(parse_level(UNDER_STAINED_GLASS))
    with closing(CheckedCompositor((128, 96), gpu.share())) as compositor:
        paint_still(compositor, View(0, 0, (128, 96), 16), RenderFrame(runtime, first_state(runtime)), lambda _: None)
    assert ("of a test picture wrongly" in str(compositor.failure)) == bool(name)


def test_a_good_card_passes_every_check_and_no_kernel_compiles_after_the_first(gpu, monkeypatch):
    from numba.core import event

    from bamf.app.window.warm_up_steps import run_steps
    from bamf.lighting.gl.context import headless_gpu
    from bamf.render.gl_check import CheckedCompositor, check_sample

    run_steps()
    check_sample(headless_gpu(allow_software=True))
    monkeypatch.setattr("bamf.render.gl_check._FRAMES_BETWEEN_PATCHES", 1)
    game = Playthrough(*shipped_run("house"), CheckedCompositor((427, 240), gpu.share()))
    with event.install_recorder("numba:compiler_lock") as compiled:
        for tick, command in enumerate(game.commands()):
            if tick % 100 == 0:
                game.frame(command)
            else:
                game.session.play(1 / 60, lambda command=command: command)
    assert (game.compositor.failure, compiled.buffer) == (None, [])


def test_a_card_that_silently_loses_its_cached_light_is_caught_within_two_seconds(gpu):
    from bamf.render.gl_check import CheckedCompositor

    game = Playthrough(parse_level(YARD), parse_replay("bamf-replay 1"), CheckedCompositor((256, 144), gpu.share()))
    game.frame(Command())
    assert not game.compositor.failure
    light = game.compositor.light.texture
    gpu.call(light.write, bytes(8 * light.width * light.height))
    for _ in range(120):
        if not game.compositor.failure:
            game.frame(Command())
    assert "wrongly" in str(game.compositor.failure)


WITH_OTHER_SHADERS = """
import pathlib, sys, bamf.data
bamf.data.SHADERS = pathlib.Path(sys.argv.pop(1))
from bamf.cli import app
app()
"""


def test_a_card_that_disagrees_at_launch_is_replaced_by_the_cpu(display, gl, tmp_path, home):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, "backend": "gl"}))
    shaders = shaders_with_one_halved(tmp_path, "lamp.frag")
    with running(display, "-c", WITH_OTHER_SHADERS, shaders, *play_the_yard(tmp_path), finds_window=False) as game:
        line = game.process.stderr.readline()
        game.wait_until(notice_is_up)
        game.find_window()
        game.wait_for_thief(1.5, 28)
        assert (game.close(), game.process.stderr.read()) == (0, "")
    assert re.fullmatch(r"bamf: the graphics card .* wrongly; playing on the CPU\n", line)


def test_it_is_an_error_if_that_card_was_asked_for(display, gl, tmp_path, home):
    shaders = shaders_with_one_halved(tmp_path, "lamp.frag")
    command = [sys.executable, "-c", WITH_OTHER_SHADERS, shaders, "--backend", "gl"]
    result = subprocess.run(
        command, env=environment_with(DISPLAY=display), capture_output=True, text=True, timeout=TIMEOUT
    )
    assert result.returncode == 1 and not (home / "crashes").exists()
    assert re.fullmatch(r"bamf: error: the graphics card .* wrongly\n", result.stderr)


# From SIGUSR1 on, the card has the fault that the first argument names.
FAILING_LATER = """
import signal, sys, moderngl
from bamf.cli import app

def raising(texture, data, **where):
    raise moderngl.Error("out of memory")
def flagging(texture, data, **where):
    texture.ctx.enable_direct(0xDEAD)

fault = globals()[sys.argv.pop(1)]
signal.signal(signal.SIGUSR1, lambda *_: setattr(moderngl.Texture, "write", fault))
app()
"""


def break_the_card(game):
    """Make the card fail, wait for the game to move to the CPU, and return the line that explains it."""
    game.process.send_signal(signal.SIGUSR1)
    assert select.select([game.process.stderr], [], [], TIMEOUT)[0]
    line = game.process.stderr.readline()
    game.wait_until(notice_is_up)
    game.find_window()
    return line


def test_play_carries_on_when_the_card_fails_later(display, gl, tmp_path):
    with running(display, "-c", FAILING_LATER, "flagging", *play_the_yard(tmp_path), "--backend", "gl") as game:
        game.wait_for_thief(1.5, 28)
        game.click(4, 28)
        game.wait_for_thief(4, 28)
        line = break_the_card(game)
        game.wait_for_thief(4, 28)
        game.xdotool("key", "Shift_L")
        game.click(6.5, 28)
        game.wait_for_thief(6.5, 28)
        assert (game.close(), game.process.stderr.read()) == (0, "")
    assert line.endswith("failed (GL_INVALID_ENUM); playing on the CPU\n")
    assert recorded(tmp_path)[-1].tally.teleports == 2


def test_the_editor_carries_on_too(display, gl, tmp_path):
    (tmp_path / "yard.bamf").write_text(YARD)
    with running(display, "-c", FAILING_LATER, "raising", "edit", tmp_path / "yard.bamf", "--backend", "gl") as editor:
        editor.wait_until(lambda screen: (screen[:34, :1280] == (186, 142, 255)).all(axis=2).any())
        editor.xdotool("key", "space")  # The editor draws only while something changes.
        assert "out of memory" in break_the_card(editor)
        editor.xdotool("mousemove", 500, 200, "click", 1, "key", "ctrl+s")
        editor.wait_until(lambda _: (tmp_path / "yard.bamf").read_text().count("#") == YARD.count("#") + 1)


# The window's own framebuffer flags errors, as a hidden one does on macOS, and so do set-up and each swap.
WITH_STRAY_ERRORS = """
import moderngl, pygame
from bamf.app.window.loading import draw_progress
from bamf.app.window.window import open_window

def flagging(call, applies=lambda *_: True):
    def flag(*arguments, **options):
        call(*arguments, **options)
        if applies(*arguments):
            moderngl.get_context().enable_direct(0xDEAD)
    return flag

class Window(pygame.Window):
    flip = flagging(pygame.Window.flip)

pygame.Window, moderngl.init_context = Window, flagging(moderngl.init_context)
moderngl.Framebuffer.clear = flagging(moderngl.Framebuffer.clear, lambda framebuffer: framebuffer.glo == 0)
window = open_window("Bamf", "gl")
for _ in range(3):
    draw_progress(window, "", 0)
"""


def test_errors_that_come_from_the_window_are_not_blamed_on_the_card(display, gl):
    with running(display, "-c", WITH_STRAY_ERRORS, finds_window=False) as game:
        assert (game.process.wait(TIMEOUT), game.process.stderr.read()) == (0, "")


def test_glx_is_tried_when_egl_fails(display, gl, tmp_path):
    no_egl = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}
    with running(display, "-m", "bamf", *play_the_yard(tmp_path), "--backend", "gl", **no_egl) as game:
        game.wait_for_thief(1.5, 28)
        assert (game.close(), game.process.stderr.read()) == (0, "")
