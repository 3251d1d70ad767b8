"""Decides which drawings cover each cell: wallpaper and mouldings, masonry and its facings, glass and its frame."""

from collections import Counter

import numpy as np

from bamf.art.scenery.building import BAY, Building
from bamf.art.scenery.room_styles import decors_of
from bamf.art.scenery.themes import Decor, Theme
from bamf.geometry.masks import Mask, Numbers, beside, run_lengths, runs_between, runs_holding, shifted, touching

_SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}
# In tiles.
_LONGEST_BARE_LEDGE = 4
_NARROWEST_COLONNADE = 6
_THICKEST_SLAB = 2
_WIDEST_CHIMNEY = 3
_EAVE_STEPS = 2


def choose_decor(plan: Building, theme: Theme) -> tuple[tuple[Decor, ...], Numbers]:
    """The level's decors, and each cell's index among them. The street comes first."""
    decors = (theme.street, theme.loft, theme.cellar, *theme.rooms)
    # Rooms are numbered in reading order, so taking the papers in turn makes neighbours differ.
    turns = np.arange(plan.rooms.max() + 1)
    # Halls go by size instead, so that the grandest get the theme's first decors.
    sizes = np.bincount(plan.rooms[plan.halls & plan.indoors & ~plan.cellars], minlength=1)
    halls = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    turns[halls] = np.arange(len(halls))
    choice = np.select([~plan.indoors, plan.cellars, plan.lofts], [0, 2, 1], (3 + turns % len(theme.rooms))[plan.rooms])
    if not plan.marks:
        return decors, choice.astype(np.int32)
    styled = _decors_by_glyph(plan, theme)
    decors = tuple(dict.fromkeys((*decors, *styled.values())))
    marked = np.zeros(len(turns), np.int32)
    marked[list(plan.marks)] = [decors.index(styled[mark.glyph]) for mark in plan.marks.values()]
    return decors, np.where(marked[plan.rooms], marked[plan.rooms], choice).astype(np.int32)


def _decors_by_glyph(plan: Building, theme: Theme) -> dict[str, Decor]:
    decors, turns = {}, Counter[str]()
    for glyph, style in sorted({(mark.glyph, mark.style) for mark in plan.marks.values()}):
        shades = decors_of(style, theme)
        decors[glyph] = shades[turns[style] % len(shades)]
        turns[style] += 1
    return decors


def choose_finishes(plan: Building, panelled: Mask) -> dict[str, Mask]:
    """Where each drawing in a theme's `tiles` folder goes, from back to front."""
    return _mouldings(plan, panelled) | _door_frames(plan) | _masonry(plan) | _glazing(plan)


def _mouldings(plan: Building, panelled: Mask) -> dict[str, Mask]:
    solid = plan.solid
    slabs = solid | plan.hatches
    back_wall = panelled & ~plan.doorways

    def lining(down: int) -> Mask:
        # It carries on past a hatch, but must not hang across a shaft like a floor.
        strip = runs_holding(plan.indoors & ~slabs & shifted(slabs, 0, down), shifted(plan.walls, 0, down))
        return back_wall & (runs_between(strip, solid) | (run_lengths(strip) > _LONGEST_BARE_LEDGE))

    columns = plan.halls & ~plan.doorways & (plan.bays % BAY == BAY // 2)
    columns &= runs_holding(columns.T, (run_lengths(plan.halls) >= _NARROWEST_COLONNADE).T).T
    pilasters = columns & panelled
    return {
        "wainscot": lining(down=1),
        "cornice": lining(down=-1),
        "pier": columns & ~panelled,
        "pilaster": pilasters,
        "pedestal": pilasters & ~shifted(pilasters, 0, 1),
        "capital": pilasters & ~shifted(pilasters, 0, -1),
    }


def _door_frames(plan: Building) -> dict[str, Mask]:
    doorways = plan.doorways
    left, right, top = (doorways & ~shifted(doorways, *_SIDES[side]) for side in ("left", "right", "top"))
    return {"jamb-left": left, "jamb-right": right, "transom": top, "arch-left": top & left, "arch-right": top & right}


def _masonry(plan: Building) -> dict[str, Mask]:
    walls, earth, blocks = plan.walls, plan.earth, plan.blocks
    paved = earth | blocks["stone"]
    built = walls & ~(paved | blocks["timber"] | blocks["iron"])
    room_air = plan.indoors & ~plan.glass
    under_sky = walls & shifted(plan.outdoors & ~plan.glass, 0, -1, outside=True)
    under_room = walls & shifted(room_air, 0, -1)
    under_cellar = under_room & shifted(plan.cellars & ~plan.caves, 0, -1)
    over_room = walls & shifted(room_air, 0, 1)
    slab = built & (run_lengths(walls.T).T <= _THICKEST_SLAB) & beside(walls)
    roof = _roofs(built, under_sky, over_room)
    lined = plan.indoors & ~plan.caves
    near_room = touching(lined) | beside(shifted(lined, 0, 1) | shifted(lined, 0, -1))
    return {
        "brick": built,
        "earth": earth,
        "stone": earth & near_room | under_sky & slab | blocks["stone"],
        "timber": blocks["timber"],
        "iron": blocks["iron"],
        "beam": slab & (under_room | over_room),
        "roof": roof | built & shifted(roof, 0, -1) & beside(roof),
        "ceiling": over_room & built & ~roof,
        "floorboards": under_room & (built | paved) & shifted(~(plan.cellars | plan.caves), 0, -1),
        "paving": under_sky & paved | under_cellar & (built | paved),
        "coping": under_sky & built & ~roof,
        "ridge": roof,
        **{f"edge-{side}": walls & ~shifted(walls, *step, outside=side == "bottom") for side, step in _SIDES.items()},
    }


def _roofs(built: Mask, under_sky: Mask, over_room: Mask) -> Mask:
    """The stretches under the sky that have a room beneath part of them, and the eaves that step down from those."""
    tops = built & under_sky & (run_lengths(built) > _WIDEST_CHIMNEY)
    roofs = runs_holding(tops, runs_holding(built.T, over_room.T).T)
    for _ in range(_EAVE_STEPS):
        roofs |= runs_holding(tops, beside(shifted(roofs, 0, -1)))
    return roofs


def _glazing(plan: Building) -> dict[str, Mask]:
    glass = plan.glass
    return {"glass": glass, **{f"frame-{side}": glass & ~shifted(glass, *step) for side, step in _SIDES.items()}}
