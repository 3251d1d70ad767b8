"""The script tests/turnplay.py plays the game a move at a time, and notices when the game has died."""

import os
import runpy
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pygame
import pytest
from helpers.driver import TIMEOUT
from helpers.player import launched
from helpers.support import corridor, level_text
from PIL import Image

from bamf.app.window.loading import draw_progress

SCRIPT = Path(__file__).parents[1] / "turnplay.py"


def run_script(*arguments):
    return subprocess.run([sys.executable, SCRIPT, *arguments], capture_output=True, text=True, timeout=TIMEOUT)


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
def test_steps_are_played_and_a_dead_game_is_reported(tmp_path, monkeypatch):
    turnplay = partial(run_script, tmp_path)
    monkeypatch.setenv("BAMF_VENV", sys.prefix)
    game = int(turnplay("start", "pawnshop").stdout)
    try:
        assert turnplay("zoom -1; down D; wait 0.5; up D; carry").stdout.startswith("playing at 0.5 s")
    finally:
        os.kill(game, signal.SIGKILL)
    with Image.open(tmp_path / "now.png") as picture:
        assert picture.size == (1280, 720)
    result = turnplay("wait 1")
    assert result.returncode == 1 and "no game is running" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
def test_a_relative_path_is_played_and_a_game_can_start_as_soon_as_the_last_has_stopped(tmp_path, monkeypatch):
    monkeypatch.setenv("BAMF_VENV", sys.prefix)
    monkeypatch.chdir(SCRIPT.parents[1])
    for _ in range(2):
        try:
            assert run_script(tmp_path, "start", "examples/rooms/bell.bamf").returncode == 0
            assert run_script(tmp_path, "tap A").stdout.startswith("playing")
        finally:
            run_script(tmp_path, "stop")


@pytest.mark.usefixtures("no_display")
def test_a_step_points_at_its_pixel_after_a_progress_bar_has_given_the_window_the_focus(tmp_path, monkeypatch):
    for replaced in ("get_pos", "get_focused"):  # The controls replace these, and this puts them back.
        monkeypatch.setattr(pygame.mouse, replaced, getattr(pygame.mouse, replaced))
    (tmp_path / "field.bamf").write_text(level_text(corridor("." * 60 + "@" + "." * 60, 30)))
    with launched() as player:
        player.drop(tmp_path / "field.bamf")
        controls = runpy.run_path(SCRIPT)["Controls"](player.app, tmp_path)
        draw_progress(player.app.window, "Retracing your steps", 0.5)
        controls.run("click 200 120; wait 1; point 100 60")
        assert player.state.tally.teleports == 1
        assert player.app.cursor_pixel == pytest.approx((100, 60))
