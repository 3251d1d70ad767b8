"""This module reads a map as it looks from outside: the outline of its buildings, and where the ground is.

Every closed room is filled in first, so nothing that is inside one can change the result.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bamf.art.layout.openings import THICKEST_PARTITION, WIDEST_HATCH, find_openings
from bamf.geometry import Box, Cell
from bamf.geometry.masks import (
    Mask,
    beside,
    label_regions,
    mask_of,
    mask_of_cells,
    regions_holding,
    run_lengths,
    runs_between,
    runs_holding,
    shifted,
    touching,
)
from bamf.level import Level
from bamf.level.entity_types import BLOCK_LOOKS, ENTITY_TYPES
from bamf.level.model import RoomMark

# These lengths are in tiles.
_HIGHEST_BANK = 4
_WIDEST_NOOK = 12
# At the street's level, the ground spans at least this share of what it spans at its widest.
_GROUND_SPAN = 0.5
# The row that the thief starts over counts this many times.
_START_VOTES = 4


class Barriers(NamedTuple):
    """The cells that can close a room."""

    walls: Mask
    screens: Mask  # Glass, mesh and the like close a room as a wall does, but something must be painted behind them.
    doors: Mask


class Exterior(NamedTuple):
    """What can be told of a level from outside, as arrays with one value for each cell."""

    outline: Mask  # the buildings with all that is in them, and the ground
    ground: Mask  # what is below the street, and the low banks that stand on it
    earth: Mask  # the ground, the pits in it and the hills on it
    blocks: dict[str, Mask]  # by look, the blocks that face the open air
    horizon: int  # the row whose top is street level

    @property
    def built(self) -> Mask:
        """The buildings without the earth, which is where there are facades."""
        return self.outline & ~self.earth


def find_barriers(level: Level) -> Barriers:
    shape = level.height, level.width
    walls = mask_of(level.walls)
    placed = [each.cell for kind in level.entities if ENTITY_TYPES[kind].material for each in level.entities[kind]]
    screens = (mask_of(level.solid) | mask_of_cells((*level.crumbles, *placed), *shape)) & ~walls
    doors = mask_of_cells((cell for door in level.doors for cell in Box.from_rect(door.area).cells()), *shape)
    return Barriers(walls, screens, doors)


def block_masks(level: Level) -> dict[str, Mask]:
    """Return the walls that have each look."""
    none = np.zeros((level.height, level.width), np.bool_)
    return dict.fromkeys(BLOCK_LOOKS, none) | {look: mask_of(grid) for look, grid in level.blocks.items()}


def analyse_exterior(level: Level) -> Exterior:
    """Fill what the sky cannot reach, and then what it reaches only through a doorway or a hatch."""
    walls, screens, doors = find_barriers(level)
    reached = _reached_by_sky(~(walls | screens | doors))
    # A closed yard is covered like any other closed room.
    yards = reached & _marked(walls, (mark for mark in level.room_marks if mark.style == "outdoors"))
    solid = ~reached
    sheltered = _sheltered(solid, doors & touching(reached), yards)
    sheltered |= _marked_nooks(solid, sheltered, (mark for mark in level.room_marks if mark.style != "outdoors"))
    outdoors = reached & ~sheltered
    filled = _without_fences(~outdoors, solid & ~walls & touching(outdoors))
    skin = filled & touching(~filled)

    horizon = _street_row(filled, level.start if outdoors[level.start.row, level.start.column] else None)
    blocks = {look: mask & skin for look, mask in block_masks(level).items()}
    ground = _ground(filled, skin & ~walls, horizon)
    hills = _hills(filled, blocks["earth"])
    pits = find_buried(filled & solid, sheltered, ground | hills, horizon) & ~_yard_air(outdoors, yards, horizon)
    outline = filled | pits
    made = (blocks["stone"] | blocks["timber"] | blocks["iron"]) & touching(~outline)
    return Exterior(outline, ground, (ground | hills | pits & ~filled) & ~made, blocks, horizon)


def find_buried(walls: Mask, sheltered: Mask, earth: Mask, horizon: int) -> Mask:
    """Return the cells below the street or inside a hill. A dip does not count, nor a chasm that runs off the map."""
    below = ~walls
    below[:horizon] = False
    open_pits = below & ~sheltered
    off_the_map = np.logical_and.accumulate(open_pits[::-1])[::-1]
    off_the_map[:, [0, -1]] = True
    buried = below & ~runs_holding(open_pits, off_the_map)
    if earth[:horizon].any():
        shafts = runs_between(~walls, earth) & (run_lengths(~walls) <= WIDEST_HATCH)
        buried |= shafts | runs_holding(sheltered, np.logical_or.accumulate(earth))
    deep = buried & shifted(buried | earth, 0, 1) & shifted(buried | earth, 0, -1)
    return runs_holding(buried.T, runs_holding(buried, deep).T).T


def _marked(like: Mask, marks: Iterable[RoomMark]) -> Mask:
    return mask_of_cells((mark.cell for mark in marks), *like.shape)


def _edge_of_sky(like: Mask) -> Mask:
    """Return the map's top row and its outer columns. Nothing gets in from below."""
    edge = np.zeros_like(like)
    edge[0] = edge[:, [0, -1]] = True
    return edge


def _reached_by_sky(air: Mask, yards: Mask | bool = False) -> Mask:
    """Flood fill the air from the edge of the map, and from the cells that are marked as outdoors."""
    return regions_holding(label_regions(air), _edge_of_sky(air) | yards)


def _without_fences(filled: Mask, loose: Mask) -> Mask:
    """Leave out the glass, mesh and doors that stand free, and keep those that are set into a building."""
    core = filled & ~loose
    spans_a_gap = runs_between(loose.T, core.T).T | runs_between(loose, core) & shifted(core, 0, -1)
    covers = loose & (shifted(core, 0, 1) & beside(filled) | runs_holding(loose, beside(core & touching(core))))
    return core | spans_a_gap | covers & touching(core)


def _sheltered(solid: Mask, doors: Mask, yards: Mask) -> Mask:
    """Return the air that the sky cannot reach with the openings plugged, and the openings that lead to that air."""
    openings = find_openings(solid, doors, outline=solid)
    plugs = openings.doorways | openings.hatches
    air = ~solid & ~plugs
    outdoors = _reached_by_sky(air, yards)
    enclosed = air & ~outdoors
    enclosed |= runs_holding(openings.doorways, beside(enclosed))
    enclosed |= runs_holding(plugs.T, beside(enclosed.T)).T
    # A pocket may be so small that it is all plug.
    rest = plugs & ~enclosed
    return enclosed | rest & ~regions_holding(label_regions(rest), touching(outdoors) | _edge_of_sky(rest))


def _yard_air(outdoors: Mask, yards: Mask, horizon: int) -> Mask:
    """Return the pits that are marked as outdoors."""
    pits = outdoors.copy()
    pits[:horizon] = False
    return regions_holding(label_regions(pits), yards) if yards.any() else yards


def _marked_nooks(solid: Mask, sheltered: Mask, marks: Iterable[RoomMark]) -> Mask:
    """Return the air round each room mark that is out of doors, as far as it lies between near walls or floors."""
    marked = _marked(solid, marks) & ~sheltered & ~solid
    if not marked.any():
        return marked

    def narrow(bounds: Mask) -> Mask:
        return runs_between(~bounds, bounds) & (run_lengths(~bounds) <= _WIDEST_NOOK)

    return regions_holding(label_regions((narrow(solid) | narrow(solid.T).T) & ~sheltered), marked)


def _street_row(filled: Mask, start: Cell | None) -> int:
    """Return the row with most open ground. `start` is where the thief starts, if that is out of doors.

    From outside, a roof is as solid as the street. But the street spans most of the map, reaches one end of it, and
    is not above the ground under the thief.
    """
    open_ground = _open_ground(filled)
    votes, spans = open_ground.sum(axis=1), filled.sum(axis=1)
    if not votes.any():
        return len(filled)
    ends = np.flatnonzero(filled[spans.argmax()])[[0, -1]]
    is_likely = (spans >= _GROUND_SPAN * spans.max()) & filled[:, ends].any(axis=1)
    if start:
        footing = open_ground[:, start.column].argmax()
        is_likely[:footing] = False
        votes[footing] *= _START_VOTES
    return int((votes * is_likely if (votes * is_likely).any() else votes).argmax())


def _grounded(filled: Mask) -> Mask:
    """Return the cells with nothing but solid beneath them."""
    return np.logical_and.accumulate(filled[::-1])[::-1]


def _open_ground(filled: Mask) -> Mask:
    """Return the top of whatever is grounded and is thicker than a wall."""
    return (run_lengths(_grounded(filled)) > THICKEST_PARTITION) & shifted(~filled, 0, -1)


def _ground(filled: Mask, openings: Mask, horizon: int) -> Mask:
    """Return all that is below the street, and the low banks. A bank has no door, and leans on no wall."""
    depth = np.arange(len(filled))[:, None] - horizon
    banks = np.logical_or.accumulate(_open_ground(filled) & (depth >= -_HIGHEST_BANK)) & (depth < 0)
    banks &= ~regions_holding(label_regions(banks), openings | beside(filled & ~banks))
    return filled & (depth >= 0) | banks


def _hills(filled: Mask, faced: Mask) -> Mask:
    """Return what lies under or behind the `earth` blocks that face the open air."""
    if not faced.any():
        return faced
    grounded = _grounded(filled)
    behind = np.logical_or.accumulate(runs_holding(grounded, faced & beside(~filled))) & grounded
    return runs_holding(filled.T, (faced & shifted(~filled, 0, -1)).T).T | behind | faced
