"""Choosing a level: the campaign's, the player's own, and what can be done with one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

import pygame

from bamf.app.hot_reload import WatchedLevel
from bamf.app.menus.history import HistoryPage
from bamf.app.menus.medals import draw_medal, draw_medals
from bamf.app.menus.thumbnails import caption_of, draw_thumbnail, shipped_level, shipped_thumbnail
from bamf.app.records import follow_level
from bamf.level import parse_level
from bamf.level.files import CAMPAIGN, level_id, level_path, shipped_levels, user_levels, user_levels_folder
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Face
from bamf.render.overlay.hud import clock_time
from bamf.saves.progress import Progress
from bamf.saves.runs import SavedRun
from bamf.sim.world.objectives import Medal
from bamf.textfile import BadFileError, read_text
from bamf.ui.page import ListPage, Page
from bamf.ui.style import CENTRE_X, MUTED, PLATE, draw_emblem, draw_heading, draw_paragraph, draw_scrim, draw_text
from bamf.ui.widgets import Button, Widget, column, row

if TYPE_CHECKING:
    from bamf.app.game import Game

_ACROSS, _TILE, _GAP, _PICTURE_HEIGHT = 4, (280, 156), 12, 98


@dataclass
class _Tile(Button):
    name: str = ""
    best: str = ""
    medals: frozenset[Medal] = frozenset()
    is_open: bool = False
    has_picture: bool = False

    def draw(self, ui: UiCanvas, focused: bool) -> None:
        box, color = self.box, colors.NIGHT if focused else colors.PAPER if self.is_open else MUTED
        pygame.draw.rect(ui.surface, colors.MAGIC if focused else PLATE, ui.box(*box), 0, round(6 * ui.unit))
        picture = ui.box(box.left + 4, box.top + 4, box.w - 8, _PICTURE_HEIGHT)
        ui.surface.fill(colors.NIGHT, picture)
        if not self.is_open:
            draw_emblem(ui, "lock", (box.centerx, box.top + 4 + _PICTURE_HEIGHT / 2), 44, MUTED)
        elif self.has_picture:
            ui.surface.blit(shipped_thumbnail(self.name, picture.size), picture)
        draw_text(
            ui,
            self.label,
            (box.left + 6, box.bottom - 41),
            min(16, 18 / ui.text_size),
            color,
            "midleft",
            within=box.w - 12,
        )
        best = self.best or ("Not yet won" if self.is_open else "Locked")
        draw_text(ui, best, (box.left + 6, box.bottom - 16), 14, color, "midleft", Face.PLAIN, within=140)
        for index, medal in enumerate(Medal) if self.best else ():
            draw_medal(ui, medal, (box.right - 102 + 28 * index, box.bottom - 15), 24, medal in self.medals)


class LevelsPage(Page):
    def __init__(self, game: "Game") -> None:
        self._game, self._pictures = game, -1
        self._focus = CAMPAIGN.index(game.saves.progress.next_level() or CAMPAIGN[0])

    def widgets(self) -> Sequence[Widget]:
        game, box = self._game, row(624, 2, 280)
        return [
            *(self._tile(index, name) for index, name in enumerate(shipped_levels())),
            Button(box(), "Your own levels", lambda: game.app.open(OwnLevelsPage(game))),
            Button(box(), "Back", game.app.back),
        ]

    def draw_background(self, ui: UiCanvas) -> None:
        self._pictures += 1  # Each takes a moment to light, so they come one to a frame.
        draw_scrim(ui)
        draw_heading(ui, "Levels", 48)

    def _tile(self, index: int, name: str) -> _Tile:
        progress, (down, across) = self._game.saves.progress, divmod(index, _ACROSS)
        left = CENTRE_X + (across - _ACROSS / 2) * (_TILE[0] + _GAP) + _GAP / 2
        box, is_open = pygame.Rect((left, 112 + down * (_TILE[1] + _GAP)), _TILE), progress.is_unlocked(name)
        return _Tile(
            box,
            caption_of(name) if is_open else f"{index + 1}.",
            partial(open_level_page, self._game, name) if is_open else lambda: None,
            name=name,
            best=_best_time(progress, name, shipped_level(name).fingerprint) if name in progress.records else "",
            medals=progress.medals(name),
            is_open=is_open,
            has_picture=index < self._pictures,
            help="" if is_open else "A level opens when either of the two before it is won.",
        )


class OwnLevelsPage(ListPage):
    def __init__(self, game: "Game") -> None:
        super().__init__(game.app.back)
        self._game, self._levels = game, {stem: level_id(path) for stem, path in user_levels().items()}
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
        best = _best_time(self._game.saves.progress, name, fingerprint)
        return Button(box, stem, partial(open_level_page, self._game, name), best)

    def _read_fingerprint(self, name: str) -> str:
        try:
            fingerprint = parse_level(read_text(level_path(name))).fingerprint
        except BadFileError:
            return "broken"
        follow_level(self._game.saves, name, fingerprint)
        return fingerprint


def _best_time(progress: Progress, name: str, fingerprint: str) -> str:
    """Describe the best time for a list. A record that has yet to be verified is given the benefit of the doubt."""
    others = progress.on_other_versions(name, fingerprint)
    unverified = (record for record in others if record.level in (fingerprint, ""))
    if best := progress.best(name, fingerprint) or next(unverified, None):
        return f"Best {clock_time(best.ticks)}"
    return f"Old best {clock_time(others[0].ticks)}" if others else ""


def open_level_page(game: "Game", name: str) -> None:
    game.saves.refresh()
    if source := game.load(name, game.saves.run_to_continue(name)):
        game.find_records(name, source.level)
        game.app.open(LevelPage(game, name, source))


class LevelPage(Page):
    def __init__(self, game: "Game", name: str, source: WatchedLevel) -> None:
        self._game, self._name, self._source = game, name, source
        self._best = game.saves.progress.best(name, source.level.fingerprint)
        self._old_bests = game.saves.progress.on_other_versions(name, source.level.fingerprint)
        self._picture = pygame.Surface((0, 0))

    def widgets(self) -> Sequence[Widget]:
        game, name, box = self._game, self._name, column(130, 380, 1000, 48)
        afresh, watch = partial(game.start, name, resume=False), partial(game.watch_record, name, self._source.level)
        if game.saves.run_to_continue(name):
            buttons = [Button(box(), "Carry on", partial(game.start, name)), Button(box(), "Start again", afresh)]
        else:
            buttons = [Button(box(), "Play", afresh)]
        if self._best:
            buttons.append(Button(box(), "Race your best", partial(afresh, race=True)))
            buttons.append(Button(box(), "Watch your best", partial(watch, self._best)))
        if self._old_bests or self._earlier_runs():
            page = HistoryPage(game.app, self._earlier_runs, partial(game.take_up, name), self._old_bests, watch)
            buttons.append(Button(box(), "Earlier runs", partial(game.app.open, page)))
        return [*buttons, Button(box(), "Back", game.app.back)]

    def draw_background(self, ui: UiCanvas) -> None:
        level, progress = self._source.level, self._game.saves.progress
        draw_scrim(ui)
        draw_heading(
            ui, caption_of(self._name) if self._name in CAMPAIGN else level.title or self._source.path.stem, 48
        )
        place = ui.box(90, 130, 660, 370)
        if self._picture.get_size() != place.size:
            self._picture = draw_thumbnail(level, place.size, reveal=self._name in progress.records)
        ui.surface.blit(self._picture, place)
        draw_paragraph(ui, level.intro, pygame.Rect(90, 510, 660, 150), 18, colors.PAPER, Face.STORY)
        draw_medals(ui, level, progress.medals(self._name), (1000, 466), pitch=110)
        unwon = "This version is not yet won" if self._old_bests else "Not yet won"
        draw_text(ui, f"Best time {clock_time(self._best.ticks)}" if self._best else unwon, (1000, 575), 22)
        if self._old_bests:
            draw_text(ui, f"On another version, {clock_time(self._old_bests[0].ticks)}", (1000, 612), 15, colors.FAINT)

    def _earlier_runs(self) -> dict[str, SavedRun]:
        saves = self._game.saves
        return {key: run for key, run in saves.runs_of(self._name).items() if key != saves.run_to_continue(self._name)}
