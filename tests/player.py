"""Plays the whole game in this process, with the events that a window would give and a clock that waits for it."""

from contextlib import contextmanager

import pygame

from bamf.app.game import Game
from bamf.app.launch import opened
from bamf.app.shell import Shell
from bamf.data import home
from bamf.geometry import TILE
from bamf.saves.saves import Saves
from bamf.sim.state import Held

_KEYS = {"left": "A", "right": "D", "up": "W", "down": "S", "jump": "SPACE", "sneak": "LSHIFT", "use": "E"}

# For a test that looks at the picture. The others have a smaller window, which is quicker to draw.
LEGIBLE = 640, 360


class Player:
    def __init__(self, shell):
        self.shell = shell

    @property
    def state(self):
        return self.shell.scene.session.run.state

    @property
    def place(self):
        return [units / TILE for units in self.state.thief.centre]

    @property
    def labels(self):
        return [widget.label for widget in self.shell.pages[-1].widgets()] if self.shell.pages else []

    def widget(self, label):
        return self.shell.pages[-1].widgets()[self.labels.index(label)]

    def send(self, *kinds, **fields):
        self.shell.frame(0, [pygame.Event(kind, fields) for kind in kinds])

    def wait(self, seconds):
        """Only the last of the frames is drawn."""
        for _ in range(round(seconds * 10) - 1):
            self.shell._update(0.1 + 1e-9)
        if seconds:
            self.shell.frame(0.1 + 1e-9, [])

    def down(self, key):
        self.send(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{key}"))

    def up(self, key):
        self.send(pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{key}"))

    def keys(self, keys):
        for key in keys.split():
            self.send(pygame.KEYDOWN, pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{key}"))

    def click(self, pixel, button=1, kinds=(pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)):
        corner = self.shell.window.viewport.topleft
        self.send(*kinds, pos=(pixel[0] + corner[0], pixel[1] + corner[1]), button=button)

    def click_tile(self, x, y, **how):
        view, _ = self.shell.on_screen
        self.click(view.pixel((round(x * TILE), round(y * TILE))), **how)

    def choose(self, *labels):
        """By mouse."""
        for label in labels:
            self.click(pygame.Vector2(self.widget(label).box.center) * self.shell.window.viewport.w / 1280)

    def drop(self, path, afresh=True):
        self.send(pygame.DROPFILE, file=str(path))
        if afresh and "Carry on" in self.labels:
            self.choose("Start again")

    def win_as(self, replay):
        """Skip to the last tick of a replay, and play that one."""
        *most, last = replay.commands()
        run = self.shell.scene.session.run
        for command in most:
            before = run.state
            run.advance(command)
            if run.state.won:
                run.rewind(1)
                last = command
                assert run.state == before
                break
        self.shell.scene._awaits_first_move = False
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
        shell = Shell(self.shell.window, Saves(home()))
        Game(shell, has_title=True).to_title()
        shell.frame(0, [])
        yield Player(shell)
        shell.scene.leave()
        shell.saves.close()

    def picture(self):
        assert self.shell.window.viewport.size == LEGIBLE
        self.shell.frame(0, [])
        return pygame.surfarray.array3d(self.shell.window.compositor().picture()).astype(int)


@contextmanager
def launched(size=(256, 144), backend="cpu"):
    """From the title, and quitting as closing the window does."""
    with opened(backend) as shell:
        shell.window._window.size = size
        Game(shell, has_title=True).to_title()
        shell.frame(0, [])
        yield Player(shell)
        shell.scene.leave()
