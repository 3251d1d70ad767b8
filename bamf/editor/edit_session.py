"""The level being edited, its history, and what the tools do to it. It knows nothing of windows."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping

from bamf.editor.document import Document
from bamf.geometry import Box, Cell, Rect
from bamf.level.entity_types import ENTITY_TYPES, types_named_by
from bamf.level.field_types import Glyphs
from bamf.level.parser.parse import draft_level
from bamf.textfile import Errors

# Each one placed is its own, since a patrol or a lift must be able to name it or be its alone.
_ONE_AT_A_TIME = ("start", "guard", "marker", "hint")
# Their built-in glyphs would tie every lamp, guard or door in the level to the same fields.
_NEVER_BUILT_IN = ("lamp", "guard", "door")


class EditSession:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._undone: list[Document] = []
        self._done: list[Document] = []
        self._clipboard: dict[Cell, str] = {}
        self.kind = "wall"
        self._glyph: str | None = None
        self.choose("wall")

    @property
    def glyph(self) -> str | None:
        """The brush's, unless it has none yet or an undo has taken it away."""
        return self._glyph if self.document.kind_of(self._glyph) == self.kind else None

    def commit(self, document: Document) -> None:
        if document != self.document:
            draft_level(document.text, Errors("That edit"), None)  # One past a limit is refused here.
            self._done.append(self.document)
            self._undone.clear()
            self.document = document

    def undo(self) -> None:
        self._step(self._done, self._undone)

    def redo(self) -> None:
        self._step(self._undone, self._done)

    def choose(self, kind: str) -> None:
        """Paint with a new thing of that kind."""
        built_in = () if kind in _NEVER_BUILT_IN else ENTITY_TYPES[kind].glyphs
        self.kind, self._glyph = kind, next((glyph for glyph in built_in if self.document.kind_of(glyph) == kind), None)

    def pick(self, cell: Cell) -> None:
        """Paint with, and show the fields of, what is in a cell."""
        glyph = self.document.glyph_at(cell)
        self.kind, self._glyph = self.document.kind_of(glyph) or "air", glyph

    def paint(self, cells: Collection[Cell]) -> None:
        cells = [cell for cell in cells if self.document.holds(cell)]
        if not cells:
            return
        document, glyph = self._with_brush(own=self.kind in ("guard", "marker", "hint"))
        changes = dict.fromkeys(cells[-1:] if self.kind in _ONE_AT_A_TIME else cells, glyph)
        if self.kind == "start":
            changes = dict.fromkeys(document.cells_of(glyph), document.air) | changes
        self.commit(_tidied(document, changes))

    def erase(self, cells: Iterable[Cell]) -> None:
        self.commit(_tidied(self.document, dict.fromkeys(cells, self.document.air)))

    def flood(self, start: Cell) -> list[Cell]:
        """The cells joined to one that hold the same glyph."""
        document, glyph = self.document, self.document.glyph_at(start)
        found, waiting = {start: None}, deque([start] if document.holds(start) else [])
        while waiting:
            column, row = waiting.popleft()
            for near in (Cell(column - 1, row), Cell(column + 1, row), Cell(column, row - 1), Cell(column, row + 1)):
                if near not in found and document.holds(near) and document.glyph_at(near) == glyph:
                    found[near] = None
                    waiting.append(near)
        return list(reversed(found))

    def copy(self, area: Rect) -> None:
        self._clipboard = self._contents(area, int(-area.x), int(-area.y))

    def cut(self, area: Rect) -> None:
        """Unlike erasing, this keeps the legend and its links, since the things are about to come back."""
        self.copy(area)
        self.commit(self.document.with_cells(dict.fromkeys(cells_in(area), self.document.air)))

    def paste(self, corner: Cell) -> None:
        document, glyphs = self.document, set(self._clipboard.values())
        # A second start or marker would only be an error.
        single = {g for g in glyphs if document.kind_of(g) in ("start", "marker") and document.cells_of(g)}
        if not glyphs or (single and glyphs <= {*single, document.air}):
            raise ValueError("there is nothing to paste; a start or a marker can be moved, but not copied")
        cells = {Cell(corner.column + column, corner.row + row): g for (column, row), g in self._clipboard.items()}
        self._put_down({cell: document.air if glyph in single else glyph for cell, glyph in cells.items()})

    def move(self, area: Rect, right: int, down: int) -> None:
        self._put_down(dict.fromkeys(cells_in(area), self.document.air) | self._contents(area, right, down))

    def switch_on(self, setting: str) -> None:
        """Bring back the sun, say, as it was when it was last on."""
        last = next((each for each in reversed(self._done) if setting in each.sections.settings), None)
        self.commit(self.document.with_setting(setting, last.definition(setting).partition(" ")[2] if last else ""))

    def set_field(self, name: str, value: str) -> None:
        """Of the brush, and so of everything with its glyph."""
        document, glyph = self._with_brush(own=False)
        self.commit(document.with_field(glyph, name, value))

    def split_off(self, cell: Cell) -> None:
        """Give one thing a glyph of its own, so that its fields can differ from its fellows'."""
        document, old = self.document, self.document.glyph_at(cell)
        self._glyph = document.fresh_glyph(self.kind)
        self.commit(
            document.with_entry(self._glyph, document.definition(old)).with_cells(
                dict.fromkeys(self.flood(cell), self._glyph)
            )
        )

    def link(self, source: Cell, target: Cell) -> None:
        """Add the target to the source's patrol, wires, keys or track; or take it off if it is there."""
        document = self.document
        glyph, other = document.glyph_at(source), document.glyph_at(target)
        name, wanted = links_of(document.kind_of(glyph))[0]
        kinds = types_named_by(wanted.target)
        if not kinds and document.kind_of(other) == "air" and document.holds(target):
            other = document.fresh_glyph("marker")
            document = document.with_entry(other, "marker").with_cells({target: other})
        elif document.kind_of(other) not in (kinds or ("marker",)):
            raise ValueError(f"click {'a ' + ' or '.join(kinds) if kinds else 'an empty cell or a marker'}")
        old = document.sections.legend[glyph].values[name]
        new = [each for each in old if each != other] if other in old else [*([] if wanted.only_one else old), other]
        document = document.with_field(glyph, name, ",".join(new))
        unwanted = [g for g in old if document.kind_of(g) == "marker" and g not in _named_in(document)]
        self.commit(_tidied(document, {cell: document.air for g in unwanted for cell in document.cells_of(g)}))

    def _put_down(self, glyphs: Mapping[Cell, str]) -> None:
        if not all(self.document.holds(cell) or glyph == self.document.air for cell, glyph in glyphs.items()):
            raise ValueError("that would put things off the map; make the map larger first")
        self.commit(_tidied(self.document, glyphs))

    def _with_brush(self, own: bool) -> tuple[Document, str]:
        """The document with an entry for the brush. With `own`, it is one that nothing on the map has yet."""
        document, glyph = self.document, self.glyph
        if glyph and not (own and document.cells_of(glyph)):
            return document, glyph
        self._glyph = document.fresh_glyph(self.kind)
        document = document.with_entry(self._glyph, document.definition(glyph) if glyph else self.kind)
        return document.with_field(self._glyph, "patrol", "") if self.kind == "guard" else document, self._glyph

    def _contents(self, area: Rect, right: int, down: int) -> dict[Cell, str]:
        return {Cell(cell.column + right, cell.row + down): self.document.glyph_at(cell) for cell in cells_in(area)}

    def _step(self, source: list[Document], other: list[Document]) -> None:
        if source:
            other.append(self.document)
            self.document = source.pop()


def cells_in(area: Rect) -> list[Cell]:
    return list(Box.from_rect(area).cells())


def links_of(kind: str | None) -> list[tuple[str, Glyphs]]:
    """A kind's fields that name other things."""
    return [
        (name, field.type)
        for name, field in ENTITY_TYPES[kind or "air"].fields.items()
        if isinstance(field.type, Glyphs)
    ]


def _named_in(document: Document) -> set[str]:
    entries = document.sections.legend.values()
    return {glyph for entry in entries for name, _ in links_of(entry.kind) for glyph in entry.values[name]}


def _tidied(document: Document, changes: Mapping[Cell, str]) -> Document:
    """Change cells. A thing whose last cell goes takes its legend line, and every link to it, with it."""
    covered = {document.glyph_at(cell) for cell in changes}
    document = document.with_cells(changes)
    gone = {glyph for glyph in covered if not any(glyph in row.text for row in document.sections.rows)}
    for glyph, entry in document.sections.legend.items():
        for name, _ in links_of(entry.kind):
            if gone & set(entry.values[name]):
                document = document.with_field(glyph, name, ",".join(g for g in entry.values[name] if g not in gone))
    return document.without(gone)
