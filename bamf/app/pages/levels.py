"""Choosing a level: the campaign's, the player's own, and what can be done with one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import pygame

from bamf.app import ledger
from bamf.app.pages.medals import draw_medal, draw_medals
from bamf.app.pages.postcards import caption_of, draw_postcard, shipped_postcard
from bamf.app.ui.dialog import Choice, Dialog
from bamf.app.ui.page import Page
from bamf.app.ui.style import MIDDLE, MUTED, PLATE, emblem, heading, veil, write, write_in
from bamf.app.ui.widgets import Button, Stepper, Widget, column, row
from bamf.app.watched import WatchedLevel
from bamf.level.files import CAMPAIGN, name_of, own_folder, own_levels, shipped_levels
from bamf.render import ink as colors
from bamf.render.hud import clock_time
from bamf.render.ink import Ink
from bamf.render.lettering import Face
from bamf.saves.progress import Record
from bamf.sim.objectives import Medal

if TYPE_CHECKING:
    from bamf.app.game import Game

_ACROSS, _TILE, _GAP, _PICTURE_HEIGHT = 4, (280, 156), 12, 98
_OWN_TO_A_PAGE = 7


@dataclass
class _Tile(Button):
    name: str = ""
    record: Record | None = None
    is_open: bool = False
    has_picture: bool = False

    def draw(self, ink: Ink, focused: bool) -> None:
        box, color = self.box, colors.NIGHT if focused else colors.PAPER if self.is_open else MUTED
        pygame.draw.rect(ink.surface, colors.MAGIC if focused else PLATE, ink.box(*box), 0, round(6 * ink.unit))
        picture = ink.box(box.left + 4, box.top + 4, box.w - 8, _PICTURE_HEIGHT)
        ink.surface.fill(colors.NIGHT, picture)
        if not self.is_open:
            emblem(ink, "lock", (box.centerx, box.top + 4 + _PICTURE_HEIGHT / 2), 44, MUTED)
        elif self.has_picture:
            ink.surface.blit(shipped_postcard(self.name, picture.size), picture)
        write(
            ink,
            self.label,
            (box.left + 6, box.bottom - 41),
            min(16, 18 / ink.text_size),
            color,
            "midleft",
            within=box.w - 12,
        )
        best = f"Best {clock_time(self.record.ticks)}" if self.record else "Not yet won" if self.is_open else "Locked"
        write(ink, best, (box.left + 6, box.bottom - 16), 14, color, "midleft", Face.PLAIN, within=140)
        for index, medal in enumerate(Medal) if self.record else ():
            draw_medal(ink, medal, (box.right - 102 + 28 * index, box.bottom - 15), 24, self.has(medal))

    def has(self, medal: Medal) -> bool:
        return bool(self.record and medal in self.record.medals)


class LevelsPage(Page):
    def __init__(self, game: "Game") -> None:
        self._game, self._pictures = game, -1
        self._focus = CAMPAIGN.index(game.saves.progress.next_up() or CAMPAIGN[0])

    def widgets(self) -> Sequence[Widget]:
        game, box = self._game, row(624, 2, 280)
        return [
            *(self._tile(index, name) for index, name in enumerate(shipped_levels())),
            Button(box(), "Your own levels", lambda: game.shell.open(OwnLevelsPage(game))),
            Button(box(), "Back", game.shell.back),
        ]

    def decorate(self, ink: Ink) -> None:
        self._pictures += 1  # Each takes a moment to light, so they come one to a frame.
        veil(ink)
        heading(ink, "Levels", 48)

    def _tile(self, index: int, name: str) -> _Tile:
        progress, (down, across) = self._game.saves.progress, divmod(index, _ACROSS)
        left = MIDDLE + (across - _ACROSS / 2) * (_TILE[0] + _GAP) + _GAP / 2
        box, is_open = pygame.Rect((left, 112 + down * (_TILE[1] + _GAP)), _TILE), progress.is_open(name)
        return _Tile(
            box,
            caption_of(name) if is_open else f"{index + 1}.",
            partial(open_level_page, self._game, name) if is_open else lambda: None,
            name=name,
            record=progress.records.get(name),
            is_open=is_open,
            has_picture=index < self._pictures,
            help="" if is_open else "A level opens when either of the two before it is won.",
        )


class OwnLevelsPage(Page):
    def __init__(self, game: "Game") -> None:
        self._game, self._levels, self._page = game, [(stem, name_of(path)) for stem, path in own_levels().items()], 0

    def widgets(self) -> Sequence[Widget]:
        game, box, records = self._game, column(190, 640), self._game.saves.progress.records
        widgets: list[Widget] = []
        for stem, name in self._levels[self._page * _OWN_TO_A_PAGE :][:_OWN_TO_A_PAGE]:
            best = f"Best {clock_time(records[name].ticks)}" if name in records else ""
            widgets.append(Button(box(), stem, partial(open_level_page, game, name), best))
        if (count := -(-len(self._levels) // _OWN_TO_A_PAGE)) > 1:
            pages = {page: f"{page + 1} of {count}" for page in range(count)}
            widgets.append(Stepper(column(560, 640)(), "Page", pages, self._page, self._turn_to))
        return [*widgets, Button(row(624, 1, 280)(), "Back", game.shell.back)]

    def decorate(self, ink: Ink) -> None:
        veil(ink)
        heading(ink, "Your own levels", 48)
        words = f"Drop a level's file on this window, or put it in {own_folder()}"
        write_in(ink, words, pygame.Rect(140, 104, 1000, 70), 16, colors.FAINT)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._focus = len(self.widgets()) - 2


def open_level_page(game: "Game", name: str) -> None:
    if source := game.load(name):
        game.shell.open(LevelPage(game, name, source))


class LevelPage(Page):
    def __init__(self, game: "Game", name: str, source: WatchedLevel) -> None:
        self._game, self._name, self._source = game, name, source
        self._best = ledger.best_replay(game.saves, name, source.level)
        self._picture = pygame.Surface((0, 0))

    def widgets(self) -> Sequence[Widget]:
        game, name, box = self._game, self._name, column(130, 380, 1000)
        if game.saves.unfinished(name):
            buttons = [Button(box(), "Carry on", partial(game.start, name)), Button(box(), "Start again", self._afresh)]
        else:
            buttons = [Button(box(), "Play", self._afresh)]
        if self._best:
            buttons.append(Button(box(), "Race your best", partial(self._afresh, race=True)))
            buttons.append(Button(box(), "Watch your best", partial(game.watch, self._source, self._best)))
        return [*buttons, Button(box(), "Back", game.shell.back)]

    def _afresh(self, race: bool = False) -> None:
        shell, start = self._game.shell, partial(self._game.start, self._name, resume=False, race=race)
        if shell.saves.unfinished(self._name):
            words = "You are part of the way through this level. A new run takes the place of that one."
            shell.open(Dialog("Start again?", words, [Choice("Keep it", shell.back), Choice("Start again", start)]))
        else:
            start()

    def decorate(self, ink: Ink) -> None:
        level, record = self._source.level, self._game.saves.progress.records.get(self._name)
        veil(ink)
        heading(ink, caption_of(self._name) if self._name in CAMPAIGN else level.title or self._source.path.stem, 48)
        place = ink.box(90, 130, 660, 370)
        if self._picture.get_size() != place.size:
            self._picture = draw_postcard(level, place.size, reveal=bool(record))
        ink.surface.blit(self._picture, place)
        write_in(ink, level.intro, pygame.Rect(90, 510, 660, 150), 18, colors.PAPER, Face.STORY)
        draw_medals(ink, level, record.medals if record else (), (1000, 466), pitch=110)
        write(ink, f"Best time {clock_time(record.ticks)}" if record else "Not yet won", (1000, 585), 22)
