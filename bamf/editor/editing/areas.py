"""These edits work on a rectangle of the map: pasting, moving and flipping."""

import math
from typing import NamedTuple

from bamf.editor.editing.document import Document, Thing
from bamf.editor.editing.entity_traits import (
    AIR,
    PICTURE,
    fields_of,
    has_side,
    is_direction,
    link_fields,
    needs_own_glyph,
    role_of,
)
from bamf.editor.editing.links import has_room_for_marker, links_in, with_cleanup, with_marker, with_twin_wired
from bamf.geometry import Box, Cell, Rect
from bamf.level.entity_types import Role
from bamf.level.field_types import Target

_OPPOSITES_ACROSS = {"left": "right", "right": "left"}


class Clipboard(NamedTuple):
    """An area of a document as it was when it was copied."""

    document: Document
    area: Rect


def cells_in(area: Rect) -> list[Cell]:
    return list(Box.from_rect(area).cells())


def moved(document: Document, area: Rect, right: int, down: int) -> Document:
    things = document.things_in(cells_in(area))
    target = area._replace(x=area.x + right, y=area.y + down)
    return _with_area(document, target, [Thing(_shifted(cell, right, down), glyph) for cell, glyph in things], things)


def pasted(document: Document, clipboard: Clipboard, corner: Cell) -> Document:
    """Paste with the top left at `corner`.

    Things that were linked to each other are linked to each other's copies, and a route is copied with its owner.
    """
    source, area = clipboard
    right, down = corner.column - int(area.x), corner.row - int(area.y)
    things = _copyable(document, source, source.things_in(cells_in(area)))
    glyphs = list(dict.fromkeys(glyph for _, glyph in things))
    document, copies = _with_copies(document, source, glyphs)
    things = [Thing(_shifted(cell, right, down), copies.get(glyph, glyph)) for cell, glyph in things]
    for glyph, copy in copies.items():
        document = with_twin_wired(document, glyph, copy, except_from=[*glyphs, *copies.values()])
    stops: dict[tuple[str, str], list[Cell]] = {}
    for glyph, copy in copies.items():
        for name, link in link_fields(source.sections.legend[glyph].kind).items():
            targets = source.linked_by(glyph, name)
            if link.target is Target.PLACE and not set(targets) <= set(glyphs):
                cells = [cell for target in targets for cell in source.cells_of(target)[:1]]
                stops[copy, name], targets = [_shifted(cell, right, down) for cell in cells], ()
            elif link.only_one:  # Two guards cannot carry one key.
                targets = tuple(target for target in targets if target in glyphs)
            kept = [copies.get(target, target) for target in targets if target in glyphs or document.is_used(target)]
            document = document.with_field(copy, name, ",".join(kept))
    document = _with_area(document, Rect(*corner, area.w, area.h), things)
    for (copy, name), cells in stops.items():
        document = _with_route(document, copy, name, cells)
    return document


def flipped(document: Document, area: Rect, is_vertical: bool) -> Document:
    """Mirror an area, and turn the facings and angles in it. Flipping the whole map across turns the sun too."""
    things = document.things_in(cells_in(area))
    inside, twins = set(things), {}
    for glyph in dict.fromkeys(glyph for _, glyph in things):
        turned = _turned_fields(document, glyph, is_vertical)
        if turned and any(Thing(cell, glyph) not in inside for cell in document.cells_of(glyph)):
            twins[glyph] = document.unused_glyph(document.sections.legend[glyph].kind)
            document = document.with_entry(twins[glyph], document.definition(glyph))
            document = with_twin_wired(document, glyph, twins[glyph])
        for name, value in turned.items():
            document = document.with_field(twins.get(glyph, glyph), name, value)
    if area == Rect(0, 0, *document.size) and not is_vertical:
        for setting in document.sections.settings:
            for name, value in _turned_fields(document, setting, is_vertical).items():
                document = document.with_field(setting, name, value)

    def mirror(cell: Cell, glyph: str) -> Cell:
        if is_vertical:
            return cell._replace(row=int(2 * area.y + area.h - 1) - cell.row)
        # A picture hangs from its left edge, which becomes its right.
        width = round(document.sections.legend[glyph].values["width"]) if document.kind_of(glyph) == PICTURE else 1
        column = int(2 * area.x + area.w - 1) - cell.column
        return cell._replace(column=max(column - width + 1, int(area.x)) if width > 1 else column)

    return _with_area(document, area, [Thing(mirror(cell, glyph), twins.get(glyph, glyph)) for cell, glyph in things])


def _with_area(document: Document, area: Rect, things: list[Thing], removed: list[Thing] | None = None) -> Document:
    """Replace all that is in an area. Raise ValueError if anything would fall off the map."""
    if not all(document.contains(cell) for cell, _ in things):
        raise ValueError("that would put things off the map; make the map larger first")
    return with_cleanup(document, things, dict.fromkeys([*(removed or ()), *document.things_in(cells_in(area))]))


def _copyable(document: Document, source: Document, things: list[Thing]) -> list[Thing]:
    """Leave out a start that is still on the map, and any such marker whose route is not being copied."""
    glyphs = {glyph for _, glyph in things}
    named = {target for link in links_in(source) if link.subject in glyphs for target in link.targets}
    unique = {glyph for glyph in glyphs if role_of(source.kind_of(glyph)) in (Role.START, Role.MARKER)}
    skipped = {glyph for glyph in unique - named if document.is_used(glyph)}
    if glyphs and glyphs == skipped:
        raise ValueError("there is nothing to paste; a start or a marker can be moved, but not copied")
    return [thing for thing in things if thing.glyph not in skipped]


def _with_copies(document: Document, source: Document, glyphs: list[str]) -> tuple[Document, dict[str, str]]:
    """Add a legend line for each pasted glyph that cannot be used again as it is, and return its new glyph."""
    linked = {
        glyph
        for link in links_in(source)
        for target in link.targets
        if link.subject in glyphs and (target in glyphs or link.type.target is Target.PLACE)
        for glyph in (link.subject, target)
    }
    copies = {}
    for glyph in (each for each in glyphs if source.kind_of(each)):
        kind = source.kind_of(glyph) or AIR
        is_alone = needs_own_glyph(kind) or glyph in linked
        if document.kind_of(glyph) != kind or (is_alone and document.is_used(glyph)):
            copies[glyph] = document.unused_glyph(kind)
            document = document.with_entry(copies[glyph], source.definition(glyph))
    return document, copies


def _with_route(document: Document, glyph: str, name: str, cells: list[Cell]) -> Document:
    """Give a thing a route through some cells. Raise ValueError if one of them has no room for a marker."""
    stops = []
    for cell in cells:
        if not has_room_for_marker(document, cell):
            where = "in a wall" if document.contains(cell) else "off the map"
            kind = document.kind_of(glyph)
            raise ValueError(f"a stop of the {kind}'s route would be {where}, at {cell.column}, {cell.row}")
        document, stop = with_marker(document, cell)
        stops.append(stop)
    return document.with_field(glyph, name, ",".join(stops))


def _turned_fields(document: Document, subject: str, is_vertical: bool) -> dict[str, str]:
    """Return the new text of each field that a flip changes."""
    if not (entry := document.entry(subject)):
        return {}
    turned = {}
    for name, field in fields_of(entry.kind).items():
        value = entry.values[name]
        if is_direction(field) and entry.values.get("cone") == 360:
            continue
        if is_vertical and is_direction(field):
            turned[name] = f"{math.copysign(180, value) - value:g}"
        elif not is_vertical and has_side(field) and value:
            turned[name] = f"{-value:g}"
        elif not is_vertical and name == "facing" and value in _OPPOSITES_ACROSS:
            turned[name] = _OPPOSITES_ACROSS[value]
        elif not is_vertical and name == "flip":
            turned[name] = "no" if value else "yes"
    fields = fields_of(entry.kind)
    return {name: "" if text == fields[name].default else text for name, text in turned.items()}


def _shifted(cell: Cell, right: int, down: int) -> Cell:
    return Cell(cell.column + right, cell.row + down)
