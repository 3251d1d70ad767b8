"""Follows the thief without pulling the world from under the cursor."""

import math

from bamf.level import Level
from bamf.render.view import TILES_ACROSS, TILES_DOWN, View

Tiles = tuple[float, float]

_HALF_VIEW = TILES_ACROSS / 2, TILES_DOWN / 2
_DEAD_ZONE = 11.0, 6.0  # how far he can be from the middle before it follows
_NEAR_ENOUGH = 0.5
_EASE = 4.5  # a second
_STILL_AFTER_TELEPORT = 0.5
_LOOK_ZOOM = 2
_LOOK_SPEED = 140.0  # tiles a second, with the cursor at the very edge
_LOOK_REST = 0.6  # the share of the screen in which the cursor does not pan


class Camera:
    def __init__(self, level: Level, focus: Tiles) -> None:
        self.extent = level.width, level.height
        self._centre = focus
        self._looking_at: Tiles | None = None
        self._still_for = 0.0
        self._is_following = [False, False]
        self.waits_for_clicks = True

    def cut_to(self, focus: Tiles) -> None:
        self._centre, self._still_for, self._is_following = focus, 0, [False, False]

    def hold_still(self) -> None:
        """Stay put after a teleport, so that a second click goes where the player has already aimed it."""
        self._still_for = _STILL_AFTER_TELEPORT * self.waits_for_clicks

    def follow(self, focus: Tiles, seconds: float) -> None:
        self._still_for = max(self._still_for - seconds, 0)
        share = 0 if self._still_for else 1 - math.exp(-_EASE * seconds)
        centre, goal = list(self._inside(self._centre, 1)), self._inside(focus, 1)
        for axis, half in enumerate(_HALF_VIEW):
            # Once it has to move, it goes on until he is in the middle, so that he sees as far ahead as behind.
            behind = abs(goal[axis] - centre[axis])
            has_left = abs(focus[axis] - centre[axis]) > _DEAD_ZONE[axis]
            self._is_following[axis] = behind > _NEAR_ENOUGH and (has_left or self._is_following[axis])
            centre[axis] += (goal[axis] - centre[axis]) * share * self._is_following[axis]
            # However still it should be, he never leaves the screen.
            centre[axis] = max(focus[axis] - half, min(centre[axis], focus[axis] + half))
        self._centre = centre[0], centre[1]

    def look(self, cursor: Tiles | None, seconds: float) -> None:
        """Zoom out and pan towards a cursor given from -1 to 1 across the screen. None goes back to the thief."""
        if cursor is None:
            self._looking_at = None
            return
        push_x, push_y = (math.copysign(max(min(abs(c), 1) - _LOOK_REST, 0) / (1 - _LOOK_REST), c) for c in cursor)
        x, y = self._inside(self._looking_at or self._centre, _LOOK_ZOOM)
        distance = 0 if self._still_for else _LOOK_SPEED * seconds
        self._looking_at = x + push_x * distance, y + push_y * distance

    def view(self, size: tuple[int, int], shake: Tiles = (0, 0)) -> View:
        zoom = _LOOK_ZOOM if self._looking_at else 1
        x, y = self._inside(self._looking_at or self._centre, zoom)
        return View.around((x + shake[0], y + shake[1]), size, size[0] / TILES_ACROSS / zoom)

    def _inside(self, centre: Tiles, zoom: int) -> Tiles:
        """Show as little as possible of what is outside the map."""
        x, y = (
            extent / 2 if extent < 2 * half * zoom else max(half * zoom, min(place, extent - half * zoom))
            for place, extent, half in zip(centre, self.extent, _HALF_VIEW, strict=True)
        )
        return x, y
