"""An edit session holds the level being edited, and makes the tools' edits to it. It needs no window."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping

from bamf.editor.document import Document
from bamf.editor.entity_traits import (
    AIR,
    MARKER,
    WALL,
    SettingLink,
    brush_glyphs,
    either_of,
    link_fields,
    needs_own_glyph,
    per_stop_fields,
    role_of,
    route_fields,
)
from bamf.geometry import Box, Cell, Rect
from bamf.level.entity_types import Role, types_named_by
from bamf.level.field_types import Glyphs
from bamf.level.parser.parse import draft_level
from bamf.textfile import Errors


class EditSession:
    """An edit session has the current document, the undo and redo stacks, the clipboard and the brush.

    The brush is the entity type, and the glyph, that painting puts down. An edit that cannot be made raises ValueError
    or BadFileError, worded for the status bar.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self._redo_stack: list[Document] = []
        self._undo_stack: list[Document] = []
        self._clipboard: dict[Cell, str] = {}
        self.kind = WALL  # the brush's entity type
        self._glyph: str | None = None
        self.choose(WALL)

    @property
    def glyph(self) -> str | None:
        """Return the brush's glyph, or None if it has none yet or an undo has taken it out of the legend."""
        return self._glyph if self.document.kind_of(self._glyph) == self.kind else None

    def commit(self, document: Document) -> None:
        """Make a document the current one, as one step that can be undone."""
        if document != self.document:
            draft_level(document.text, Errors("That edit"), None)  # This raises if the edit passes a limit.
            self._undo_stack.append(self.document)
            self._redo_stack.clear()
            self.document = document

    def undo(self) -> None:
        self._move_in_history(self._undo_stack, self._redo_stack)

    def redo(self) -> None:
        self._move_in_history(self._redo_stack, self._undo_stack)

    def choose(self, kind: str) -> None:
        """Set the brush to a new thing of an entity type."""
        self.kind = kind
        document = self.document
        built_in = (glyph for glyph in brush_glyphs(kind) if document.kind_of(glyph) == kind)
        unlinked = (
            glyph for glyph in built_in if not any(document.linked_by(glyph, name) for name in link_fields(kind))
        )
        self._glyph = next(unlinked, None)

    def pick(self, cell: Cell) -> None:
        """Set the brush to what is in a cell, as an eyedropper does."""
        self.kind = self.document.kind_at(cell)
        self._glyph = self.document.glyph_at(cell)

    def paint(self, cells: Collection[Cell]) -> None:
        """Paint cells with the brush. A type that is placed one at a time goes only in the last of them."""
        cells = [cell for cell in cells if self.document.contains(cell)]
        if not cells:
            return
        own_glyph = needs_own_glyph(self.kind)
        is_start = role_of(self.kind) is Role.START
        document, glyph = self._with_brush(own_glyph)
        changes = dict.fromkeys(cells[-1:] if own_glyph or is_start else cells, glyph)
        if is_start:  # A level has one start, so painting another moves it.
            changes = dict.fromkeys(document.cells_of(glyph), document.air) | changes
        self.commit(_with_cells_and_cleanup(document, changes))

    def erase(self, cells: Iterable[Cell]) -> None:
        self.commit(_with_cells_and_cleanup(self.document, dict.fromkeys(cells, self.document.air)))

    def flood_fill(self, start: Cell) -> list[Cell]:
        """Return the connected cells that hold the same glyph as `start`, which comes last."""
        document = self.document
        glyph = document.glyph_at(start)
        found = {start: None}  # an ordered set
        queue = deque([start] if document.contains(start) else [])
        while queue:
            column, row = queue.popleft()
            for near in (Cell(column - 1, row), Cell(column + 1, row), Cell(column, row - 1), Cell(column, row + 1)):
                if near not in found and document.contains(near) and document.glyph_at(near) == glyph:
                    found[near] = None
                    queue.append(near)
        return list(reversed(found))

    def copy(self, area: Rect) -> None:
        self._clipboard = self._contents(area, int(-area.x), int(-area.y))

    def cut(self, area: Rect) -> None:
        """Copy and clear an area. The legend and its links stay, since the things are about to be pasted."""
        self.copy(area)
        self.commit(self.document.with_cells(dict.fromkeys(cells_in(area), self.document.air)))

    def paste(self, corner: Cell) -> None:
        """Paste with the top left at `corner`. A start or marker that is still on the map is left out."""
        document = self.document
        glyphs = set(self._clipboard.values())
        unique = (glyph for glyph in glyphs if role_of(document.kind_of(glyph)) in (Role.START, Role.MARKER))
        skipped = {glyph for glyph in unique if document.cells_of(glyph)}
        if not glyphs or (skipped and glyphs <= {*skipped, document.air}):
            raise ValueError("there is nothing to paste; a start or a marker can be moved, but not copied")
        self._place(
            {
                Cell(corner.column + column, corner.row + row): document.air if glyph in skipped else glyph
                for (column, row), glyph in self._clipboard.items()
            }
        )

    def move(self, area: Rect, right: int, down: int) -> None:
        self._place(dict.fromkeys(cells_in(area), self.document.air) | self._contents(area, right, down))

    def enable_setting(self, setting: str) -> None:
        """Add a setting such as the sun, with the fields that it had when it was last on."""
        last = next((each for each in reversed(self._undo_stack) if setting in each.sections.settings), None)
        fields = last.definition(setting).partition(" ")[2] if last else ""
        self.commit(self.document.with_setting(setting, fields))

    def set_field(self, name: str, value: str) -> None:
        """Set a field of the brush, and so of everything that has the brush's glyph."""
        document, glyph = self._with_brush(own_glyph=False)
        self.commit(document.with_field(glyph, name, value))

    def split_off(self, cell: Cell) -> None:
        """Give the thing in a cell a glyph of its own, so that its fields can differ from the others'."""
        definition = self.document.definition(self.document.glyph_at(cell))
        self._glyph = self.document.unused_glyph(self.kind)
        document = self.document.with_entry(self._glyph, definition)
        self.commit(document.with_cells(dict.fromkeys(self.flood_fill(cell), self._glyph)))

    def link(self, source: Cell, target: Cell) -> None:
        """Add the target to the source's link that can name it, or remove the target if it is already there.

        An empty target cell gets a new marker, and a marker that no link names any more is erased.
        """
        document = self.document
        source_glyph, target_glyph = document.glyph_at(source), document.glyph_at(target)
        kind = document.kind_at(source)
        if route_fields(kind) and document.kind_of(target_glyph) == AIR and document.contains(target):
            target_glyph = document.unused_glyph(MARKER)
            document = document.with_entry(target_glyph, MARKER).with_cells({target: target_glyph})
        name, link = _link_for(kind, document.kind_of(target_glyph))
        old = document.sections.legend[source_glyph].values[name]
        if target_glyph in old:
            new = [glyph for glyph in old if glyph != target_glyph]
        else:
            new = [target_glyph] if link.only_one else [*old, target_glyph]
        document = _with_link(document, source_glyph, name, new)
        linked = _linked_glyphs(document)
        unused = [glyph for glyph in old if document.kind_of(glyph) == MARKER and glyph not in linked]
        erased = {cell: document.air for glyph in unused for cell in document.cells_of(glyph)}
        self.commit(_with_cells_and_cleanup(document, erased))

    def link_setting(self, source: SettingLink, target: Cell) -> None:
        """Add the target to a setting's link, or remove the target if it is already there."""
        document = self.document
        kinds = types_named_by(link_fields(source.setting)[source.field].target)
        if document.kind_at(target) not in kinds:
            raise ValueError(f"click a {either_of(kinds)}")
        glyph, old = document.glyph_at(target), document.linked_by(*source)
        new = [each for each in old if each != glyph] if glyph in old else [*old, glyph]
        self.commit(document.with_field(*source, ",".join(new)))

    def _place(self, glyphs: Mapping[Cell, str]) -> None:
        """Put glyphs in cells. Raise ValueError if anything but air would fall off the map."""
        if not all(self.document.contains(cell) or glyph == self.document.air for cell, glyph in glyphs.items()):
            raise ValueError("that would put things off the map; make the map larger first")
        self.commit(_with_cells_and_cleanup(self.document, glyphs))

    def _with_brush(self, own_glyph: bool) -> tuple[Document, str]:
        """Return the document with a legend entry for the brush, and the brush's glyph.

        With `own_glyph`, the glyph is one that nothing on the map has yet.
        """
        document, glyph = self.document, self.glyph
        if glyph and not (own_glyph and document.cells_of(glyph)):
            return document, glyph
        self._glyph = document.unused_glyph(self.kind)
        document = document.with_entry(self._glyph, document.definition(glyph) if glyph else self.kind)
        if own_glyph:  # A copy of a guard does not take over the original's patrol or key.
            for name in link_fields(self.kind):
                document = _with_link(document, self._glyph, name, [])
        return document, self._glyph

    def _contents(self, area: Rect, right: int, down: int) -> dict[Cell, str]:
        """Return an area's glyphs, by their cells after a shift to the right and down."""
        return {Cell(cell.column + right, cell.row + down): self.document.glyph_at(cell) for cell in cells_in(area)}

    def _move_in_history(self, pop_from: list[Document], push_to: list[Document]) -> None:
        if pop_from:
            push_to.append(self.document)
            self.document = pop_from.pop()


def cells_in(area: Rect) -> list[Cell]:
    return list(Box.from_rect(area).cells())


def _link_for(source_kind: str, target_kind: str | None) -> tuple[str, Glyphs]:
    """Return the name and type of the source's first link that can name the target. Raise ValueError if none can."""
    wanted = []
    for name, link in link_fields(source_kind).items():
        kinds = types_named_by(link.target)
        if target_kind in (kinds or [MARKER]):
            return name, link
        wanted.append(f"a {either_of(kinds)}" if kinds else "an empty cell or a marker")
    raise ValueError(f"click {', or '.join(wanted)}")


def _with_link(document: Document, subject: str, name: str, glyphs: list[str]) -> Document:
    """Set a link. Each stop of a route keeps its own numbers, such as its wait.

    A new stop takes the next number that was typed ahead of the stops, or else copies the last.
    """
    entry = document.entries()[subject]
    for field in per_stop_fields(entry.kind) if name in route_fields(entry.kind) else ():
        numbers = [each.strip() for each in document.field_text(subject, field).split(",")]
        if len(numbers) > 1 or not glyphs:
            stops = entry.values[name]
            kept = [number for stop, number in zip(stops, numbers, strict=False) if stop in glyphs]
            kept += numbers[len(stops) :]
            document = document.with_field(subject, field, ",".join(kept + numbers[-1:] * (len(glyphs) - len(kept))))
    return document.with_field(subject, name, ",".join(glyphs))


def _linked_glyphs(document: Document) -> set[str]:
    """Return every glyph that some link names."""
    entries = document.entries().values()
    return {glyph for entry in entries for name in link_fields(entry.kind) for glyph in entry.values[name]}


def _with_cells_and_cleanup(document: Document, changes: Mapping[Cell, str]) -> Document:
    """Change cells. If a glyph's last cell goes, delete its legend line and every link to it."""
    covered = {document.glyph_at(cell) for cell in changes}
    document = document.with_cells(changes)
    gone = {glyph for glyph in covered if not any(glyph in row.text for row in document.sections.rows)}
    for subject, entry in document.entries().items():
        for name in link_fields(entry.kind):
            if gone & set(entry.values[name]):
                kept = [target for target in entry.values[name] if target not in gone]
                document = _with_link(document, subject, name, kept)
    return document.without(gone)
