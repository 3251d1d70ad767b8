from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from bamf.app.pages.levels import LevelsPage
from bamf.app.pages.options import OptionsPage, mode_stepper
from bamf.app.pages.postcards import caption_of
from bamf.app.ui.page import Page
from bamf.app.ui.style import emblem, side_veil, write, write_in
from bamf.app.ui.widgets import Button, Widget, column
from bamf.level.files import CAMPAIGN
from bamf.render import ink as colors
from bamf.render.ink import Ink
from bamf.render.lettering import Face
from bamf.sim.run import Mode

if TYPE_CHECKING:
    from bamf.app.game import Game

_CENTRE = 250


class TitlePage(Page):
    def __init__(self, game: "Game") -> None:
        self._game = game

    def escape(self) -> bool:
        return False

    def widgets(self) -> Sequence[Widget]:
        game, shell, box = self._game, self._game.shell, column(320, 380, _CENTRE, 54)
        return [
            self._ironman(box()) if shell.settings.mode == Mode.IRONMAN else self._carry_on(box()),
            Button(box(), "Levels", lambda: shell.open(LevelsPage(game))),
            mode_stepper(box(), shell),
            Button(box(), "Settings", lambda: shell.open(OptionsPage(shell))),
            Button(box(), "Quit", shell.quit),
        ]

    def decorate(self, ink: Ink) -> None:
        side_veil(ink, 640)
        emblem(ink, "logo", (_CENTRE, 150), 420, colors.MAGIC)
        write(ink, "Wherever you can see, you can be.", (_CENTRE, 262), 19, colors.PAPER, face=Face.STORY, within=420)

    def draw_help(self, ink: Ink, words: str) -> None:
        write_in(ink, words, pygame.Rect(_CENTRE - 200, 592, 400, 90), 15, colors.FAINT)

    def _carry_on(self, box: pygame.Rect) -> Button:
        game, progress = self._game, self._game.saves.progress
        last = progress.last_played
        name = last if last and game.saves.run_to_continue(last) else progress.next_up()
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
