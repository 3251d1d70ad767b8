"""The tools turn presses, drags and releases on the map into edits. A drag is one edit, made when it ends."""

import math
from collections.abc import Callable
from enum import StrEnum
from functools import partial

from bamf.editor.editing.areas import cells_in
from bamf.editor.editing.edit_session import EditSession
from bamf.editor.editing.entity_traits import SettingLink, clicked_links, needs_own_glyph
from bamf.editor.editing.links import nameable_at, source_at
from bamf.editor.gui.ink import Ink
from bamf.editor.handles import Handles
from bamf.editor.view.extents import dressing_over
from bamf.editor.view.marks import draw_stroke
from bamf.editor.view.viewport import Viewport
from bamf.geometry import TILE, Cell, Rect
from bamf.level import Level
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.view import Pixel

_DRAG_THRESHOLD = 4  # A press on a handle that moves fewer pixels than this is a click on the cell under it.


class Tool(StrEnum):
    """A tool's value is its name in the toolbar."""

    PAINT = "Paint"
    LINE = "Line"
    RECTANGLE = "Rectangle"
    FILL = "Fill"
    PICK = "Pick"
    SELECT = "Select"
    LINK = "Link"


PAINTING_TOOLS = Tool.PAINT, Tool.LINE, Tool.RECTANGLE, Tool.FILL
HINTS = {
    Tool.PAINT: "Drag to paint. The right button erases, the middle one pans, and the wheel zooms.",
    Tool.LINE: "Drag out a straight line. The right button erases one.",
    Tool.RECTANGLE: "Drag out a rectangle. The right button erases one.",
    Tool.FILL: "Click to fill an area. The right button erases it.",
    Tool.PICK: "Click a thing to edit it and paint with it, and again for what is under it. Drag its knobs to aim it.",
    Tool.SELECT: "Drag to select, then drag that to move it. Ctrl+C, X and V copy, cut and paste; Delete erases.",
    Tool.LINK: "Click a guard, lift, door, prize or switch of any kind, then its stops, targets or keys. Esc ends.",
}


class Tools:
    """Tools holds the tool in use, the selection and the drag that is under way."""

    def __init__(self, session: EditSession, viewport: Viewport, level: Callable[[], Level]) -> None:
        self._session = session
        self._level = level
        self._viewport = viewport
        self.tool = Tool.PAINT
        self.selection: Rect | None = None
        self.focus: Cell | None = None  # the thing last picked, placed or linked from
        self.setting_link: SettingLink | None = None  # what Link wires to, in place of the focus
        self.link_field: str | None = None  # the only field of the focus that Link sets
        self._stroke: list[Cell] = []  # the drag's cells: all of them for Paint, and otherwise its two ends
        self._held_field: str | None = None  # the field whose handle is being dragged
        self._pressed_at: Pixel = 0, 0
        self._last_cell = Cell(0, 0)  # under the pointer, even behind a panel
        self._erasing = False
        self._moving = False  # The drag began inside the selection.
        self._is_over_map = False

    @property
    def hint(self) -> str:
        """Return the line that explains the tool in the status bar."""
        if self.setting_link:
            return f'Click things to wire them to "{self.setting_link.field}", and again to unwire them. Esc ends.'
        if self.link_field:
            return f'Click the map to add to "{self.link_field}", and click a thing again to take it out. Esc ends.'
        return HINTS[self.tool]

    def use(self, tool: Tool) -> None:
        self.abandon_drag()
        self.tool = tool
        self.selection = self.setting_link = self.link_field = None
        document = self._session.document
        if tool == Tool.LINK and self.focus and (source_at(document, self.focus) or "") != self._session.glyph:
            self.focus = None  # Otherwise the links begin at the thing that was just placed or picked.

    def link_from(self, source: Cell, field: str | None = None) -> None:
        """Make each click on the map link to the thing in a cell, by one of its fields or by whichever suits."""
        self.use(Tool.LINK)
        self.focus, self.link_field = source, field

    def toggle_wiring(self, setting_link: SettingLink) -> None:
        """Make each click on the map wire a thing to a setting's link, or stop if clicks already do."""
        was_wiring = self.setting_link == setting_link
        self.use(Tool.LINK)
        self.focus, self.setting_link = None, None if was_wiring else setting_link

    def resize_map(self, left: int, top: int, right: int, bottom: int) -> None:
        """Add cells on each side of the map, or take them away, and keep what is on screen where it is."""
        self._session.resize(left, top, right, bottom)
        self._viewport.pan(left * self._viewport.scale, top * self._viewport.scale)
        self.cancel()

    def cancel(self) -> None:
        """Drop the drag, the selection, the focus and any wiring."""
        self.abandon_drag()
        self.selection = self.focus = self.setting_link = self.link_field = None

    def abandon_drag(self) -> None:
        """Forget the drag, as when its release will go to a playtest or a dialog."""
        self._stroke, self._held_field = [], None
        self._session.end_preview(keep=False)

    def press(self, pixel: Pixel, erasing: bool) -> None:
        self.abandon_drag()
        cell = self._viewport.cell_under(pixel)
        self._stroke, self._last_cell, self._pressed_at = [cell], cell, pixel
        self._erasing = erasing
        self._moving = self.selection is not None and cell in cells_in(self.selection)
        self._held_field = None if erasing else self._field_under(pixel)

    def drag(self, pixel: Pixel) -> None:
        """Carry a drag on to a pixel. It reaches only the cells that no panel covers."""
        viewport, area = self._viewport, self._viewport.area
        self._is_over_map = area.collidepoint(pixel)
        if self._held_field and (handles := self.handles()):
            if self._session.has_preview or math.dist(pixel, self._pressed_at) >= _DRAG_THRESHOLD:
                value = next(each for each in handles.all if each.field == self._held_field).value_at(pixel)
                self._session.preview(partial(self._session.set_field, self._held_field, f"{value:g}"))
        elif self._stroke and self.tool != Tool.PAINT:
            x = max(area.left, min(pixel[0], area.right - 1))
            y = max(area.top, min(pixel[1], area.bottom - 1))
            self._stroke[1:] = [viewport.cell_under((x, y))]
        elif self._stroke:
            cell = viewport.cell_under(pixel)
            self._stroke += filter(viewport.shows, _line(self._last_cell, cell)[1:])  # A quick mouse skips cells.
            self._last_cell = cell

    def release(self) -> None:
        """End the drag and make its edit. Raise ValueError, worded for the status bar, if that cannot be done."""
        stroke = [] if self._session.has_preview else self._stroke
        self._session.end_preview(keep=True)
        self.abandon_drag()
        if not stroke or (self.tool in (Tool.FILL, Tool.PICK, Tool.LINK) and not self._is_over_map):
            return  # These tools act on the cell where the button comes up.
        if self.tool in PAINTING_TOOLS:
            self._paint(stroke)
        elif self._erasing:
            self.cancel()
        elif self.tool == Tool.SELECT:
            self._select(stroke)
        elif self.tool == Tool.PICK:
            self._pick(stroke[-1])
        else:
            self._link(stroke[-1])

    def handles(self) -> Handles | None:
        """Return the handles of the thing in focus, while it is the brush and the tool is one that shows them."""
        session, focus = self._session, self.focus
        if not (focus and session.glyph in session.document.glyphs_at(focus) and self.tool in (Tool.PAINT, Tool.PICK)):
            return None
        entry = session.document.sections.legend.get(session.glyph or "")
        if not entry:
            return None
        cells = session.flood_fill(focus, session.glyph) if entry.type.joins else [focus]
        x, y = ((min(each) + max(each) + 1) * TILE // 2 for each in zip(*cells, strict=True))
        return Handles(entry, self._viewport.view().pixel((x, y)), self._viewport.scale)

    def draw(self, ui: UiCanvas, pointer: Pixel | None) -> None:
        """Draw the selection, the drag, the focus and, if the pointer is over the map, the cell under it."""
        viewport, stroke = self._viewport, [] if self._held_field else self._stroke
        if self.selection:
            area = _dragged(self.selection, stroke) if self._moving and stroke else self.selection
            ui.layer.rectangle(colors.MAGIC, viewport.box_of(area), 0.14)
            ui.outline(colors.MAGIC, viewport.box_of(area), 2)
        if stroke:
            self._draw_drag(ui, stroke)
        marked = [self.focus] if self.focus and self.tool in (Tool.PICK, Tool.LINK) else []
        if self.setting_link:
            document = self._session.document
            marked = [cell for glyph in document.linked_by(*self.setting_link) for cell in document.cells_of(glyph)]
        for cell in marked:
            ui.outline(colors.MAGIC, viewport.box_of(Rect(*cell, 1, 1)).inflate(2, 2), 2)
        active = self._held_field or (self._field_under(pointer) if pointer else None)
        if handles := self.handles():
            handles.draw(ui, active)
        if pointer and not active:
            cursor = viewport.cell_under(pointer)
            if self.focus and self.tool == Tool.LINK:
                ui.line(colors.MAGIC, [viewport.view().pixel(each.centre) for each in (self.focus, cursor)])
            if self.tool in PAINTING_TOOLS and not stroke and self._session.document.contains(cursor):
                draw_stroke(Ink(ui.layer), viewport, [cursor], self._session.kind)
            ui.outline(colors.PAPER, viewport.box_of(Rect(*cursor, 1, 1)), 1)

    def _draw_drag(self, ui: UiCanvas, stroke: list[Cell]) -> None:
        if self.tool in (Tool.PAINT, Tool.LINE):
            cells, kind = self._cells_of(stroke), None if self._erasing else self._session.kind
            draw_stroke(
                Ink(ui.layer), self._viewport, cells[-1:] if kind and needs_own_glyph(kind) else set(cells), kind
            )
        elif self.tool == Tool.RECTANGLE or (self.tool == Tool.SELECT and not self._moving):
            area, color = _bounding_rect(stroke), colors.DANGER if self._erasing else colors.GOLD
            box = self._viewport.box_of(area)
            ui.layer.rectangle(color, box, 0.2)
            ui.outline(color, box, 2)
            ui.label(f"{area.w} \u00d7 {area.h}", (box.centerx, box.top - 4), anchor="midbottom", size=11)

    def _field_under(self, pixel: Pixel) -> str | None:
        handles = self.handles()
        handle = handles and handles.under(pixel, anywhere_on_ring=self.tool == Tool.PICK)
        return handle.field if handle else None

    def _cells_of(self, stroke: list[Cell]) -> list[Cell]:
        """Return the cells that the tool paints for a stroke."""
        if self.tool == Tool.FILL:
            return self._session.flood_fill(stroke[-1])
        if self.tool == Tool.RECTANGLE:
            return cells_in(_bounding_rect(stroke))
        return _line(stroke[0], stroke[-1]) if self.tool == Tool.LINE else stroke

    def _paint(self, stroke: list[Cell]) -> None:
        cells = list(filter(self._session.document.contains, self._cells_of(stroke)))
        if not cells:
            raise ValueError("that is off the map; to make the map larger, add cells to that side in Level")
        if not self._erasing:
            self._session.paint(cells)
            self.focus = cells[-1]
        elif self.tool == Tool.PAINT:
            self._session.erase_topmost(cells)
        else:
            self._session.erase(cells)

    def _select(self, stroke: list[Cell]) -> None:
        if self._moving and self.selection:
            self._session.move(self.selection, stroke[-1].column - stroke[0].column, stroke[-1].row - stroke[0].row)
            self.selection = _dragged(self.selection, stroke)
        else:
            self.selection = _bounding_rect(stroke)

    def _pick(self, cell: Cell) -> None:
        """Pick the topmost thing in a cell or, if that cell is picked already, the next thing down.

        An empty cell gives the picture, the sign or the prop that is drawn over it.
        """
        session = self._session
        cell = self._feet_at(cell)
        glyphs = session.document.glyphs_at(cell)
        if not glyphs and (dressing := dressing_over(session.document, self._level(), cell)):
            cell = dressing.cell
            session.pick_glyph(dressing.glyph)
        elif cell == self.focus and session.glyph in glyphs:
            session.pick_glyph(glyphs[(glyphs.index(session.glyph) + 1) % len(glyphs)])
        else:
            session.pick(cell)
        self.focus = cell

    def _link(self, cell: Cell) -> None:
        """Link a cell to the source. It becomes the source instead if it has links and the source cannot name it."""
        session, document = self._session, self._session.document
        source = source_at(document, self.focus, self.link_field) if self.focus else None
        links = clicked_links(document.sections.legend[source].kind, self.link_field).values() if source else ()
        feet = self._feet_at(cell)
        is_target = feet != self.focus and any(nameable_at(document, link, feet) for link in links)
        if self.setting_link:
            session.link_setting(self.setting_link, feet)
        elif not is_target and (glyph := source_at(document, feet)):
            session.pick_glyph(glyph)
            self.link_from(feet)
        elif self.focus and source:
            session.link(self.focus, feet if is_target else cell, self.link_field)
        else:
            raise ValueError("first click a guard, lift, door, prize or switch of any kind")

    def _feet_at(self, cell: Cell) -> Cell:
        """Return the cell that a figure stands in if this one holds only his head, and otherwise this one."""
        document, below = self._session.document, Cell(cell.column, cell.row + 1)
        entries = (document.entry(glyph) for glyph in document.glyphs_at(below))
        is_head = not document.glyphs_at(cell) and any(entry and entry.type.needs_headroom for entry in entries)
        return below if is_head else cell


def _bounding_rect(stroke: list[Cell]) -> Rect:
    """Return the rectangle of cells that has a stroke's two ends as opposite corners."""
    (left, right), (top, bottom) = (sorted(ends) for ends in zip(stroke[0], stroke[-1], strict=True))
    return Rect(left, top, right - left + 1, bottom - top + 1)


def _dragged(area: Rect, stroke: list[Cell]) -> Rect:
    """Return an area shifted by the distance between a stroke's two ends."""
    return area._replace(x=area.x + stroke[-1].column - stroke[0].column, y=area.y + stroke[-1].row - stroke[0].row)


def _line(start: Cell, end: Cell) -> list[Cell]:
    """Return the cells on a straight line from `start` to `end`, by a digital differential analyser (DDA)."""
    right, down = end.column - start.column, end.row - start.row
    steps = max(abs(right), abs(down))
    shares = (step / max(steps, 1) for step in range(steps + 1))
    return [
        Cell(*(math.floor(at + by * share + 0.5) for at, by in zip(start, (right, down), strict=True)))
        for share in shares
    ]
