"""These edits work on a rectangle of the map: pasting, moving, flipping and growing."""

from contextlib import suppress
from decimal import Decimal
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from bamf.art.scenery.own_pictures import load_picture
from bamf.editor.editing.document import Document, Thing
from bamf.editor.editing.entity_traits import (
    AIR,
    PICTURE,
    PICTURE_FIELD,
    brush_glyphs,
    fields_of,
    has_side,
    is_direction,
    link_fields,
    needs_own_glyph,
    role_of,
)
from bamf.editor.editing.links import has_room_for_marker, links_in, with_cleanup, with_marker, with_twin_wired
from bamf.geometry import Box, Cell, Rect
from bamf.level.entity_types import ENTITY_TYPES, Role
from bamf.level.field_types import Offset, Target
from bamf.level.pictures import locate_picture

_ORIGIN = "origin"
_OPPOSITES_ACROSS = {"left": "right", "right": "left"}


class Clipboard(NamedTuple):
    """An area of a document as it was when it was copied."""

    document: Document
    area: Rect
    is_foreign: bool = False  # It is from another level, whose glyphs mean nothing in this one.


def cells_in(area: Rect) -> list[Cell]:
    return list(Box.from_rect(area).cells())


def chief_thing(document: Document, area: Rect) -> Thing | None:
    """Return the thing in an area that has the most fields, such as a guard rather than his floor or his stops."""
    things = document.things_in(cells_in(area))
    return max(things, key=lambda thing: len(fields_of(document.kind_of(thing.glyph) or AIR)), default=None)


def grown(document: Document, left: int, top: int, right: int, bottom: int) -> Document:
    """Resize the map. The ground, which is the masonry that stands on its bottom edge, goes on into the new cells."""
    resized, (width, height) = document.resized(left, top, right, bottom), document.size

    def is_masonry(cell: Cell) -> bool:
        row = ENTITY_TYPES[document.kind_of(document.drawn_at(cell)) or AIR]
        return row.role is Role.TERRAIN and row.material == "wall"

    ground: dict[Cell, str] = {}
    for column in range(resized.size[0]):
        nearest = max(0, min(column - left, width - 1))
        upwards = (Cell(nearest, row) for row in reversed(range(height)))
        stack = {cell.row + top: document.drawn_at(cell) for cell in takewhile(is_masonry, upwards)}
        if stack:
            stack |= dict.fromkeys(range(height + top, resized.size[1]), stack[height + top - 1])
            ground |= {Cell(column, row): glyph for row, glyph in stack.items()}
    return _with_origin_moved(resized.with_cells(ground), left, top)


def _with_origin_moved(document: Document, right: int, down: int) -> Document:
    """Move the origin along with the rooms, so that they keep their wallpaper and furniture. A bad one is left."""
    written = document.sections.plain.get(_ORIGIN)
    with suppress(ValueError):
        origin = _shifted(Cell(*Offset().parse(written.text)) if written else Cell(0, 0), right, down)
        if right or down:
            return (
                document.with_setting(_ORIGIN, "{}:{}".format(*origin)) if any(origin) else document.without([_ORIGIN])
            )
    return document


def moved(document: Document, area: Rect, right: int, down: int) -> Document:
    things = document.things_in(cells_in(area))
    target = area._replace(x=area.x + right, y=area.y + down)
    return _with_area(document, target, [Thing(_shifted(cell, right, down), glyph) for cell, glyph in things], things)


def pasted(document: Document, clipboard: Clipboard, corner: Cell) -> Document:
    """Paste with the top left at `corner`.

    Things that were linked to each other are linked to each other's copies, and a route is copied with its owner.
    """
    source, area, is_foreign = clipboard
    right, down = corner.column - int(area.x), corner.row - int(area.y)
    things = _copyable(document, source, source.things_in(cells_in(area)))
    glyphs = list(dict.fromkeys(glyph for _, glyph in things))
    document, copies = _with_copies(document, source, glyphs, is_foreign)
    things = [Thing(_shifted(cell, right, down), copies.get(glyph, glyph)) for cell, glyph in things]
    for glyph, copy in () if is_foreign else copies.items():
        document = with_twin_wired(document, glyph, copy, except_from=[*glyphs, *copies.values()])
    stops: dict[tuple[str, str], list[Cell]] = {}
    for glyph, copy in copies.items():
        for name, link in link_fields(source.sections.legend[glyph].kind).items():
            targets = source.linked_by(glyph, name)
            if link.target is Target.PLACE and not set(targets) <= set(glyphs):
                cells = [cell for target in targets for cell in source.cells_of(target)[:1]]
                stops[copy, name], targets = [_shifted(cell, right, down) for cell in cells], ()
            elif link.only_one or is_foreign:  # Two guards cannot carry one key, nor a wire lead to another level.
                targets = tuple(target for target in targets if target in glyphs)
            kept = [copies.get(target, target) for target in targets if target in glyphs or document.is_used(target)]
            document = document.with_field(copy, name, ",".join(kept))
    document = _with_area(document, Rect(*corner, area.w, area.h), things)
    for (copy, name), cells in stops.items():
        document = _with_route(document, copy, name, cells)
    return document


def flipped(document: Document, area: Rect, is_vertical: bool, folder: Path | None = None) -> Document:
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
        # A picture hangs from its top left corner, so its far edge takes the place of its near one.
        width, height = _picture_size(document, glyph, folder) if document.kind_of(glyph) == PICTURE else (1, 1)
        if is_vertical:
            return cell._replace(row=int(max(2 * area.y + area.h - height - cell.row, area.y)))
        return cell._replace(column=int(max(2 * area.x + area.w - width - cell.column, area.x)))

    return _with_area(document, area, [Thing(mirror(cell, glyph), twins.get(glyph, glyph)) for cell, glyph in things])


def _picture_size(document: Document, glyph: str, folder: Path | None) -> tuple[int, int]:
    """Return how many cells a picture covers across and down. One whose file cannot be read is one cell tall."""
    values = document.sections.legend[glyph].values
    width, height = values["width"], values["height"]
    if folder and not height:
        with suppress(ValueError):
            height = width / load_picture(locate_picture(values[PICTURE_FIELD], folder)).aspect
    return max(round(width), 1), max(round(height), 1)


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


def _with_copies(
    document: Document, source: Document, glyphs: list[str], is_foreign: bool
) -> tuple[Document, dict[str, str]]:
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
        is_other = document.kind_of(glyph) != kind or (is_foreign and not _is_same_stock(document, source, glyph))
        if is_other or (is_alone and document.is_used(glyph)):
            copies[glyph] = document.unused_glyph(kind)
            document = document.with_entry(copies[glyph], source.definition(glyph))
    return document, copies


def _is_same_stock(document: Document, source: Document, glyph: str) -> bool:
    """Return whether a glyph stands for the same thing in two levels, and for one that no link tells apart."""
    entry = source.sections.legend[glyph]
    is_plain = entry.type.role is Role.TERRAIN or glyph in set(brush_glyphs(entry.kind))
    has_links = any(source.linked_by(glyph, name) for name in link_fields(entry.kind))
    return is_plain and not has_links and document.sections.legend[glyph].values == entry.values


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
            turned[name] = _angle_text(_turned_over(Decimal(str(value))))
        elif not is_vertical and has_side(field) and value:
            turned[name] = _angle_text(-Decimal(str(value)))
        elif not is_vertical and name == "facing" and value in _OPPOSITES_ACROSS:
            turned[name] = _OPPOSITES_ACROSS[value]
        elif not is_vertical and name == "flip":
            turned[name] = "no" if value else "yes"
    fields = fields_of(entry.kind)
    return {name: "" if text == fields[name].default else text for name, text in turned.items()}


def _turned_over(angle: Decimal) -> Decimal:
    """Mirror an angle from top to bottom, keeping to its half turn so that a second flip spells it as it was."""
    if angle in (360, -180):  # 180 and 0 are each other's.
        return 180 - angle
    return Decimal(540 if abs(angle) > 180 else 180).copy_sign(angle) - angle


def _angle_text(angle: Decimal) -> str:
    return f"{angle.normalize():f}"


def _shifted(cell: Cell, right: int, down: int) -> Cell:
    return Cell(cell.column + right, cell.row + down)
