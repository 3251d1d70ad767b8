"""Turns key and mouse events into one command for each tick."""

from collections import deque
from enum import Enum, auto

import pygame

from bamf.geometry import TILE, Point
from bamf.render.moment import Moment
from bamf.render.view import Pixel, View
from bamf.sim.replay import aim_at
from bamf.sim.state import Command, Held
from bamf.sim.terrain import square_distance


class Button(Enum):
    """What a key does outside the simulation."""

    RETRY = auto()
    RESTART = auto()
    PAUSE = auto()
    MAP = auto()
    EDIT = auto()
    QUIT = auto()


# Keys are bound by position, so they stay under the same fingers on any layout.
_HELD = {
    pygame.KSCAN_A: Held.LEFT,
    pygame.KSCAN_LEFT: Held.LEFT,
    pygame.KSCAN_D: Held.RIGHT,
    pygame.KSCAN_RIGHT: Held.RIGHT,
    pygame.KSCAN_W: Held.UP,
    pygame.KSCAN_UP: Held.UP,
    pygame.KSCAN_S: Held.DOWN,
    pygame.KSCAN_DOWN: Held.DOWN,
    pygame.KSCAN_SPACE: Held.JUMP,
    pygame.KSCAN_LSHIFT: Held.SNEAK,
    pygame.KSCAN_RSHIFT: Held.SNEAK,
    pygame.KSCAN_E: Held.USE,
}
BUTTONS = {
    pygame.KSCAN_R: Button.RETRY,
    pygame.KSCAN_BACKSPACE: Button.RESTART,
    pygame.KSCAN_ESCAPE: Button.PAUSE,
    pygame.KSCAN_TAB: Button.MAP,
    pygame.KSCAN_P: Button.EDIT,
    pygame.KSCAN_Q: Button.QUIT,
}
USE_KEY = "E"

# A click this little way into a wall's lit face was meant for the air beside it.
_FORGIVEN = TILE * 2 // 5


class Controls:
    def __init__(self) -> None:
        self.looking = False
        self._down: set[int] = set()
        self._tapped = Held.NOTHING
        self._clicks: deque[Point] = deque()

    @property
    def rewinding(self) -> bool:
        return any(BUTTONS.get(key) == Button.RETRY for key in self._down)

    def note(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._down.add(event.scancode)
            self._tapped |= _HELD.get(event.scancode, Held.NOTHING)
        elif event.type == pygame.KEYUP:
            self._down.discard(event.scancode)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_RIGHT:
            self.looking = event.type == pygame.MOUSEBUTTONDOWN

    def click(self, aim: Point) -> None:
        self._clicks.append(aim)

    def drop_pending(self) -> None:
        self._tapped = Held.NOTHING
        self._clicks.clear()

    def take(self) -> Command:
        """A tap or a click is kept until a tick takes it, however short it was."""
        held, self._tapped = self._tapped, Held.NOTHING
        for key in self._down:
            held |= _HELD.get(key, Held.NOTHING)
        return Command(held, self._clicks.popleft() if self._clicks else None)


def aim_under(pixel: Pixel, view: View, moment: Moment) -> Point:
    """The point that the cursor means in a frame."""
    x, y = aim = aim_at(*view.tile_under(pixel))
    if (x // TILE, y // TILE) not in moment.terrain.opaque:
        return aim
    left, top = x // TILE * TILE, y // TILE * TILE
    edges = [(left, y), (left + TILE, y), (x, top), (x, top + TILE)]
    near = [edge for edge in edges if square_distance(edge, aim) <= _FORGIVEN**2 and moment.sees(edge)]
    return min(near, key=lambda edge: square_distance(edge, aim), default=aim)
