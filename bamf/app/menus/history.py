"""The history page lists a level's earlier runs."""

import time
from collections.abc import Callable, Sequence
from functools import partial

import pygame

from bamf.app.app import App
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.overlay.hud import clock_time
from bamf.saves.progress import Record
from bamf.saves.runs import SavedRun
from bamf.ui.page import ListPage
from bamf.ui.style import draw_heading, draw_paragraph, draw_scrim
from bamf.ui.widgets import Button

_NO_REPLAY = "The level has changed since, and Bamf 0.2 kept no copy of it to watch this on."


class HistoryPage(ListPage):
    """The history page offers unfinished runs to resume, and best runs on other versions of the level to watch."""

    def __init__(
        self,
        app: App,
        runs: Callable[[], dict[str, SavedRun]],
        resume: Callable[[str], None],
        records: Sequence[Record] = (),
        watch: Callable[[Record], None] = lambda _: None,
    ) -> None:
        super().__init__(app.pop_page)
        self._runs, self._resume, self._records, self._watch = runs, resume, records, watch

    def rows(self) -> Sequence[Callable[[pygame.Rect], Button]]:
        runs = sorted(self._runs().items(), key=lambda each: -each[1].saved)
        return [
            *(partial(self._run_row, *each) for each in runs),
            *(partial(self._record_row, each) for each in self._records),
        ]

    def draw_background(self, ui: UiCanvas) -> None:
        draw_scrim(ui)
        draw_heading(ui, "Earlier runs", 48)
        text = "Taking up an earlier run keeps the present one here."
        draw_paragraph(ui, text, pygame.Rect(140, 104, 1000, 70), 16, colors.FAINT)

    def _run_row(self, run_id: str, run: SavedRun, box: pygame.Rect) -> Button:
        note = time.strftime("Left %Y-%m-%d, %H:%M", time.localtime(run.saved)) if run.saved else ""
        return Button(box, f"Carry on at {clock_time(run.ticks)}", partial(self._resume, run_id), note)

    def _record_row(self, record: Record, box: pygame.Rect) -> Button:
        note = "Best on another version"
        if not record.level:
            return Button(box, f"Won in {clock_time(record.ticks)}", lambda: None, note, help=_NO_REPLAY)
        return Button(box, f"Watch {clock_time(record.ticks)}", partial(self._watch, record), note)
