"""The script tests/turnplay.py plays the game a move at a time, and notices when the game has died."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers.driver import TIMEOUT
from PIL import Image

SCRIPT = Path(__file__).parents[1] / "turnplay.py"


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
def test_steps_are_played_and_a_dead_game_is_reported(tmp_path, monkeypatch):
    def turnplay(*arguments):
        command = [sys.executable, SCRIPT, tmp_path, *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT)

    monkeypatch.setenv("BAMF_VENV", sys.prefix)
    game = int(turnplay("start", "pawnshop").stdout)
    try:
        assert turnplay("down D; wait 0.5; up D").stdout.startswith("playing at 0.5 s")
    finally:
        os.kill(game, signal.SIGKILL)
    with Image.open(tmp_path / "now.png") as picture:
        assert picture.size == (1280, 720)
    result = turnplay("wait 1")
    assert result.returncode == 1 and "no game is running" in result.stderr
