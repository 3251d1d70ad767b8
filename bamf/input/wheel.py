"""This module turns the scrolling of a wheel or a trackpad into steps of zoom."""

import math

import pygame

# One swipe on a trackpad sends dozens of events, and goes on sending them after the fingers lift.
_SECONDS_PER_FINE_STEP = 0.25
_FORGET_SECONDS = 0.5


class ZoomWheel:
    """A wheel's notch is one step. Finer scrolling adds up to steps, at a rate that the player can stop in time."""

    def __init__(self) -> None:
        self._scrolled = 0.0
        self._since_scroll = self._since_step = math.inf

    def update(self, seconds: float) -> None:
        self._since_scroll += seconds
        self._since_step += seconds

    def steps(self, event: pygame.Event) -> int:
        """Return the steps of a MOUSEWHEEL event. Away from the player is positive, however scrolling is flipped."""
        amount: float = -event.precise_y if event.flipped else event.precise_y
        if abs(event.precise_x) >= abs(amount):
            return 0
        if self._since_scroll > _FORGET_SECONDS or amount * self._scrolled < 0:
            self._scrolled = 0
        self._since_scroll = 0
        is_notch = abs(amount) == 1
        if not is_notch and self._since_step < _SECONDS_PER_FINE_STEP:
            return 0
        self._scrolled += amount
        if abs(self._scrolled) < 1:
            return 0
        self._scrolled = self._since_step = 0
        return 1 if amount > 0 else -1
