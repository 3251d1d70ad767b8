"""The map view draws the level, and over it the overlays and the editor's marks."""

from collections.abc import Callable
from itertools import zip_longest

from bamf.editor.editing.document import Document
from bamf.editor.gui.ink import Ink
from bamf.editor.view.level_painter import LevelPainter
from bamf.editor.view.marks import draw_cones, draw_findings, draw_glyphs, draw_grid, draw_open_doors, draw_route
from bamf.editor.workspace import LINKS, WORK_LIGHT, Workspace
from bamf.geometry import Cell, Rect
from bamf.render.compose.compositor import Compositor
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.overlay.debug import draw_debug_overlays
from bamf.render.overlay.smoke import draw_smoke
from bamf.render.view import Pixel

_EDIT_MARGIN = 2  # tiles round an edit, in which its neighbours' art changes too


class MapView:
    """Draws a workspace's level at the moment that its timeline has reached."""

    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._painter = LevelPainter(space.parsed.level, space.viewport)
        self._edited = Rect(0, 0, 0, 0)
        self._shown = space.session.document  # the one that was last drawn
        self._still_frame = space.timeline.first_frame  # the one that the overlays show

    @property
    def is_settled(self) -> bool:
        return self._painter.is_settled

    @property
    def shows_edit(self) -> bool:
        """Return whether the latest edit has been drawn, with the scenery round it."""
        return self._shown is self._space.session.document and not self._painter.is_scenery_due

    def draw(self, compositor: Compositor, pointer: Pixel | None, on_top: Callable[[UiCanvas], None]) -> None:
        """Draw a frame, and let `on_top` add the panels. `pointer` is None unless it is over the map."""
        space, viewport = self._space, self._space.viewport
        document, frame, view = space.session.document, space.timeline.frame, viewport.view(compositor.size)
        if document is not self._shown:
            self._edited, self._shown = _edited_area(self._shown, document), document

        def draw_overlay(layer: DrawList) -> None:
            ui, brush = UiCanvas(layer, unit=1), Brush(layer, view)
            draw_smoke(brush, frame, True, frame.seconds)
            draw_cones(brush, frame)
            draw_grid(ui, viewport, document.size)
            draw_open_doors(ui, viewport, frame)
            overlays = space.overlays if pointer else space.overlays - {"reach"}
            # The other overlays are slow to draw and the same at any moment, so they follow an edit with its scenery.
            if not self._painter.is_scenery_due:
                self._still_frame = space.timeline.first_frame
            moment = frame if overlays & {"bands", "reach"} else self._still_frame
            draw_debug_overlays(layer, view, moment, overlays, viewport.cell_under(pointer) if pointer else Cell(0, 0))
            if LINKS in overlays:
                draw_glyphs(Ink(layer), viewport, document)
            if route := space.route:
                draw_route(brush, route)
            draw_findings(ui, viewport, space.findings)
            space.tools.draw(ui, pointer)
            on_top(ui)

        self._painter.paint(compositor, frame, self._edited, WORK_LIGHT in space.overlays, draw_overlay)


def _edited_area(before: Document, after: Document) -> Rect:
    """Return the tiles round all the cells whose things differ, which are all of them if the map has been resized."""
    if before.size != after.size:
        return Rect(0, 0, *after.size)
    cells = []
    for row, (old, new) in enumerate(zip(before.sections.rows, after.sections.rows, strict=True)):
        if old.text != new.text:
            pairs = enumerate(zip_longest(old.text, new.text))
            cells += [Cell(column, row) for column, (was, now) in pairs if was != now]
    for glyph in before.sections.legend.keys() | after.sections.legend.keys():
        old_entry, new_entry = before.entry(glyph), after.entry(glyph)
        if not (old_entry and new_entry) or (old_entry.values, old_entry.places) != (
            new_entry.values,
            new_entry.places,
        ):
            cells += before.cells_of(glyph) + after.cells_of(glyph)
    if not cells:
        return Rect(0, 0, 0, 0)
    (left, right), (top, bottom) = ((min(each), max(each) + 1) for each in zip(*cells, strict=True))
    return Rect(
        left - _EDIT_MARGIN, top - _EDIT_MARGIN, right - left + 2 * _EDIT_MARGIN, bottom - top + 2 * _EDIT_MARGIN
    )
