"""This module chooses which part of the level the map shows: all of it, until the player zooms in and drags."""

import math

import pygame
from pygame import Vector2

from bamf.level import Level
from bamf.render.draw.canvas import UiCanvas
from bamf.render.view import Pixel, View

# These lengths are in UI units.
_LARGEST_TILE = 20
_HEADROOM = 22  # above the plan, for the names of the roofs
_STEP = 1.5  # how much one step of the wheel magnifies
_CLICK_SLOP = 0.01  # as a share of the screen's height


class MapZoom:
    """Holds the map's zoom and pan. The wheel and the pointer act on the view that was last asked for."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._steps = self._most_steps = 0
        self._view: View | None = None
        self._anchor: tuple[Vector2, Vector2] | None = None  # a place in tiles, and the pixel that should show it
        self._grabbed_at: Vector2 | None = None

    @property
    def can_zoom(self) -> bool:
        return self._most_steps > 0

    def recentre(self) -> None:
        """Go back to the thief, at the same zoom."""
        self._anchor = self._grabbed_at = None

    def zoom(self, steps: int, pixel: Pixel) -> None:
        """Zoom in by some steps, or out if they are negative, about a pixel."""
        self._pin(pixel)
        self._steps = max(0, min(self._steps + steps, self._most_steps))

    def grab(self, pixel: Pixel) -> None:
        self._pin(pixel)
        self._grabbed_at = Vector2(pixel)

    def drag_to(self, pixel: Pixel) -> None:
        if self._grabbed_at is not None and self._anchor:
            self._anchor = self._anchor[0], Vector2(pixel)

    def let_go(self, pixel: Pixel) -> bool:
        """End a drag, and return whether it was so short as to be a click."""
        start, self._grabbed_at = self._grabbed_at, None
        if start is None or not self._view:
            return False
        return start.distance_to(pixel) <= _CLICK_SLOP * self._view.size[1]

    def view(self, ui: UiCanvas, body: pygame.Rect, thief: tuple[float, float]) -> View:
        """Return the view for a box, which shows as little as it can of what is outside the level."""
        extent, largest = Vector2(self._level.width, self._level.height), _LARGEST_TILE * ui.unit
        headroom = min(_HEADROOM * ui.unit, body.h / 4)
        whole = max(min(body.w / extent.x, (body.h - headroom) / extent.y, largest), 0.01)
        self._most_steps = max(round(math.log(largest / whole, _STEP)), 0)
        self._steps = min(self._steps, self._most_steps)
        scale = min(whole * _STEP**self._steps, largest)
        if scale % 1 < 0.08 * scale:  # Cells of one size keep the symbols even, when that costs little.
            scale = int(scale)
        place, pixel = self._anchor or (Vector2(thief), Vector2(body.center))
        left, top = pixel - place * scale
        left = _kept_within(left, extent.x * scale, body.left, body.right)
        top = _kept_within(top, extent.y * scale, body.top + headroom, body.bottom)
        self._view = View(-round(left), -round(top), ui.layer.size, scale)
        return self._view

    def _pin(self, pixel: Pixel) -> None:
        if view := self._view:
            self._anchor = (Vector2(pixel) + Vector2(view.left, view.top)) / view.scale, Vector2(pixel)


def _kept_within(start: float, length: float, low: float, high: float) -> float:
    """Return where a span starts so that it covers a range or, if it is too short for that, is centred in it."""
    return (low + high - length) / 2 if length <= high - low else max(high - length, min(start, low))
