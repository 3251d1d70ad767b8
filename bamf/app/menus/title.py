from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from bamf.app.menus.levels import LevelsPage
from bamf.app.menus.options import OptionsPage, mode_stepper
from bamf.app.menus.thumbnails import caption_of
from bamf.level.files import CAMPAIGN
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Face
from bamf.replay.timeline import RetryMode
from bamf.ui.page import Page
from bamf.ui.style import draw_emblem, draw_paragraph, draw_side_scrim, draw_text
from bamf.ui.widgets import Button, Widget, column

if TYPE_CHECKING:
    from bamf.app.game import Game

_CENTRE = 250


class TitlePage(Page):
    def __init__(self, game: "Game") -> None:
        self._game = game

    def on_escape(self) -> bool:
        return False

    def widgets(self) -> Sequence[Widget]:
        game, app, box = self._game, self._game.app, column(320, 380, _CENTRE, 54)
        return [
            self._ironman(box()) if app.settings.mode == RetryMode.IRONMAN else self._carry_on(box()),
            Button(box(), "Levels", lambda: app.open(LevelsPage(game))),
            mode_stepper(box(), app),
            Button(box(), "Settings", lambda: app.open(OptionsPage(app))),
            Button(box(), "Quit", app.quit),
        ]

    def draw_background(self, ui: UiCanvas) -> None:
        draw_side_scrim(ui, 640)
        draw_emblem(ui, "logo", (_CENTRE, 150), 420, colors.MAGIC)
        draw_text(
            ui, "Wherever you can see, you can be.", (_CENTRE, 262), 19, colors.PAPER, face=Face.STORY, within=420
        )

    def draw_help(self, ui: UiCanvas, text: str) -> None:
        draw_paragraph(ui, text, pygame.Rect(_CENTRE - 200, 592, 400, 90), 15, colors.FAINT)

    def _carry_on(self, box: pygame.Rect) -> Button:
        game, progress = self._game, self._game.saves.progress
        last = progress.last_played
        name = last if last and game.saves.run_to_continue(last) else progress.next_level()
        if name is None or not (last or progress.records):
            return Button(box, "Play", partial(game.start, CAMPAIGN[0]))
        return Button(box, "Continue", partial(game.start, name), caption_of(name))

    def _ironman(self, box: pygame.Rect) -> Button:
        game, progress = self._game, self._game.saves.progress
        name, best = CAMPAIGN[progress.ironman], progress.best_ironman
        meaning = f"Your best run won {best} of {len(CAMPAIGN)}." if best else "The whole campaign in one life."
        start = partial(game.start, name, ironman=True)
        if progress.ironman or game.saves.run_to_continue(name, ironman=True):
            return Button(box, "Continue run", start, caption_of(name), help=meaning)
        return Button(box, "Begin an ironman run", start, help=meaning)
