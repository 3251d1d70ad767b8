"""A grid of cards, each with a thumbnail, is how the menus list levels and packs."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pygame

from bamf.app.menus.medals import draw_medal
from bamf.app.menus.navigator import Navigator
from bamf.app.menus.thumbnails import thumbnail_of
from bamf.level import Level
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.render.overlay.hud import clock_time
from bamf.saves.progress import Progress
from bamf.sim.world.objectives import Medal
from bamf.textfile import BadFileError
from bamf.ui.page import Page
from bamf.ui.style import CENTRE_X, MUTED, PLATE, draw_emblem, draw_text
from bamf.ui.widgets import Button, Widget, row

COLUMNS, ROWS = 4, 3
CARD_SIZE = 280, 156
GAP = 12
GRID = pygame.Rect(62, 112, COLUMNS * (CARD_SIZE[0] + GAP) - GAP, ROWS * (CARD_SIZE[1] + GAP) - GAP)
_LARGE_CARD_SIZE = 376, 216  # for a page of less than one row
_TEXT_HEIGHT = 58
_MAX_LABEL_LENGTH = 40


@dataclass
class Card(Button):
    """A card is a button with a thumbnail above its label, note and medals."""

    shows: Path | None = None  # the level or the picture that the thumbnail is of
    tag: str = ""  # a word or two in the thumbnail's corner
    offered: Sequence[Medal] = ()
    medals: frozenset[Medal] = frozenset()
    is_unlocked: bool = True
    is_faulty: bool = False

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        box = self.box
        color = colors.NIGHT if focused else colors.PAPER if self.is_unlocked else MUTED
        ui.panel(ui.box(*box), 1, colors.MAGIC if focused else PLATE)
        self._draw_thumbnail(ui, pygame.Rect(box.left + 4, box.top + 4, box.w - 8, box.h - _TEXT_HEIGHT))
        label = self.label if len(self.label) <= _MAX_LABEL_LENGTH else self.label[: _MAX_LABEL_LENGTH - 1] + "…"
        size = min(16, 18 / ui.text_size)
        draw_text(ui, label, (box.left + 6, box.bottom - 41), size, color, "midleft", within=box.w - 12)
        room = box.w - 20 - 28 * len(self.offered)
        draw_text(ui, self.note, (box.left + 6, box.bottom - 16), 14, color, "midleft", Typeface.PLAIN, room)
        for index, medal in enumerate(reversed(self.offered)):
            draw_medal(ui, medal, (box.right - 18 - 28 * index, box.bottom - 15), 24, medal in self.medals)

    def _draw_thumbnail(self, ui: UiCanvas, box: pygame.Rect) -> None:
        place = ui.box(*box)
        ui.layer.rectangle(colors.NIGHT, place)
        if self.is_faulty:
            draw_text(ui, "!", box.center, 52, colors.DANGER, typeface=Typeface.DISPLAY)
        elif not self.is_unlocked:
            draw_emblem(ui, "lock", box.center, 44, MUTED)
        elif self.shows:
            ui.layer.picture(thumbnail_of(self.shows, place.size), place)
        if self.tag:
            tag = pygame.Rect(box.right - 90, box.top + 6, 84, 22)
            ui.panel(ui.box(*tag), 1, colors.GOLD)
            draw_text(ui, self.tag, tag.center, 13, colors.NIGHT, within=tag.w - 4)


class CardsPage(Page):
    """A cards page shows any number of cards, a screenful at a time, above a row of buttons."""

    def __init__(self, game: Navigator, first_row: int = 0, focus: int = 0) -> None:
        """The rows above `first_row` are left free. `focus` is the index of the card to begin on."""
        self._game, self._first_row = game, first_row
        self._per_page = COLUMNS * (ROWS - first_row)
        self._page, self._focus = divmod(focus, self._per_page)
        self._frames_drawn = 0

    @abstractmethod
    def cards(self) -> Sequence[Callable[[pygame.Rect], Card]]:
        """Return, for each card, a function that makes it in a box. Only those of visible cards are called."""

    def buttons(self) -> list[tuple[str, Callable[[], None]]]:
        """Return the label and the action of each button below the cards."""
        return [("Back", self._game.app.pop_page)]

    def widgets(self) -> Sequence[Widget]:
        makers, buttons = self.cards(), self.buttons()
        pages = math.ceil(len(makers) / self._per_page)
        visible = makers[self._page * self._per_page :][: self._per_page]
        cards = [make(self._box(index, len(makers))) for index, make in enumerate(visible)]
        for card in [card for card in cards if card.shows][max(self._frames_drawn - 1, 0) :]:
            card.shows = None  # A thumbnail takes a moment to light, so one is added in each frame.
        box = row(624, len(buttons) + (pages > 1), 280)
        more = [Button(box(), "More", self._turn_page, f"{self._page + 1} of {pages}")] if pages > 1 else []
        return [*cards, *more, *(Button(box(), *button) for button in buttons)]

    def draw(self, ui: UiCanvas) -> None:
        if not self._game.app.wait_for_kernels:
            self._frames_drawn += 1
        super().draw(ui)

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % math.ceil(len(self.cards()) / self._per_page)
        self._focus = len(self.widgets()) - len(self.buttons()) - 1
        self._frames_drawn = 0

    def _box(self, index: int, count: int) -> pygame.Rect:
        """Return the place of a card. A grid that is not full is centred."""
        down, across = divmod(index, COLUMNS)
        width, height = CARD_SIZE if count >= COLUMNS else _LARGE_CARD_SIZE
        rows = math.ceil(min(count, self._per_page) / COLUMNS)
        middle = GRID.centery + self._first_row * (CARD_SIZE[1] + GAP) / 2
        left = CENTRE_X + (across - min(count, COLUMNS) / 2) * (width + GAP) + GAP / 2
        return pygame.Rect(left, middle + (down - rows / 2) * (height + GAP) + GAP / 2, width, height)


def best_time(progress: Progress, name: str, level: Level | BadFileError) -> str:
    """Describe a level's best time. A record that has yet to be verified is given the benefit of the doubt."""
    fingerprint = level.fingerprint if isinstance(level, Level) else "broken"
    others = progress.on_other_versions(name, fingerprint)
    unverified = (record for record in others if record.level in (fingerprint, ""))
    if best := progress.best(name, fingerprint) or next(unverified, None):
        return f"Best {clock_time(best.ticks)}"
    return f"Old best {clock_time(others[0].ticks)}" if others else ""
