"""A picture, a sign or a prop is in one cell, but is drawn over many."""

from bamf.art.scenery.decals import picture_decal, prop_decal
from bamf.editor.editing.document import Document, Thing
from bamf.editor.editing.entity_traits import PICTURE
from bamf.geometry import Cell
from bamf.level import Level
from bamf.render.draw import colors
from bamf.render.world.signs import sign_decal


def dressing_over(document: Document, level: Level, cell: Cell) -> Thing | None:
    """Return the smallest picture, sign or prop whose drawing covers the middle of a cell."""
    dressing, x, y = level.dressing, cell.column + 0.5, cell.row + 0.5
    decals = [(PICTURE, each.cell, picture_decal(each)) for each in dressing.pictures]
    decals += [("sign", each.cell, sign_decal(each)) for each in dressing.signs]
    decals += [("prop", each.cell, prop_decal(each, colors.NIGHT)) for each in dressing.props]
    covering = [
        ((right - left) * (bottom - top), Thing(home, glyph))
        for kind, home, ((left, top, right, bottom), *_) in decals
        if left <= x <= right and top <= y <= bottom
        for glyph in document.glyphs_at(home)
        if document.kind_of(glyph) == kind
    ]
    return min(covering)[1] if covering else None
