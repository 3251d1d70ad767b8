"""An edit session holds the level being edited and its history, and makes the tools' edits to it."""

from collections.abc import Callable, Collection, Iterable
from pathlib import Path

import numpy as np

from bamf.editor.editing import areas
from bamf.editor.editing.document import Document, Thing
from bamf.editor.editing.entity_traits import (
    AIR,
    WALL,
    SettingLink,
    brush_glyphs,
    link_fields,
    needs_own_glyph,
    role_of,
)
from bamf.editor.editing.links import source_at, toggle_link, toggle_setting_link, with_cleanup, with_link, without_lost
from bamf.geometry import Cell, Rect
from bamf.level.entity_types import Role


class EditSession:
    """An edit session has the current document, the undo and redo stacks, the clipboard and the brush.

    The brush is the entity type, and the glyph, that painting puts down. An edit that cannot be made raises ValueError
    or BadFileError, worded for the status bar.
    """

    def __init__(
        self, document: Document, parse: Callable[[Document], object] = Document.draft_level, folder: Path | None = None
    ) -> None:
        """`parse` is given each edit's result, and refuses it by raising an error. `folder` holds the pictures."""
        self._folder = folder
        self.document = document
        self._parse = parse
        # The history holds bare texts, since a document keeps all that has been parsed from it.
        self._redo_stack: list[str] = []
        self._undo_stack: list[str] = []
        self._before_preview: Document | None = None
        self._is_previewing = False
        self.clipboard: areas.Clipboard | None = None
        self.kind = WALL  # the brush's entity type
        self._glyph: str | None = None
        self.is_brush_new = True  # It has come from the palette, and has not painted anything yet.
        self.choose(WALL)

    @property
    def glyph(self) -> str | None:
        """Return the brush's glyph, or None if it has none yet or an undo has taken it out of the legend."""
        return self._glyph if self.document.kind_of(self._glyph) == self.kind else None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo_stack)

    @property
    def has_preview(self) -> bool:
        return self._before_preview is not None

    def commit(self, document: Document) -> None:
        """Make a document the current one, as one step that can be undone."""
        if not self._is_previewing:
            self.end_preview(keep=True)
        if document != self.document:
            self._parse(document)
            if not self._is_previewing:
                self._record(self.document)
            self.document = document

    def preview(self, edit: Callable[[], None]) -> None:
        """Make an edit that stays out of the history until `end_preview`, as each step of a drag does."""
        self._before_preview = self._before_preview or self.document
        self._is_previewing = True
        try:
            edit()
        finally:
            self._is_previewing = False

    def end_preview(self, keep: bool) -> bool:
        """Make all that was previewed one step of the history, or take it back. Return whether it changed anything."""
        before, self._before_preview = self._before_preview, None
        if before is None or before == self.document:
            return False
        if keep:
            self._record(before)
        else:
            self.document = before
        return True

    def undo(self) -> None:
        self._move_in_history(self._undo_stack, self._redo_stack)

    def redo(self) -> None:
        self._move_in_history(self._redo_stack, self._undo_stack)

    def choose(self, kind: str) -> None:
        """Set the brush to a new thing of an entity type."""
        self.kind, self.is_brush_new = kind, True
        document = self.document
        built_in = (glyph for glyph in brush_glyphs(kind) if document.kind_of(glyph) == kind)
        unlinked = (
            glyph for glyph in built_in if not any(document.linked_by(glyph, name) for name in link_fields(kind))
        )
        self._glyph = next(unlinked, None)

    def pick(self, cell: Cell) -> None:
        """Set the brush to the topmost thing in a cell, as an eyedropper does."""
        self.pick_glyph(self.document.glyph_at(cell))

    def pick_glyph(self, glyph: str) -> None:
        self.kind, self._glyph, self.is_brush_new = self.document.kind_of(glyph) or AIR, glyph, False

    def paint(self, cells: Collection[Cell]) -> None:
        """Paint cells with the brush. A type that is placed one at a time goes only in the last of them."""
        cells = [cell for cell in cells if self.document.contains(cell)]
        if self.kind == AIR or not cells:
            self.erase(cells)
            return
        own_glyph = needs_own_glyph(self.kind)
        is_start = role_of(self.kind) is Role.START
        document, glyph = self._with_brush(own_glyph)
        added = [Thing(cell, glyph) for cell in (cells[-1:] if own_glyph or is_start else cells)]
        # A level has one start, so painting another moves it.
        removed = [Thing(cell, glyph) for cell in document.cells_of(glyph)] if is_start else []
        self.commit(with_cleanup(document, added, removed))
        self.is_brush_new = False

    def erase(self, cells: Iterable[Cell]) -> None:
        self.commit(with_cleanup(self.document, (), self.document.things_in(cells)))

    def erase_topmost(self, cells: Iterable[Cell]) -> None:
        """Erase one thing from each cell, so that a sign can be taken off a wall."""
        self.commit(with_cleanup(self.document, (), [Thing(cell, self.document.glyph_at(cell)) for cell in cells]))

    def flood_fill(self, start: Cell, glyph: str | None = None) -> list[Cell]:
        """Return the connected cells that hold a glyph, or else what is drawn in `start`, which comes last."""
        found = np.argwhere(self.document.region(start, glyph)).tolist() if self.document.contains(start) else []
        return [*(Cell(column, row) for row, column in found if (column, row) != start), start]

    def copy(self, area: Rect) -> None:
        self.clipboard = areas.Clipboard(self.document, area)

    def cut(self, area: Rect) -> None:
        """Copy and clear an area. The legend and its links stay, since the things are about to be pasted."""
        self.copy(area)
        self.commit(self.document.with_things((), self.document.things_in(areas.cells_in(area))))

    def paste(self, corner: Cell) -> Rect:
        """Paste with the top left at `corner`, and return the area that was filled."""
        if not self.clipboard:
            raise ValueError("there is nothing to paste; select something with M, and copy it with Ctrl+C")
        self.commit(areas.pasted(self.document, self.clipboard, corner))
        return self.clipboard.area._replace(x=corner.column, y=corner.row)

    def move(self, area: Rect, right: int, down: int) -> None:
        self.commit(areas.moved(self.document, area, right, down))

    def flip(self, area: Rect, is_vertical: bool = False) -> None:
        self.commit(areas.flipped(self.document, area, is_vertical, self._folder))

    def resize(self, left: int, top: int, right: int, bottom: int) -> None:
        used = filter(self.document.is_used, self.document.sections.legend)
        self.commit(without_lost(areas.grown(self.document, left, top, right, bottom), used))

    def enable_setting(self, setting: str) -> None:
        """Add a setting such as the sun, with the fields that it had when it was last on."""
        earlier = (Document(text) for text in reversed(self._undo_stack) if f"{setting}:" in text)
        last = next((each for each in earlier if setting in each.sections.settings), None)
        fields = last.definition(setting).partition(" ")[2] if last else ""
        self.commit(self.document.with_setting(setting, fields))

    def set_field(self, name: str, value: str) -> None:
        """Set a field of the brush and, unless the brush is new, of everything that has its glyph."""
        before = self._glyph
        document, glyph = self._with_brush(own_glyph=self.is_brush_new)
        try:
            self.commit(document.with_field(glyph, name, value))
        except ValueError:
            self._glyph = before
            raise

    def split_off(self, cell: Cell) -> None:
        """Give the picked thing in a cell a glyph of its own, so that its fields can differ from the others'."""
        old, new = self.glyph or self.document.glyph_at(cell), self.document.unused_glyph(self.kind)
        cells = self.flood_fill(cell, old)
        document = self.document.with_entry(new, self.document.definition(old))
        self._glyph = new
        self.commit(document.with_things([Thing(each, new) for each in cells], [Thing(each, old) for each in cells]))

    def link(self, source: Cell, target: Cell, only: str | None = None) -> None:
        """Add the target to the source's link that can name it, or remove it. With `only`, no other link will do."""
        if glyph := source_at(self.document, source, only):
            self.commit(toggle_link(self.document, glyph, target, only))

    def link_setting(self, source: SettingLink, target: Cell) -> None:
        self.commit(toggle_setting_link(self.document, source, target))

    def _with_brush(self, own_glyph: bool) -> tuple[Document, str]:
        """Return the document with a legend entry for the brush, and the brush's glyph.

        With `own_glyph`, the glyph is one that nothing on the map has yet.
        """
        document, glyph = self.document, self.glyph
        if glyph and not (own_glyph and document.is_used(glyph)):
            return document, glyph
        self._glyph = document.unused_glyph(self.kind)
        document = document.with_entry(self._glyph, document.definition(glyph) if glyph else self.kind)
        if own_glyph:  # The next guard that is painted does not take over the last one's patrol or key.
            for name in link_fields(self.kind):
                document = with_link(document, self._glyph, name, [])
        return document, self._glyph

    def _record(self, before: Document) -> None:
        self._undo_stack.append(before.text)
        self._redo_stack.clear()

    def _move_in_history(self, pop_from: list[str], push_to: list[str]) -> None:
        self.end_preview(keep=True)
        if pop_from:
            push_to.append(self.document.text)
            self.document = Document(pop_from.pop())
