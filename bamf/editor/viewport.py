"""The viewport draws the level with the game's own renderer, with nothing covered."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import pygame

from bamf.analysis.checks import check_level
from bamf.art.vector import Rgb
from bamf.editor.document import Document
from bamf.geometry import TILE, Cell, Rect
from bamf.level import Level
from bamf.level.entity_types import ENTITY_TYPES
from bamf.level.parser.parse import draft_level
from bamf.lighting import Ambient
from bamf.render.compose.compositor import Compositor
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.debug import draw_debug_overlays
from bamf.render.painter import Painter
from bamf.render.view import Pixel, View
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state
from bamf.textfile import Errors, Problem

LINKS = "links"
WORK_LIGHT = "work light"

# Scales are in pixels per tile. Art is cached for each scale, so zoom goes in steps.
_SCALES = 2, 3, 5, 7, 10, 14, 20, 28, 40
_MIN_LABEL_SCALE = 10
_MIN_GRID_SCALE = 14
_GRID_COLOR = (128, 128, 140, 44)
_OFF_MAP_COLOR = (*colors.NIGHT, 150)


class Viewport:
    """The viewport holds the pan and zoom, the overlays that are on, and the parsed level with its problems."""

    def __init__(self, document: Document, folder: Path, map_area: pygame.Rect) -> None:
        """Fit the whole map into `map_area`, which is the part of the window that no panel covers."""
        self._folder = folder
        self.overlays = {LINKS, WORK_LIGHT}
        width, height = document.size
        fitting = (scale for scale in _SCALES[:-2] if scale * width <= map_area.w and scale * height <= map_area.h)
        self._scale = max(fitting, default=_SCALES[0])
        self._corner = pygame.Vector2(width, height) * self._scale / 2 - map_area.center
        self._load(document, only_light_changed=False)

    def show(self, document: Document, only_light_changed: bool = False) -> None:
        """Show a document. With `only_light_changed`, keep the scenery and the problems, which are slow to redo."""
        if document != self._document or self._has_work_light != (WORK_LIGHT in self.overlays):
            self._load(document, only_light_changed)

    def view(self, size: tuple[int, int] = (1, 1)) -> View:
        return View(round(self._corner.x), round(self._corner.y), size, self._scale)

    def cell_under(self, pixel: Pixel) -> Cell:
        x, y = self.view().tile_under(pixel)
        return Cell(int(x // 1), int(y // 1))

    def shows(self, cell: Cell, map_area: pygame.Rect) -> bool:
        """Return whether any part of a cell is in `map_area`."""
        first, last = self.cell_under(map_area.topleft), self.cell_under((map_area.right - 1, map_area.bottom - 1))
        return first.column <= cell.column <= last.column and first.row <= cell.row <= last.row

    def location_of(self, problem: Problem) -> str:
        """Return where a problem is, in words: its cell, or else its line in the file."""
        column, row = self._cell_of(problem)
        return f"At {column}, {row}" if 0 <= row < self.level.height else f"Line {problem.line} of the file"

    def pan(self, right: float, down: float) -> None:
        self._corner += (right, down)

    def zoom(self, steps: int, about: Pixel) -> None:
        """Zoom in by some steps, or out if they are negative, keeping the pixel `about` in place."""
        scale = _SCALES[max(0, min(_SCALES.index(self._scale) + steps, len(_SCALES) - 1))]
        self._corner = (self._corner + about) * scale / self._scale - about
        self._scale = scale

    def outline(self, ui: UiCanvas, area: Rect, color: Rgb, width: int = 2) -> None:
        """Outline an area that is given in tiles. A width of 0 fills it."""
        corner = self.view().pixel((round(area.x * TILE), round(area.y * TILE)))
        box = pygame.Rect(corner, (area.w * self._scale, area.h * self._scale))
        ui.outline(color, box, width or box.w)

    def paint(self, compositor: Compositor, cursor: Cell, on_top: Callable[[UiCanvas], None]) -> None:
        """Draw the level and its overlays, and then let `on_top` draw the interface."""
        view = self.view(compositor.size)

        def draw_marks(ui: UiCanvas) -> None:
            ui = UiCanvas(ui.layer, unit=1)
            ui.layer.picture(_grid_overlay(view, self.level.width, self.level.height))
            draw_debug_overlays(ui.layer, view, self._game_frame, self.overlays, cursor)
            self.outline(ui, Rect(0, 0, self.level.width, self.level.height), colors.PAPER, 1)
            self._ring_problems(ui, view)
            if self._scale >= _MIN_LABEL_SCALE:
                self._label_glyphs(ui, view)
            on_top(ui)

        self._painter.paint(compositor, view, self._shown_frame, draw_marks, reveal=True)

    def _load(self, document: Document, only_light_changed: bool) -> None:
        self._document: Document = document
        self._has_work_light: bool = WORK_LIGHT in self.overlays
        errors = Errors("")
        self.level: Level = draft_level(document.text, errors, self._folder)
        self.has_errors = bool(errors.problems)
        self._game_frame = _first_frame(self.level)  # Overlays and checks use this one, which has no work light.
        self._shown_frame = self._game_frame
        if self._has_work_light:
            self._shown_frame = _first_frame(
                replace(self.level, daylight=(*self.level.daylight, Ambient(intensity=0.2)))
            )
        if not only_light_changed:
            self._painter = Painter(self._shown_frame.runtime, ExploredMap(self._shown_frame.runtime))
            self.problems: list[Problem] = sorted(errors.problems) or check_level(self._game_frame.runtime)

    def _cell_of(self, problem: Problem) -> Cell:
        return Cell(problem.column - 1, problem.line - self.level.map_line)

    def _ring_problems(self, ui: UiCanvas, view: View) -> None:
        for problem in self.problems:
            cell = self._cell_of(problem)
            if self._document.contains(cell):
                ui.dot(color_of(problem), view.pixel(cell.centre), self._scale, 2)

    def _label_glyphs(self, ui: UiCanvas, view: View) -> None:
        """Write its glyph above each thing that the legend defines, since links name things by their glyphs."""
        document = self._document
        columns, rows = view.cells()
        legend = document.sections.legend
        labelled = {glyph for glyph, entry in legend.items() if entry.line and entry.kind not in self.level.terrain}
        for row in range(max(rows.start, 0), min(rows.stop, self.level.height)):
            for column, glyph in enumerate(document.sections.rows[row].text):
                if glyph not in labelled or column not in columns:
                    continue
                if glyph in (document.glyph_at(Cell(column - 1, row)), document.glyph_at(Cell(column, row - 1))):
                    continue  # One label does for a whole door or lift.
                top = row - 1 if ENTITY_TYPES[legend[glyph].kind].needs_headroom else row
                ui.label(glyph, view.pixel((Cell(column, row).centre[0], top * TILE)), anchor="midbottom", size=9)


def color_of(problem: Problem) -> Rgb:
    return colors.DANGER if problem.severity == "error" else colors.AMBER


def _first_frame(level: Level) -> RenderFrame:
    runtime = LevelRuntime(level)
    return RenderFrame(runtime, first_state(runtime))


@lru_cache(maxsize=1)
def _grid_overlay(view: View, width: int, height: int) -> pygame.Surface:
    """Return a transparent surface that has the map's grid lines, and dims what lies off the map."""
    surface = pygame.Surface(view.size, pygame.SRCALPHA)
    scale = int(view.scale)
    surface.fill(_OFF_MAP_COLOR)
    surface.set_clip((-view.left, -view.top, width * scale, height * scale))
    surface.fill((0, 0, 0, 0))
    if scale >= _MIN_GRID_SCALE:
        for x in range(-view.left % scale, view.size[0], scale):
            surface.fill(_GRID_COLOR, (x, 0, 1, view.size[1]))
        for y in range(-view.top % scale, view.size[1], scale):
            surface.fill(_GRID_COLOR, (0, y, view.size[0], 1))
    return surface
