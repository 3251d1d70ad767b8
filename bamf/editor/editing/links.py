"""These edits make and break links, and keep them whole as the things that they name come and go."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bamf.editor.editing.document import Document, Thing
from bamf.editor.editing.entity_traits import (
    MARKER,
    SettingLink,
    can_share,
    clicked_links,
    either_of,
    link_fields,
    per_stop_fields,
    route_fields,
)
from bamf.geometry import Cell
from bamf.level.entity_types import types_named_by
from bamf.level.field_types import Glyphs, Target


class Link(NamedTuple):
    """A field of a glyph or a setting, and the glyphs that it names."""

    subject: str
    name: str
    type: Glyphs
    targets: tuple[str, ...]


def links_in(document: Document) -> Iterator[Link]:
    """Yield every link that names something."""
    for subject, entry in document.entries().items():
        for name, link in link_fields(entry.kind).items():
            if entry.values[name]:
                yield Link(subject, name, link, entry.values[name])


def nameable_at(document: Document, link: Glyphs, cell: Cell) -> str | None:
    """Return the topmost glyph in a cell that a link can name."""
    kinds = types_named_by(link.target) or [MARKER]
    return next((glyph for glyph in document.glyphs_at(cell) if document.kind_of(glyph) in kinds), None)


def source_at(document: Document, cell: Cell, only: str | None = None) -> str | None:
    """Return the topmost glyph in a cell that has a link to be set by clicking."""
    glyphs = document.glyphs_at(cell)
    return next((glyph for glyph in glyphs if clicked_links(document.kind_of(glyph) or MARKER, only)), None)


def toggle_link(document: Document, source: str, cell: Cell, only: str | None) -> Document:
    """Add what is in a cell to the source's link that can name it, or remove it if it is already there.

    A route gets a new marker in a cell with room for one, and a marker that no link names any more is erased.
    """
    kind = document.sections.legend[source].kind
    links = clicked_links(kind, only)
    has_target = any(nameable_at(document, link, cell) for link in links.values())
    if links.keys() & route_fields(kind) and not has_target and has_room_for_marker(document, cell):
        document, _ = with_marker(document, cell)
    for name, link in links.items():
        if target := nameable_at(document, link, cell):
            old = document.linked_by(source, name)
            document = with_link(document, source, name, _toggled(old, target, link))
            named = {glyph for each in links_in(document) for glyph in each.targets}
            unused = [glyph for glyph in old if document.kind_of(glyph) == MARKER and glyph not in named]
            return with_cleanup(document, (), [Thing(at, glyph) for glyph in unused for at in document.cells_of(glyph)])
    wanted = (types_named_by(link.target) for link in links.values())
    choices = (f"a {either_of(kinds)}" if kinds else "an empty cell or a marker" for kinds in wanted)
    raise ValueError(f"click {', or '.join(choices)}")


def toggle_setting_link(document: Document, source: SettingLink, cell: Cell) -> Document:
    """Add what is in a cell to a setting's link, or remove it if it is already there."""
    link = link_fields(source.setting)[source.field]
    if not (target := nameable_at(document, link, cell)):
        raise ValueError(f"click a {either_of(types_named_by(link.target))}")
    return document.with_field(*source, ",".join(_toggled(document.linked_by(*source), target, link)))


def has_room_for_marker(document: Document, cell: Cell) -> bool:
    kinds = map(document.kind_of, document.glyphs_at(cell))
    return document.contains(cell) and all(kind == MARKER or can_share(MARKER, kind) for kind in kinds)


def with_marker(document: Document, cell: Cell) -> tuple[Document, str]:
    """Return the document with a marker in a cell, and the marker's glyph. One that is there already will do."""
    if glyph := nameable_at(document, Glyphs(), cell):
        return document, glyph
    glyph = document.unused_glyph(MARKER)
    return document.with_entry(glyph, MARKER).with_things([Thing(cell, glyph)]), glyph


def with_link(document: Document, subject: str, name: str, glyphs: list[str]) -> Document:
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


def with_twin_wired(document: Document, glyph: str, twin: str, except_from: Iterable[str] = ()) -> Document:
    """Add a new glyph to each list of wires, keys or stages that names the glyph that it was copied from."""
    skipped = set(except_from)
    for subject, name, link, targets in list(links_in(document)):
        if glyph in targets and subject not in skipped and link.target is not Target.PLACE and not link.only_one:
            document = document.with_field(subject, name, ",".join([*targets, twin]))
    return document


def with_cleanup(document: Document, added: Iterable[Thing], removed: Iterable[Thing] = ()) -> Document:
    """Add and remove things. If a glyph's last cell goes, delete its legend line and every link to it."""
    added, removed = list(added), list(removed)
    covered = {glyph for cell, _ in (*added, *removed) for glyph in document.glyphs_at(cell)}
    return without_lost(document.with_things(added, removed), covered)


def without_lost(document: Document, glyphs: Iterable[str]) -> Document:
    """Delete the legend line of each of some glyphs that is no longer on the map, and every link to it."""
    gone = {glyph for glyph in glyphs if not document.is_used(glyph)}
    for subject, name, _, targets in list(links_in(document)) if gone else ():
        if not gone.isdisjoint(targets):
            document = with_link(document, subject, name, [target for target in targets if target not in gone])
    return document.without(gone)


def _toggled(glyphs: tuple[str, ...], glyph: str, link: Glyphs) -> list[str]:
    if glyph in glyphs:
        return [each for each in glyphs if each != glyph]
    return [glyph] if link.only_one else [*glyphs, glyph]
