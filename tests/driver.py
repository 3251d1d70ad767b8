"""Drives a real window with real key and mouse events."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
from PIL import ImageGrab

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


def card_is_up(screen):
    """Whether a menu's lit button shows: no other patch of that colour is so wide."""
    return ((screen[100:660:4, :1280] == (186, 142, 255)).all(axis=2).sum(axis=1) > 190).sum() > 1
