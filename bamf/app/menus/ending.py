"""The ending page comes up after the campaign's last level."""

from collections.abc import Sequence

from bamf.app.menus.navigator import Navigator
from bamf.app.menus.thumbnails import shipped_level
from bamf.level.files import CAMPAIGN
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.render.overlay.hud import clock_time
from bamf.sim.world.objectives import medals_offered
from bamf.ui.page import Page
from bamf.ui.style import draw_emblem, draw_side_scrim, draw_text
from bamf.ui.widgets import Button, Widget, column


class EndingPage(Page):
    """The ending page shows the player's totals for the whole campaign."""

    def __init__(self, game: Navigator) -> None:
        self._game = game

    def on_escape(self) -> bool:
        self._game.to_title()
        return False

    def widgets(self) -> Sequence[Widget]:
        return [Button(column(570, 380, 250)(), "Title screen", self._game.to_title)]

    def draw_background(self, ui: UiCanvas) -> None:
        progress = self._game.app.saves.progress
        latest = {name: records[-1] for name, records in progress.records.items() if name in CAMPAIGN}
        offered = [(name, medal) for name in CAMPAIGN for medal in medals_offered(shipped_level(name))]
        draw_side_scrim(ui, 640)
        draw_emblem(ui, "ticket", (250, 150), 330, colors.PAPER)
        draw_text(ui, "No. 113", (268, 126), 36, colors.NIGHT, typeface=Typeface.DISPLAY)
        draw_text(ui, "REDEEMED", (268, 176), 30, (168, 36, 52), typeface=Typeface.DISPLAY)
        draw_text(ui, "The End", (250, 310), 56, colors.GOLD, typeface=Typeface.DISPLAY)
        totals = (
            f"{len(latest)} of {len(CAMPAIGN)} levels won",
            f"{sum(medal in progress.medals(name) for name, medal in offered)} of {len(offered)} medals",
            f"{clock_time(sum(record.ticks for record in latest.values()))} in best times",
        )
        for index, text in enumerate(totals):
            draw_text(ui, text, (250, 400 + 42 * index), 20, typeface=Typeface.PLAIN)
