"""Tests of the commands' exit statuses, messages and imports."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers.effort import is_thorough
from helpers.support import BRIGHT, bamf, level_text, shaft
from PIL import Image, ImageSequence

from bamf.bench.lighting import cases

ROOT = Path(__file__).parents[2]


def run_python(*arguments, **settings):
    environment = {key: value for key, value in os.environ.items() if not re.match("SDL_|WAYLAND|DISPLAY|XDG_RUN", key)}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=environment | {"PYTHONIOENCODING": "utf-8"} | settings,
        capture_output=True,
        encoding="utf-8",
    )


def test_check_reports_on_every_file_and_fails_if_any_is_bad(tmp_path):
    (tmp_path / "[bold]bad.bamf").write_text("bamf 1\n[map]\n@X", "utf-8")
    (tmp_path / "empty").mkdir()
    result = bamf("check", tmp_path / "empty", tmp_path / "[bold]bad.bamf", "house", tmp_path / "missing.bamf")
    assert (result.exit_code, result.stdout) == (1, "house: ok\n")
    folder, bad, missing = result.stderr.splitlines()
    assert bad.startswith(f"{tmp_path / '[bold]bad.bamf'}:3:2: error: unknown glyph")
    assert ("no such file" in missing, "holds no level" in folder) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("render house", 2, "--output"),
        ("render house -o a.jpg", 2, ".png or .npy"),
        ("render house -o a.png --scale 0", 2, "above 0"),
        ("render house -o a.png --scale nan", 2, "above 0"),
        ("render house -o a.png --scale 900", 1, "over the limit"),
        ("render house -o no/such/a.png", 1, "cannot write"),
        ("render hose -o a.png", 1, "house"),
        ("play house --record no/such/a.replay", 1, "cannot write"),
        ("play house --record mine.bamf", 1, "a level's name"),
        ("replay house none.replay", 1, "cannot read"),
    ],
)
def test_bad_usage_or_a_bad_file_gives_an_error_and_writes_nothing(tmp_path, monkeypatch, arguments, status, words):
    monkeypatch.chdir(tmp_path)
    result = bamf(*arguments.split())
    assert (result.exit_code, words in result.stderr, list(tmp_path.iterdir())) == (status, True, [])


@pytest.mark.skipif(sys.platform != "linux", reason="breaks Mesa, and takes the display away, as only Linux can")
class TestWithoutGraphics:
    def test_an_explicit_gl_that_cannot_be_had_is_an_error_but_auto_is_not(self, tmp_path):
        command = "-m", "bamf", "render", "house", "--scale", 2, "-o", tmp_path / "a.png"
        failed = run_python(*command, "--backend", "gl", MESA_GL_VERSION_OVERRIDE="2.1", LIBGL_ALWAYS_SOFTWARE="1")
        assert (failed.returncode, failed.stderr.startswith("bamf: error: OpenGL 3.3")) == (1, True)
        assert run_python(*command, LIBGL_DRIVERS_PATH="/nonexistent").returncode == 0

    def test_the_game_does_not_run_invisibly(self):
        result = run_python("-m", "bamf", "play", "house")
        assert (result.returncode, "no display" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("check house", "numba pygame moderngl"),
        ("--help", "numpy"),
        (f"replay house {ROOT / 'levels' / 'house.replay'}", "pygame moderngl"),
    ],
)
def test_commands_load_only_what_they_need(arguments, unwanted):
    result = run_python("-X", "importtime", "-m", "bamf", *arguments.split(maxsplit=2))
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert (result.returncode, "typer" in loaded, loaded & set(unwanted.split())) == (0, True, set())


@pytest.mark.parametrize(
    "arguments",
    ["", "play house", "edit house", "solve house -o b", "render house -o a.png", "bench", "replay house a.replay"],
)
def test_a_numba_that_cannot_be_loaded_is_one_line(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "numba.py").write_text("raise OSError('no libllvmlite\\nat all')", "utf-8")
    (tmp_path / "a.replay").write_text("bamf-replay 1\n9 end", "utf-8")
    result = run_python("-m", "bamf", *arguments.split(), SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith("bamf: error: numba cannot be loaded (OSError: no libllvmlite at all)")


def test_a_numba_that_is_switched_off_is_one_line(tmp_path):
    result = run_python("-m", "bamf", "render", "house", "-o", str(tmp_path / "a.png"), NUMBA_DISABLE_JIT="1")
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "unset NUMBA_DISABLE_JIT" in line) == (1, True)


def test_bench_quotes_no_speed_without_its_error(backend, monkeypatch):
    scenes = {"hard lamps", "soft lamps", "sun", "sky", "sight", "game frames"}
    if not is_thorough():
        for name, fewer in {"timing._WARM_UP_FRAMES": 1, "timing._MIN_FRAMES": 2, "accuracy._TEXELS": 500}.items():
            monkeypatch.setattr(f"bamf.bench.{name}", fewer)
        monkeypatch.setattr("bamf.bench.bounce._TEXELS", 40)  # Path tracing is slow.
        if backend == "gl":  # So is software GL, and the CPU's run has every row.
            monkeypatch.setattr("bamf.bench.report.cases", lambda: [case for case in cases() if case.name in scenes])
    rows = json.loads(bamf("bench", "--json", "--seconds", 0, "--backend", backend).stdout)["rows"]
    assert {row["scene"] for row in rows} >= scenes
    assert {row["cached"] for row in rows} == {True, False}
    for row in rows:
        assert 0 < row["median_ms"] <= row["p99_ms"] and row["memory_mb"] > 0 and row["mean_error"] <= 0.6
        assert (row["backend"], row["software_gl"]) == (backend, "llvmpipe" in row["renderer"])
    assert max(row["mean_error"] for row in rows) > 0


def test_a_film_can_be_cut(tmp_path):
    (tmp_path / "a.bamf").write_text(level_text(shaft(2, "@" + "." * 39 + "\n" + "#" * 40), light=BRIGHT), "utf-8")
    (tmp_path / "a.replay").write_text("bamf-replay 1\n0 +right\n239 end", "utf-8")
    command = "replay", tmp_path / "a.bamf", tmp_path / "a.replay", "-o", tmp_path / "a.gif"
    assert bamf(*command, "--from", 1, "--to", 2).exit_code == 0
    frames = ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))
    assert sum(frame.info["duration"] for frame in frames) == 1000 + 1500, "a second, and the hold at its end"
    assert "over after 4.00 s" in bamf(*command, "--from", 5).stderr
    assert bamf(*command, "--from", 2, "--to", 1).exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("mistyped.replay", "mistyped.replay:1:1: error: cannot read the file"),
        ("a.replay a.bamf", "a level and then a replay"),
        ("house", "a level and then a replay"),
        ("a.bamf a.replay -o a.gif --from 1 --to 1.001", "less than one tick"),
        ("a.bamf a.replay -o a.gif --from 3", "over after 2.00 s"),
    ],
)
def test_a_slip_in_the_replay_command_is_named(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.bamf").write_text(level_text("..\n@.\n##"), "utf-8")
    (tmp_path / "a.replay").write_text("bamf-replay 1\n119 end", "utf-8")
    result = bamf("replay", *arguments.split())
    assert result.exit_code and words in result.stderr


def test_a_still_shows_the_moment_that_is_asked_for(tmp_path):
    (tmp_path / "a.bamf").write_text(level_text(shaft(25, ".@" + "." * 46 + "\n" + "#" * 48), light=BRIGHT), "utf-8")
    (tmp_path / "a.replay").write_text("bamf-replay 1\n60 teleport 30 25.1\n239 end", "utf-8")
    command = "replay", tmp_path / "a.bamf", tmp_path / "a.replay", "--backend", "cpu", "-o", tmp_path / "a.png"

    def darkness_at_the_target(seconds):
        assert bamf(*command, "--from", seconds).exit_code == 0
        with Image.open(tmp_path / "a.png") as still:
            assert still.size == (1280, 720)
            return (np.asarray(still)[660:700, 794:806].max(axis=2) < 90).mean()

    assert darkness_at_the_target(4) > darkness_at_the_target(1) + 0.15
    assert "over after 4.00 s" in bamf(*command, "--from", 4.1).stderr
    assert "one moment" in bamf(*command, "--to", 2).stderr
    assert bamf(*command, "--from", "nan").exit_code == bamf(*command[:3], "--from", 0).exit_code == 2


def test_running_a_replay_or_a_check_loads_neither_pygame_nor_moderngl():
    program = """
import sys
from bamf.cli import app
from bamf.data import LEVELS
app(["replay", "house", str(LEVELS / "house.replay")], standalone_mode=False)
app(["check", "belfry"], standalone_mode=False)
print(sorted({"pygame", "moderngl"} & set(sys.modules)))
"""
    lines = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.splitlines()
    assert (lines[0][:3], lines[1][-2:], lines[2]) == ("won", "ok", "[]")
