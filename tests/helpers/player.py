"""These helpers play the whole game in this process, with a window's events and a clock that waits for the test."""

from contextlib import contextmanager
from itertools import pairwise

import pygame

from bamf.app.app import App
from bamf.app.game import Game
from bamf.app.launch import opened
from bamf.data import home
from bamf.geometry import TILE
from bamf.saves.saves import Saves
from bamf.sim.state import Command, Held

_KEYS = {"left": "A", "right": "D", "up": "W", "down": "S", "jump": "SPACE", "sneak": "LSHIFT", "use": "E"}

# A test that looks at the picture uses this size. The others have a smaller window, which is quicker to draw.
LEGIBLE = 640, 360


class Player:
    """A player works the game with the keyboard and the mouse. Keys are named as in pygame's `KSCAN_` constants."""

    def __init__(self, app):
        self.app = app

    @property
    def state(self):
        return self.app.scene.session.run.state

    @property
    def place(self):
        """Return the centre of the thief, in tiles."""
        return [units / TILE for units in self.state.thief.centre]

    @property
    def labels(self):
        """Return the labels of the widgets on the top menu page."""
        return [widget.label for widget in self.app.pages[-1].widgets()] if self.app.pages else []

    def widget(self, label):
        return self.app.pages[-1].widgets()[self.labels.index(label)]

    def send(self, *kinds, **fields):
        """Run a frame with one event of each kind, in which no time passes."""
        self.app.frame(0, [pygame.Event(kind, fields) for kind in kinds])

    def wait(self, seconds):
        """Let time pass in tenths of a second, and draw only the last frame."""
        for _ in range(round(seconds * 10) - 1):
            self.app.update(0.1 + 1e-9)
        if seconds:
            self.app.frame(0.1 + 1e-9, [])

    def down(self, key):
        self.send(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{key}"))

    def up(self, key):
        self.send(pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{key}"))

    def keys(self, keys):
        """Tap each of some keys, whose names are separated by spaces."""
        for key in keys.split():
            self.send(pygame.KEYDOWN, pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{key}"))

    def click(self, pixel, button=1, kinds=(pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)):
        corner = self.app.window.viewport.topleft
        self.app.cursor.release_pointer()  # This pointer goes straight to the pixel, wherever the cursor had drifted.
        self.send(
            pygame.MOUSEMOTION,
            *kinds,
            pos=(pixel[0] + corner[0], pixel[1] + corner[1]),
            button=button,
            buttons=(0, 0, 0),
        )

    def click_tile(self, x, y, **how):
        view, _ = self.app.last_drawn
        self.click(view.pixel((round(x * TILE), round(y * TILE))), **how)

    def choose(self, *labels):
        """Click each of the widgets with these labels in turn."""
        for label in labels:
            self.click(pygame.Vector2(self.widget(label).box.center) * self.app.window.viewport.w / 1280)

    def drop(self, path, afresh=True):
        """Drop a file on the window. With `afresh`, decline to continue a saved run of that level."""
        self.send(pygame.DROPFILE, file=str(path))
        if afresh and "Carry on" in self.labels:
            self.choose("Start again")

    def win_as(self, replay):
        """Win as a replay does: skip to its last click or key press, and play the rest through the window's events."""
        session, commands = self.app.scene.session, list(replay.commands())
        last_press = max(
            tick
            for tick, (before, command) in enumerate(pairwise([Command(), *commands]))
            if command.teleport or command.held & ~before.held
        )
        session.skip(commands[:last_press])
        self.app.frame(0, [])
        held = Held.NOTHING
        for command in commands[last_press:]:
            self._change_keys(held, command.held)
            held = command.held
            if command.teleport:
                self.click_tile(*(units / TILE for units in command.teleport))
            self.app.update(1 / 60 + 1e-9)
        self.wait(0.5)
        assert self.state.won
        self._change_keys(held, Held.NOTHING)

    def _change_keys(self, before, after):
        for key in before & ~after:
            self.up(_KEYS[key.name.lower()])
        for key in after & ~before:
            self.down(_KEYS[key.name.lower()])

    @contextmanager
    def beside(self):
        """Start a second game on the same folder of saves. It borrows this game's window."""
        app = App(self.app.window, Saves(home()))
        Game(app, has_title=True).to_title()
        app.frame(0, [])
        yield Player(app)
        app.scene.leave()
        app.saves.close()

    def picture(self):
        """Return the frame as an array that is indexed by x, y and channel."""
        assert self.app.window.viewport.size == LEGIBLE
        self.app.frame(0, [])
        return pygame.surfarray.array3d(self.app.window.compositor().picture()).astype(int)


@contextmanager
def launched(size=(256, 144), backend="cpu"):
    """Start the game at the title screen, and afterwards quit as closing the window does."""
    with opened(backend) as app:
        app.window._window.size = size
        Game(app, has_title=True).to_title()
        app.frame(0, [])
        yield Player(app)
        app.scene.leave()
