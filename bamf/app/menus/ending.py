"""The ending page comes up after a pack's last level."""

from collections.abc import Sequence

import pygame

from bamf.app.library import Playlist
from bamf.app.menus.navigator import Navigator
from bamf.app.menus.thumbnails import thumbnail_of
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.render.overlay.hud import clock_time
from bamf.sim.world.objectives import medals_offered
from bamf.ui.page import Page
from bamf.ui.style import CENTRE_X, draw_emblem, draw_heading, draw_paragraph, draw_scrim, draw_side_scrim, draw_text
from bamf.ui.widgets import Button, Widget, column

_TICKET_X = 250


class EndingPage(Page):
    """The ending page shows the player's totals, below the campaign's ticket or another pack's cover and last words."""

    def __init__(self, game: Navigator, playlist: Playlist) -> None:
        self._game, self._playlist = game, playlist
        self._levels = playlist.playable_levels()

    def on_escape(self) -> bool:
        self._game.to_title()
        return False

    def widgets(self) -> Sequence[Widget]:
        box = column(570, 380, _TICKET_X) if self._playlist.is_campaign else column(624, 380)
        return [Button(box(), "Title screen", self._game.to_title)]

    def draw_background(self, ui: UiCanvas) -> None:
        if self._playlist.is_campaign:
            self._draw_ticket(ui)
        else:
            self._draw_cover(ui)

    def _draw_ticket(self, ui: UiCanvas) -> None:
        draw_side_scrim(ui, 640)
        draw_emblem(ui, "ticket", (_TICKET_X, 150), 330, colors.PAPER)
        draw_text(ui, "No. 113", (268, 126), 36, colors.NIGHT, typeface=Typeface.DISPLAY)
        draw_text(ui, "REDEEMED", (268, 176), 30, (168, 36, 52), typeface=Typeface.DISPLAY)
        draw_text(ui, "The End", (_TICKET_X, 310), 56, colors.GOLD, typeface=Typeface.DISPLAY)
        for index, total in enumerate(self._totals()):
            draw_text(ui, " ".join(total), (_TICKET_X, 400 + 42 * index), 20, typeface=Typeface.PLAIN)

    def _draw_cover(self, ui: UiCanvas) -> None:
        pack = self._playlist.pack
        draw_scrim(ui)
        draw_heading(ui, "The End")
        place = ui.box(CENTRE_X - 280, 120, 560, 210)
        last = self._playlist.paths[next(reversed(self._levels), self._playlist.names[-1])]
        ui.layer.picture(thumbnail_of(pack.cover or last, place.size), place)
        byline = f"{pack.title}, by {pack.author}" if pack.author else pack.title
        draw_text(ui, byline, (CENTRE_X, 360), 22, within=1000)
        draw_paragraph(ui, pack.outro, pygame.Rect(220, 386, 840, 110), 19, colors.PAPER, Typeface.STORY)
        y = 532 if pack.outro else 460
        for index, (figure, caption) in enumerate(self._totals(), -1):
            draw_text(ui, figure, (CENTRE_X + 240 * index, y), 36, typeface=Typeface.DISPLAY, within=230)
            draw_text(ui, caption, (CENTRE_X + 240 * index, y + 38), 15, colors.FAINT, typeface=Typeface.PLAIN)

    def _totals(self) -> list[tuple[str, str]]:
        """Return each total as a figure and the words that follow it."""
        progress, names = self._game.app.saves.progress, self._playlist.names
        latest = [progress.records[name][-1] for name in names if name in progress.records]
        earned = [
            medal in progress.medals(name) for name, level in self._levels.items() for medal in medals_offered(level)
        ]
        return [
            (f"{len(latest)} of {len(names)}", "levels won"),
            (f"{sum(earned)} of {len(earned)}", "medals"),
            (clock_time(sum(record.ticks for record in latest)), "in best times"),
        ]
