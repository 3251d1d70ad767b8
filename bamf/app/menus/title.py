"""The title page is the game's main menu."""

from collections.abc import Sequence
from functools import partial

import pygame

from bamf.app.menus.level_select import PackPage
from bamf.app.menus.navigator import Navigator
from bamf.app.menus.options import OptionsPage, mode_stepper
from bamf.app.run_kind import RunKind
from bamf.level.files import campaign_names
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.replay.timeline import RetryMode
from bamf.ui.page import Page
from bamf.ui.style import draw_emblem, draw_paragraph, draw_side_scrim, draw_text
from bamf.ui.widgets import Button, Widget, column

_COLUMN_X = 250


class TitlePage(Page):
    """The title page has the logo and a column of buttons, the first of which starts or continues play."""

    def __init__(self, game: Navigator) -> None:
        self._game = game

    def on_escape(self) -> bool:
        return False

    def widgets(self) -> Sequence[Widget]:
        game, app = self._game, self._game.app
        box = column(300, 380, _COLUMN_X, 48)
        return [
            self._ironman_button(box()) if app.settings.mode == RetryMode.IRONMAN else self._play_button(box()),
            Button(box(), "Levels", lambda: app.push_page(PackPage(game, game.library.campaign))),
            mode_stepper(box(), app),
            *([Button(box(), "Editor", game.open_editor, help="Make a level of your own.")] if game.editor else []),
            Button(box(), "Settings", lambda: app.push_page(OptionsPage(app))),
            Button(box(), "Quit", app.quit),
        ]

    def draw_background(self, ui: UiCanvas) -> None:
        draw_side_scrim(ui, 640)
        draw_emblem(ui, "logo", (_COLUMN_X, 150), 420, colors.MAGIC)
        draw_text(
            ui,
            "Wherever you can see, you can be.",
            (_COLUMN_X, 262),
            19,
            colors.PAPER,
            typeface=Typeface.STORY,
            within=420,
        )

    def draw_help(self, ui: UiCanvas, text: str) -> None:
        draw_paragraph(ui, text, pygame.Rect(_COLUMN_X - 200, 592, 400, 90), 15, colors.FAINT)

    def _play_button(self, box: pygame.Rect) -> Button:
        """Return the button that continues the last level's run, or else starts the next level to win in its pack."""
        game, progress = self._game, self._game.app.saves.progress
        last = progress.last_played
        campaign = game.library.campaign
        if last and game.app.saves.run_to_continue(last):
            name: str | None = last
        else:
            playlist = (last and game.library.playlist_of(last)) or campaign
            name = playlist.next_level(progress) or campaign.next_level(progress)
        if name is None or not (last or progress.records):
            return Button(box, "Play", partial(game.start, campaign_names()[0]))
        playlist_of_level = game.library.playlist_of(name) or campaign
        help_text = "" if playlist_of_level.is_campaign else playlist_of_level.pack.title
        return Button(box, "Continue", partial(game.start, name), game.library.caption(name), help=help_text)

    def _ironman_button(self, box: pygame.Rect) -> Button:
        game, progress = self._game, self._game.app.saves.progress
        names = campaign_names()
        name, best = names[progress.ironman], progress.best_ironman
        help_text = f"Your best run won {best} of {len(names)}." if best else "The whole campaign in one life."
        start = partial(game.start, name, kind=RunKind.IRONMAN)
        if progress.ironman or game.app.saves.run_to_continue(name, ironman=True):
            return Button(box, "Continue run", start, game.library.caption(name), help=help_text)
        return Button(box, "Begin an ironman run", start, help=help_text)
