"""Reads a bare map as a building: what is indoors, where one room ends, and where the ground is."""

from typing import NamedTuple

import numpy as np

from bamf.art.masks import (
    Mask,
    Numbers,
    beside,
    mask_of,
    number_regions,
    run_lengths,
    runs_between,
    runs_holding,
    shifted,
)
from bamf.level import Level

# In tiles.
_TALLEST_DOORWAY = 5
_WIDEST_HATCH = 6
_THICKEST_PARTITION = 3
_LOWEST_LIVING_ROOM = 4


class Survey(NamedTuple):
    walls: Mask
    glass: Mask
    doorways: Mask
    hatches: Mask
    rooms: Numbers  # counted from 1 in reading order; 0 outdoors and in walls
    indoors: Mask
    outdoors: Mask
    lofts: Mask  # rooms too low to furnish
    cellars: Mask
    earth: Mask
    horizon: int  # the row whose top is street level


def survey(level: Level) -> Survey:
    walls, glass = mask_of(level.walls), mask_of(level.glass)
    solid = walls | glass
    doorways = _doorways(solid)
    hatches = _hatches(solid) & ~doorways
    rooms = _enclosed_regions(~(solid | doorways | hatches))
    rooms = _annex(rooms, doorways, axis=1)
    rooms = _annex(rooms, hatches, axis=0)
    inner_glass = runs_between(glass, rooms > 0) | runs_between(glass.T, rooms.T > 0).T
    rooms = _annex(_annex(rooms, inner_glass, axis=1), inner_glass, axis=0)

    indoors = rooms > 0
    outdoors = ~walls & ~indoors
    bedrock = np.logical_and.accumulate(walls[::-1])[::-1] & (run_lengths(walls) > _THICKEST_PARTITION)
    street = (bedrock & shifted(outdoors, 0, -1)).sum(axis=1)
    horizon = int(street.argmax()) if street.any() else level.height
    underground = np.arange(level.height)[:, None] >= horizon
    tall = run_lengths((indoors & ~hatches).T).T >= _LOWEST_LIVING_ROOM
    return Survey(
        walls,
        glass,
        doorways & indoors,
        hatches & indoors,
        rooms,
        indoors,
        outdoors,
        lofts=indoors & ~_rooms_holding(rooms, tall),
        cellars=indoors & ~_rooms_holding(rooms, indoors & ~underground),
        earth=bedrock | walls & underground,
        horizon=horizon,
    )


def _doorways(solid: Mask) -> Mask:
    """Low gaps under the end of a wall, or over one. The gap under a balcony has no wall to it."""
    air = ~solid
    thin = solid & (run_lengths(solid) <= _THICKEST_PARTITION)
    face = solid & beside(air)
    lintel = thin & shifted(solid, 0, -1) | face & shifted(face, 0, -1) & shifted(solid, 0, -2)
    sill = thin & shifted(thin, 0, 1)
    gaps = runs_between(air.T, solid.T) & (run_lengths(air.T) <= _TALLEST_DOORWAY)
    return runs_holding(gaps, (shifted(lintel, 0, -1) | shifted(sill, 0, 1)).T).T


def _hatches(solid: Mask) -> Mask:
    """Narrow gaps in a floor or a roof, and the mouths of shafts that open into something wider below."""
    air = ~solid
    overhang = solid & shifted(air, 0, 1) & beside(solid)
    gaps = runs_between(air, solid) & (run_lengths(air) <= _WIDEST_HATCH)
    return runs_holding(gaps, beside(overhang))


def _enclosed_regions(air: Mask) -> Numbers:
    # The border stands for the open air, and being first it is region 1. Nothing gets in from below.
    regions = number_regions(np.pad(air, ((1, 0), (1, 1)), constant_values=True))[1:, 1:-1]
    used = np.bincount(regions.ravel(), minlength=2) > 0
    used[:2] = False
    return np.cumsum(used, dtype=np.int32)[regions]


def _annex(rooms: Numbers, openings: Mask, axis: int) -> Numbers:
    """Give each opening to a room that it leads to along the axis."""
    rooms = rooms.copy()
    lines, gaps = np.moveaxis(rooms, axis, 0), np.moveaxis(openings, axis, 0)
    for order in (slice(None, None, -1), slice(None)):
        for previous, line, gap in zip(lines[order], lines[order][1:], gaps[order][1:], strict=False):
            np.copyto(line, previous, where=gap & (line == 0))
    return rooms


def _rooms_holding(rooms: Numbers, marks: Mask) -> Mask:
    marked = np.zeros(rooms.max() + 1, np.bool_)
    marked[rooms[marks]] = True
    return marked[rooms]
