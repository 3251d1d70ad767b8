"""The ends of a level and of the campaign."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame

from bamf.app.menus.medals import draw_medals
from bamf.app.records import Win
from bamf.level.files import CAMPAIGN
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Face
from bamf.render.overlay.hud import clock_time
from bamf.replay.timeline import Run
from bamf.sim.bitset import has
from bamf.sim.world.objectives import Medal
from bamf.ui.dialog import MenuItem
from bamf.ui.page import Page
from bamf.ui.style import CENTRE_X, draw_emblem, draw_heading, draw_paragraph, draw_scrim, draw_side_scrim, draw_text
from bamf.ui.widgets import Button, Widget, column, row

if TYPE_CHECKING:
    from bamf.app.game import Game


class ResultsPage(Page):
    def __init__(self, run: Run, win: Win, choices: Sequence[MenuItem]) -> None:
        self._level, self._tally, self._win, self._choices = run.runtime.level, run.state.tally, win, choices
        objectives = enumerate(self._level.objectives)
        self._secrets = [has(run.state.done, index) for index, each in objectives if each.kind == "secret"]

    def on_escape(self) -> bool:
        return False

    def widgets(self) -> Sequence[Widget]:
        box = row(610, len(self._choices), 224)
        return [Button(box(), label, callback) for label, callback in self._choices]

    def draw_background(self, ui: UiCanvas) -> None:
        record, earlier, on_other_version, is_kept = self._win
        draw_scrim(ui)
        draw_heading(ui, "Away, just" if self._tally.seen else "Clean away")
        draw_paragraph(ui, self._level.outro, pygame.Rect(220, 112, 840, 150), 20, colors.PAPER, Face.STORY)
        figures = {
            "Time": clock_time(record.ticks),
            "Teleports": str(self._tally.teleports),
            "Times seen": str(self._tally.seen),
            "Takedowns": str(self._tally.takedowns),
        }
        if self._secrets:
            figures["Secrets"] = f"{sum(self._secrets)} / {len(self._secrets)}"
        left = CENTRE_X - 100 * (len(figures) - 1)
        for index, (name, figure) in enumerate(figures.items()):
            x = left + 200 * index
            draw_text(ui, figure, (x, 312), 40, face=Face.DISPLAY, within=190)
            draw_text(ui, name, (x, 352), 15, colors.FAINT, face=Face.PLAIN)
        if not is_kept:
            draw_text(ui, "The level changed, so this time is not kept", (left, 380), 15, colors.FAINT)
        elif earlier and record.ticks < earlier.ticks:
            draw_text(ui, f"A new best, from {clock_time(earlier.ticks)}", (left, 380), 15, colors.SAFE)
        elif earlier:
            draw_text(ui, f"Your best is {clock_time(earlier.ticks)}", (left, 380), 15, colors.FAINT)
        elif on_other_version:
            draw_text(ui, f"On another version, {clock_time(on_other_version.ticks)}", (left, 380), 15, colors.FAINT)
        draw_medals(ui, self._level, record.medals, (CENTRE_X, 470), pitch=200)


class EndingPage(Page):
    def __init__(self, game: "Game") -> None:
        self._game = game

    def on_escape(self) -> bool:
        self._game.to_title()
        return False

    def widgets(self) -> Sequence[Widget]:
        return [Button(column(570, 380, 250)(), "Title screen", self._game.to_title)]

    def draw_background(self, ui: UiCanvas) -> None:
        progress = self._game.saves.progress
        latest = {name: records[-1] for name, records in progress.records.items() if name in CAMPAIGN}
        draw_side_scrim(ui, 640)
        draw_emblem(ui, "ticket", (250, 150), 330, colors.PAPER)
        draw_text(ui, "No. 113", (268, 126), 36, colors.NIGHT, face=Face.DISPLAY)
        draw_text(ui, "REDEEMED", (268, 176), 30, (168, 36, 52), face=Face.DISPLAY)
        draw_text(ui, "The End", (250, 310), 56, colors.GOLD, face=Face.DISPLAY)
        totals = (
            f"{len(latest)} of {len(CAMPAIGN)} levels won",
            f"{sum(len(progress.medals(name)) for name in latest)} of {len(CAMPAIGN) * len(Medal)} medals",
            f"{clock_time(sum(record.ticks for record in latest.values()))} in best times",
        )
        for index, text in enumerate(totals):
            draw_text(ui, text, (250, 400 + 42 * index), 20, face=Face.PLAIN)
