"""Drives a real window with real key and mouse events."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
from PIL import ImageGrab

from bamf.level import parse_level
from bamf.replay.format import parse_replay
from bamf.replay.playback import mismatches, outcome_digest, play_back
from bamf.sim.runtime import LevelRuntime
from helpers.support import BRIGHT, level_text, shaft

TIMEOUT = 90  # seconds; a first run compiles

# Exactly one screen, so that tile (x, y) is at pixel (20 x, 20 y). The deep ground keeps the thief clear of the meter.
_ROWS = ["........#"] * 2 + [".@......#" + "." * 21 + "$" + "." * 19 + ">"] + ["#" * 64] * 7
YARD = level_text(shaft(26, "\n".join(_ROWS)), light=BRIGHT)


class Game:
    def __init__(self, process, environment):
        self.process, self._environment = process, environment

    def find_window(self):
        """On Wayland this is the window of the compositor, which the tests run inside an X server."""
        whose = ("--class", "weston") if "WAYLAND_DISPLAY" in self._environment else ("--pid", self.process.pid)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", *whose).split()[0]
        self.xdotool("windowmove", "--sync", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self._environment, check=True, capture_output=True, text=True, timeout=TIMEOUT
        ).stdout

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self._environment["DISPLAY"])).astype(int)

    def wait_until(self, shows):
        deadline = time.monotonic() + TIMEOUT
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

    def pointer_after_moving_to(self, x, y):
        fields = self.xdotool("mousemove", x, y, "getmouselocation").split()
        return tuple(int(field[2:]) for field in fields[:2])

    def close(self):
        self.process.terminate()
        return self.process.wait(TIMEOUT)


def environment_with(**settings):
    return {key: value for key, value in os.environ.items() if not key.startswith(("SDL_", "WAYLAND"))} | settings


@contextmanager
def running(display, *arguments, finds_window=True, **settings):
    environment = environment_with(DISPLAY=display, **settings)
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)], env=environment, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            game = Game(process, environment)
            if finds_window:
                game.find_window()
            yield game
        finally:
            process.kill()


def play_the_yard(folder):
    """The arguments of `bamf` that play the yard and record the run in that folder."""
    (folder / "yard.bamf").write_text(YARD)
    return "play", folder / "yard.bamf", "--record", folder / "run.replay"


def recorded(folder):
    replay = parse_replay((folder / "run.replay").read_text())
    states = list(play_back(LevelRuntime(parse_level(YARD)), replay))
    assert replay.digests and not mismatches(replay, outcome_digest(states[-1]))
    return states


def menu_is_up(screen):
    """Whether a menu's lit button shows: only the progress bar is as wide in that colour, and it is thinner."""
    rows = np.flatnonzero((screen[100:660:4, :1280] == (186, 142, 255)).all(axis=2).sum(axis=1) > 190)
    return len(rows) > 1 and 4 * np.ptp(rows) > 12
