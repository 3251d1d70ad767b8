"""The results page comes up when a level is won."""

from collections.abc import Sequence

import pygame

from bamf.app.menus.medals import draw_medals
from bamf.app.records import Win
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.render.overlay.hud import clock_time
from bamf.replay.timeline import Run
from bamf.sim.bitset import has
from bamf.ui.dialog import MenuItem
from bamf.ui.page import Page
from bamf.ui.style import CENTRE_X, draw_heading, draw_paragraph, draw_scrim, draw_text
from bamf.ui.widgets import Button, Widget, row


class ResultsPage(Page):
    """The results page shows the end of the level's story, the run's figures and its medals."""

    def __init__(self, run: Run, win: Win, choices: Sequence[MenuItem]) -> None:
        self._win, self._choices = win, choices
        self._level = run.runtime.level
        self._tally = run.state.tally
        objectives = enumerate(self._level.objectives)
        self._secrets = [has(run.state.done, index) for index, each in objectives if each.kind == "secret"]

    def on_escape(self) -> bool:
        return False

    def widgets(self) -> Sequence[Widget]:
        box = row(610, len(self._choices), 224)
        return [Button(box(), label, callback) for label, callback in self._choices]

    def draw_background(self, ui: UiCanvas) -> None:
        record, earlier, on_other_version, is_recorded = self._win
        draw_scrim(ui)
        draw_heading(ui, "Away, just" if self._tally.seen else "Clean away")
        draw_paragraph(ui, self._level.outro, pygame.Rect(220, 112, 840, 150), 20, colors.PAPER, Typeface.STORY)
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
            draw_text(ui, figure, (x, 312), 40, typeface=Typeface.DISPLAY, within=190)
            draw_text(ui, name, (x, 352), 15, colors.FAINT, typeface=Typeface.PLAIN)
        if not is_recorded:
            draw_text(ui, "The level changed, so this time is not kept", (left, 380), 15, colors.FAINT)
        elif earlier and record.ticks < earlier.ticks:
            draw_text(ui, f"A new best, from {clock_time(earlier.ticks)}", (left, 380), 15, colors.SAFE)
        elif earlier:
            draw_text(ui, f"Your best is {clock_time(earlier.ticks)}", (left, 380), 15, colors.FAINT)
        elif on_other_version:
            draw_text(ui, f"On another version, {clock_time(on_other_version.ticks)}", (left, 380), 15, colors.FAINT)
        draw_medals(ui, self._level, record.medals, (CENTRE_X, 470), pitch=200)
