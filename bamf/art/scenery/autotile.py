"""Autotiling decides from each cell's neighbours which drawings cover it.

The drawings are wallpaper and mouldings, masonry and its facings, and glass and its frame.
"""

import numpy as np

from bamf.art.layout.building import BAY, BuildingLayout
from bamf.art.scenery.room_styles import decors_of
from bamf.art.scenery.themes import Decor, Theme
from bamf.geometry.masks import Mask, Numbers, beside, run_lengths, runs_between, runs_holding, shifted, touching

_SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}
# These lengths are in tiles.
_LONGEST_BARE_LEDGE = 4
_NARROWEST_COLONNADE = 6
_WIDEST_CHIMNEY = 3
_EAVE_STEPS = 2

_GRAND_DECORS = 3

# A level's decors begin in this order.
_STREET, _LOFT, _CELLAR, _FIRST_ROOM = range(4)


def choose_decor(layout: BuildingLayout, theme: Theme) -> tuple[tuple[Decor, ...], Numbers]:
    """Return the level's decors, of which the street's is first, and each cell's index among them."""
    decors = (theme.street, theme.loft, theme.cellar, *theme.rooms)
    # A room goes by its own first cell, so that its decor tells nothing of the others. Halls get the grandest.
    starts = np.flatnonzero(layout.indoors & ~(layout.solid | layout.doorways | layout.hatches))
    firsts = np.full(layout.rooms.max() + 1, layout.rooms.size)
    np.minimum.at(firsts, layout.rooms.ravel()[starts], starts)
    rows, columns = np.divmod(firsts, layout.rooms.shape[1])
    rows, columns = rows - layout.origin.row, columns - layout.origin.column
    turns = rows * 3 + columns + columns // len(theme.rooms)
    is_hall = np.bincount(layout.rooms[layout.halls], minlength=len(firsts)) > 0
    room_decors = _FIRST_ROOM + turns % np.where(is_hall, _GRAND_DECORS, len(theme.rooms))
    decor_indices = np.select(
        [~layout.indoors, layout.cellars, layout.lofts], [_STREET, _CELLAR, _LOFT], room_decors[layout.rooms]
    )
    if not layout.marks:
        return decors, decor_indices.astype(np.int32)
    styled = _decors_by_glyph(layout, theme)
    decors = tuple(dict.fromkeys((*decors, *styled.values())))
    marked = np.zeros(len(turns), np.int32)
    marked[list(layout.marks)] = [decors.index(styled[mark.glyph]) for mark in layout.marks.values()]
    return decors, np.where(marked[layout.rooms], marked[layout.rooms], decor_indices).astype(np.int32)


def _decors_by_glyph(layout: BuildingLayout, theme: Theme) -> dict[str, Decor]:
    """Give each room mark's glyph one of its style's decors. It goes by the glyph alone, to tell of no other room."""
    variants = {mark.glyph: decors_of(mark.style, theme) for mark in layout.marks.values()}
    return {glyph: decors[sum(map(ord, glyph)) % len(decors)] for glyph, decors in variants.items()}


def choose_tiles(layout: BuildingLayout, panelled: Mask) -> dict[str, Mask]:
    """Return the cells that each drawing in a theme's `tiles` folder covers, in order from back to front.

    A name that is followed by a side, such as "stone left", is drawn only as a trim on that side of the cell.
    """
    return _mouldings(layout, panelled) | _door_frames(layout) | _masonry(layout) | _glazing(layout)


def _mouldings(layout: BuildingLayout, panelled: Mask) -> dict[str, Mask]:
    """Place the trim of back walls: strips along floors and ceilings, and the pillars between a hall's bays."""
    solid = layout.solid
    slabs = solid | layout.hatches
    back_wall = panelled & ~layout.doorways

    def lining(down: int) -> Mask:
        # A moulding carries on past a hatch, but must not hang across a shaft like a floor.
        strip = runs_holding(layout.indoors & ~slabs & shifted(slabs, 0, down), shifted(layout.walls, 0, down))
        return back_wall & (runs_between(strip, solid) | (run_lengths(strip) > _LONGEST_BARE_LEDGE))

    columns = layout.halls & ~layout.doorways & (layout.bays % BAY == BAY // 2)
    columns &= runs_holding(columns.T, (run_lengths(layout.halls) >= _NARROWEST_COLONNADE).T).T
    pilasters = columns & panelled
    return {
        "wainscot": lining(down=1),
        "cornice": lining(down=-1),
        "pier": columns & ~panelled,
        "pilaster": pilasters,
        "pedestal": pilasters & ~shifted(pilasters, 0, 1),
        "capital": pilasters & ~shifted(pilasters, 0, -1),
    }


def _door_frames(layout: BuildingLayout) -> dict[str, Mask]:
    doorways = layout.doorways
    left, right, top = (doorways & ~shifted(doorways, *_SIDES[side]) for side in ("left", "right", "top"))
    return {"jamb-left": left, "jamb-right": right, "transom": top, "arch-left": top & left, "arch-right": top & right}


def _masonry(layout: BuildingLayout) -> dict[str, Mask]:
    """Place the material of each wall cell, and the facings of its exposed sides.

    No side may tell what is on another. So a material is the same from every room, and the rest is only trim.
    """
    walls, earth, blocks, outline = layout.walls, layout.earth, layout.blocks, layout.exterior.outline
    paved = earth | blocks["stone"]
    built = walls & ~(paved | blocks["timber"] | blocks["iron"])
    # A door or a screen has the decor of the room on one side of it, so the walls round it go by the exterior alone.
    barriers = (layout.solid | layout.doors) & ~walls
    room_air = np.where(barriers, outline, layout.indoors) & ~layout.glass
    cellars, caves = np.where(barriers, layout.exterior.earth, layout.cellars), layout.caves & ~barriers
    open_air = np.where(barriers, ~outline, layout.outdoors) & ~layout.glass
    under_sky = walls & shifted(open_air, 0, -1, outside=True)
    under_room, over_room = (walls & shifted(room_air, 0, down) for down in (-1, 1))
    roof = _roofs(built, walls & shifted(~outline, 0, -1, outside=True), outline)
    slabs = built & (under_room | over_room) & ~touching(~outline)
    # A slab with air at its side is seen from there, so its beam stops short of all that shows from that side.
    left, right = (slabs & ~shifted(~walls & ~barriers, side, 0) for side in (-1, 1))
    return {
        "brick": built,
        "earth": earth,
        "stone": blocks["stone"],
        **{f"stone {side}": earth & shifted(room_air & ~caves, *step) for side, step in _SIDES.items()},
        "timber": blocks["timber"],
        "iron": blocks["iron"],
        "beam": left & right,
        "beam left": left & ~right,
        "beam right": right & ~left,
        "roof": roof | built & shifted(roof, 0, -1) & beside(roof),
        "ceiling": over_room & built & ~roof,
        "floorboards": under_room & (built | paved) & shifted(~(cellars | caves), 0, -1),
        "paving": under_sky & paved & touching(~outline),
        "paving top": (under_sky & paved) | (under_room & (built | paved) & shifted(cellars & ~caves, 0, -1)),
        "coping top": under_sky & built & ~roof,
        "ridge": roof,
        **{f"edge-{side}": walls & ~shifted(walls, *step, outside=side == "bottom") for side, step in _SIDES.items()},
    }


def _roofs(built: Mask, under_sky: Mask, outline: Mask) -> Mask:
    """Return the runs under the sky that have a building beneath them, and the eaves that step down from those."""
    tops = built & under_sky & (run_lengths(outline) > _WIDEST_CHIMNEY)
    roofs = runs_holding(tops, shifted(outline, 0, 1) & shifted(outline, 0, 2))
    for _ in range(_EAVE_STEPS):
        roofs |= runs_holding(tops, beside(shifted(roofs, 0, -1)))
    return roofs


def _glazing(layout: BuildingLayout) -> dict[str, Mask]:
    glass = layout.glass
    return {"glass": glass, **{f"frame-{side}": glass & ~shifted(glass, *step) for side, step in _SIDES.items()}}
