"""Props are placed wherever they fit: furniture and greenery along floors, and hangings in the bays of tall halls."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from bamf.art.layout.building import BAY, BuildingLayout
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.themes import Decor, find_drawing
from bamf.art.vector import Tint, load_drawing
from bamf.geometry import Cell
from bamf.geometry.masks import Mask, Numbers, shifted


class _Spacing(NamedTuple):
    """How one class of props is set out along a floor, in tiles."""

    interval: int
    width: int  # of the shortest clear stretch that gets one
    headroom: int


_PROPS = _Spacing(interval=4, width=3, headroom=2)
_CENTREPIECES = _Spacing(interval=18, width=9, headroom=5)
_ROOF_PROPS = _Spacing(interval=8, width=5, headroom=2)

# These lengths are in tiles.
_LOWEST_HANGING = 4
_TIER = 7
_VAULT_RISE = 3
_FARTHEST_VAULT_DROP = 3
_SMALL_HANGING = (2, 2, 1)  # as `_footprint` gives it

# Everything fades towards the wall behind it, so that nobody takes it for a ledge.
PROP_HAZE = 0.26
HANGING_HAZE = 0.33


_PropChooser = Callable[[Decor], tuple[str, ...]]


class _Slots(NamedTuple):
    """The cells that props may stand in. Neighbours have different `turns`, and so get different drawings."""

    rows: Numbers
    columns: Numbers
    turns: Numbers

    def where(self, chosen: Mask) -> "_Slots":
        return _Slots(self.rows[chosen], self.columns[chosen], self.turns[chosen])


class _ObstacleTable:
    """A summed-area table, which counts the obstacles in any box with four look-ups."""

    def __init__(self, cells: Mask) -> None:
        self._sums = np.pad(cells, ((1, 0), (1, 0))).cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)

    def has_room(self, footprint: tuple[int, int, int], rows: Numbers, columns: Numbers) -> Mask:
        """Say for each given cell whether a drawing of this footprint could stand there."""
        sums = self._sums
        last_column = sums.shape[1] - 1
        left, right = columns - footprint[0], columns + footprint[1] + 1
        on_map = (left >= 0) & (right <= last_column)
        left, right = np.maximum(left, 0), np.minimum(right, last_column)
        top, bottom = np.maximum(rows - footprint[2], 0), rows + 1
        count = sums[bottom, right] - sums[bottom, left] - sums[top, right] + sums[top, left]
        fits: Mask = on_map & (count == 0)
        return fits


class Props:
    """The props of a level. None that stands on a floor covers a cell in `reserved`."""

    def __init__(
        self, theme_name: str, layout: BuildingLayout, decors: tuple[Decor, ...], decor_indices: Numbers, reserved: Mask
    ) -> None:
        self._theme_name = theme_name
        self._rooms, self._origin = layout.rooms, layout.origin
        self._decors = decors
        self._decor_indices = decor_indices
        # Each cell holds an index into `_kinds`, or -1.
        self._cells = np.full(layout.solid.shape, -1, np.int16)
        self._kinds: list[tuple[str, Tint]] = []
        self._covered = np.zeros_like(layout.solid)
        blocked = layout.solid | layout.doorways | layout.hatches
        self._furnish(layout, blocked, reserved)
        # Vaults and hangings are part of the wall, so ladders, platforms and lamps may pass in front of them.
        self._fill_bays(layout, blocked | layout.outdoors)
        self._margin = max((max(load_drawing(name).box[2:]) for name, _ in self._kinds), default=0) + 1

    def remove(self, bare: Mask, crowded: Sequence[tuple[slice, slice]]) -> None:
        """Take away each prop that reaches into a `bare` cell, and each but a vault that reaches into a `crowded` one.

        The rest stay as they were, so that changing one corner of a level does not refurnish another.
        """
        if not (crowded or bare.any()):
            return
        taken = bare.copy()
        for cells in crowded:
            taken[cells] = True
        for_vaults, for_the_rest = _ObstacleTable(bare), _ObstacleTable(taken)
        rows, columns = (each.astype(np.int32) for each in np.nonzero(self._cells >= 0))
        kinds = self._cells[rows, columns]
        for index, (name, _) in enumerate(self._kinds):
            here = rows[kinds == index], columns[kinds == index]
            obstacles = for_vaults if "/vault" in name else for_the_rest
            self._cells[here] = np.where(obstacles.has_room(_footprint(name), *here), index, -1)

    def paint(self, area: PaintArea) -> None:
        rows, columns = area.cells(self._cells.shape, self._margin)
        cells = self._cells[rows, columns]
        for row, column in np.argwhere(cells >= 0).tolist():
            name, tint = self._kinds[cells[row, column]]
            area.stamp(name, columns.start + column + 0.5, rows.start + row + 1, tint)

    def _furnish(self, layout: BuildingLayout, blocked: Mask, reserved: Mask) -> None:
        """Place the standing props. Centrepieces go before ordinary props, which fill the room that is left."""
        footing = shifted(layout.walls, 0, 1) & ~blocked
        floors = footing & (layout.indoors | shifted(layout.earth, 0, 1))
        roofs = footing & ~floors & ~shifted(np.logical_or.reduce(list(layout.blocks.values())), 0, 1)
        self._place_on_floors(roofs, _ROOF_PROPS, lambda decor: decor.roof_props, blocked | reserved)
        self._place_on_floors(floors, _CENTREPIECES, lambda decor: decor.centrepieces, blocked | reserved)
        self._place_on_floors(floors, _PROPS, lambda decor: decor.props, blocked | reserved | self._covered)

    def _place_on_floors(self, floors: Mask, spacing: _Spacing, choose: _PropChooser, taken: Mask) -> None:
        clear = floors & ~taken
        for up in range(1, spacing.headroom):
            clear[up:] &= ~taken[:-up]
        if clear.any():
            self._arrange(_slots_along(clear, spacing, self._origin), choose, _ObstacleTable(taken))

    def _fill_bays(self, layout: BuildingLayout, blocked: Mask) -> None:
        """Put a vault at the top of each bay of a hall, and hangings beneath it."""
        columns, tops, heights = _runs((layout.halls & (layout.bays % BAY == 0)).T)
        if not len(columns):
            return
        obstacles = _ObstacleTable(blocked | self._covered)
        # Under a stepped roof a vault comes down until it clears the steps.
        rows = tops + np.arange(_FARTHEST_VAULT_DROP + 1, dtype=np.int32)[:, None] + _VAULT_RISE - 1
        clear = obstacles.has_room((BAY // 2 - 1, BAY // 2 - 1, _VAULT_RISE - 1), rows, columns)
        springs = rows[0] + clear.argmax(axis=0).astype(np.int32)
        vaulted = np.logical_or.reduce(clear)
        vaults = _Slots(springs, columns, np.zeros_like(columns)).where(vaulted)
        self._arrange(vaults, lambda decor: (decor.vault,), obstacles, hung=True)

        # A hanging may reach up into the hollow of the vault, but not past it.
        self._covered[vaults.rows[:, None], vaults.columns[:, None] + np.arange(1 - BAY // 2, BAY // 2)] = False
        self._hang_tiers(layout, blocked, columns, np.where(vaulted, springs, tops), tops + heights)

    def _hang_tiers(
        self, layout: BuildingLayout, blocked: Mask, columns: Numbers, ceilings: Numbers, floors: Numbers
    ) -> None:
        """Fill each bay with tiers of hangings, counted up from its floor."""
        lowest = floors - 1 - _LOWEST_HANGING
        bay, tiers = _enumerate_groups(((lowest - ceilings + _TIER - 1) // _TIER).clip(0))
        rows, columns = lowest[bay] - tiers * _TIER, columns[bay]
        turns = layout.bays[rows, columns] // BAY + 3 * tiers
        # A clear row under each tier keeps the one below from growing into it.
        self._covered[rows[tiers > 0] + 1, columns[tiers > 0]] = True
        obstacles = _ObstacleTable(blocked | self._covered)
        # A hanging moves up its tier to clear a ledge or a tall prop.
        raised = np.maximum(rows - np.arange(_TIER - 2, dtype=np.int32)[:, None], ceilings[bay] + 1)
        rows = raised[obstacles.has_room(_SMALL_HANGING, raised, columns).argmax(axis=0), np.arange(len(rows))]
        self._arrange(_Slots(rows, columns, turns), lambda decor: decor.hangings, obstacles, hung=True)

    def _arrange(self, slots: _Slots, choose: _PropChooser, obstacles: _ObstacleTable, hung: bool = False) -> None:
        """Put in each slot one of the drawings that `choose` takes from the room's decor, if any fits."""
        kind, haze = ("hangings", HANGING_HAZE) if hung else ("props", PROP_HAZE)
        owners = self._decor_indices[slots.rows, slots.columns]
        for index in np.unique(owners).tolist():
            decor = self._decors[index]
            here = slots.where(owners == index)
            names = [find_drawing(self._theme_name, f"{kind}/{name}") for name in choose(decor)]
            if not names:
                continue
            footprints = [_footprint(name) for name in names]
            room_for = {
                footprint: obstacles.has_room(footprint, here.rows, here.columns) for footprint in set(footprints)
            }
            fits = np.array([room_for[footprint] for footprint in footprints])
            if hung:
                # Only the tallest that fit are used, so that a bay is full and its neighbours match it.
                heights = np.array(footprints)[:, 2:] * fits
                fits &= heights == heights.max(axis=0)
            picks = _round_robin(fits, here.turns) if hung else _without_repeats(fits, here, self._rooms)
            for pick in np.unique(picks[picks >= 0]).tolist():
                self._put(names[pick], Tint(decor.color, haze), here.where(picks == pick))

    def _put(self, name: str, tint: Tint, slots: _Slots) -> None:
        self._cells[slots.rows, slots.columns] = len(self._kinds)
        self._kinds.append((name, tint))
        left, right, up = _footprint(name)
        rows = (slots.rows[:, None, None] - np.arange(up + 1)[:, None]).clip(0)
        self._covered[rows, slots.columns[:, None, None] + np.arange(-left, right + 1)] = True


@cache
def _footprint(name: str) -> tuple[int, int, int]:
    """Return how many cells a drawing takes to the left of the one that it stands in, to the right and above."""
    box = load_drawing(name).box
    return math.ceil(-box.x - 0.5), math.ceil(box.x + box.w - 0.5), math.ceil(-box.y) - 1


def _round_robin(fits: Mask, turns: Numbers) -> Numbers:
    """Pick for each slot, by its turn, one of the drawings that fit it, or -1 if none does."""
    options = fits.sum(axis=0)
    picks = (fits.cumsum(axis=0) > turns % np.maximum(options, 1)).argmax(axis=0)
    return np.where(options > 0, picks, -1).astype(np.int32)


def _without_repeats(fits: Mask, slots: _Slots, rooms: Numbers) -> Numbers:
    """Pick by round robin, but a slot that would repeat the last in its room takes the next turn or stays bare."""
    are_neighbours = (np.diff(slots.rows) == 0) & (np.diff(rooms[slots.rows, slots.columns]) == 0)
    picks = _round_robin(fits, slots.turns)
    for instead in (_round_robin(fits, slots.turns + 1), np.full_like(picks, -1)):
        repeats = 1 + np.flatnonzero((np.diff(picks) == 0) & are_neighbours)
        picks[repeats] = instead[repeats]
    return picks


def _slots_along(floors: Mask, spacing: _Spacing, origin: Cell) -> _Slots:
    """Return evenly spaced cells along each run of floor."""
    rows, starts, lengths = _runs(floors)
    counts = (lengths + spacing.interval - spacing.width) // spacing.interval
    stretch, step = _enumerate_groups(counts)
    columns = starts[stretch] + (step + 0.5) * lengths[stretch] / counts[stretch]
    turns = (rows - origin.row) * 5 + (starts - origin.column) * 3
    return _Slots(rows[stretch], columns.astype(np.int32), turns[stretch] + step)


def _runs(mask: Mask) -> tuple[Numbers, Numbers, Numbers]:
    """Return the row, first column and length of each run along a row."""
    rows, starts = np.nonzero(mask & ~shifted(mask, -1, 0))
    lengths = np.nonzero(mask & ~shifted(mask, 1, 0))[1] + 1 - starts
    return rows.astype(np.int32), starts.astype(np.int32), lengths.astype(np.int32)


def _enumerate_groups(counts: Numbers) -> tuple[Numbers, Numbers]:
    """For groups of these sizes, return each member's group and its number within the group."""
    groups = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    return groups, (np.arange(len(groups)) - (np.cumsum(counts) - counts)[groups]).astype(np.int32)
