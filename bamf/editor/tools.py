"""The tools turn presses, drags and releases on the map into edits. A drag is one edit, made when it ends."""

import math
from enum import StrEnum
from typing import NamedTuple

import pygame

from bamf.editor.document import Document
from bamf.editor.edit_session import EditSession, cells_in
from bamf.editor.entity_traits import RADIUS_FIELD, SettingLink, link_fields
from bamf.editor.viewport import Viewport
from bamf.geometry import Cell, Rect
from bamf.level.entity_types import ENTITY_TYPES, types_named_by
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.view import Pixel

_RING_GRIP = 7  # pixels either side of a radius's ring


class Tool(StrEnum):
    """A tool's value is the label on its button."""

    PAINT = "Paint"
    RECTANGLE = "Rectangle"
    FILL = "Fill"
    PICK = "Pick"
    SELECT = "Select"
    LINK = "Link"


_HINTS = {
    Tool.PAINT: "Drag to paint. The right button erases, the middle one pans, and the wheel zooms.",
    Tool.RECTANGLE: "Drag out a rectangle. The right button erases one.",
    Tool.FILL: "Click to fill an area. The right button erases it.",
    Tool.PICK: "Click a thing to edit its fields and paint with it. Drag a lamp's ring to change its radius.",
    Tool.SELECT: "Drag to select, then drag that to move it. Ctrl+C, X and V copy, cut and paste; Delete erases.",
    Tool.LINK: "Click a guard, lift, door, prize or switch of any kind, then its stops, targets or keys. Esc ends.",
}


def hint_for(tool: Tool, setting_link: SettingLink | None = None) -> str:
    """Return the line that explains a tool in the status bar."""
    if setting_link:
        return f'Click things to wire them to "{setting_link.field}", and again to unwire them. Esc ends.'
    return _HINTS[tool]


class Ring(NamedTuple):
    """A ring on the screen shows a thing's radius. Both fields are in pixels."""

    centre: Pixel
    radius: float


class Tools:
    """Tools holds the tool in use, the selection and the drag that is under way."""

    def __init__(self, session: EditSession, viewport: Viewport) -> None:
        self._session = session
        self._viewport = viewport
        self.tool = Tool.PAINT
        self.selection: Rect | None = None
        self.focus: Cell | None = None  # the thing last picked, placed or linked from
        self.setting_link: SettingLink | None = None  # what Link wires to, in place of the focus
        self.preview: Document | None = None  # the level as it would be, while a ring is dragged
        self._stroke: list[Cell] = []  # the drag's cells: all of them for Paint, and otherwise its two ends
        self._last_cell = Cell(0, 0)  # under the pointer, even behind a panel
        self._erasing = False
        self._moving = False  # The drag began inside the selection.
        self._is_over_map = False

    def use(self, tool: Tool) -> None:
        self.abandon_drag()
        self.tool = tool
        self.selection = self.setting_link = None
        if tool == Tool.LINK:
            self.focus = None

    def toggle_wiring(self, setting_link: SettingLink) -> None:
        """Make each click on the map wire a thing to a setting's link, or stop if clicks already do."""
        was_wiring = self.setting_link == setting_link
        self.use(Tool.LINK)
        self.setting_link = None if was_wiring else setting_link

    def cancel(self) -> None:
        """Drop the drag, the selection, the focus and any wiring."""
        self.abandon_drag()
        self.selection = self.focus = self.setting_link = None

    def abandon_drag(self) -> None:
        """Forget the drag, as when its release will go to a playtest or a dialog."""
        self._stroke = []
        self.preview = None

    def press(self, pixel: Pixel, erasing: bool) -> None:
        cell = self._viewport.cell_under(pixel)
        ring = self._ring()
        self._stroke = [cell]
        self._last_cell = cell
        self._erasing = erasing
        self.preview = None
        self._moving = self.selection is not None and cell in cells_in(self.selection)
        if self.tool == Tool.PICK and ring and abs(math.dist(pixel, ring.centre) - ring.radius) <= _RING_GRIP:
            self.preview = self._session.document

    def drag(self, pixel: Pixel, map_area: pygame.Rect) -> None:
        """Carry a drag on to a pixel. It reaches only the cells in `map_area`, which no panel covers."""
        self._is_over_map = map_area.collidepoint(pixel)
        if self.preview and self.focus and (ring := self._ring()):
            tiles = math.dist(pixel, ring.centre) / self._viewport.view().scale
            radius = round(2 * tiles) / 2  # to the nearest half
            document = self._session.document
            self.preview = document.with_field(document.glyph_at(self.focus), RADIUS_FIELD, f"{radius:g}")
        elif self._stroke and self.tool != Tool.PAINT:
            x = max(map_area.left, min(pixel[0], map_area.right - 1))
            y = max(map_area.top, min(pixel[1], map_area.bottom - 1))
            self._stroke[1:] = [self._viewport.cell_under((x, y))]
        elif self._stroke:
            cell = self._viewport.cell_under(pixel)
            line = _line(self._last_cell, cell)  # A quick mouse skips cells.
            self._stroke += [each for each in line if self._viewport.shows(each, map_area)]
            self._last_cell = cell

    def release(self) -> None:
        """End the drag and make its edit. Raise ValueError, worded for the status bar, if that cannot be done."""
        stroke, preview = self._stroke, self.preview
        self.abandon_drag()
        if preview:
            self._session.commit(preview)
        elif self.tool in (Tool.FILL, Tool.PICK, Tool.LINK) and not self._is_over_map:
            return  # These act on the cell where the button comes up.
        elif stroke and self.tool in (Tool.PAINT, Tool.RECTANGLE, Tool.FILL):
            self._paint(stroke)
        elif stroke and self._erasing:
            self.cancel()
        elif stroke and self.tool == Tool.SELECT:
            self._select(stroke)
        elif stroke and self.setting_link:
            self._session.link_setting(self.setting_link, stroke[-1])
        elif stroke and self.tool == Tool.LINK and self.focus and not self._starts_new_link(self.focus, stroke[-1]):
            self._session.link(self.focus, stroke[-1])
        elif stroke and self.tool == Tool.LINK and not self._can_link_from(stroke[-1]):
            raise ValueError("first click a guard, lift, door, prize or switch of any kind")
        elif stroke:
            self._pick(stroke[-1])

    def draw(self, ui: UiCanvas, cursor: Cell) -> None:
        """Draw the selection, the drag, the focus and the cursor's cell."""
        outline, stroke = self._viewport.outline, self._stroke
        color = colors.DANGER if stroke and self._erasing else colors.GOLD
        if self.selection:
            area = _dragged(self.selection, stroke) if self._moving and stroke else self.selection
            outline(ui, area, colors.MAGIC)
        if stroke and (self.tool == Tool.RECTANGLE or (self.tool == Tool.SELECT and not self._moving)):
            outline(ui, _bounding_rect(stroke), color)
        if self.tool == Tool.PAINT:
            for cell in stroke:
                outline(ui, Rect(*cell, 1, 1), color, 0)
        if self.focus and self.tool in (Tool.PICK, Tool.LINK):
            outline(ui, Rect(*self.focus, 1, 1), colors.MAGIC)
        if self.focus and self.tool == Tool.LINK:
            ui.line(colors.MAGIC, [self._viewport.view().pixel(each.centre) for each in (self.focus, cursor)])
        if self.setting_link:
            document = self._session.document
            for glyph in document.linked_by(*self.setting_link):
                for cell in document.cells_of(glyph):
                    outline(ui, Rect(*cell, 1, 1), colors.MAGIC)
        if self.tool == Tool.PICK and (ring := self._ring()):
            ui.dot(colors.MAGIC, ring.centre, ring.radius, 2)
            ui.dot(colors.MAGIC, (ring.centre[0] + ring.radius, ring.centre[1]), _RING_GRIP)
        outline(ui, Rect(*cursor, 1, 1), colors.PAPER, 1)

    def _paint(self, stroke: list[Cell]) -> None:
        if self.tool == Tool.FILL:
            cells = self._session.flood_fill(stroke[-1])
        elif self.tool == Tool.RECTANGLE:
            cells = cells_in(_bounding_rect(stroke))
        else:
            cells = stroke
        if self._erasing:
            self._session.erase(cells)
        else:
            self._session.paint(cells)
            self.focus = cells[-1]

    def _select(self, stroke: list[Cell]) -> None:
        if self._moving and self.selection:
            self._session.move(self.selection, stroke[-1].column - stroke[0].column, stroke[-1].row - stroke[0].row)
            self.selection = _dragged(self.selection, stroke)
        else:
            self.selection = _bounding_rect(stroke)

    def _pick(self, cell: Cell) -> None:
        self._session.pick(cell)
        self.focus = cell

    def _can_link_from(self, cell: Cell) -> bool:
        return bool(link_fields(self._session.document.kind_at(cell)))

    def _starts_new_link(self, source: Cell, cell: Cell) -> bool:
        """Return whether a click makes a cell the new source: it has links, and the old source cannot name it."""
        document = self._session.document
        links = link_fields(document.kind_at(source)).values()
        is_target = any(document.kind_at(cell) in types_named_by(link.target) for link in links)
        return not links or (self._can_link_from(cell) and not is_target)

    def _ring(self) -> Ring | None:
        """Return the ring round the thing in focus, if that has a radius."""
        document = self.preview or self._session.document
        if self.focus is None or RADIUS_FIELD not in ENTITY_TYPES[document.kind_at(self.focus)].fields:
            return None
        view = self._viewport.view()
        radius = document.sections.legend[document.glyph_at(self.focus)].values[RADIUS_FIELD]
        return Ring(view.pixel(self.focus.centre), radius * view.scale)


def _bounding_rect(stroke: list[Cell]) -> Rect:
    """Return the rectangle of cells that has a stroke's two ends as opposite corners."""
    (left, right), (top, bottom) = (sorted(ends) for ends in zip(stroke[0], stroke[-1], strict=True))
    return Rect(left, top, right - left + 1, bottom - top + 1)


def _dragged(area: Rect, stroke: list[Cell]) -> Rect:
    """Return an area shifted by the distance between a stroke's two ends."""
    return area._replace(x=area.x + stroke[-1].column - stroke[0].column, y=area.y + stroke[-1].row - stroke[0].row)


def _line(start: Cell, end: Cell) -> list[Cell]:
    """Return the cells after `start` on a straight line to `end`, by a digital differential analyser (DDA)."""
    right, down = end.column - start.column, end.row - start.row
    steps = max(abs(right), abs(down))
    return [
        Cell(round(start.column + right * step / steps), round(start.row + down * step / steps))
        for step in range(1, steps + 1)
    ]
