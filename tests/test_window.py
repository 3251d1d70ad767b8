"""The real window, driven with real key and mouse events."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab
from pytest import approx
from support import BRIGHT, level_text, shaft

from bamf.level import parse_level
from bamf.sim.playback import mismatches, outcome_digest, play_back
from bamf.sim.replay import parse_replay
from bamf.sim.stage import Stage

# Exactly one screen, so that tile (x, y) is at pixel (20 x, 20 y). The deep ground keeps the thief clear of the meter.
_ROWS = ["........#"] * 2 + [".@......#" + "." * 21 + "$" + "." * 19 + ">"] + ["#" * 64] * 7
YARD = level_text(shaft(26, "\n".join(_ROWS)), light=BRIGHT)
PATIENCE = 90  # seconds; a first run compiles


class Game:
    def __init__(self, process, environment):
        self.process, self._environment = process, environment
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--pid", process.pid).split()[0]
        self.xdotool("windowmove", "--sync", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self._environment, check=True, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self._environment["DISPLAY"])).astype(int)

    def wait_until(self, shows):
        deadline = time.monotonic() + PATIENCE
        while not shows(self.screen()):
            assert time.monotonic() < deadline and self.process.poll() is None
            time.sleep(0.05)

    def wait_for_thief(self, x, y, scale=20):
        """Until his dark clothes are at that tile, in a yard where the air is pale."""
        body = np.s_[
            round((y - 0.8) * scale) : round((y + 0.7) * scale), round((x - 0.25) * scale) : round((x + 0.25) * scale)
        ]
        self.xdotool("mousemove", 1590, 990)
        self.wait_until(lambda screen: 0.15 < (screen[body].max(axis=2) < 90).mean() < 0.9)

    def click(self, x, y, scale=20):
        self.xdotool("mousemove", round(x * scale), round(y * scale), "click", 1)

    def close(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)


@contextmanager
def running(display, *arguments, **settings):
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("SDL_", "WAYLAND"))}
    environment |= {"DISPLAY": display, **settings}
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)], env=environment, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield Game(process, environment)
        finally:
            process.kill()


@pytest.fixture
def playing(display, tmp_path):
    @contextmanager
    def start(*options, **settings):
        (tmp_path / "yard.bamf").write_text(YARD)
        with running(
            display,
            "-m",
            "bamf",
            "play",
            tmp_path / "yard.bamf",
            "--record",
            tmp_path / "run.replay",
            *options,
            **settings,
        ) as game:
            game.wait_for_thief(1.5, 28)
            yield game

    return start


def recorded(tmp_path):
    replay = parse_replay((tmp_path / "run.replay").read_text())
    states = list(play_back(Stage(parse_level(YARD)), replay))
    assert replay.digests and not mismatches(replay, outcome_digest(states[-1]))
    return states


def card_is_up(screen):
    return (screen[200:600, 640] == (186, 142, 255)).all(axis=1).sum() > 8


def test_a_level_is_won_with_mouse_and_keys(playing, tmp_path, backend):
    with playing("--backend", backend) as game:
        game.click(8.5, 23)
        game.wait_for_thief(8.5, 25)
        game.click(27, 28)
        game.wait_for_thief(27, 28)
        game.xdotool("keydown", "d")
        game.wait_until(card_is_up)
        game.xdotool("keyup", "d", "key", "q")
        assert game.process.wait(PATIENCE) == 0
    last = recorded(tmp_path)[-1]
    assert (last.status, last.tally.teleports) == ("won", 2)


def test_a_death_and_an_instant_retry(playing, tmp_path):
    with playing() as game:
        game.click(5, 3)
        game.wait_until(lambda screen: (screen[50:80, 300:980] == (255, 72, 72)).all(axis=2).sum() > 200)
        game.xdotool("key", "r")
        game.wait_for_thief(1.5, 28)
        assert game.close() == 0
    assert {state.status for state in recorded(tmp_path)} == {"playing"}


def test_a_stall_does_not_throw_him_through_a_wall(playing, tmp_path):
    started = time.monotonic()
    with playing() as game:
        game.xdotool("keydown", "Right")
        game.process.send_signal(signal.SIGSTOP)
        time.sleep(5)
        game.process.send_signal(signal.SIGCONT)
        game.wait_for_thief(7.65, 28)
        game.xdotool("keyup", "Right")
        assert game.close() == 0
    states = recorded(tmp_path)
    assert 6.5 < max(state.thief.x for state in states) / 36000 <= 7.65
    assert len(states) / 60 < time.monotonic() - started - 4.8, "the stall was not played through"


def test_the_cursor_is_true_in_a_resized_window(playing, tmp_path, backend):
    with playing("--backend", backend) as game:
        # 960 x 540 of picture, with bars of 90 above and below.
        game.xdotool("windowsize", "--sync", game.window, 960, 720)
        game.wait_for_thief(1.5, 28 + 6, scale=15)
        game.click(6, 27 + 6, scale=15)
        game.wait_for_thief(6, 28 + 6, scale=15)
        game.close()
    arrival = next(state for state in recorded(tmp_path) if state.tally.teleports)
    assert [units / 36000 for units in arrival.thief.centre] == approx([6, 27], abs=0.05)


@pytest.mark.parametrize(
    "fault",
    [{"LIBGL_DRIVERS_PATH": "/nonexistent"}, {"MESA_GL_VERSION_OVERRIDE": "2.1"}, {}],
    ids=["broken", "old", "software"],
)
def test_without_good_gl_it_says_so_in_one_line_and_plays_on_the_cpu(playing, fault):
    with playing(**fault) as game:
        assert game.close() == 0
        [line] = game.process.stderr.read().splitlines()
    assert line.startswith("bamf: ") and line.endswith("playing on the CPU")


def test_the_title_screen_starts_a_level_by_keyboard(display):
    with running(display, "-m", "bamf") as game:
        game.wait_until(card_is_up)
        game.xdotool("key", "Return")
        game.wait_until(lambda screen: not card_is_up(screen))
        game.xdotool("key", "Escape")
        game.wait_until(card_is_up)
        game.xdotool("key", "Up", "key", "Return")
        assert game.process.wait(PATIENCE) == 0


def test_a_watched_replay_plays_in_the_window_and_closes(display, tmp_path):
    (tmp_path / "yard.bamf").write_text(YARD)
    (tmp_path / "a.replay").write_text("bamf-replay 1\n30 teleport 6 28\n60 end")
    with running(display, "-m", "bamf", "replay", tmp_path / "yard.bamf", tmp_path / "a.replay", "--watch") as game:
        game.wait_for_thief(6, 28)
        assert game.process.wait(PATIENCE) == 0


def test_the_lighting_example_lights_its_own_window(display):
    with running(display, Path(__file__).parents[1] / "examples" / "torchlight.py") as game:
        # Left of the pillar, and then right of it.
        game.xdotool("mousemove", 240, 400)
        game.wait_until(lambda screen: screen[450, 280, 0] > 180 and screen[450, 360, 0] < 60)
        game.xdotool("mousemove", 400, 400)
        game.wait_until(lambda screen: screen[450, 360, 0] > 180)
