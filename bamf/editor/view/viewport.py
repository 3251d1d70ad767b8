"""The viewport is the pan and the zoom: which part of the map shows, and where in the window."""

import pygame

from bamf.geometry import Cell, Rect
from bamf.render.view import Pixel, View

# Scales are in pixels per tile. Art is cached for each scale, so zoom goes in steps.
_SCALES = 1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 30, 40, 52
_LARGEST_FIT = 30
_CLOSE_SCALE = 16


class Viewport:
    """A viewport shows the map in `area`, which is the part of the window that no panel covers."""

    def __init__(self, area: pygame.Rect, map_size: tuple[int, int]) -> None:
        self.area = area
        self.scale, self._corner = _SCALES[0], pygame.Vector2()
        self.fit(Rect(0, 0, *map_size))

    def fit(self, tiles: Rect) -> None:
        """Show the whole of some tiles, as large as they fit."""
        most = min(self.area.w / tiles.w, self.area.h / tiles.h, _LARGEST_FIT)
        self.scale = max((scale for scale in _SCALES if scale <= most), default=_SCALES[0])
        self._centre_on(tiles)

    def jump_to(self, cell: Cell) -> None:
        """Put a cell in the middle, near enough to be worked on."""
        self.scale = max(self.scale, _CLOSE_SCALE)
        self._centre_on(Rect(*cell, 1, 1))

    def pan(self, right: float, down: float) -> None:
        self._corner += (right, down)

    def zoom(self, steps: int, about: Pixel) -> None:
        """Zoom in by some steps, or out if they are negative, keeping the pixel `about` in place."""
        scale = _SCALES[max(0, min(_SCALES.index(self.scale) + steps, len(_SCALES) - 1))]
        self._corner = (self._corner + about) * scale / self.scale - about
        self.scale = scale

    def view(self, size: tuple[int, int] = (1, 1)) -> View:
        """Return the view of a whole window of that size, panels and all."""
        return View(round(self._corner.x), round(self._corner.y), size, self.scale)

    def cell_under(self, pixel: Pixel) -> Cell:
        x, y = self.view().tile_under(pixel)
        return Cell(int(x // 1), int(y // 1))

    def cells(self) -> tuple[range, range]:
        """Return the columns and the rows that are in the area."""
        first, last = self.cell_under(self.area.topleft), self.cell_under((self.area.right - 1, self.area.bottom - 1))
        return range(first.column, last.column + 1), range(first.row, last.row + 1)

    def shows(self, cell: Cell) -> bool:
        """Return whether any part of a cell is in the area."""
        return self.area.colliderect(self.box_of(Rect(*cell, 1, 1)))

    def box_of(self, tiles: Rect) -> pygame.Rect:
        """Return the pixels that some tiles cover."""
        view = self.view()
        return pygame.Rect([round(each * self.scale) for each in tiles]).move(-view.left, -view.top)

    def _centre_on(self, tiles: Rect) -> None:
        middle = pygame.Vector2(tiles.x + tiles.w / 2, tiles.y + tiles.h / 2)
        self._corner = middle * self.scale - self.area.center
