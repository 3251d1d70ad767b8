"""Decides which drawings cover each cell: wallpaper and mouldings, masonry and its facings, glass and its frame."""

import numpy as np

from bamf.art.masks import Mask, Numbers, beside, run_lengths, runs_between, shifted, touching
from bamf.art.survey import Survey
from bamf.art.themes import Decor, Theme

_SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}
# In tiles. Anything shorter that stops in mid-air is a ledge, and gets no mouldings.
_SHORTEST_GALLERY = 9
_THICKEST_SLAB = 2


def choose_decor(plan: Survey, theme: Theme) -> tuple[tuple[Decor, ...], Numbers]:
    """The theme's decors, and each cell's index among them."""
    decors = (theme.street, theme.loft, theme.cellar, *theme.rooms)
    # Rooms are numbered in reading order, so taking the papers in turn makes neighbours differ.
    choice = np.select([~plan.indoors, plan.cellars, plan.lofts], [0, 2, 1], 3 + plan.rooms % len(theme.rooms))
    return decors, choice.astype(np.int32)


def choose_finishes(plan: Survey, panelled: Mask) -> dict[str, Mask]:
    """Where each drawing in a theme's `tiles` folder goes, from back to front."""
    return _mouldings(plan, panelled) | _masonry(plan) | _glazing(plan)


def _mouldings(plan: Survey, panelled: Mask) -> dict[str, Mask]:
    solid = plan.walls | plan.glass
    slabs = solid | plan.hatches

    def lining(down: int) -> Mask:
        strip = plan.indoors & ~slabs & shifted(slabs, 0, down)
        return panelled & (runs_between(strip, solid) | (run_lengths(strip) >= _SHORTEST_GALLERY))

    return {
        "wainscot": lining(down=1),
        "cornice": lining(down=-1),
        "hatch": plan.hatches,
        "doorway": plan.doorways,
    }


def _masonry(plan: Survey) -> dict[str, Mask]:
    walls, earth = plan.walls, plan.earth
    built = walls & ~earth
    under_sky = walls & shifted(plan.outdoors & ~plan.glass, 0, -1, outside=True)
    under_room = walls & shifted(plan.indoors & ~plan.glass, 0, -1)
    over_room = walls & shifted(plan.indoors & ~plan.glass, 0, 1)
    slab = built & (run_lengths(walls.T).T <= _THICKEST_SLAB) & beside(walls)
    roof = built & under_sky & beside(walls) & (over_room | shifted(over_room, 0, 1) | beside(over_room))
    near_room = touching(plan.indoors) | beside(shifted(plan.indoors, 0, 1) | shifted(plan.indoors, 0, -1))
    return {
        "brick": built,
        "earth": earth,
        "stone": earth & near_room | built & under_sky & slab,
        "beam": slab & (under_room | over_room),
        "roof": roof,
        **{f"edge-{side}": walls & ~shifted(walls, *step, outside=side == "bottom") for side, step in _SIDES.items()},
        "ceiling": over_room & ~roof,
        "floorboards": under_room,
        "paving": under_sky & earth,
        "coping": under_sky & built & ~roof,
        "ridge": roof,
    }


def _glazing(plan: Survey) -> dict[str, Mask]:
    glass = plan.glass
    return {"glass": glass, **{f"frame-{side}": glass & ~shifted(glass, *step) for side, step in _SIDES.items()}}
