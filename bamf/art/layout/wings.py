"""This module divides the outline of the buildings into wings, each of which stands under one roof."""

from typing import NamedTuple

import numpy as np

from bamf.art.layout.exterior import Exterior
from bamf.art.layout.slopes import find_steps, in_flights
from bamf.geometry.masks import Mask, Numbers, label_groups, label_runs, run_lengths, shifted

# These lengths are in tiles.
WIDEST_CHIMNEY = 3
_WIDEST_TURRET = 10
_HIGHEST_PARAPET = 2
_LOWEST_EAVES = 3  # above the street. Lower steps are a stair.


class Wings(NamedTuple):
    """The wings of a level's buildings. `eaves` and `is_pitched` have an entry for each label."""

    labels: Numbers  # for each cell; 0 outside the buildings
    eaves: Numbers  # the first row of wall under the roof
    is_pitched: Mask
    slopes: Numbers  # the wedges that fill the steps of the pitched roofs


def find_wings(exterior: Exterior) -> Wings:
    """Join the treads of the roof line into roofs, and give each roof all that lies beneath it."""
    built = exterior.built
    tops = built & (~shifted(built, 0, -1) | _under_turrets(built))
    treads = label_runs(tops)
    top_rows = np.maximum.accumulate(tops * np.arange(len(built), dtype=np.int32)[:, None])
    tread_over = np.take_along_axis(treads, top_rows, axis=0) * built

    steps = find_steps(built, down=-1)
    steps = steps[steps[:, 1] < exterior.horizon - _LOWEST_EAVES]
    slopes = in_flights(steps[_is_roof_step(steps, built)])
    x, y, across, down = slopes.T
    lower, upper = treads[y, x - (across < 0)], treads[y + down, x - (across > 0)]
    # A valley belongs to only one of the two roofs that it lies between.
    is_valley = np.isin(lower, lower[across > 0]) & np.isin(lower, lower[across < 0])
    joins = [(lower, upper)[side][~is_valley | (across > 0)] for side in (0, 1)]
    parapets = _small_steps(tops, treads, top_rows, tread_over, but_not=lower[is_valley])
    wing_of = label_groups(treads.max() + 1, *(np.concatenate(pair) for pair in zip(joins, parapets, strict=True)))

    is_pitched = np.zeros(len(wing_of), np.bool_)
    is_pitched[wing_of[upper]] = True
    flat_eaves, pitched_eaves = np.zeros((2, len(wing_of)), np.int32)
    np.maximum.at(flat_eaves, wing_of[treads[tops]], top_rows[tops])
    np.maximum.at(pitched_eaves, wing_of[upper], y + 1)
    labels, eaves = wing_of[tread_over], np.where(is_pitched, pitched_eaves, flat_eaves)
    # A chimney may part a step from the rest of its flight.
    x, y, across, down = steps.T
    owners = labels[y - 1, x - (across > 0)]
    is_on_a_roof = is_pitched[owners] & (y < eaves[owners]) & (down == -1)
    return Wings(labels, eaves, is_pitched, np.unique(np.concatenate([slopes, steps[is_on_a_roof]]), axis=0))


def _under_turrets(built: Mask) -> Mask:
    """Return the cells that a chimney or a turret stands on, so that the roof can pass beneath it."""
    widths = run_lengths(built)
    straight = built.copy()
    straight[0] = False
    straight[1:] &= widths[1:] == widths[:-1]
    turrets = straight & ((widths <= WIDEST_CHIMNEY) | shifted(straight, 0, -1) & (widths <= _WIDEST_TURRET))
    # A neck, such as a lantern stands on, is narrower than what is above it.
    turrets[1:] |= built[1:] & (widths[1:] < widths[:-1]) & (widths[:-1] <= _WIDEST_TURRET)
    under = np.zeros_like(built)
    under[1:] = turrets[:-1] & (widths[1:] > widths[:-1] + 1)
    return under


def _is_roof_step(steps: Numbers, built: Mask) -> Mask:
    """Say which steps belong to a roof. A tall one may instead be a wall over a ledge, or the side of a chimney."""
    x, y, across, down = steps.T
    is_supported = built[np.minimum(y + 1, len(built) - 1), x - (across < 0)]
    is_chimney = run_lengths(built)[np.minimum(y + down + 1, y), x - (across > 0)] <= WIDEST_CHIMNEY
    result: Mask = (down >= -_HIGHEST_PARAPET) | is_supported & ~is_chimney
    return result


def _small_steps(
    tops: Mask, treads: Numbers, top_rows: Numbers, tread_over: Numbers, but_not: Numbers
) -> tuple[Numbers, Numbers]:
    """Return the lower and the upper tread of every step that is no higher than a parapet."""
    lowers, uppers = [], []
    for side in (-1, 1):
        rows, columns = np.nonzero(tops & shifted((tread_over > 0) & ~tops, side, 0))
        lower = treads[rows, columns]
        is_small = (rows - top_rows[rows, columns + side] <= _HIGHEST_PARAPET) & ~np.isin(lower, but_not)
        lowers.append(lower[is_small])
        uppers.append(tread_over[rows, columns + side][is_small])
    return np.concatenate(lowers), np.concatenate(uppers)
