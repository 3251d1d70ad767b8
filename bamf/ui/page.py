"""These are the base classes of menu pages, which handle the focus, the keyboard and the mouse."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import pygame

from bamf.audio import UiSound
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.ui.style import HEIGHT, WIDTH, draw_paragraph
from bamf.ui.widgets import Button, Stepper, Widget, column, row

# These cannot be rebound, so no choice of keys can lock anybody out of the menus.
_DIRECTION_KEYS = {
    **dict.fromkeys((pygame.KSCAN_UP, pygame.KSCAN_W), (0, -1)),
    **dict.fromkeys((pygame.KSCAN_DOWN, pygame.KSCAN_S), (0, 1)),
    **dict.fromkeys((pygame.KSCAN_LEFT, pygame.KSCAN_A), (-1, 0)),
    **dict.fromkeys((pygame.KSCAN_RIGHT, pygame.KSCAN_D), (1, 0)),
}
_CONFIRM_KEYS = pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER
_HELP_BOX = pygame.Rect(140, 662, 1000, 52)
_ROWS_PER_PAGE = 7


class Page(ABC):
    """A page is a screenful of widgets, one of which has the focus."""

    # While this is set, the page also gets the keys that would close it or quit.
    captures_all_keys = False
    _focus = 0
    _is_dragging = False
    _area = pygame.Rect(0, 0, WIDTH, HEIGHT)  # where the page was last drawn, in pixels

    @abstractmethod
    def widgets(self) -> Sequence[Widget]:
        """Build the widgets as they are now. This is called for every event and every frame."""

    @abstractmethod
    def draw_background(self, ui: UiCanvas) -> None:
        """Draw everything that is behind the widgets."""

    def on_escape(self) -> bool:
        """Respond to Escape, and return whether the page should close."""
        return True

    def draw(self, ui: UiCanvas) -> None:
        self._area = pygame.Rect(0, 0, WIDTH, HEIGHT).fit(ui.layer.rect).clip(ui.layer.rect)
        ui = UiCanvas(ui.layer.within(self._area), text_size=ui.text_size)
        self.draw_background(ui)
        widgets = self.widgets()
        focused = self._focused(widgets)
        for widget in widgets:
            widget.draw(ui, widget is focused)
        self.draw_help(ui, focused.help)

    def draw_help(self, ui: UiCanvas, text: str) -> None:
        """Draw the help text of the focused widget."""
        draw_paragraph(ui, text, _HELP_BOX, 15, colors.FAINT)

    def handle(self, event: pygame.Event) -> UiSound | None:
        """Handle an event, and return the sound to play. Mouse positions are in pixels of the picture."""
        if event.type == pygame.KEYDOWN and event.scancode in _CONFIRM_KEYS:
            self._focused(self.widgets()).press()
            return UiSound.CHOOSE
        if event.type == pygame.KEYDOWN and event.scancode in _DIRECTION_KEYS:
            return self._move_focus(*_DIRECTION_KEYS[event.scancode])
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            return self._handle_mouse(event)
        if event.type == pygame.MOUSEBUTTONUP:
            self._is_dragging = False
        return None

    def _focused(self, widgets: Sequence[Widget]) -> Widget:
        self._focus = min(self._focus, len(widgets) - 1)
        return widgets[self._focus]

    def _handle_mouse(self, event: pygame.Event) -> UiSound | None:
        x, y = (pygame.Vector2(event.pos) - self._area.topleft) * (WIDTH / self._area.w)
        widgets = self.widgets()
        before = self._focus
        if event.type == pygame.MOUSEMOTION and self._is_dragging and event.buttons[0]:
            self._focused(widgets).drag(x)
            return None
        for index, widget in enumerate(widgets):
            if widget.box.collidepoint(x, y):
                self._focus = index
                if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                    self._is_dragging = widget.is_draggable_at(x)
                    widget.press(x)
                    return UiSound.CHOOSE
        return None if self._focus == before else UiSound.MOVE

    def _move_focus(self, right: int, down: int) -> UiSound | None:
        """Move the focus to the nearest widget in a direction, and wrap round if there is none."""
        widgets = self.widgets()
        focused = self._focused(widgets)
        if right and focused.adjust(right):
            return UiSound.MOVE

        def cost(index: int) -> tuple[int, float]:
            box, start = widgets[index].box, focused.box
            ahead = (box.centerx - start.centerx) * right + (box.centery - start.centery) * down
            return ahead % (2 * WIDTH), abs(box.centerx - start.centerx)

        candidates = [
            index
            for index, each in enumerate(widgets)
            if each is not focused and (each.box.centery == focused.box.centery) == bool(right)
        ]
        self._focus = min(candidates, key=cost, default=self._focus)
        return UiSound.MOVE if candidates else None


class ListPage(Page):
    """A list page shows a column of buttons of any length, a page at a time, with a button to go back."""

    def __init__(self, back: Callable[[], None]) -> None:
        self._back = back
        self._page = 0

    @abstractmethod
    def rows(self) -> Sequence[Callable[[pygame.Rect], Button]]:
        """Return, for each row, a function that makes its button in a box. Only those of visible rows are called."""

    def widgets(self) -> Sequence[Widget]:
        rows = self.rows()
        box = column(190, 640)
        widgets: list[Widget] = [make(box()) for make in rows[self._page * _ROWS_PER_PAGE :][:_ROWS_PER_PAGE]]
        count = math.ceil(len(rows) / _ROWS_PER_PAGE)
        if count > 1:
            pages = {page: f"{page + 1} of {count}" for page in range(count)}
            widgets.append(Stepper(column(560, 640)(), "Page", pages, self._page, self._set_page))
        return [*widgets, Button(row(624, 1, 280)(), "Back", self._back)]

    def _set_page(self, page: int) -> None:
        self._page = page
        self._focus = len(self.widgets()) - 2
