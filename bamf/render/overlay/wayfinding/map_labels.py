"""This module places the map's labels so that none covers another, or a mark."""

from collections.abc import Callable, Iterator

import pygame
from pygame import Vector2

from bamf.render.view import Pixel

# Above and below come first, since a label is wider than it is tall.
_DIRECTIONS = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)
_RING_COST = 6  # in steps
_STEPS = 7  # how many steps a label may stray


class LabelPlacer:
    """Gives out free rectangles within `bounds`, first come first served."""

    def __init__(self, bounds: pygame.Rect) -> None:
        self._bounds = bounds
        self._taken: list[pygame.Rect] = []
        self._rings: list[pygame.Rect] = []

    def reserve(self, box: pygame.Rect) -> None:
        self._taken.append(box)

    def avoid(self, centre: Pixel, radius: float) -> None:
        """Keep the labels of other marks off a ring, where there is room."""
        self._rings.append(pygame.Rect(0, 0, 1.8 * radius, 1.8 * radius).move_to(center=centre))

    def place(
        self, size: tuple[int, int], point: Pixel, gap: float, cost: Callable[[pygame.Rect], float] | None = None
    ) -> pygame.Rect | None:
        """Return a free rectangle that is `gap` or a little more from a point, or None if there is none.

        With no gap it may lie on the point. The best has the least sum of its `cost` and the steps that it strays.
        """
        free = (
            (strayed + (cost(box) if cost else 0) + _RING_COST * bool(gap and box.collidelist(self._rings) >= 0), box)
            for strayed, box in self._candidates(size, Vector2(point), gap)
            if self._bounds.contains(box) and box.collidelist(self._taken) < 0
        )
        _, best = min(free, key=lambda each: each[0], default=(0, None))
        if best:
            self.reserve(best)
        return best

    def _candidates(self, size: tuple[int, int], point: Vector2, gap: float) -> Iterator[tuple[float, pygame.Rect]]:
        box = pygame.Rect((0, 0), size)
        if not gap:
            yield -0.5, box.move_to(center=point).clamp(self._bounds)
        for step in range(_STEPS):
            for direction in _DIRECTIONS:
                reach = Vector2(direction).normalize() * (gap + step * box.h * 0.6)
                centre = point + reach + Vector2(direction).elementwise() * Vector2(size) / 2
                yield step, box.move_to(center=centre).clamp(self._bounds)
