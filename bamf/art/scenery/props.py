"""Stands furniture and greenery along the floors, and fills the bays of tall halls, wherever there is room."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from bamf.art.paint_area import PaintArea
from bamf.art.scenery.building import BAY, Building
from bamf.art.scenery.themes import Decor, find_drawing
from bamf.art.vector import Tint, load_drawing
from bamf.geometry.masks import Mask, Numbers, shifted


class _Spread(NamedTuple):
    """How a class of props is set out along a floor, in tiles."""

    spacing: int
    width: int  # of the shortest clear stretch that gets one
    headroom: int


_PROPS = _Spread(spacing=4, width=3, headroom=2)
_CENTREPIECES = _Spread(spacing=18, width=9, headroom=5)
_ROOF_PROPS = _Spread(spacing=8, width=5, headroom=2)

# In tiles.
_LOWEST_HANGING = 4
_TIER = 7
_VAULT_RISE = 3
_FARTHEST_VAULT_DROP = 3
_SMALL_HANGING = (2, 2, 1)  # its reach

# Everything fades towards the wall behind it, so that nobody takes it for a ledge.
_PROP_HAZE = 0.26
_HANGING_HAZE = 0.33


_Offer = Callable[[Decor], tuple[str, ...]]


class _Places(NamedTuple):
    """The cells that drawings may stand in. Neighbours have turns that differ, and so get different drawings."""

    rows: Numbers
    columns: Numbers
    turns: Numbers

    def where(self, chosen: Mask) -> "_Places":
        return _Places(self.rows[chosen], self.columns[chosen], self.turns[chosen])


class _Obstacles:
    """A summed-area table, which counts the obstacles in any box with four look-ups."""

    def __init__(self, cells: Mask) -> None:
        self._sums = np.pad(cells, ((1, 0), (1, 0))).cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)

    def leave_room(self, reach: tuple[int, int, int], rows: Numbers, columns: Numbers) -> Mask:
        sums, last_column = self._sums, self._sums.shape[1] - 1
        left, right = columns - reach[0], columns + reach[1] + 1
        on_map = (left >= 0) & (right <= last_column)
        left, right = np.maximum(left, 0), np.minimum(right, last_column)
        top, bottom = np.maximum(rows - reach[2], 0), rows + 1
        count = sums[bottom, right] - sums[bottom, left] - sums[top, right] + sums[top, left]
        fits: Mask = on_map & (count == 0)
        return fits


class Props:
    def __init__(self, folder: str, plan: Building, decors: tuple[Decor, ...], choice: Numbers, reserved: Mask) -> None:
        self._folder, self._decors, self._choice = folder, decors, choice
        # Each cell holds an index into the kinds, or -1.
        self._cells = np.full(plan.solid.shape, -1, np.int16)
        self._kinds: list[tuple[str, Tint]] = []
        self._covered = np.zeros_like(plan.solid)
        blocked = plan.solid | plan.doorways | plan.hatches
        self._furnish(plan, blocked, reserved)
        # These are part of the wall, so ladders, platforms and lamps may pass in front of them.
        self._fill_bays(plan, blocked | plan.outdoors)
        self._reach = max((max(load_drawing(name).box[2:]) for name, _ in self._kinds), default=0) + 1

    def paint(self, area: PaintArea) -> None:
        rows, columns = area.cells(self._cells.shape, self._reach)
        cells = self._cells[rows, columns]
        for row, column in np.argwhere(cells >= 0).tolist():
            name, tint = self._kinds[cells[row, column]]
            area.stamp(name, columns.start + column + 0.5, rows.start + row + 1, tint)

    def _furnish(self, plan: Building, blocked: Mask, reserved: Mask) -> None:
        footing = shifted(plan.walls, 0, 1) & ~blocked
        floors = footing & (plan.indoors | shifted(plan.earth, 0, 1))
        roofs = footing & ~floors & ~shifted(np.logical_or.reduce(list(plan.blocks.values())), 0, 1)
        self._stand(roofs, _ROOF_PROPS, lambda decor: decor.roof_props, blocked | reserved)
        self._stand(floors, _CENTREPIECES, lambda decor: decor.centrepieces, blocked | reserved)
        self._stand(floors, _PROPS, lambda decor: decor.props, blocked | reserved | self._covered)

    def _stand(self, floors: Mask, spread: _Spread, offer: _Offer, taken: Mask) -> None:
        clear = floors & ~taken
        for up in range(1, spread.headroom):
            clear[up:] &= ~taken[:-up]
        if clear.any():
            self._arrange(_along(clear, spread), offer, _Obstacles(taken))

    def _fill_bays(self, plan: Building, blocked: Mask) -> None:
        columns, tops, heights = _stretches((plan.halls & (plan.bays % BAY == 0)).T)
        if not len(columns):
            return
        obstacles = _Obstacles(blocked | self._covered)
        # Under a stepped roof a vault comes down until it clears the steps.
        rows = tops + np.arange(_FARTHEST_VAULT_DROP + 1, dtype=np.int32)[:, None] + _VAULT_RISE - 1
        clear = obstacles.leave_room((BAY // 2 - 1, BAY // 2 - 1, _VAULT_RISE - 1), rows, columns)
        springs = rows[0] + clear.argmax(axis=0).astype(np.int32)
        vaulted = np.logical_or.reduce(clear)
        vaults = _Places(springs, columns, np.zeros_like(columns)).where(vaulted)
        self._arrange(vaults, lambda decor: (decor.vault,), obstacles, hung=True)

        # A hanging may reach up into the hollow of the vault, but not past it.
        self._covered[vaults.rows[:, None], vaults.columns[:, None] + np.arange(1 - BAY // 2, BAY // 2)] = False
        self._hang_tiers(plan, blocked, columns, np.where(vaulted, springs, tops), tops + heights)

    def _hang_tiers(self, plan: Building, blocked: Mask, columns: Numbers, ceilings: Numbers, floors: Numbers) -> None:
        lowest = floors - 1 - _LOWEST_HANGING
        bay, tiers = _count_off(((lowest - ceilings + _TIER - 1) // _TIER).clip(0))
        rows, columns = lowest[bay] - tiers * _TIER, columns[bay]
        turns = plan.bays[rows, columns] // BAY + 3 * tiers
        # A clear row under each tier keeps the one below from growing into it.
        self._covered[rows[tiers > 0] + 1, columns[tiers > 0]] = True
        obstacles = _Obstacles(blocked | self._covered)
        # A hanging moves up its tier to clear a ledge or a tall prop.
        raised = np.maximum(rows - np.arange(_TIER - 2, dtype=np.int32)[:, None], ceilings[bay] + 1)
        rows = raised[obstacles.leave_room(_SMALL_HANGING, raised, columns).argmax(axis=0), np.arange(len(rows))]
        self._arrange(_Places(rows, columns, turns), lambda decor: decor.hangings, obstacles, hung=True)

    def _arrange(self, places: _Places, offer: _Offer, obstacles: _Obstacles, hung: bool = False) -> None:
        """In each place put one of the drawings that its room's decor offers, if any fits."""
        kind, haze = ("hangings", _HANGING_HAZE) if hung else ("props", _PROP_HAZE)
        owners = self._choice[places.rows, places.columns]
        for index in np.unique(owners).tolist():
            decor, here = self._decors[index], places.where(owners == index)
            names = [find_drawing(self._folder, f"{kind}/{name}") for name in offer(decor)]
            if not names:
                continue
            reaches = [_reach(name) for name in names]
            room_for = {reach: obstacles.leave_room(reach, here.rows, here.columns) for reach in set(reaches)}
            fits = np.array([room_for[reach] for reach in reaches])
            if hung:
                # Only the tallest that fit, so that a bay is full and its neighbours match it.
                heights = np.array(reaches)[:, 2:] * fits
                fits &= heights == heights.max(axis=0)
            picks = _take_turns(fits, here.turns) if hung else _without_repeats(fits, here)
            for pick in np.unique(picks[picks >= 0]).tolist():
                self._put(names[pick], Tint(decor.color, haze), here.where(picks == pick))

    def _put(self, name: str, tint: Tint, places: _Places) -> None:
        self._cells[places.rows, places.columns] = len(self._kinds)
        self._kinds.append((name, tint))
        left, right, up = _reach(name)
        rows = (places.rows[:, None, None] - np.arange(up + 1)[:, None]).clip(0)
        self._covered[rows, places.columns[:, None, None] + np.arange(-left, right + 1)] = True


@cache
def _reach(name: str) -> tuple[int, int, int]:
    """How many cells a drawing takes to the left of the one that it stands in, to the right of it and above it."""
    box = load_drawing(name).box
    return math.ceil(-box.x - 0.5), math.ceil(box.x + box.w - 0.5), math.ceil(-box.y) - 1


def _take_turns(fits: Mask, turns: Numbers) -> Numbers:
    """For each place, one of the drawings that fit it, or -1 if none does."""
    options = fits.sum(axis=0)
    picks = (fits.cumsum(axis=0) > turns % np.maximum(options, 1)).argmax(axis=0)
    return np.where(options > 0, picks, -1).astype(np.int32)


def _without_repeats(fits: Mask, places: _Places) -> Numbers:
    """A place that would repeat the one before it along its row takes the next turn, or else stays bare."""
    picks = _take_turns(fits, places.turns)
    for instead in (_take_turns(fits, places.turns + 1), np.full_like(picks, -1)):
        repeats = 1 + np.flatnonzero((np.diff(picks) == 0) & (np.diff(places.rows) == 0))
        picks[repeats] = instead[repeats]
    return picks


def _along(floors: Mask, spread: _Spread) -> _Places:
    """Evenly spaced cells along each stretch of floor."""
    rows, starts, lengths = _stretches(floors)
    counts = (lengths + spread.spacing - spread.width) // spread.spacing
    stretch, step = _count_off(counts)
    columns = starts[stretch] + (step + 0.5) * lengths[stretch] / counts[stretch]
    return _Places(rows[stretch], columns.astype(np.int32), (rows * 5 + starts * 3)[stretch] + step)


def _stretches(mask: Mask) -> tuple[Numbers, Numbers, Numbers]:
    """The row, first column and length of each run along a row."""
    rows, starts = np.nonzero(mask & ~shifted(mask, -1, 0))
    lengths = np.nonzero(mask & ~shifted(mask, 1, 0))[1] + 1 - starts
    return rows.astype(np.int32), starts.astype(np.int32), lengths.astype(np.int32)


def _count_off(counts: Numbers) -> tuple[Numbers, Numbers]:
    """For groups of these sizes, each member's group and its number within the group."""
    groups = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    return groups, (np.arange(len(groups)) - (np.cumsum(counts) - counts)[groups]).astype(np.int32)
