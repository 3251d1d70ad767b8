"""The script tests/turnplay.py plays the game a move at a time, and notices when the game has died."""

import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from helpers.driver import TIMEOUT
from PIL import Image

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
