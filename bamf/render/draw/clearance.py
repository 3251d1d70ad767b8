"""This module keeps text off the things that the player must see. Text moves if it can, and otherwise fades."""

from collections.abc import Iterable, Iterator, Sequence

import pygame

from bamf.render.draw.draw_list import Item, Picture, Rectangle

_FAINTEST = 0.16
# These are shares of the screen's height.
_FADES_WITHIN = 0.03
_MAX_NUDGE = 0.22
_HIGHEST, _LOWEST = 0.18, 0.92  # A card that has moved keeps between these, clear of the notices and the tooltip.


class Clearance:
    """Holds the boxes, in pixels, that text must keep off in one frame, and remembers which cards have moved.

    `subjects` are the thief and the guards who matter, and `target` is the place that the cursor is on.
    """

    def __init__(self) -> None:
        self.subjects: Sequence[pygame.Rect] = ()
        self.target: pygame.Rect | None = None
        self.texts: list[pygame.Rect] = []  # the labels and panels that have been placed so far
        self._cards: list[pygame.Rect] = []
        self._flipped: set[str] = set()

    def start_frame(self, subjects: Sequence[pygame.Rect]) -> None:
        self.subjects, self.texts, self._cards = subjects, [], []

    def place_label(self, box: pygame.Rect, screen: pygame.Rect) -> tuple[pygame.Rect, float]:
        """Return the nearest place for a label that covers no subject, target or earlier text, and its opacity."""
        obstacles = [*self._watched, *self.texts]
        if box.collidelist(obstacles) >= 0:
            reach = _MAX_NUDGE * screen.h
            near = box.inflate(2 * reach, 2 * reach).collideobjectsall(obstacles)
            moves = sorted(_moves_clear_of(box, near), key=lambda move: (move[0] ** 2 + move[1] ** 2, move[::-1]))
            places = (box.move(move) for move in moves if abs(move[0]) + abs(move[1]) <= reach)
            box = next((each for each in places if screen.contains(each) and each.collidelist(obstacles) < 0), box)
        self.texts.append(box)
        return box, _FAINTEST if box.collidelist(self._watched) >= 0 else 1

    def give_way(self, items: Sequence[Item], screen: pygame.Rect, card: str | None) -> Iterator[Item]:
        """Yield the items, with each panel and all that is on it faded as it nears a subject or the target.

        A named `card` first moves to the other half of the screen, if that gets it off the subjects. It stays there
        until it is in the way again, and does not move for the cursor, which would make it restless.
        """
        boxes = [item.place for item in items if isinstance(item, Picture | Rectangle)]
        margin, shift = _FADES_WITHIN * screen.h, 0
        if card and boxes:
            shift = self._shift_of(card, boxes[0].unionall(boxes[1:]), screen)
        elif card:
            self._flipped.discard(card)
        panel, opacity = pygame.Rect(), 1.0
        for item in items:
            if not isinstance(item, Picture | Rectangle):
                yield item
                continue
            place = item.place.move(0, shift)
            if not panel.collidepoint(place.center):
                panel = place
                gap = min((_gap(panel, each) for each in self._watched), default=margin)
                opacity = _FAINTEST + (1 - _FAINTEST) * min(gap / margin, 1)
                self.texts.append(panel)
            if opacity == 1 and not shift:
                yield item
            elif isinstance(item, Picture):
                yield Picture(item.surface, place, place.clip(screen), item.opacity * opacity)
            else:
                yield Rectangle(place.clip(screen), item.color, item.opacity * opacity)

    @property
    def _watched(self) -> Sequence[pygame.Rect]:
        return [*self.subjects, self.target] if self.target else self.subjects

    def _shift_of(self, card: str, box: pygame.Rect, screen: pygame.Rect) -> int:
        """Return how far down a card goes: nowhere, to the other half of the screen, or next to earlier cards."""
        is_low = box.centery > screen.centery
        across = round(_HIGHEST * screen.h) - box.top if is_low else round(_LOWEST * screen.h) - box.bottom
        here, there = (across, 0) if card in self._flipped else (0, across)
        margin = 2 * _FADES_WITHIN * screen.h
        obstacles = [*(each.inflate(margin, margin) for each in self.subjects), *self._cards]
        if box.move(0, here).collidelist(obstacles) >= 0 and box.move(0, there).collidelist(obstacles) < 0:
            self._flipped ^= {card}
            here = there
        elif other := box.move(0, here).collideobjects(self._cards):
            # It goes towards the middle, past as many cards as are in its way.
            goes_down = other.centery < screen.centery
            while other := box.move(0, here).collideobjects(self._cards):
                here = other.bottom - box.top if goes_down else other.top - box.bottom
        self._cards.append(box.move(0, here))
        return here


def _moves_clear_of(box: pygame.Rect, obstacles: Iterable[pygame.Rect]) -> Iterator[tuple[int, int]]:
    """Yield the moves that put a box just above, below or beside each obstacle."""
    for each in obstacles:
        yield from ((0, each.top - box.bottom - 1), (0, each.bottom - box.top + 1))
        yield from ((each.left - box.right - 1, 0), (each.right - box.left + 1, 0))


def _gap(one: pygame.Rect, other: pygame.Rect) -> int:
    return max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom, 0)
