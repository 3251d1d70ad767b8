"""This page shows one level, with what the player has earned on it and the ways to play it."""

from collections.abc import Sequence
from functools import partial

import pygame

from bamf.app.hot_reload import WatchedLevel
from bamf.app.menus.history import HistoryPage
from bamf.app.menus.medals import draw_medals
from bamf.app.menus.navigator import Navigator
from bamf.app.menus.thumbnails import draw_thumbnail
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.render.overlay.hud import clock_time
from bamf.saves.runs import SavedRun
from bamf.ui.page import Page
from bamf.ui.style import draw_heading, draw_paragraph, draw_scrim, draw_text
from bamf.ui.widgets import Button, Widget, column


def open_level_page(game: Navigator, name: str) -> None:
    """Load a level and open its page, or show why it cannot be loaded."""
    game.app.saves.refresh()
    if source := game.loader.load(name, game.app.saves.run_to_continue(name)):
        game.loader.update_records(name, source.level)
        game.app.push_page(LevelDetailsPage(game, name, source))


class LevelDetailsPage(Page):
    """The details page has a level's thumbnail, story, medals and best time, beside buttons to play or watch it."""

    def __init__(self, game: Navigator, name: str, source: WatchedLevel) -> None:
        self._game, self._name, self._source = game, name, source
        self._best = game.app.saves.progress.best(name, source.level.fingerprint)
        self._old_bests = game.app.saves.progress.on_other_versions(name, source.level.fingerprint)
        playlist = game.library.playlist_of(name)
        self._heading = playlist.caption(name) if playlist else source.level.title or source.path.stem
        self._thumbnail = pygame.Surface((0, 0))

    def widgets(self) -> Sequence[Widget]:
        game, name = self._game, self._name
        box = column(130, 380, 1000, 48)
        start_afresh = partial(game.start, name, resume=False)
        watch = partial(game.watch_record, name, self._source.level)
        if game.app.saves.run_to_continue(name):
            buttons = [Button(box(), "Carry on", partial(game.start, name)), Button(box(), "Start again", start_afresh)]
        else:
            buttons = [Button(box(), "Play", start_afresh)]
        if self._best:
            buttons.append(Button(box(), "Race your best", partial(start_afresh, race=True)))
            buttons.append(Button(box(), "Watch your best", partial(watch, self._best)))
        if self._old_bests or self._earlier_runs():
            page = HistoryPage(game.app, self._earlier_runs, partial(game.start_from, name), self._old_bests, watch)
            buttons.append(Button(box(), "Earlier runs", partial(game.app.push_page, page)))
        return [*buttons, Button(box(), "Back", game.app.pop_page)]

    def draw_background(self, ui: UiCanvas) -> None:
        level, progress = self._source.level, self._game.app.saves.progress
        draw_scrim(ui)
        draw_heading(ui, self._heading, 48)
        place = ui.box(90, 130, 660, 370)
        if self._thumbnail.get_size() != place.size:
            self._thumbnail = draw_thumbnail(level, place.size, reveal=self._name in progress.records)
        ui.layer.picture(self._thumbnail, place)
        draw_paragraph(ui, level.intro, pygame.Rect(90, 510, 660, 150), 18, colors.PAPER, Typeface.STORY)
        draw_medals(ui, level, progress.medals(self._name), (1000, 466), pitch=110)
        unwon = "This version is not yet won" if self._old_bests else "Not yet won"
        draw_text(ui, f"Best time {clock_time(self._best.ticks)}" if self._best else unwon, (1000, 575), 22)
        if self._old_bests:
            draw_text(ui, f"On another version, {clock_time(self._old_bests[0].ticks)}", (1000, 612), 15, colors.FAINT)

    def _earlier_runs(self) -> dict[str, SavedRun]:
        saves = self._game.app.saves
        return {
            run_id: run
            for run_id, run in saves.runs_of(self._name).items()
            if run_id != saves.run_to_continue(self._name)
        }
