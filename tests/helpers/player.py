"""Plays the whole game in this process, with the events that a window would give and a clock that waits for it."""

from contextlib import contextmanager

import pygame

from bamf.app.app import App
from bamf.app.game import Game
from bamf.app.launch import opened
from bamf.data import home
from bamf.geometry import TILE
from bamf.saves.saves import Saves
from bamf.sim.state import Held

_KEYS = {"left": "A", "right": "D", "up": "W", "down": "S", "jump": "SPACE", "sneak": "LSHIFT", "use": "E"}

# For a test that looks at the picture. The others have a smaller window, which is quicker to draw.
LEGIBLE = 640, 360


class Player:
    def __init__(self, app):
        self.app = app

    @property
    def state(self):
        return self.app.scene.session.run.state

    @property
    def place(self):
        return [units / TILE for units in self.state.thief.centre]

    @property
    def labels(self):
        return [widget.label for widget in self.app.pages[-1].widgets()] if self.app.pages else []

    def widget(self, label):
        return self.app.pages[-1].widgets()[self.labels.index(label)]

    def send(self, *kinds, **fields):
        self.app.frame(0, [pygame.Event(kind, fields) for kind in kinds])

    def wait(self, seconds):
        """Only the last of the frames is drawn."""
        for _ in range(round(seconds * 10) - 1):
            self.app.update(0.1 + 1e-9)
        if seconds:
            self.app.frame(0.1 + 1e-9, [])

    def down(self, key):
        self.send(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{key}"))

    def up(self, key):
        self.send(pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{key}"))

    def keys(self, keys):
        for key in keys.split():
            self.send(pygame.KEYDOWN, pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{key}"))

    def click(self, pixel, button=1, kinds=(pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)):
        corner = self.app.window.viewport.topleft
        self.send(*kinds, pos=(pixel[0] + corner[0], pixel[1] + corner[1]), button=button)

    def click_tile(self, x, y, **how):
        view, _ = self.app.last_drawn
        self.click(view.pixel((round(x * TILE), round(y * TILE))), **how)

    def choose(self, *labels):
        """By mouse."""
        for label in labels:
            self.click(pygame.Vector2(self.widget(label).box.center) * self.app.window.viewport.w / 1280)

    def drop(self, path, afresh=True):
        self.send(pygame.DROPFILE, file=str(path))
        if afresh and "Carry on" in self.labels:
            self.choose("Start again")

    def win_as(self, replay):
        """Skip to the last tick of a replay, and play that one."""
        *most, last = replay.commands()
        run = self.app.scene.session.run
        for command in most:
            before = run.state
            run.advance(command)
            if run.state.won:
                run.rewind(1)
                last = command
                assert run.state == before
                break
        self.app.scene._awaits_first_move = False
        held = [_KEYS[key.name.lower()] for key in Held if key in last.held]
        for key in held:
            self.down(key)
        if last.teleport:
            self.click_tile(*(units / TILE for units in last.teleport))
        self.wait(0.5)
        for key in held:
            self.up(key)

    @contextmanager
    def beside(self):
        """A second game on the same folder. It borrows this one's window."""
        app = App(self.app.window, Saves(home()))
        Game(app, has_title=True).to_title()
        app.frame(0, [])
        yield Player(app)
        app.scene.leave()
        app.saves.close()

    def picture(self):
        assert self.app.window.viewport.size == LEGIBLE
        self.app.frame(0, [])
        return pygame.surfarray.array3d(self.app.window.compositor().picture()).astype(int)


@contextmanager
def launched(size=(256, 144), backend="cpu"):
    """From the title, and quitting as closing the window does."""
    with opened(backend) as app:
        app.window._window.size = size
        Game(app, has_title=True).to_title()
        app.frame(0, [])
        yield Player(app)
        app.scene.leave()
