"""This module finds the gaps in a map that look like doorways and hatches."""

from functools import reduce
from operator import and_
from typing import NamedTuple

import numpy as np

from bamf.geometry.masks import Mask, Numbers, beside, run_lengths, runs_between, runs_holding, shifted

# These lengths are in tiles.
WIDEST_HATCH = 6
THICKEST_PARTITION = 3
_TALLEST_DOORWAY = 5
_WIDEST_ROOF_HATCH_BY_A_WALL = 3
_LEAST_WIDENING = 4  # of a room, under a hatch
_LEAST_RISE = 2  # of a room, beside a doorway
_SHORTEST_FLOOR = 7


class Openings(NamedTuple):
    """The cells of the gaps in floors and roofs (hatches) and in walls (doorways)."""

    hatches: Mask
    doorways: Mask
    # Any gap may keep the sky out, but only these are plain enough to stand between two rooms.
    plain_hatches: Mask
    plain_doorways: Mask


def find_openings(solid: Mask, doors: Mask, outline: Mask) -> Openings:
    """`outline` is the buildings with every closed room filled in."""
    widths, heights = run_lengths(~solid), run_lengths(~solid.T).T
    # Air in an inner corner may belong to a room that touches this one diagonally, so it must count as wall does.
    backing = solid | beside(solid) & (shifted(solid, 0, -1) | shifted(solid, 0, 1))
    hatches = _hatches(solid, backing, widths)
    thin = solid & (run_lengths(solid) <= THICKEST_PARTITION)
    lintels = _wall_ends(thin, ~solid, down=1) & shifted(backing, 0, -1)
    for side in (-1, 1):
        face = solid & shifted(~solid & ~hatches, side, 0)
        lintels |= face & shifted(~solid, side, 1) & shifted(face, 0, -1) & shifted(backing, 0, -2)
    under_lintel = shifted(lintels, 0, -1)
    over_sill = shifted(_wall_ends(thin, ~solid, down=-1) & shifted(thin, 0, 1), 0, 1)
    # A doorway may open straight onto a hatch, which then stands in for its floor.
    on_floors = _low_gaps(solid, under_lintel | over_sill)
    doorways = on_floors | _low_gaps(solid | hatches, under_lintel | over_sill)
    hatches &= ~doorways

    # A step in a roof, or the gap over a crate, has no wall to speak of above it.
    rises = np.maximum(np.roll(heights, 1, axis=1), np.roll(heights, -1, axis=1)) - heights >= _LEAST_RISE
    plain_doorways = runs_holding(doorways.T, (on_floors & under_lintel & rises | doors).T).T
    # The top of a spire, or a gap between two ledges, is not a hole in a floor.
    widens = np.roll(widths, -1, axis=0) - widths >= _LEAST_WIDENING
    in_a_floor = runs_holding(hatches, _beside_floors(solid, backing, outline) | doors)
    return Openings(hatches, doorways, runs_holding(in_a_floor, widens | doors), plain_doorways)


def _beside_floors(solid: Mask, backing: Mask, outline: Mask) -> Mask:
    """Return the cells beside a floor, which is long or else runs into a wall with more of the building behind it.

    It is measured along its underside, since a closed room beyond the wall must make no difference.
    """
    undersides = solid & shifted(~solid, 0, 1)
    walled = runs_holding(undersides, beside(shifted(solid, 0, 1) & shifted(backing, 0, 2)))
    found = beside(run_lengths(undersides) >= _SHORTEST_FLOOR)
    for side in (-1, 1):
        further = (shifted(outline, side * step, 0) for step in range(1, _SHORTEST_FLOOR + 1))
        found |= reduce(and_, further, shifted(walled, side, 0))
    return found


def _wall_ends(walls: Mask, air: Mask, down: int) -> Mask:
    """Return the lower ends of walls if `down` is 1, or the upper if -1, that the air goes right round."""
    return runs_between(walls & shifted(air, 0, down), air & shifted(air, 0, down))


def _hatches(solid: Mask, backing: Mask, widths: Numbers) -> Mask:
    """Return the narrow gaps in floors and roofs, and the mouths of shafts that open into something wider below."""
    air = ~solid
    undersides = solid & shifted(air, 0, 1)
    left, right = (shifted(undersides, side, 0) & shifted(backing, 2 * side, 0) for side in (-1, 1))
    gaps = runs_holding(runs_between(air, solid) & (widths <= WIDEST_HATCH), (left | right) & shifted(air, 0, 1))
    # A balcony that nearly spans an alley is not a roof.
    sheer = solid & shifted(solid, 0, -1) & shifted(solid, 0, -2)
    open_to_sky = np.logical_and.accumulate(air)
    # Eaves may shade the wall's foot. Between two sheer walls that would be the bottom of a well, so it stays plugged.
    one_wall = runs_holding(gaps, shifted(sheer, -1, 0)) ^ runs_holding(gaps, shifted(sheer, 1, 0))
    alleys = runs_holding(gaps, (beside(sheer) | one_wall) & open_to_sky & (widths > _WIDEST_ROOF_HATCH_BY_A_WALL))
    return gaps & ~alleys


def _low_gaps(bounds: Mask, framed: Mask) -> Mask:
    """Return the door-high gaps under the end of a wall, or over one. The gap under a balcony has no such wall."""
    gaps = np.zeros_like(bounds)
    # These two masks describe each gap at its top cell.
    open_so_far = ~bounds & shifted(bounds, 0, -1)
    has_frame = np.zeros_like(bounds)
    for height in range(1, _TALLEST_DOORWAY + 1):
        has_frame |= shifted(framed, 0, height - 1)
        found = open_so_far & has_frame & shifted(bounds, 0, height)
        for down in range(height):
            gaps[down:] |= found[: max(len(found) - down, 0)]
        open_so_far = open_so_far & shifted(~bounds, 0, height)
    return gaps
