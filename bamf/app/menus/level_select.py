"""These pages list levels to choose from: the campaign's, and the player's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import pygame

from bamf.app.menus.level_details import open_level_page
from bamf.app.menus.medals import draw_medal
from bamf.app.menus.navigator import Navigator
from bamf.app.menus.thumbnails import caption_of, shipped_level, shipped_thumbnail
from bamf.app.records import adopt_records
from bamf.level import parse_level
from bamf.level.files import CAMPAIGN, level_id, level_path, shipped_levels, user_levels, user_levels_folder
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.render.overlay.hud import clock_time
from bamf.saves.progress import Progress
from bamf.sim.world.objectives import Medal, medals_offered
from bamf.textfile import BadFileError, read_text
from bamf.ui.page import ListPage, Page
from bamf.ui.style import CENTRE_X, MUTED, PLATE, draw_emblem, draw_heading, draw_paragraph, draw_scrim, draw_text
from bamf.ui.widgets import Button, Widget, row

_COLUMNS = 4
_CARD_SIZE = 280, 156
_GAP = 12
_THUMBNAIL_HEIGHT = 98


@dataclass
class _LevelCard(Button):
    """A level card is a button that shows a level's thumbnail, best time and medals."""

    name: str = ""
    best: str = ""
    offered: Sequence[Medal] = ()
    medals: frozenset[Medal] = frozenset()
    is_unlocked: bool = False
    has_thumbnail: bool = False

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        box = self.box
        color = colors.NIGHT if focused else colors.PAPER if self.is_unlocked else MUTED
        ui.panel(ui.box(*box), 1, colors.MAGIC if focused else PLATE)
        picture = ui.box(box.left + 4, box.top + 4, box.w - 8, _THUMBNAIL_HEIGHT)
        ui.layer.rectangle(colors.NIGHT, picture)
        if not self.is_unlocked:
            draw_emblem(ui, "lock", (box.centerx, box.top + 4 + _THUMBNAIL_HEIGHT / 2), 44, MUTED)
        elif self.has_thumbnail:
            ui.layer.picture(shipped_thumbnail(self.name, picture.size), picture)
        draw_text(
            ui,
            self.label,
            (box.left + 6, box.bottom - 41),
            min(16, 18 / ui.text_size),
            color,
            "midleft",
            within=box.w - 12,
        )
        best = self.best or ("Not yet won" if self.is_unlocked else "Locked")
        draw_text(ui, best, (box.left + 6, box.bottom - 16), 14, color, "midleft", Typeface.PLAIN, within=140)
        for index, medal in enumerate(reversed(self.offered)):
            draw_medal(ui, medal, (box.right - 18 - 28 * index, box.bottom - 15), 24, medal in self.medals)


class LevelsPage(Page):
    """The levels page shows the campaign as a grid of cards."""

    def __init__(self, game: Navigator) -> None:
        self._game = game
        self._thumbnails_shown = -1
        self._focus = CAMPAIGN.index(game.app.saves.progress.next_level() or CAMPAIGN[0])

    def widgets(self) -> Sequence[Widget]:
        game = self._game
        box = row(624, 2, 280)
        return [
            *(self._card(index, name) for index, name in enumerate(shipped_levels())),
            Button(box(), "Your own levels", lambda: game.app.push_page(OwnLevelsPage(game))),
            Button(box(), "Back", game.app.pop_page),
        ]

    def draw_background(self, ui: UiCanvas) -> None:
        if not self._game.app.wait_for_kernels:
            self._thumbnails_shown += 1  # A thumbnail takes a moment to light, so one is added in each frame.
        draw_scrim(ui)
        draw_heading(ui, "Levels", 48)

    def _card(self, index: int, name: str) -> _LevelCard:
        progress = self._game.app.saves.progress
        down, across = divmod(index, _COLUMNS)
        left = CENTRE_X + (across - _COLUMNS / 2) * (_CARD_SIZE[0] + _GAP) + _GAP / 2
        box = pygame.Rect((left, 112 + down * (_CARD_SIZE[1] + _GAP)), _CARD_SIZE)
        is_unlocked = progress.is_unlocked(name)
        return _LevelCard(
            box,
            caption_of(name) if is_unlocked else f"{index + 1}.",
            partial(open_level_page, self._game, name) if is_unlocked else lambda: None,
            name=name,
            best=_best_time(progress, name, shipped_level(name).fingerprint) if name in progress.records else "",
            offered=medals_offered(shipped_level(name)) if name in progress.records else (),
            medals=progress.medals(name),
            is_unlocked=is_unlocked,
            has_thumbnail=index < self._thumbnails_shown,
            help="" if is_unlocked else "A level opens when either of the two before it is won.",
        )


class OwnLevelsPage(ListPage):
    """This page lists the levels in the player's own folder."""

    def __init__(self, game: Navigator) -> None:
        super().__init__(game.app.pop_page)
        self._game = game
        self._levels = {stem: level_id(path) for stem, path in user_levels().items()}
        self._fingerprint = cache(self._read_fingerprint)

    def rows(self) -> Sequence[Callable[[pygame.Rect], Button]]:
        return [partial(self._row, *each) for each in self._levels.items()]

    def draw_background(self, ui: UiCanvas) -> None:
        draw_scrim(ui)
        draw_heading(ui, "Your own levels", 48)
        text = f"Drop a level's file on this window, or put it in {user_levels_folder()}"
        draw_paragraph(ui, text, pygame.Rect(140, 104, 1000, 70), 16, colors.FAINT)

    def _row(self, stem: str, name: str, box: pygame.Rect) -> Button:
        fingerprint = self._fingerprint(name)
        best = _best_time(self._game.app.saves.progress, name, fingerprint)
        return Button(box, stem, partial(open_level_page, self._game, name), best)

    def _read_fingerprint(self, name: str) -> str:
        try:
            fingerprint = parse_level(read_text(level_path(name))).fingerprint
        except BadFileError:
            return "broken"
        adopt_records(self._game.app.saves, name, fingerprint)
        return fingerprint


def _best_time(progress: Progress, name: str, fingerprint: str) -> str:
    """Describe the best time for a list. A record that has yet to be verified is given the benefit of the doubt."""
    others = progress.on_other_versions(name, fingerprint)
    unverified = (record for record in others if record.level in (fingerprint, ""))
    if best := progress.best(name, fingerprint) or next(unverified, None):
        return f"Best {clock_time(best.ticks)}"
    return f"Old best {clock_time(others[0].ticks)}" if others else ""
