"""The layout divides the window between the map and the panels."""

from typing import NamedTuple

import pygame

MIN_WINDOW_SIZE = 1024, 640
# Sizes are in pixels.
_TOOLBAR_HEIGHT, _TIME_BAR_HEIGHT, _STATUS_HEIGHT = 42, 36, 26
_PALETTE_WIDTH, _SIDE_WIDTH = 246, 290


class Layout(NamedTuple):
    """The box of each part of the window. The inspector and the list of problems share the `side`."""

    toolbar: pygame.Rect
    palette: pygame.Rect
    map: pygame.Rect
    time_bar: pygame.Rect
    side: pygame.Rect
    status_bar: pygame.Rect

    @classmethod
    def of(cls, size: tuple[int, int]) -> "Layout":
        width, height = size
        between, across = height - _TOOLBAR_HEIGHT - _STATUS_HEIGHT, width - _PALETTE_WIDTH - _SIDE_WIDTH
        map_area = pygame.Rect(_PALETTE_WIDTH, _TOOLBAR_HEIGHT, across, between - _TIME_BAR_HEIGHT)
        return cls(
            toolbar=pygame.Rect(0, 0, width, _TOOLBAR_HEIGHT),
            palette=pygame.Rect(0, _TOOLBAR_HEIGHT, _PALETTE_WIDTH, between),
            map=map_area,
            time_bar=pygame.Rect(map_area.bottomleft, (across, _TIME_BAR_HEIGHT)),
            side=pygame.Rect(map_area.topright, (_SIDE_WIDTH, between)),
            status_bar=pygame.Rect(0, height - _STATUS_HEIGHT, width, _STATUS_HEIGHT),
        )
