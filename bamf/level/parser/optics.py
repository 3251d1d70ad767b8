"""Reads a level's stained glass, and holds it and the mirrors to their limits."""

from bamf.geometry import TILE, Cell, Rect
from bamf.geometry.regions import connected_regions, outline
from bamf.level.entity_types import MAX_MIRRORS, MAX_STAINED_CELLS
from bamf.level.model import Level, Pane
from bamf.level.parser.tilemap import TileMap
from bamf.lighting import Glass, Polygon
from bamf.textfile import Errors


def read_panes(tilemap: TileMap, errors: Errors) -> tuple[Pane, ...]:
    """Return the panes of stained glass, in order of place. Cells of one glyph that share an edge are one pane."""
    stained = tilemap.stained_glass()
    cells = [cell for glyph in stained for cell in tilemap.cells_of(glyph)]
    if len(cells) > MAX_STAINED_CELLS:
        message = f"the map is over the limit of {MAX_STAINED_CELLS:,} cells of stained glass; remove some"
        tilemap.report(cells[MAX_STAINED_CELLS], message)
        errors.raise_if_any()
    return tuple(
        sorted(
            Pane(tuple(sorted(region)), Glass(_shape_of(region), entry.values["color"]))
            for glyph, entry in stained.items()
            for region in connected_regions(tilemap.cells_of(glyph))
        )
    )


def check_mirror_count(level: Level, errors: Errors) -> None:
    """Report a level with too many mirrors, at the first one that is over the limit."""
    places = [(face.x1 // TILE, face.y1 // TILE) for face in level.mirror_faces]
    places += [(int(each.area.x), int(each.area.y)) for each in level.reflectors]
    if len(places) > MAX_MIRRORS:
        column, row = places[MAX_MIRRORS]
        counted = "counting each reflector and each straight face of a mirror wall"
        message = f"the map is over the limit of {MAX_MIRRORS} mirrors, {counted}; remove some"
        errors.add(level.map_line + min(row, level.height - 1), column, message)
        errors.raise_if_any()


def _shape_of(region: tuple[Cell, ...]) -> Rect | Polygon:
    corners = outline(region)
    if len(corners) > 4:
        return Polygon(corners)
    (left, top), (right, bottom) = min(corners), max(corners)
    return Rect(left, top, right - left, bottom - top)
