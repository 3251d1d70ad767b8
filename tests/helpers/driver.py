"""These helpers drive a real window, in another process, with real key and mouse events."""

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

TIMEOUT = 90  # This many seconds leave time for a first run to compile.

# The yard is one screen, so tile (x, y) is at pixel (20 x, 20 y). The deep ground keeps the thief clear of the meter.
_ROWS = ["........#"] * 2 + [".@......#" + "." * 21 + "$" + "." * 19 + ">"] + ["#" * 64] * 7
YARD = level_text(shaft(26, "\n".join(_ROWS)), light=f"{BRIGHT}\nview: 64")


class GameProcess:
    """A game process is a running program whose window is worked through xdotool and read by screenshots."""

    def __init__(self, process, environment):
        self.process, self._environment = process, environment

    def find_window(self):
        """Find, place and focus the window. On Wayland that is the compositor's, which runs inside an X server."""
        whose = ("--class", "weston") if "WAYLAND_DISPLAY" in self._environment else ("--pid", self.process.pid)
        self.window = self._poll(lambda: self._visible_windows(*whose))[0]
        self.xdotool("windowmove", "--sync", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def _visible_windows(self, *whose):
        """Search once. xdotool fails if it finds nothing, and also if any window is destroyed while it looks."""
        try:
            return self.xdotool("search", "--onlyvisible", *whose).split()
        except subprocess.CalledProcessError:
            return []

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self._environment, check=True, capture_output=True, text=True, timeout=TIMEOUT
        ).stdout

    def screen(self):
        """Return a screenshot as an array that is indexed by y, x and channel."""
        return np.asarray(ImageGrab.grab(xdisplay=self._environment["DISPLAY"])).astype(np.int16)

    def wait_until(self, shows):
        """Wait until `shows` is true of a screenshot. Fail if the process ends or the time runs out."""
        self._poll(lambda: shows(self.screen()))

    def _poll(self, ask):
        deadline = time.monotonic() + TIMEOUT
        while not (answer := ask()):
            assert time.monotonic() < deadline and self.process.poll() is None
            time.sleep(0.05)
        return answer

    def wait_for_thief(self, x, y, scale=20):
        """Wait until the thief's dark clothes show at a tile of the yard, where the air is pale."""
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
        """Tell the process to end, and return its exit status."""
        self.process.terminate()
        return self.process.wait(TIMEOUT)


def environment_with(**settings):
    """Return this process's environment with these variables, and without its own for SDL and Wayland."""
    return {key: value for key, value in os.environ.items() if not key.startswith(("SDL_", "WAYLAND"))} | settings


@contextmanager
def running(display, *arguments, finds_window=True, **settings):
    """Run Python with these arguments on an X display, for as long as the block lasts."""
    environment = environment_with(DISPLAY=display, **settings)
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)], env=environment, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            game = GameProcess(process, environment)
            if finds_window:
                game.find_window()
            yield game
        finally:
            process.kill()


def play_the_yard(folder):
    """Write the yard to a folder, and return the arguments of `bamf` that play it and record the run there."""
    (folder / "yard.bamf").write_text(YARD)
    return "play", folder / "yard.bamf", "--record", folder / "run.replay"


def recorded(folder):
    """Return the states of the run that `play_the_yard` recorded, having checked that it plays back exactly."""
    replay = parse_replay((folder / "run.replay").read_text())
    states = list(play_back(LevelRuntime(parse_level(YARD)), replay))
    assert replay.digests and not mismatches(replay, outcome_digest(states[-1]))
    return states


def menu_is_up(screen):
    """Return whether a menu's focused button shows. The progress bar is as wide in that colour, but thinner."""
    rows = np.flatnonzero((screen[100:660:4, :1280] == (186, 142, 255)).all(axis=2).sum(axis=1) > 190)
    return len(rows) > 1 and 4 * np.ptp(rows) > 12
