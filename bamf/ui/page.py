"""A screenful of widgets, one of which has the focus."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import pygame

from bamf.audio import UiSound
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.ui.style import HEIGHT, WIDTH, write_in
from bamf.ui.widgets import Button, Stepper, Widget, column, row

# These cannot be rebound, so no choice of keys can lock anybody out of the menus.
_WAYS = {
    **dict.fromkeys((pygame.KSCAN_UP, pygame.KSCAN_W), (0, -1)),
    **dict.fromkeys((pygame.KSCAN_DOWN, pygame.KSCAN_S), (0, 1)),
    **dict.fromkeys((pygame.KSCAN_LEFT, pygame.KSCAN_A), (-1, 0)),
    **dict.fromkeys((pygame.KSCAN_RIGHT, pygame.KSCAN_D), (1, 0)),
}
_CONFIRMS = pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER
HELP_BOX = pygame.Rect(140, 662, 1000, 52)
_ROWS_TO_A_PAGE = 7


class Page(ABC):
    # Whether it wants even the keys that close it or quit.
    takes_every_key = False
    _focus = 0
    _dragging = False
    _sheet = pygame.Rect(0, 0, WIDTH, HEIGHT)

    @abstractmethod
    def widgets(self) -> Sequence[Widget]: ...

    @abstractmethod
    def decorate(self, ui: UiCanvas) -> None:
        """Draw all that is behind the widgets."""

    def escape(self) -> bool:
        """Say whether the page is to be closed."""
        return True

    def draw(self, ui: UiCanvas) -> None:
        self._sheet = pygame.Rect(0, 0, WIDTH, HEIGHT).fit(ui.surface.get_rect()).clip(ui.surface.get_rect())
        ui = UiCanvas(ui.surface.subsurface(self._sheet), text_size=ui.text_size)
        self.decorate(ui)
        widgets = self.widgets()
        focused = self._focused(widgets)
        for widget in widgets:
            widget.draw(ui, widget is focused)
        self.draw_help(ui, focused.help)

    def draw_help(self, ui: UiCanvas, words: str) -> None:
        write_in(ui, words, HELP_BOX, 15, colors.FAINT)

    def handle(self, event: pygame.Event) -> UiSound | None:
        """Give the sound to make. A mouse's position is counted from the corner of the frame."""
        if event.type == pygame.KEYDOWN and event.scancode in _CONFIRMS:
            self._focused(self.widgets()).press()
            return UiSound.CHOOSE
        if event.type == pygame.KEYDOWN and event.scancode in _WAYS:
            return self._move(*_WAYS[event.scancode])
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            return self._point(event)
        if event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False
        return None

    def _focused(self, widgets: Sequence[Widget]) -> Widget:
        self._focus = min(self._focus, len(widgets) - 1)
        return widgets[self._focus]

    def _point(self, event: pygame.Event) -> UiSound | None:
        x, y = (pygame.Vector2(event.pos) - self._sheet.topleft) * (WIDTH / self._sheet.w)
        widgets, before = self.widgets(), self._focus
        if event.type == pygame.MOUSEMOTION and self._dragging and event.buttons[0]:
            self._focused(widgets).drag(x)
            return None
        for index, widget in enumerate(widgets):
            if widget.box.collidepoint(x, y):
                self._focus = index
                if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                    self._dragging = widget.can_be_dragged_from(x)
                    widget.press(x)
                    return UiSound.CHOOSE
        return None if self._focus == before else UiSound.MOVE

    def _move(self, right: int, down: int) -> UiSound | None:
        """To the nearest widget that way, or with none there, round to the far side."""
        widgets = self.widgets()
        here = self._focused(widgets)
        if right and here.adjust(right):
            return UiSound.MOVE

        def cost(index: int) -> tuple[int, float]:
            box, start = widgets[index].box, here.box
            ahead = (box.centerx - start.centerx) * right + (box.centery - start.centery) * down
            return ahead % (2 * WIDTH), abs(box.centerx - start.centerx)

        in_line = [
            index
            for index, each in enumerate(widgets)
            if each is not here and (each.box.centery == here.box.centery) == bool(right)
        ]
        self._focus = min(in_line, key=cost, default=self._focus)
        return UiSound.MOVE if in_line else None


class ListPage(Page):
    """A column of buttons of any length, shown a page at a time, with a button to go back."""

    def __init__(self, back: Callable[[], None]) -> None:
        self._back, self._page = back, 0

    @abstractmethod
    def rows(self) -> Sequence[Callable[[pygame.Rect], Button]]:
        """Return, for each row, a function that makes its button in a box. Only those on show are called."""

    def widgets(self) -> Sequence[Widget]:
        rows, box = self.rows(), column(190, 640)
        widgets: list[Widget] = [make(box()) for make in rows[self._page * _ROWS_TO_A_PAGE :][:_ROWS_TO_A_PAGE]]
        if (count := -(-len(rows) // _ROWS_TO_A_PAGE)) > 1:
            pages = {page: f"{page + 1} of {count}" for page in range(count)}
            widgets.append(Stepper(column(560, 640)(), "Page", pages, self._page, self._turn_to))
        return [*widgets, Button(row(624, 1, 280)(), "Back", self._back)]

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._focus = len(self.widgets()) - 2
