"""This module places the map's labels so that none covers another, a mark or a leader line."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import pygame
from pygame import Vector2

# Above and below come first, since a label is wider than it is tall.
_DIRECTIONS = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)
_RING_COST = 6  # in steps
_STEPS = 7  # how many steps a label may stray


class Label(NamedTuple):
    """A label's box and, if that had to stray from its mark, the ends of a line between the two."""

    box: pygame.Rect
    leader: tuple[Vector2, Vector2] | None


class LabelPlacer:
    """Gives out free rectangles within `bounds`, first come first served. One that strays by `slack` gets a leader."""

    def __init__(self, bounds: pygame.Rect, slack: float) -> None:
        self.bounds, self._slack = bounds, slack
        self._marks: list[pygame.Rect] = []
        self._rings: list[pygame.Rect] = []
        self._boxes: list[pygame.Rect] = []
        self._leaders: list[tuple[Vector2, Vector2]] = []

    def reserve(self, mark: pygame.Rect) -> None:
        self._marks.append(mark)

    def avoid(self, centre: Vector2, radius: float) -> None:
        """Keep the labels of other marks off a ring, where there is room."""
        self._rings.append(pygame.Rect(0, 0, 1.8 * radius, 1.8 * radius).move_to(center=centre))

    def place(
        self, size: tuple[int, int], point: Vector2, gap: float, cost: Callable[[pygame.Rect], float] | None = None
    ) -> Label | None:
        """Return a free place that is `gap` or a little more from a point, or None if there is none.

        With no gap it may lie on the point, and has no leader. The best has the least sum of its `cost` and the steps
        that it strays.
        """

        def total_cost(candidate: tuple[float, pygame.Rect]) -> float:
            strayed, box = candidate
            return strayed + (cost(box) if cost else 0) + _RING_COST * bool(gap and box.collidelist(self._rings) >= 0)

        for _, box in sorted(self._candidates(size, point, gap), key=total_cost):
            nearest = Vector2(pygame.Rect(point, (1, 1)).clamp(box).topleft)
            has_strayed = gap and nearest.distance_to(point) > gap + self._slack
            label = Label(box, (point.move_towards(nearest, gap), nearest) if has_strayed else None)
            if self._is_free(label):
                self._boxes.append(box)
                self._leaders += [label.leader] if label.leader else []
                return label
        return None

    def _is_free(self, label: Label) -> bool:
        box, leader = label
        return (
            self.bounds.contains(box)
            and box.collidelist(self._marks) < 0
            and box.collidelist(self._boxes) < 0
            and not any(box.clipline(*each) for each in self._leaders)
            and not (leader and any(each.clipline(*leader) for each in self._boxes))
        )

    def _candidates(self, size: tuple[int, int], point: Vector2, gap: float) -> Iterator[tuple[float, pygame.Rect]]:
        box = pygame.Rect((0, 0), size)
        if not gap:
            yield -0.5, box.move_to(center=point).clamp(self.bounds)
        for step in range(_STEPS):
            for direction in _DIRECTIONS:
                reach = Vector2(direction).normalize() * (gap + step * box.h * 0.6)
                centre = point + reach + Vector2(direction).elementwise() * Vector2(size) / 2
                yield step, box.move_to(center=centre).clamp(self.bounds)
