"""Reads a bare map as a building: what is indoors, where one room ends, and where the ground is."""

from typing import NamedTuple

import numpy as np

from bamf.geometry.masks import (
    Mask,
    Numbers,
    beside,
    mask_of,
    mask_of_cells,
    number_regions,
    regions_holding,
    run_lengths,
    runs_between,
    runs_holding,
    shifted,
    touching,
)
from bamf.level import Level

# In tiles.
_TALLEST_DOORWAY = 5
_WIDEST_HATCH = 6
_WIDEST_ROOF_HATCH_BY_A_WALL = 3
_THICKEST_PARTITION = 3
_LOWEST_LIVING_ROOM = 4
_HIGHEST_BANK = 4
_LOWEST_HALL = 8
_LONGEST_LEDGE = 8
# From one column of a hall to the next.
BAY = 8


class Survey(NamedTuple):
    walls: Mask
    glass: Mask
    solid: Mask
    platforms: Mask
    doorways: Mask
    hatches: Mask
    rooms: Numbers  # counted from 1 in reading order; 0 outdoors and in walls
    indoors: Mask
    outdoors: Mask
    lofts: Mask  # rooms too low to furnish
    cellars: Mask
    halls: Mask  # the tall parts of rooms, and the ledges that float in them
    bays: Numbers  # in a hall, how far to the right of its middlemost bay's middle
    earth: Mask
    horizon: int  # the row whose top is street level


def survey(level: Level) -> Survey:
    """Plug whatever looks like a doorway or a hatch; then the air that is cut off from the sky is indoors."""
    walls, glass = mask_of(level.walls), mask_of(level.glass)
    # These close a room as a wall does, but something must be painted behind them.
    screens = (mask_of(level.solid) | mask_of_cells(level.crumbles, *walls.shape)) & ~walls
    solid = walls | screens
    hatches = _hatches(solid)
    doorways = _doorways(solid, hatches)
    hatches &= ~doorways
    rooms = _enclosed_regions(~(solid | doorways | hatches))
    # A gap between two ledges of one room divides nothing.
    dividing = np.roll(rooms, 1, axis=0) != np.roll(rooms, -1, axis=0)
    rooms = _annex(_annex(rooms, doorways, axis=1), hatches | doorways, axis=0)
    inner_screens = _inner_screens(screens, indoors=rooms > 0, outdoors=~solid & (rooms == 0))
    rooms = _annex(_annex(rooms, inner_screens, axis=1), inner_screens, axis=0)

    indoors = rooms > 0
    outdoors = ~walls & ~indoors
    horizon, earth = _ground(walls, outdoors)
    above_ground = np.arange(level.height)[:, None] < horizon
    headroom = run_lengths((indoors & ~hatches & ~screens).T).T
    # A glass case that stands in a room is low, but it is no loft.
    in_a_case = ~solid & shifted(glass, 0, -1) & shifted(indoors & ~solid, 0, -2)
    halls = _halls(solid, indoors, hatches & dividing)
    return Survey(
        walls=walls,
        glass=glass,
        solid=solid,
        platforms=mask_of(level.terrain["platform"]),
        doorways=doorways & indoors,
        hatches=hatches & indoors & dividing,
        rooms=rooms,
        indoors=indoors,
        outdoors=outdoors,
        lofts=indoors & ~regions_holding(rooms, (headroom >= _LOWEST_LIVING_ROOM) | in_a_case),
        cellars=indoors & ~regions_holding(rooms, indoors & above_ground),
        halls=halls,
        bays=_bays(halls),
        earth=earth,
        horizon=horizon,
    )


def _hatches(solid: Mask) -> Mask:
    """Narrow gaps in a floor or a roof, and the mouths of shafts that open into something wider below."""
    air = ~solid
    widths = run_lengths(air)
    overhang = solid & shifted(air, 0, 1) & beside(solid)
    gaps = runs_holding(runs_between(air, solid) & (widths <= _WIDEST_HATCH), beside(overhang))
    # A balcony that nearly spans an alley is not a roof.
    sheer = solid & shifted(solid, 0, -1) & shifted(solid, 0, -2)
    open_to_sky = np.logical_and.accumulate(air)
    # Eaves may shade the wall's foot. Between two sheer walls that would be the bottom of a well, so it stays plugged.
    one_wall = runs_holding(gaps, shifted(sheer, -1, 0)) ^ runs_holding(gaps, shifted(sheer, 1, 0))
    alleys = runs_holding(gaps, (beside(sheer) | one_wall) & open_to_sky & (widths > _WIDEST_ROOF_HATCH_BY_A_WALL))
    return gaps & ~alleys


def _doorways(solid: Mask, hatches: Mask) -> Mask:
    """Low gaps under the end of a wall, or over one. The gap under a balcony has no wall to it."""
    thin = solid & (run_lengths(solid) <= _THICKEST_PARTITION)
    face = solid & beside(~solid & ~hatches)
    lintels = thin & shifted(solid, 0, -1) | face & shifted(face, 0, -1) & shifted(solid, 0, -2)
    sills = thin & shifted(thin, 0, 1)
    framed = shifted(lintels, 0, -1) | shifted(sills, 0, 1)

    def gaps_in(bounds: Mask) -> Mask:
        air = ~bounds.T
        return runs_holding(runs_between(air, bounds.T) & (run_lengths(air) <= _TALLEST_DOORWAY), framed.T).T

    # A doorway may open straight onto a hatch, which then stands in for its floor.
    return gaps_in(solid) | gaps_in(solid | hatches)


def _inner_screens(screens: Mask, indoors: Mask, outdoors: Mask) -> Mask:
    """The screens with a room behind them. The sky shows through the rest."""
    sheltered = screens & ~regions_holding(number_regions(screens), touching(outdoors))
    return sheltered | runs_between(screens, indoors) | runs_between(screens.T, indoors.T).T


def _halls(solid: Mask, indoors: Mask, hatches: Mask) -> Mask:
    air = indoors & ~solid & ~hatches
    tops, undersides = solid & shifted(air, 0, -1), solid & shifted(air, 0, 1)
    slabs = tops & (undersides | shifted(undersides, 0, 1)) | undersides & shifted(tops, 0, -1)
    ledges = slabs & (run_lengths(solid) <= _LONGEST_LEDGE) & ~runs_holding(slabs, beside(solid & ~slabs))
    return run_lengths((air | ledges).T).T >= _LOWEST_HALL


def _bays(halls: Mask) -> Numbers:
    """Lay each hall's bays out from its middle, so that its two ends match."""
    regions = number_regions(halls)
    first, last = np.full(regions.max() + 1, halls.shape[1], np.int32), np.zeros(regions.max() + 1, np.int32)
    for extreme, ends, side in ((np.minimum, first, -1), (np.maximum, last, 1)):
        rows, columns = np.nonzero(halls & ~shifted(halls, side, 0))
        extreme.at(ends, regions[rows, columns], columns)
    counts = np.maximum((last - first + BAY // 2) // BAY, 1)
    middles = (first + last) // 2 + (counts + 1) % 2 * (BAY // 2)
    offsets: Numbers = np.arange(halls.shape[1], dtype=np.int32) - middles[regions]
    return offsets


def _ground(walls: Mask, outdoors: Mask) -> tuple[int, Mask]:
    """The street's row, which is the one with most open ground, and the walls that are earth."""
    grounded = np.logical_and.accumulate(walls[::-1])[::-1]
    bedrock = run_lengths(grounded) > _THICKEST_PARTITION
    open_ground = bedrock & shifted(outdoors, 0, -1)
    # Ground over cellars counts too, though for less, since it may be a thick roof.
    crust = walls & shifted(outdoors, 0, -1) & shifted(walls, 0, 1) & shifted(walls, 0, 2)
    votes = open_ground.sum(axis=1) + (crust | open_ground).sum(axis=1)
    horizon = int(votes.argmax()) if open_ground.any() else len(walls)
    depth = np.arange(len(walls))[:, None] - horizon
    banks = runs_holding(bedrock.T, (open_ground & (depth >= -_HIGHEST_BANK)).T).T
    return horizon, walls & (depth >= 0) | banks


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
