"""The game camera, which follows the thief without pulling the world from under the cursor."""

import math

from bamf.level import Level
from bamf.render.view import TILES_ACROSS, TILES_DOWN, View

TilePoint = tuple[float, float]

_DEAD_ZONE = 8.0, 4.5  # how far the thief can be from the middle before the camera follows
_STOP_DISTANCE = 0.5
_SMOOTHING_RATE = 4.5  # per second
_TELEPORT_HOLD_SECONDS = 0.5
_LOOK_ZOOM = 2
_LOOK_SPEED = 140.0  # tiles a second, with the cursor at the very edge
_LOOK_DEAD_ZONE = 0.6  # the share of the screen in which the cursor does not pan


class Camera:
    """A follow camera with a dead zone and exponential smoothing. Positions are in tiles."""

    def __init__(self, level: Level, focus: TilePoint) -> None:
        self.extent = level.width, level.height
        self.tiles_across = level.view
        self._centre = focus
        self._looking_at: TilePoint | None = None
        self._hold_seconds = 0.0
        self._is_following = [False, False]
        self.waits_for_clicks = True

    @property
    def _half_view(self) -> TilePoint:
        return self.tiles_across / 2, self.tiles_across / 2 * TILES_DOWN / TILES_ACROSS

    def cut_to(self, focus: TilePoint) -> None:
        """Jump to `focus` with no smoothing."""
        self._centre = focus
        self._hold_seconds = 0
        self._is_following = [False, False]

    def hold_still(self) -> None:
        """Stay put after a teleport, so that a second click goes where the player has already aimed it."""
        self._hold_seconds = _TELEPORT_HOLD_SECONDS if self.waits_for_clicks else 0

    def follow(self, focus: TilePoint, seconds: float) -> None:
        """Move towards `focus`, once the focus has left the dead zone."""
        self._hold_seconds = max(self._hold_seconds - seconds, 0)
        share = 0 if self._hold_seconds else 1 - math.exp(-_SMOOTHING_RATE * seconds)
        centre, goal = list(self._clamp_to_level(self._centre, 1)), self._clamp_to_level(focus, 1)
        for axis, half in enumerate(self._half_view):
            # Once moving, go on until the thief is in the middle, so that the player sees as far ahead as behind.
            behind = abs(goal[axis] - centre[axis])
            has_left = abs(focus[axis] - centre[axis]) > _DEAD_ZONE[axis]
            self._is_following[axis] = behind > _STOP_DISTANCE and (has_left or self._is_following[axis])
            if self._is_following[axis]:
                centre[axis] += (goal[axis] - centre[axis]) * share
            # Even while the camera holds still, the thief never leaves the screen.
            centre[axis] = max(focus[axis] - half, min(centre[axis], focus[axis] + half))
        self._centre = centre[0], centre[1]

    def look(self, cursor: TilePoint | None, seconds: float) -> None:
        """Zoom out and pan towards a cursor given from -1 to 1 across the screen. None goes back to the thief."""
        if cursor is None:
            self._looking_at = None
            return
        push_x, push_y = map(_beyond_dead_zone, cursor)
        x, y = self._clamp_to_level(self._looking_at or self._centre, _LOOK_ZOOM)
        distance = 0 if self._hold_seconds else _LOOK_SPEED * seconds
        self._looking_at = x + push_x * distance, y + push_y * distance

    def view(self, size: tuple[int, int], shake: TilePoint = (0, 0)) -> View:
        """Return what the camera shows in a frame of `size` pixels, offset by `shake`."""
        zoom = _LOOK_ZOOM if self._looking_at else 1
        x, y = self._clamp_to_level(self._looking_at or self._centre, zoom)
        return View.around((x + shake[0], y + shake[1]), size, size[0] / self.tiles_across / zoom)

    def _clamp_to_level(self, centre: TilePoint, zoom: int) -> TilePoint:
        """Return the nearest centre that shows as little as possible of what is outside the map."""
        x, y = (
            extent / 2 if extent < 2 * half * zoom else max(half * zoom, min(place, extent - half * zoom))
            for place, extent, half in zip(centre, self.extent, self._half_view, strict=True)
        )
        return x, y


def _beyond_dead_zone(axis: float) -> float:
    """Rescale an axis from -1 to 1, as for a joystick, so that it is 0 throughout the dead zone."""
    return math.copysign(max(min(abs(axis), 1) - _LOOK_DEAD_ZONE, 0) / (1 - _LOOK_DEAD_ZONE), axis)
