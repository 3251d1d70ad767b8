"""The editor's picture of the level: the game's own, with nothing covered."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import pygame

from bamf.analysis.checks import check_level
from bamf.editor.document import Document
from bamf.geometry import TILE, Cell, Rect
from bamf.level import Level
from bamf.level.parser.parse import draft_level
from bamf.lighting import Ambient
from bamf.render.compose.compositor import Compositor
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.colors import Rgb
from bamf.render.fog.explored_map import ExploredMap
from bamf.render.frame import RenderFrame
from bamf.render.overlay.debug import draw_debug_overlays
from bamf.render.painter import Painter
from bamf.render.view import Pixel, View
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state
from bamf.textfile import Errors, Problem

WORK_LIGHT = "work light"

# Art is cached for each scale, so zoom goes in steps.
_SCALES = 2, 3, 5, 7, 10, 14, 20, 28, 40
_LETTERS_FROM, _GRID_FROM = 10, 14
_GRID, _OFF_THE_MAP = (128, 128, 140, 44), (*colors.NIGHT, 150)


class Viewport:
    def __init__(self, document: Document, folder: Path, room: pygame.Rect) -> None:
        """The whole map begins fitted into `room`, which is the part of the window that no panel covers."""
        self._folder = folder
        self.overlays = {"links", WORK_LIGHT}
        width, height = document.size
        self._scale = max((s for s in _SCALES[:-2] if s * width <= room.w and s * height <= room.h), default=_SCALES[0])
        self._corner = pygame.Vector2(width, height) * self._scale / 2 - room.center
        self._shown: tuple[Document, bool] | None = None
        self.show(document)

    def show(self, document: Document, only_light_changed: bool = False) -> None:
        if self._shown == (document, WORK_LIGHT in self.overlays):
            return
        self._shown = document, WORK_LIGHT in self.overlays
        errors = Errors("")
        self.level: Level = draft_level(document.text, errors, self._folder)
        self.is_broken = bool(errors.problems)
        self._true = self._lit = _frame(self.level)
        if WORK_LIGHT in self.overlays:
            self._lit = _frame(replace(self.level, daylight=(*self.level.daylight, Ambient(intensity=0.2))))
        if not only_light_changed:
            self._painter = Painter(self._lit.runtime, ExploredMap(self._lit.runtime))
            self.problems: list[Problem] = sorted(errors.problems) or check_level(self._true.runtime)

    def view(self, size: tuple[int, int] = (1, 1)) -> View:
        return View(round(self._corner.x), round(self._corner.y), size, self._scale)

    def cell_under(self, pixel: Pixel) -> Cell:
        x, y = self.view().tile_under(pixel)
        return Cell(int(x // 1), int(y // 1))

    def shows(self, cell: Cell, room: pygame.Rect) -> bool:
        """Say whether any part of a cell is in `room`."""
        first, last = self.cell_under(room.topleft), self.cell_under((room.right - 1, room.bottom - 1))
        return first.column <= cell.column <= last.column and first.row <= cell.row <= last.row

    def place_of(self, problem: Problem) -> str:
        column, row = self._cell_of(problem)
        return f"At {column}, {row}" if 0 <= row < self.level.height else f"Line {problem.line} of the file"

    def pan(self, right: float, down: float) -> None:
        self._corner += (right, down)

    def zoom(self, steps: int, about: Pixel) -> None:
        scale = _SCALES[max(0, min(_SCALES.index(self._scale) + steps, len(_SCALES) - 1))]
        self._corner, self._scale = (self._corner + about) * scale / self._scale - about, scale

    def outline(self, ui: UiCanvas, area: Rect, color: Rgb, width: int = 2) -> None:
        corner = self.view().pixel((round(area.x * TILE), round(area.y * TILE)))
        pygame.draw.rect(ui.surface, color, (corner, (area.w * self._scale, area.h * self._scale)), width)

    def paint(self, compositor: Compositor, cursor: Cell, on_top: Callable[[UiCanvas], None]) -> None:
        view = self.view(compositor.size)

        def draw_marks(ui: UiCanvas) -> None:
            ui = UiCanvas(ui.surface, unit=1)
            draw_debug_overlays(ui.surface, view, self._true, self.overlays, cursor)
            ui.surface.blit(_guides(view, self.level.width, self.level.height))
            self.outline(ui, Rect(0, 0, self.level.width, self.level.height), colors.PAPER, 1)
            self._mark_things(ui, view)
            on_top(ui)

        self._painter.paint(compositor, view, self._lit, draw_marks, reveal=True)

    def _cell_of(self, problem: Problem) -> Cell:
        return Cell(problem.column - 1, problem.line - self.level.map_line)

    def _mark_things(self, ui: UiCanvas, view: View) -> None:
        """Ring the problems, and letter what the legend defines, which is how wires and patrols name things."""
        assert self._shown
        document, (columns, rows) = self._shown[0], view.cells()
        for problem in self.problems:
            cell = self._cell_of(problem)
            if document.holds(cell):
                ui.dot(
                    colors.DANGER if problem.severity == "error" else colors.AMBER,
                    view.pixel(cell.centre),
                    self._scale,
                    2,
                )
        named = {
            glyph
            for glyph, entry in document.sections.legend.items()
            if entry.line and entry.kind not in self.level.terrain
        }
        for row in (row for row in rows if 0 <= row < self.level.height and self._scale >= _LETTERS_FROM):
            for column, glyph in enumerate(document.sections.rows[row].text):
                # One letter does for a whole door or lift. It stands clear of a guard's head.
                before = (Cell(column - 1, row), Cell(column, row - 1)) if glyph in named and column in columns else ()
                if before and glyph not in map(document.glyph_at, before):
                    top = row - (document.kind_of(glyph) == "guard")
                    ui.label(glyph, view.pixel((Cell(column, row).centre[0], top * TILE)), anchor="midbottom", size=9)


def _frame(level: Level) -> RenderFrame:
    runtime = LevelRuntime(level)
    return RenderFrame(runtime, first_state(runtime))


@lru_cache(maxsize=1)
def _guides(view: View, width: int, height: int) -> pygame.Surface:
    """A sheet that rules the map's cells and dims what lies off it."""
    sheet, scale = pygame.Surface(view.size, pygame.SRCALPHA), int(view.scale)
    sheet.fill(_OFF_THE_MAP)
    sheet.set_clip((-view.left, -view.top, width * scale, height * scale))
    sheet.fill((0, 0, 0, 0))
    if scale >= _GRID_FROM:
        for x in range(-view.left % scale, view.size[0], scale):
            sheet.fill(_GRID, (x, 0, 1, view.size[1]))
        for y in range(-view.top % scale, view.size[1], scale):
            sheet.fill(_GRID, (0, y, view.size[0], 1))
    return sheet
