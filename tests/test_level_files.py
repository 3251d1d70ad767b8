"""Every command finds the same file for a name, and none writes over a file that a level needs."""

from pathlib import Path

import pytest
from PIL import Image
from support import bamf, level_text

TEXT = level_text("...\n@.>\n###", light="background: wall.png")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (4, 4), "red").save("wall.png")


@pytest.mark.parametrize("command", ["solve", "render"])
@pytest.mark.parametrize("output", ["wall.png", "other/../wall.png"])
def test_no_output_replaces_the_background(command, output):
    Path("a.bamf").write_text(TEXT, "utf-8")
    Path("other").mkdir()
    before = Path("wall.png").read_bytes()
    result = bamf(command, "a", "-o", output)
    assert (result.exit_code, "being read" in result.stderr, Path("wall.png").read_bytes()) == (1, True, before)


def test_no_output_takes_a_levels_name():
    Path("a.bamf").write_text(TEXT, "utf-8")
    result = bamf("solve", "a", "-o", "a")
    assert (result.exit_code, "would hide a.bamf" in result.stderr, Path("a").exists()) == (1, True, False)
