"""Turns presses, drags and releases on the canvas into edits. A drag is one edit, made when it ends."""

import math
from enum import StrEnum

import pygame

from bamf.editor.document import Document
from bamf.editor.edit_session import EditSession, cells_in, links_of
from bamf.editor.viewport import Viewport
from bamf.geometry import Cell, Rect
from bamf.level.entity_types import ENTITY_TYPES, types_named_by
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.view import Pixel

_GRIP = 7  # pixels either side of a radius's ring


class Tool(StrEnum):
    PAINT = "Paint"
    RECTANGLE = "Rectangle"
    FILL = "Fill"
    PICK = "Pick"
    SELECT = "Select"
    LINK = "Link"


HINTS = {
    Tool.PAINT: "Drag to paint. The right button erases, the middle one pans, and the wheel zooms.",
    Tool.RECTANGLE: "Drag out a rectangle. The right button erases one.",
    Tool.FILL: "Click to fill an area. The right button erases it.",
    Tool.PICK: "Click a thing to edit its fields and paint with it. Drag a lamp's ring to change its radius.",
    Tool.SELECT: "Drag to select, then drag that to move it. Ctrl+C, X and V copy, cut and paste; Delete erases.",
    Tool.LINK: "Click a guard, switch, holdout, lift or door, then its stops, targets or keys. Esc ends.",
}


class Tools:
    def __init__(self, session: EditSession, viewport: Viewport) -> None:
        self._session, self._viewport = session, viewport
        self.tool = Tool.PAINT
        self.selection: Rect | None = None
        self.focus: Cell | None = None  # the thing last picked, placed or linked from
        self.preview: Document | None = None  # while a radius is dragged
        self._stroke: list[Cell] = []
        self._last_cell = Cell(0, 0)  # under the pointer, even behind a panel
        self._erasing = self._moving = self._is_in_room = False

    def use(self, tool: Tool) -> None:
        self.abandon_drag()
        self.tool, self.selection = tool, None
        if tool == Tool.LINK:
            self.focus = None

    def cancel(self) -> None:
        self.abandon_drag()
        self.selection = self.focus = None

    def abandon_drag(self) -> None:
        """Forget a drag whose release will go elsewhere, such as to a trial or a question."""
        self._stroke, self.preview = [], None

    def press(self, pixel: Pixel, erasing: bool) -> None:
        cell, ring = self._viewport.cell_under(pixel), self._ring()
        self._stroke, self._last_cell, self._erasing, self.preview = [cell], cell, erasing, None
        self._moving = self.selection is not None and cell in cells_in(self.selection)
        if self.tool == Tool.PICK and ring and abs(math.dist(pixel, ring[0]) - ring[1]) <= _GRIP:
            self.preview = self._session.document

    def drag(self, pixel: Pixel, room: pygame.Rect) -> None:
        """Only the cells in `room`, which no panel covers, can be reached."""
        self._is_in_room = room.collidepoint(pixel)
        if self.preview and self.focus and (ring := self._ring()):
            radius = round(2 * math.dist(pixel, ring[0]) / self._viewport.view().scale) / 2
            self.preview = self._session.document.with_field(
                self._session.document.glyph_at(self.focus), "radius", f"{radius:g}"
            )
        elif self._stroke and self.tool != Tool.PAINT:
            nearest = max(room.left, min(pixel[0], room.right - 1)), max(room.top, min(pixel[1], room.bottom - 1))
            self._stroke[1:] = [self._viewport.cell_under(nearest)]
        elif self._stroke:
            # A quick mouse skips cells, so fill in the line.
            last, cell = self._last_cell, self._viewport.cell_under(pixel)
            steps = max(abs(cell.column - last.column), abs(cell.row - last.row))
            line = [
                Cell(*(round(a + (b - a) * (i + 1) / steps) for a, b in zip(last, cell, strict=True)))
                for i in range(steps)
            ]
            self._stroke += [each for each in line if self._viewport.shows(each, room)]
            self._last_cell = cell

    def release(self) -> None:
        """Raise ValueError, worded for the status line, if the edit cannot be made."""
        stroke, preview, self._stroke, self.preview = self._stroke, self.preview, [], None
        if preview:
            self._session.commit(preview)
        elif self.tool in (Tool.FILL, Tool.PICK, Tool.LINK) and not self._is_in_room:
            return  # These act on the cell where the button comes up.
        elif stroke and self.tool in (Tool.PAINT, Tool.RECTANGLE, Tool.FILL):
            self._paint(stroke)
        elif stroke and self._erasing:
            self.cancel()
        elif stroke and self.tool == Tool.SELECT:
            self._select(stroke)
        elif stroke and self.tool == Tool.LINK and self.focus and not self._starts_new_link(self.focus, stroke[-1]):
            self._session.link(self.focus, stroke[-1])
        elif stroke and self.tool == Tool.LINK and not self._can_link_from(stroke[-1]):
            raise ValueError("first click a guard, switch, holdout, lift or door")
        elif stroke:
            self._pick(stroke[-1])

    def draw(self, ui: UiCanvas, cursor: Cell) -> None:
        outline, stroke = self._viewport.outline, self._stroke
        color = colors.DANGER if stroke and self._erasing else colors.GOLD
        if self.selection:
            outline(
                ui, self._moved(self.selection, stroke) if self._moving and stroke else self.selection, colors.MAGIC
            )
        if stroke and (self.tool == Tool.RECTANGLE or (self.tool == Tool.SELECT and not self._moving)):
            outline(ui, _spanning(stroke), color)
        for cell in stroke if self.tool == Tool.PAINT else ():
            outline(ui, Rect(*cell, 1, 1), color, 0)
        if self.focus and self.tool in (Tool.PICK, Tool.LINK):
            outline(ui, Rect(*self.focus, 1, 1), colors.MAGIC)
        if self.focus and self.tool == Tool.LINK:
            ui.line(colors.MAGIC, [self._viewport.view().pixel(each.centre) for each in (self.focus, cursor)])
        if self.tool == Tool.PICK and (ring := self._ring()):
            ui.dot(colors.MAGIC, ring[0], ring[1], 2)
            ui.dot(colors.MAGIC, (ring[0][0] + ring[1], ring[0][1]), _GRIP)
        outline(ui, Rect(*cursor, 1, 1), colors.PAPER, 1)

    def _paint(self, stroke: list[Cell]) -> None:
        cells = stroke if self.tool == Tool.PAINT else cells_in(_spanning(stroke))
        cells = self._session.flood(stroke[-1]) if self.tool == Tool.FILL else cells
        if self._erasing:
            self._session.erase(cells)
        else:
            self._session.paint(cells)
            self.focus = cells[-1]

    def _select(self, stroke: list[Cell]) -> None:
        if self._moving and self.selection:
            self._session.move(self.selection, stroke[-1].column - stroke[0].column, stroke[-1].row - stroke[0].row)
            self.selection = self._moved(self.selection, stroke)
        else:
            self.selection = _spanning(stroke)

    def _pick(self, cell: Cell) -> None:
        self._session.pick(cell)
        self.focus = cell

    def _kind_at(self, cell: Cell) -> str:
        return self._session.document.kind_of(self._session.document.glyph_at(cell)) or "air"

    def _can_link_from(self, cell: Cell) -> bool:
        return bool(links_of(self._kind_at(cell)))

    def _starts_new_link(self, source: Cell, cell: Cell) -> bool:
        """Clicking something that has links of its own moves on to it, unless the source could be linked to it."""
        links = links_of(self._kind_at(source))
        return not links or (
            self._can_link_from(cell) and self._kind_at(cell) not in types_named_by(links[0][1].target)
        )

    def _ring(self) -> tuple[Pixel, float] | None:
        """The centre and radius, in pixels, of the reach of the thing in focus."""
        if self.focus is None or "radius" not in ENTITY_TYPES[self._kind_at(self.focus)].fields:
            return None
        document, view = self.preview or self._session.document, self._viewport.view()
        return view.pixel(self.focus.centre), document.sections.legend[document.glyph_at(self.focus)].values[
            "radius"
        ] * view.scale

    @staticmethod
    def _moved(area: Rect, stroke: list[Cell]) -> Rect:
        return area._replace(x=area.x + stroke[-1].column - stroke[0].column, y=area.y + stroke[-1].row - stroke[0].row)


def _spanning(stroke: list[Cell]) -> Rect:
    (left, right), (top, bottom) = (sorted(ends) for ends in zip(stroke[0], stroke[-1], strict=True))
    return Rect(left, top, right - left + 1, bottom - top + 1)
