"""The game's cursor moves with the mouse, and also with the world while the camera moves.

The system's pointer is hidden in play, and is warped to catch up. Unlike relative mouse mode, that keeps the
system's acceleration, and leaves the pointer in the right place for a menu or another window.
"""

import pygame
from pygame import Vector2

from bamf.app.window.window import Window
from bamf.render.framing import Interval, TilePoint
from bamf.render.view import Pixel, View

_CLICKS = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
# These are shares of the picture.
_DRAG_LIMITS = Interval(0.02, 0.98)  # A cursor whose place scrolls away is dragged along this far inside the edge.
_FREE_TRAVEL = Interval(0.1, 0.9)  # Outside this, the pointer may soon be stopped by the window's edge.


class Cursor:
    """The cursor is the system's pointer plus an offset, both in the mouse's units, which no render scale changes."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self.reset()

    def reset(self) -> None:
        """Ask the system where its pointer is, as is needed after another loop has been taking the events."""
        # The cursor is not aimed while it is outside the window, or from being dragged until the mouse is next used.
        self.is_aimed = bool(pygame.mouse.get_focused())
        self._pointer = Vector2(pygame.mouse.get_pos())
        self._reported = self._pointer.copy()  # A click still carries this position if a warp has not been echoed.
        self._offset = Vector2()
        self._has_moved = False

    @property
    def position(self) -> tuple[float, float]:
        """Return where the cursor is, from 0 to 1 across the picture and down it."""
        return self._share_of_picture(self._pointer + self._offset)

    def pixel_in(self, view: View) -> Pixel:
        x, y = self.position
        return x * view.size[0], y * view.size[1]

    def place_in(self, view: View) -> TilePoint:
        """Return the place in the world that the cursor is on, in tiles."""
        return view.tile_under(self.pixel_in(view))

    def handle(self, event: pygame.Event) -> None:
        """Follow the pointer through one of the window's events."""
        is_click = event.type in _CLICKS
        if event.type == pygame.MOUSEMOTION or (is_click and self._reported != event.pos):
            self._reported = Vector2(event.pos)
            if self._pointer != self._reported:  # Otherwise this is the echo of a warp.
                self._pointer = self._reported.copy()
                self._has_moved = self.is_aimed = True
        if is_click or event.type == pygame.WINDOWLEAVE:
            self.is_aimed = is_click

    def stay_on(self, place: TilePoint, view: View) -> None:
        """Move the cursor to where a place is in a new view, or as near to that as the picture allows."""
        area, now = self._window.picture_area, self.place_in(view)
        for axis, share in enumerate(self.position):
            wanted = share + (place[axis] - now[axis]) * view.scale / view.size[axis]
            possible = _DRAG_LIMITS.including(share).clamp(wanted)
            self._offset[axis] += (possible - share) * area.size[axis]
            self.is_aimed &= possible == wanted

    def warp_pointer(self) -> None:
        """Move the system's pointer to the cursor. Call this once in each frame.

        A warp overtakes the events that are still on their way, so it waits for the mouse to rest if there is room.
        """
        has_moved, self._has_moved = self._has_moved, False
        step = round(self._offset)
        if not step or pygame.event.peek(_CLICKS):
            return
        has_room = all(_FREE_TRAVEL.clamp(share) == share for share in self._share_of_picture(self._pointer))
        if has_room and (has_moved or pygame.event.peek(pygame.MOUSEMOTION)):
            return
        self._pointer += step
        self._offset -= step
        pygame.mouse.set_pos(self._pointer)

    def release_pointer(self) -> None:
        """Put the cursor back on the system's pointer, which is not the game's to move while it is free."""
        self._offset = Vector2()

    def _share_of_picture(self, mouse: Vector2) -> tuple[float, float]:
        area = self._window.picture_area
        return (mouse.x - area.x) / area.w, (mouse.y - area.y) / area.h
